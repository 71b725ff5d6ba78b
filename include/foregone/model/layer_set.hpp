#pragma once

#include <foregone/graph/graph.hpp>
#include <foregone/model/layer.hpp>

#include <cstddef>

namespace foregone {

/// Some of a network's layers, as a template argument.
template <std::size_t Depth>
struct layer_set {
    bool has[Depth]{};

    /// How many members come before layer `end`.
    [[nodiscard]] constexpr std::size_t size(std::size_t end = Depth) const {
        std::size_t count = 0;
        for (std::size_t index = 0; index < end; ++index) count += has[index] ? 1 : 0;
        return count;
    }

    /// The layer that is member number `rank`, or `Depth`.
    [[nodiscard]] constexpr std::size_t member(std::size_t rank) const {
        std::size_t index = 0;
        while (index < Depth && !(has[index] && rank-- == 0)) ++index;
        return index;
    }

    [[nodiscard]] constexpr std::size_t first() const { return member(0); }

    [[nodiscard]] constexpr layer_set without(std::size_t index) const {
        layer_set rest = *this;
        if (index < Depth) rest.has[index] = false;
        return rest;
    }
};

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
        ((most = most > scratch_bytes_of<typename Nodes::layer> ? most
                                                                : scratch_bytes_of<typename Nodes::layer>),
         ...);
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
