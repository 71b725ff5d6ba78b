#pragma once

#include <foregone/graph/graph.hpp>
#include <foregone/model/layer_facts.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>

namespace foregone {

/// The layers of a float or int8 network, and the ways to reach one.
template <class Graph>
struct layer_storage {
    using graph = Graph;

    template <std::size_t Index>
    using layer_type = typename Graph::template layer_type<Index>;

    typename Graph::layers layers{};

    /// A layer, counted from 0 as they were written: scaling, joins and activations have no number.
    template <std::size_t Number>
    [[nodiscard]] constexpr auto& written_layer() {
        return layer<index_of_written<Graph, Number>()>();
    }
    template <std::size_t Number>
    [[nodiscard]] constexpr const auto& written_layer() const {
        return layer<index_of_written<Graph, Number>()>();
    }

    /// A layer by its place in the flat graph.
    template <std::size_t Index>
    [[nodiscard]] constexpr layer_type<Index>& layer() {
        return boost::hana::at_c<Index>(layers);
    }
    template <std::size_t Index>
    [[nodiscard]] constexpr const layer_type<Index>& layer() const {
        return boost::hana::at_c<Index>(layers);
    }
};

} // namespace foregone
