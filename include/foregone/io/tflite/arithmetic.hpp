#pragma once

/// The operators that compute. Each takes its `context`, and gives its output. The numbers of their options
/// are the places of the fields in the schema's tables.

#include <foregone/io/tflite/context.hpp>

#include <cstdint>

namespace foregone::tflite {

constexpr view with_bias(auto& node, const view& sums, int k = 2) {
    const tensor_info bias = node.input(k);
    node.file.require_of(bias, bias.index < 0 || bias.type == int32 || !node.input(1).holds_codes(),
                         tflite_problem::unsupported_type);
    if (bias.index < 0) return sums;
    return node.build.reshape(node.build.combine(sums, operation::shift, node.file.constant_of(bias)),
                              sums.shape);
}

/// Float inputs with int8 weights are "dynamic range" quantisation, which rounds them anew in each call.
constexpr importer::constant weights_of(auto& node, int rank, int unit_axis, int signal = 0) {
    const tensor_info weights = node.input(1);
    const importer::constant read = node.file.constant_of(weights, unit_axis);
    node.file.require_of(weights, weights.holds_codes() == node.input(signal).holds_codes(),
                         tflite_problem::partly_quantised);
    node.build.agree(read.numbers.rank == rank);
    return read;
}

/// With `weights` of the shape (inputs, units).
constexpr view rows_times(auto& node, const view& x, importer::constant weights) {
    weights.quantised.rounds_product = weights.quantised.stride == 0;
    const int inputs = weights.numbers.axes[0].size;
    if (!node.build.agree(inputs > 0)) return x;
    return node.build.product(node.build.reshape(x, {2, {volume(x.shape) / inputs, inputs}}), weights);
}

constexpr view fully_connected(auto& node) {
    const view x = node.operand(0, computed::shapeless).value;
    importer::constant weights = weights_of(node, 2, 0);
    weights.numbers = weights.numbers.transposed({2, {1, 0}});
    node.require(node.template option<std::int8_t>(1) == 0);
    return node.with_fused(with_bias(node, rows_times(node, x, weights)), 0);
}

/// BATCH_MATMUL with one constant matrix. Its options say which sides are transposed.
constexpr view matrix_product(auto& node) {
    const view x = node.signal();
    const bool transposed = node.template option<std::uint8_t>(1) != 0;
    importer::constant weights = weights_of(node, 2, transposed ? 0 : 1);
    if (transposed) weights.numbers = weights.numbers.transposed({2, {1, 0}});
    node.require(node.template option<std::uint8_t>(0) == 0 &&
                 weights.numbers.axes[0].size == x.shape.last());
    return rows_times(node, x, weights);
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

/// MAXIMUM and MINIMUM. With one number they are a clip, and the larger of two signals is a pool over both.
/// TFLite compares codes as they are, which is right only if all have one coding.
constexpr view bound(auto& node, operation::kinds kind) {
    for (int k = 0; k < 2 && node.output().holds_codes(); ++k)
        node.require(node.file.coding_of(node.input(k)) == node.file.coding_of(node.output()));
    const int k = node.is_signal(0) ? 0 : 1;
    const view x = node.signal(k);
    const tensor_info limit = node.input(1 - k);
    if (!limit.is_constant()) {
        const view y = node.signal(1);
        node.require(kind == operation::at_least);
        return node.build.maximum(x, y);
    }
    if (volume(limit.shape) > 1) return with_constant(node, kind);
    const double at = importer::as_written(node.file.number_of(limit));
    return node.build.activate(x, {planned_activation::clip,
                                   kind == operation::at_least ? at : -importer::open_end,
                                   kind == operation::at_most ? at : importer::open_end});
}

constexpr view square_of_difference(auto& node) {
    const int k = node.is_signal(0) ? 0 : 1;
    const view x = node.signal(k);
    const view difference =
        node.is_signal(1 - k)
            ? node.build.join(x, node.signal(1), operation::subtract)
            : node.build.combine(x, operation::shift, node.file.constant_of(node.input(1 - k)), -1);
    return node.build.activate(difference, {planned_activation::square, 0, 0});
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
