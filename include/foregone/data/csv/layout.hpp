#pragma once

/// Reading the header, and deciding where each column's cells go.

#include <foregone/data/csv/numbered_header.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/scanner.hpp>
#include <foregone/data/csv/survey.hpp>
#include <foregone/data/csv/table.hpp>
#include <foregone/data/dataset.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone::csv {

struct layout {
    /// What `destinations` holds, beside the position of an input. Target `t` is `first_target - t`.
    enum : int { skipped = -1, must_be_empty = -2, row_number = -3, first_target = -4 };

    csv_fault fault{};
    cursor body{};
    char separator = ',';
    std::size_t top_line = 0;
    std::string_view missing{}; ///< The name in the request that the header lacks.
    bool header = false;
    bool guessed_no_header = false;
    header_signs signs = header_signs::none; ///< That this guess is wrong.
    std::size_t cells = 0;                   ///< Those of the first line,
    std::size_t width = 0;                   ///< and the same without empty ones at its end.
    std::size_t inputs = 0;
    std::size_t targets = 0;
    model_names names{};
    int destinations[most_csv_columns]{};
};

/// The cells of the table's first line, in a hash table, so that a wide header costs no more than its length.
template <class Text>
struct first_line {
    static constexpr std::uint32_t buckets = 251;

    scanner<Text> file;
    cell cells[most_csv_columns]{};
    std::uint32_t hashes[most_csv_columns]{};
    std::uint16_t latest[buckets]{};           ///< For each bucket, the last column in it, from 1;
    std::uint16_t earlier[most_csv_columns]{}; ///< for each column, the one before it in its bucket.

    /// FNV-1a, blind to letter case, and to quotes, which may be doubled.
    static constexpr std::uint32_t hash(const auto& letters, std::size_t first, std::size_t last) {
        std::uint32_t sum = fnv_hash::basis;
        for (; first < last; ++first)
            sum = letters[first] == '"'
                      ? sum
                      : (sum ^ static_cast<unsigned char>(letters[first] | 0x20)) * fnv_hash::prime;
        return sum;
    }

    constexpr void index(std::size_t column) {
        hashes[column] = hash(file.text, cells[column].first, cells[column].last);
        std::uint16_t& chain = latest[hashes[column] % buckets];
        earlier[column] = chain;
        chain = static_cast<std::uint16_t>(column + 1);
    }

    /// The names so far, followed by that of one more column. Weights files hold this, so it can never
    /// change.
    [[nodiscard]] constexpr column_names append(column_names names, std::size_t column) const {
        const std::uint32_t mixed = (names.fingerprint ^ hashes[column]) * fnv_hash::prime;
        return {(mixed ^ (mixed >> 15)) | 1};
    }

    /// The column of this name, from 1. The exact name comes before one in another letter case.
    [[nodiscard]] constexpr csv_fault find(std::string_view name) const {
        for (const bool exactly : {true, false}) {
            std::size_t match = 0;
            for (std::size_t n = latest[hash(name, 0, name.size()) % buckets]; n != 0; n = earlier[n - 1]) {
                if (!file.spells(cells[n - 1], name, exactly)) continue;
                if (match != 0) return {csv_problem::repeated_column, 0, match};
                match = n;
            }
            if (match != 0) return {csv_problem::none, 0, match};
        }
        return {csv_problem::missing_column};
    }
};

template <class Text, class Request>
class planner {
public:
    constexpr planner(const Text& text, std::size_t size, const table_start& table, const Request& wishes)
        : line{{text, size, table.separator}}, top(table.top), first_row(table.below), request(wishes),
          plan{table.fault, top.start, table.separator, top.start.line} {}

    constexpr layout make() {
        const auto then = [&](csv_fault (planner::*step)()) {
            if (plan.fault.problem != csv_problem::none) return;
            plan.fault = (this->*step)();
            if (plan.fault.problem != csv_problem::none && plan.fault.line == 0)
                plan.fault.line = plan.top_line;
        };
        then(&planner::read_first_line);
        then(&planner::decide_on_header);
        if (plan.header) then(&planner::pass_units);
        then(&planner::place_chosen_columns);
        then(&planner::place_other_columns);
        then(plan.header ? &planner::place_row_names : &planner::doubt_first_row);
        if (!plan.header || request.takes_by_position(role::input)) plan.names.inputs = {};
        if (!plan.header || request.takes_by_position(role::target)) plan.names.outputs = {};
        return plan;
    }

private:
    first_line<Text> line;
    line_survey top;
    line_survey first_row;
    const Request& request;
    layout plan;
    bool chosen[most_csv_columns]{};

    constexpr csv_fault read_first_line() {
        for (cell found{}; !found.ends_row; ++plan.cells) {
            if (plan.cells == most_csv_columns) return {csv_problem::row_too_long, 0, plan.cells + 1};
            found = line.cells[plan.cells] = line.file.next(plan.body, top.start.at);
            if (found.problem != csv_problem::none) return {found.problem, 0, plan.cells + 1};
            if (found.first != found.last) plan.width = plan.cells + 1;
        }
        return {};
    }

    /// Unless the request tells, a line with a number in it is data. One with a missing value may be either.
    constexpr csv_fault decide_on_header() {
        plan.header = request.header || !request.header_is_stated;
        if (!request.header_is_stated && request.key().empty()) {
            for (std::size_t c = 0; c < plan.width && plan.header; ++c)
                plan.header = scan_number(line.file, line.cells[c]).problem != csv_problem::none;
            plan.guessed_no_header = !plan.header;
            if (const std::size_t column = plan.header ? missing_value_in(line.file, top) : 0; column != 0)
                return {csv_problem::ambiguous_header, 0, column};
        }
        if (!plan.header) {
            plan.body = top.start;
            return {};
        }
        if (!line.file.spells(line.cells[0], named_with_hash(), false))
            line.cells[0] = without_hash(line.file, line.cells[0]);
        for (std::size_t c = 0; c < plan.width; ++c)
            if (line.cells[c].first != line.cells[c].last) line.index(c);
        return {};
    }

    /// Any other line without a number is a bad row, which is reported when it is read. But if nothing says
    /// which line the header is, and this one could be it, the line above may be a title.
    constexpr csv_fault pass_units() {
        if (is_units_row(line.file, first_row)) {
            plan.body = first_row.next;
            first_row = survey_below(line.file, first_row);
        } else if (request.key().empty() && first_row.numbers == 0 && first_row.filled >= top.filled &&
                   top.filled > 1 && !first_row.comment && missing_value_in(line.file, first_row) == 0) {
            return {csv_problem::second_header, first_row.start.line, 1};
        }
        return {};
    }

    constexpr csv_fault doubt_first_row() {
        if (plan.guessed_no_header)
            plan.signs = signs_of_header(line.file, top, first_row, [&](std::size_t c) {
                return plan.destinations[c] == layout::skipped;
            });
        return plan.signs == header_signs::strong ? csv_fault{csv_problem::ambiguous_header, 0, 1}
                                                  : csv_fault{};
    }

    /// Where the header has no cell for them, every column lies one further right than its name.
    constexpr csv_fault place_row_names() {
        const row_names names = row_names_under(line.file, top, first_row);
        if (names == row_names::none)
            return first_row.width == plan.cells + 1 && !first_row.comment
                       ? csv_fault{csv_problem::ragged_row, first_row.start.line, first_row.width}
                       : csv_fault{};
        if (first_row.width > top.width) {
            if (plan.cells == most_csv_columns)
                return {csv_problem::row_too_long, first_row.start.line, plan.cells + 1};
            for (std::size_t c = plan.cells++; c > 0; --c) plan.destinations[c] = plan.destinations[c - 1];
            ++plan.width;
        } else if (chosen[0]) {
            return {};
        }
        plan.destinations[0] = names == row_names::counted ? layout::row_number : layout::skipped;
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
                                           : static_cast<long long>(plan.width) + 1 + wanted.position;
            const auto column = static_cast<std::size_t>(position > 0 ? position : 0);
            return {column == 0 || column > plan.cells ? csv_problem::missing_column : csv_problem::none, 0,
                    column};
        }
        const csv_fault found = line.find(wanted.name);
        for (std::size_t c = 0; c < plan.width && found.problem == csv_problem::missing_column; ++c)
            if (!line.file.is_utf8(line.cells[c])) return {csv_problem::not_utf8, 0, c + 1};
        return found;
    }

    /// Makes a column the next input, and gives its destination.
    constexpr int place_input(std::size_t column) {
        plan.names.inputs = line.append(plan.names.inputs, column);
        return static_cast<int>(plan.inputs++);
    }

    constexpr int place_target(std::size_t column) {
        plan.names.outputs = line.append(plan.names.outputs, column);
        return layout::first_target - static_cast<int>(plan.targets++);
    }

    constexpr csv_fault place_chosen_columns() {
        for (std::size_t i = 0; i < request.count; ++i) {
            const csv_fault found = locate(request.choices[i]);
            if (found.problem == csv_problem::missing_column) plan.missing = request.choices[i].name;
            if (found.problem != csv_problem::none) return found;
            if (chosen[found.column - 1]) return {csv_problem::column_chosen_twice, 0, found.column};
            chosen[found.column - 1] = true;
            const role use = request.choices[i].use;
            if (use != role::ignored && found.column > plan.width) plan.width = found.column;
            plan.destinations[found.column - 1] = use == role::input    ? place_input(found.column - 1)
                                                  : use == role::target ? place_target(found.column - 1)
                                                                        : layout::skipped;
        }
        return {};
    }

    /// Unless the inputs were listed, they are all the columns left, apart from empty ones without a name.
    constexpr csv_fault place_other_columns() {
        const bool listed = plan.inputs > 0;
        for (std::size_t c = 0; c < plan.cells; ++c) {
            if (chosen[c]) continue;
            const bool nameless = plan.header ? line.cells[c].first == line.cells[c].last : c >= plan.width;
            plan.destinations[c] = listed     ? layout::skipped
                                   : nameless ? layout::must_be_empty
                                              : place_input(c);
            for (std::size_t n = line.earlier[c]; n != 0 && plan.destinations[c] >= 0;
                 n = line.earlier[n - 1])
                if (plan.destinations[n - 1] != layout::skipped &&
                    line.file.compare(line.cells[n - 1], line.cells[c]) == 0)
                    return {csv_problem::repeated_column, 0, c + 1};
        }
        return {plan.inputs == 0 ? csv_problem::wrong_width : csv_problem::none};
    }
};

} // namespace foregone::csv
