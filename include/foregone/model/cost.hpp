#pragma once

/// What a model costs the constant evaluator, in `steps`, from its type alone.

#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// Piecewise linear activations take a call. The others take an exponential or so.
template <class Activation>
inline constexpr steps activation_cost = std::is_same_v<Activation, linear>      ? 0
                                         : kernels::piecewise_linear<Activation> ? 3
                                                                                 : 17;

template <class Layer>
concept slides_dense = windowed_layer<Layer> && has_parameters<Layer> && Layer::geometry::groups == 1;

/// Finding the cells under a window, and copying them, in each pass.
template <class Layer>
inline constexpr steps gathering_cost = 0;
template <windowed_layer Layer>
inline constexpr steps gathering_cost<Layer> = [] {
    using window = typename Layer::geometry::window;
    return steps{window::positions} * (30 + steps{window::taps} * (12 + 3 * steps{window::channels}));
}();

/// A fold takes no statement for a multiply-accumulate, but g++ counts its nodes. A layer without one
/// is taken to have a loop, with a call for each operand.
template <class Layer>
inline constexpr bool has_kernels =
    dense_like<Layer> || has_form<Layer, forms::scaling> || slides_dense<Layer>;

/// The turns of that loop: its products or, where it adds or compares instead, its terms.
template <class Layer>
inline constexpr steps looped_products = [] {
    if constexpr (requires { Layer::forward_steps; })
        return steps{Layer::forward_steps / 6};
    else if constexpr (Layer::multiply_accumulates == 0 && !has_kernels<Layer> && requires { Layer::terms; })
        return steps{Layer::terms * Layer::outputs};
    else
        return steps{has_kernels<Layer> ? 0 : Layer::multiply_accumulates};
}();
inline constexpr steps looped_product_cost = 10;

template <class Layer>
inline constexpr steps layer_cost =
    6 + steps{Layer::multiply_accumulates} / 2 + looped_product_cost * looped_products<Layer> +
    gathering_cost<Layer> + steps{Layer::outputs} * (3 + activation_cost<typename Layer::activation>);

/// A layer that is neither a fold nor a loop over its products states its own `forward_steps`.
template <class Layer>
    requires requires { Layer::forward_steps; }
inline constexpr steps layer_cost<Layer> = Layer::forward_steps;

} // namespace detail

/// One row, forward. Of a model that is no float network, only the multiply-accumulates are known.
template <class Model>
inline constexpr steps forward_cost =
    200 + 6 * steps{Model::multiply_accumulates} + 40 * steps{Model::inputs + Model::outputs};

template <float_network Model>
inline constexpr steps forward_cost<Model> = []<std::size_t... I>(std::index_sequence<I...>) {
    return ((10 + 2 * steps{Model::inputs} + 8 * steps{Model::outputs}) + ... +
            detail::layer_cost<typename Model::template layer_type<I>>);
}(std::make_index_sequence<Model::depth>{});

/// One row, forward and backward: two more passes over the products.
template <float_network Model>
inline constexpr steps learning_cost = []<std::size_t... I>(std::index_sequence<I...>) {
    constexpr steps looped = (detail::looped_products<typename Model::template layer_type<I>> + ...);
    constexpr steps gathering = (detail::gathering_cost<typename Model::template layer_type<I>> + ...);
    return forward_cost<Model> + steps{Model::multiply_accumulates} +
           2 * (detail::looped_product_cost * looped + gathering);
}(std::make_index_sequence<Model::depth>{});

/// One step of an optimiser like Adam.
template <float_network Model>
inline constexpr steps update_cost = 40 * steps{Model::depth} + 20 * steps{Model::parameter_count};

} // namespace foregone
