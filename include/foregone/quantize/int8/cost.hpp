#pragma once

/// What int8 models cost the constant evaluator.

#include <foregone/graph/graph.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/front.hpp>
#include <foregone/support/slicing.hpp>

namespace foregone {

namespace detail {

/// Of encoding an input or decoding an output; and at most, of turning a sum into a code.
inline constexpr steps coding_cost = 40;

/// The parts into which a slice can cut a layer, and the cost of each. They are its outputs, unless its
/// weights have others. Finding the source of a term takes some calls.
template <class Layer>
struct int8_parts {
    static constexpr std::size_t count = Layer::outputs;
    static constexpr steps cost = steps{Layer::terms} * (has_sources<Layer> ? 20 : 6) + coding_cost;
};

template <class Layer>
    requires requires { Layer::weights_type::parts; }
struct int8_parts<Layer> {
    static constexpr std::size_t count = Layer::weights_type::parts;
    static constexpr steps cost =
        Layer::weights_type::part_cost + 16 * steps{(Layer::outputs + count - 1) / count};
};

template <class Layer>
    requires requires { Layer::parts; }
struct int8_parts<Layer> {
    static constexpr std::size_t count = Layer::parts;
    static constexpr steps cost = Layer::part_cost;
};

template <class Layer>
inline constexpr steps int8_layer_cost = steps{int8_parts<Layer>::count} * int8_parts<Layer>::cost;

template <class Input, class... Nodes>
constexpr steps int8_layers_cost(graph<Input, Nodes...>) {
    return (int8_layer_cost<typename Nodes::layer> + ...);
}

template <class Model>
concept around_int8_core = requires(const Model& model) {
    int8_layers_cost(typename Model::network::graph{});
    model.core;
};

template <class Model>
inline constexpr steps front_cost = 0;
template <has_front Model>
inline constexpr steps front_cost<Model> = forward_cost<front_of<Model>>;

} // namespace detail

template <detail::around_int8_core Model>
inline constexpr steps forward_cost<Model> =
    200 + detail::front_cost<Model> + detail::int8_layers_cost(typename Model::network::graph{}) +
    detail::coding_cost * steps{Model::inputs + Model::outputs};

} // namespace foregone
