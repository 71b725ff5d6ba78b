#pragma once

/// The difference of an int8 model and a float one, layer by layer.
///
/// Bounding the two apart leaves the gap of each unstable unit twice, however alike they are. Here the list
/// of relaxations is of their *errors* (layer_errors.hpp), so a gap is a share of an error, and not of a
/// value.
///
/// The two graphs are paired from their ends backwards. That works for chains of weighted sums with scaling,
/// element-wise activations and a last softmax. For any other pair the list is `void`.

#include <foregone/prove/int8/activation_error.hpp>
#include <foregone/prove/int8/bounded_model.hpp>
#include <foregone/prove/int8/softmax_error.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class Node>
using before_of = decltype(Node::before);

template <class Relaxation>
inline constexpr bool copies_only = false;
template <class Layer>
inline constexpr bool copies_only<sparse_sums_relaxation<Layer>> = has_form<Layer, forms::identity>;

// What kind of relaxation a list ends in.
template <class Node>
concept at_input_node = !requires(const Node& node) { node.before; };
template <class Node>
concept at_scaling =
    requires(const Node& node) { node.relaxation.offset_first; } || copies_only<decltype(Node::relaxation)>;
template <class Node>
concept at_sums = requires { typename decltype(Node::relaxation)::sums; } && !Node::is_join;
template <class Node>
concept at_activation = requires { decltype(Node::relaxation)::rule::ulps; };
template <class Node>
concept at_line = requires(const Node& node) { node.relaxation.mapping; };
template <class Node>
concept at_levels = at_line<Node> && at_sums<before_of<Node>>;
template <class Node>
concept at_table = requires(const Node& node) { node.relaxation.table; };
template <class Node>
concept at_softmax = requires(const Node& node) {
    node.relaxation.winning_margin(interval{});
    node.before.relaxation.error(0);
};

template <class Next, class List>
constexpr auto appended(std::type_identity<List> /*list*/) {
    if constexpr (std::is_void_v<List>)
        return std::type_identity<void>{};
    else
        return std::type_identity<relaxed_graph<List, Next, 0, 0>>{};
}

/// The list of errors up to the float node `F` and the int8 node `Q`.
template <class F, class Q>
constexpr auto errors_up_to() {
    constexpr std::type_identity<void> none;
    if constexpr (at_input_node<Q> || F::outputs != Q::outputs) {
        return none;
    } else if constexpr (at_input_node<F>) {
        if constexpr (at_line<Q> && at_input_node<before_of<Q>>)
            return appended<encoding_error<Q>>(std::type_identity<relaxed_input<F::outputs>>{});
        else
            return none;
    } else if constexpr (at_scaling<F>) {
        return appended<scaling_error<F>>(errors_up_to<before_of<F>, Q>());
    } else if constexpr (at_sums<F> && at_sums<Q>) {
        return appended<sums_error<F, Q>>(errors_up_to<before_of<F>, before_of<Q>>());
    } else {
        using levels = std::conditional_t<at_table<Q>, before_of<Q>, Q>;
        if constexpr (!at_levels<levels>)
            return none;
        else if constexpr (at_activation<F>)
            return appended<
                activation_error<typename decltype(F::relaxation)::rule, F, before_of<F>, Q, levels>>(
                errors_up_to<before_of<F>, before_of<levels>>());
        else
            return appended<activation_error<identity_rule, F, F, Q, levels>>(
                errors_up_to<F, before_of<levels>>());
    }
}

/// The graphs of two models, and their states for one box. It is the pass that bounds their errors.
template <class Floats, class Integers>
struct error_pass {
    const Integers& integers;
    const typename Floats::state& of_floats;
    const typename Integers::state& of_integers;

    template <class Q>
    [[nodiscard]] constexpr const auto& int8() const {
        return part_of<Q>(integers).relaxation;
    }
    template <class Q>
    [[nodiscard]] constexpr const auto& int8_state() const {
        return part_of<typename Q::state>(of_integers);
    }
    template <class F>
    [[nodiscard]] constexpr const auto& float_state() const {
        return part_of<typename F::state>(of_floats);
    }

    [[nodiscard]] constexpr error_pass before() const { return *this; }

    /// Images stay as far from overflow as the values of a `float` model do.
    constexpr bool relax(const auto& relaxation, const interval* dx, auto& at, std::size_t u) const {
        if constexpr (requires { at.before.constraints; })
            relaxation.relax(u, *this, at.before.constraints, dx, at.ranges, at.constraints);
        else
            relaxation.relax(u, *this, at.before, dx, at.ranges, at.constraints);
        return is_below(ceiling<float>, at.constraints.images[u].slope) &&
               is_below(ceiling<float>, at.constraints.images[u].offset);
    }
};

/// The outputs of an int8 graph less those of a float graph.
template <class Floats, class Integers>
struct error_graph {
    static constexpr std::size_t inputs = Floats::inputs, outputs = Floats::outputs;

    /// An int8 softmax is scores, their logarithms, an exponential and codes; and then comes the decoding.
    static constexpr bool has_softmax = at_softmax<Floats> && at_softmax<before_of<before_of<Integers>>>;

    static constexpr auto pair_up() {
        if constexpr (has_softmax) {
            using scores = before_of<before_of<before_of<before_of<Integers>>>>;
            return appended<output_error<scores>>(
                errors_up_to<before_of<before_of<Floats>>, before_of<scores>>());
        } else {
            return appended<output_error<Integers>>(errors_up_to<Floats, before_of<Integers>>());
        }
    }
    using list = typename decltype(pair_up())::type;
};

template <class Floats, class Integers>
concept has_error_graph =
    !std::is_void_v<typename error_graph<Floats, Integers>::list> &&
    (!error_graph<Floats, Integers>::has_softmax || Floats::outputs <= widest_paired_softmax);

template <class Floats, class Integers>
struct layerwise_difference {
    using list = typename error_graph<Floats, Integers>::list;
    static constexpr bool has_softmax = error_graph<Floats, Integers>::has_softmax;
    static constexpr std::size_t outputs = Floats::outputs;
    static constexpr steps output_cost =
        has_softmax ? steps{outputs} * (2 * list::substitution_cost + 1000) : 20;
    static constexpr steps cost = list::propagation_cost + steps{outputs} * output_cost;

    struct state {
        subdomain<Floats::inputs> domain; ///< The inputs are the same, so their errors are zero.
        typename list::state errors;
    };

    list errors;

    constexpr explicit layerwise_difference(const auto& floats)
        : errors([&](auto /*signal*/) -> const Floats& { return floats.graph; }) {}

    static constexpr void begin(state& at) {
        at.domain.overflow = false;
        list::restart(at.errors);
    }

    constexpr bool propagate(state& at, const error_pass<Floats, Integers>& both, steps& budget) const {
        return at.domain.overflow || errors.propagate(at.errors, at.domain, both, no_reader{}, budget);
    }

    [[nodiscard]] constexpr interval range(const state& at, const error_pass<Floats, Integers>& both,
                                           std::size_t u) const {
        if (at.domain.overflow) return anything;
        if constexpr (has_softmax) {
            interval leads[outputs]{};
            for (std::size_t other = 0; other < outputs; ++other)
                if (other != u) leads[other] = {least_lead(at, other, u), -least_lead(at, u, other)};
            return softmax_error(both.of_floats, both.integers, both.of_integers, leads, u);
        } else {
            return at.errors.ranges[u];
        }
    }

private:
    /// Of the error in one score over that in another.
    [[nodiscard]] constexpr double least_lead(const state& at, std::size_t one, std::size_t other) const {
        dense_coefficients<outputs> lead{};
        lead.cells[one] = 1;
        lead.cells[other] = -1;
        linear_bound<Floats::inputs> bound;
        errors.back_substitute(at.errors, plus<0>(empty_expression{}, lead), bound);
        return bound.minimum(at.domain.region);
    }
};

} // namespace foregone::proving
