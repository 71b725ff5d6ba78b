#pragma once

/// What a plan knows of its recurrent layers.

#include <foregone/io/import/tensor.hpp>

namespace foregone::importer {

/// Where the weights from each input to each unit of one gate lie. Left as it is, it holds zeros.
struct gate_weights {
    encoding type;
    unsigned char file;
    int offset, unit_stride, input_stride;

    /// Of a matrix of the shape (units, inputs).
    static constexpr gate_weights of(const tensor& matrix) {
        return {matrix.type, matrix.file, matrix.offset, matrix.axes[0].stride, matrix.axes[1].stride};
    }
};

/// A GRU or an LSTM, with its gates in the order of layers/recurrent_cells.hpp.
struct planned_recurrence {
    enum parts { of_input, input_bias, of_state, state_bias, part_count };
    static constexpr int gru_gates = 3, lstm_gates = 4;

    int gates, units;
    double cell_limit; ///< To which an LSTM's c is clipped, unless it is 0.
    gate_weights weights[part_count][lstm_gates];

    [[nodiscard]] constexpr bool is_lstm() const { return gates == lstm_gates; }
    [[nodiscard]] constexpr int parameters(int channels) const {
        return (channels + units + (is_lstm() ? 1 : 2)) * gates * units;
    }
};

/// What tells of a recurrent layer that a file has written out, for the error if it cannot be imported.
struct signs_of_recurrence {
    int sigmoids, tanhs; ///< Operators in the file.
    bool has_loop;

    /// Each step of an LSTM has three sigmoids and two tanhs, and of a GRU two and one.
    [[nodiscard]] constexpr bool is_unrolled() const {
        return tanhs >= 2 && sigmoids >= tanhs + 2 && sigmoids <= 2 * tanhs + 2;
    }
};

} // namespace foregone::importer
