#pragma once

/// The operators that leave every number as it is, and those that work out a shape for them, as in
/// `x.view(x.size(0), -1)`. They add nothing to the plan, but later operators need their shapes.

#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/problems.hpp>

#include <cstdint>

namespace foregone::onnx {

/// The others pass through a change of shape as they are, but for their rank.
constexpr bool has_shape(const value& x) {
    return x.kind != value::sizes && x.kind != value::opaque && x.kind != value::label;
}

constexpr value sizes(const integers& list, int rank = 1) {
    value known{};
    known.kind = value::sizes;
    known.type = int64;
    known.shape = list;
    known.rank = rank;
    return known;
}

/// Integers in one dimension. Only these can be sliced, picked from or joined without knowing a shape.
constexpr bool is_list(const value& x) { return x.kind == value::sizes && x.rank == 1; }

/// What a change of shape does to a value that has none.
constexpr value with_rank(auto& node, int rank) {
    value x = node.inputs[0];
    if (x.kind == value::sizes && node.require_shape(rank >= 0) &&
        node.require(rank <= rank_limit, onnx_problem::too_large))
        x.rank = rank;
    return x;
}

/// The same numbers in another shape.
constexpr value with_shape(auto& node, const integers& shape) {
    value x = node.inputs[0];
    node.require(!x.transposed);
    node.require_shape(volume(shape) == volume(x.shape));
    x.shape = shape;
    return x;
}

/// A list that was an attribute in older opsets, and is an input in newer ones.
constexpr value list_argument(auto& node, const auto& name, int input) {
    const value list =
        node.inputs[input].kind == value::absent ? node.attribute.integer_values(name) : node.inputs[input];
    return node.require(list.kind == value::sizes || list.kind == value::absent) ? list : value{};
}

constexpr value constant(auto& node) {
    if (const span tensor = node.attribute.find("value", one_tensor); tensor.end != 0)
        return read_tensor(node.file, node.file.find(tensor, tag(5)).body);
    if (node.attribute.find("value_int").end != 0) {
        integers one{};
        append(node.file, one, node.attribute.integer("value_int", 0));
        return sizes(one, 0);
    }
    if (node.attribute.find("value_float").end != 0)
        return node.attribute.real_values("value_float", one_float);
    if (node.attribute.find("value_floats").end != 0) return node.attribute.real_values("value_floats");
    return node.attribute.integer_values("value_ints");
}

constexpr value dropout(auto& node) {
    node.attribute.ignore("ratio", "seed");
    const value& training = node.inputs[2];
    node.require(training.kind == value::absent ||
                     (training.kind == value::sizes && training.shape.at[0] == 0),
                 onnx_problem::training_mode);
    return node.inputs[0];
}

/// The model computes in one scalar type throughout, so a cast may only choose between float and double.
constexpr value cast_to(auto& node, std::int64_t type) {
    node.attribute.ignore("saturate", "round_mode"); // They concern 8-bit floats.
    value x = node.inputs[0];
    if (has_shape(x))
        node.require(is_real(type) || (x.kind == value::mask && type == boolean),
                     onnx_problem::unsupported_type);
    if (x.kind == value::sizes && type != int32 && type != int64) {
        const int number = x.shape.at[0]; // As in x.clamp(0, 1).
        x.kind = is_real(type) && x.shape.count == 1 && number > -huge && number < huge ? value::constant
                                                                                        : value::opaque;
        x.numbers = {1, type == float32 ? static_cast<int>(static_cast<float>(number)) : number, 0,
                     encoding::immediate, false};
        x.shape = {};
        while (x.shape.count < x.rank) x.shape.at[x.shape.count++] = 1;
    }
    x.type = static_cast<int>(type);
    return x;
}

constexpr value flatten(auto& node) {
    const value& x = node.inputs[0];
    const std::int64_t given = node.attribute.integer("axis", 1);
    if (!has_shape(x)) return with_rank(node, 2);
    const int axis = node.axis(given, x.shape.count, x.shape.count + 1);
    return with_shape(node, {2, {volume(x.shape, 0, axis), volume(x.shape, axis)}});
}

/// A 0 in the new shape keeps the old dimension, and a −1 takes whatever is left.
constexpr value reshape(auto& node) {
    const value& x = node.inputs[0];
    const bool literal_zero = node.attribute.integer("allowzero", 0) != 0;
    if (!node.require(node.inputs[1].kind == value::sizes || x.kind == value::label)) return x;
    integers shape = node.inputs[1].shape;
    if (!has_shape(x)) return with_rank(node, shape.count);
    int open = -1;
    for (int d = 0; d < shape.count; ++d) {
        if (shape.at[d] == 0 && !literal_zero && d < x.shape.count) shape.at[d] = x.shape.at[d];
        if (shape.at[d] == -1 && open < 0) shape.at[open = d] = 1;
        if (!node.require_shape(shape.at[d] > 0)) return x;
    }
    if (open >= 0) shape.at[open] = volume(x.shape) / volume(shape);
    return with_shape(node, shape);
}

/// One bit for each listed axis.
constexpr unsigned axis_set(auto& node, const integers& axes, int rank) {
    unsigned set = 0;
    for (int a = 0; a < axes.count; ++a) {
        const unsigned one = 1U << node.axis(axes.at[a], rank, rank);
        node.require_shape((set & one) == 0);
        set |= one;
    }
    return set;
}

constexpr value squeeze(auto& node) {
    const value& x = node.inputs[0];
    const value axes = list_argument(node, "axes", 1);
    if (!has_shape(x) && axes.shape.count > 0) return with_rank(node, x.rank - axes.shape.count);
    if (!has_shape(x)) {
        node.require(x.kind != value::sizes || x.shape.count == 1 || is_list(x));
        return with_rank(node, x.shape.count == 1 ? 0 : 1);
    }
    const unsigned dropped = axis_set(node, axes.shape, x.shape.count);
    integers shape{};
    for (int d = 0; d < x.shape.count; ++d)
        if (dropped == 0 ? x.shape.at[d] != 1 : (dropped >> d & 1) == 0)
            append(node.file, shape, x.shape.at[d]);
    return with_shape(node, shape);
}

constexpr value unsqueeze(auto& node) {
    const value& x = node.inputs[0];
    const integers axes = list_argument(node, "axes", 1).shape;
    if (!has_shape(x)) return with_rank(node, x.rank + axes.count);
    const int rank = x.shape.count + axes.count;
    const unsigned added = axis_set(node, axes, rank);
    integers shape{};
    for (int d = 0, old = 0; d < rank && !node.file.failed(); ++d)
        append(node.file, shape, (added >> d & 1) != 0 ? 1 : x.shape.at[old++]);
    return with_shape(node, shape);
}

/// Of a matrix of weights, or of dimensions of size 1, which moves nothing.
constexpr value transpose(auto& node) {
    value x = node.inputs[0];
    const int rank = x.shape.count;
    integers order = node.attribute.integer_values("perm").shape;
    if (order.count == 0)
        for (int d = rank; d-- > 0;) append(node.file, order, d);
    axis_set(node, order, rank);
    if (!node.require(has_shape(x)) || !node.require_shape(order.count == rank)) return x;

    bool moves = false;
    for (int d = 0, latest = 0; d < rank; ++d) {
        const int from = node.axis(order.at[d], rank, rank);
        x.shape.at[d] = node.inputs[0].shape.at[from];
        if (x.shape.at[d] == 1) continue;
        moves |= from < latest;
        latest = from;
    }
    node.require(!moves || (x.kind == value::constant && rank == 2));
    x.transposed = x.transposed != moves;
    return x;
}

/// Part of a list, with Python's rules for the ends.
constexpr value part_of(auto& node, const integers& list, std::int64_t start, std::int64_t end) {
    integers part{};
    for (int i = 0; i < list.count; ++i)
        if ((start < 0 ? i - list.count : i) >= start && (end < 0 ? i - list.count : i) < end)
            append(node.file, part, list.at[i]);
    return sizes(part);
}

constexpr value shape_of(auto& node) {
    node.require(has_shape(node.inputs[0]));
    const std::int64_t start = node.attribute.integer("start", 0);
    return part_of(node, node.inputs[0].shape, start, node.attribute.integer("end", rank_limit));
}

constexpr value slice(auto& node) {
    const integers starts = list_argument(node, "starts", 1).shape;
    const integers ends = list_argument(node, "ends", 2).shape;
    const value axes = list_argument(node, "axes", 3);
    const value strides = list_argument(node, "steps", 4);
    node.require(is_list(node.inputs[0]) && starts.count == 1 && ends.count == 1 && axes.shape.at[0] == 0 &&
                 (strides.kind == value::absent || strides.shape.at[0] == 1));
    return part_of(node, node.inputs[0].shape, starts.at[0], ends.at[0]);
}

constexpr value gather(auto& node) {
    const integers& list = node.inputs[0].shape;
    const integers& places = node.inputs[1].shape;
    node.require(is_list(node.inputs[0]) && node.inputs[1].kind == value::sizes &&
                 node.attribute.integer("axis", 0) == 0);
    integers picked{};
    for (int i = 0; i < places.count; ++i)
        append(node.file, picked, list.at[node.axis(places.at[i], list.count, list.count)]);
    return sizes(picked, node.inputs[1].rank);
}

constexpr value concat(auto& node) {
    integers joined{};
    for (const value& part : node.inputs) {
        node.require(is_list(part) || part.kind == value::absent);
        for (int i = 0; i < part.shape.count; ++i) append(node.file, joined, part.shape.at[i]);
    }
    node.axis(node.attribute.integer("axis", 0), 1, 1);
    return sizes(joined);
}

} // namespace foregone::onnx
