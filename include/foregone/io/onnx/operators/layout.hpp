#pragma once

/// The operators that move numbers and change none. They work alike on signals, constants and sizes.

#include <foregone/io/onnx/operators/context.hpp>

#include <cstdint>

namespace foregone::onnx {

constexpr value identity(auto& node) {
    node.changes_nothing = true;
    return node.input();
}

constexpr value dropout(auto& node) {
    node.attribute.ignore("ratio", "seed");
    const value& training = node.input(2);
    node.require(
        node.attribute.integer("is_test", 1) != 0 &&
            (training.kind == value::absent || (training.kind == value::sizes && training.list.at[0] == 0)),
        onnx_problem::training_mode);
    return identity(node);
}

constexpr value flatten(auto& node) {
    const value& x = node.input();
    const std::int64_t given = node.attribute.integer("axis", 1);
    if (x.kind == value::label) return x;
    const int axis = node.axis(given, x.shape.count, x.shape.count + 1);
    return node.reshaped(x, {2, {volume(x.shape, 0, axis), volume(x.shape, axis)}});
}

/// A 0 in the new shape keeps the old dimension, and a −1 takes whatever is left.
constexpr value reshape(auto& node) {
    const value& x = node.input();
    const bool literal_zero = node.attribute.integer("allowzero", 0) != 0;
    if (x.kind == value::label || !node.require(node.input(1).kind == value::sizes)) return x;
    integers shape = node.input(1).list;
    int open = -1;
    for (int d = 0; d < shape.count; ++d) {
        if (shape.at[d] == 0 && !literal_zero && d < x.shape.count) shape.at[d] = x.shape.at[d];
        if (shape.at[d] == -1 && open < 0) shape.at[open = d] = 1;
        if (!node.require_shape(shape.at[d] > 0)) return x;
    }
    if (open >= 0) shape.at[open] = volume(x.shape) / volume(shape);
    return node.reshaped(x, shape);
}

constexpr value without_axes(auto& node, const value& x, unsigned dropped) {
    integers shape{};
    for (int d = 0; d < x.shape.count; ++d)
        if ((dropped >> d & 1) == 0) shape.at[shape.count++] = x.shape.at[d];
    return node.reshaped(x, shape);
}

constexpr value squeeze(auto& node) {
    const value& x = node.input();
    const integers axes = node.list_argument("axes", 1).list;
    if (x.kind == value::label) return x;
    unsigned dropped = node.axis_set(axes, x.shape.count);
    for (int d = 0; d < x.shape.count && axes.count == 0; ++d) dropped |= x.shape.at[d] == 1 ? 1U << d : 0;
    return without_axes(node, x, dropped);
}

constexpr value unsqueeze(auto& node) {
    const value& x = node.input();
    const integers axes = node.list_argument("axes", 1).list;
    if (x.kind == value::label) return x;
    const int rank = x.shape.count + axes.count;
    const unsigned added = node.axis_set(axes, rank);
    integers shape{};
    for (int d = 0, old = 0; d < rank && node.require(); ++d)
        append(node.file, shape, (added >> d & 1) != 0 ? 1 : x.shape.at[old++]);
    return node.reshaped(x, shape);
}

constexpr value transposed(auto& node, const value& x, const integers& order) {
    const view y = node.build.transpose(node.cells_of(x), order);
    if (!node.require()) return {};
    return node.result(x, y, node.batch_axis(x) < 0 ? -1 : importer::inverse(order).at[node.batch_axis(x)]);
}

constexpr value transpose(auto& node) {
    const int rank = node.input().shape.count;
    integers order = node.attribute.integer_values("perm").list;
    for (int d = 0; d < order.count; ++d) order.at[d] = node.axis(order.at[d], rank, rank);
    if (order.count == 0)
        for (int d = rank; d-- > 0;) order.at[order.count++] = d;
    return transposed(node, node.input(), order);
}

constexpr value expand(auto& node) {
    const value& x = node.input();
    if (!node.require(node.input(1).kind == value::sizes)) return {};
    integers shape = node.build.broadcast_shape(x.shape, node.input(1).list);
    if (const int first = node.batch_axis(x); first >= 0)
        shape.at[first + shape.count - x.shape.count] /= node.graph.batch;
    const view y = node.cells_of(x);
    return node.result(x, volume(shape) == volume(y.shape) ? node.build.reshape(y, shape)
                                                           : node.build.broadcast(y, shape));
}

/// Repeats each element along each axis, or else the axis as a whole.
constexpr value repeated(auto& node, const integers& times, bool each_element) {
    const value& x = node.input();
    if (!node.require_shape(times.count == x.shape.count)) return {};
    if (node.batch_axis(x) >= 0) node.keeps_examples(times.at[node.batch_axis(x)] == 1);
    return node.result(x, node.build.repeat(node.cells_of(x), times, each_element));
}

constexpr value tile(auto& node) {
    node.require(node.input(1).kind == value::sizes);
    return repeated(node, node.input(1).list, false);
}

/// Resize and Upsample, to the nearest neighbour and by whole factors.
constexpr value resize(auto& node, bool is_upsample) {
    const value& x = node.input();
    const bool is_old = is_upsample || node.opset() < 11;
    node.attribute.ignore("cubic_coeff_a", "exclude_outside", "extrapolation_value", "antialias");
    static_cast<void>(node.attribute.choice("mode", "nearest") +
                      node.attribute.choice("keep_aspect_ratio_policy", "stretch"));
    const int grid =
        node.attribute.choice("coordinate_transformation_mode", "half_pixel", "pytorch_half_pixel",
                              "half_pixel_symmetric", "asymmetric", "tf_half_pixel_for_nn");
    const int rounding =
        node.attribute.choice("nearest_mode", "round_prefer_floor", "round_prefer_ceil", "floor");
    // These are the ways in which output i is input ⌊i / factor⌋.
    node.require(is_old || (grid <= 2) == (rounding <= 1));

    const value scales = node.input(is_old ? 1 : 2).kind == value::absent
                             ? node.attribute.real_values("scales")
                             : node.input(is_old ? 1 : 2);
    const value& wanted = node.input(3);
    const integers axes = node.attribute.integer_values("axes").list;
    const int count = axes.count > 0 ? axes.count : x.shape.count;
    const bool by_size = wanted.kind == value::sizes && wanted.list.count > 0;
    node.require(by_size ? wanted.list.count == count : scales.is_plain() && volume(scales.shape) == count);
    node.require(!node.graph.has_open_size, onnx_problem::open_size);
    integers times = importer::with_rank({}, x.shape.count);
    for (int i = 0; i < count && node.require(x.kind == value::signal); ++i) {
        const int axis = node.axis(axes.count > 0 ? axes.at[i] : i, x.shape.count, x.shape.count);
        const double factor = by_size ? static_cast<double>(wanted.list.at[i]) / x.shape.at[axis]
                                      : node.file.number(scales.cells, i);
        if (node.require(importer::magnitude_bits(factor) <= importer::magnitude_bits(huge) &&
                         factor == static_cast<int>(factor)))
            times.at[axis] = static_cast<int>(factor);
    }
    return repeated(node, times, true);
}

/// PyTorch's PixelShuffle is the mode CRD, in which the cells of a block are the fastest part of the
/// channels.
constexpr value depth_to_space(auto& node) {
    const value& x = node.input();
    const int block = saturated(node.attribute.integer("blocksize", 0));
    const bool blocks_last = node.attribute.choice("mode", "DCR", "CRD") == 1;
    view y = node.cells_of(x);
    node.along(x, 1);
    node.keeps_examples(x.before_batch == 0);
    if (!node.require_shape(y.shape.count == 4 && block > 0 && block <= y.shape.at[1] / block)) return {};
    const int n = y.shape.at[0], c = y.shape.at[1] / block / block, h = y.shape.at[2], w = y.shape.at[3];
    y = node.build.reshape(y, {6, {n, blocks_last ? c : block, block, blocks_last ? block : c, h, w}});
    y = node.build.transpose(y,
                             blocks_last ? integers{6, {0, 4, 2, 5, 3, 1}} : integers{6, {0, 4, 1, 5, 2, 3}});
    return node.result(
        x, node.build.transpose(node.build.reshape(y, {4, {n, h * block, w * block, c}}), {4, {0, 3, 1, 2}}));
}

} // namespace foregone::onnx
