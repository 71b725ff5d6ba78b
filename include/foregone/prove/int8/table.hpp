#pragma once

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/quantize/int8/activations.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

/// An `int8_table`, held between two lines parallel to its chord. One that falls to a lowest code and then
/// rises, or only rises, is read in a few blocks, each of which lies between its first and last code. Any
/// other is read entry by entry.
template <class Layer>
struct table_relaxation : unitwise_relaxation<Layer::outputs> {
    static constexpr int most_blocks = 64, half = int8_table::size / 2;
    static constexpr steps block_cost = 9, relax_cost = 600 * Layer::outputs;
    static constexpr double norm = code_span<std::int8_t>;

    const std::int8_t* entries; ///< From level 0.
    int bottom = -half;         ///< The level after the last fall.
    bool turns_once = true;
    steps unit_cost = 124 + most_blocks * block_cost;

    constexpr explicit table_relaxation(const Layer& layer) : entries(layer.activation.codes + half) {
        for (int level = 1 - half; level < half; ++level)
            if (entries[level] < entries[level - 1]) bottom = level;
        for (int level = 1 - half; level < bottom; ++level)
            turns_once = turns_once && entries[level] <= entries[level - 1];
        if (!turns_once) unit_cost = int8_table::size * block_cost;
    }

    constexpr bool relax(std::size_t u, const interval* levels, interval* codes, auto& known) const {
        const auto [low, high] = integers_in(levels[u]);
        reading read{entries[high] - entries[low], high > low ? high - low : 1};
        const int block = turns_once ? read.run / most_blocks + 1 : 1;
        if (low < bottom) read.template take_in<false>(entries, low, smaller<int>(high, bottom - 1), block);
        read.template take_in<true>(entries, larger<int>(low, bottom), high, block);

        const double length = read.run;
        codes[u] = between(read.codes.low, read.codes.high);
        known.lines[u] =
            bounding_lines::padded({read.rise / length, read.offsets.low / length},
                                   {read.rise / length, read.offsets.high / length}, levels[u], 0);
        return true;
    }

private:
    /// What some entries show, beside a chord of this `rise` and `run`.
    struct reading {
        int rise, run;
        integer_range codes{INT8_MAX, INT8_MIN};
        integer_range offsets{INT32_MAX, INT32_MIN}; ///< code·run − level·rise

        template <bool Rises>
        constexpr void take_in(const std::int8_t* table, int from, int to, int block) {
            for (int first = from; first <= to; first += block) {
                const int last = first + block <= to ? first + block - 1 : to;
                const int lowest = +table[Rises ? first : last], highest = +table[Rises ? last : first];
                const int least = lowest * run - (rise < 0 ? first : last) * rise;
                const int most = highest * run - (rise < 0 ? last : first) * rise;
                codes = {lowest < codes.low ? lowest : codes.low,
                         highest > codes.high ? highest : codes.high};
                offsets = {least < offsets.low ? least : offsets.low,
                           most > offsets.high ? most : offsets.high};
            }
        }
    };
};

} // namespace foregone::proving
