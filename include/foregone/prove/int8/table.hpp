#pragma once

/// Any function from a few hundred levels to codes, held between two lines parallel to its chord. One that
/// falls to a lowest code and then rises, or only rises, is read in a few blocks, each of which lies between
/// its first and last code. Any other is read entry by entry.
///
/// Its real function, for proofs of monotonicity, runs straight from the start of one block of the whole
/// table to the next.

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

/// A `Table` gives the `entries` of each unit, for the levels from −`half` up to `half`. They repeat after
/// `period` units, and reading one takes `entry_cost`.
template <class Table>
struct table_relaxation : unitwise_relaxation<Table::width> {
    static constexpr int most_blocks = 64, half = Table::half, segment = 2 * half / most_blocks;
    static constexpr steps block_cost = 9 + 2 * Table::entry_cost,
                           relax_cost = (60 * block_cost + 60) * Table::width;
    static constexpr std::size_t weight_count = Table::period * half * Table::entry_cost;
    static constexpr double norm = code_span<std::int8_t>;

    Table table;
    int bottom = -half; ///< The level after the last fall.
    bool turns_once = Table::period == 1;
    double deviation = 0; ///< of any entry from the real function
    steps unit_cost = 124 + most_blocks * block_cost;

    constexpr explicit table_relaxation(const auto& layer) : table{&layer} {
        for (std::size_t u = 0; u < Table::period; ++u) {
            const auto entries = table.entries(u);
            for (int first = -half; first < half; first += segment) {
                const int run = segment_end(first) - first, start = +entries[first],
                          rise = entries[first + run] - start;
                int most = 0;
                for (int step = 1, last = start; step <= run; ++step) {
                    const int code = +entries[first + step], away = (code - start) * run - step * rise;
                    most = away > most ? away : -away > most ? -away : most;
                    if (code < last) bottom = first + step;
                    last = code;
                }
                deviation = larger(deviation, static_cast<double>(most) / run + own_slack(norm));
            }
            for (int level = 1 - half; level < bottom && turns_once; ++level)
                turns_once = entries[level] <= entries[level - 1];
        }
        if (!turns_once) unit_cost = block_cost * 2 * half;
    }

    constexpr bool relax(std::size_t u, const interval* levels, interval* codes, auto& known) const {
        read(u, integers_in(levels[u]), 0, codes[u], known.lines[u]);
        return true;
    }

    constexpr bool relax_with_real_function(std::size_t u, const interval* levels, interval* codes,
                                            auto& known) const {
        read(u, around(levels[u]), deviation, codes[u], known.lines[u]);
        return true;
    }

    constexpr void relax_change(std::size_t u, change kind, const interval* levels, const auto& /*values*/,
                                const interval* dz, interval* da, auto& known) const {
        const auto entries = table.entries(u);
        const auto [low, high] = around(levels[u]);
        interval slopes = nothing;
        for (int first = low - (low + half) % segment; first <= high; first += segment) {
            const int last = segment_end(first);
            const double slope = static_cast<double>(entries[last] - entries[first]) / (last - first);
            slopes = hull(slopes, {slope, slope});
        }
        known.lines[u] =
            bounding_lines::of_product(widened(slopes, own_slack(norm)), dz[u], added_by(kind, deviation));
        da[u] = known.lines[u].over(dz[u]);
    }

private:
    static constexpr int segment_end(int first) { return smaller(first + segment, half - 1); }

    /// The levels of the table next to a range on either side.
    static constexpr integer_range around(interval levels) {
        const auto [low, high] = integers_in(levels);
        return {larger<std::int32_t>(low > levels.low ? low - 1 : low, -half),
                smaller<std::int32_t>(high < levels.high ? high + 1 : high, half - 1)};
    }

    constexpr void read(std::size_t u, integer_range levels, double error, interval& codes,
                        bounding_lines& lines) const {
        const auto entries = table.entries(u);
        const auto [low, high] = levels;
        reading found{entries[high] - entries[low], high > low ? high - low : 1};
        const int block = turns_once ? found.run / most_blocks + 1 : 1;
        if (low < bottom) found.template take_in<false>(entries, low, smaller<int>(high, bottom - 1), block);
        found.template take_in<true>(entries, larger<int>(low, bottom), high, block);

        const double length = found.run;
        codes = overlap(widened(between(found.codes.low, found.codes.high), error), all_codes<std::int8_t>);
        lines = bounding_lines::padded({found.rise / length, found.offsets.low / length},
                                       {found.rise / length, found.offsets.high / length}, between(low, high),
                                       error);
    }

    /// What some entries show, beside a chord of this `rise` and `run`.
    struct reading {
        int rise, run;
        integer_range codes{INT8_MAX, INT8_MIN};
        integer_range offsets{INT32_MAX, INT32_MIN}; ///< code·run − level·rise

        template <bool Rises>
        constexpr void take_in(const auto& entries, int from, int to, int block) {
            for (int first = from; first <= to; first += block) {
                const int last = first + block <= to ? first + block - 1 : to;
                const int lowest = +entries[Rises ? first : last], highest = +entries[Rises ? last : first];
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
