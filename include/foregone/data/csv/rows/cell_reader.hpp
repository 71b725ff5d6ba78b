#pragma once

/// Putting one cell where its column belongs: as a missing value, a number, a category, a class or a group.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/markers.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/progress.hpp>
#include <foregone/data/csv/rows/text_inputs.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

constexpr bool is_whole(double number) {
    return number > -1e15_double && number < 1e15_double &&
           static_cast<double>(static_cast<long long>(number)) == number;
}

template <class Text, class Settings, std::size_t Inputs, std::size_t Targets>
struct cell_reader {
    using state = progress<Inputs + Targets>;
    using row_type = example<double, Inputs, Targets>;

    static constexpr bool has_markers = !decltype(Settings::request.missing)::empty;
    static constexpr bool classes_are_known = class_set<decltype(Settings::classes)>;

    scanner<Text> file;
    const layout& schema;
    const Settings& settings;
    std::size_t number; ///< Of the file, as in a `csv_fault`.

    constexpr csv_problem take(state& now, const cell& found, const position& where, row_type& row) const {
        const int goes =
            where.column <= schema.cells ? now.destinations[where.column - 1] : layout::must_be_empty;
        if (goes < 0 && goes > layout::first_target) return take_other(now, found, where, goes, row);
        if constexpr (has_markers) {
            const std::size_t field = schema.field_of(goes);
            now.spent += 200 + 40 * static_cast<steps>(settings.request.missing.count);
            if (treat(now, settings.request.missing.treatment_of(file, found, schema.marked_by[field]), field,
                      row))
                return csv_problem::none;
        }
        if (goes <= layout::first_category) return take_category(now, found, where, row);
        if (goes < 0)
            return take_target(now, found, where, static_cast<std::size_t>(layout::first_target - goes), row);

        const csv_problem problem =
            take_number(now, found, where, static_cast<std::size_t>(goes), row.inputs.cells[goes]);
        if (problem != csv_problem::not_a_number || now.ranges.has_number(schema.field_of(goes)))
            return problem;
        now.destinations[where.column - 1] = layout::first_category - goes;
        now.is_text.add(schema.field_of(goes));
        return take_category(now, found, where, row);
    }

    /// Takes a cell like "120," in a column, counted from 0, that is skipped or tells the group. Each line of
    /// a sensor's log has some, and the general rules would cost the compiler three times as much.
    constexpr bool take_plain_count(state& now, std::size_t column, row_type& row) const {
        constexpr std::size_t most_digits = 9;
        const int goes = now.destinations[column];
        std::size_t end = now.place.at;
        const std::size_t limit = end + most_digits;
        if ((goes != layout::skipped && goes != layout::group) || limit + 2 >= file.size) return false;
        const Text& text = file.text;
        std::uint32_t count = 0;
        while (end < limit && text[end] >= '0' && text[end] <= '9')
            count = 10 * count + static_cast<std::uint32_t>(text[end++] - '0');
        if (end + most_digits == limit || text[end] != file.separator || file.separator == ' ') return false;
        if (goes == layout::group) add_to_group(column, {count}, row);
        now.place.at = end + 1;
        now.spent += 60;
        return true;
    }

    /// Takes the next cell of the row that began at `start`, if it repeats the `latest_class` letter for
    /// letter, with what ends it. A log stays in one class for long, and this saves the compiler a fifth of
    /// its time.
    constexpr bool take_same_class(state& now, std::size_t start, cell& found, row_type& row) const {
        const class_cell same = now.latest_class;
        const std::size_t shift = now.place.at - same.found.first, end = same.end + shift;
        if (end > file.size || end - start > most_csv_row_bytes) return false;
        const Text& text = file.text;
        for (std::size_t at = same.found.first; at < same.end; ++at)
            if (text[at] != text[at + shift]) return false;
        found = {same.found.first + shift, same.found.last + shift, false, same.found.ends_row};
        now.place = {end, now.place.line + same.found.ends_row};
        row.label = same.label;
        row.targets.cells[0] = same.target;
        return true;
    }

    /// Whether the field is missing. A target is never made up, so its row is dropped.
    static constexpr bool treat(state& now, treatment wanted, std::size_t field, row_type& row) {
        if (wanted != treatment::fill && wanted != treatment::drop) return false;
        if (wanted == treatment::drop || field >= Inputs) return now.dropping = true;
        row.filled.add(field);
        row.inputs.cells[field] = 0;
        return true;
    }

    /// Notes a number that is outside the range of its field. After the first few rows, hardly any is.
    constexpr void widen(state& now, std::size_t field, double found, std::size_t line) const {
        now.spent += 40;
        if constexpr (classes_are_known) // A listed class is no marker.
            if (field >= Inputs && now.kind == target_kind::whole_numbers) return;
        if constexpr (has_markers) {
            now.spent += 20 * static_cast<steps>(settings.request.missing.count);
            const treatment wanted = settings.request.missing.treatment_of(found, schema.marked_by[field]);
            if (wanted == treatment::real_value) now.ranges.vouched_for.add(field);
            if (wanted != treatment::none) return;
        }
        now.ranges.widen(field, found, line, number);
    }

private:
    constexpr csv_problem take_other(state& now, const cell& found, const position& where, int goes,
                                     row_type& row) const {
        if (goes == layout::skipped) return csv_problem::none;
        if (goes == layout::group) return take_group(now, found, where, row);
        if (goes == layout::row_number)
            return holds_count(file, found, now.file_rows + 1) ? csv_problem::none
                                                               : csv_problem::unnamed_column;
        if (found.first == found.last) return csv_problem::none;
        return schema.header && where.column <= schema.cells ? csv_problem::unnamed_column
                                                             : csv_problem::ragged_row;
    }

    constexpr csv_problem take_number(state& now, const cell& found, const position& where, std::size_t field,
                                      double& value) const {
        numeral read = scan_number(file, found);
        if (read.problem == csv_problem::not_a_number) read = scan_value(file, found);
        if (read.problem != csv_problem::none) return read.problem;
        if (read.mark != 0 && !now.marks.admit(read, file.separator, where.line, where.column))
            return csv_problem::other_decimal_mark;
        const int power = read.value.exponent < 0 ? -read.value.exponent : read.value.exponent;
        now.spent += power < 344 ? 4 * power : 0;
        if (!read.value.convert(value)) return csv_problem::not_finite;
        if (value < now.ranges.low[field] || value > now.ranges.high[field])
            widen(now, field, value, where.line);
        return csv_problem::none;
    }

    constexpr csv_problem take_target(state& now, const cell& found, const position& where, std::size_t which,
                                      row_type& row) const {
        std::size_t& label = row.label;
        if (now.kind == target_kind::undecided)
            now.kind = scan_number(file, found).problem == csv_problem::not_a_number
                           ? target_kind::names
                           : target_kind::whole_numbers;
        if (now.kind == target_kind::names) return take_class(now, found, where, row);
        double& target = row.targets.cells[which];
        const csv_problem problem = take_number(now, found, where, Inputs + which, target);
        if (problem != csv_problem::none || now.kind == target_kind::numbers) return problem;

        const std::size_t known_before = now.classes.count;
        label = is_whole(target) ? now.classes.note(file, {}, static_cast<long long>(target), where)
                                 : most_classes;
        if (label < known_before) keep_class(now, found, where, row);
        if (label < most_classes) return csv_problem::none;
        now.kind = target_kind::numbers;
        return classes_are_known ? csv_problem::unknown_class : csv_problem::none;
    }

    /// A column of numbers must not become classes because its first cell is "n/a".
    constexpr csv_problem take_class(state& now, const cell& found, const position& where,
                                     row_type& row) const {
        if (found.first == found.last) return csv_problem::empty_cell;
        const std::size_t known_before = now.classes.count;
        const std::size_t label = row.label = note_name(now, now.classes, found, 0, where);
        if (label < known_before) {
            keep_class(now, found, where, row);
            return csv_problem::none;
        }
        if (!file.is_utf8(found)) return csv_problem::not_utf8;
        if (!classes_are_known && scan_number(file, found).problem == csv_problem::none) {
            if (const occurrence& first = now.classes.seen[0]; known_before == 1 && !first.recurs)
                now.fault = first.where.has(csv_problem::not_a_number);
            return csv_problem::number_among_names;
        }
        if (label == most_classes) return csv_problem::too_many_classes;
        now.classes.seen[label].opens_table = schema.guessed_no_header && now.file_rows == 0;
        now.classes.seen[label].signs = schema.signs;
        return csv_problem::none;
    }

    /// Only a cell whose letters alone say where it ends: more spaces may follow a space, and "\n" a "\r".
    constexpr void keep_class(state& now, const cell& found, const position& where,
                              const row_type& row) const {
        if (!found.quoted && file.separator != ' ' && file.text[now.place.at - 1] != '\r')
            now.latest_class = {where.column - 1, found, now.place.at, row.label, row.targets.cells[0]};
    }

    constexpr csv_problem take_category(state& now, const cell& found, const position& where,
                                        row_type& row) const {
        if (found.first == found.last) return csv_problem::empty_cell;
        const std::size_t input = schema.field_of(now.destinations[where.column - 1]);
        const std::size_t known_before = now.categories.count;
        const std::size_t value = note_name(now, now.categories, found, static_cast<long long>(input), where);
        row.inputs.cells[input] = static_cast<double>(value);
        if (value < known_before) return csv_problem::none;
        if (!file.is_utf8(found)) return csv_problem::not_utf8;
        if (value == most_classes)
            now.fault = too_much_text(now.categories, now.rows + now.missing.dropped_rows, where);
        else if (settings.categories.size(input) == 0 && scan_value(file, found).problem == csv_problem::none)
            now.fault = number_among_text(now.categories);
        return now.fault.problem;
    }

    constexpr std::size_t note_name(state& now, distinct_values& values, const cell& found, long long input,
                                    const position& where) const {
        const std::size_t known_before = values.count;
        const std::size_t value = values.note(file, found, input, where);
        now.spent += 60 + 24 * static_cast<steps>(found.last - found.first);
        if (values.count > known_before) {
            now.spent += static_cast<steps>(known_before);
            values.seen[value].ends_text = found.last + (file.text[file.size - 1] == ' ') == file.size;
        }
        return value;
    }

    /// A count is its own group, and anything else is hashed. Further columns add up to the recording, each
    /// hashed on by its place, so that files may have them in any order. If two groups met in one number,
    /// they would only stay together.
    constexpr csv_problem take_group(state& now, const cell& found, const position& where,
                                     row_type& row) const {
        if (found.first == found.last) return csv_problem::empty_cell;
        fnv_hash hash;
        if (double count = 0;
            holds_number(file, found, count) && is_whole(count) && count >= 0 && count < 0x1p32)
            hash.value = static_cast<std::uint32_t>(count);
        else
            for (std::size_t at = found.first; at < found.last; ++at)
                hash.add(detail::lower_case(file.text[at]));
        now.spent += 8 * static_cast<steps>(found.last - found.first);
        add_to_group(where.column - 1, hash, row);
        return csv_problem::none;
    }

    constexpr void add_to_group(std::size_t column, fnv_hash hash, row_type& row) const {
        const std::size_t place = schema.group_places[column - schema.unnamed];
        for (std::size_t k = 0; k < place; ++k) hash.add(0);
        (place == 0 ? row.group : row.recording) += hash.value;
    }
};

} // namespace foregone::csv
