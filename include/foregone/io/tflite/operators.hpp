#pragma once

/// Every operator that can be imported, by name.

#include <foregone/io/tflite/arithmetic.hpp>
#include <foregone/io/tflite/context.hpp>
#include <foregone/io/tflite/idioms.hpp>
#include <foregone/io/tflite/layout.hpp>
#include <foregone/io/tflite/operator_names.hpp>
#include <foregone/io/tflite/recurrent.hpp>
#include <foregone/io/tflite/windows.hpp>

#include <cstdint>

namespace foregone::tflite {

/// False if it is none of these.
constexpr bool run_operator(auto& node) {
    const auto is = [&](const char* name) { return is_named(node.name, name); };
    using function = planned_activation;
    const auto give = [&](const auto& value) { return node.give(value), true; };
    const auto first_of = [&](int k) { return node.file.integers_of(node.input(k)).at[0]; };

    importer::signs_of_recurrence& signs = node.graph.model.signs;
    signs.sigmoids += is("LOGISTIC"), signs.tanhs += is("TANH"), signs.has_loop |= is("WHILE");

    if (is("CONV_2D")) return give(convolution(node, false));
    if (is("DEPTHWISE_CONV_2D")) return give(convolution(node, true));
    if (is("FULLY_CONNECTED")) return give(fully_connected(node));
    if (is("TRANSPOSE_CONV")) return give(transposed_convolution(node));
    if (is("BATCH_MATMUL")) return give(matrix_product(node));
    if (is("UNIDIRECTIONAL_SEQUENCE_LSTM")) return give(sequence_lstm(node));
    if (is("SPACE_TO_BATCH_ND")) return give(space_to_batch(node));
    if (is("BATCH_TO_SPACE_ND")) return give(batch_to_space(node));
    if (is("MAX_POOL_2D")) return give(pool(node, operation::max_pool));
    if (is("AVERAGE_POOL_2D")) return give(pool(node, operation::average_pool));
    if (is("MEAN")) return give(reduce(node, operation::mean));
    if (is("SUM")) return give(reduce(node, operation::mean, true));
    if (is("REDUCE_MAX")) return give(reduce(node, operation::max_pool));

    if (is("ADD")) return give(sum_of(node));
    if (is("SUB")) return give(binary(node, operation::subtract, operation::shift));
    if (is("MUL")) return give(binary(node, operation::times, operation::multiply));
    if (is("DIV")) return give(divide(node));
    if (is("SQUARED_DIFFERENCE")) return give(square_of_difference(node));
    if (is("NEG")) return give(negated(node, node.signal()));
    if (is("MAXIMUM")) return give(bound(node, operation::at_least));
    if (is("MINIMUM")) return give(bound(node, operation::at_most));
    if (is("PRELU")) return node.require(node.is_signal(0)), give(with_constant(node, operation::prelu));

    if (is("RELU")) return give(activation(node, function::clip, 0, importer::open_end));
    if (is("RELU6")) return give(activation(node, function::clip, 0, 6));
    if (is("RELU_N1_TO_1")) return give(activation(node, function::clip, -1, 1));
    if (is("RELU_0_TO_1")) return give(activation(node, function::clip, 0, 1));
    if (is("LEAKY_RELU"))
        return give(
            activation(node, function::leaky_relu, static_cast<double>(node.template option<float>(0))));
    if (is("ELU")) return give(activation(node, function::elu, 1));
    if (is("LOGISTIC")) return give(activation(node, function::sigmoid));
    if (is("TANH")) return give(activation(node, function::tanh));
    if (is("HARD_SWISH")) return give(activation(node, function::hard_swish));
    if (is("GELU"))
        return give(activation(node, node.template option<std::uint8_t>(0) != 0 ? function::gelu_tanh
                                                                                : function::gelu));
    if (is("ABS")) return give(activation(node, function::leaky_relu, -1));
    if (is("SQUARE")) return give(activation(node, function::square));
    if (is("SQRT")) return give(activation(node, function::square_root));
    if (is("RSQRT")) return give(activation(node, function::inverse_square_root));
    if (is("EXP")) return give(activation(node, function::exponential));
    if (is("LOG")) return give(logarithm_of(node));
    if (is("ARG_MAX")) return index_of_largest(node), true;
    if (is("SOFTMAX")) return give(softmax_of(node, function::softmax, node.template option<float>(0)));
    if (is("LOG_SOFTMAX")) return give(softmax_of(node, function::log_softmax, 1));

    if (is("RESHAPE") || is("SQUEEZE") || is("EXPAND_DIMS") || is("QUANTIZE")) return give(unchanged(node));
    if (is("DEQUANTIZE")) return dequantize(node), true;
    if (is("TRANSPOSE"))
        return give(node.build.transpose(node.signal(), node.file.integers_of(node.input(1))));
    if (is("SLICE")) return give(slice(node));
    if (is("STRIDED_SLICE")) return give(strided_slice(node));
    if (is("SPLIT")) return split(node, node.signal(1), first_of(0)), true;
    if (is("SPLIT_V")) return split(node, node.signal(), first_of(2)), true;
    if (is("UNPACK")) return split(node, node.signal(), node.option(1)), true;
    if (is("CONCATENATION")) return give(concatenation(node, node.option(0), false));
    if (is("PACK")) return give(concatenation(node, node.option(1), true));
    if (is("REVERSE_V2")) return give(reverse(node));
    if (is("TILE")) return give(tile(node));
    if (is("RESIZE_NEAREST_NEIGHBOR")) return give(enlarge(node));
    if (is("DEPTH_TO_SPACE")) return give(swap_blocks(node, true));
    if (is("SPACE_TO_DEPTH")) return give(swap_blocks(node, false));
    if (is("PAD")) return give(pad(node));
    return false;
}

} // namespace foregone::tflite
