#pragma once

/// The operators that have weights.

#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/layout.hpp>
#include <foregone/io/onnx/operators/windows.hpp>

#include <cstdint>

namespace foregone::onnx {

/// Calls `sum` with the numbers of some weights, whose last axis runs over the units. Their factors become
/// scales behind it, which fold back into the layer.
constexpr view with_weights(auto& node, const value& weights, auto sum) {
    const importer::constant numbers = node.numbers_of(weights);
    if (!node.require(numbers.numbers.type != encoding::immediate && !weights.derived.any() &&
                      numbers.numbers.rank > 0 &&
                      (weights.unit_axis.size == 0 || weights.unit_axis == numbers.numbers.last_axis())))
        return {};
    view y = node.naming(weights, [&] { return sum(numbers); });
    for (const int place : weights.factors) {
        if (place == 0) continue;
        const value& k = node.graph.values[place < 0 ? -place : place];
        y = node.build.combine(y, place < 0 ? operation::divide : operation::multiply,
                               {k.cells.merged(), {}, k.derived});
    }
    return y;
}

/// x·weights, over the last axis of x.
constexpr view product(auto& node, const view& x, const value& weights) {
    return with_weights(node, weights,
                        [&](const importer::constant& numbers) { return node.build.product(x, numbers); });
}

/// The order that swaps the last two axes.
constexpr integers swapping(int rank) {
    integers order{rank, {}};
    for (int d = 0; d < rank; ++d) order.at[d] = rank < 2 || d < rank - 2 ? d : 2 * rank - 3 - d;
    return order;
}

/// A·B, where one is a signal and the other holds weights. If those come first, it is (Bᵀ·Aᵀ)ᵀ.
constexpr value multiply_matrices(auto& node, bool transpose_a, bool transpose_b) {
    const bool signal_first = node.input().varies();
    const value& x = node.input(signal_first ? 0 : 1);
    value weights = node.input(signal_first ? 1 : 0);
    const int rank = x.shape.count;
    view y = node.signal(x);
    node.numbers_of(weights);
    if (!node.require_shape(rank > 0 && weights.shape.count > 0) || !node.require(weights.shape.count <= 2))
        return {};

    const bool one_unit = weights.shape.count == 1;
    if (one_unit)
        weights = node.reshaped(weights, {2, {weights.shape.at[0], 1}});
    else if (signal_first ? transpose_b : !transpose_a)
        weights = transposed(node, weights, swapping(2));
    const bool turns = rank > 1 && (signal_first ? transpose_a : !transpose_b);
    node.along(x, turns ? -2 : -1);
    y = product(node, turns ? node.build.transpose(y, swapping(rank)) : y, weights);

    int first = node.batch_axis(x);
    if (first >= 0 && turns != !signal_first) first = swapping(rank).at[first];
    const value made = node.result(x, signal_first ? y : node.build.transpose(y, swapping(rank)), first);
    return one_unit ? without_axes(node, made, 1U << (signal_first || rank == 1 ? rank - 1 : rank - 2))
                    : made;
}

/// α·A·B + β·C
constexpr value gemm(auto& node) {
    node.attribute.ignore("broadcast");
    node.require_shape(node.input(0).shape.count == 2 && node.input(1).shape.count == 2);
    const bool transpose_a = node.attribute.integer("transA", 0) != 0;
    value y = multiply_matrices(node, transpose_a, node.attribute.integer("transB", 0) != 0);
    y = node.result(y, node.scale(node.signal(y), node.attribute.real("alpha", 1)));
    const double beta = node.attribute.real("beta", 1);
    return node.input(2).kind != value::absent && beta != 0 ? plus(node, y, node.input(2), beta) : y;
}

/// One whose window is all of its input is a dense layer, which is how MATLAB writes those.
constexpr value convolution(auto& node) {
    const value& x = node.input();
    const integers sizes = node.input(1).shape;
    view image = as_image(node, x);
    node.numbers_of(node.input(1));
    if (!node.require_shape(sizes.count == x.shape.count)) return {};
    const int rank = sizes.count - 2, filters = sizes.at[0];
    const integers kernel{rank, {sizes.at[2], sizes.at[3]}},
        listed = node.attribute.integer_values("kernel_shape").list;
    const window taps = window_of(node, image, rank, kernel);
    if (!node.require_shape((listed.count == 0 || listed == kernel) &&
                            saturated(node.attribute.integer("group", 1)) * std::int64_t{sizes.at[1]} ==
                                x.shape.at[1]))
        return {};

    const window_axis &down = taps.along[0], &across = taps.along[1];
    const integers each_filter{3, {static_cast<int>(down.size), static_cast<int>(across.size), sizes.at[1]}};
    if (each_filter == image.shape && down.span() * across.span() == down.size * across.size &&
        down.before + down.after + across.before + across.after == 0) {
        const value matrix =
            transposed(node, node.reshaped(node.input(1), {2, {filters, volume(each_filter)}}), swapping(2));
        image = product(node, node.build.reshape(node.signal(x), {3, {1, 1, volume(each_filter)}}), matrix);
    } else {
        const value weights =
            node.reshaped(node.input(1), {4, {filters, sizes.at[1], each_filter.at[0], each_filter.at[1]}});
        image = with_weights(node, transposed(node, weights, {4, {2, 3, 1, 0}}),
                             [&](const importer::constant& numbers) {
                                 return node.build.convolve(image, numbers, down, across);
                             });
    }
    if (node.input(2).kind != value::absent &&
        node.require_shape(node.input(2).shape == integers{1, {filters}}))
        image = node.combine(image, operation::shift, node.input(2));
    return from_image(node, x, image);
}

} // namespace foregone::onnx
