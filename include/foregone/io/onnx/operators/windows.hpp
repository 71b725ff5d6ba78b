#pragma once

/// Pools and padding, and the geometry that convolutions share with them. A file's images are (batch,
/// channels, height, width), and its sequences (batch, channels, length).

#include <foregone/graph/window.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/selection.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::onnx {

/// Whether a signal is the only input of a float model, but for what has been done to each cell.
constexpr bool is_whole_input(auto& node, const value& x, const view& y) {
    const plan& model = node.graph.model;
    if (!node.require() || model.in_int8 || model.input_ports.count > 1 ||
        !(x.shape == node.graph.input_shape))
        return false;
    int signal = y.signal;
    while (signal > 0 &&
           (model.maker_of(signal).is_columnwise() || model.maker_of(signal).kind == operation::activate))
        signal = model.maker_of(signal).from[0];
    return signal == 0 && node.build.is_in_order(y);
}

/// As (height, width, channels). The sequences of a batch are the rows of one image.
constexpr view as_image(auto& node, const value& x) {
    const view y = node.signal(x);
    node.require(!node.graph.has_open_size, onnx_problem::open_size);
    node.keeps_examples(node.batch_axis(x) <= 0);
    node.graph.takes_image |= (x.shape.count == 3 || x.shape.count == 4) && x.shape.at[1] > 1 &&
                              volume(x.shape, 2) > 1 && is_whole_input(node, x, y);
    if (y.shape.count == 3) return node.build.transpose(y, {3, {0, 2, 1}});
    node.require(y.shape.count == 4 && y.shape.at[0] == 1);
    return node.build.transpose(node.build.reshape(y, {3, {y.shape.at[1], y.shape.at[2], y.shape.at[3]}}),
                                {3, {1, 2, 0}});
}

constexpr value from_image(auto& node, const value& x, const view& image) {
    if (x.shape.count == 3) return node.result(x, node.build.transpose(image, {3, {0, 2, 1}}));
    const view y = node.build.transpose(image, {3, {2, 0, 1}});
    return node.result(x, node.build.reshape(y, importer::with_rank(y.shape, 4)));
}

struct window {
    window_axis along[2]; ///< down, and across
};

/// From the attributes of a node on an `image` that had `rank` axes of positions in the file.
constexpr window window_of(auto& node, const view& image, int rank, const integers& kernel) {
    const integers strides = node.attribute.integer_values("strides").list,
                   pads = node.attribute.integer_values("pads").list,
                   dilations = node.attribute.integer_values("dilations").list;
    enum { as_listed, valid, same_upper, same_lower };
    const int padding = node.attribute.choice("auto_pad", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER");
    const auto element = [&](const integers& list, int count, int index, int least) {
        const int number = list.count == 0 ? least : list.at[index];
        const bool fits =
            (list.count == 0 || list.count == count) && number >= least && number <= importer::signal_limit;
        return static_cast<std::size_t>(node.require_shape(fits) ? number : least);
    };
    window made{};
    for (int d = 0; d < rank && node.require_shape(kernel.count == rank); ++d) {
        window_axis& own = made.along[d + 2 - rank];
        own = {element(kernel, rank, d, 1), element(strides, rank, d, 1), element(dilations, rank, d, 1)};
        if (!node.require(own.size <= importer::signal_limit / own.dilation, onnx_problem::too_large)) break;
        if (padding == as_listed)
            own.before = element(pads, 2 * rank, d, 0), own.after = element(pads, 2 * rank, rank + d, 0);
        if (padding >= same_upper) own = own.same(static_cast<std::size_t>(image.shape.at[d + 2 - rank]));
        if (padding == same_lower) own = {own.size, own.stride, own.dilation, own.after, own.before};
    }
    return made;
}

/// What `ceil_mode` adds behind the padding: room for one more window, unless that would start in the
/// padding.
constexpr std::size_t overhang(const window_axis& own, std::size_t length) {
    const std::size_t padded = own.before + length + own.after;
    const std::size_t start =
        padded > own.span() ? (padded - own.span() + own.stride - 1) / own.stride * own.stride : 0;
    return start < own.before + length ? start + own.span() - padded : 0;
}

/// An average never counts the overhang. So if it has one, and counts its padding, that is a layer of its
/// own.
constexpr value pool(auto& node, operation::kinds kind) {
    const value& x = node.input();
    view image = as_image(node, x);
    node.attribute.ignore("storage_order"); // It concerns the second output.
    const bool rounds_up = node.attribute.integer("ceil_mode", 0) != 0;
    bool counts_padding =
        kind == operation::average_pool && node.attribute.integer("count_include_pad", 0) != 0;
    window taps =
        window_of(node, image, x.shape.count - 2, node.attribute.integer_values("kernel_shape").list);
    if (!node.require(node.attribute.of.output_count == 1)) return {};

    std::size_t extra[2]{}, padding = 0;
    for (int d = 0; d < 2; ++d) {
        if (rounds_up) extra[d] = overhang(taps.along[d], static_cast<std::size_t>(image.shape.at[d]));
        padding += taps.along[d].before + taps.along[d].after;
    }
    const bool pads_first = counts_padding && extra[0] + extra[1] > 0;
    for (int d = 0; d < 2; ++d) {
        window_axis& own = taps.along[d];
        if (pads_first) {
            image = node.build.pad(node.build.in_order(image), d, static_cast<int>(own.before),
                                   static_cast<int>(own.after));
            own.before = own.after = 0;
        }
        own.after += extra[d];
    }
    counts_padding = counts_padding && !pads_first && padding > 0;
    return from_image(node, x, node.build.pool(image, kind, taps.along[0], taps.along[1], counts_padding));
}

enum class pad_mode { zeros, reflect, edge, wrap };

/// A negative amount crops. All modes but zeros copy parts of the axis to its ends.
constexpr view pad_axis(auto& node, view x, int axis, int before, int after, pad_mode mode) {
    if (before < 0 || after < 0) {
        const int front = detail::larger(-before, 0), back = detail::larger(-after, 0);
        x = part_of(node, x, axis, front, x.shape.at[axis] - front - back);
        before += front, after += back;
    }
    if (mode == pad_mode::zeros) return node.build.pad(x, axis, before, after);
    const int size = x.shape.at[axis], step = mode == pad_mode::reflect ? -1 : mode == pad_mode::wrap ? 1 : 0;
    view y{};
    if (before > 0)
        y = part_of(node, x, axis, step < 0 ? before : step > 0 ? size - before : 0, before, step);
    y = joined(node, y, x, axis);
    return after > 0
               ? joined(node, y, part_of(node, x, axis, step > 0 ? 0 : size - 1 + step, after, step), axis)
               : y;
}

constexpr value pad(auto& node) {
    const value& x = node.input();
    const auto mode =
        static_cast<pad_mode>(node.attribute.choice("mode", "constant", "reflect", "edge", "wrap"));
    const integers pads = node.list_argument("pads", 1).list, axes = node.list_argument("axes", 3).list;
    const double filler = node.one_number(node.input(2), node.attribute.real("value", 0));
    const int rank = x.shape.count, count = axes.count > 0 ? axes.count : rank;
    view y = node.signal(x);
    if (!node.require(mode != pad_mode::zeros || filler == 0) || !node.require_shape(pads.count == 2 * count))
        return {};
    int before[rank_limit]{}, after[rank_limit]{};
    for (int i = 0; i < count; ++i) {
        if (pads.at[i] == 0 && pads.at[count + i] == 0) continue;
        const int axis = node.along(x, axes.count > 0 ? axes.at[i] : i);
        before[axis] = pads.at[i], after[axis] = pads.at[count + i];
    }
    // What pads only the positions of a channels-first tensor is done with the channels last, so that a
    // convolution can take it over.
    const auto is_padded = [&](int axis) { return before[axis] != 0 || after[axis] != 0; };
    const bool on_image = (rank == 3 || (rank == 4 && y.shape.at[0] == 1)) && !is_padded(0) &&
                          !is_padded(1) && is_padded(rank - 1) && node.batch_axis(x) <= 0;
    if (on_image) y = node.build.in_order(as_image(node, x));
    for (int d = 0; d < rank; ++d)
        if (is_padded(d)) y = pad_axis(node, y, on_image ? d + 2 - rank : d, before[d], after[d], mode);
    return on_image ? from_image(node, x, y) : node.result(x, y);
}

} // namespace foregone::onnx
