#pragma once

/// The operators that take parts of a tensor, and join them.

#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/layout.hpp>
#include <foregone/math/ordering.hpp>

#include <cstdint>

namespace foregone::onnx {

/// A constant where only a signal will do, such as a policy's spread beside its mean: 0·x + k, for the first
/// cell x of the input.
constexpr value as_signal(auto& node, value k) {
    if (k.kind != value::constant) return k;
    value made = k;
    made.kind = value::signal;
    const int first = node.batch_axis(made);
    if (node.graph.batch > 1 && node.keeps_examples(first >= 0 && k.shape.at[first] == node.graph.batch &&
                                                    k.cells.axes[first].stride == 0))
        k.shape.at[first] = k.cells.axes[first].size = 1;
    node.require(node.graph.model.inputs > 0);
    const view zeros = node.scale(node.build.broadcast({0, {}, {}, {}}, k.shape), 0);
    return node.result(made, node.combine(zeros, operation::shift, k));
}

constexpr view part_of(auto& node, const view& x, int axis, int first, int count, int step = 1) {
    node.require(node.file.spend(builder_cost / 4));
    return node.build.slice(x, axis, first, count, step);
}

/// `so_far` is left out if it has no axes.
constexpr view joined(auto& node, const view& so_far, const view& next, int axis) {
    if (so_far.shape.count == 0 || !node.require(so_far.signal >= 0 && node.file.spend(builder_cost)))
        return next;
    return node.build.concatenate(so_far, next, axis);
}

/// With Python's rules for the ends.
constexpr value slice(auto& node) {
    const value& x = node.input();
    const integers starts = node.list_argument("starts", 1).list, ends = node.list_argument("ends", 2).list;
    const integers axes = node.list_argument("axes", 3).list, strides = node.list_argument("steps", 4).list;
    view y = node.cells_of(x);
    node.require_shape(ends.count == starts.count && (axes.count == 0 || axes.count == starts.count) &&
                       (strides.count == 0 || strides.count == starts.count));
    for (int i = 0; i < starts.count; ++i) {
        const int axis = node.axis(axes.count > 0 ? axes.at[i] : i, x.shape.count, x.shape.count);
        const int size = x.shape.at[axis], step = strides.count > 0 ? strides.at[i] : 1;
        if (!node.require_shape(step != 0)) break;
        const auto place = [&](int given, int lowest) {
            return detail::clamped(given < 0 ? given + size : given, lowest, step > 0 ? size : size - 1);
        };
        const int first = place(starts.at[i], 0), end = place(ends.at[i], step > 0 ? 0 : -1);
        const int count = (end - first + step + (step > 0 ? -1 : 1)) / step;
        if (count <= 0 && x.kind == value::sizes && x.shape.count == 1) return sizes({});
        if (count != size || step != 1) y = part_of(node, y, node.along(x, axis), first, count, step);
    }
    return node.result(x, y);
}

/// Gives the outputs in turn.
constexpr value split(auto& node, auto give) {
    const value& x = node.input();
    const int axis = node.along(x, node.attribute.integer("axis", 0)), parts = node.attribute.of.output_count;
    const value listed =
        node.input(1).kind == value::absent ? node.attribute.integer_values("split") : node.input(1);
    node.require_shape(parts > 0 && node.attribute.integer("num_outputs", parts) == parts);
    const view all = node.build.with_strides(node.cells_of(x));
    value last{};
    int first = 0, made = 0;
    const auto next = [&](int count) {
        if (made > 0) give(made - 1, last);
        last = node.result(x, part_of(node, all, axis, first, count));
        if (node.require_shape(made < parts)) first += count, ++made;
    };
    if (!node.require(listed.kind == value::absent || listed.type == int64)) return {};
    for_each_integer(node.file, listed, next);
    while (listed.kind == value::absent && made < parts && node.require())
        next(detail::smaller((x.shape.at[axis] + parts - 1) / parts, x.shape.at[axis] - first));
    node.require_shape(made == parts && first == x.shape.at[axis]);
    return last;
}

/// Each run of evenly spaced indices is one slice.
constexpr value pick(auto& node, const value& x, const value& indices, std::int64_t given) {
    const int axis = node.along(x, given), size = x.shape.at[axis];
    if (!node.require(!indices.varies() && indices.kind != value::label &&
                      (indices.type == int32 || indices.type == int64)))
        return {};
    value picked{};
    if (x.kind == value::sizes && x.shape.count == 1) {
        for_each_integer(node.file, indices, [&](int index) {
            append(node.file, picked.list, x.list.at[node.axis(index, size, size)]);
        });
        picked = sizes(picked.list);
        picked.type = x.type;
    } else {
        const view all = node.build.with_strides(node.cells_of(x));
        view y{};
        int first = 0, count = 0, step = 1;
        const auto end_run = [&] { y = joined(node, y, part_of(node, all, axis, first, count, step), axis); };
        for_each_integer(node.file, indices, [&](int index) {
            index = node.axis(index, size, size);
            if (count == 1) step = index - first;
            if (count > 1 && index != first + count * step) end_run(), count = 0;
            if (count++ == 0) first = index, step = 1;
        });
        end_run();
        picked = node.result(x, y);
    }
    integers shape{};
    for (int d = 0; d < x.shape.count; ++d)
        for (int i = 0; i < (d == axis ? indices.shape.count : 1); ++i)
            append(node.file, shape, d == axis ? indices.shape.at[i] : x.shape.at[d]);
    return node.reshaped(picked, shape);
}

/// With indices of the first axis alone, which is how PyTorch writes `x[:, [0, 2]]`.
constexpr value gather_nd(auto& node) {
    value indices = node.input(1);
    if (!node.require(node.attribute.integer("batch_dims", 0) == 0 && indices.shape.count > 0 &&
                      indices.shape.last() == 1))
        return {};
    --indices.shape.count;
    return pick(node, node.input(), indices, 0);
}

constexpr value concat_of_sizes(auto& node, int axis) {
    integers list{}, shape = node.input().shape;
    shape.at[axis] = 0;
    for (int i = 0; i < node.input_count(); ++i) {
        const value& part = node.input(i);
        node.require(part.kind == value::sizes && volume(part.shape, 0, axis) == 1);
        for (int k = 0; k < part.list.count; ++k) append(node.file, list, part.list.at[k]);
        if (node.require_shape(part.shape.count == shape.count && part.shape.at[axis] <= rank_limit))
            shape.at[axis] += part.shape.at[axis];
    }
    node.require_shape(volume(shape) == list.count);
    value all = sizes(list, shape);
    all.type = node.input().type;
    return all;
}

/// This is how PyTorch puts the gates of a large recurrent layer in ONNX's order. Only those read it.
constexpr value concat_of_constants(auto& node, int axis) {
    value all{};
    all.kind = value::pieces;
    all.type = node.input().type;
    all.shape = node.input().shape;
    all.shape.at[axis] = 0;
    for (int i = 0; i < node.input_count() && node.require(); ++i) {
        const value& part = node.input(i);
        integers across = part.shape;
        across.at[axis] = all.shape.at[axis];
        node.require((part.kind == value::constant || part.kind == value::pieces) &&
                     volume(part.shape, 0, axis) == 1);
        node.require_shape(across == all.shape && volume(part.shape) > 0);
        append(node.file, all.list, node.places[i]);
        all.shape.at[axis] = saturated(std::int64_t{all.shape.at[axis]} + part.shape.at[axis]);
    }
    return all;
}

constexpr value concat(auto& node) {
    const int axis =
        node.axis(node.attribute.integer("axis", 0), node.input().shape.count, node.input().shape.count);
    if (node.input().kind == value::sizes) return concat_of_sizes(node, axis);
    bool any_signal = false;
    for (int i = 0; i < node.input_count(); ++i) any_signal |= node.input(i).varies();
    if (!any_signal) return concat_of_constants(node, axis);
    value first{};
    view y{};
    for (int i = 0; i < node.input_count() && node.require(); ++i) {
        const value part = as_signal(node, node.input(i));
        if (i == 0) first = part;
        node.keeps_examples(node.batch_axis(part) == node.batch_axis(first));
        y = joined(node, y, node.signal_in_any_layout(part), node.along(part, axis));
    }
    return node.result(first, y);
}

} // namespace foregone::onnx
