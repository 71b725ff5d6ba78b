#pragma once

/// What can be wrong with a CSV file: as a value at run time, and as a compile error.

#include <foregone/data/classes.hpp>
#include <foregone/support/fixed_string.hpp>

#include <cstddef>

namespace foregone {

/// Limits of every file. They keep the work on any one row within a slice.
inline constexpr std::size_t most_csv_columns = 1024;
inline constexpr std::size_t most_csv_row_bytes = 65'536;

/// Limits of a file that the compiler reads.
inline constexpr std::size_t most_csv_bytes = 4'000'000;
inline constexpr std::size_t most_csv_rows = 100'000;

enum class csv_problem : unsigned char {
    none,
    not_utf8,
    no_rows,
    file_too_large,
    too_many_rows,
    row_too_long,
    bad_quote,
    ragged_row,
    cut_line,
    comment_among_rows,
    row_above_header,
    ambiguous_header,
    second_header,
    missing_column,
    repeated_column,
    unnamed_column,
    column_chosen_twice,
    wrong_width,
    empty_cell,
    not_a_number,
    not_finite,
    grouped_digits,
    ambiguous_number,
    other_decimal_mark,
    number_among_names,
    similar_classes,
    unknown_class,
    too_many_classes,
};

/// Lines count from 1, as in an editor, and columns from 1, as in a spreadsheet. Either is 0 where none
/// applies.
struct csv_fault {
    csv_problem problem = csv_problem::none;
    std::size_t line = 0;
    std::size_t column = 0;

    [[nodiscard]] constexpr const char* message() const {
        using enum csv_problem;
        switch (problem) {
        case not_utf8: return "the text is not UTF-8";
        case no_rows: return "there are no rows of data, or over 200 lines above the header";
        case file_too_large: return "the file is too large";
        case too_many_rows: return "there are more rows than the storage holds";
        case row_too_long: return "the row has over 1024 cells or 64 KiB";
        case bad_quote: return "a quote is not closed, or text follows it";
        case ragged_row: return "the row has more or fewer cells than the header";
        case cut_line: return "the line seems to be cut short";
        case comment_among_rows: return "the row begins with #, so it may be a comment";
        case row_above_header: return "a row of data stands above the header";
        case ambiguous_header: return "the first line may be a header or data";
        case second_header: return "the line may be a header below a title, or a row without numbers";
        case missing_column: return "there is no such column";
        case repeated_column: return "another column has this name";
        case unnamed_column: return "the column holds data but has no name";
        case column_chosen_twice: return "the column is chosen twice";
        case wrong_width: return "the inputs or targets are not as many as the examples hold";
        case empty_cell: return "the cell is empty";
        case not_a_number: return "the cell is not a plain number";
        case not_finite: return "the number is not finite";
        case grouped_digits: return "the number has thousands separators";
        case ambiguous_number: return "the mark in the number may be a decimal mark or a thousands separator";
        case other_decimal_mark: return "the number has another decimal mark than the rest";
        case number_among_names: return "a number stands among class names";
        case similar_classes: return "the class is another one with a full stop, or looks like it";
        case unknown_class: return "the class is not in the list";
        case too_many_classes: return "there are over 256 classes, or 8 KiB of their names";
        default: return "read";
        }
    }
};

namespace csv {

template <std::size_t Number>
struct line;
template <std::size_t Number>
struct column;
template <fixed_string Name>
struct name;

} // namespace csv

/// The problem's name says what is wrong, and its assertion what to change.
template <csv_problem Problem, class... Place>
struct csv_error {
    using enum csv_problem;
    // clang-format off
    static_assert(Problem != not_utf8, "foregone: save the file as CSV, in UTF-8");
    static_assert(Problem != no_rows, "foregone: the file has no rows of data, or over 200 lines above its header");
    static_assert(Problem != file_too_large && Problem != too_many_rows,
                  "foregone: the compiler reads up to 4 MB and 100,000 rows; read this file at run time");
    static_assert(Problem != row_too_long, "foregone: a row may have up to 1024 cells and 64 KiB");
    static_assert(Problem != bad_quote, "foregone: close the quote at the cell's end, and double those inside it");
    static_assert(Problem != ragged_row,
                  "foregone: give every row as many cells as the header; put # before notes above the header");
    static_assert(Problem != cut_line,
                  "foregone: this line seems cut short; delete it or, if it is whole, end it as the others end");
    static_assert(Problem != comment_among_rows, "foregone: delete this line, or quote its first cell if it is data");
    static_assert(Problem != row_above_header, "foregone: move this row below the header, or put # before it");
    static_assert(Problem != ambiguous_header,
                  "foregone: say whether the line is a header, with fg::csv_header{true} or {false}");
    static_assert(Problem != second_header,
                  "foregone: delete this line or, if it is the header, put # before the title above it");
    static_assert(Problem != missing_column,
                  "foregone: no such column; check its spelling, or choose it by position, from fg::nth{1}");
    static_assert(Problem != repeated_column, "foregone: another column has this name; rename one of them");
    static_assert(Problem != unnamed_column,
                  "foregone: name this column, or leave it out with fg::ignoring{fg::nth{n}}");
    static_assert(Problem != column_chosen_twice, "foregone: choose a column once: as input, target or ignored");
    static_assert(Problem != wrong_width, "foregone: no column is left as an input");
    static_assert(Problem != empty_cell,
                  "foregone: fill the cell, delete the row, or leave the column out with fg::ignoring");
    static_assert(Problem != not_a_number,
                  "foregone: write a plain number here, or leave the column out with fg::ignoring");
    static_assert(Problem != not_finite, "foregone: write a finite number here, or delete the row");
    static_assert(Problem != grouped_digits, "foregone: save the numbers without thousands separators");
    static_assert(Problem != ambiguous_number,
                  "foregone: 1.234 may mean 1234; give fg::decimal_mark{'.'} or {','}, or drop thousands marks");
    static_assert(Problem != other_decimal_mark,
                  "foregone: use one decimal mark in the whole file, and no thousands separators");
    static_assert(Problem != number_among_names && Problem != similar_classes,
                  "foregone: correct the cell; if it is a class, list the classes with fg::class_list");
    static_assert(Problem != unknown_class, "foregone: this class is not in the given list; check its spelling");
    static_assert(Problem != too_many_classes,
                  "foregone: a target may have 256 classes with 8 KiB of names; is this the right column?");
    // clang-format on
};

} // namespace foregone
