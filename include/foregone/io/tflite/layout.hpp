#pragma once

/// The operators that only move numbers. Every tensor has its shape in the file, so a reshape needs none of
/// its own arguments, and the operators that work those out are passed over.

#include <foregone/io/tflite/context.hpp>
#include <foregone/math/ordering.hpp>

namespace foregone::tflite {

constexpr view slice(auto& node) {
    view x = node.signal();
    const integers begin = node.file.integers_of(node.input(1)), sizes = node.output().shape;
    node.build.agree(begin.count == x.shape.count && sizes.count == x.shape.count);
    for (int d = 0; d < begin.count; ++d) x = node.build.slice(x, d, begin.at[d], sizes.at[d]);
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
        const int count = volume(node.output(k).shape) / (volume(x.shape) / x.shape.at[axis]);
        node.give(node.build.slice(x, axis, first, count), k);
        if (node.build.agree(count <= x.shape.at[axis])) first += count;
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

constexpr view pad(auto& node) {
    view x = node.signal();
    const integers sizes = node.file.integers_of(node.input(1));
    node.build.agree(sizes.count == 2 * x.shape.count);
    for (int d = 0; 2 * d + 1 < sizes.count; ++d)
        x = node.build.pad(x, d, sizes.at[2 * d], sizes.at[2 * d + 1]);
    return x;
}

/// Of a constant, it is another name for that. Of a signal, it leaves the codes to whoever reads them.
constexpr void dequantize(auto& node) {
    if (node.is_signal(0)) return node.give(node.signal());
    node.graph.define({node.output().index, node.input(0).index, {}});
}

} // namespace foregone::tflite
