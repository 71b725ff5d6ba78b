#pragma once

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/quantize/int8/activations.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

/// An `int8_table`, held between two lines parallel to its chord. One that never falls is read in a few
/// blocks, each of which lies between its first and last code. Any other is read entry by entry.
template <class Layer>
struct table_relaxation : unitwise_relaxation<Layer::outputs> {
    static constexpr int most_blocks = 64;
    static constexpr steps block_cost = 9, relax_cost = 600 * Layer::outputs;
    static constexpr double norm = code_span<std::int8_t>;

    const std::int8_t* entries; ///< From level 0.
    bool never_falls = true;
    steps unit_cost = 124 + most_blocks * block_cost;

    constexpr explicit table_relaxation(const Layer& layer)
        : entries(layer.activation.codes + int8_table::size / 2) {
        for (std::int32_t k = 1; k < int8_table::size; ++k)
            never_falls = never_falls && layer.activation.codes[k - 1] <= layer.activation.codes[k];
        if (!never_falls) unit_cost = int8_table::size * block_cost;
    }

    constexpr bool relax(std::size_t u, const interval* levels, interval* codes, auto& known) const {
        const auto [low, high] = integers_in(levels[u]);
        const int rise = entries[high] - entries[low];
        const int run = high > low ? high - low : 1;
        const int block = never_falls ? run / most_blocks + 1 : 1;
        integer_range seen{INT8_MAX, INT8_MIN};
        integer_range offsets{INT32_MAX, INT32_MIN}; // code·run − level·rise
        for (int first = low; first <= high; first += block) {
            const int last = first + block <= high ? first + block - 1 : high;
            const int least = entries[first] * run - last * rise;
            const int most = entries[last] * run - first * rise;
            seen = {entries[first] < seen.low ? entries[first] : seen.low,
                    entries[last] > seen.high ? entries[last] : seen.high};
            offsets = {least < offsets.low ? least : offsets.low, most > offsets.high ? most : offsets.high};
        }
        const double length = run;
        codes[u] = between(seen.low, seen.high);
        known.lines[u] = bounding_lines::padded({rise / length, offsets.low / length},
                                                {rise / length, offsets.high / length}, levels[u], 0);
        return true;
    }
};

} // namespace foregone::proving
