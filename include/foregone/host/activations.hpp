#pragma once

/// Which activations C and ONNX know. They are told by their types, since one of the user's could have any
/// `name`.

#include <foregone/io/import/functions.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/gated_activations.hpp>
#include <foregone/model/softmax.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <vector>

namespace foregone::host::detail {

template <class T, class... Listed>
concept one_of = (std::same_as<T, Listed> || ...);

template <class A>
inline constexpr bool is_built_in =
    one_of<A, linear, relu, sigmoid, tanh, gelu, gelu_tanh, silu, softplus, hard_swish, softmax, log_softmax,
           importer::square, importer::square_root, importer::inverse_square_root, importer::reciprocal,
           importer::exponential, importer::logarithm>;
template <real Leak>
inline constexpr bool is_built_in<basic_leaky_relu<Leak>> = true;
template <real Alpha>
inline constexpr bool is_built_in<basic_elu<Alpha>> = true;
template <real Low, real High>
inline constexpr bool is_built_in<clip<Low, High>> = true;
template <real Slope, real Offset>
inline constexpr bool is_built_in<basic_hard_sigmoid<Slope, Offset>> = true;
template <class A, std::size_t Channels>
inline constexpr bool is_built_in<at_each_position<A, Channels>> = is_built_in<A>;

template <class Part>
std::vector<double> settings_of() {
    if constexpr (requires { Part::settings; })
        return {std::begin(Part::settings), std::end(Part::settings)};
    else
        return {};
}

/// How many of a layer's `outputs` a joint activation takes at once.
template <class A>
constexpr std::size_t joint_width(std::size_t outputs) {
    if constexpr (requires { A::channels; }) return A::channels;
    return outputs;
}

} // namespace foregone::host::detail
