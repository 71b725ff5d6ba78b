#pragma once

/// Between planned layers and a network's type, in both directions.

#include <foregone/graph/shape.hpp>
#include <foregone/graph/wiring.hpp>
#include <foregone/io/import/grouping.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/layers/add.hpp>
#include <foregone/layers/concatenate.hpp>
#include <foregone/layers/dense.hpp>
#include <foregone/layers/scaling.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/identity.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/model/stack.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::importer {

/// An activation of the type that a planned layer names.
template <const layer_list& List, std::size_t Index>
constexpr auto activation_for() {
    constexpr planned_activation wanted = List.layers[Index].activation;
    // clang-format off
    if constexpr (wanted == planned_activation{planned_activation::clip, 0, open_end}) return relu{};
    else if constexpr (wanted.kind == planned_activation::clip) return clip<wanted.first, wanted.second>{};
    else if constexpr (wanted.kind == planned_activation::leaky_relu) return basic_leaky_relu<wanted.first>{};
    else if constexpr (wanted.kind == planned_activation::elu) return basic_elu<wanted.first>{};
    else if constexpr (wanted.kind == planned_activation::sigmoid) return sigmoid{};
    else if constexpr (wanted.kind == planned_activation::tanh) return tanh{};
    else if constexpr (wanted.kind == planned_activation::softmax) return softmax{};
    else if constexpr (wanted.kind == planned_activation::log_softmax) return log_softmax{};
    else return linear{};
    // clang-format on
}

/// An entry that reads the signal `Back` layers behind it. In a chain, that goes without saying.
template <class Entry, std::size_t Back>
using unary_entry = std::conditional_t<Back == 1, Entry, reading<Entry, Back>>;

/// A join takes no activation as an argument, but fuses with one that follows it.
template <class Join, class Activation>
using join_entry = std::conditional_t<std::is_same_v<Activation, linear>, Join, sequence<Join, Activation>>;

/// A planned layer as a user would list it in a network. An activation on its own always says what it reads,
/// which keeps it from fusing with the layer before.
template <const layer_list& List, std::size_t Index>
constexpr auto entry_for() {
    using function = decltype(activation_for<List, Index>());
    constexpr planned_layer::kinds kind = List.layers[Index].kind;
    constexpr std::size_t units{List.layers[Index].outputs};
    constexpr std::size_t a = Index + 1 - std::size_t{List.layers[Index].from[0]};
    constexpr std::size_t b = Index + 1 - std::size_t{List.layers[Index].from[1]};
    // clang-format off
    if constexpr (kind == planned_layer::dense) return unary_entry<dense<units, function>, a>{};
    else if constexpr (kind == planned_layer::standardise) return unary_entry<standardise, a>{};
    else if constexpr (kind == planned_layer::rescale) return unary_entry<rescale<function>, a>{};
    else if constexpr (kind == planned_layer::identity) return reading<function, a>{};
    else if constexpr (kind == planned_layer::add) return join_entry<reading<addition, a, b>, function>{};
    else return join_entry<reading<concatenation, a, b>, function>{};
    // clang-format on
}

template <class A>
inline constexpr planned_activation activation_of{std::is_same_v<A, linear>    ? planned_activation::linear
                                                  : std::is_same_v<A, relu>    ? planned_activation::clip
                                                  : std::is_same_v<A, sigmoid> ? planned_activation::sigmoid
                                                  : std::is_same_v<A, tanh>    ? planned_activation::tanh
                                                  : std::is_same_v<A, softmax> ? planned_activation::softmax
                                                  : std::is_same_v<A, log_softmax>
                                                      ? planned_activation::log_softmax
                                                      : planned_activation::other,
                                                  0, std::is_same_v<A, relu> ? open_end : 0};
template <real Low, real High>
inline constexpr planned_activation activation_of<clip<Low, High>>{planned_activation::clip, Low.value,
                                                                   High.value};
template <real Leak>
inline constexpr planned_activation activation_of<basic_leaky_relu<Leak>>{planned_activation::leaky_relu,
                                                                          Leak.value, 0};
template <real Alpha>
inline constexpr planned_activation activation_of<basic_elu<Alpha>>{planned_activation::elu, Alpha.value, 0};

template <class Layer>
inline constexpr auto kind_of = planned_layer::other;
template <class T, std::size_t Inputs, std::size_t Units, class A>
inline constexpr auto kind_of<dense_layer<T, Inputs, Units, A>> = planned_layer::dense;
template <class T, std::size_t Width, scaling_order Order, class A>
inline constexpr auto kind_of<scaling_layer<T, Width, Order, A>> =
    Order == scaling_order::offset_first ? planned_layer::standardise : planned_layer::rescale;
template <class T, std::size_t Width, class A>
inline constexpr auto kind_of<identity_layer<T, shape<Width>, A>> = planned_layer::identity;
template <class T, std::size_t Width, class A>
inline constexpr auto kind_of<add_layer<T, shape<Width>, shape<Width>, A>> = planned_layer::add;
template <class T, std::size_t First, std::size_t Second, class A>
inline constexpr auto kind_of<concatenate_layer<T, shape<First>, shape<Second>, A>> =
    planned_layer::concatenate;

/// Whether a node of a network is the planned layer, in any scalar type. A sum may read in either order.
template <class Node, class Layer = typename Node::layer>
constexpr bool matches(const planned_layer& wanted) {
    constexpr wire own = Node::connections;
    constexpr int a{own.from[0]}, b{own.from[own.arity - 1]};
    const bool swapped = wanted.kind == planned_layer::add && a < b;
    return wanted.kind == kind_of<Layer> && wanted.from[swapped] == a && wanted.from[!swapped] == b &&
           wanted.inputs == int{Layer::inputs} && wanted.outputs == int{Layer::outputs} &&
           wanted.activation == activation_of<typename Layer::activation>;
}

} // namespace foregone::importer
