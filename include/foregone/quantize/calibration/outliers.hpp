#pragma once

/// Finding the inputs in which a few values lie far from the rest: glitches, or a long tail. Inputs that
/// share a coding are taken together. For each coding:
///
/// 1. Take the median and the deviation of a small sample. If the whole range is near, that is all.
/// 2. Otherwise take them from a larger one.
/// 3. If the range still has outliers, count every row into a histogram.

#include <foregone/data/dataset.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/calibration/histogram.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::detail {

template <data_source Data, std::size_t Period>
struct outlier_search {
    static constexpr std::size_t repeats = Data::inputs / Period;
    static constexpr steps look_cost = 8, count_cost = 30 + look_cost * steps{repeats};

    /// Of sorting twice.
    static constexpr steps sample_cost(std::size_t size) { return 100 + 2 * static_cast<steps>(size * size); }

    const Data& data;
    const signal_statistics<Data::inputs, Period>& seen;

    struct state {
        octave_histogram histograms[Period];
        std::size_t coding = 0;
        std::size_t row = 0;
        bool found = false;
        steps spent = 0;
    };

    /// If every input has outliers. Each of the two samples looks at a value twice at most.
    [[nodiscard]] constexpr steps most_work() const {
        return steps{Period} *
               (sample_cost(small_sample) + sample_cost(large_sample) +
                (4 * look_cost * steps{repeats} + count_cost) * static_cast<steps>(data.size()));
    }

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.coding == Period; }

    constexpr void advance(state& now, steps budget) const {
        for (const steps end = now.spent + smaller(budget, most_work()); now.spent < end && !done(now);) {
            octave_histogram& histogram = now.histograms[now.coding];
            // The small sample may be an octave out. A rare category is no outlier.
            if (now.row == 0 && !categorical_inputs_of(data).has(now.coding) &&
                seen.low[now.coding] < seen.high[now.coding] &&
                sampled(now, small_sample).farthest + 1 >= octave_histogram::first_outlying)
                if (const octave_histogram made = sampled(now, large_sample); made.has_outliers())
                    histogram = made;
            if (histogram.has_outliers()) {
                const double value = histogram.farthest_in<Period>(inputs_at(data, now.row++), now.coding);
                ++histogram.counts[value > histogram.median][histogram.octave_of(value)];
                now.found = true;
                now.spent += count_cost;
            }
            if (now.row % data.size() == 0) {
                now.row = 0;
                ++now.coding;
            }
        }
    }

private:
    /// Each row starts one position further on, so that evenly spaced values do not all come from one.
    constexpr octave_histogram sampled(state& now, std::size_t sample) const {
        const auto value_at = [&](std::size_t index) {
            now.spent += look_cost;
            const std::size_t row = index / repeats;
            return static_cast<double>(
                inputs_at(data, row).cells[now.coding + (index + row) % repeats * Period]);
        };
        now.spent += sample_cost(smaller(sample, data.size() * repeats));
        return empty_histogram(value_at, data.size() * repeats, seen.range(now.coding), sample);
    }
};

} // namespace foregone::detail
