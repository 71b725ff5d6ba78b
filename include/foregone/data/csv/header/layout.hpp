#pragma once

/// What the top of a file says: where its rows begin, and where each column's cells go.

#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/header/numbered.hpp>
#include <foregone/data/csv/markers.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/model/names.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

struct layout {
    /// What `destinations` holds, beside the position of an input. Target `t` is `first_target - t`. Once
    /// input `i` turns out to be text, the reader makes it `first_category - i`.
    enum : int {
        skipped = -1,
        must_be_empty = -2,
        row_number = -3,
        group = -4,
        first_target = -5,
        first_category = first_target - int{most_csv_columns},
    };

    csv_fault fault{};
    cursor top{};
    cursor body{};
    char separator = ',';
    std::string_view missing{}; ///< The name in the request that the header lacks.
    bool header = false;
    bool guessed_no_header = false;
    header_signs signs = header_signs::none; ///< That this guess is wrong.
    std::size_t cells = 0;                   ///< Those of the first line,
    std::size_t width = 0;                   ///< and the same without empty ones at its end.
    std::size_t inputs = 0;
    std::size_t targets = 0;
    std::size_t group_columns = 0;
    std::size_t unnamed = 0; ///< 1 if the header has no cell for R's row names.
    model_names names{};     ///< Those that a model is to carry,
    model_names in_header{}; ///< and the same even if columns were chosen by position.
    int destinations[most_csv_columns]{};
    option_set marked_by[most_csv_columns]{}; ///< For each field, the options that have chosen it.
    std::uint16_t
        group_places[most_csv_columns]{}; ///< For a name that tells the groups, its place among those.

    /// Without a target column or a class for each file, the inputs are the targets too.
    [[nodiscard]] constexpr std::size_t width_of_targets(bool classes_by_file) const {
        return classes_by_file ? 1 : targets == 0 ? inputs : targets;
    }

    /// The inputs and then the targets are the *fields* of a row.
    [[nodiscard]] constexpr std::size_t field_of(int destination) const {
        return destination >= 0 ? static_cast<std::size_t>(destination)
               : destination <= first_category
                   ? static_cast<std::size_t>(first_category - destination)
                   : inputs + static_cast<std::size_t>(first_target - destination);
    }

    /// From 1.
    [[nodiscard]] constexpr std::size_t column_of(std::size_t field) const {
        for (std::size_t c = 0; c < cells; ++c)
            if ((destinations[c] >= 0 || destinations[c] <= first_target) &&
                field_of(destinations[c]) == field)
                return c + 1;
        return 0;
    }

    /// Calls `visit(column, name)` for each cell of the header, with columns from 1.
    constexpr void for_each_name(std::string_view text, const auto& visit) const {
        const scanner<std::string_view> file{text, text.size(), separator};
        cursor place = top;
        for (std::size_t column = unnamed + 1; header && column <= width; ++column) {
            cell found = file.next(place, top.at);
            if (column == unnamed + 1) found = without_hash(file, found);
            visit(column, text.substr(found.first, found.last - found.first));
        }
    }

    /// The name that a fault is about.
    [[nodiscard]] constexpr std::string_view name_of(std::string_view text, std::size_t column) const {
        std::string_view found = missing;
        if (found.empty())
            for_each_name(text,
                          [&](std::size_t c, std::string_view name) { found = c == column ? name : found; });
        return found;
    }
};

/// The first of several files, whose order of inputs the others follow.
struct first_file {
    std::string_view text{};
    const layout* schema = nullptr;
    bool exists = false; ///< Under a sanitizer, g++ cannot compare the pointer with null in a constant.
};

} // namespace foregone::csv
