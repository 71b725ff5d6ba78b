#pragma once

/// Turning a recurrent layer into an `int8_recurrent`. Its gates have ranges of their own nature, so only its
/// outputs need calibration. A piece is one column of one of its two products.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/quantize/conversion/coded_units.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/int8/recurrent.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::detail {

template <class Graph, std::size_t Index>
struct layer_conversion<Graph, Index, int8_role::recurs> {
    using layer_type = typename Graph::template layer_type<Index>;
    using type = quantized_layer<layer_type, int8_recurrent<layer_type>>;

    static constexpr std::size_t pieces = 2 * type::sums, stored_weights = type::terms * type::sums;
    static constexpr steps piece_cost = 300 + 30 * steps{type::terms},
                           total_cost = steps{pieces} * piece_cost;

    type made{};
    bool proved = true;

    [[nodiscard]] static constexpr steps cost(std::size_t /*piece*/) { return piece_cost; }

    constexpr void convert(std::size_t piece, const layer_type& layer, const auto& seen, std::size_t rows,
                           auto& units) {
        constexpr signal_codings from = codings_of<Graph, Graph::wires.layers[Index].from[0]>;
        constexpr signal_codings to = codings_of<Graph, Index + 1>;
        const coded_unit hidden = coded_unit::of(type::hidden_codes, 0);
        if (const std::size_t u = piece % to.period; piece < type::units)
            units[to.first + u] = coded_unit::of(lay_out(piece, seen.range(u)), seen.mean(u, rows));
        constexpr bool has_bias = !type::cell::needs_only_sum;
        if (piece < type::sums)
            write(made.of_input, piece, layer.parameters.rows, has_bias,
                  [&](std::size_t c) { return units[from.of(c)]; });
        else
            write(made.of_state, piece - type::sums, layer.parameters.rows + type::channels + has_bias, true,
                  [&](std::size_t) { return hidden; });
    }

private:
    /// A quarter past the range on each side, since a stream's state may settle further out than a window's.
    constexpr coding<double> lay_out(std::size_t unit, value_range seen) {
        constexpr double one = fixed_point_gates::one;
        const double margin = seen.width() / 4;
        value_range range{larger<double>(seen.low - margin, -1), smaller<double>(seen.high + margin, 1)};
        if (int8_plan_of<Graph>.holds_zero[Index + 1]) range = range.with(0);
        made.centres[unit] = static_cast<std::int16_t>(range.middle() * (one - 1));
        made.gains[unit] = static_cast<std::int16_t>(254 / larger<double>(range.width(), 0x1p-6));
        const double step = double{1} / made.gains[unit];
        return {made.centres[unit] / one + FOREGONE_UNFUSED(step * lowest_code<std::int8_t>), step};
    }

    /// As in a dense layer, the multiplier is chosen first, and the bias makes the sum right at the inputs'
    /// means.
    template <std::size_t Terms, std::size_t Sums>
    constexpr void write(gate_sums<Terms, Sums>& into, std::size_t s, const auto* rows, bool has_bias,
                         const auto& input) {
        constexpr double one = fixed_point_gates::one;
        const auto weight = [&](std::size_t k) { return static_cast<double>(rows[k].cells[s]); };
        double heaviest = 0;
        for (std::size_t k = 0; k < Terms; ++k)
            heaviest = larger(heaviest, math::magnitude(weight(k) * input(k).step));

        double multiplier = heaviest * one / kernels::int8::largest_weight, unit = 1;
        for (; multiplier < UINT16_MAX / 2 && into.shifts[s] < 62; multiplier *= 2, unit /= 2)
            ++into.shifts[s];
        proved = proved && multiplier < UINT16_MAX;
        into.multipliers[s] = static_cast<std::uint16_t>(smaller<double>(multiplier + 1, UINT16_MAX));
        const double step = into.multipliers[s] * unit / one;

        int codes[Terms];
        double z = has_bias ? weight(Terms) : 0;
        for (std::size_t k = 0; k < Terms; ++k) {
            codes[k] = nearest(clamped<double>(weight(k) * input(k).step / step, -127, 127));
            z += FOREGONE_UNFUSED(weight(k) * input(k).mean) -
                 FOREGONE_UNFUSED(codes[k] * step * input(k).mean_code);
        }
        into.weights.set(s, codes);
        into.biases[s] = nearest(clamped<double>(z * one, -into.limit, into.limit));
    }
};

} // namespace foregone::detail
