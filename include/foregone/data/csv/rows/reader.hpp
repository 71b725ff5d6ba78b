#pragma once

/// Reading the rows of one file into examples, at compile time and at run time alike.
///
/// 1. Pass a line that holds no row.
/// 2. Read a row's plain numbers in one loop, and each other cell by the general rules of cell_reader.hpp.
/// 3. Check that the row ends as the others do.
/// 4. Drop it if a missing value says so.
/// 5. After the last row, settle what only the whole file can, such as its decimal mark.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/cell_reader.hpp>
#include <foregone/data/csv/rows/cut_line.hpp>
#include <foregone/data/csv/rows/plain_inputs.hpp>
#include <foregone/data/csv/rows/progress.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

template <class Text, class Settings, std::size_t Inputs, std::size_t Targets>
struct row_reader : cell_reader<Text, Settings, Inputs, Targets> {
    using base = cell_reader<Text, Settings, Inputs, Targets>;
    using base::file, base::schema, base::settings, base::number;
    using typename base::row_type, typename base::state;

    /// Goes on from the files before, if any. `own_class` is that of all rows, if the options give one.
    constexpr void open(state& now, std::string_view own_class) const {
        if (now.failed()) return;
        static_cast<file_progress&>(now) = {schema.body, 0, line_endings::of(file)};
        now.marks = {settings.request.mark, settings.request.mark != 0};
        now.fault = {schema.fault.problem, schema.fault.line, schema.fault.column, number};
        if (now.failed()) return;
        if (number <= 1) begin_data(now);
        for (std::size_t c = 0; c < schema.cells; ++c) now.destinations[c] = schema.destinations[c];
        if (now.is_text.size() > 0)
            for (std::size_t c = 0; c < schema.cells; ++c)
                if (int& goes = now.destinations[c]; goes >= 0 && now.is_text.has(schema.field_of(goes)))
                    goes = layout::first_category - goes;
        if (settings.request.classes_by_file) take_own_class(now, own_class);
        if (done(now)) close(now);
    }

    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.fault.problem != csv_problem::none || now.place.at >= file.size;
    }

    /// Step 5.
    constexpr void close(state& now) const {
        if (now.failed()) return;
        now.fault = now.file_rows == 0 ? csv_fault{csv_problem::no_rows, now.place.line}
                    : now.hash_rows != 0 && now.hash_rows != now.file_rows
                        ? csv_fault{csv_problem::comment_among_rows, now.first_hash_line, 1}
                        : now.marks.ambiguity();
        now.fault.file = number;
    }

    /// Passes a line that holds no row: one of empty cells only, or a comment that cannot be a row.
    constexpr bool skip_line(state& now) const {
        if (file.text[now.place.at] >= '-' && file.text[now.place.at] <= '9') return false;
        cursor place = now.place;
        cell found = file.next(place, now.place.at);
        if (found.first != found.last) return file.text[found.first] == '#' && skip_comment(now);
        for (std::size_t c = 0; found.first == found.last && !found.ends_row && c < most_csv_columns; ++c)
            found = file.next(place, now.place.at);
        now.spent += 40 * static_cast<steps>(place.at - now.place.at);
        if (found.problem != csv_problem::none || !found.ends_row || found.first != found.last) return false;
        now.place = place;
        return true;
    }

    /// Reads one row, or sets `now.fault`. It counts in `now.rows` unless it is dropped.
    constexpr void read(state& now, row_type& row) const {
        const cursor start = now.place;
        if (file.text[start.at] == '#') count_hash(now);
        if (base::has_markers || number > 0 || schema.group_columns > 0) begin_row(now, row);
        const auto widen = [&](int input, double found) {
            this->widen(now, static_cast<std::size_t>(input), found, now.place.line);
        };
        std::size_t column = 0;
        cell found{};
        for (; !found.ends_row; ++column) {
            if (column + 1 < schema.cells && now.destinations[column] >= 0) {
                if constexpr (base::has_markers)
                    column = treat_markers(
                        now, column,
                        read_plain_inputs(file, schema.cells, now, column, row.inputs.cells, widen), row);
                else
                    column = read_plain_inputs(file, schema.cells, now, column, row.inputs.cells, widen);
            }
            if (column + 1 < schema.cells && this->take_plain_count(now, column, row)) continue;
            now.spent += 250;
            if (column == now.latest_class.column && this->take_same_class(now, start.at, found, row))
                continue;
            const position where{now.place.line, column + 1, number};
            found = file.next(now.place, start.at);
            const csv_problem problem = found.problem != csv_problem::none ? found.problem
                                        : column == most_csv_columns       ? csv_problem::row_too_long
                                                                     : this->take(now, found, where, row);
            if (problem == csv_problem::none) continue;
            if (!now.failed()) now.fault = where.has(problem);
            return blame_stray_line(now, start);
        }
        if (column != now.endings.cells || now.endings.suspect) {
            check_ending(now, found, {start.line, column, number});
            if (now.failed()) return blame_stray_line(now, start);
        }
        ++now.file_rows;
        now.spent += 8 * static_cast<steps>(now.place.at - start.at) + 4 * steps{Inputs + Targets};
        if constexpr (base::has_markers) {
            if (now.dropping) return void(++now.missing.dropped_rows);
            now.missing.filled_cells += row.filled.size();
        }
        ++now.rows;
        if constexpr (Inputs == Targets)
            if (now.missing.mirrored) row.targets = row.inputs;
    }

private:
    constexpr void begin_data(state& now) const {
        now.missing.mirrored = schema.targets == 0 && !settings.request.classes_by_file;
        if constexpr (!Settings::template fills_fit<Inputs>) now.fault = {csv_problem::no_such_input};
        if (schema.targets != 1) now.kind = target_kind::numbers;
        if constexpr (base::classes_are_known)
            if (schema.targets == 1)
                now.kind = settings.classes.size() == 0 ? target_kind::numbers
                           : settings.classes.named     ? target_kind::names
                                                        : target_kind::whole_numbers;
        if constexpr (requires { settings.categories.inputs; }) {
            const std::size_t listed = settings.categories.first_of(Inputs);
            for (std::size_t k = 0; k < listed; ++k) now.is_text.add(settings.categories.inputs[k]);
            if (listed < settings.categories.size()) now.fault = {csv_problem::no_such_input};
        }
    }

    constexpr void take_own_class(state& now, std::string_view name) const {
        now.kind = target_kind::names;
        if (name.empty() || schema.targets != 0) return void(now.fault = {csv_problem::files_do_not_pair});
        now.file_label = now.classes.note(scanner<std::string_view>{name, name.size()}, {0, name.size()}, 0,
                                          {0, 0, number});
        if (now.file_label == most_classes) now.fault = {csv_problem::too_many_classes, 0, 0, number};
    }

    /// Unless the options say otherwise, each file is a group. A file or a dropped row ends a recording.
    constexpr void begin_row(state& now, row_type& row) const {
        now.dropping = false;
        row.filled = {};
        row.label = now.file_label;
        row.group = schema.group_columns > 0 || number == 0 ? 0 : static_cast<std::uint32_t>(number - 1);
        if (base::has_markers || number > 1)
            row.recording =
                static_cast<std::uint32_t>((number > 0 ? number - 1 : 0) + now.missing.dropped_rows);
    }

    /// A first row that fails and has no number is a message, such as "sensor not ready", and no categories.
    constexpr void blame_stray_line(state& now, cursor start) const {
        if (now.rows > 0 || now.categories.count == 0) return;
        const line_summary line = summarise_line(file, start);
        if (line.numbers == 0 && line.cells <= line_summary::sample)
            now.fault = now.categories.seen[0].where.has(csv_problem::not_a_number);
    }

    /// A spreadsheet's "#N/A" is no comment, if it may be a marker.
    constexpr void count_hash(state& now) const {
        cursor place = now.place;
        if (base::has_markers && is_missing_value(file, file.next(place, now.place.at))) return;
        if (now.hash_rows++ == 0) now.first_hash_line = now.place.line;
    }

    /// Of the plain inputs in the columns from `first` up to `end`, which it gives back.
    constexpr std::size_t treat_markers(state& now, std::size_t first, std::size_t end, row_type& row) const {
        for (std::size_t c = first; c < end; ++c) {
            const auto input = static_cast<std::size_t>(now.destinations[c]);
            this->treat(
                now, settings.request.missing.treatment_of(row.inputs.cells[input], schema.marked_by[input]),
                input, row);
        }
        now.spent += static_cast<steps>((end - first) * (20 + 10 * settings.request.missing.count));
        return end;
    }

    /// Between spaces every comment has separators, so there it is one that has not the cells of a row.
    constexpr bool skip_comment(state& now) const {
        const line_summary line = summarise_line(file, now.place);
        now.spent += 200 * static_cast<steps>(line.next.at - now.place.at);
        const bool skipped =
            schema.width > 1 && line.next.at - now.place.at < most_csv_row_bytes &&
            line.cells <= most_csv_columns &&
            (line.note || (line.comment && file.separator == ' ' && line.cells != schema.cells));
        if (skipped) now.place = line.next;
        return skipped;
    }

    /// Empty cells at the end of a row are harmless only if the file's rows have them, and a cut only in a
    /// column that is not read.
    constexpr void check_ending(state& now, const cell& last, const position& where) const {
        const std::size_t cells = where.column;
        if (now.file_rows == 0) now.endings.cells = cells;
        if (cells < schema.width ||
            (cells != schema.width && cells != schema.cells && cells != now.endings.cells)) {
            now.fault = {csv_problem::ragged_row, where.line,
                         (cells < schema.width ? cells : schema.width) + 1, number};
        } else if (now.endings.cut_at(file, last, cells, now.file_rows) && cells == schema.width &&
                   schema.destinations[cells - 1] != layout::skipped) {
            now.fault = where.has(csv_problem::cut_line);
        }
        now.spent += 400;
    }
};

} // namespace foregone::csv
