#pragma once

/// From the type of a network's graph to the type of its `relaxed_graph`.
///
/// 1. Each layer names its relaxations: one for its form, and then those of its activation.
/// 2. A fold over the nodes appends them. The first of a layer reads what the layer reads, and each later one
///    reads the one before.

#include <foregone/graph/graph.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/prove/errors.hpp>
#include <foregone/prove/gated_rules.hpp>
#include <foregone/prove/propagate/relaxed_graph.hpp>
#include <foregone/prove/relax/activation.hpp>
#include <foregone/prove/relax/clamped_sums.hpp>
#include <foregone/prove/relax/dense_sums.hpp>
#include <foregone/prove/relax/indicators.hpp>
#include <foregone/prove/relax/maximum.hpp>
#include <foregone/prove/relax/normalisation.hpp>
#include <foregone/prove/relax/positions.hpp>
#include <foregone/prove/relax/product.hpp>
#include <foregone/prove/relax/recurrence.hpp>
#include <foregone/prove/relax/scaling.hpp>
#include <foregone/prove/relax/softmax.hpp>
#include <foregone/prove/relax/sparse_sums.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class... Relaxations>
struct relaxations {
    using mistake = void;
};

/// Takes the place of a list of `relaxations`, for a layer or activation that the prover does not know.
template <class Part>
struct unknown_part {
    using mistake = no_rule_for<Part>;
};

template <class Layer>
constexpr auto form_relaxations() {
    constexpr bool fully_connected = !has_sources<Layer> && !join_layer<Layer>;
    if constexpr (has_layer_rule<Layer>)
        return relaxations<dense_sums_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::scaling> && requires { Layer::offset_first; })
        return relaxations<scaling_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::weighted_sums> && fully_connected)
        return relaxations<dense_sums_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::weighted_sums>)
        return relaxations<sparse_sums_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::maximum>)
        return relaxations<maximum_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::indicators>)
        return relaxations<indicators_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::product>)
        return relaxations<product_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::clamped_sums>)
        return relaxations<clamped_sums_relaxation<Layer>>{};
    else if constexpr (has_form<Layer, forms::normalisation>)
        return relaxations<across<normalisation_relaxation<Layer>, Layer::outputs>>{};
    else if constexpr (has_form<Layer, forms::recurrent>)
        return relaxations<recurrent_relaxation<Layer>>{};
    else
        return unknown_part<Layer>{};
}

/// The activation that is `applied` to each group of `channels`, in a row of this `Width`.
template <class Activation, std::size_t Width>
struct grouping {
    using applied = Activation;
    static constexpr std::size_t channels = Width;
};
template <class Activation, std::size_t Channels, std::size_t Width>
struct grouping<at_each_position<Activation, Channels>, Width> : grouping<Activation, Channels> {};

/// The arithmetic of float networks. Int8 ones have another, with the same function.
struct float_arithmetic {
    template <class Layer>
    static constexpr auto activation_relaxations() {
        using T = typename Layer::scalar;
        using groups = grouping<typename Layer::activation, Layer::outputs>;
        using applied = typename groups::applied;
        using logarithms = across<log_softmax_relaxation<T, groups::channels>, Layer::outputs>;
        if constexpr (std::is_same_v<applied, linear>)
            return relaxations<>{};
        else if constexpr (std::is_same_v<applied, log_softmax>)
            return relaxations<logarithms>{};
        else if constexpr (std::is_same_v<applied, softmax>)
            return relaxations<logarithms, exponential_relaxation<T, Layer::outputs>>{};
        else if constexpr (requires { sizeof(activation_rule<applied, T>); })
            return relaxations<activation_relaxation<T, Layer::outputs, applied>>{};
        else
            return unknown_part<applied>{};
    }
};

/// Appends relaxations that each read the one before.
template <class Relaxed, class... Relaxations>
struct followed_by : std::type_identity<Relaxed> {};
template <class Relaxed, class Next, class... Others>
struct followed_by<Relaxed, Next, Others...>
    : followed_by<relaxed_graph<Relaxed, Next, Relaxed::signal, Relaxed::signal>, Others...> {};

template <class OfForm, class OfActivation, std::size_t... From>
struct lowered_layer {
    using mistake = first_mistake_of<typename OfForm::mistake, typename OfActivation::mistake>;
};

/// A layer whose arithmetic has no form specialises this.
template <class Arithmetic, class Layer>
struct layer_relaxations {
    using of_form = decltype(form_relaxations<Layer>());
    using of_activation = decltype(Arithmetic::template activation_relaxations<Layer>());
};

template <class Arithmetic, class Layer, class Shape, std::size_t... From>
lowered_layer<typename layer_relaxations<Arithmetic, Layer>::of_form,
              typename layer_relaxations<Arithmetic, Layer>::of_activation, From...>
    lower(node<Layer, Shape, From...>);

template <class Relaxed, class First, class... Others, std::size_t... From>
followed_by<relaxed_graph<Relaxed, First, Relaxed::signal + 1, From...>, Others...>
operator+(std::type_identity<Relaxed>, lowered_layer<relaxations<First>, relaxations<Others...>, From...>);

/// In a layer that works on its first signal before it joins the second, the relaxation that reads both.
template <class Relaxation>
struct joining;

template <class Relaxed, class First, class Second, class Join, class Last, std::size_t From,
          std::size_t Joined, std::size_t Own = Relaxed::signal + 1>
followed_by<relaxed_graph<relaxed_graph<relaxed_graph<Relaxed, First, Own, From>, Second, Own, Own>, Join,
                          Own, Own, Joined>,
            Last>
operator+(std::type_identity<Relaxed>,
          lowered_layer<relaxations<First>, relaxations<Second, joining<Join>, Last>, From, Joined>);

template <class Arithmetic, class Graph>
struct lowering;

template <class Arithmetic, class Input, class... Nodes>
struct lowering<Arithmetic, graph<Input, Nodes...>> {
    using mistake = first_mistake_of<typename decltype(lower<Arithmetic>(Nodes{}))::mistake...>;

    /// If there is no mistake. `Start` ends in signal 0.
    template <class Start>
    using after = typename decltype((std::type_identity<Start>{} + ... + lower<Arithmetic>(Nodes{})))::type;
};

} // namespace foregone::proving
