#pragma once

/// The operators that compute. Each takes its `context`, and gives its output. The numbers of their options
/// are the places of the fields in the schema's tables.

#include <foregone/graph/window.hpp>
#include <foregone/io/tflite/context.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::tflite {

/// The one image in a batch of 1.
constexpr view image_of(auto& node, const view& x) {
    node.build.agree(x.shape.count == 4 && x.shape.at[0] == 1);
    return node.build.reshape(x, {3, {x.shape.at[1], x.shape.at[2], x.shape.at[3]}});
}

/// Every table of options for a window starts with its padding, 0 for SAME, and its strides, the width's
/// first.
constexpr window_axis window_along(auto& node, const view& image, int axis, int size, int dilation = 1) {
    const int stride = node.option(2 - axis);
    const auto sensible = [](int number) { return number > 0 && number <= importer::signal_limit; };
    if (!node.build.agree(sensible(size) && sensible(stride) && sensible(dilation) &&
                          size <= importer::signal_limit / dilation))
        return {};
    const window_axis along{static_cast<std::size_t>(size), static_cast<std::size_t>(stride),
                            static_cast<std::size_t>(dilation)};
    return node.template option<std::int8_t>(0) == 0
               ? along.same(static_cast<std::size_t>(image.shape.at[axis]))
               : along;
}

constexpr view with_bias(auto& node, const view& sums) {
    const tensor_info bias = node.input(2);
    return bias.index < 0 ? sums : node.build.combine(sums, operation::shift, node.file.constant_of(bias));
}

/// Float inputs with int8 weights are "dynamic range" quantisation, which rounds them anew in each call.
constexpr importer::constant weights_of(auto& node, int rank, int unit_axis) {
    const tensor_info weights = node.input(1);
    const importer::constant read = node.file.constant_of(weights, unit_axis);
    node.file.require_of(weights, weights.holds_codes() == node.input(0).holds_codes(),
                         tflite_problem::partly_quantised);
    node.build.agree(read.numbers.rank == rank);
    return read;
}

/// Its weights are (filters, height, width, channels); those of a depthwise one, (1, height, width, filters).
constexpr view convolution(auto& node, bool depthwise) {
    const view x = image_of(node, node.signal());
    importer::constant weights = weights_of(node, 4, depthwise ? 3 : 0);
    weights.numbers =
        weights.numbers.transposed(depthwise ? integers{4, {1, 2, 0, 3}} : integers{4, {1, 2, 3, 0}});
    const int fused = depthwise ? 4 : 3;
    const window_axis down =
        window_along(node, x, 0, weights.numbers.axes[0].size, node.option(fused + 2, 1));
    const window_axis across =
        window_along(node, x, 1, weights.numbers.axes[1].size, node.option(fused + 1, 1));
    return node.with_fused(with_bias(node, node.build.convolve(x, weights, down, across)), fused);
}

constexpr view fully_connected(auto& node) {
    const view x = node.signal();
    importer::constant weights = weights_of(node, 2, 0);
    weights.numbers = weights.numbers.transposed({2, {1, 0}});
    weights.quantised.rounds_product = weights.quantised.stride == 0;
    const int inputs = weights.numbers.axes[0].size;
    if (!node.require(node.template option<std::int8_t>(1) == 0) || !node.build.agree(inputs > 0)) return x;
    const view rows = node.build.reshape(x, {2, {volume(x.shape) / inputs, inputs}});
    return node.with_fused(with_bias(node, node.build.product(rows, weights)), 0);
}

constexpr view pool(auto& node, operation::kinds kind) {
    const view x = image_of(node, node.signal());
    const window_axis down = window_along(node, x, 0, node.option(4)),
                      across = window_along(node, x, 1, node.option(3));
    return node.with_fused(node.build.pool(x, kind, down, across), 5);
}

constexpr view reduce(auto& node, operation::kinds kind, bool sums = false) {
    const view x = node.signal();
    const integers axes = node.file.integers_of(node.input(1));
    unsigned set = 0;
    for (int a = 0; a < axes.count; ++a) set |= 1U << node.axis(axes.at[a], x.shape.count);
    return node.build.reduce(x, set, kind, sums);
}

constexpr view negated(auto& node, const view& x) {
    return node.build.combine(x, operation::multiply, {importer::immediate(-1)});
}

/// A signal and a constant, in either order.
constexpr view with_constant(auto& node, operation::kinds kind, bool subtracts = false) {
    const int k = node.is_signal(0) ? 0 : 1;
    const view x = subtracts && k == 1 ? negated(node, node.signal(k)) : node.signal(k);
    return node.build.combine(x, kind, node.file.constant_of(node.input(1 - k)),
                              subtracts && k == 0 ? -1 : 1);
}

/// `of_signals` if both inputs are signals.
constexpr view binary(auto& node, operation::kinds of_signals, operation::kinds of_constant) {
    if (!node.is_signal(0) || !node.is_signal(1))
        return node.with_fused(with_constant(node, of_constant, of_signals == operation::subtract), 0);
    const view a = node.signal(0), b = node.signal(1);
    return node.with_fused(node.build.join(a, b, of_signals), 0);
}

constexpr view divide(auto& node) {
    node.require(node.is_signal(0));
    return node.with_fused(with_constant(node, operation::divide), 0);
}

constexpr view activation(auto& node, planned_activation::kinds kind, double first = 0, double second = 0) {
    node.file.require(importer::magnitude_bits(first) < importer::infinite_bits, tflite_problem::not_finite);
    return node.build.activate(node.signal(),
                               {kind, node.file.failed() ? 0 : importer::as_written(first), second});
}

/// In float, a factor β is an operation of its own.
constexpr view softmax_of(auto& node, planned_activation::kinds kind, float beta) {
    view x = node.signal();
    if (!node.file.require(importer::is_scale(beta), tflite_problem::not_finite)) return x;
    const bool in_int8 = node.input(0).holds_codes();
    if (!in_int8 && beta != 1)
        x = node.build.combine(x, operation::multiply, {importer::immediate(1)}, static_cast<double>(beta));
    return node.build.across_axes(
        x, x.shape.count - 1, x.shape.count,
        {.kind = operation::activate, .activation = {kind, in_int8 ? static_cast<double>(beta) : 0, 0}});
}

} // namespace foregone::tflite
