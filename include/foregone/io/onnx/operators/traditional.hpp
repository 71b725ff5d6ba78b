#pragma once

/// Classifiers: their labels, and the domain ai.onnx.ml, which scikit-learn's exporter uses.

#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/products.hpp>
#include <foregone/io/onnx/operators/reductions.hpp>
#include <foregone/io/onnx/operators/selection.hpp>

namespace foregone::onnx {

/// The class that some scores pick. It keeps their view, in case they are all that the model can give.
constexpr value label_of(auto& node, value scores) {
    node.attribute.ignore("keepdims", "select_last_index");
    const view y = node.cells_of(scores);
    node.require(scores.kind == value::signal);
    scores.kind = value::label;
    scores.shape = y.shape;
    return scores;
}

constexpr value arg_max(auto& node) {
    node.along(node.input(), node.attribute.integer("axis", 0));
    return label_of(node, node.input());
}

/// These operators take integers too.
constexpr value features(auto& node) {
    value x = node.input();
    if (x.type == int32 || x.type == int64) x.type = float32;
    return x;
}

/// (x − offset)·scale
constexpr value scaler(auto& node) {
    const value y =
        with_constant(node, features(node), operation::shift, node.attribute.real_values("offset"), -1);
    return with_constant(node, y, operation::multiply, node.attribute.real_values("scale"));
}

/// The coefficients have a row for each output.
constexpr value linear_model(auto& node, const value& coefficients, const value& intercepts) {
    const value x = features(node);
    const view y = node.signal(x);
    node.along(x, -1);
    node.numbers_of(coefficients);
    if (!node.require()) return {};
    const value rows =
        node.reshaped(coefficients, {2, {volume(coefficients.shape) / x.shape.last(), x.shape.last()}});
    return affine(node, node.result(x, product(node, y, transposed(node, rows, swapping(2)))), {},
                  intercepts);
}

constexpr value linear_regressor(auto& node) {
    static_cast<void>(node.attribute.choice("post_transform", "NONE"));
    const value coefficients = node.attribute.real_values("coefficients");
    const value y = linear_model(node, coefficients, node.attribute.real_values("intercepts"));
    node.require_shape(y.shape.last() == node.attribute.integer("targets", 1));
    return y;
}

/// Whether the second half of a list is minus the first.
constexpr bool has_opposite_halves(auto& node, const value& k) {
    const int half = volume(k.shape) / 2;
    bool opposite = true;
    for (int i = 0; opposite && i < half && node.file.spend(50); ++i)
        opposite = node.file.number(k.cells, i) == -node.file.number(k.cells, half + i);
    return opposite;
}

constexpr void note_labels(auto& node, span numbers) {
    const span text = node.attribute.find("classlabels_strings");
    node.graph.labels = {text.end != 0 ? text : numbers, 9, 8, 0};
}

/// Gives the scores, which are its second output. For two classes they are the sigmoids of −z and z, which is
/// softmax(−z/2, z/2), like any other classifier's.
constexpr value linear_classifier(auto& node) {
    node.attribute.ignore("multi_class");
    note_labels(node, node.attribute.find("classlabels_ints"));
    const int ending = node.attribute.choice("post_transform", "NONE", "SOFTMAX", "LOGISTIC");
    const value coefficients = node.attribute.real_values("coefficients"),
                intercepts = node.attribute.real_values("intercepts");
    const value z = linear_model(node, coefficients, intercepts);
    if (!node.require(z.shape.last() > 1 && node.attribute.of.output_count == 2) || ending == 0) return z;
    if (ending == 2 && !(z.shape.last() == 2 && has_opposite_halves(node, coefficients) &&
                         has_opposite_halves(node, intercepts)))
        return activation(node, z, planned_activation::sigmoid);
    return softmax_over(node, scaled(node, z, ending == 2 ? 0.5 : 1), z.shape.count - 1, z.shape.count);
}

/// The operation that makes a signal, if it is of this kind.
constexpr const operation* made_by(const plan& model, int signal, operation::kinds kind) {
    return signal > 0 && model.maker_of(signal).kind == kind ? &model.maker_of(signal) : nullptr;
}

/// Scales a classifier's scores so that they sum to 1. A softmax does so already, and for sigmoids that is
/// softmax(log sigmoid(z)) = softmax(−softplus(−z)).
constexpr value normalizer(auto& node) {
    value x = node.input();
    const bool by_sum = node.attribute.choice("norm", "MAX", "L1") == 1;
    const view y = node.signal(x);
    const operation* last =
        node.require() ? made_by(node.graph.model, y.signal, operation::activate) : nullptr;
    if (!node.require(by_sum && last && node.build.is_in_order(y) &&
                      last->shapes[0].last() == x.shape.last()))
        return {};
    if (last->activation.kind == planned_activation::softmax ||
        !node.require(last->activation.kind == planned_activation::sigmoid))
        return x;
    x.source = last->from[0];
    x = scaled(node, activation(node, scaled(node, x, -1), planned_activation::softplus), -1);
    return softmax_over(node, x, x.shape.count - 1, x.shape.count);
}

/// Columns of a signal, or else the name of a class, which is in a tensor's `string_data`, `int64_data` or
/// `int32_data`.
constexpr value array_feature_extractor(auto& node) {
    const value &x = node.input(), &indices = node.input(1);
    if (indices.kind != value::label)
        return pick(node, x, node.reshaped(indices, {1, {volume(indices.shape)}}), -1);
    if (node.graph.labels.message.end == 0 && !is_real(x.type))
        node.graph.labels = {x.message, 6, x.type == int64 ? 7 : 5, x.type == int64 ? 8 : 4};
    return indices;
}

constexpr value zip_map(auto& node) {
    note_labels(node, node.attribute.find("classlabels_int64s"));
    return node.input();
}

/// For Concat(1 − p, p), where p is the sigmoid of one unit: the signal of that unit's product. Otherwise 0.
constexpr int product_behind_two_classes(auto& node) {
    const plan& model = node.graph.model;
    const value &q = node.input(), &p = node.input(1);
    if (node.input_count() != 2 || p.kind != value::signal || q.kind != value::signal ||
        !(p.shape == q.shape) || volume(p.shape) != node.graph.batch || volume(model.shape_of(p.source)) != 1)
        return 0;
    const operation* const plus_one = made_by(model, q.source, operation::shift);
    const operation* const minus =
        plus_one ? made_by(model, plus_one->from[0], operation::multiply) : nullptr;
    const operation* const sigmoid = made_by(model, p.source, operation::activate);
    const auto is_one = [&](const operation& own) {
        return !own.quantised.given && !own.derived.any() && node.file.number(own.operand) == 1;
    };
    if (!minus || !sigmoid || minus->from[0] != p.source ||
        sigmoid->activation.kind != planned_activation::sigmoid || minus->factor != -1 || !is_one(*minus) ||
        plus_one->factor != 1 || !is_one(*plus_one))
        return 0;
    int z = sigmoid->from[0];
    while (z > 0 && model.maker_of(z).is_columnwise() && model.maker_of(z).from[0] == z - 1) --z;
    return made_by(model, z, operation::product) && !model.maker_of(z).quantised.given ? z : 0;
}

/// The ending of scikit-learn's networks for two classes. Since softmax(−z/2, z/2) = (1 − sigmoid(z),
/// sigmoid(z)), it becomes a softmax over two copies of the unit.
constexpr value two_classes(auto& node, int product) {
    const value& x = node.input();
    const plan& model = node.graph.model;
    const int z = model.maker_of(node.input(1).source).from[0];
    const int axis = node.along(x, node.attribute.integer("axis", 0));
    view y = node.signal(x);
    y.shape.at[axis] = 2;
    y.signal = model.maker_of(product).from[0];
    for (int signal = product; signal <= z && node.require(node.file.spend(builder_cost / 4)); ++signal) {
        operation copy = model.maker_of(signal);
        copy.from[0] = y.signal;
        copy.shapes[0] = {};
        if (signal == product) copy.operand.axes[copy.operand.rank - 1] = {2, 0};
        y = node.build.add_operation(copy, y.shape);
    }
    constexpr tensor minus_and_plus_one{encoding::immediate, 0, -1, 1, {{2, 2}}};
    y = node.build.each_cell(y, {.kind = operation::multiply, .operand = minus_and_plus_one, .factor = 0.5});
    return softmax_over(node, node.result(x, y), axis, axis + 1);
}

} // namespace foregone::onnx
