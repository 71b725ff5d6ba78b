#pragma once

/// A look at one line near the top of a file, to tell titles, names, units and rows apart.

#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/words.hpp>

#include <cstddef>
#include <string_view>

namespace foregone::csv {

/// How one line looks under one separator.
struct line_summary {
    /// What cells hold is judged by this many of them.
    static constexpr std::size_t sample = 32;

    cursor start{};
    cursor next{};
    cell first{};
    std::size_t cells = 0;
    std::size_t width = 0; ///< The cells without empty ones at the end.
    std::size_t filled = 0;
    std::size_t quoted = 0;
    std::size_t numbers = 0;
    bool comment = false; ///< It begins with '#',
    bool note = false;    ///< and cannot be a row.
    bool has_key = false;

    [[nodiscard]] constexpr std::size_t sampled() const { return filled < sample ? filled : sample; }
    [[nodiscard]] constexpr bool mostly_numbers() const { return 2 * numbers > sampled(); }
};

/// NumPy writes its header as a comment: "# x,y".
template <class Text>
constexpr cell without_hash(const scanner<Text>& file, cell first) {
    if (!first.quoted && first.last - first.first > 1 && file.text[first.first] == '#')
        first.first = file.skip_padding(first.first + 1, first.last);
    return first;
}

/// `key` is a name to look out for.
template <class Text>
constexpr line_summary summarise_line(const scanner<Text>& file, cursor start, std::string_view key = {}) {
    line_summary line{start, start};
    const std::size_t key_size = key.size();
    for (cell found{}; !found.ends_row && line.cells <= most_csv_columns;) {
        cursor before = line.next;
        // A title may quote as it likes: pass the opening quote, and read on.
        while ((found = file.next(line.next, start.at)).problem == csv_problem::bad_quote)
            line.next = before = {file.skip_padding(before.at, file.size) + 1, before.line};
        if (line.cells++ == 0) line.first = found;
        if (found.first == found.last) continue;
        line.width = line.cells;
        line.quoted += found.quoted;
        if (key_size > 0 && !line.has_key && found.last - found.first >= key_size)
            line.has_key = file.spells(found, key, false) ||
                           (line.cells == 1 && file.spells(without_hash(file, found), key, false));
        if (line.filled++ < line_summary::sample)
            line.numbers += scan_value(file, found).problem == csv_problem::none;
    }
    const cell& first = line.first;
    line.comment = first.first != first.last && !first.quoted && file.text[first.first] == '#' &&
                   !is_missing_value(file, first);
    line.note =
        line.comment &&
        (line.cells == 1 || (file.separator == ' ' && without_hash(file, first).first > first.first + 1));
    return line;
}

/// The next line that is neither blank nor a note. A note with the key may be a header, if `line` is none.
template <class Text>
constexpr line_summary summarise_below(const scanner<Text>& file, const line_summary& line,
                                       std::string_view key = {}) {
    constexpr int most_passed = 8;
    line_summary below = summarise_line(file, line.next, key);
    for (int passed = 0; passed < most_passed; ++passed) {
        if (below.filled > 0 && (!below.note || (below.has_key && line.comment))) break;
        below = summarise_line(file, below.next, key);
    }
    return below;
}

/// The first column of the sample that holds a missing value, from 1, or else 0.
template <class Text>
constexpr std::size_t missing_value_in(const scanner<Text>& file, const line_summary& line) {
    cursor place = line.start;
    for (std::size_t c = 0; c < line.width && c < line_summary::sample; ++c)
        if (is_missing_value(file, file.next(place, line.start.at))) return c + 1;
    return 0;
}

/// Whether a line has nothing but dashes, for columns without a unit or as a rule under the names.
template <class Text>
constexpr bool is_dashes(const scanner<Text>& file, const line_summary& line) {
    for (std::size_t at = line.start.at; at < line.next.at; ++at)
        if (const char letter = file.text[at]; letter != '-' && letter != file.separator && letter != ' ' &&
                                               letter != '\r' && letter != '\n' && letter != '[' &&
                                               letter != ']' && letter != '"')
            return false;
    return line.filled > 0;
}

/// A row of units has no number, and some unit in it stands above one.
template <class Text>
constexpr bool is_units_row(const scanner<Text>& file, const line_summary& line) {
    if (line.numbers > 0) return false;
    if (is_dashes(file, line)) return true;
    const line_summary row = summarise_below(file, line);
    cursor upper = line.start;
    cursor lower = row.start;
    for (std::size_t c = 0; c < line.width && c < row.width && c < line_summary::sample; ++c) {
        const cell above = without_hash(file, file.next(upper, line.start.at));
        if (scan_number(file, file.next(lower, row.start.at)).problem == csv_problem::none &&
            is_unit(file, above))
            return true;
    }
    return false;
}

/// How R names the rows of a table, in a first column that has no name itself.
enum class row_names : unsigned char { none, quoted, counted };

template <class Text>
constexpr bool holds_count(const scanner<Text>& file, const cell& found, std::size_t count) {
    const numeral number = scan_number(file, found);
    return number.problem == csv_problem::none && number.mark == 0 && number.value.digits == count;
}

/// A header may be one cell short because its last name was forgotten, and to shift its names would then be
/// wrong. So the first column must show that it holds row names: by R's way of quoting words and not numbers,
/// or by counting from 1 under a header that does not name a counter. With `""` for a name, only quotes do.
template <class Text>
constexpr row_names row_names_under(const scanner<Text>& file, const line_summary& header,
                                    const line_summary& row) {
    const bool unnamed = header.first.first == header.first.last;
    if (row.width != header.width + (unnamed ? 0 : 1)) return row_names::none;
    if (header.first.quoted && row.first.quoted && row.quoted < row.filled) return row_names::quoted;
    const bool counts = !unnamed && holds_count(file, row.first, 1) &&
                        holds_count(file, summarise_below(file, row).first, 2) &&
                        !names_a_counter(file, without_hash(file, header.first));
    return counts ? row_names::counted : row_names::none;
}

} // namespace foregone::csv
