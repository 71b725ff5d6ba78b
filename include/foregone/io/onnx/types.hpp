#pragma once

/// Between a plan and a network's type, in both directions.

#include <foregone/io/onnx/chain.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/layers/dense.hpp>
#include <foregone/layers/scaling.hpp>
#include <foregone/model/softmax.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::onnx {

/// An activation of the type that a layer's plan names.
template <const plan& Model, std::size_t Index>
constexpr auto planned_activation() {
    constexpr curve wanted = Model.layers[Index].activation;
    // clang-format off
    if constexpr (wanted == curve{curve::clip, 0, open_end}) return relu{};
    else if constexpr (wanted.kind == curve::clip) return foregone::clip<wanted.first, wanted.second>{};
    else if constexpr (wanted.kind == curve::leaky_relu) return basic_leaky_relu<wanted.first>{};
    else if constexpr (wanted.kind == curve::elu) return basic_elu<wanted.first>{};
    else if constexpr (wanted.kind == curve::sigmoid) return sigmoid{};
    else if constexpr (wanted.kind == curve::tanh) return tanh{};
    else if constexpr (wanted.kind == curve::softmax) return foregone::softmax{};
    else if constexpr (wanted.kind == curve::log_softmax) return log_softmax{};
    else return linear{};
    // clang-format on
}

/// A layer's description, as a user would list it in a network.
template <const plan& Model, std::size_t Index>
constexpr auto planned_description() {
    using function = decltype(planned_activation<Model, Index>());
    constexpr layer_plan wanted = Model.layers[Index];
    // clang-format off
    if constexpr (wanted.kind == layer_plan::dense) return dense<std::size_t{wanted.units}, function>{};
    else if constexpr (wanted.kind == layer_plan::rescale) return rescale<function>{};
    else return standardise{};
    // clang-format on
}

template <class A>
inline constexpr curve curve_of{std::is_same_v<A, linear>              ? curve::linear
                                : std::is_same_v<A, relu>              ? curve::clip
                                : std::is_same_v<A, sigmoid>           ? curve::sigmoid
                                : std::is_same_v<A, tanh>              ? curve::tanh
                                : std::is_same_v<A, foregone::softmax> ? curve::softmax
                                : std::is_same_v<A, log_softmax>       ? curve::log_softmax
                                                                       : curve::other,
                                0, std::is_same_v<A, relu> ? open_end : 0};
template <real Low, real High>
inline constexpr curve curve_of<foregone::clip<Low, High>>{curve::clip, Low.value, High.value};
template <real Leak>
inline constexpr curve curve_of<basic_leaky_relu<Leak>>{curve::leaky_relu, Leak.value, 0};
template <real Alpha>
inline constexpr curve curve_of<basic_elu<Alpha>>{curve::elu, Alpha.value, 0};

/// Whether a layer is the planned one, in any scalar type.
template <class Layer>
constexpr bool matches(const layer_plan& wanted) {
    using scalar = typename Layer::scalar;
    using function = typename Layer::activation;
    const layer_plan::kinds kind =
        std::is_same_v<Layer, dense_layer<scalar, Layer::inputs, Layer::outputs, function>>
            ? layer_plan::dense
        : std::is_same_v<Layer, standardise::layer<scalar, Layer::inputs>> ? layer_plan::standardise
        : std::is_same_v<Layer, typename rescale<function>::template layer<scalar, Layer::inputs>>
            ? layer_plan::rescale
            : layer_plan::other;
    return wanted.kind == kind && wanted.inputs == int{Layer::inputs} &&
           wanted.units == int{Layer::outputs} && wanted.activation == curve_of<function>;
}

} // namespace foregone::onnx
