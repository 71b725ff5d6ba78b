#pragma once

/// A network's structure as a type: one flat list of layers, each with the signals that it reads. Float and
/// int8 networks are both made of one.

#include <foregone/graph/compact_tuple.hpp>
#include <foregone/graph/shape.hpp>
#include <foregone/graph/wiring.hpp>

#include <cstddef>

namespace foregone {

/// A layer in its place: it reads the signals `From`, and gives one of this `Shape`.
template <class Layer, class Shape, std::size_t... From>
struct node {
    using layer = Layer;
    using output_shape = Shape;
    static constexpr bool in_place = requires { requires Layer::overwrites_second_input; };
    static constexpr wire connections{Shape::size, sizeof...(From), {From...}, in_place};
};

template <class InputShape, class... Nodes>
struct graph {
    using input_shape = InputShape;
    using layers = detail::tuple_without_empty_bases<typename Nodes::layer...>;

    static constexpr std::size_t depth = sizeof...(Nodes);
    static constexpr wiring<depth> wires{InputShape::size, {Nodes::connections...}};

    template <std::size_t Index>
    using node_type = detail::type_at<Index, Nodes...>;

    template <std::size_t Index>
    using layer_type = typename node_type<Index>::layer;

    template <std::size_t Signal>
    using signal_shape = detail::type_at<Signal, InputShape, typename Nodes::output_shape...>;
};

} // namespace foregone
