#pragma once

/// Reading the header, and deciding where each column's cells go.
///
/// 1. Cut the table's first line into cells, and decide whether they are names.
/// 2. Pass a row of units.
/// 3. Place the columns that the request chooses, and then the others: in a later file, as in the first.
/// 4. Under a header, look for R's row names. Without one, look for signs that the first row is one.

#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/header/name_index.hpp>
#include <foregone/data/csv/header/numbered.hpp>
#include <foregone/data/csv/header/search.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/request.hpp>
#include <foregone/data/dataset.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

template <class Text, class Request>
class layout_builder {
public:
    constexpr layout_builder(const Text& text, std::size_t size, const table_start& table,
                             const Request& options, first_file leading = {})
        : line{{text, size, table.separator}}, top(table.top), first_row(table.below), request(options),
          first(leading), schema{table.fault, top.start, top.start, table.separator} {}

    constexpr layout make() {
        const auto then = [&](csv_fault (layout_builder::*step)()) {
            if (schema.fault.problem != csv_problem::none) return;
            schema.fault = (this->*step)();
            if (schema.fault.problem != csv_problem::none && schema.fault.line == 0)
                schema.fault.line = schema.top.line;
        };
        then(&layout_builder::read_first_line);
        then(&layout_builder::decide_on_header);
        if (schema.header) then(&layout_builder::pass_units);
        then(&layout_builder::place_chosen_columns);
        if (first.exists) then(&layout_builder::place_like_first);
        then(&layout_builder::place_other_columns);
        if (first.exists) then(&layout_builder::compare_with_first);
        if constexpr (!decltype(request.missing)::empty) then(&layout_builder::place_markers);
        then(schema.header ? &layout_builder::place_row_names : &layout_builder::check_first_row);
        schema.in_header = schema.names;
        if (!schema.header || request.takes_by_position(role::input)) schema.names.inputs = {};
        if (!schema.header || request.takes_by_position(role::target)) schema.names.outputs = {};
        return schema;
    }

private:
    name_index<Text> line;
    line_summary top;
    line_summary first_row;
    const Request& request;
    first_file first;
    layout schema;
    bool chosen[most_csv_columns]{};
    bool listed = false; ///< Whether the request names the inputs.

    constexpr csv_fault read_first_line() {
        for (cell found{}; !found.ends_row; ++schema.cells) {
            if (schema.cells == most_csv_columns) return {csv_problem::row_too_long, 0, schema.cells + 1};
            found = line.cells[schema.cells] = line.file.next(schema.body, top.start.at);
            if (found.problem != csv_problem::none) return {found.problem, 0, schema.cells + 1};
            if (found.first != found.last) schema.width = schema.cells + 1;
        }
        return {};
    }

    /// Unless the request tells, a line with a number in it is data. One with a missing value may be either.
    constexpr csv_fault decide_on_header() {
        schema.header = request.header || !request.header_is_stated;
        if (!request.header_is_stated && request.key().empty()) {
            for (std::size_t c = 0; c < schema.width && schema.header; ++c)
                schema.header = scan_value(line.file, line.cells[c]).problem != csv_problem::none;
            schema.guessed_no_header = !schema.header;
            if (const std::size_t column = schema.header ? missing_value_in(line.file, top) : 0; column != 0)
                return {csv_problem::ambiguous_header, 0, column};
        }
        if (!schema.header) {
            schema.body = top.start;
            return {};
        }
        if (!line.file.spells(line.cells[0], named_with_hash(), false))
            line.cells[0] = without_hash(line.file, line.cells[0]);
        for (std::size_t c = 0; c < schema.width; ++c)
            if (line.cells[c].first != line.cells[c].last) line.index(c);
        return {};
    }

    /// Any other line without a number is a bad row, which is reported when it is read. But if nothing says
    /// which line the header is, and this one could be it, the line above may be a title.
    constexpr csv_fault pass_units() {
        if (is_units_row(line.file, first_row)) {
            schema.body = first_row.next;
            first_row = summarise_below(line.file, first_row);
        } else if (request.key().empty() && first_row.numbers == 0 && first_row.filled >= top.filled &&
                   top.filled > 1 && !first_row.comment && missing_value_in(line.file, first_row) == 0 &&
                   (!request.header_is_stated || summarise_below(line.file, first_row).numbers > 0)) {
            return {csv_problem::second_header, first_row.start.line, 1};
        }
        return {};
    }

    constexpr csv_fault check_first_row() {
        if (schema.guessed_no_header)
            schema.signs = signs_of_header(line.file, top, first_row, [&](std::size_t c) {
                return schema.destinations[c] == layout::skipped;
            });
        return schema.signs == header_signs::strong ? csv_fault{csv_problem::ambiguous_header, 0, 1}
                                                    : csv_fault{};
    }

    /// Where the header has no cell for them, every column lies one further right than its name.
    constexpr csv_fault place_row_names() {
        const row_names names = row_names_under(line.file, top, first_row);
        if (names == row_names::none)
            return first_row.width == schema.cells + 1 && !first_row.comment
                       ? csv_fault{csv_problem::ragged_row, first_row.start.line, first_row.width}
                       : csv_fault{};
        if (first_row.width > top.width) {
            if (schema.cells == most_csv_columns)
                return {csv_problem::row_too_long, first_row.start.line, schema.cells + 1};
            for (std::size_t c = schema.cells++; c > 0; --c)
                schema.destinations[c] = schema.destinations[c - 1];
            ++schema.width;
            schema.unnamed = 1;
        } else if (chosen[0]) {
            return {};
        }
        schema.destinations[0] = names == row_names::counted ? layout::row_number : layout::skipped;
        return {};
    }

    /// A chosen name that itself begins with '#', as in "#samples".
    [[nodiscard]] constexpr std::string_view named_with_hash() const {
        for (std::size_t i = 0; i < request.count; ++i)
            if (request.choices[i].name.starts_with('#')) return request.choices[i].name;
        return {};
    }

    [[nodiscard]] constexpr csv_fault locate(const choice& wanted) const {
        if (wanted.position != 0) {
            const long long position = wanted.position > 0
                                           ? wanted.position
                                           : static_cast<long long>(schema.width) + 1 + wanted.position;
            const auto column = static_cast<std::size_t>(position > 0 ? position : 0);
            return {column == 0 || column > schema.cells ? csv_problem::missing_column : csv_problem::none, 0,
                    column};
        }
        const csv_fault found = line.find(wanted.name);
        for (std::size_t c = 0; c < schema.width && found.problem == csv_problem::missing_column; ++c)
            if (!line.file.is_utf8(line.cells[c])) return {csv_problem::not_utf8, 0, c + 1};
        return found;
    }

    /// Makes a column the next input, and gives its destination.
    constexpr int place_input(std::size_t column) {
        schema.names.inputs = line.append(schema.names.inputs, column);
        return static_cast<int>(schema.inputs++);
    }

    constexpr int place_target(std::size_t column) {
        schema.names.outputs = line.append(schema.names.outputs, column);
        return layout::first_target - static_cast<int>(schema.targets++);
    }

    constexpr int place_group(std::size_t column) {
        schema.group_places[column] = static_cast<std::uint16_t>(schema.group_columns++);
        return layout::group;
    }

    constexpr csv_fault place_chosen_columns() {
        for (std::size_t i = 0; i < request.count; ++i) {
            const csv_fault found = locate(request.choices[i]);
            if (found.problem == csv_problem::missing_column) schema.missing = request.choices[i].name;
            if (found.problem != csv_problem::none) return found;
            const role use = request.choices[i].use;
            if (use == role::marked) continue;
            if (chosen[found.column - 1]) return {csv_problem::column_chosen_twice, 0, found.column};
            chosen[found.column - 1] = true;
            if (use != role::ignored && found.column > schema.width) schema.width = found.column;
            schema.destinations[found.column - 1] = use == role::input    ? place_input(found.column - 1)
                                                    : use == role::target ? place_target(found.column - 1)
                                                    : use == role::group  ? place_group(found.column - 1)
                                                                          : layout::skipped;
        }
        listed = schema.inputs > 0;
        return {};
    }

    constexpr csv_fault place_like_first() {
        csv_fault fault;
        if (listed || !schema.header) return fault;
        first.schema->for_each_name(first.text, [&](std::size_t column, std::string_view name) {
            if (first.schema->destinations[column - 1] < 0 || fault.problem != csv_problem::none) return;
            const csv_fault found = line.find(name);
            if (found.problem == csv_problem::missing_column) schema.missing = name;
            if (found.problem != csv_problem::none) return void(fault = found);
            if (chosen[found.column - 1]) return void(fault = {csv_problem::other_columns, 0, found.column});
            chosen[found.column - 1] = true;
            schema.destinations[found.column - 1] = place_input(found.column - 1);
        });
        return fault;
    }

    /// Columns that were chosen by position must have the same names too.
    constexpr csv_fault compare_with_first() {
        if (schema.inputs > first.schema->inputs)
            return {csv_problem::other_columns, 0, schema.column_of(first.schema->inputs)};
        const bool named = schema.header && first.schema->header;
        const bool same = schema.inputs == first.schema->inputs &&
                          (!named || schema.names.agree_with(first.schema->in_header));
        return {same ? csv_problem::none : csv_problem::other_columns};
    }

    constexpr csv_fault place_markers() {
        for (std::size_t i = 0; i < request.count; ++i)
            if (const choice& wanted = request.choices[i]; wanted.use == role::marked)
                if (const int goes = schema.destinations[locate(wanted).column - 1];
                    goes >= 0 || goes <= layout::first_target)
                    schema.marked_by[schema.field_of(goes)] |= wanted.marked_by;
        return {};
    }

    /// Unless the inputs were listed, they are all the columns left, apart from empty ones without a name.
    constexpr csv_fault place_other_columns() {
        for (std::size_t c = 0; c < schema.cells; ++c) {
            if (chosen[c]) continue;
            const bool nameless =
                schema.header ? line.cells[c].first == line.cells[c].last : c >= schema.width;
            schema.destinations[c] = listed     ? layout::skipped
                                     : nameless ? layout::must_be_empty
                                                : place_input(c);
            for (std::size_t n = line.earlier[c]; n != 0 && schema.destinations[c] >= 0;
                 n = line.earlier[n - 1])
                if (schema.destinations[n - 1] != layout::skipped &&
                    line.file.compare(line.cells[n - 1], line.file.text, line.cells[c]) == 0)
                    return {csv_problem::repeated_column, 0, c + 1};
        }
        return {schema.inputs == 0 ? csv_problem::wrong_width : csv_problem::none};
    }
};

} // namespace foregone::csv
