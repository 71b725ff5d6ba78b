#pragma once

/// An int8 recurrent layer, in the real numbers that its fixed-point gates and states stand for.

#include <foregone/prove/int8/layers.hpp>
#include <foregone/prove/relax/recurrence.hpp>
#include <foregone/quantize/int8/recurrent.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

template <class Float>
using int8_recurrent_layer = quantized_layer<Float, int8_recurrent<Float>>;

template <class Float>
struct recurrence_of<int8_recurrent_layer<Float>> {
    using layout = Float;
    using scalar = std::int32_t;
    using integers = int8_recurrent<Float>;
    static constexpr std::size_t channels = integers::channels;
    static constexpr double place = double{1} / fixed_point_gates::one, hidden_codes = 127;

    /// Each bias is held to this, and so are the terms of a sum. Beyond twice as much the code would clamp.
    static constexpr double largest_sum = (decltype(integers::of_input)::limit - 4) * place / 2;
    static constexpr double hidden_error = 0.5 / hidden_codes, clip_error = place;

    /// A chord over a sixteenth is within (1/16)²/8·max|tanh″| of tanh, which is 12.4 places. Two roundings
    /// and the cut at 6 add less than 2 more. The sigmoid has half of that, and 1.
    static constexpr double gate_error = 16 * place;

    static constexpr double weight(const integers& layer, std::size_t term, std::size_t sum) {
        return term < channels ? times(layer.of_input.weight(term, sum), unit(layer.of_input, sum))
                               : times(hidden_codes * layer.of_state.weight(term - channels, sum),
                                       unit(layer.of_state, sum));
    }

    static constexpr double bias(const integers& layer, std::size_t reads, std::size_t sum) {
        const double of_input = reads == 2 ? 0 : layer.of_input.biases[sum],
                     of_state = reads == 1 ? 0 : layer.of_state.biases[sum];
        return times(of_input + of_state, place);
    }

    /// Each of at most two shifts rounds down.
    static constexpr double sum_rounding(std::size_t /*terms*/, double /*size*/) { return 2 * place; }
    static constexpr double product_rounding(double /*size*/) { return place / 2; }

private:
    static constexpr double unit(const auto& sums, std::size_t sum) {
        return sums.multipliers[sum] * place / static_cast<double>(std::uint64_t{1} << sums.shifts[sum] % 64);
    }
};

/// From h to the codes of the outputs.
template <class Float>
struct state_encoding {
    static constexpr std::size_t width = Float::outputs, period = Float::units;
    const int8_recurrent<Float>* layer;

    static constexpr bool cannot_overflow(std::size_t /*unit*/) { return !Float::gives::with_cell; }

    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const double gain = layer->gains[u % period];
        return {
            {gain, -gain * layer->centres[u % period] / fixed_point_gates::one}, all_codes<std::int8_t>, 0.5};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval h) const {
        return line_of(u).whole_range(h);
    }
};

template <class Float>
struct layer_relaxations<int8_arithmetic, int8_recurrent_layer<Float>> {
    using of_form = relaxations<recurrent_relaxation<int8_recurrent_layer<Float>>>;
    using of_activation = relaxations<saturating_line_relaxation<state_encoding<Float>>>;
};

} // namespace foregone::proving
