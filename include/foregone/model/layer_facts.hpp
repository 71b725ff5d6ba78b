#pragma once

#include <foregone/graph/graph.hpp>
#include <foregone/graph/layer_set.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

template <class Layer>
inline constexpr std::size_t scratch_bytes_of = 0;
template <class Layer>
    requires requires { Layer::scratch_bytes; }
inline constexpr std::size_t scratch_bytes_of<Layer> = Layer::scratch_bytes;

/// What follows from the types of a graph's layers alone.
template <class Graph>
struct layer_facts;

template <class Input, class... Nodes>
struct layer_facts<graph<Input, Nodes...>> {
    using set = layer_set<sizeof...(Nodes)>;

    static constexpr set numbered{{numbered_layer<typename Nodes::layer>...}};
    static constexpr set with_parameters{{has_parameters<typename Nodes::layer>...}};
    static constexpr set differentiable{{differentiable_layer<typename Nodes::layer>...}};
    static constexpr set trainable{{trainable_layer<typename Nodes::layer>...}};

    static constexpr std::size_t parameter_count = (parameters_in<typename Nodes::layer> + ...);
    static constexpr std::size_t multiply_accumulates = (Nodes::layer::multiply_accumulates + ...);

    /// The most that any layer takes for itself while it runs.
    static constexpr std::size_t scratch_bytes = [] {
        std::size_t most = 0;
        ((most = detail::larger(most, scratch_bytes_of<typename Nodes::layer>)), ...);
        return most;
    }();
};

template <class Network>
inline constexpr layer_set<Network::depth> trainable_layers = layer_facts<typename Network::graph>::trainable;

FOREGONE_MISTAKE(no_such_layer,
                 "layers count from 0 as they were written, without scaling, joins and activations");

template <std::size_t Count>
struct written_layers;

/// Where the layer that was written as number `Number` is in the flat list.
template <class Graph, std::size_t Number>
constexpr std::size_t index_of_written() {
    constexpr auto& numbered = layer_facts<Graph>::numbered;
    if constexpr (Number >= numbered.size())
        refuse(error<no_such_layer<in_layer<Number>, written_layers<numbered.size()>>>);
    return Number < numbered.size() ? numbered.member(Number) : 0;
}

} // namespace foregone
