#pragma once

/// Finding a marker for missing values that nobody declared, such as -200 among temperatures.
///
/// A marker is at one end of its column, behind a gap. So are the values of a heavy tail, but there the gaps
/// before it are wide too; and so is a second mode, but that has many values. For each column:
///
/// 1. Compare its two ends with a few rows. That clears nearly every column.
/// 2. Otherwise gather, from all rows, the outermost different values at both ends.
/// 3. Judge the outermost two by their gap, against the spread of the rest and the width of its tail.
///    An end at which a signal clips is real (clipping.hpp).

#include <foregone/data/csv/clipping.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/rows/cell_reader.hpp>
#include <foregone/data/csv/rows/cut_line.hpp>
#include <foregone/data/csv/rows/progress.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace foregone::csv {

constexpr bool is_end_of_integers(double number) {
    const double size = number < 0 ? -number : number;
    return size == 0x1p15 - 1 || size == 0x1p16 - 1 || size == 0x1p24 - 1 || size == double{INT32_MAX} ||
           size == double{UINT32_MAX} || number == -127 || number == -128 || number == -0x1p15 ||
           number == -0x1p31;
}

/// Whether loggers and people choose such a number for a marker: nines, the end of an integer type, a round
/// negative number, or one beyond any measurement.
constexpr bool looks_like_marker(double number) {
    if (number < 99 && number > -1) return false;
    const double size = number < 0 ? -number : number;
    if (size >= 1e30_double || is_end_of_integers(number) || number == -1 || number == -999.25) return true;
    if (size >= 1e15_double) return false;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive, and only for a message
    auto digits = static_cast<long long>(size * 1000 + 0.5);
    while (digits % 10 == 0) digits /= 10;
    if (number <= -100 && digits < 10) return true;
    if (digits == 9) return number == -9;
    while (digits % 10 == 9) digits /= 10;
    return digits == 0;
}

/// The outermost different values at one end of a column, from the outside in, and how often each occurs.
struct column_end {
    static constexpr std::size_t judged = 2, tail_steps = 4, capacity = judged + tail_steps + 1;

    double direction = 1; ///< -1 at the low end.
    double values[capacity]{};
    std::size_t counts[capacity]{};
    std::size_t size = 0;

    constexpr void add(double number) {
        std::size_t at = size;
        while (at > 0 && (direction > 0 ? number > values[at - 1] : number < values[at - 1])) --at;
        if (at > 0 && values[at - 1] == number) return void(++counts[at - 1]);
        if (at == capacity) return;
        for (std::size_t k = size < capacity ? size++ : size - 1; k > at; --k)
            values[k] = values[k - 1], counts[k] = counts[k - 1];
        values[at] = number;
        counts[at] = 1;
    }

    /// How far `outer` lies beyond `inner`, halved, so that it cannot overflow.
    [[nodiscard]] constexpr double beyond(double outer, double inner) const {
        return direction * (outer / 2 - inner / 2);
    }

    /// Step 3, for value `k` of a column of so many `rows`. The factors are so large that a log-normal or a
    /// Pareto tail all but never reaches them; the surer a value's looks make it, the smaller they are.
    [[nodiscard]] constexpr bool stands_apart(std::size_t k, const column_end& other,
                                              std::size_t rows) const {
        if (k + 2 >= size || values[k] == 0 || rows < counts[0] + counts[k] * k + rows_in_a_pattern)
            return false;
        const double next = values[k + 1];
        std::size_t far = 0; // The other end may have markers too.
        while (far < judged && looks_like_marker(other.values[far]) &&
               beyond(next, other.values[far + 1]) > 0)
            ++far;
        const double gap = beyond(values[k], next), spread = beyond(next, other.values[far]);
        const double tail =
            detail::smaller(spread, beyond(next, values[detail::smaller(k + 1 + tail_steps, size - 1)]));
        const bool repeated = counts[k] >= 3;
        if (!looks_like_marker(values[k]))
            return repeated && 10 * counts[k] <= rows && size == capacity && gap / 8 > spread &&
                   gap / 64 > tail;
        if (values[k] < 0 && next >= 0) return gap / 2 > tail;
        if (size < capacity) return gap / 16 > tail; // A few levels may well be powers of ten.
        return repeated ? gap > spread / 2 && gap / 8 > tail : gap > spread && gap / 16 > tail;
    }
};

struct far_value {
    bool found = false;
    std::size_t field = 0;
    double value = 0;
    position where{}; ///< Unknown for a value that is not the outermost.

    /// By the layout of its file.
    [[nodiscard]] constexpr csv_fault fault_in(const layout& schema) const {
        return {csv_problem::undeclared_marker, where.line, schema.column_of(field), where.file};
    }
};

template <data_source Data>
struct marker_search {
    static constexpr std::size_t fields = Data::inputs + Data::targets, sample = 16;

    const Data& data;
    const field_ranges<fields>& ranges;

    struct state {
        far_value result{};
        std::size_t field = 0, row = 0, present = 0;
        column_end low{-1}, high{1};
        column_steps changes{};
    };

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) {
        return now.result.found || now.field == fields;
    }

    constexpr void advance(state& now, steps budget) const {
        while (budget > 0 && !done(now)) {
            if (now.row == 0) {
                budget -= 200 + 20 * steps{sample};
                if (!is_suspect(now.field)) {
                    ++now.field;
                    continue;
                }
            }
            for (double number = 0; budget > 0 && now.row < data.size(); budget -= 55)
                if (read(now.row++, now.field, number)) {
                    // Nearly every number lies within both ends, and then costs no call.
                    constexpr std::size_t last = column_end::capacity - 1;
                    if (now.low.size <= last || number <= now.low.values[last]) now.low.add(number);
                    if (now.high.size <= last || number >= now.high.values[last]) now.high.add(number);
                    now.changes.add(number, ranges.low[now.field], ranges.high[now.field]);
                    ++now.present;
                }
            if (now.row == data.size()) now = {judge(now), now.field + 1};
        }
    }

private:
    /// False for a cell that is missing, or vouched for and outside the range of the others.
    constexpr bool read(std::size_t row, std::size_t field, double& number) const {
        const auto& one = data.rows[row];
        number = field < Data::inputs ? one.inputs.cells[field] : one.targets.cells[field - Data::inputs];
        return number >= ranges.low[field] && number <= ranges.high[field] &&
               (number != 0 || field >= Data::inputs || !one.filled.has(field));
    }

    /// Step 1. The sample's spread is at most the column's, and its gap to an end at least the column's.
    [[nodiscard]] constexpr bool is_suspect(std::size_t field) const {
        const double low = ranges.low[field], high = ranges.high[field];
        if (low >= high || data.size() <= rows_in_a_pattern) return false;
        double least = high, most = low;
        for (std::size_t k = 0; k < sample; ++k)
            if (double number = 0;
                read(k * data.size() / sample, field, number) && number > low && number < high) {
                if (number < least) least = number;
                if (number > most) most = number;
            }
        const double spread = most / 2 - least / 2;
        const auto is_far = [spread](double end, double gap) {
            return looks_like_marker(end) ? gap > spread / 2 : end != 0 && spread > 0 && gap / 4 > spread;
        };
        return is_far(high, high / 2 - most / 2) || is_far(low, least / 2 - low / 2) ||
               (least >= 0 && low < 0 && looks_like_marker(low)) ||
               (spread >= 0 && (looks_like_marker(least) || looks_like_marker(most)));
    }

    /// The second value counts if the first is a marker too, or a lone glitch.
    [[nodiscard]] constexpr far_value judge(const state& now) const {
        for (const bool at_top : {false, true}) {
            const column_end &end = at_top ? now.high : now.low, &other = at_top ? now.low : now.high;
            const bool could_clip = is_end_of_integers(end.values[0]) || !looks_like_marker(end.values[0]);
            if (could_clip && now.changes.swings_after(at_top)) continue;
            const bool second = end.stands_apart(1, other, now.present);
            if (end.stands_apart(0, other, now.present) || (second && looks_like_marker(end.values[0])))
                return {true, now.field, end.values[0], ranges.place_of(now.field, at_top, end.values[0])};
            if (second && end.counts[0] == 1 &&
                end.beyond(end.values[0], end.values[1]) > end.beyond(end.values[1], end.values[2]) / 8)
                return {true, now.field, end.values[1]};
        }
        return {};
    }
};

} // namespace foregone::csv
