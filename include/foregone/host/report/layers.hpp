#pragma once

/// The report's table of layers. It reads a model's graph, float or int8, and names no layer.

#include <foregone/graph/graph.hpp>
#include <foregone/host/layers.hpp>
#include <foregone/host/report/html.hpp>
#include <foregone/io/weights/architecture.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

namespace foregone::host::detail {

struct layer_row {
    std::string name, activation, shape;
    wire connections;
    std::size_t flash, ram, work;

    [[nodiscard]] std::string reads() const {
        std::string signals = std::to_string(connections.from[0]);
        for (std::size_t k = 1; k < connections.arity; ++k)
            signals += ", " + std::to_string(connections.from[k]);
        return signals;
    }
};

/// Bytes, and multiply-accumulates, for one inference.
struct model_costs {
    std::size_t flash, ram, work;
    std::string input_shape{};
    std::vector<layer_row> layers{};
};

template <class Part>
std::string name_of(const char* otherwise) {
    if constexpr (has_name<Part>)
        return Part::name;
    else
        return otherwise;
}

template <class Shape>
std::string shape_text() {
    std::string text;
    for (const std::size_t size : Shape::sizes) text += (text.empty() ? "" : " × ") + std::to_string(size);
    return text;
}

/// The cells of the hidden signals that are alive while a layer runs.
template <std::size_t Depth>
std::size_t cells_alive(const wiring<Depth>& wires, std::size_t layer) {
    std::size_t cells = 0;
    for (std::size_t signal = 1; signal <= layer + 1 && signal < Depth; ++signal)
        if (wires.last_reader(signal) >= layer) cells += wires.size(signal);
    return cells;
}

template <class Node, class Layer = typename Node::layer, class Origin = original_of<Layer>>
layer_row row_of(std::size_t signal_bytes) {
    if constexpr (requires { Layer::scratch_bytes; }) signal_bytes += Layer::scratch_bytes;
    return {name_of<Origin>("layer"),
            name_of<typename Origin::activation>("activation"),
            shape_text<typename Node::output_shape>(),
            Node::connections,
            std::is_empty_v<Layer> ? 0 : sizeof(Layer),
            signal_bytes,
            Layer::multiply_accumulates};
}

/// Appends the layers of a graph, whose input is the last signal so far.
template <class Input, class... Nodes>
void add_layers(model_costs& costs, [[maybe_unused]] graph<Input, Nodes...> flat,
                [[maybe_unused]] std::size_t cell_bytes) {
    const std::size_t first = costs.layers.size();
    if constexpr (sizeof...(Nodes) > 0) {
        if (first == 0) costs.input_shape = shape_text<Input>();
        (costs.layers.push_back(
             row_of<Nodes>(cell_bytes * cells_alive(flat.wires, costs.layers.size() - first))),
         ...);
    }
    for (std::size_t layer = first; layer < costs.layers.size(); ++layer)
        for (std::size_t& signal : costs.layers[layer].connections.from) signal += first;
}

/// Names are left out, since a loaded model has them in its type.
template <storable_model Model>
model_costs costs_of() {
    using kind = weights_format::kind_of<Model>;
    using bare = typename kind::model;
    constexpr std::size_t float_bytes = sizeof(typename Model::scalar);
    model_costs costs{bare::weight_bytes, bare::scratch_bytes, bare::multiply_accumulates};
    add_layers(costs, weights_format::graph_before_core<kind>(), float_bytes);
    add_layers(costs, typename kind::graph{}, kind::in_int8 ? 1 : float_bytes);
    return costs;
}

/// Row n makes signal n, so the input is row 0.
inline html layer_table(const model_costs& model) {
    html rows =
        markup("<tr><th><th class=name>layer<th class=name>reads<th>shape<th>flash, bytes<th>RAM, bytes"
               "<th>multiply-accumulates\n<tr><td class=faint>0<td class=name>input<td><td>{}<td><td><td>\n",
               {model.input_shape});
    std::size_t signal = 0, flash = 0;
    for (const layer_row& layer : model.layers) {
        rows +=
            markup("<tr><td class=faint>{}<td class=name>{} <span class=faint>{}</span><td class='name "
                   "faint'>{}<td>{}{}{}{}\n",
                   {++signal, layer.name, layer.activation == "linear" ? "" : layer.activation, layer.reads(),
                    layer.shape, bar_cell(layer.flash, layer.flash, model.flash),
                    bar_cell(layer.ram, layer.ram, model.ram), bar_cell(layer.work, layer.work, model.work)});
        flash += layer.flash;
    }
    if (model.flash > flash)
        rows += markup("<tr><td><td class='name faint' colspan=3>coding of inputs and outputs{}<td><td>\n",
                       {bar_cell(model.flash - flash, model.flash - flash, model.flash)});
    rows += markup("<tr class=total><td><td class=name colspan=3>whole model<td>{}<td>{}<td>{}\n",
                   {model.flash, model.ram, model.work});
    return table("figures", rows);
}

} // namespace foregone::host::detail
