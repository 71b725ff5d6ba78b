#pragma once

/// Whether a layer of a network is a planned one, in any scalar type.

#include <foregone/io/import/functions.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/model.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::importer {

template <class A>
constexpr planned_activation planned_as(A /*activation*/) {
    using planned = planned_activation;
    constexpr planned::kinds kind = std::is_same_v<A, linear>        ? planned::linear
                                    : std::is_same_v<A, relu>        ? planned::clip
                                    : std::is_same_v<A, sigmoid>     ? planned::sigmoid
                                    : std::is_same_v<A, tanh>        ? planned::tanh
                                    : std::is_same_v<A, gelu>        ? planned::gelu
                                    : std::is_same_v<A, gelu_tanh>   ? planned::gelu_tanh
                                    : std::is_same_v<A, silu>        ? planned::silu
                                    : std::is_same_v<A, softplus>    ? planned::softplus
                                    : std::is_same_v<A, hard_swish>  ? planned::hard_swish
                                    : std::is_same_v<A, softmax>     ? planned::softmax
                                    : std::is_same_v<A, log_softmax> ? planned::log_softmax
                                                                     : planned::other;
    return {kind, 0, std::is_same_v<A, relu> ? open_end : 0};
}

constexpr planned_activation planned_as(square) { return {planned_activation::square, 0, 0}; }
constexpr planned_activation planned_as(square_root) { return {planned_activation::square_root, 0, 0}; }
constexpr planned_activation planned_as(inverse_square_root) {
    return {planned_activation::inverse_square_root, 0, 0};
}
constexpr planned_activation planned_as(exponential) { return {planned_activation::exponential, 0, 0}; }
constexpr planned_activation planned_as(reciprocal) { return {planned_activation::reciprocal, 0, 0}; }
constexpr planned_activation planned_as(logarithm) { return {planned_activation::logarithm, 0, 0}; }

template <real Low, real High>
constexpr planned_activation planned_as(clip<Low, High>) {
    return {planned_activation::clip, Low.value, High.value};
}
template <real Leak>
constexpr planned_activation planned_as(basic_leaky_relu<Leak>) {
    return {planned_activation::leaky_relu, Leak.value, 0};
}
template <real Alpha>
constexpr planned_activation planned_as(basic_elu<Alpha>) {
    return {planned_activation::elu, Alpha.value, 0};
}
template <real Slope, real Offset>
constexpr planned_activation planned_as(basic_hard_sigmoid<Slope, Offset>) {
    return {planned_activation::hard_sigmoid, Slope.value, Offset.value};
}
template <class A, std::size_t Channels>
constexpr planned_activation planned_as(at_each_position<A, Channels>) {
    return planned_as(A{});
}

template <class Layer>
inline constexpr auto kind_of = planned_layer::other;
template <class T, std::size_t Inputs, std::size_t Units, class A>
inline constexpr auto kind_of<dense_layer<T, Inputs, Units, A>> = planned_layer::dense;
template <class T, class Window, std::size_t Filters, std::size_t Groups, class A>
inline constexpr auto kind_of<convolution_layer<T, Window, Filters, Groups, A>> = planned_layer::convolution;
template <class T, class Shape, real Epsilon, class A>
inline constexpr auto kind_of<layer_norm_layer<T, Shape, Epsilon, A>> = planned_layer::layer_norm;
template <class T, std::size_t Width, scaling_order Order, class A, std::size_t Positions>
inline constexpr auto kind_of<scaling_layer<T, Width, Order, A, Positions>> =
    Order == scaling_order::offset_first ? planned_layer::standardise : planned_layer::rescale;
template <class T, class Shape>
inline constexpr auto kind_of<prelu_layer<T, Shape>> = planned_layer::prelu;
template <class T, class Shape>
inline constexpr auto kind_of<clamp_layer<T, Shape>> = planned_layer::clamp;
template <class T, class Shape, class A>
inline constexpr auto kind_of<identity_layer<T, Shape, A>> = planned_layer::identity;
template <class T, class Window>
inline constexpr auto kind_of<max_pool_layer<T, Window>> = planned_layer::max_pool;
template <class T, class Window, bool CountsPadding, class A>
inline constexpr auto kind_of<average_pool_layer<T, Window, CountsPadding, A>> = planned_layer::average_pool;
template <class T, class Shape, class View, class A>
inline constexpr auto kind_of<strided_copy_layer<T, Shape, View, A>> = planned_layer::copy;
template <class T, class First, class Second, class A, int Sign>
inline constexpr auto kind_of<add_layer<T, First, Second, A, Sign>> =
    Sign > 0 ? planned_layer::add : planned_layer::subtract;
template <class T, class First, class Second, class A>
inline constexpr auto kind_of<multiply_layer<T, First, Second, A>> = planned_layer::multiply;
template <class T, class First, class Second, class A>
inline constexpr auto kind_of<concatenate_layer<T, First, Second, A>> = planned_layer::concatenate;

template <class T, class Cell, class Shape, std::size_t Units, class Gives>
inline constexpr auto kind_of<recurrent_layer<T, Cell, Shape, Units, Gives>> = planned_layer::recurrent;
template <class Layer>
inline constexpr auto kind_of<continued_layer<Layer>> = planned_layer::continued;

/// The stride of a window that has one place to be in makes no difference.
constexpr bool same_axis(window_axis own, window_axis wanted, std::size_t outputs) {
    if (outputs == 1) own.stride = wanted.stride;
    return own == wanted;
}

/// All but the signals that it reads.
template <class Layer>
constexpr bool computes(const layer_list& list, const planned_layer& wanted) {
    const auto has = [](const integers& shape, std::size_t size, std::size_t channels) {
        return volume(shape) == static_cast<int>(size) && shape.last() == static_cast<int>(channels);
    };
    using function = typename Layer::activation;
    if (wanted.kind != kind_of<Layer> || wanted.activation != planned_as(function{}) ||
        volume(wanted.shapes[0]) != int{Layer::inputs} || volume(wanted.output) != int{Layer::outputs})
        return false;
    if constexpr (requires { function::channels; }) {
        if (wanted.output.last() != int{function::channels}) return false;
    } else if (wanted.activation.is_joint() && wanted.output.last() != int{Layer::outputs}) {
        return false;
    }

    if constexpr (windowed_layer<Layer>) {
        using window = typename Layer::geometry::window;
        const operation& main = list.main_of(wanted);
        if constexpr (kind_of<Layer> == planned_layer::average_pool)
            if (window::padded && Layer::counts_padding != (main.factor == 1)) return false;
        return with_rank(wanted.shapes[0], 3) ==
                   integers{3, {int{window::height}, int{window::width}, int{window::channels}}} &&
               same_axis(window::down, main.down, window::rows) &&
               same_axis(window::across, main.across, window::columns) &&
               (!wanted.has_weights() || list.groups_of(wanted) == int{Layer::geometry::groups});
    } else if constexpr (has_form<Layer, forms::recurrent>) {
        const planned_recurrence& own = list.recurrence_of(wanted);
        return own.gates == int{Layer::cell::gates} && own.units == int{Layer::units} &&
               own.cell_limit == Layer::cell::limit &&
               wanted.shapes[0].last() == int{Layer::input_shape::channels};
    } else if constexpr (kind_of<Layer> == planned_layer::copy) {
        for (std::size_t u = 0; u < Layer::outputs; ++u)
            if (list.main_of(wanted).operand.position(static_cast<int>(u)) !=
                static_cast<int>(Layer::source(u, 0)))
                return false;
        return true;
    } else if constexpr (join_layer<Layer> && kind_of<Layer> != planned_layer::other) {
        return has(wanted.shapes[0], Layer::inputs, Layer::input_shape::channels) &&
               has(wanted.shapes[1], Layer::second_inputs, Layer::second_shape::channels);
    } else if constexpr (kind_of<Layer> == planned_layer::layer_norm) {
        return has(wanted.output, Layer::outputs, Layer::filters) &&
               static_cast<float>(list.main_of(wanted).factor) == static_cast<float>(Layer::epsilon);
    } else {
        return !has_parameters<Layer> ||
               has(wanted.output, Layer::outputs, parameters_of<Layer>::column_count);
    }
}

/// A sum of two like signals may read them in either order.
template <class Node>
constexpr bool matches(const layer_list& list, const planned_layer& wanted) {
    constexpr wire own = Node::connections;
    constexpr int a{own.from[0]}, b{own.from[own.arity - 1]};
    const bool swapped = wanted.kind == planned_layer::add && wanted.shapes[0] == wanted.shapes[1] && a < b;
    return wanted.from[swapped] == a && wanted.from[!swapped] == b &&
           computes<typename Node::layer>(list, wanted);
}

} // namespace foregone::importer
