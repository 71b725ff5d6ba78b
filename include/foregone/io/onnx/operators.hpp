#pragma once

/// Every operator that can be imported, by name.

#include <foregone/io/onnx/operators/arithmetic.hpp>
#include <foregone/io/onnx/operators/constants.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/idioms.hpp>
#include <foregone/io/onnx/operators/layer_norm_idiom.hpp>
#include <foregone/io/onnx/operators/layout.hpp>
#include <foregone/io/onnx/operators/products.hpp>
#include <foregone/io/onnx/operators/quantisation.hpp>
#include <foregone/io/onnx/operators/recurrent.hpp>
#include <foregone/io/onnx/operators/reductions.hpp>
#include <foregone/io/onnx/operators/selection.hpp>
#include <foregone/io/onnx/operators/traditional.hpp>
#include <foregone/io/onnx/operators/windows.hpp>
#include <foregone/support/real.hpp>

#include <cstdint>

namespace foregone::onnx {

/// How the output of the node at hand is made.
constexpr value_origin origin_of(auto& node) {
    const value_origin &a = node.input(0).origin, &b = node.input(1).origin;
    value_origin made{node.build.where, 0, {a.self, b.self, node.input(2).origin.self}, node.reduced_axes, 0};
    const auto is_any = [&](const auto&... names) { return (node.file.equal(made.op, names) || ...); };
    if (is_any("Add", "Mul", "Div")) made.gate = detail::larger(a.gate, b.gate);
    if (is_any("Erf", "Tanh", "Clip", "HardSigmoid", "Elu", "Softplus")) made.gate = node.graph.names.count;
    return made;
}

/// Arithmetic on two inputs, which may be sizes, or may end an idiom.
constexpr value binary(auto& node, auto on_sizes, auto on_reals) {
    const value &a = node.input(0), &b = node.input(1);
    if (!node.require(node.input_count() == 2)) return {};
    if (a.kind == value::sizes && b.kind == value::sizes)
        return of_sizes(
            node, [&](std::int64_t x, std::int64_t y, std::int64_t /*third*/) { return on_sizes(x, y); });
    const bool any_pending = a.kind == value::pending || b.kind == value::pending;
    if (node.opset() >= 7 && (a.varies() || b.varies())) {
        value y = pending(node);
        y.origin = origin_of(node);
        value made =
            y.origin.gate != 0 && !node.file.equal(y.origin.op, "Add") ? gated_activation(node, y) : value{};
        if (made.kind == value::absent && any_pending) made = sum_of_masked(node, y);
        if (made.kind == value::absent) made = written_out_layer_norm(node, y);
        if (made.kind != value::absent || any_pending) return made.kind != value::absent ? made : y;
    }
    return on_reals();
}

constexpr value where(auto& node) {
    if (node.input().kind == value::sizes)
        return of_sizes(node,
                        [](std::int64_t test, std::int64_t a, std::int64_t b) { return test != 0 ? a : b; });
    const value made = choice_of_activations(node, node.input(0), node.input(1), node.input(2));
    return made.kind != value::absent ? made : pending(node);
}

constexpr value test(auto& node) {
    value made = pending(node);
    made.type = boolean;
    return made;
}

/// `is(name, n)` picks out the node's operator, which takes at most n inputs. `give(k, value)` names an
/// output before the last.
constexpr value run_standard(auto& node, const auto& is, const auto& give) {
    using planned = planned_activation;
    using integer = std::int64_t;
    const value& x = node.input();
    const auto real = [&](const auto& name, double otherwise) {
        return node.attribute.real(name, otherwise);
    };
    const auto divisor = [&](integer b) { return node.require_shape(b != 0) ? b : 1; };
    // clang-format off
    if (is("Constant", 0)) return constant(node);
    if (is("DequantizeLinear", 3)) return dequantize_linear(node);
    if (is("QuantizeLinear", 3)) return quantize_linear(node);
    if (is("Conv", 3)) return convolution(node);
    if (is("Gemm", 3)) return gemm(node);
    if (is("GRU", 6)) return recurrent(node, planned_recurrence::gru_gates, give);
    if (is("LSTM", 8)) return recurrent(node, planned_recurrence::lstm_gates, give);
    if (is("MatMul", 2)) return multiply_matrices(node, false, false);

    if (is("Add", 2)) return binary(node, [](integer a, integer b) { return a + b; }, [&] { return sum(node, 1); });
    if (is("Sub", 2)) return binary(node, [](integer a, integer b) { return a - b; }, [&] { return sum(node, -1); });
    if (is("Mul", 2)) return binary(node, [](integer a, integer b) { return a * b; }, [&] { return multiply(node); });
    if (is("Div", 2)) return binary(node, [&](integer a, integer b) { return a / divisor(b); }, [&] { return divide(node); });
    if (is("Sum", node::capacity)) return sum(node, 1);
    if (is("Neg", 1)) return scaled(node, x, -1);
    if (is("Pow", 2)) return power(node);
    if (is("Sqrt", 1)) return x.varies() ? activation(node, x, planned::square_root) : function_of_constant(node, derivation::root);
    if (is("Exp", 1)) return x.varies() ? activation(node, x, planned::exponential) : function_of_constant(node, derivation::exponential);
    if (is("Log", 1)) return activation(node, x, planned::logarithm);
    if (is("Reciprocal", 1)) return activation(node, x, planned::reciprocal);
    if (is("Abs", 1)) return activation(node, x, planned::leaky_relu, -1);

    if (is("Relu", 1)) return activation(node, x, planned::clip, 0, open_end);
    if (is("Clip", 3)) return clip(node);
    if (is("Max", 2)) return limit(node, operation::at_least);
    if (is("Min", 2)) return limit(node, operation::at_most);
    if (is("LeakyRelu", 1)) return activation(node, x, planned::leaky_relu, real("alpha", 0.01_double));
    if (is("PRelu", 2)) return prelu_of(node);
    if (is("Elu", 1)) return activation(node, x, planned::elu, real("alpha", 1));
    if (is("Selu", 1)) return selu(node);
    if (is("Sigmoid", 1)) return activation(node, x, planned::sigmoid);
    if (is("Tanh", 1)) return activation(node, x, planned::tanh);
    if (is("Gelu", 1)) return activation(node, x, node.attribute.choice("approximate", "none", "tanh") == 0 ? planned::gelu : planned::gelu_tanh);
    if (is("Softsign", 1)) return softsign(node);
    if (is("Swish", 1)) return node.require(real("alpha", 1) == 1) ? activation(node, x, planned::silu) : value{};
    if (is("Softplus", 1)) return activation(node, x, planned::softplus);
    if (is("Mish", 1)) return mish(node);
    if (is("HardSigmoid", 1)) return hard_sigmoid_of(node);
    if (is("HardSwish", 1)) return activation(node, x, planned::hard_swish);
    if (is("Softmax", 1)) return softmax(node, planned::softmax);
    if (is("LogSoftmax", 1)) return softmax(node, planned::log_softmax);

    if (is("MaxPool", 1)) return pool(node, operation::max_pool);
    if (is("AveragePool", 1)) return pool(node, operation::average_pool);
    if (is("GlobalMaxPool", 1)) return global_pool(node, reduction::maximum);
    if (is("GlobalAveragePool", 1)) return global_pool(node, reduction::mean);
    if (is("ReduceMean", 2)) return reduce(node, reduction::mean);
    if (is("ReduceSum", 2)) return reduce(node, reduction::sum);
    if (is("ReduceMax", 2)) return reduce(node, reduction::maximum);
    if (is("ReduceMin", 2)) return reduce(node, reduction::minimum);
    if (is("ReduceL2", 2)) return reduce(node, reduction::norm);
    if (is("BatchNormalization", 5)) return batch_normalization(node);
    if (is("LayerNormalization", 3)) return layer_normalization(node);
    if (is("InstanceNormalization", 3)) return instance_normalization(node);
    if (is("GroupNormalization", 3)) return group_normalization(node);
    if (is("ArgMax", 1)) return arg_max(node);

    if (is("Identity", 1)) return identity(node);
    if (is("Dropout", 3)) return dropout(node);
    if (is("Cast", 1)) return cast_to(node, node.attribute.integer("to", 0));
    if (is("CastLike", 2)) return cast_to(node, node.input(1).kind == value::pending ? float32 : node.input(1).type);
    if (is("Flatten", 1)) return flatten(node);
    if (is("Reshape", 2)) return reshape(node);
    if (is("Squeeze", 2)) return squeeze(node);
    if (is("Unsqueeze", 2)) return unsqueeze(node);
    if (is("Transpose", 1)) return transpose(node);
    if (is("Expand", 2)) return expand(node);
    if (is("Tile", 2)) return tile(node);
    if (is("Resize", 4)) return resize(node, false);
    if (is("Upsample", 2)) return resize(node, true);
    if (is("DepthToSpace", 1)) return depth_to_space(node);
    if (is("Pad", 4)) return pad(node);
    if (is("Slice", 5)) return slice(node);
    if (is("Split", 2)) return split(node, give);
    if (is("Gather", 2)) return pick(node, x, node.input(1), node.attribute.integer("axis", 0));
    if (is("GatherND", 2)) return gather_nd(node);
    if (is("Concat", node::capacity)) {
        const int product = product_behind_two_classes(node);
        return product > 0 ? two_classes(node, product) : concat(node);
    }

    // These are known only on sizes and constants, or as parts of idioms.
    if (is("Shape", 1)) return shape_of(node);
    if (is("ConstantOfShape", 1)) return constant_of_shape(node);
    if (is("Equal", 2)) return x.varies() ? test(node) : of_sizes(node, [](integer a, integer b, integer) { return a == b; });
    if (is("Erf", 1)) return pending(node);
    if (is("Greater", 2) || is("Not", 1)) return test(node);
    if (is("Where", 3)) return where(node);
    // clang-format on
    return {};
}

/// The domain ai.onnx.ml.
constexpr value run_traditional(auto& node, const auto& is, const auto& give) {
    if (is("Scaler", 1)) return scaler(node);
    if (is("LinearRegressor", 1)) return linear_regressor(node);
    if (is("Normalizer", 1)) return normalizer(node);
    if (is("ArrayFeatureExtractor", 2)) return array_feature_extractor(node);
    if (is("ZipMap", 1)) return zip_map(node);
    if (!is("LinearClassifier", 1)) return {};
    const value scores = linear_classifier(node);
    value label = label_of(node, scores);
    label.has_scores_beside = true;
    give(0, label);
    return scores;
}

/// Runs one node on symbols, and gives its outputs their names. It tells whether the operator is known, and
/// with `only_name` that is all that it does.
template <class Byte>
constexpr bool run_node(symbolic_run<Byte>& graph, span message, bool only_name) {
    model_file<Byte>& file = graph.file;
    node read = read_node(file, message);
    if (file.failed()) return true;
    file.found.op = read.op;
    file.found.name = read.name.begin != read.name.end ? read.name : read.outputs[0];
    const bool is_traditional = file.equal(read.domain, "ai.onnx.ml");
    if (!is_traditional && !file.equal(read.domain, "") && !file.equal(read.domain, "ai.onnx")) return false;
    // The imports usually come last, so a file that lacks the one for its own nodes has lost its end.
    if (!file.require(is_traditional || graph.header.opset != 0, onnx_problem::truncated)) return true;

    importer::signs_of_recurrence& signs = graph.model.signs;
    signs.sigmoids += file.equal(read.op, "Sigmoid"), signs.tanhs += file.equal(read.op, "Tanh");
    signs.has_loop |= file.equal(read.op, "Loop") || file.equal(read.op, "Scan");

    context<Byte> current{graph, file, {file, read}};
    span unknown{};
    for (int i = 0; i < read.input_count && !only_name; ++i) {
        if (read.inputs[i].begin == read.inputs[i].end) continue;
        current.places[i] = graph.find(read.inputs[i]);
        if (current.places[i] == 0) unknown = read.inputs[i];
    }
    bool known = false;
    const auto is = [&](const auto& name, int most_inputs) {
        if (!file.equal(read.op, name)) return false;
        known = true;
        return !only_name && current.require(read.input_count <= most_inputs && !read.overfull) &&
               current.require(unknown.end == 0, onnx_problem::malformed, unknown);
    };
    int given = 0;
    const auto give = [&](int number, value output) {
        if (!current.changes_nothing) output.origin = origin_of(current);
        if (current.require(output.kind != value::absent && number < read.output_count,
                            onnx_problem::malformed))
            graph.define(read.outputs[number], output);
        given = number + 1;
    };

    file.spend(2 * builder_cost);
    const value last = is_traditional ? run_traditional(current, is, give) : run_standard(current, is, give);
    if (known && !only_name && current.require()) {
        current.attribute.require_all_understood();
        give(given, last);
    }
    return known;
}

} // namespace foregone::onnx
