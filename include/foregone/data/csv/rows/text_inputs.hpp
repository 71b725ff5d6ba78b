#pragma once

/// Inputs that are text. A column is one if its first value is no number, and it then takes no number. Its
/// values are categories, unless they turn out to be damaged numbers or identifiers.

#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/request.hpp>
#include <foregone/data/csv/rows/cut_line.hpp>
#include <foregone/data/csv/rows/distinct.hpp>
#include <foregone/data/csv/rows/labels.hpp>
#include <foregone/data/csv/rows/progress.hpp>
#include <foregone/data/csv/words.hpp>
#include <foregone/model/categories.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace foregone::csv {

constexpr bool has_a_word(const auto& found, distinct_values::range column) {
    for (std::size_t i = column.first; i < column.end; ++i)
        if (is_word(found.names(), found.seen[found.sorted[i]].name)) return true;
    return false;
}

/// Which is wrong, where the newest value of a text column is a number: that, or the text that came first.
constexpr csv_fault number_among_text(const auto& found) {
    const occurrence& newest = found.seen[found.count - 1];
    distinct_values::range column = found.run_from(0);
    while (found.seen[found.sorted[column.first]].number != newest.number)
        column = found.run_from(column.end);
    const occurrence& first = found.earliest(column);
    return has_a_word(found, column) && (column.size() > 2 || first.recurs)
               ? newest.where.has(csv_problem::number_among_categories)
               : first.where.has(csv_problem::not_a_number);
}

/// What keeps a column from being categories, after `rows` rows. Nothing can be learnt about a category from
/// one row, so nearly as many values as rows are identifiers. A few rows tell that only if all differ.
constexpr csv_fault no_categories_in(const auto& found, distinct_values::range column, std::size_t rows) {
    const position& first = found.earliest(column).where;
    if (!has_a_word(found, column) || rows == 1) return first.has(csv_problem::not_a_number);
    const bool unique =
        column.size() >= rows || (rows > 2 * rows_in_a_pattern && 4 * column.size() > 3 * rows);
    return unique ? first.has(csv_problem::identifier_column) : csv_fault{};
}

/// Once there is no room for another value, the column that has the most is to blame.
constexpr csv_fault too_much_text(const auto& found, std::size_t rows, const position& where) {
    distinct_values::range widest;
    for (auto column = found.run_from(0); column.size() > 0; column = found.run_from(column.end))
        if (column.size() > widest.size()) widest = column;
    if (widest.size() < 2) return where.has(csv_problem::too_many_categories);
    const csv_fault fault = no_categories_in(found, widest, rows);
    return fault.problem != csv_problem::none
               ? fault
               : found.earliest(widest).where.has(csv_problem::too_many_categories);
}

/// The given categories of one input, as a list of classes.
template <class List>
struct categories_of_input {
    static constexpr bool named = true;

    const List& list;
    std::size_t input;

    [[nodiscard]] constexpr std::size_t size() const { return list.size(input); }
    [[nodiscard]] constexpr std::size_t find(std::string_view name) const {
        const int number = list.find(input, name);
        return number < 0 ? size() : static_cast<std::size_t>(number);
    }
};

struct category_numbering {
    csv_fault fault{};
    category_table categories{};
    unsigned char numbers[most_classes]{}; ///< For each of the distinct values.
    std::uint16_t inputs[most_classes]{};  ///< Those that are text,
    std::size_t count = 0;                 ///< and how many.
    bool mirrored = false;                 ///< The inputs are the targets too.

    template <class Example>
    constexpr void operator()(Example& row) const {
        for (std::size_t k = 0; k < count; ++k) {
            double& input = row.inputs.cells[inputs[k]];
            input = numbers[static_cast<std::size_t>(input)];
            if constexpr (sizeof row.targets == sizeof row.inputs)
                if (mirrored) row.targets.cells[inputs[k]] = input;
        }
    }
};

struct no_text_inputs {
    csv_fault fault{};
    no_categories categories{};
};

/// Numbers the categories of one input as the `known` ones, or else in sorted order, and appends them.
template <class Known>
constexpr csv_fault number_column(category_numbering& result, const distinct_values& found,
                                  distinct_values::range column, std::size_t input, const Known& known,
                                  std::size_t rows) {
    const numbering one = number_classes(found, column, true, known, rows);
    csv_fault fault = one.fault;
    if (fault.problem == csv_problem::unknown_class) fault.problem = csv_problem::unknown_category;
    if (fault.problem == csv_problem::similar_classes) fault.problem = csv_problem::similar_categories;
    for (std::size_t k = 0; !class_set<Known> && k < one.classes.size(); ++k)
        if (!result.categories.add(input, one.classes[k])) return {csv_problem::too_many_categories};
    for (std::size_t i = column.first; i < column.end; ++i)
        result.numbers[found.sorted[i]] = static_cast<unsigned char>(one.labels[found.sorted[i]]);
    if (column.size() > 0) result.inputs[result.count++] = static_cast<std::uint16_t>(input);
    return fault;
}

/// The same for all inputs, in their order. One that is `known` may have no value in the file.
template <std::size_t Fields, class Known>
constexpr category_numbering number_categories(const progress<Fields>& all, const Known& known) {
    const distinct_values& found = all.categories;
    const std::size_t rows = all.rows + all.missing.dropped_rows;
    category_numbering result{.mirrored = all.missing.mirrored};
    csv_fault& fault = result.fault;
    for (std::size_t input = 0, next = 0; input < Fields && fault.problem == csv_problem::none; ++input) {
        if (!all.is_text.has(input)) continue;
        const bool occurs =
            next < found.count && std::cmp_equal(found.seen[found.sorted[next]].number, input);
        const auto column = occurs ? found.run_from(next) : distinct_values::range{next, next};
        next = column.end;
        if constexpr (requires { known.name(input, 0); }) {
            if (const categories_of_input<Known> listed{known, input}; listed.size() > 0) {
                fault = number_column(result, found, column, input, listed, rows);
                for (std::size_t k = 0; k < listed.size(); ++k)
                    if (!result.categories.add(input, known.name(input, k)))
                        fault = {csv_problem::too_many_categories};
                continue;
            }
        }
        fault = no_categories_in(found, column, rows);
        if (fault.problem == csv_problem::none)
            fault = number_column(result, found, column, input, none_given, rows);
    }
    return result;
}

} // namespace foregone::csv
