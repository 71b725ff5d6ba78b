#pragma once

/// Every operator that can be imported, by name.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/idioms.hpp>
#include <foregone/io/onnx/operators/layout.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>
#include <foregone/support/real.hpp>

namespace foregone::onnx {

/// A classifier's verdict, from a signal or from an earlier form of the verdict.
constexpr value label(auto& node, const value& from, value::kinds expected, const auto&... attribute_names) {
    node.attribute.ignore(attribute_names...);
    node.require(from.kind == expected);
    value verdict{};
    verdict.kind = value::label;
    return verdict;
}

constexpr value concat_of_signals(auto& node) {
    const int product = product_behind_two_classes(node);
    return product > 0 ? two_classes(node, product) : concatenate_signals(node);
}

/// `is(name, n)` picks out the node's operator, which takes at most n inputs.
constexpr value run_standard(auto& node, const auto& is) {
    const value& x = node.inputs[0];
    const value& y = node.inputs[1];
    // The imports usually come last, so a file that lacks the one for its own nodes has lost its end.
    if (!node.require(node.graph.header.opset != 0, onnx_problem::truncated)) return {};
    if (is("Gemm", 3)) return gemm(node);
    if (is("MatMul", 2)) return multiply_matrices(node, false, false);
    if (is("Add", 2)) return x.kind == value::masked ? elu_with_alpha(node, x, y) : sum(node, 1);
    if (is("Relu", 1)) return activation(node, planned_activation::clip, 0, open_end);
    if (is("Sub", 2)) return sum(node, -1);
    if (is("Mul", 2))
        return x.kind == value::mask   ? masked(node, x, y)
               : y.kind == value::mask ? masked(node, y, x)
                                       : by_constant(node, operation::multiply);
    if (is("Div", 2)) return by_constant(node, operation::divide);
    if (is("Neg", 1)) return negate(node);
    if (is("BatchNormalization", 5)) return batch_normalization(node);

    if (is("LeakyRelu", 1))
        return activation(node, planned_activation::leaky_relu, node.attribute.real("alpha", 0.01_double));
    if (is("PRelu", 2)) return activation(node, planned_activation::leaky_relu, one_number(node, y, 0));
    if (is("Elu", 1)) return activation(node, planned_activation::elu, node.attribute.real("alpha", 1));
    if (is("Sigmoid", 1)) return activation(node, planned_activation::sigmoid);
    if (is("Tanh", 1)) return activation(node, planned_activation::tanh);
    if (is("Clip", 3)) return clip(node);
    if (is("Max", 2)) return half_clip(node, true);
    if (is("Min", 2)) return half_clip(node, false);
    if (is("Softmax", 1)) return softmax(node, planned_activation::softmax);
    if (is("LogSoftmax", 1)) return softmax(node, planned_activation::log_softmax);

    if (is("Constant", 0)) return constant(node);
    if (is("Identity", 1)) return x;
    if (is("Dropout", 3)) return dropout(node);
    if (is("Cast", 1)) return cast_to(node, node.attribute.integer("to", 0));
    if (is("CastLike", 2)) return cast_to(node, y.type);
    if (is("Flatten", 1)) return flatten(node);
    if (is("Reshape", 2)) return reshape(node);
    if (is("Squeeze", 2)) return squeeze(node);
    if (is("Unsqueeze", 2)) return unsqueeze(node);
    if (is("Transpose", 1)) return transpose(node);
    if (is("Shape", 1)) return shape_of(node);
    if (is("Gather", 2)) return gather(node);
    if (is("Slice", 5)) return slice(node);
    if (is("Concat", node::capacity)) return x.kind == value::signal ? concat_of_signals(node) : concat(node);
    if (is("Greater", 2)) return above_zero(node);
    if (is("Not", 1)) return opposite(node);
    if (is("Where", 3)) return where(node);
    if (is("ArgMax", 1)) return label(node, x, value::signal, "axis", "keepdims", "select_last_index");
    node.require(false, onnx_problem::unsupported_operator);
    return {};
}

/// The domain ai.onnx.ml, which scikit-learn's exporter uses. Its labels are in a tensor's `string_data`,
/// `int64_data` or `int32_data`, or in an attribute's `strings` or `ints`.
constexpr value run_traditional(auto& node, const auto& is) {
    const value& x = node.inputs[0];
    if (is("Scaler", 1)) return scaler(node);
    label_list& labels = node.graph.labels;
    if (is("ArrayFeatureExtractor", 2)) {
        if (labels.message.end == 0 && !is_real(x.type))
            labels = {x.message, 6, x.type == int64 ? 7 : 5, x.type == int64 ? 8 : 4};
        return label(node, node.inputs[1], value::label);
    }
    node.require(is("ZipMap", 1), onnx_problem::unsupported_operator);
    const span numbers = node.attribute.find("classlabels_int64s"),
               text = node.attribute.find("classlabels_strings");
    labels = {text.end != 0 ? text : numbers, 9, 8, 0};
    return x;
}

/// Runs one node on symbols, and gives its output a name.
template <class Byte>
constexpr void run_node(symbolic_run<Byte>& graph, span message) {
    model_file<Byte>& file = graph.file;
    node read = read_node(file, message);
    if (file.failed()) return;
    file.found.op = read.op;
    file.found.name = read.name.begin != read.name.end ? read.name : read.output;

    context<Byte> current{graph, file, {file, read}};
    span unknown{};
    for (int i = 0; i < read.input_count; ++i) {
        if (read.inputs[i].begin == read.inputs[i].end) continue;
        current.inputs[i] = graph.find(read.inputs[i]);
        if (current.inputs[i].kind == value::absent) unknown = read.inputs[i];
    }
    const auto is = [&](const auto& name, int most_inputs) {
        if (!file.equal(read.op, name)) return false;
        current.require(read.input_count <= most_inputs && !read.overfull);
        file.require(unknown.end == 0, onnx_problem::malformed, unknown);
        return true;
    };

    value output{};
    file.spend(2'000);
    if (file.equal(read.domain, "ai.onnx.ml"))
        output = run_traditional(current, is);
    else if (file.require(file.equal(read.domain, "") || file.equal(read.domain, "ai.onnx"),
                          onnx_problem::unsupported_operator))
        output = run_standard(current, is);
    current.attribute.require_all_understood();
    if (file.require(output.kind != value::absent && read.output_count > 0, onnx_problem::malformed))
        graph.define(read.output, output);
}

} // namespace foregone::onnx
