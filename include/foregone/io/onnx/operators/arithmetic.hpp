#pragma once

/// The operators that compute. Each takes its node's `context`, adds to the plan, and gives its output.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>
#include <foregone/support/real.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::as_written;
using importer::infinite_bits;
using importer::magnitude_bits;
using importer::open_end;

/// A·B, where one is a signal and the other a matrix of weights.
constexpr value multiply_matrices(auto& node, bool transpose_a, bool transpose_b) {
    const bool signal_first = node.inputs[0].kind == value::signal;
    value x = node.inputs[signal_first ? 0 : 1];
    const value& weights = node.inputs[signal_first ? 1 : 0];
    const int rank = x.shape.count;
    if (!node.require_signal(x) || !node.require_constant(weights) ||
        !node.require(weights.numbers.type != encoding::immediate))
        return x;
    if (!node.require_shape(rank > 0 && (weights.shape.count == 1 || weights.shape.count == 2))) return x;

    // A vector of weights is one unit. Otherwise, either dimension may be the one that is summed over.
    const bool one_unit = weights.shape.count == 1;
    const int summed = one_unit ? 0 : (signal_first ? transpose_b : !transpose_a) ? 1 : 0;
    const int inputs = weights.shape.at[summed];
    const int units = one_unit ? 1 : weights.shape.at[1 - summed];
    const bool row_per_input = (summed == 0) != weights.transposed;

    const int axis = rank > 1 && (signal_first ? transpose_a : !transpose_b) ? rank - 2 : rank - 1;
    const int other = rank == 1 ? 0 : x.shape.at[2 * rank - 3 - axis];
    node.require_example(x, axis, axis + 1);
    node.require_shape(inputs == node.graph.width(x) && (signal_first || other <= 1));
    if (!node.require(units <= width_limit, onnx_problem::too_large)) return x;

    const importer::tensor matrix =
        weights.numbers.along({inputs, row_per_input ? units : 1}, {units, row_per_input ? 1 : inputs});
    node.apply(x, {.kind = operation::product, .operand = matrix}, weights.name);

    // The signal's other dimension, if it has two, stays on its own side of the result.
    x.shape.count = rank == 1 ? 0 : rank - 2;
    if (other != 0 && signal_first) append(node.file, x.shape, other);
    if (!one_unit) append(node.file, x.shape, units);
    if (other != 0 && !signal_first) append(node.file, x.shape, other);
    return x;
}

/// α·A·B + β·C
constexpr value gemm(auto& node) {
    node.require_shape(node.inputs[0].shape.count == 2 && node.inputs[1].shape.count == 2);
    const bool transpose_a = node.attribute.integer("transA", 0) != 0;
    value y = multiply_matrices(node, transpose_a, node.attribute.integer("transB", 0) != 0);
    node.scale(y, node.attribute.real("alpha", 1));
    const double beta = node.attribute.real("beta", 1);
    if (node.inputs[2].kind != value::absent && beta != 0) node.add(y, node.inputs[2], beta);
    return y;
}

/// Add and Sub, which adds with a `sign` of −1.
constexpr value sum(auto& node, double sign) {
    const bool signal_first = node.inputs[0].kind == value::signal;
    value x = node.inputs[signal_first ? 0 : 1];
    if (!signal_first) node.scale(x, sign);
    node.add(x, node.inputs[signal_first ? 1 : 0], signal_first ? sign : 1);
    return x;
}

/// Mul and Div of a signal by a constant.
constexpr value by_constant(auto& node, operation::kinds kind) {
    const bool signal_first = node.inputs[0].kind == value::signal;
    value x = node.inputs[signal_first ? 0 : 1];
    node.require(signal_first || kind != operation::divide);
    node.combine(x, kind, node.inputs[signal_first ? 1 : 0]);
    return x;
}

/// Concat of signals, two at a time. Only the batch may come before the axis, so that each stays in one
/// piece.
constexpr value concatenate_signals(auto& node) {
    value x = node.inputs[0];
    const int axis = node.axis(node.attribute.integer("axis", 0), x.shape.count, x.shape.count);
    if (!node.require_signal(x) || !node.require_example(x, axis, x.shape.count)) return x;
    for (int i = 1; i < node.attribute.of.input_count && node.require_signal(node.inputs[i]); ++i) {
        const value& y = node.inputs[i];
        integers across = y.shape;
        across.at[axis] = x.shape.at[axis];
        if (!node.require_shape(across == x.shape) ||
            !node.require(node.graph.width(x) + node.graph.width(y) <= width_limit, onnx_problem::too_large))
            break;
        x.shape.at[axis] += y.shape.at[axis];
        node.join(x, operation::concatenate, y);
    }
    return x;
}

constexpr value negate(auto& node) {
    value x = node.inputs[0];
    node.scale(x, -1);
    return x;
}

/// (x − mean) / √(variance + ε) · scale + bias, with constants that run along dimension 1.
constexpr value batch_normalization(auto& node) {
    node.require(node.attribute.integer("training_mode", 0) == 0 && node.attribute.of.output_count == 1,
                 onnx_problem::training_mode);
    node.attribute.ignore("momentum", "spatial"); // Without `spatial`, the constants' own shapes say as much.
    value x = node.inputs[0];
    const auto along_channels = [&](value k) {
        while (k.shape.count < x.shape.count - 1) k.shape.at[k.shape.count++] = 1;
        return k;
    };
    const double epsilon = node.attribute.real("epsilon", static_cast<double>(1e-5F));
    node.combine(x, operation::shift, along_channels(node.inputs[3]), -1);
    node.combine(x, operation::normalise, along_channels(node.inputs[4]), epsilon);
    node.combine(x, operation::multiply, along_channels(node.inputs[1]));
    node.combine(x, operation::shift, along_channels(node.inputs[2]));
    return x;
}

/// scikit-learn's (x − offset)·scale, which takes integers too.
constexpr value scaler(auto& node) {
    value x = node.inputs[0];
    if (x.type == int32 || x.type == int64) x.type = float32;
    node.combine(x, operation::shift, node.attribute.real_values("offset"), -1);
    node.combine(x, operation::multiply, node.attribute.real_values("scale"));
    return x;
}

constexpr value activation(auto& node, planned_activation::kinds kind, double first = 0, double second = 0) {
    value x = node.inputs[0];
    if (node.require(magnitude_bits(first) < infinite_bits && magnitude_bits(second) < infinite_bits,
                     onnx_problem::not_finite))
        node.activate(x, {kind, as_written(first), as_written(second)});
    return x;
}

/// min(high, max(x, low)), where either limit may be infinite.
constexpr value clip_between(auto& node, double low, double high) {
    constexpr double nearly_open = 3.4028e38_double; // Exporters round the largest float in several ways.
    const bool numbers = magnitude_bits(low) <= infinite_bits && magnitude_bits(high) <= infinite_bits;
    if (!node.require(numbers, onnx_problem::not_finite)) return {};
    if (low < -nearly_open) low = -open_end;
    if (high > nearly_open) high = open_end;
    if (low == -open_end && high == open_end && node.require_signal(node.inputs[0])) return node.inputs[0];
    return activation(node, planned_activation::clip, low < high ? low : high, high);
}

/// The one number in a constant that may be left out.
constexpr double one_number(auto& node, const value& k, double otherwise) {
    if (k.kind == value::absent || !node.require_constant(k)) return otherwise;
    return node.require(k.numbers.count == 1) ? node.file.number(k.numbers, 0) : otherwise;
}

/// The limits were attributes until opset 11, and have been inputs since.
constexpr value clip(auto& node) {
    const double low = one_number(node, node.inputs[1], node.attribute.real("min", -open_end));
    return clip_between(node, low, one_number(node, node.inputs[2], node.attribute.real("max", open_end)));
}

/// Max and Min with one number, which are half a clip each.
constexpr value half_clip(auto& node, bool from_below) {
    const value k = node.inputs[node.inputs[0].kind == value::signal ? 1 : 0];
    if (node.inputs[0].kind != value::signal) node.inputs[0] = node.inputs[1];
    node.require_shape(k.shape.count <= node.inputs[0].shape.count);
    return from_below ? clip_between(node, one_number(node, k, -open_end), open_end)
                      : clip_between(node, -open_end, one_number(node, k, open_end));
}

/// Until opset 13 these ran over every dimension from `axis` on, by default 1. Since then they run over that
/// dimension alone, by default the last.
constexpr value softmax(auto& node, planned_activation::kinds kind) {
    const value& x = node.inputs[0];
    if (!node.require_signal(x)) return x;
    const bool old = node.graph.header.opset < 13;
    const int axis = node.axis(node.attribute.integer("axis", old ? 1 : -1), x.shape.count, x.shape.count);
    node.require_example(x, axis, old ? x.shape.count : axis + 1);
    return activation(node, kind);
}

} // namespace foregone::onnx
