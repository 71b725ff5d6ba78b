#pragma once

/// What the writers of other formats ask of a graph's layers.

#include <foregone/graph/graph.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/model/layer.hpp>

#include <boost/hana/at.hpp>

#include <cstddef>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace foregone::host::detail {

template <class Layer>
struct original : std::type_identity<float_layer_of<Layer>> {};

template <class Layer>
    requires requires { typename Layer::float_layer::original; }
struct original<Layer> : std::type_identity<typename Layer::float_layer::original> {};

/// The float layer that has the geometry of any layer, an imported one too.
template <class Layer>
using original_of = typename original<Layer>::type;

template <class Shape>
std::vector<std::size_t> sizes_of() {
    return {std::begin(Shape::sizes), std::end(Shape::sizes)};
}

/// Such as "dense, relu". It has only letters, digits, _ and commas, so it can stand in a comment.
template <class Layer>
std::string title_of() {
    std::string title = "layer";
    if constexpr (requires { Layer::name; })
        if (is_identifier(Layer::name)) title = Layer::name;
    if constexpr (requires { Layer::activation::name; })
        if (const std::string name = Layer::activation::name; is_identifier(name) && name != "linear")
            title += ", " + name;
    return title;
}

/// Calls `visit(node, index, layer)` for each layer in turn.
template <class Graph>
void for_each_node(const typename Graph::layers& layers, const auto& visit) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
        [[maybe_unused]] const bool in_order[] = {
            (visit(typename Graph::template node_type<I>{}, I, boost::hana::at_c<I>(layers)), true)...};
    }(std::make_index_sequence<Graph::depth>{});
}

} // namespace foregone::host::detail
