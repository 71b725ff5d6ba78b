#pragma once

/// A recurrent layer in integers. Its weights and the two things that they multiply, the inputs and h, have 8
/// bits. The gates and the state have 15 binary places, so that a state which changes slowly still does.

#include <foregone/kernels/int8/dense.hpp>
#include <foregone/kernels/int8/rows.hpp>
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
    template <class Entry = std::int16_t, kernels::int8::sum_or_lanes V>
    FOREGONE_INLINE static constexpr V tanh(V z) {
        constexpr int between = places - 4;
        const V magnitude = z < 0 ? -z : z, size = magnitude < 6 * one ? magnitude : 6 * one - 1;
        const auto [below, above] = kernels::int8::look_up_two(samples<Entry>.of, size >> between);
        const V value =
            below + (((above - below) * (size & ((1 << between) - 1)) + (1 << between) / 2) >> between);
        return z < 0 ? -value : value;
    }

    template <kernels::int8::sum_or_lanes V>
    FOREGONE_INLINE static constexpr V sigmoid(V z) {
        return (one + tanh(z / 2)) >> 1;
    }

    /// A gate has 16 bits. Lanes have no long product, so they take the value in two parts.
    template <kernels::int8::sum_or_lanes V>
    FOREGONE_INLINE static constexpr V times(V gate, V value) {
        if constexpr (kernels::int8::many_sums<V>)
            return gate * (value >> places) + ((gate * (value & (one - 1)) + one / 2) >> places);
        else
            return static_cast<V>((std::int64_t{gate} * value + one / 2) >> places);
    }

    template <real Limit>
    static constexpr std::int32_t clip(std::int32_t z) {
        constexpr auto most = static_cast<std::int32_t>(detail::smaller<double>(Limit.value, one) * one);
        return detail::clamped(z, -most, most);
    }

    template <std::size_t Width, bool Brief = false>
    FOREGONE_INLINE static constexpr void map(auto* out, const auto& function, const auto*... in) {
        kernels::int8::map<Width>(out, function, in...);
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
        constexpr std::size_t lanes = kernels::int8::long_lanes;
        const auto level = [](auto sum, auto multiplier, auto shift, auto bias) FOREGONE_INT8_INLINE {
            return kernels::int8::long_rescale<limit, decltype(sum)>(sum, multiplier, shift & 63, bias);
        };
        kernels::int8::multiply(weights, x, [&](std::size_t s, std::size_t, std::int32_t sum) {
            levels[s] = lanes > 1 ? sum : level(sum, multipliers[s], shifts[s], biases[s]);
        });
        if constexpr (lanes > 1)
            kernels::int8::map<Sums, lanes>(levels, level, levels, +multipliers, +shifts, +biases);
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
    static constexpr steps part_cost = steps{(2 * terms + 110) * sums};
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
        using gates = fixed_point_gates;
        if constexpr (cell::needs_only_sum)
            gates::map<sums>(+a, [](auto one, auto other) { return one + other; }, +a, +b);
        cell::template advance<units, gates>(+a, +b, +memory.cells);
        gates::map<units>(
            +memory.hidden, [](auto h) { return gates::times(decltype(h){} + 127, h); }, +memory.cells);
        const auto code_of = [](auto h, auto gain, auto centre) {
            return kernels::int8::clamp(gates::times(gain, h - centre), INT8_MIN, INT8_MAX);
        };
        gates::map<units>(y, code_of, +memory.cells, +gains, +centres);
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
