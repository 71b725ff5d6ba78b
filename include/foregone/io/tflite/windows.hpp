#pragma once

/// The operators that slide a window.
///
/// If the batch's size is open, TensorFlow writes a dilated convolution as an ordinary one between
/// SPACE_TO_BATCH_ND and BATCH_TO_SPACE_ND. Here the image stays whole, and the blocks become the dilation.

#include <foregone/graph/window.hpp>
#include <foregone/io/tflite/arithmetic.hpp>
#include <foregone/io/tflite/context.hpp>
#include <foregone/math/ordering.hpp>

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
constexpr window_axis window_along(auto& node, int axis, int length, int size, int dilation = 1) {
    const int stride = node.option(2 - axis);
    const auto sensible = [](int number) { return number > 0 && number <= importer::signal_limit; };
    if (!node.build.agree(sensible(length) && sensible(size) && sensible(stride) && sensible(dilation) &&
                          size <= importer::signal_limit / dilation))
        return {};
    const window_axis along{static_cast<std::size_t>(size), static_cast<std::size_t>(stride),
                            static_cast<std::size_t>(dilation)};
    return node.template option<std::int8_t>(0) == 0 ? along.same(static_cast<std::size_t>(length)) : along;
}

/// Whether the operator's first input has the sizes of the blocks of `x`, whatever has reshaped it since.
constexpr bool fits_blocks(auto& node, const computed& x) {
    const integers own = node.input(0).shape, &image = x.value.shape;
    return node.require(x.kind == computed::in_blocks && own.count >= 3 && own.last() == image.last() &&
                        std::int64_t{volume(own, 1, own.count - 2)} * x.block[0] == image.at[0] &&
                        std::int64_t{own.at[own.count - 2]} * x.block[1] == image.at[1]);
}

/// A sequence counts as an image of one row.
constexpr computed space_to_batch(auto& node) {
    const integers block = node.file.integers_of(node.input(1)), pads = node.file.integers_of(node.input(2));
    view x = node.signal();
    if (!node.require((block.count == 1 || block.count == 2) && x.shape.count == block.count + 2 &&
                      pads.count == 2 * block.count && block.at[0] > 0 && block.last() > 0))
        return {};
    x = image_of(node, node.build.reshape(x, with_rank(x.shape, 4)));
    for (int d = 0; d < pads.count; d += 2)
        x = node.build.pad(x, 2 - block.count + d / 2, pads.at[d], pads.at[d + 1]);
    return {computed::in_blocks, x, 0, {with_rank(block, 2).at[0], block.last()}};
}

constexpr view batch_to_space(auto& node) {
    const integers block = node.file.integers_of(node.input(1)), crops = node.file.integers_of(node.input(2));
    computed x = node.operand(0, computed::in_blocks);
    if (!fits_blocks(node, x) || !node.require(block.count <= 2 && crops.count == 2 * block.count &&
                                               with_rank(block, 2) == integers{2, {x.block[0], x.block[1]}}))
        return {};
    for (int d = 0, axis = 2 - block.count; d < crops.count; d += 2, ++axis)
        x.value = node.build.slice(x.value, axis, crops.at[d],
                                   x.value.shape.at[axis] - crops.at[d] - crops.at[d + 1]);
    return x.value;
}

/// Its weights are (filters, height, width, channels); those of a depthwise one, (1, height, width, filters).
constexpr computed convolution(auto& node, bool depthwise) {
    computed x = node.operand(0, computed::in_blocks);
    if (x.kind == computed::signal) x.value = image_of(node, x.value);
    importer::constant weights = weights_of(node, 4, depthwise ? 3 : 0);
    weights.numbers =
        weights.numbers.transposed(depthwise ? integers{4, {1, 2, 0, 3}} : integers{4, {1, 2, 3, 0}});
    const int fused = depthwise ? 4 : 3;
    window_axis along[2];
    for (int axis = 0; axis < 2; ++axis) {
        window_axis& own = along[axis];
        own = window_along(node, axis, x.value.shape.at[axis], weights.numbers.axes[axis].size,
                           node.option(fused + 2 - axis, 1));
        if (x.kind == computed::in_blocks && fits_blocks(node, x) &&
            node.require(own == window_axis{own.size}))
            own.dilation = static_cast<std::size_t>(x.block[axis]);
    }
    x.value =
        node.with_fused(with_bias(node, node.build.convolve(x.value, weights, along[0], along[1])), fused);
    return x;
}

/// It spreads its inputs out with zeros between them, and then convolves with its weights in reverse order.
/// The options describe the convolution that leads from its output to its input.
constexpr view transposed_convolution(auto& node) {
    view x = image_of(node, node.signal(2));
    importer::constant weights = weights_of(node, 4, 0, 2);
    importer::tensor& numbers = weights.numbers = weights.numbers.transposed({4, {1, 2, 3, 0}});
    const integers wanted = node.output().shape;
    window_axis along[2];
    for (int axis = 0; axis < 2; ++axis) {
        const int size = numbers.axes[axis].size, length = wanted.at[1 + axis];
        const window_axis back = window_along(node, axis, length, size);
        if (!node.build.agree(wanted.count == 4 && numbers.axes[2].size == x.shape.last() &&
                              back.fits(static_cast<std::size_t>(length)) &&
                              static_cast<int>(back.outputs(static_cast<std::size_t>(length))) ==
                                  x.shape.at[axis]))
            return x;
        integers spread = x.shape;
        spread.at[axis] *= static_cast<int>(back.stride);
        x = node.build.reshape(x, {3, {volume(x.shape, 0, axis + 1), 1, volume(x.shape, axis + 1)}});
        if (back.stride > 1)
            x = node.build.pad(node.build.in_order(x), 1, 0, static_cast<int>(back.stride) - 1);
        x = node.build.reshape(x, spread);
        const int after = length + static_cast<int>(back.before) - spread.at[axis];
        along[axis] = {back.size, 1, 1, back.size - 1 - back.before,
                       static_cast<std::size_t>(detail::larger(after, 0))};
        numbers.offset += (size - 1) * numbers.axes[axis].stride;
        numbers.axes[axis].stride *= -1;
    }
    x = node.with_fused(with_bias(node, node.build.convolve(x, weights, along[0], along[1]), 3), 3);
    x = node.rounded(x);
    return node.build.slice(node.build.slice(x, 0, 0, wanted.at[1]), 1, 0, wanted.at[2]);
}

constexpr view pool(auto& node, operation::kinds kind) {
    const view x = image_of(node, node.signal());
    const window_axis down = window_along(node, 0, x.shape.at[0], node.option(4)),
                      across = window_along(node, 1, x.shape.at[1], node.option(3));
    return node.with_fused(node.build.pool(x, kind, down, across), 5);
}

} // namespace foregone::tflite
