#pragma once

/// How far the values of an input lie from their median, in multiples of their median deviation. Unlike a
/// mean and a standard deviation, those two take no notice of a few far values.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/calibration/statistics.hpp>

#include <cstddef>

namespace foregone::detail {

/// How many evenly spaced values stand for all: at a first look, and at a closer one.
inline constexpr std::size_t small_sample = 15, large_sample = 63;

/// A few values, kept in order.
struct sorted_sample {
    double values[large_sample]{};
    std::size_t count = 0;

    constexpr void add(double value) {
        std::size_t at = count++;
        for (; at > 0 && values[at - 1] > value; --at) values[at] = values[at - 1];
        values[at] = value;
    }

    [[nodiscard]] constexpr double median() const { return values[(count - 1) / 2]; }
};

/// Rows, in bins by their distance from the median. Octave k reaches 2ᵏ⁺¹ deviations, and the last has no
/// end.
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

    /// The part of the `whole` range that lies within an octave's reach.
    [[nodiscard]] constexpr value_range up_to(std::size_t octave, value_range whole) const {
        if (octave >= farthest) return whole;
        const double reach = FOREGONE_UNFUSED(deviation * (2 << octave));
        return {larger(whole.low, median - reach), smaller(whole.high, median + reach)};
    }

    /// The value by which a row is binned: the farthest of its inputs from `first` on, `Period` apart.
    template <std::size_t Period, class Row>
    [[nodiscard]] constexpr double farthest_in(const Row& row, std::size_t first) const {
        auto found = static_cast<double>(row.cells[first]);
        for (std::size_t i = first + Period; i < Row::extent; i += Period)
            if (const auto value = static_cast<double>(row.cells[i]);
                math::magnitude(value - median) > math::magnitude(found - median))
                found = value;
        return found;
    }
};

/// A histogram with no counts yet, for the `count` values `value_at(index)` whose range is `whole`. Its
/// median and deviation are those of a sample.
constexpr octave_histogram empty_histogram(const auto& value_at, std::size_t count, value_range whole,
                                           std::size_t sample) {
    const std::size_t parts = smaller(count, sample);
    sorted_sample values, distances;
    for (std::size_t k = 0; k < parts; ++k) values.add(value_at(k * count / parts));
    octave_histogram made{values.median()};

    // The first value that differs, in each part. The cap keeps two such looks within one slice.
    constexpr std::size_t most_tries = 16'384;
    const std::size_t tries = smaller(count, most_tries) / parts;
    for (std::size_t k = 0; k < parts; ++k)
        for (std::size_t index = k * count / parts, end = index + tries; index < end; ++index)
            if (const double value = value_at(index); value != made.median) {
                distances.add(math::magnitude(value - made.median));
                break;
            }

    // If only one of many differs, it may be an outlier itself, and leaves the deviation at zero.
    if (distances.count > (count < small_sample ? 0 : 1)) made.deviation = distances.median();
    made.farthest = larger(made.octave_of(whole.low), made.octave_of(whole.high));
    return made;
}

} // namespace foregone::detail
