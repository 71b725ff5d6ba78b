#pragma once

/// All that one row passes on to the next, and one file to the next.

#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/cut_line.hpp>
#include <foregone/data/csv/rows/distinct.hpp>
#include <foregone/data/csv/rows/labels.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

enum class target_kind : unsigned char { undecided, names, whole_numbers, numbers };

/// The lowest and the highest number so far of each field, among those that are neither missing nor vouched
/// for. `low` is above `high` until there is one.
template <std::size_t Fields>
struct field_ranges {
    double low[Fields]{};
    double high[Fields]{};
    std::size_t lines[2][Fields]{};  ///< Of the lowest, and of the highest;
    std::size_t files[2][Fields]{};  ///< and their files.
    input_set<Fields> vouched_for{}; ///< The fields that have had such a number.

    constexpr field_ranges() {
        for (double& each : low) each = 1;
    }

    [[nodiscard]] constexpr bool has_number(std::size_t field) const {
        return low[field] <= high[field] || vouched_for.has(field);
    }

    constexpr void widen(std::size_t field, double number, std::size_t line, std::size_t file) {
        const bool first = low[field] > high[field], at_top = number > high[field];
        if (first) {
            low[field] = high[field] = number;
            lines[!at_top][field] = line;
            if (file > 0) files[!at_top][field] = file;
        }
        (at_top ? high : low)[field] = number;
        lines[at_top][field] = line;
        if (file > 0) files[at_top][field] = file;
    }

    /// Where one end was first seen, if it is this number. The column follows from the layout of that file.
    [[nodiscard]] constexpr position place_of(std::size_t field, bool at_top, double number) const {
        return number == (at_top ? high : low)[field]
                   ? position{lines[at_top][field], 0, files[at_top][field]}
                   : position{};
    }
};

/// A cell of a class that had occurred before, and what it gave.
struct class_cell {
    std::size_t column = SIZE_MAX; ///< From 0.
    cell found{};
    std::size_t end = 0; ///< Behind its separator or line end.
    std::size_t label = 0;
    double target = 0;
};

/// What begins anew with each file.
struct file_progress {
    cursor place{};
    std::size_t file_rows = 0; ///< Dropped ones too.
    line_endings endings{};
    std::size_t first_hash_line = 0; ///< Of the rows that begin with '#',
    std::size_t hash_rows = 0;       ///< and their count.
    decimal_marks marks{};
    std::size_t file_label = 0; ///< If the file is one class.
    class_cell latest_class{};
};

template <std::size_t Fields>
struct progress : file_progress {
    csv_fault fault{};
    std::size_t rows = 0;
    bool dropping = false; ///< the present row
    missing_counts missing{};
    steps spent = 0;
    int destinations[most_csv_columns]{}; ///< The layout's, with the inputs that are text.
    input_set<Fields> is_text{};
    field_ranges<Fields> ranges{};
    target_kind kind = target_kind::undecided;
    distinct_values classes{};
    distinct_values categories{};

    [[nodiscard]] constexpr bool failed() const { return fault.problem != csv_problem::none; }

    /// After the last file.
    [[nodiscard]] constexpr numbering numbered_classes(const auto& known) const {
        if (failed()) return {fault};
        if (rows == 0) return {{csv_problem::nothing_left}};
        if (kind == target_kind::numbers) return {};
        return number_classes(classes, {0, classes.count}, kind == target_kind::names, known, rows);
    }
};

} // namespace foregone::csv
