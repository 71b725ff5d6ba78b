#pragma once

/// The operators that work along whole axes: reductions, softmaxes and normalisations.

#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/operators/constants.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/layout.hpp>

namespace foregone::onnx {

enum class reduction { mean, sum, maximum, minimum, norm };

/// The axes are left with the size 1. A minimum is the opposite of the opposites' maximum.
constexpr value reduced(auto& node, const value& x, unsigned axes, reduction kind) {
    node.reduced_axes = axes;
    if (x.kind == value::constant && node.require(kind == reduction::sum || kind == reduction::norm)) {
        value k = sum_of_squares(node, kind == reduction::norm ? squared(node, x) : x, axes);
        if (kind == reduction::norm) k.derived.function = derivation::root;
        return k;
    }
    node.require(!node.graph.has_open_size, onnx_problem::open_size);
    node.keeps_examples(node.batch_axis(x) < 0 || (axes >> node.batch_axis(x) & 1) == 0);
    const double sign = kind == reduction::minimum ? -1 : 1;
    view y = node.scale(node.signal(x), sign);
    if (kind == reduction::norm) y = node.build.activate(y, {planned_activation::square, 0, 0});
    const bool sums = kind == reduction::sum || kind == reduction::norm;
    y = node.build.reduce(y, axes, sums || kind == reduction::mean ? operation::mean : operation::max_pool,
                          sums);
    if (kind == reduction::norm) y = node.build.activate(y, {planned_activation::square_root, 0, 0});
    return node.result(x, node.scale(y, sign));
}

constexpr value reduce(auto& node, reduction kind) {
    const value& x = node.input();
    const bool keeps_axes = node.attribute.integer("keepdims", 1) != 0;
    const bool none_means_none = node.attribute.integer("noop_with_empty_axes", 0) != 0;
    unsigned axes = node.axis_set(node.list_argument("axes", 1).list, x.shape.count);
    if (axes == 0 && none_means_none && node.require(kind != reduction::norm)) return x;
    if (axes == 0) axes = (1U << x.shape.count) - 1;
    const value y = reduced(node, x, axes, kind);
    return keeps_axes ? y : without_axes(node, y, axes);
}

/// Over all axes but the batch and the channels.
constexpr value global_pool(auto& node, reduction kind) {
    return reduced(node, node.input(), ((1U << node.input().shape.count) - 1) & ~3U, kind);
}

/// Over the axes from `first` up to `end`.
constexpr value across_axes(auto& node, const value& x, int first, int end, const operation& next) {
    for (int d = first; d < end; ++d) node.along(x, d);
    const view y = node.signal(x);
    return node.require() ? node.result(x, node.build.across_axes(y, first, end, next)) : value{};
}

constexpr value softmax_over(auto& node, const value& x, int first, int end,
                             planned_activation::kinds kind = planned_activation::softmax) {
    return across_axes(node, x, first, end, {.kind = operation::activate, .activation = {kind, 0, 0}});
}

/// Until opset 13 these ran over every dimension from `axis` on, by default 1. Since then they run over that
/// dimension alone, by default the last.
constexpr value softmax(auto& node, planned_activation::kinds kind) {
    const value& x = node.input();
    const bool old = node.opset() < 13;
    const int axis = node.axis(node.attribute.integer("axis", old ? 1 : -1), x.shape.count, x.shape.count);
    return softmax_over(node, x, axis, old ? x.shape.count : axis + 1, kind);
}

constexpr double epsilon_of(auto& node) { return node.attribute.real("epsilon", static_cast<double>(1e-5F)); }

/// (x − mean) / √(variance + ε), with the statistics of some axes.
constexpr value normalised(auto& node, const value& x, int first, int end, double epsilon) {
    if (!node.require(magnitude_bits(epsilon) < magnitude_bits(open_end) && epsilon > 0,
                      onnx_problem::not_finite))
        return {};
    return across_axes(node, x, first, end, {.kind = operation::layer_norm, .factor = as_written(epsilon)});
}

/// y·scale + bias, where either may be left out.
constexpr value affine(auto& node, value y, const value& scale, const value& bias) {
    if (scale.kind != value::absent) y = with_constant(node, y, operation::multiply, scale);
    return bias.kind == value::absent ? y : with_constant(node, y, operation::shift, bias);
}

constexpr value layer_normalization(auto& node) {
    const value& x = node.input();
    node.attribute.ignore("stash_type");
    const int first = node.axis(node.attribute.integer("axis", -1), x.shape.count, x.shape.count);
    return affine(node, normalised(node, x, first, x.shape.count, epsilon_of(node)), node.input(1),
                  node.input(2));
}

/// Of each channel, over its positions. PyTorch's GroupNorm is this between two reshapes.
constexpr value instance_normalization(auto& node) {
    const value& x = node.input();
    node.require(!node.graph.has_open_size, onnx_problem::open_size);
    const value y = normalised(node, x, 2, x.shape.count, epsilon_of(node));
    const value scale = aligned(node, node.input(1), x, 1);
    return affine(node, y, scale, aligned(node, node.input(2), x, 1));
}

/// Of each group of channels. Until opset 21, the scales and biases were for each group too.
constexpr value group_normalization(auto& node) {
    const value& x = node.input();
    node.attribute.ignore("stash_type");
    const int groups = saturated(node.attribute.integer("num_groups", 0));
    node.require(!node.graph.has_open_size, onnx_problem::open_size);
    if (!node.require_shape(x.shape.count >= 2 && groups > 0 && x.shape.at[1] % groups == 0)) return {};
    value y = normalised(node, node.reshaped(x, {3, {x.shape.at[0], groups, volume(x.shape, 1) / groups}}), 2,
                         3, epsilon_of(node));
    if (node.opset() >= 21) y = node.reshaped(y, x.shape);
    const value scale = aligned(node, node.input(1), y, 1);
    return node.reshaped(affine(node, y, scale, aligned(node, node.input(2), y, 1)), x.shape);
}

/// (x − mean) / √(variance + ε) · scale + bias, with constants that run along dimension 1.
constexpr value batch_normalization(auto& node) {
    node.require(node.attribute.integer("training_mode", 0) == 0 && node.attribute.of.output_count == 1,
                 onnx_problem::training_mode);
    node.attribute.ignore("momentum", "is_test",
                          "spatial"); // The outputs and the constants' shapes say as much.
    const value& x = node.input();
    const auto then = [&](const value& y, operation::kinds kind, int number, double factor = 1) {
        node.numbers_of(node.input(number));
        return with_constant(node, y, kind, aligned(node, node.input(number), x, 1), factor);
    };
    const value centred = then(x, operation::shift, 3, -1);
    return then(then(then(centred, operation::normalise, 4, epsilon_of(node)), operation::multiply, 1),
                operation::shift, 2);
}

} // namespace foregone::onnx
