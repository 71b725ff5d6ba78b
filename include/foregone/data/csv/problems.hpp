#pragma once

/// What can be wrong with a CSV file, and where.

#include <foregone/support/fixed_string.hpp>
#include <foregone/support/problems.hpp>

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
    number_among_categories,
    similar_categories,
    unknown_category,
    too_many_categories,
    identifier_column,
    no_such_input,
    undeclared_marker,
    nothing_left,
    other_columns,
    files_do_not_pair,
};

FOREGONE_PROBLEM(csv_problem::not_utf8, "the text is not UTF-8; save the file as CSV, in UTF-8");
FOREGONE_PROBLEM(csv_problem::no_rows, "the file has no rows of data, or over 200 lines above its header");
FOREGONE_PROBLEM(csv_problem::file_too_large, "the compiler reads up to 4 MB; read this file at run time");
FOREGONE_PROBLEM(csv_problem::too_many_rows,
                 "there are more rows than the storage holds, or than the 100,000 that the compiler reads; "
                 "read them at run time, into most_rows_in(text) examples");
FOREGONE_PROBLEM(csv_problem::row_too_long, "a row may have up to 1024 cells and 64 KiB");
FOREGONE_PROBLEM(csv_problem::bad_quote, "close the quote at the cell's end, and double those inside it");
FOREGONE_PROBLEM(csv_problem::ragged_row,
                 "give every row as many cells as the header; put # before notes above the header");
FOREGONE_PROBLEM(csv_problem::cut_line,
                 "this line seems cut short; delete it or, if it is whole, end it as the others end");
FOREGONE_PROBLEM(csv_problem::comment_among_rows,
                 "this row begins with #; delete it, or quote its first cell if it is data");
FOREGONE_PROBLEM(csv_problem::row_above_header,
                 "this row stands above the header; move it below, or put # before it");
FOREGONE_PROBLEM(csv_problem::ambiguous_header,
                 "the first line may be a header or data; say which, with fg::csv_header{true} or {false}");
FOREGONE_PROBLEM(
    csv_problem::second_header,
    "this line has no number; delete it or, if it is the header, put # before the title above it");
FOREGONE_PROBLEM(csv_problem::missing_column,
                 "there is no such column; check its spelling, or choose it by position, from fg::nth{1}");
FOREGONE_PROBLEM(csv_problem::repeated_column, "another column has this name; rename one of them");
FOREGONE_PROBLEM(csv_problem::unnamed_column,
                 "this column has no name; name it, or leave it out with fg::ignoring{fg::nth{n}}");
FOREGONE_PROBLEM(csv_problem::column_chosen_twice, "choose a column once: as input, target or ignored");
FOREGONE_PROBLEM(
    csv_problem::wrong_width,
    "no column is left as an input, or the examples to be filled have other numbers of inputs or targets");
FOREGONE_PROBLEM(csv_problem::empty_cell,
                 "the cell is empty; say what becomes of such rows with fg::drop_missing{} or "
                 "fg::fill_missing{}, or leave the column out with fg::ignoring");
FOREGONE_PROBLEM(csv_problem::not_a_number,
                 "write a plain number here, declare a marker with fg::drop_missing{\"word\"}, list the "
                 "input's fg::categories, or leave the column out with fg::ignoring");
FOREGONE_PROBLEM(csv_problem::not_finite,
                 "write a finite number here, or give fg::drop_missing{} or fg::fill_missing{}");
FOREGONE_PROBLEM(csv_problem::grouped_digits, "save the numbers without thousands separators");
FOREGONE_PROBLEM(csv_problem::ambiguous_number,
                 "1.234 may mean 1234; give fg::decimal_mark{'.'} or {','}, or drop thousands marks");
FOREGONE_PROBLEM(csv_problem::other_decimal_mark,
                 "use one decimal mark in the whole file, and no thousands separators");
FOREGONE_PROBLEM(csv_problem::number_among_names, "a number stands among class names; correct the cell or, "
                                                  "if it is a class, list the classes with fg::class_list");
FOREGONE_PROBLEM(csv_problem::similar_classes,
                 "this class looks like another; correct the cell, or list the classes with fg::class_list");
FOREGONE_PROBLEM(csv_problem::unknown_class, "this class is not in the given list; check its spelling");
FOREGONE_PROBLEM(csv_problem::too_many_classes,
                 "a target may have 256 classes with 8 KiB of names; is this the right column?");
FOREGONE_PROBLEM(csv_problem::number_among_categories,
                 "a number stands in a column of text; correct the cell or, "
                 "if it is a category, list them all with fg::categories");
FOREGONE_PROBLEM(csv_problem::similar_categories, "this category looks like another, or like the start of "
                                                  "one; correct the cell, or list them with fg::categories");
FOREGONE_PROBLEM(csv_problem::unknown_category, "this category is not in the given list; check its spelling");
FOREGONE_PROBLEM(csv_problem::too_many_categories, "all inputs together may have 256 categories with 8 KiB "
                                                   "of names; leave this column out with fg::ignoring");
FOREGONE_PROBLEM(csv_problem::identifier_column,
                 "nearly every row has a text of its own here, as an identifier does; leave the column out "
                 "with fg::ignoring or, if these are categories, list them with fg::categories");
FOREGONE_PROBLEM(csv_problem::no_such_input,
                 "the categories or fill values are for other inputs than the file has; inputs count from 0");
FOREGONE_PROBLEM(csv_problem::undeclared_marker,
                 "this value stands far apart, like a marker for a missing one; give fg::drop_missing{value} "
                 "or fg::fill_missing{value} or, if it is real, fg::not_missing{value}");
FOREGONE_PROBLEM(csv_problem::nothing_left,
                 "every row has a missing value, or all of this column is missing; leave such a column out "
                 "with fg::ignoring, or limit the markers with .in(columns)");
FOREGONE_PROBLEM(
    csv_problem::other_columns,
    "this file has other columns than the first; choose those that all have, by name, with fg::inputs_from");
FOREGONE_PROBLEM(csv_problem::files_do_not_pair,
                 "give fg::file_classes one name for each file, and choose no target column");

/// Lines count from 1, as in an editor, and columns from 1, as in a spreadsheet. Files count from 1 too,
/// where there are several. Each is 0 where none applies.
struct csv_fault {
    csv_problem problem = csv_problem::none;
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t file = 0;

    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

namespace csv {

FOREGONE_MISTAKE(unknown_option, "read_csv takes a column's name, fg::nth{position}, fg::inputs_from{...} "
                                 "and the like, or a list of classes");
FOREGONE_MISTAKE(too_many_marker_options, "read_csv takes up to 16 options that list markers");

/// Labels for the place in a compile error.
template <std::size_t Number>
struct line;
template <std::size_t Number>
struct column;
template <fixed_string Name>
struct name;
template <auto Number>
struct value;
template <const auto& Text>
struct in_file;

} // namespace csv

} // namespace foregone
