#pragma once

/// UNIDIRECTIONAL_SEQUENCE_LSTM. Its state is in two variables of the interpreter, which start as zeros.

#include <foregone/io/import/planned_recurrence.hpp>
#include <foregone/io/import/recurrent.hpp>
#include <foregone/io/tflite/context.hpp>

#include <cstdint>

namespace foregone::tflite {

/// The places of its inputs, where those of the four gates follow each other; and of its options.
struct lstm_input {
    enum {
        weights = 1,
        recurrent_weights = 5,
        peepholes = 9,
        biases = 12,
        projection = 16,
        state = 18,
        layer_norms = 20,
        end = 24
    };
};
struct lstm_option {
    enum { activation, cell_clip, projection_clip, time_major, asymmetric_inputs, diagonal };
};

/// Refuses whatever would change the equations.
constexpr importer::planned_recurrence lstm_cell_of(auto& node, int channels) {
    using importer::planned_recurrence;
    constexpr auto refusal = tflite_problem::unsupported_recurrence;
    constexpr std::uint8_t tanh_activation = 4;
    const auto limit = static_cast<double>(node.template option<float>(lstm_option::cell_clip));
    node.file.require(importer::magnitude_bits(limit) < importer::infinite_bits, tflite_problem::not_finite);
    node.file.require(node.template option<std::uint8_t>(lstm_option::activation) == tanh_activation &&
                          node.template option<std::uint8_t>(lstm_option::diagonal) == 0,
                      refusal);
    for (int k = lstm_input::weights; k < lstm_input::end; ++k) {
        const tensor_info given = node.input(k);
        const bool is_state = k >= lstm_input::state && k < lstm_input::layer_norms;
        const bool is_weight =
            k < lstm_input::peepholes || (k >= lstm_input::biases && k < lstm_input::projection);
        node.file.require_of(
            given,
            is_state    ? given.index >= 0 && !given.is_constant() && !node.graph.find(given.index)
            : is_weight ? given.is_constant() && (given.type == float32 || given.type == float16)
                        : given.index < 0,
            refusal);
    }

    const int units = node.input(lstm_input::recurrent_weights).shape.last();
    planned_recurrence cell{planned_recurrence::lstm_gates,
                            units,
                            !node.file.failed() && limit > 0 ? importer::as_written(limit) : 0,
                            {}};
    const auto read = [&](int k, const integers& shape) {
        const importer::tensor numbers = node.file.constant_of(node.input(k)).numbers;
        node.build.agree(numbers.shape() == shape);
        return importer::gate_weights::of(numbers);
    };
    for (int g = 0; g < cell.gates && !node.file.failed(); ++g) {
        cell.weights[cell.of_input][g] = read(lstm_input::weights + g, {2, {units, channels}});
        cell.weights[cell.of_state][g] = read(lstm_input::recurrent_weights + g, {2, {units, units}});
        cell.weights[cell.input_bias][g] = read(lstm_input::biases + g, {1, {units}});
    }
    return cell;
}

/// Each sequence of a batch gets a layer of its own.
constexpr view sequence_lstm(auto& node) {
    constexpr int largest_batch = 16; // One slice has time for so many.
    importer::builder& build = node.build;
    const view x = node.signal();
    const int batch = node.template option<std::uint8_t>(lstm_option::time_major) != 0 ? 1 : 0;
    const int length = x.shape.at[1 - batch], sequences = x.shape.at[batch], channels = x.shape.last();
    const importer::planned_recurrence cell = lstm_cell_of(node, channels);
    build.fits(sequences <= largest_batch);
    view all{};
    for (int s = 0; s < sequences && !node.file.failed() && build.agree(x.shape.count == 3); ++s) {
        const view own = build.reshape(build.slice(x, batch, s, 1), {2, {length, channels}});
        const view y = importer::recur(build, cell, own).all_steps;
        all = s == 0 ? y : build.concatenate(all, y, batch);
    }
    return all;
}

} // namespace foregone::tflite
