#pragma once

#include <foregone/graph/executor.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/initialisation.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/model/layer_storage.hpp>
#include <foregone/model/stack.hpp>
#include <foregone/model/stepping.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// A description, flattened.
template <class T, class Input, class... Entries>
struct described : decltype(flattened<T, Input, Entries...>()) {
    static constexpr std::size_t inputs = described::flat::wires.inputs;
    static constexpr std::size_t outputs = described::flat::wires.size(described::depth);

    template <class Network>
    using base = callable<Network, layer_storage<typename described::flat>, typename described::scalar,
                          inputs, vector<typename described::scalar, outputs>>;
};

} // namespace detail

/// A network as a plain value: its type is the architecture, its bytes are the parameters.
template <class T, class Input, class... Entries>
struct basic_network
    : detail::described<T, Input, Entries...>::template base<basic_network<T, Input, Entries...>> {
private:
    using description = detail::described<T, Input, Entries...>;
    using reported = decltype(refuse(error<typename description::mistake>));

public:
    /// False once a wrong description has been reported. Whatever takes such a network should stay silent.
    static constexpr bool well_formed = std::is_void_v<typename description::mistake>;

    using scalar = typename description::scalar;
    using graph = typename description::flat;

    template <std::size_t Index>
    using layer_type = typename graph::template layer_type<Index>;

    static constexpr std::size_t depth = graph::depth;
    static constexpr std::size_t inputs = description::inputs;
    static constexpr std::size_t outputs = description::outputs;

    /// Budgets for one inference. The scratch bytes are on the stack, beside the call's own frame, unless the
    /// caller gives a `workspace`.
    static constexpr std::size_t parameter_count = layer_facts<graph>::parameter_count;
    static constexpr std::size_t weight_bytes = parameter_count * sizeof(scalar);
    static constexpr std::size_t scratch_bytes =
        arena_of<graph>.size * sizeof(scalar) + layer_facts<graph>::scratch_bytes;
    static constexpr std::size_t multiply_accumulates = layer_facts<graph>::multiply_accumulates;

    struct workspace {
        scalar cells[executor<graph>::scratch_extent];
    };

    /// What the layers remember from one `step` to the next. It lives beside the model, which stays `const`.
    using state = stepper<graph, scalar>;

    using layer_storage<graph>::layers;

    /// All weights zero.
    basic_network() = default;

    /// From each layer that has parameters, or its written weights, in order.
    template <class... Layers>
        requires(sizeof...(Layers) == layer_facts<graph>::with_parameters.size() && sizeof...(Layers) > 0 &&
                 !(std::is_base_of_v<basic_network, Layers> || ...))
    constexpr explicit(sizeof...(Layers) == 1) basic_network(const Layers&... given)
        : basic_network::callable{
              {arrange(std::make_index_sequence<depth>{}, boost::hana::make_basic_tuple(&given...))}} {}

    /// Weights drawn at the scale that suits each layer's activation.
    [[nodiscard]] static constexpr basic_network random(seed start = {}) {
        basic_network drawn;
        drawn.initialise(start);
        return drawn;
    }

    /// The same weights, for a network too large to draw in one constant expression.
    template <seed Start>
    [[nodiscard]] static constexpr basic_network random() {
        return run_sliced<detail::initialisation_of<basic_network, Start>>.model;
    }

    /// Draws new weights for the trainable layers.
    constexpr void initialise(seed start) {
        random_source source{start};
        detail::for_each_index<depth>([&](auto index) {
            if constexpr (trainable_layer<layer_type<index>>)
                this->template layer<index>().initialise(source);
        });
    }

    using basic_network::callable::operator();

    /// `model(x)`, with the hidden signals in the caller's memory instead of on the stack.
    [[nodiscard]] constexpr vector<scalar, outputs> operator()(const vector<scalar, inputs>& x,
                                                               workspace& room) const {
        vector<scalar, outputs> y;
        executor<graph>::run(layers, +x.cells, +room.cells, +y.cells, detail::forward_operation<1>{});
        return y;
    }

    /// Takes the next position of a sequence, and gives the outputs at that. A flat row is one position.
    template <fixed_row Row = vector<scalar, graph::input_shape::channels>>
    [[nodiscard]] FOREGONE_FLATTEN constexpr auto step(state& memory, const Row& x) const {
        vector<scalar, state::plan.frames[depth]> y{};
        if constexpr (constexpr auto mistake = step_mistake<graph, length_of<Row>>;
                      a_mistake<decltype(mistake)>) {
            refuse(mistake);
        } else {
            scalar frame[length_of<Row>];
            for (std::size_t c = 0; c < length_of<Row>; ++c) frame[c] = static_cast<scalar>(x[c]);
            memory.step(layers, frame, +y.cells);
        }
        return y;
    }

    /// A batch whose size is known at run time: `y[r]` gets the outputs for `x[r]`. The rows are `vector`s, C
    /// arrays or `std::array`s of `T`, and `x` and `y` do not overlap.
    template <packed_row<T> In, packed_row<T> Out>
    constexpr void infer(const In* x, Out* y, std::size_t rows) const {
        if constexpr (!basic_network::template takes<In>())
            return;
        else if constexpr (length_of<Out> != outputs)
            refuse(error<wrong_number_of_outputs<expected_count<outputs>, given_count<length_of<Out>>>>);
        else if (__builtin_is_constant_evaluated())
            for (std::size_t r = 0; r < rows; ++r) forward_pass<1, 0, depth>(*this, &x[r][0], &y[r][0]);
        else
            detail::forward_batch(*this, reinterpret_cast<const T*>(x), reinterpret_cast<T*>(y), rows);
    }

    friend constexpr bool operator==(const basic_network& left, const basic_network& right) {
        bool same = true;
        detail::for_each_index<depth>([&](auto index) {
            if constexpr (has_parameters<layer_type<index>>)
                same = same &&
                       left.template layer<index>().parameters == right.template layer<index>().parameters;
        });
        return same;
    }

private:
    friend typename basic_network::callable;

    template <class Value>
    FOREGONE_INLINE_FOR_SIZE constexpr void run(const Value* x, vector<scalar, outputs>& y) const {
        if constexpr (std::is_same_v<Value, scalar>) {
            forward_pass<1, 0, depth>(*this, x, y.cells);
        } else if constexpr (std::is_integral_v<Value> && integer_reading_layer<layer_type<0>> &&
                             (depth == 1 || graph::wires.last_cut(1) == 1)) {
            scalar first[depth == 1 ? 1 : layer_type<0>::outputs];
            detail::forward_operation<1>{}(
                layer_index<0>{}, boost::hana::at_c<0>(layers),
                signal<scalar, layer_type<0>::outputs>{depth == 1 ? +y.cells : +first},
                signal<const Value, inputs>{x});
            if constexpr (depth > 1) forward_pass<1, 1, depth>(*this, first, y.cells);
        } else {
            scalar converted[inputs];
            for (std::size_t i = 0; i < inputs; ++i) converted[i] = static_cast<scalar>(x[i]);
            forward_pass<1, 0, depth>(*this, converted, y.cells);
        }
    }

    /// Layer `Index` from the arguments of the constructor, which skip the layers without parameters. Written
    /// weights are converted here, where an error has few notes, and a layer is not copied.
    template <std::size_t Index, std::size_t Argument = layer_facts<graph>::with_parameters.size(Index)>
    static constexpr decltype(auto) layer_from(const auto& given) {
        using wanted = layer_type<Index>;
        if constexpr (!has_parameters<wanted>)
            return wanted{};
        else if constexpr (std::is_convertible_v<decltype(boost::hana::at_c<Argument>(given)), const wanted*>)
            return *boost::hana::at_c<Argument>(given);
        else
            return wanted(*boost::hana::at_c<Argument>(given));
    }

    template <std::size_t... Index>
    static constexpr typename graph::layers arrange(std::index_sequence<Index...>, const auto& given) {
        return typename graph::layers{layer_from<Index>(given)...};
    }
};

template <class Input, class... Entries>
using network = basic_network<float, Input, Entries...>;

namespace detail {

template <class T, class Input, class... Entries>
basic_network<T, Input, Entries...> as_network(const basic_network<T, Input, Entries...>&);

} // namespace detail

/// A `basic_network`, or a type derived from one.
template <class Model>
concept float_network = requires(const Model& model) { detail::as_network(model); };

/// The `basic_network` that a model is, or is derived from.
template <float_network Model>
using network_of = decltype(detail::as_network(std::declval<const Model&>()));

} // namespace foregone
