#pragma once

/// What a recurrent cell does to one unit in one step, as a list of operations. A cell's `advance` is written
/// for any arithmetic, so running it on numbers that only record what is done to them gives that list.

#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone::proving {

struct cell_program {
    enum class kind { state, hidden, weighted_sum, add, subtract, times, sigmoid, tanh, clip };

    /// A state has its number on the `left`. A weighted sum has its gate there, and on the `right` 1 if it
    /// reads the input, plus 2 if it reads the hidden state.
    struct operation {
        kind does;
        std::size_t left, right;
        bool is_tightened = false; ///< It is a result, or a linear one that goes into a curve or a product.
    };

    /// The result of an operation.
    struct value {
        cell_program* program;
        std::size_t index;

        friend constexpr value operator+(value a, value b) {
            return a.program->record(kind::add, a.index, b.index);
        }
        friend constexpr value operator-(value a, value b) {
            return a.program->record(kind::subtract, a.index, b.index);
        }
    };

    operation operations[32]{};
    std::size_t count = 0;
    std::size_t hidden = 0;   ///< h, as the weighted sums read it
    std::size_t results[2]{}; ///< the next state

    template <class Cell>
    static constexpr cell_program of() {
        cell_program made;
        value states[Cell::states], a[Cell::gates], b[Cell::gates]{};
        for (std::size_t k = 0; k < Cell::states; ++k) states[k] = made.record(kind::state, k, 0);
        made.hidden = made.record(kind::hidden, 0, 0).index;
        for (std::size_t gate = 0; gate < Cell::gates; ++gate) {
            a[gate] = made.record(kind::weighted_sum, gate, Cell::needs_only_sum ? 3 : 1);
            if (!Cell::needs_only_sum) b[gate] = made.record(kind::weighted_sum, gate, 2);
        }
        Cell::template advance<1, cell_program>(+a, +b, +states);
        for (std::size_t k = 0; k < Cell::states; ++k)
            made.operations[made.results[k] = states[k].index].is_tightened = true;
        return made;
    }

    /// Whether an operation is a + gate·(b − a), which lies between a and b.
    [[nodiscard]] constexpr bool is_blend(const operation& sum) const {
        if (sum.does != kind::add || operations[sum.right].does != kind::times) return false;
        const operation& change = operations[operations[sum.right].right];
        return change.does == kind::subtract && change.right == sum.left;
    }

    // The arithmetic that `advance` is given.
    static constexpr value sigmoid(value z) { return z.program->record(kind::sigmoid, z.index, z.index); }
    static constexpr value tanh(value z) { return z.program->record(kind::tanh, z.index, z.index); }
    static constexpr value times(value a, value b) {
        return a.program->record(kind::times, a.index, b.index);
    }
    template <real Limit>
    static constexpr value clip(value z) {
        return z.program->record(kind::clip, z.index, z.index);
    }
    template <std::size_t Width, bool Brief = false>
    static constexpr void map(value* out, const auto& function, const auto*... in) {
        for (std::size_t c = 0; c < Width; ++c) out[c] = function(in[c]...);
    }

    constexpr value record(kind does, std::size_t left, std::size_t right) {
        if (does >= kind::times) {
            tighten_if_linear(operations[left]);
            tighten_if_linear(operations[right]);
        }
        operations[count] = {does, left, right};
        return {this, count++};
    }

private:
    static constexpr void tighten_if_linear(operation& operand) {
        operand.is_tightened = operand.does >= kind::weighted_sum && operand.does < kind::times;
    }
};

} // namespace foregone::proving
