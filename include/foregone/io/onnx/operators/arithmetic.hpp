#pragma once

/// The operators that work cell by cell. Each takes its node's `context`, adds to the plan, and gives its
/// output.

#include <foregone/io/onnx/operators/constants.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/support/real.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::as_written;
using importer::infinite_bits;
using importer::magnitude_bits;
using importer::open_end;

/// The output of a node that no layer computes, in the shape to which its inputs broadcast.
constexpr value pending(auto& node) {
    value made{};
    made.kind = value::pending;
    bool any_varies = false;
    for (int k = 0; k < node.input_count(); ++k) {
        const value& x = node.input(k);
        any_varies |= x.varies();
        made.shape = node.build.broadcast_shape(made.shape, x.shape);
        if (x.kind == value::pending && made.source == 0) made.source = x.source;
    }
    node.require(any_varies);
    return made;
}

constexpr value activation(auto& node, const value& x, planned_activation::kinds kind, double first = 0,
                           double second = 0) {
    const view y = node.signal(x);
    if (!node.require(magnitude_bits(first) < infinite_bits && magnitude_bits(second) < infinite_bits,
                      onnx_problem::not_finite))
        return {};
    return node.result(x, node.build.activate(y, {kind, as_written(first), as_written(second)}));
}

/// A signal and a constant, as NumPy broadcasts them. All examples must get the same numbers.
constexpr value with_constant(auto& node, const value& x, operation::kinds kind, value k, double factor = 1) {
    const view y = node.signal(x);
    node.numbers_of(k);
    const int own = node.batch_axis(x) + k.shape.count - x.shape.count;
    if (node.batch_axis(x) >= 0 && own >= 0 &&
        node.keeps_examples(k.shape.at[own] == 1 || k.cells.axes[own].stride == 0))
        k.shape.at[own] = k.cells.axes[own].size = 1;
    return node.result(x, node.combine(y, kind, k, factor));
}

constexpr value join(auto& node, const value& a, const value& b, operation::kinds kind) {
    const view one = node.signal(a), other = node.signal(b);
    const int first = node.batch_axis(a), second = node.batch_axis(b);
    if (first >= 0 && node.require())
        node.keeps_examples(a.shape.count - first == b.shape.count - second &&
                            a.shape.at[first] == b.shape.at[second]);
    return node.require(node.file.spend(builder_cost)) ? node.result(a, node.build.join(one, other, kind))
                                                       : value{};
}

constexpr value scaled(auto& node, const value& x, double factor) {
    return node.result(x, node.scale(node.signal(x), factor));
}

/// x + factor·y. Between flat float signals the factor is a scale of its own, which a dense layer can take
/// in.
constexpr value plus(auto& node, const value& x, const value& y, double factor = 1) {
    if (y.kind != value::signal) return with_constant(node, x, operation::shift, y, factor);
    const bool folds = y.coding.scale == 0 && volume(x.shape) == volume(y.shape) &&
                       node.graph.model.shape_of(y.source).count == 1;
    if (factor == -1 && !folds) return join(node, x, y, operation::subtract);
    return join(node, x, scaled(node, y, factor), operation::add);
}

/// A constant whose first axis lines up with an axis of `x`.
constexpr value aligned(auto& node, const value& k, const value& x, std::int64_t axis) {
    integers shape = k.shape;
    while (shape.count < x.shape.count - axis && shape.count < rank_limit) shape.at[shape.count++] = 1;
    return node.reshaped(k, shape);
}

/// Until opset 7, attributes said how it is broadcast.
constexpr value second_operand(auto& node) {
    if (node.opset() >= 7) return node.input(1);
    node.attribute.ignore("broadcast");
    const int axis = saturated(node.attribute.integer("axis", -1));
    return axis < 0 ? node.input(1) : aligned(node, node.input(1), node.input(), axis);
}

/// Add, Sum, and Sub, which adds with a `sign` of −1.
constexpr value sum(auto& node, double sign) {
    value total = node.input();
    for (int k = 1; k < node.input_count(); ++k) {
        const value y = k == 1 ? second_operand(node) : node.input(k);
        total = total.varies() ? plus(node, total, y, sign) : plus(node, scaled(node, y, sign), total);
    }
    return total;
}

constexpr value multiply(auto& node) {
    const value &x = node.input(), y = second_operand(node);
    if (x.varies() && y.varies()) return join(node, x, y, operation::times);
    if (x.varies() || y.varies())
        return with_constant(node, x.varies() ? x : y, operation::multiply, x.varies() ? y : x);
    return x.origin.self == y.origin.self ? squared(node, x) : product_of_constants(node, false);
}

constexpr value divide(auto& node) {
    const value y = second_operand(node);
    if (y.varies()) {
        const value inverse = activation(node, y, planned_activation::reciprocal);
        return node.input().varies() ? join(node, node.input(), inverse, operation::times)
                                     : with_constant(node, inverse, operation::multiply, node.input());
    }
    return node.input().varies() ? with_constant(node, node.input(), operation::divide, y)
                                 : product_of_constants(node, true);
}

/// The exponent of a Pow, which may be an integer.
constexpr double exponent_of(auto& node, const value& k) {
    const bool is_one = volume(k.shape) == 1;
    const double exponent = is_one && k.kind == value::sizes ? k.list.at[0]
                            : is_one && k.is_plain()         ? node.file.number(k.cells)
                                                             : 0;
    return magnitude_bits(exponent) < infinite_bits ? exponent : 0;
}

constexpr value power(auto& node) {
    const value& x = node.input();
    const double exponent = exponent_of(node, node.input(1));
    node.require(node.input(1).shape.count <= x.shape.count);
    if (!x.varies() && node.require(exponent == 2 || exponent == 0.5))
        return exponent == 2 ? squared(node, x) : function_of_constant(node, derivation::root);
    if (exponent == 0.5 || exponent == -0.5 || exponent == -1)
        return activation(node, x,
                          exponent > 0     ? planned_activation::square_root
                          : exponent == -1 ? planned_activation::reciprocal
                                           : planned_activation::inverse_square_root);
    if (!node.require(exponent == 1 || exponent == 2 || exponent == 3) || exponent == 1) return x;
    const value square = activation(node, x, planned_activation::square);
    return exponent == 2 ? square : join(node, square, x, operation::times);
}

/// min(high, max(x, low)), where either limit may be infinite.
constexpr value clip_between(auto& node, const value& x, double low, double high) {
    constexpr double nearly_open = 3.4028e38_double; // Exporters round the largest float in several ways.
    const bool numbers = magnitude_bits(low) <= infinite_bits && magnitude_bits(high) <= infinite_bits;
    if (!node.require(numbers, onnx_problem::not_finite)) return {};
    if (low < -nearly_open) low = -open_end;
    if (high > nearly_open) high = open_end;
    if (low == -open_end && high == open_end) return scaled(node, x, 1);
    return activation(node, x, planned_activation::clip, low < high ? low : high, high);
}

/// The limits were attributes until opset 11, and have been inputs since.
constexpr value clip(auto& node) {
    const double low = node.one_number(node.input(1), node.attribute.real("min", -open_end));
    return clip_between(node, node.input(), low,
                        node.one_number(node.input(2), node.attribute.real("max", open_end)));
}

/// Max and Min. With a constant, that is half a clip if it is one number, and otherwise half a clamp.
constexpr value limit(auto& node, operation::kinds kind) {
    const bool signal_first = node.input().varies();
    const value &x = node.input(signal_first ? 0 : 1), &k = node.input(signal_first ? 1 : 0);
    if (k.varies()) {
        const double sign = kind == operation::at_least ? 1 : -1;
        const view a = node.scale(node.signal(x), sign), b = node.scale(node.signal(k), sign);
        node.keeps_examples(node.batch_axis(x) == node.batch_axis(k));
        return node.result(x, node.scale(node.build.maximum(a, b), sign));
    }
    if (!k.is_plain() || volume(k.shape) > 1 || k.shape.count > x.shape.count)
        return with_constant(node, x, kind, k);
    const double number = node.one_number(k, 0);
    return kind == operation::at_least ? clip_between(node, x, number, open_end)
                                       : clip_between(node, x, -open_end, number);
}

/// Until opset 7, a list of slopes ran along the channels.
constexpr value prelu_of(auto& node) {
    const value &x = node.input(), &slopes = node.input(1);
    if (slopes.is_plain() && volume(slopes.shape) == 1)
        return activation(node, x, planned_activation::leaky_relu, node.one_number(slopes, 0));
    return with_constant(node, x, operation::prelu,
                         node.opset() < 7 && slopes.shape.count == 1 ? aligned(node, slopes, x, 1) : slopes);
}

/// PyTorch's slope is a sixth, which no decimal is.
constexpr value hard_sigmoid_of(auto& node) {
    const double slope = node.attribute.real("alpha", 0.2_double);
    const bool is_sixth = slope == static_cast<double>(1.0F / 6);
    return activation(node, node.input(), planned_activation::hard_sigmoid, is_sixth ? double{1} / 6 : slope,
                      node.attribute.real("beta", 0.5));
}

constexpr value selu(auto& node) {
    const double alpha = node.attribute.real("alpha", static_cast<double>(1.67326319F));
    const double gamma = node.attribute.real("gamma", static_cast<double>(1.05070102F));
    return scaled(node, activation(node, node.input(), planned_activation::elu, alpha), gamma);
}

/// x / (1 + |x|)
constexpr value softsign(auto& node) {
    const value size = activation(node, node.input(), planned_activation::leaky_relu, -1);
    const value divisor = with_constant(node, size, operation::shift, floats(importer::immediate(1), {}));
    return join(node, node.input(), activation(node, divisor, planned_activation::reciprocal),
                operation::times);
}

/// x·tanh(softplus(x))
constexpr value mish(auto& node) {
    const value soft = activation(node, node.input(), planned_activation::softplus);
    return join(node, node.input(), activation(node, soft, planned_activation::tanh), operation::times);
}

} // namespace foregone::onnx
