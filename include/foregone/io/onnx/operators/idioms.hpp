#pragma once

/// Two branching graphs that exporters write for what is really one activation. Their first nodes have gone
/// into the plan like any others. The node that joins the branches recognises them there, and adds the
/// activation instead; the back end then leaves out what no longer leads to the output.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>

namespace foregone::onnx {

/// The operation that makes a signal, if it is of this kind.
constexpr const operation* made_by(const plan& model, int signal, operation::kinds kind) {
    return signal > 0 && model.maker_of(signal).kind == kind ? &model.maker_of(signal) : nullptr;
}

/// For Concat(1 − p, p), where p is the sigmoid of one unit: the signal of that unit's product. Otherwise 0.
constexpr int product_behind_two_classes(auto& node) {
    const plan& model = node.graph.model;
    const value& p = node.inputs[1];
    if (node.attribute.of.input_count != 2 || p.kind != value::signal || !(p.shape == node.inputs[0].shape) ||
        node.graph.width(p) != 1)
        return 0;
    const operation* const plus_one = made_by(model, node.inputs[0].number, operation::shift);
    const operation* const minus =
        plus_one ? made_by(model, plus_one->from[0], operation::multiply) : nullptr;
    const operation* const sigmoid = made_by(model, p.number, operation::activate);
    if (!minus || !sigmoid || minus->from[0] != p.number ||
        sigmoid->activation.kind != planned_activation::sigmoid || minus->factor != -1 ||
        node.file.number(minus->operand) != 1 || plus_one->factor != 1 ||
        node.file.number(plus_one->operand) != 1)
        return 0;
    int z = sigmoid->from[0];
    while (z > 0 && model.maker_of(z).is_columnwise() && model.maker_of(z).from[0] == z - 1) --z;
    return made_by(model, z, operation::product) ? z : 0;
}

/// scikit-learn's ending for two classes. Since softmax(−z/2, z/2) = (1 − sigmoid(z), sigmoid(z)), it becomes
/// a softmax over two copies of the unit, like any other classifier's.
constexpr value two_classes(auto& node, int product) {
    value x = node.inputs[0];
    plan& model = node.graph.model;
    const int z = model.maker_of(node.inputs[1].number).from[0];
    const int axis = node.axis(node.attribute.integer("axis", 0), x.shape.count, x.shape.count);
    node.require(model.length + z - product < plan::capacity, onnx_problem::too_large);
    if (!node.require_signal(x) || !node.require_example(x, axis, axis + 1)) return x;

    node.graph.is_read[x.number] = true;
    x.shape.at[axis] = 2;
    x.number = model.maker_of(product).from[0];
    for (int signal = product; signal <= z; ++signal) {
        operation copy = model.maker_of(signal);
        copy.from[0] = x.number;
        copy.shapes[0] = {};
        if (signal == product) copy.operand.axes[1] = {2, 0};
        node.graph.is_read[x.number] = true;
        x.number = model.append(copy);
    }
    constexpr importer::tensor minus_and_plus_one{encoding::immediate, 0, -1, 1, {{2, 2}}};
    node.apply(x, {.kind = operation::multiply, .operand = minus_and_plus_one, .factor = 0.5});
    node.activate(x, {planned_activation::softmax, 0, 0});
    return x;
}

/// Greater(x, 0), which only `elu_with_alpha` has a use for.
constexpr value above_zero(auto& node) {
    value test = node.inputs[0];
    node.require(test.kind == value::signal && one_number(node, node.inputs[1], 1) == 0);
    node.require_shape(node.inputs[1].shape.count <= test.shape.count);
    test.kind = value::mask;
    test.type = boolean;
    test.where = {test.number, true};
    return test;
}

constexpr value opposite(auto& node) {
    value test = node.inputs[0];
    node.require(test.kind == value::mask && test.type == boolean);
    test.where.above_zero = !test.where.above_zero;
    return test;
}

/// A signal where a mask is set, and zero elsewhere.
constexpr value masked(auto& node, const value& test, value x, bool inverted = false) {
    node.require(test.kind == value::mask && x.kind == value::signal);
    node.require_shape(test.shape == x.shape);
    x.kind = value::masked;
    x.where = {test.where.number, test.where.above_zero != inverted};
    return x;
}

/// TensorFlow's Elu has no α, so Keras writes Where(x > 0, Elu(x), α·Elu(x)), and tf2onnx may turn the Where
/// into a sum of two masked signals.
constexpr value elu_with_alpha(auto& node, const value& one, const value& other) {
    const value& above = one.where.above_zero ? one : other;
    value below = one.where.above_zero ? other : one;
    const int x = above.where.number;
    const operation* const elu = made_by(node.graph.model, above.number, operation::activate);
    const operation* const alpha = made_by(node.graph.model, below.number, operation::multiply);
    const bool masks_fit = one.kind == value::masked && other.kind == value::masked &&
                           above.where.above_zero && !below.where.above_zero && below.where.number == x &&
                           above.shape == below.shape;
    const bool branches_fit =
        elu && elu->from[0] == x && elu->activation == planned_activation{planned_activation::elu, 1, 0} &&
        alpha && alpha->from[0] == above.number && alpha->factor == 1 && alpha->operand.axes[0].size == 1;
    below.kind = value::signal;
    if (!node.require(masks_fit && branches_fit, onnx_problem::branch)) return below;

    node.graph.is_read[below.number] = true;
    below.number = x;
    node.inputs[0] = below;
    return activation(node, planned_activation::elu, node.file.number(alpha->operand));
}

constexpr value where(auto& node) {
    const value chosen = masked(node, node.inputs[0], node.inputs[1]);
    return elu_with_alpha(node, chosen, masked(node, node.inputs[0], node.inputs[2], true));
}

} // namespace foregone::onnx
