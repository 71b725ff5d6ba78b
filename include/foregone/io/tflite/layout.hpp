#pragma once

/// The operators that only move numbers. Every tensor has its shape in the file, so a reshape needs none of
/// its own arguments, and the operators that work those out are passed over.

#include <foregone/io/tflite/context.hpp>
#include <foregone/math/ordering.hpp>

namespace foregone::tflite {

/// RESHAPE and its like; and QUANTIZE, since every output is rounded to its own coding.
constexpr computed unchanged(auto& node) {
    const computed* made = node.graph.find(node.input_index(0));
    return node.operand(0, made && made->kind == computed::in_blocks ? computed::in_blocks
                                                                     : computed::shapeless);
}

/// A size of −1 takes all the rest.
constexpr view slice(auto& node) {
    view x = node.signal();
    const integers begin = node.file.integers_of(node.input(1)),
                   sizes = node.input(2).is_constant() ? node.file.integers_of(node.input(2))
                                                       : node.output().shape;
    node.build.agree(begin.count == x.shape.count && sizes.count == x.shape.count);
    for (int d = 0; d < begin.count; ++d)
        x = node.build.slice(x, d, begin.at[d],
                             sizes.at[d] == -1 ? x.shape.at[d] - begin.at[d] : sizes.at[d]);
    return x;
}

/// Python's slices. The options are masks: of the beginnings and the ends that are left out, of an ellipsis,
/// of new axes, and of single indices.
constexpr view strided_slice(auto& node) {
    view x = node.signal();
    const integers begin = node.file.integers_of(node.input(1)), end = node.file.integers_of(node.input(2));
    const integers strides = node.file.integers_of(node.input(3));
    node.require(begin.count == end.count && begin.count == strides.count &&
                 node.template option<std::uint8_t>(5) == 0);
    const auto masked = [&](int id, int i) { return (node.option(id) >> i & 1) != 0; };
    for (int i = 0, d = 0; i < begin.count && !node.file.failed(); ++i) {
        if (masked(2, i)) {
            d = x.shape.count;
            for (int later = i + 1; later < begin.count; ++later) d -= masked(3, later) ? 0 : 1;
        } else if (!masked(3, i) && node.build.has_axis(x, d) && node.require(strides.at[i] != 0)) {
            const int size = x.shape.at[d], step = strides.at[i], low = step > 0 ? 0 : -1, high = size + low;
            const auto place = [&](int index) {
                return detail::clamped(index < 0 ? index + size : index, low, high);
            };
            const int first = masked(0, i) && !masked(4, i) ? (step > 0 ? low : high) : place(begin.at[i]);
            const int stop = masked(1, i) ? (step > 0 ? high : low) : place(end.at[i]);
            x = node.build.slice(x, d++, first,
                                 masked(4, i) ? 1 : (stop - first + step - (step > 0 ? 1 : -1)) / step, step);
        }
    }
    return x;
}

/// SPLIT, SPLIT_V and UNPACK. The outputs' own sizes say where to cut.
constexpr void split(auto& node, const view& x, int given_axis) {
    const int axis = node.axis(given_axis, x.shape.count);
    if (!node.file.require(node.outputs.count <= 64, tflite_problem::too_large)) return;
    for (int k = 0, first = 0; k < node.outputs.count && node.build.has_axis(x, axis); ++k) {
        const integers own = node.output(k).shape;
        const int count = own.count < x.shape.count ? 1 : own.at[axis];
        node.give(node.build.slice(x, axis, first, count), k);
        if (node.build.agree(count <= x.shape.at[axis])) first += count;
        node.build.agree(k + 1 < node.outputs.count || first == x.shape.at[axis]);
    }
}

/// CONCATENATION, and PACK, whose inputs lack the axis.
constexpr view concatenation(auto& node, int given_axis, bool packs) {
    integers shape = node.output().shape;
    const int axis = node.axis(given_axis, shape.count);
    shape.at[axis] = 1;
    const auto part = [&](int k) {
        return packs ? node.build.reshape(node.signal(k), shape) : node.signal(k);
    };
    view x = part(0);
    node.file.require(node.inputs.count <= 64, tflite_problem::too_large);
    for (int k = 1; k < node.inputs.count && !node.file.failed(); ++k)
        x = node.build.concatenate(x, part(k), axis);
    return packs ? x : node.with_fused(x, 1);
}

constexpr view reverse(auto& node) {
    view x = node.signal();
    const integers axes = node.file.integers_of(node.input(1));
    for (int a = 0; a < axes.count; ++a) {
        const int axis = node.axis(axes.at[a], x.shape.count), size = x.shape.at[axis];
        x = node.build.slice(x, axis, size - 1, size, -1);
    }
    return node.build.in_order(x);
}

constexpr view pad(auto& node) {
    view x = node.signal();
    const integers sizes = node.file.integers_of(node.input(1));
    node.build.agree(sizes.count == 2 * x.shape.count);
    for (int d = 0; d + 1 < sizes.count; d += 2) x = node.build.pad(x, d / 2, sizes.at[d], sizes.at[d + 1]);
    return x;
}

/// Repeats all that lies from an axis on.
constexpr view repeated(auto& node, view x, int axis, int times) {
    if (times == 1 || !node.build.agree(times > 0)) return x;
    const int before = volume(x.shape, 0, axis), rest = volume(x.shape, axis);
    return node.build.broadcast(node.build.reshape(x, {3, {before, 1, rest}}), {3, {before, times, rest}});
}

constexpr view tile(auto& node) {
    view x = node.signal();
    const integers times = node.file.integers_of(node.input(1));
    integers shape = x.shape;
    for (int d = 0; d < times.count && node.build.agree(times.count == shape.count); ++d) {
        x = repeated(node, x, d, times.at[d]);
        shape.at[d] *= volume(x.shape) / volume(shape);
        x = node.build.reshape(x, shape);
    }
    return x;
}

/// RESIZE_NEAREST_NEIGHBOR by whole factors, for which it makes no difference where a pixel's centre is.
constexpr view enlarge(auto& node) {
    const view x = node.signal();
    const integers from = x.shape, to = node.output().shape;
    if (!node.build.agree(from.count == 4 && to.count == 4) ||
        !node.require(to.at[1] % from.at[1] == 0 && to.at[2] % from.at[2] == 0 &&
                      node.template option<std::uint8_t>(0) == 0))
        return x;
    const int rows = volume(from, 0, 2);
    return node.build.broadcast(
        node.build.reshape(x, {5, {rows, 1, from.at[2], 1, from.at[3]}}),
        {5, {rows, to.at[1] / from.at[1], from.at[2], to.at[2] / from.at[2], from.at[3]}});
}

/// DEPTH_TO_SPACE and SPACE_TO_DEPTH swap the rows within a block with the blocks along a row.
constexpr view swap_blocks(auto& node, bool to_space) {
    const view x = node.signal();
    const int block = node.option(0);
    if (!node.build.agree(x.shape.count == 4 && block > 0)) return x;
    const int rows = volume(x.shape, 0, 2), width = x.shape.at[2], channels = x.shape.at[3];
    if (!node.build.agree(to_space ? channels % block == 0
                                   : x.shape.at[1] % block == 0 && width % block == 0))
        return x;
    const integers cut = to_space ? integers{4, {rows, width, block, channels / block}}
                                  : integers{4, {rows / block, block, width / block, block * channels}};
    return node.build.transpose(node.build.reshape(x, cut), {4, {0, 2, 1, 3}});
}

/// Of a constant, it is another name for that. Of a signal, it leaves the codes to whoever reads them.
constexpr void dequantize(auto& node) {
    if (node.is_signal(0)) return node.give(unchanged(node));
    node.define(node.output(), {computed::constant, {}, node.input(0).index});
}

/// Of all of a row. Only an output can be one, and the model then gives the row itself.
constexpr void index_of_largest(auto& node) {
    const view x = node.signal();
    const int axis = node.axis(node.file.integers_of(node.input(1)).at[0], x.shape.count);
    node.require(x.shape.at[axis] == volume(x.shape));
    node.define(node.output(), {computed::index, x, node.input_index(0)});
}

} // namespace foregone::tflite
