#pragma once

#include <foregone/kernels/lanes.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/description.hpp>
#include <foregone/model/drawing.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/stack.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// A feed-forward network as a plain value: its type is the architecture, its bytes are the parameters.
template <class T, class Input, class... Descriptions>
struct basic_network {
private:
    using mistake = detail::network_mistake<T, Input, Descriptions...>;
    using description = detail::described<mistake, T, Input, Descriptions...>;

public:
    /// False once a wrong description has been reported. Whatever takes such a network should stay silent.
    static constexpr bool well_formed = std::is_void_v<mistake>;

    using scalar = typename description::scalar;
    using input_type = scalar;
    using stack = typename description::stack;

    template <std::size_t Index>
    using layer_type = typename stack::template layer_type<Index>;

    static constexpr std::size_t depth = stack::depth;
    static constexpr std::size_t inputs = description::inputs;
    static constexpr std::size_t outputs = layer_type<depth - 1>::outputs;

    /// Budgets for one inference. The scratch bytes are on the stack, beside the call's own frame.
    static constexpr std::size_t parameter_count = stack::parameter_count;
    static constexpr std::size_t weight_bytes = parameter_count * sizeof(T);
    static constexpr std::size_t scratch_bytes = stack::scratch_size * sizeof(T);
    static constexpr std::size_t multiply_accumulates = stack::multiply_accumulates;

    typename stack::tuple layers{};

    /// All weights zero.
    basic_network() = default;

    /// From each layer, or its written weights, in order.
    template <class... Layers>
        requires(sizeof...(Layers) == depth && !(std::is_base_of_v<basic_network, Layers> || ...))
    constexpr explicit(depth == 1) basic_network(const Layers&... given) : layers(stack::make(given...)) {}

    /// Weights drawn at the scale that suits each layer's activation.
    [[nodiscard]] static constexpr basic_network random(seed start = {}) {
        basic_network drawn;
        drawn.initialise(start);
        return drawn;
    }

    /// The same weights, for a network too large to draw in one constant expression.
    template <seed Start>
    [[nodiscard]] static constexpr basic_network random() {
        return run_sliced<detail::drawing_of<basic_network, Start>>.model;
    }

    /// Draws new weights for the trainable layers.
    constexpr void initialise(seed start) {
        random_source source{start};
        const auto draw = [&]<class Layer>(Layer& each) {
            if constexpr (trainable_layer<Layer>) each.initialise(source);
        };
        boost::hana::unpack(layers, [&](auto&... each) { (draw(each), ...); });
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr layer_type<Index>& layer() {
        return boost::hana::at_c<Index>(layers);
    }
    template <std::size_t Index>
    [[nodiscard]] constexpr const layer_type<Index>& layer() const {
        return boost::hana::at_c<Index>(layers);
    }

    /// The outputs for one row of inputs: `model({a, b, c})`.
    template <std::size_t Count>
    [[nodiscard]] constexpr vector<T, outputs> operator()(const T (&x)[Count]) const {
        return operator()<T[Count]>(x);
    }

    template <fixed_row Row>
    [[nodiscard]] FOREGONE_FLATTEN constexpr vector<T, outputs> operator()(const Row& x) const {
        vector<T, outputs> y;
        if constexpr (!well_formed) {
            y = {};
        } else if constexpr (length_of<Row> != inputs) {
            refuse(error<wrong_number_of_inputs<expected_count<inputs>, given_count<length_of<Row>>>>);
            y = {};
        } else if constexpr (std::is_same_v<element_of<Row>, T>) {
            detail::pass_through<1>(*this, &x[0], y.cells, 1);
        } else {
            T converted[inputs];
            for (std::size_t i = 0; i < inputs; ++i) converted[i] = static_cast<T>(x[i]);
            detail::pass_through<1>(*this, converted, y.cells, 1);
        }
        return y;
    }

    /// The outputs for a batch, one example in each row.
    template <std::size_t Rows, std::size_t Columns>
    [[nodiscard]] constexpr matrix<T, Rows, outputs> operator()(const matrix<T, Rows, Columns>& x) const {
        matrix<T, Rows, outputs> y;
        if constexpr (!well_formed || Columns != inputs) y = {};
        infer(x.rows, y.rows, Rows);
        return y;
    }

    /// A batch whose size is known at run time: `y[r]` gets the outputs for `x[r]`. The rows are `vector`s, C
    /// arrays or `std::array`s of `T`, and `x` and `y` do not overlap.
    template <packed_row<T> In, packed_row<T> Out>
    constexpr void infer(const In* x, Out* y, std::size_t rows) const {
        if constexpr (!well_formed)
            return;
        else if constexpr (length_of<In> != inputs)
            refuse(error<wrong_number_of_inputs<expected_count<inputs>, given_count<length_of<In>>>>);
        else if constexpr (length_of<Out> != outputs)
            refuse(error<wrong_number_of_outputs<expected_count<outputs>, given_count<length_of<Out>>>>);
        else if (__builtin_is_constant_evaluated())
            for (std::size_t r = 0; r < rows; ++r) detail::pass_through<1>(*this, &x[r][0], &y[r][0], 1);
        else
            detail::pass_batch(*this, reinterpret_cast<const T*>(x), reinterpret_cast<T*>(y), rows);
    }

    friend constexpr bool operator==(const basic_network& left, const basic_network& right) {
        return boost::hana::unpack(left.layers, [&](const auto&... lefts) {
            return boost::hana::unpack(right.layers, [&](const auto&... rights) {
                return ((lefts.parameters == rights.parameters) && ...);
            });
        });
    }
};

template <class Input, class... Descriptions>
using network = basic_network<float, Input, Descriptions...>;

namespace detail {

template <class T, class Input, class... Descriptions>
basic_network<T, Input, Descriptions...> as_network(const basic_network<T, Input, Descriptions...>&);

} // namespace detail

/// A `basic_network`, or a type derived from one.
template <class Model>
concept float_network = requires(const Model& model) { detail::as_network(model); };

/// The `basic_network` that a model is, or is derived from.
template <float_network Model>
using network_of = decltype(detail::as_network(std::declval<const Model&>()));

} // namespace foregone
