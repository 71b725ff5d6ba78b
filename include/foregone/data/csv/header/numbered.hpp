#pragma once

/// Signs that a first line with numbers in it is a header all the same: pandas names columns 0, 1, 2, and a
/// spectrometer names them by wavelength. No sign is proof, so each leads to an error and never to a guess.

#include <foregone/data/csv/cells/number.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/header/line_summary.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/words.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

/// The numbers of a line, for as long as they are evenly spaced.
struct progression {
    std::size_t length = 0;
    std::size_t others = 0; ///< The numbers after it.
    decimal first{};
    std::uint64_t step = 0; ///< Modulo 2⁶⁴, so it may fall too.

    /// Whether the number continues it.
    constexpr bool extend(const numeral& number) {
        if (number.problem != csv_problem::none) return false;
        const decimal& value = number.value;
        if (length == 0) first = value;
        if (length == 1) step = value.digits - first.digits;
        const bool continues = others == 0 && (length == 0 || step != 0) &&
                               value.negative == first.negative && value.exponent == first.exponent &&
                               value.digits == first.digits + length * step;
        ++(continues ? length : others);
        return continues;
    }

    /// One other number may follow, as the name of a target column that was joined on.
    [[nodiscard]] constexpr bool spans(std::size_t least) const { return length >= least && others <= 1; }

    [[nodiscard]] constexpr bool counts_from(std::uint64_t start) const {
        return spans(2) && first.exponent == 0 && first.digits == start && step == 1;
    }
};

enum class header_signs : unsigned char { none, weak, strong };

/// Compares the first line with the row below it. `is_skipped(c)` tells the columns that are not read: a name
/// in any other column of numbers is an error anyway.
template <class Text>
constexpr header_signs signs_of_header(const scanner<Text>& file, const line_summary& top,
                                       const line_summary& row, const auto& is_skipped) {
    progression names;
    progression values;
    std::size_t above_fractions = 0;
    bool has_class_name = false;
    cursor upper = top.start;
    cursor lower = row.start;
    for (std::size_t c = 0; c < top.width && c < line_summary::sample; ++c) {
        const cell above = file.next(upper, top.start.at);
        const cell below = c < row.width ? file.next(lower, row.start.at) : cell{};
        const numeral name = scan_number(file, above);
        const numeral value = scan_number(file, below);
        values.extend(value);
        above_fractions += names.extend(name) && name.mark == 0 && value.mark != 0;

        const auto has_leading_digit = [&](const cell& found) {
            return found.first != found.last && file.text[found.first] >= '0' &&
                   file.text[found.first] <= '9';
        };
        if (name.problem == csv_problem::none) {
            if (above.quoted && name.mark == 0 && !below.quoted && value.problem == csv_problem::none)
                return header_signs::strong;
        } else if (is_skipped(c) && has_leading_digit(below) && !has_leading_digit(above)) {
            if (above.first == above.last ? c == 0 : !is_missing_value(file, above))
                return header_signs::strong;
        } else {
            has_class_name = has_class_name || names_the_classes(file, above);
        }
    }
    // Any two numbers are evenly spaced, and three or four often are. Five hardly ever are by chance.
    const bool regular = names.spans(3) || names.counts_from(0) || names.counts_from(1);
    if ((names.counts_from(0) && names.spans(3)) || (regular && 2 * above_fractions > names.length) ||
        (names.spans(5) && !values.spans(5)))
        return header_signs::strong;
    return names.counts_from(0) || has_class_name ? header_signs::weak : header_signs::none;
}

} // namespace foregone::csv
