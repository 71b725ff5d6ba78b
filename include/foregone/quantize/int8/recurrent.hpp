#pragma once

/// A recurrent layer in integers. Its weights and the two things that they multiply, the inputs and h, have 8
/// bits. The gates and the state have 15 binary places, so that a state which changes slowly still does.

#include <foregone/kernels/int8/dense.hpp>
#include <foregone/math/exponential.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

struct fixed_point_gates {
    static constexpr int places = 15;
    static constexpr std::int32_t one = 1 << places;

    /// Between the values at every sixteenth up to 6. It stays below 1, so an LSTM's c stays below 2¹⁵.
    template <class Entry = std::int16_t>
    static constexpr std::int32_t tanh(std::int32_t z) {
        constexpr int between = places - 4;
        const std::int32_t size = detail::smaller(z < 0 ? -z : z, 6 * one - 1);
        const Entry* const below = samples<Entry>.of + (size >> between);
        const std::int32_t value =
            below[0] + (((below[1] - below[0]) * (size % (1 << between)) + (1 << between) / 2) >> between);
        return z < 0 ? -value : value;
    }

    static constexpr std::int32_t sigmoid(std::int32_t z) { return (one + tanh(z / 2)) / 2; }

    static constexpr std::int32_t times(std::int32_t gate, std::int32_t value) {
        return static_cast<std::int32_t>((std::int64_t{gate} * value + one / 2) >> places);
    }

    template <real Limit>
    static constexpr std::int32_t clip(std::int32_t z) {
        constexpr auto most = static_cast<std::int32_t>(detail::smaller<double>(Limit.value, one) * one);
        return detail::clamped(z, -most, most);
    }

    template <std::size_t Width, bool Brief = false>
    static constexpr void map(std::int32_t* out, const auto& function, const auto*... in) {
        for (std::size_t c = 0; c < Width; ++c) out[c] = function(in[c]...);
    }

private:
    /// As a template it is computed only where it is used.
    template <class Entry>
    static constexpr auto samples = [] {
        struct {
            Entry of[6 * 16 + 1];
        } table{};
        for (int k = 0; Entry & entry : table.of)
            entry = static_cast<Entry>(
                detail::smaller(detail::nearest(math::tanh(k++ / double{16}) * one), one - 1));
        return table;
    }();
};

/// A dense product whose results have the places of the gates.
template <std::size_t Inputs, std::size_t Sums>
struct gate_sums {
    static constexpr std::size_t terms = Inputs, filters = Sums;

    /// Far past where any gate is flat, and far from overflow.
    static constexpr std::int32_t limit = 1 << 28;

    std::int32_t biases[Sums]{};
    std::uint16_t multipliers[Sums]{};
    std::uint8_t shifts[Sums]{}; ///< Only the lowest six bits count.
    kernels::int8::dense_weights<Inputs, Sums> weights{};

    [[nodiscard]] constexpr int weight(std::size_t term, std::size_t filter) const {
        return weights(term, filter);
    }

    constexpr void run(const std::int8_t* x, std::int32_t* levels) const {
        kernels::int8::multiply(weights, x, [&](std::size_t s, std::size_t, std::int32_t sum) {
            const std::int64_t level = (std::int64_t{sum} * multipliers[s] >> shifts[s] % 64) + biases[s];
            levels[s] = static_cast<std::int32_t>(detail::clamped<std::int64_t>(level, -limit, limit));
        });
    }

    friend constexpr bool operator==(const gate_sums&, const gate_sums&) = default;
};

/// The recurrent product reads 127·h. The outputs have codes of their own, which span the range that each
/// unit took.
template <class Layer>
struct int8_recurrent {
    using form = forms::recurrent;
    using code = std::int8_t;
    using cell = typename Layer::cell;
    static constexpr std::size_t inputs = Layer::inputs, outputs = Layer::outputs, terms = Layer::terms;
    static constexpr std::size_t units = Layer::units, channels = Layer::input_shape::channels,
                                 sums = cell::gates * units;
    static constexpr std::size_t multiply_accumulates = Layer::multiply_accumulates;
    static constexpr std::size_t parts = Layer::input_shape::positions;
    static constexpr steps part_cost = steps{(2 * terms + 70) * sums};
    static constexpr coding<double> hidden_codes{-128 / double{127}, 1 / double{127}};

    struct state {
        std::int32_t cells[cell::states * units]{};
        alignas(4) code hidden[units]{};
    };

    static constexpr std::size_t scratch_bytes = sizeof(state) + 2 * sums * sizeof(std::int32_t);

    gate_sums<channels, sums> of_input;
    gate_sums<units, sums> of_state;
    std::int16_t centres[units]{}; ///< the h of the code 0
    std::int16_t gains[units]{};   ///< codes for an h of 1

    constexpr void step(state& memory, const code* x, code* y) const {
        std::int32_t a[sums], b[sums];
        of_input.run(x, a);
        of_state.run(memory.hidden, b);
        for (std::size_t s = 0; s < sums && cell::needs_only_sum; ++s) a[s] += b[s];
        cell::template advance<units, fixed_point_gates>(+a, +b, +memory.cells);
        for (std::size_t u = 0; u < units; ++u) {
            memory.hidden[u] = static_cast<code>(fixed_point_gates::times(127, memory.cells[u]));
            y[u] = static_cast<code>(detail::clamped<std::int32_t>(
                fixed_point_gates::times(gains[u], memory.cells[u] - centres[u]), INT8_MIN, INT8_MAX));
        }
    }

    constexpr void run_between(state& memory, const code* x, code* y, std::size_t first,
                               std::size_t last) const {
        for (std::size_t t = first; t < last; ++t)
            step(memory, x + t * channels, outputs > units ? y + t * units : y);
    }

    constexpr void forward(const code* x, code* y) const {
        state memory;
        run_between(memory, x, y, 0, parts);
    }

    [[gnu::noinline, gnu::flatten]] constexpr void forward_out_of_line(const code* x, code* y) const {
        forward(x, y);
    }

    friend constexpr bool operator==(const int8_recurrent&, const int8_recurrent&) = default;
};

} // namespace foregone
