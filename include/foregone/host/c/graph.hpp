#pragma once

/// A graph in C: a function for each layer, and one that calls them with their places in the library's arena.

#include <foregone/graph/arena.hpp>
#include <foregone/host/c/features.hpp>
#include <foregone/host/c/float_layers.hpp>
#include <foregone/host/c/imported_layers.hpp>
#include <foregone/host/c/int8_layers.hpp>
#include <foregone/host/c/recurrent.hpp>
#include <foregone/host/c/signals.hpp>
#include <foregone/host/layers.hpp>
#include <foregone/quantize/planning/filters.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace foregone::host::c99 {

/// A float's type in a source file is `real`.
template <class T>
string cell_name() {
    return std::floating_point<T> ? "real" : type_name<T>();
}

template <class Layer>
string output_name() {
    if constexpr (requires { typename Layer::code; }) return type_name<typename Layer::code>();
    return "real";
}

template <class Layer>
concept remembers = requires(const Layer& layer) { c99::state_size(layer); };

template <class Layer>
concept layer_in_c = remembers<Layer> || (!requires { typename Layer::state; } && requires(const site& at, const Layer& layer) { c99::body_of(at, layer); });

/// It reads integers as they are, which saves a copy of a long window.
template <class Layer>
concept reads_samples = integer_reading_layer<Layer> && !requires { typename Layer::form; };

template <class Graph>
concept starts_with_samples = reads_samples<typename Graph::template layer_type<0>> &&
                              (Graph::depth == 1 || Graph::wires.last_cut(1) == 1);

template <class Layer>
string state_name() {
    return output_name<Layer>() == "real" ? "real" : "int32_t";
}

/// The steps along a whole sequence, from zeros or from the `other` signal.
template <remembers Layer, class Float = float_layer_of<Layer>>
string sequence_of(const site& at, const Layer& layer) {
    const string step = c99::step_of(at, layer);
    at.file.add(block(fill("static void $1_advance($2* state, const $3* x, $4* y)",
                           {at.name, state_name<Layer>(), at.input, output_name<Layer>()}),
                      step));
    const std::size_t width = at.sizes.back();
    const loop t{"t", Float::input_shape::positions}, s{"s", c99::state_size(layer)}, u{"u", width};
    const bool gives_cell = at.outputs() > t.count * width;
    return lines({fill("$1 state[$2] = {0};", {state_name<Layer>(), s.count}),
                  join_layer<Float> ? nest({s}, fill("state[$1] = other[$1];", {s})) : "",
                  nest({t}, fill("$1_advance(state, $2, $3);",
                                 {at.name, address("x", t * Float::input_shape::channels),
                                  address("y", t * (at.outputs() > width ? width : 0))})),
                  gives_cell ? nest({u}, assignment(u + t.count * width, element("state", u + width))) : ""});
}

template <class Node, class Layer = typename Node::layer>
site site_of(source_file& file, std::size_t number, const string& input) {
    site at{file, "layer_" + literal(number), input, detail::sizes_of<typename Node::output_shape>()};
    at.describe<detail::original_of<Layer>>();
    if constexpr (foregone::detail::has_affine_form<float_layer_of<Layer>>)
        at.describe<Layer>(); // Only int8 has a form.
    return at;
}

/// Adds the function `name(x, y)`, or `name(x, other, y)`.
template <class Node, class Layer = typename Node::layer, class Float = detail::original_of<Layer>>
void add_function(const site& at, const string& name, const Layer& layer) {
    string body;
    if constexpr (remembers<Layer>)
        body = sequence_of(at, layer);
    else
        body = c99::body_of(at, layer);
    string shape;
    for (const std::size_t size : at.sizes) append(shape, " x ", literal(size));
    at.file.add(block(
        fill("/* $1, to $2 */\nstatic void $3(const $4* x, $5$6* y)",
             {detail::title_of<Float>(), shape, name, at.input,
              Node::connections.arity > 1 ? "const " + at.input + "* other, " : "", output_name<Layer>()}),
        body));
}

/// The statement that calls a layer's function. `place` gives the address of a signal.
string call(const string& function, std::size_t layer, const wire& reads, const auto& place) {
    string arguments;
    for (std::size_t k = 0; k < reads.arity; ++k) arguments += place(reads.from[k]) + ", ";
    return fill("$1($2$3);", {function, arguments, place(layer + 1)});
}

/// The statements that turn the integers `x` into the real `inputs`.
inline string converted(std::size_t count) {
    const loop i{"i", count};
    return lines({fill("real inputs[$1];", {count}), nest({i}, fill("inputs[$1] = (real)x[$1];", {i}))});
}

/// Adds the layers, numbered from `first`, and the function `name(x, y, arena)`. Its signals are `Cell`s.
template <class Graph, class Cell, class Input = Cell>
void add_graph(source_file& file, const typename Graph::layers& layers, const string& name,
               std::size_t first) {
    constexpr bool converts = !std::is_same_v<Input, Cell> && !starts_with_samples<Graph>;
    const auto place = [](std::size_t signal) -> string {
        if (signal == 0 || signal == Graph::depth) return signal > 0 ? "y" : converts ? "inputs" : "x";
        return address("arena", arena_of<Graph, 0, Graph::depth, std::integral<Cell>>.offsets[signal]);
    };
    string calls =
        lines({Graph::depth == 1 ? "(void)arena;" : "", converts ? converted(Graph::wires.inputs) : ""});
    detail::for_each_node<Graph>(layers, [&]<class Node>(Node, std::size_t index, const auto& layer) {
        const site at = site_of<Node>(file, first + index,
                                      index == 0 && !converts ? cell_name<Input>() : cell_name<Cell>());
        add_function<Node>(at, at.name, layer);
        append(calls, "\n", call(at.name, index, Node::connections, place));
    });
    file.add(
        block(fill("static void $1(const $2* x, $3* y, $4* arena)",
                   {name, cell_name<Input>(),
                    output_name<typename Graph::template layer_type<Graph::depth - 1>>(), cell_name<Cell>()}),
              calls));
}

} // namespace foregone::host::c99
