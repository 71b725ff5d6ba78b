#pragma once

/// Finding the input columns in which a few values lie far from the rest: glitches, or a long tail.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/conversion/sampling.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::detail {

/// How many evenly spaced rows stand for all: at a first look, and at a closer one.
inline constexpr std::size_t few_rows = 15, more_rows = 63;

/// A few values, kept in order.
struct sorted_sample {
    double values[more_rows]{};
    std::size_t count = 0;

    constexpr void add(double value) {
        std::size_t at = count++;
        for (; at > 0 && values[at - 1] > value; --at) values[at] = values[at - 1];
        values[at] = value;
    }

    [[nodiscard]] constexpr double median() const { return values[(count - 1) / 2]; }
};

/// One column's values, in bins by their distance from the median. Each octave reaches twice as far as the
/// one before, and the last has no end.
struct octave_histogram {
    /// Octave 8 reaches 512 deviations. In any wider range, half of the values would share one code.
    static constexpr std::size_t octaves = 10;

    /// Beyond 16 deviations, which is 11 standard deviations of a normal distribution.
    static constexpr std::size_t first_outlying = 4;

    double median = 0;
    double deviation = 0;             ///< the median distance from it, of the values that differ from it
    std::size_t farthest = 0;         ///< the last octave that holds a value
    std::size_t counts[2][octaves]{}; ///< below the median, and above

    [[nodiscard]] constexpr bool has_outliers() const { return farthest >= first_outlying; }

    /// The last octave that holds a value which is no outlier.
    [[nodiscard]] constexpr std::size_t last_ordinary() const {
        std::size_t octave = first_outlying - 1;
        while (octave > 0 && counts[0][octave] + counts[1][octave] == 0) --octave;
        return octave;
    }

    [[nodiscard]] constexpr std::size_t octave_of(double value) const {
        if (deviation == 0) return value == median ? 0 : first_outlying;
        std::size_t octave = 0;
        for (double half = math::magnitude(value - median) / 2; half > deviation && octave + 1 < octaves;
             half /= 2)
            ++octave;
        return octave;
    }

    /// The part of the column's `whole` range that lies within an octave's reach.
    [[nodiscard]] constexpr extent up_to(std::size_t octave, extent whole) const {
        if (octave >= farthest) return whole;
        const double reach = FOREGONE_UNFUSED(deviation * (2 << octave));
        return {larger(whole.low, median - reach), smaller(whole.high, median + reach)};
    }
};

/// A histogram with no counts yet, for the `rows` values `value_at(row)` whose range is `whole`. Its
/// median and deviation are those of a sample.
constexpr octave_histogram empty_histogram(const auto& value_at, std::size_t rows, extent whole,
                                           std::size_t sample) {
    const std::size_t parts = smaller(rows, sample);
    sorted_sample values, distances;
    for (std::size_t k = 0; k < parts; ++k) values.add(value_at(k * rows / parts));
    octave_histogram made{values.median()};

    // The first value that differs, in each part of the rows. The cap keeps this within one slice.
    const std::size_t tries = smaller<std::size_t>(rows, 16'384) / parts;
    for (std::size_t k = 0; k < parts; ++k)
        for (std::size_t r = k * rows / parts, end = r + tries; r < end; ++r)
            if (const double value = value_at(r); value != made.median) {
                distances.add(math::magnitude(value - made.median));
                break;
            }

    // If only one of many differs, it may be an outlier itself, and leaves the deviation at zero.
    if (distances.count > (rows < few_rows ? 0 : 1)) made.deviation = distances.median();
    made.farthest = larger(made.octave_of(whole.low), made.octave_of(whole.high));
    return made;
}

/// The job that makes a histogram of each input. Only those with outliers are filled, so most columns cost a
/// look at a few rows.
template <data_source Data>
struct outlier_search {
    static constexpr steps look_cost = 8, count_cost = 30;

    /// Of sorting twice.
    static constexpr steps sample_cost(std::size_t rows) { return 100 + 2 * static_cast<steps>(rows * rows); }

    const Data& data;
    const observed<Data::inputs>& seen;

    struct state {
        octave_histogram columns[Data::inputs];
        std::size_t column = 0;
        std::size_t row = 0;
        bool found = false;
        steps spent = 0;
    };

    /// If every column has outliers.
    [[nodiscard]] constexpr steps most_work() const {
        return steps{Data::inputs} * (sample_cost(few_rows) + sample_cost(more_rows) +
                                      (5 * look_cost + count_cost) * static_cast<steps>(data.size()));
    }

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.column == Data::inputs; }

    constexpr void advance(state& now, steps budget) const {
        const steps end = now.spent + smaller(budget, most_work());
        const auto value_at = [&](std::size_t r) {
            now.spent += look_cost;
            return static_cast<double>(data.rows[r].inputs.cells[now.column]);
        };
        while (now.spent < end && !done(now)) {
            octave_histogram& histogram = now.columns[now.column];
            if (const extent whole{seen.low[now.column], seen.high[now.column]};
                now.row == 0 && whole.width() > 0) {
                const auto look_at = [&](std::size_t sample) {
                    now.spent += sample_cost(smaller(sample, data.size()));
                    return empty_histogram(value_at, data.size(), whole, sample);
                };
                // The first look may be an octave out.
                if (look_at(few_rows).farthest + 1 >= octave_histogram::first_outlying)
                    if (const octave_histogram made = look_at(more_rows); made.has_outliers())
                        histogram = made;
            }
            if (histogram.has_outliers()) {
                const double value = value_at(now.row++);
                ++histogram.counts[value > histogram.median][histogram.octave_of(value)];
                now.found = true;
                now.spent += count_cost;
            }
            if (now.row % data.size() == 0) {
                now.row = 0;
                ++now.column;
            }
        }
    }
};

} // namespace foregone::detail
