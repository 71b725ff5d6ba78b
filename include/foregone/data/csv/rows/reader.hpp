#pragma once

/// Reading rows into examples, at compile time and at run time alike.
///
/// 1. Pass a line that holds no row.
/// 2. Read a row's plain numbers in one loop, and each other cell by the general rules.
/// 3. Check that the row ends as the others do.
/// 4. After the last row, settle what only the whole file can: the decimal mark, and the classes' order.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/layout.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/rows/cut_line.hpp>
#include <foregone/data/csv/rows/labels.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

/// All that one row passes on to the next.
struct progress {
    cursor place{};
    csv_fault fault{};
    std::size_t rows = 0;
    line_endings endings{};
    std::size_t first_hash_line = 0; ///< Of the rows that begin with '#',
    std::size_t hash_rows = 0;       ///< and their count.
    steps spent = 0;
    decimal_marks marks{};
    distinct_values classes{};
    bool first_class_recurs = false;
};

template <class Text, class Known>
struct row_reader {
    scanner<Text> file;
    const layout& schema;
    const Known& known;

    [[nodiscard]] constexpr progress start(char mark) const {
        progress first{schema.body, schema.fault};
        first.endings = line_endings::of(file);
        first.marks = {mark, mark != 0};
        if (schema.targets != 1) first.classes.kind = target_kind::numbers;
        if constexpr (class_set<Known>)
            if (schema.targets == 1)
                first.classes.kind = known.size() == 0 ? target_kind::numbers
                                     : known.named     ? target_kind::names
                                                       : target_kind::whole_numbers;
        return first;
    }

    [[nodiscard]] constexpr bool done(const progress& now) const {
        return now.fault.problem != csv_problem::none || now.place.at >= file.size;
    }

    /// What is known only after the last row.
    [[nodiscard]] constexpr numbering finish(const progress& now) const {
        if (now.fault.problem != csv_problem::none) return {now.fault};
        if (now.rows == 0) return {{csv_problem::no_rows, now.place.line}};
        if (now.hash_rows != 0 && now.hash_rows != now.rows)
            return {{csv_problem::comment_among_rows, now.first_hash_line, 1}};
        if (const csv_fault open = now.marks.ambiguity(); open.problem != csv_problem::none) return {open};
        numbering numbered = number_classes(file, now.classes, known);
        if (!class_set<Known> && numbered.classes.named && numbered.fault.problem == csv_problem::none)
            numbered.fault = spurious_class(now, numbered);
        return numbered;
    }

    /// Passes a line that holds no row: one of empty cells only, or a comment that cannot be a row.
    constexpr bool skip_line(progress& now) const {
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

    /// Reads one row, or sets `now.fault`.
    template <class Example>
    constexpr void read(progress& now, Example& row) const {
        const cursor start = now.place;
        if (file.text[start.at] == '#' && now.hash_rows++ == 0) now.first_hash_line = start.line;
        std::size_t column = 0;
        cell found{};
        for (; !found.ends_row; ++column) {
            column = read_plain_inputs(now, column, row.inputs.cells);
            const std::size_t line = now.place.line;
            found = file.next(now.place, start.at);
            now.spent += 250;
            const csv_problem problem = found.problem != csv_problem::none ? found.problem
                                        : column == most_csv_columns
                                            ? csv_problem::row_too_long
                                            : take(now, found, {line, column + 1}, row);
            if (problem == csv_problem::none) continue;
            if (now.fault.problem == csv_problem::none) now.fault = {problem, line, column + 1};
            return;
        }
        if (column != now.endings.cells || now.endings.suspect)
            check_ending(now, found, {start.line, column});
        ++now.rows;
        if constexpr (sizeof row.targets == sizeof row.inputs)
            if (schema.targets == 0) row.targets = row.inputs;
        now.spent += 8 * static_cast<steps>(now.place.at - start.at);
    }

private:
    struct position {
        std::size_t line;
        std::size_t column;
    };

    /// Between spaces every comment has separators, so there it is one that has not the cells of a row.
    constexpr bool skip_comment(progress& now) const {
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
    constexpr void check_ending(progress& now, const cell& last, position where) const {
        const std::size_t cells = where.column;
        if (now.rows == 0) now.endings.cells = cells;
        if (cells < schema.width ||
            (cells != schema.width && cells != schema.cells && cells != now.endings.cells)) {
            now.fault = {csv_problem::ragged_row, where.line,
                         (cells < schema.width ? cells : schema.width) + 1};
        } else if (now.endings.cut_at(file, last, cells, now.rows) && cells == schema.width &&
                   schema.destinations[cells - 1] != layout::skipped) {
            now.fault = {csv_problem::cut_line, where.line, cells};
        }
        now.spent += 400;
    }

    /// A class that is none: a header's word in the first line, the start of another's name at the end of the
    /// text, or another's name with something unseen in it.
    [[nodiscard]] constexpr csv_fault spurious_class(const progress& now, const numbering& numbered) const {
        const distinct_values& found = now.classes;
        const bool others_recur = now.rows > rows_in_a_pattern && now.rows > found.count;
        if (schema.guessed_no_header && (schema.signs == header_signs::weak || others_recur) &&
            !now.first_class_recurs && numbered.has_one_spelling(0, found.count))
            return {csv_problem::ambiguous_header, schema.top_line, found.column};

        const occurrence& newest = found.seen[found.count - 1];
        const std::size_t next_label =
            numbered.labels[found.count - 1] + 1; // Sorting puts a longer name next.
        const std::size_t length = newest.name.last - newest.name.first;
        if (newest.name.last + (file.text[file.size - 1] == ' ') == file.size &&
            next_label < numbered.classes.count && numbered.has_one_spelling(found.count - 1, found.count) &&
            file.spells(newest.name, numbered.classes[next_label].substr(0, length), false))
            return {csv_problem::cut_line, newest.line, found.column};

        const std::size_t alike = first_look_alike(file.text, found, numbered);
        return alike < found.count
                   ? csv_fault{csv_problem::similar_classes, found.seen[alike].line, found.column}
                   : csv_fault{};
    }

    /// Reads a run of inputs like "-12.5," and gives the column after it. Most cells are such, and reading
    /// them here, with no call for each, is what keeps the compiler's time and memory low. Up to 15 digits
    /// and their power of ten are exact, so these are the bits that `decimal::convert` gives.
    constexpr std::size_t read_plain_inputs(progress& now, std::size_t column, auto& inputs) const {
        const Text& text = file.text;
        const auto& destinations = schema.destinations;
        const char separator = file.separator;
        const char mark = now.marks.proved && now.marks.mark != separator ? now.marks.mark : '\0';
        const std::size_t columns = schema.cells - 1;
        const std::size_t size = file.size;
        std::size_t at = now.place.at;
        std::size_t first = 0, end = 0, point = 0;
        std::uint64_t digits = 0;
        char letter = 0;
        for (; column < columns && destinations[column] >= 0 && at + 16 < size; ++column, at = end + 1) {
            first = end = text[at] >= '0'   ? at
                          : text[at] == ' ' ? at + 1 + (text[at + 1] == '-')
                                            : at + (text[at] == '-');
            for (digits = 0; (letter = text[end]) >= '0' && letter <= '9' && end < at + 15; ++end)
                digits = 10 * digits + static_cast<unsigned>(letter - '0');
            if (end == first) break;
            if (letter == separator && first == at) {
                inputs[destinations[column]] = static_cast<double>(digits);
                continue;
            }
            point = end;
            if (letter == mark && mark != 0)
                for (point = ++end; (letter = text[end]) >= '0' && letter <= '9' && end < at + 16; ++end)
                    digits = 10 * digits + static_cast<unsigned>(letter - '0');
            if (letter != separator || text[end - 1] == mark) break;
            inputs[destinations[column]] = static_cast<double>(digits) / (first > at && text[first - 1] == '-'
                                                                              ? -powers_of_ten[end - point]
                                                                              : powers_of_ten[end - point]);
        }
        now.place.at = at;
        return column;
    }

    /// Puts any cell where its column belongs.
    template <class Example>
    constexpr csv_problem take(progress& now, const cell& found, position where, Example& row) const {
        const int destination =
            where.column <= schema.cells ? schema.destinations[where.column - 1] : layout::must_be_empty;
        if (destination >= 0) return take_number(now, found, where, row.inputs.cells[destination]);
        if (destination == layout::skipped) return csv_problem::none;
        if (destination > layout::first_target) {
            if (destination == layout::row_number)
                return holds_count(file, found, now.rows + 1) ? csv_problem::none
                                                              : csv_problem::unnamed_column;
            if (found.first == found.last) return csv_problem::none;
            return schema.header && where.column <= schema.cells ? csv_problem::unnamed_column
                                                                 : csv_problem::ragged_row;
        }

        double& target = row.targets.cells[layout::first_target - destination];
        distinct_values& classes = now.classes;
        if (classes.kind == target_kind::undecided)
            classes.kind = scan_number(file, found).problem == csv_problem::not_a_number
                               ? target_kind::names
                               : target_kind::whole_numbers;
        classes.column = where.column;
        if (classes.kind == target_kind::names) return take_name(now, found, where, row.label);
        const csv_problem problem = take_number(now, found, where, target);
        if (problem != csv_problem::none || classes.kind == target_kind::numbers) return problem;

        const bool whole = target > -1e15_double && target < 1e15_double &&
                           static_cast<double>(static_cast<long long>(target)) == target;
        row.label =
            whole ? classes.note(file, {{}, static_cast<long long>(target), where.line}) : most_classes;
        if (row.label < most_classes) return csv_problem::none;
        classes.kind = target_kind::numbers;
        return class_set<Known> ? csv_problem::unknown_class : csv_problem::none;
    }

    constexpr csv_problem take_number(progress& now, const cell& found, position where,
                                      double& number) const {
        const numeral read = scan_number(file, found);
        if (read.problem != csv_problem::none) return read.problem;
        if (read.mark != 0 && !now.marks.admit(read, file.separator, where.line, where.column))
            return csv_problem::other_decimal_mark;
        const int power = read.value.exponent < 0 ? -read.value.exponent : read.value.exponent;
        now.spent += power < 344 ? 4 * power : 0;
        return read.value.convert(number) ? csv_problem::none : csv_problem::not_finite;
    }

    /// A column of numbers must not become classes because its first cell is "n/a".
    constexpr csv_problem take_name(progress& now, const cell& found, position where,
                                    std::size_t& label) const {
        if (found.first == found.last) return csv_problem::empty_cell;
        const std::size_t known_before = now.classes.count;
        label = now.classes.note(file, {found, 0, where.line});
        now.spent += 24 * static_cast<steps>(found.last - found.first);
        if (label < known_before) {
            now.first_class_recurs |= label == 0;
            return csv_problem::none;
        }
        now.spent += static_cast<steps>(known_before);
        if (!file.is_utf8(found)) return csv_problem::not_utf8;
        if (!class_set<Known> && scan_number(file, found).problem == csv_problem::none) {
            if (now.rows == 1)
                now.fault = {csv_problem::not_a_number, now.classes.seen[0].line, where.column};
            return csv_problem::number_among_names;
        }
        return label == most_classes ? csv_problem::too_many_classes : csv_problem::none;
    }
};

} // namespace foregone::csv
