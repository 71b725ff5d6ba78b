#pragma once

/// The nodes of a float layer, before its activation. Most follow from its form. ONNX has operators of its
/// own for joins, which as weighted sums nobody would recognise.

#include <foregone/graph/window.hpp>
#include <foregone/host/activations.hpp>
#include <foregone/host/onnx/graph.hpp>
#include <foregone/layers/add.hpp>
#include <foregone/layers/clamp.hpp>
#include <foregone/layers/concatenate.hpp>
#include <foregone/layers/multiply.hpp>
#include <foregone/layers/prelu.hpp>
#include <foregone/layers/recurrent.hpp>
#include <foregone/model/forms.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::host::to_onnx {

template <class Layer>
string biases_of(const site& at, const Layer& layer) {
    return at.graph.constant("biases", {Layer::filters}, [&](std::size_t f) {
        return static_cast<typename Layer::scalar>(layer.bias(f));
    });
}

template <class Layer>
    requires(!has_sources<Layer> && !join_layer<Layer> && Layer::filters == Layer::outputs)
tensor nodes_of(forms::weighted_sums, const site& at, const Layer& layer) {
    const string x = at.graph.last(at.a, {Layer::inputs});
    const string weights = at.graph.constant("weights", {Layer::terms, Layer::filters}, [&](std::size_t n) {
        return static_cast<typename Layer::scalar>(layer.weight(n / Layer::filters, n % Layer::filters));
    });
    return {at.graph.node("Gemm", {x, weights, biases_of(at, layer)}), {Layer::outputs}};
}

/// One number for each axis along which a layer's window slides.
template <windowed_layer Layer, class Window = typename Layer::geometry::window>
integers along_axes(std::size_t window_axis::* member) {
    const auto down = static_cast<std::int64_t>(Window::down.*member),
               across = static_cast<std::int64_t>(Window::across.*member);
    return Window::input_shape::rank == 3 ? integers{down, across} : integers{across};
}

template <windowed_layer Layer, class Window = typename Layer::geometry::window>
tensor windowed(const site& at, const char* op, std::vector<string> inputs, const string& attributes) {
    inputs.insert(inputs.begin(), at.graph.first(at.a, sizes_of<typename Window::input_shape>()));
    const string geometry = attribute("kernel_shape", along_axes<Layer>(&window_axis::size)) +
                            attribute("strides", along_axes<Layer>(&window_axis::stride)) +
                            attribute("pads", joined(along_axes<Layer>(&window_axis::before),
                                                     along_axes<Layer>(&window_axis::after)));
    return {at.graph.node(op, inputs, geometry + attributes),
            at.sizes.size() > 1 ? at.sizes : joined(at.sizes, {1}), true};
}

template <windowed_layer Layer>
tensor nodes_of(forms::weighted_sums, const site& at, const Layer& layer) {
    using geometry = typename Layer::geometry;
    constexpr std::size_t taps = geometry::window::taps, channels = geometry::group_channels;
    const string weights = at.graph.constant(
        "weights", joined({Layer::filters, channels}, along_axes<Layer>(&window_axis::size)),
        [&](std::size_t n) {
            return layer.weight(n % taps * channels + n / taps % channels, n / Layer::terms);
        });
    return windowed<Layer>(at, "Conv", {weights, biases_of(at, layer)},
                           attribute("dilations", along_axes<Layer>(&window_axis::dilation)) +
                               attribute("group", int{geometry::groups}));
}

template <windowed_layer Layer>
tensor nodes_of(forms::means, const site& at, const Layer& /*layer*/) {
    return windowed<Layer>(at, "AveragePool", {}, attribute("count_include_pad", int{Layer::counts_padding}));
}

template <windowed_layer Layer>
tensor nodes_of(forms::maximum, const site& at, const Layer& /*layer*/) {
    return windowed<Layer>(at, "MaxPool", {}, "");
}

tensor nodes_of(forms::identity, const site& at, const auto& /*layer*/) {
    return at.a.sizes == at.sizes ? at.a : tensor{at.graph.last(at.a, at.sizes), at.sizes};
}

template <class Layer>
tensor nodes_of(forms::scaling, const site& at, const Layer& layer) {
    const auto shifted = [&](const char* op, const string& x) {
        return at.with_channels(op, x, "offsets", [&](std::size_t c) { return layer.offset(c); });
    };
    const auto scaled = [&](const string& x) {
        return at.with_channels("Mul", x, "scales", [&](std::size_t c) { return layer.scale(c); });
    };
    const string x = at.graph.last(at.a, at.sizes);
    return {Layer::offset_first ? scaled(shifted("Sub", x)) : shifted("Add", scaled(x)), at.sizes};
}

template <class Layer>
    requires detail::one_of<Layer, prelu_layer<typename Layer::scalar, typename Layer::input_shape>,
                            clamp_layer<typename Layer::scalar, typename Layer::input_shape>>
tensor nodes_of(forms::clamped_sums, const site& at, const Layer& layer) {
    const string x = at.graph.last(at.a, at.sizes);
    if (Layer::terms == 2)
        return {at.with_channels("PRelu", x, "slopes", [&](std::size_t c) { return layer.weight(0, c); }),
                at.sizes};
    const string raised = at.with_channels("Max", x, "lows", [&](std::size_t c) { return layer.low(0, c); });
    return {at.with_channels("Min", raised, "highs", [&](std::size_t c) { return layer.high(0, c); }),
            at.sizes};
}

template <class Layer>
tensor nodes_of(forms::normalisation, const site& at, const Layer& layer) {
    const std::vector<string> inputs{
        at.graph.last(at.a, at.sizes),
        at.graph.constant("gains", {Layer::filters}, [&](std::size_t c) { return layer.weight(0, c); }),
        biases_of(at, layer)};
    return {at.graph.node("LayerNormalization", inputs,
                          attribute("epsilon", static_cast<double>(Layer::epsilon))),
            at.sizes};
}

/// The smaller input gets axes of 1, along which it is repeated.
template <class T, class A, class B>
tensor broadcast(const site& at, const char* op, const foregone::detail::broadcasting<T, A, B>& /*layer*/) {
    if (at.a.channels_first && at.b.channels_first && at.a.sizes == at.sizes && at.b.sizes == at.sizes)
        return {at.graph.node(op, {at.a.name, at.b.name}), at.sizes, true};
    const auto operand = [&](const tensor& x, integers own) {
        if (own.size() != at.sizes.size()) own = joined(integers(at.sizes.size() - 1, 1), {own.back()});
        return at.graph.last(x, own);
    };
    return {at.graph.node(op, {operand(at.a, sizes_of<A>()), operand(at.b, sizes_of<B>())}), at.sizes};
}

template <class T, class A, class B, class Activation, int Sign>
tensor nodes_of(forms::weighted_sums, const site& at, const add_layer<T, A, B, Activation, Sign>& layer) {
    return broadcast(at, Sign > 0 ? "Add" : "Sub", layer);
}

template <class T, class A, class B, class Activation>
tensor nodes_of(forms::product, const site& at, const multiply_layer<T, A, B, Activation>& layer) {
    return broadcast(at, "Mul", layer);
}

template <class T, class A, class B, class Activation>
tensor nodes_of(forms::weighted_sums, const site& at,
                const concatenate_layer<T, A, B, Activation>& /*layer*/) {
    return {at.graph.node("Concat", {at.graph.last(at.a, sizes_of<A>()), at.graph.last(at.b, sizes_of<B>())},
                          attribute("axis", -1)),
            at.sizes};
}

/// ONNX has the gates of a GRU as z, r, n and those of an LSTM as i, o, f, g. Time comes before the batch.
template <class Layer, class Cell = typename Layer::cell>
    requires detail::one_of<Cell, gru_cell, lstm_cell>
tensor nodes_of(forms::recurrent, const site& at, const Layer& layer) {
    constexpr bool is_lstm = Cell::needs_only_sum;
    constexpr std::size_t channels = Layer::input_shape::channels, units = Layer::units,
                          sums = Cell::gates * units, state_row = is_lstm ? channels : channels + 1;
    graph_writer& graph = at.graph;
    const auto parameter = [&](std::size_t row, std::size_t sum) {
        constexpr std::size_t gates[2][4] = {{1, 0, 2}, {0, 3, 1, 2}};
        return layer.parameters(row, gates[is_lstm][sum / units] * units + sum % units);
    };
    std::vector<string> inputs{
        graph.transposed(graph.last(at.a, sizes_of<typename Layer::input_shape>()), {1, 0, 2}),
        graph.constant("input_weights", {1, sums, channels},
                       [&](std::size_t n) { return parameter(n % channels, n / channels); }),
        graph.constant("state_weights", {1, sums, units},
                       [&](std::size_t n) { return parameter(state_row + n % units, n / units); }),
        graph.constant("biases", {1, 2 * sums}, [&](std::size_t n) {
            return n >= sums ? parameter(state_row + units, n - sums) : is_lstm ? 0 : parameter(channels, n);
        })};
    if constexpr (join_layer<Layer>) {
        const string first = graph.transposed(graph.last(at.b, {Cell::states, units}), {1, 0, 2});
        inputs.emplace_back();
        for (std::int64_t k = 0; k < std::int64_t{Cell::states}; ++k)
            inputs.push_back(graph.node("Slice", {first, graph.list("starts", {k}),
                                                  graph.list("ends", {k + 1}), graph.list("axes", {0})}));
    }
    const string all = graph.node(is_lstm ? "LSTM" : "GRU", inputs,
                                  attribute("hidden_size", int{units}) +
                                      (is_lstm ? "" : attribute("linear_before_reset", 1)),
                                  Layer::gives::with_cell ? 3
                                  : Layer::gives::all     ? 1
                                                          : 2);
    if (!Layer::gives::all) return {graph.node("Squeeze", {all + '\'', graph.list("axes", {0})}), at.sizes};
    string steps = graph.node("Squeeze", {all, graph.list("axes", {1})});
    if (Layer::gives::with_cell) steps = graph.node("Concat", {steps, all + "''"}, attribute("axis", 0));
    return {graph.transposed(steps, {1, 0, 2}), at.sizes};
}

} // namespace foregone::host::to_onnx
