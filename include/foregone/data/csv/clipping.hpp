#pragma once

/// Telling a clipped signal from a marker. Both repeat one value at the end of a column's range, often 32767.
/// But the readings behind a marker go on as ever, while a sensor that has just been overdriven still swings.

#include <foregone/math/elementary.hpp>

#include <cstddef>

namespace foregone::csv {

/// The steps from each reading to the next, where neither is at an end of the range.
struct column_steps {
    /// A step of normal noise is so many times the mean about once in 700.
    static constexpr double swinging = 4;

    struct sum {
        double total = 0;
        std::size_t count = 0;
    };
    sum all{}, behind_end[2]{}; ///< The first step after the low end, and after the high.
    bool left_end[2]{}, has_previous = false;
    double previous = 0;

    constexpr void add(double number, double low, double high) {
        const bool inside = number > low && number < high;
        if (!inside) left_end[number >= high] = true;
        if (inside && has_previous) {
            const double step = math::magnitude(number / 0x1p64 - previous / 0x1p64); // No sum can overflow.
            all = {all.total + step, all.count + 1};
            for (std::size_t end = 0; (left_end[0] || left_end[1]) && end < 2; left_end[end++] = false)
                if (left_end[end])
                    behind_end[end] = {behind_end[end].total + step, behind_end[end].count + 1};
        }
        has_previous = inside;
        previous = number;
    }

    [[nodiscard]] constexpr bool swings_after(bool at_top) const {
        const sum& after = behind_end[at_top];
        return after.total * static_cast<double>(all.count) >
               swinging * all.total * static_cast<double>(after.count);
    }
};

} // namespace foregone::csv
