#pragma once

/// Two branching graphs that exporters write for what is really one activation. Their first nodes have gone
/// into the chain like any others; the node that joins the branches recognises them there, and rewrites them.

#include <foregone/io/onnx/arithmetic.hpp>
#include <foregone/io/onnx/chain.hpp>
#include <foregone/io/onnx/status.hpp>
#include <foregone/io/onnx/value.hpp>

namespace foregone::onnx {

/// Whether the operation that lies `back` from the end of the chain is of a kind.
constexpr bool ends_with(const auto& model, int back, operation::kinds kind) {
    return back <= model.length && model.operations[model.length - back].kind == kind;
}

/// scikit-learn's ending for two classes, Concat(1 − p, p) where p is the sigmoid of one unit. It becomes a
/// softmax over two units, like any other classifier's.
constexpr value two_classes(auto& node) {
    value x = node.inputs[0];
    const value& p = node.inputs[1];
    plan& model = node.graph.model;
    int product = 4;
    while (product <= model.length && model.operations[model.length - product].kind < operation::product)
        ++product;
    const bool joins = node.attribute.of.input_count == 2 && p.kind == value::signal &&
                       p.stage == x.stage - 2 && node.graph.width == 1 &&
                       ends_with(model, product, operation::product) &&
                       ends_with(model, 3, operation::activate) && ends_with(model, 2, operation::multiply) &&
                       ends_with(model, 1, operation::add);
    if (!node.require_signal(x) || !node.require(joins, onnx_problem::branch)) return x;

    operation* const last = &model.operations[model.length - 3];
    node.require(last[0].activation.kind == curve::sigmoid && last[1].operand.count == 0 &&
                     last[1].factor == -1 && last[2].factor == 1 && node.file.number(last[2].operand, 0) == 1,
                 onnx_problem::branch);
    const int axis = node.axis(node.attribute.integer("axis", 0), x.shape.count, x.shape.count);
    if (!node.require_example(x, axis, axis + 1)) return x;

    operation& weights = model.operations[model.length - product];
    weights.units = node.graph.width = x.shape.at[axis] = 2;
    weights.unit_step = 0;
    last[0].kind = operation::split;
    model.length -= 2;
    node.activate(x, {curve::softmax, 0, 0});
    return x;
}

/// Greater(x, 0), which only `elu_with_alpha` has a use for.
constexpr value above_zero(auto& node) {
    value test = node.inputs[0];
    node.require(test.kind == value::signal && one_number(node, node.inputs[1], 1) == 0);
    node.require_shape(node.inputs[1].shape.count <= test.shape.count);
    test.kind = value::mask;
    test.type = boolean;
    test.where = {test.stage, true};
    return test;
}

constexpr value opposite(auto& node) {
    value test = node.inputs[0];
    node.require(test.kind == value::mask && test.type == boolean);
    test.where.above_zero = !test.where.above_zero;
    return test;
}

/// The signal where a mask is set, and zero elsewhere.
constexpr value masked(auto& node, const value& test, value x, bool inverted = false) {
    node.require(test.kind == value::mask && x.kind == value::signal);
    node.require_shape(test.shape == x.shape);
    x.kind = value::masked;
    x.where = {test.where.stage, test.where.above_zero != inverted};
    return x;
}

/// TensorFlow's Elu has no α, so Keras writes Where(x > 0, Elu(x), α·Elu(x)), and tf2onnx may turn the Where
/// into a sum of two masked signals.
constexpr value elu_with_alpha(auto& node, const value& one, const value& other) {
    const value& above = one.where.above_zero ? one : other;
    value below = one.where.above_zero ? other : one;
    plan& model = node.graph.model;
    const int before = above.where.stage;
    const bool joins = one.kind == value::masked && other.kind == value::masked && above.where.above_zero &&
                       !below.where.above_zero && below.where.stage == before && above.stage == before + 1 &&
                       below.stage == before + 2 && above.shape == below.shape &&
                       ends_with(model, 2, operation::activate) && ends_with(model, 1, operation::multiply);
    below.kind = value::signal;
    if (!node.require(joins, onnx_problem::branch) || !node.require_signal(below)) return below;

    const operation* const last = &model.operations[model.length - 2];
    if (!node.require(last[0].activation == curve{curve::elu, 1, 0} && last[1].operand.count == 1,
                      onnx_problem::branch))
        return below;
    model.length -= 2;
    node.inputs[0] = below;
    return activation(node, curve::elu, node.file.number(last[1].operand, 0));
}

constexpr value where(auto& node) {
    const value chosen = masked(node, node.inputs[0], node.inputs[1]);
    return elu_with_alpha(node, chosen, masked(node, node.inputs[0], node.inputs[2], true));
}

} // namespace foregone::onnx
