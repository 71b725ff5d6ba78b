#pragma once

/// What a number looks like, and which mark is the file's decimal mark.

#include <foregone/data/csv/cells/decimal.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/data/csv/problems.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace foregone::csv {

struct numeral {
    decimal value{};
    csv_problem problem = csv_problem::none;
    char mark = 0;
    bool may_be_grouped = false; ///< Like 12.345, which could be twelve thousand and more.
};

/// Whether the text goes on with a space, a no-break space or an apostrophe, and three digits.
template <class Text>
constexpr bool group_follows(const scanner<Text>& file, std::size_t at, std::size_t last) {
    for (const char* const gap : {" ", "\xc2\xa0", "\xe2\x80\xaf", "'"}) {
        if (file.text[at] != gap[0]) continue;
        const std::size_t group = at + std::string_view(gap).size();
        std::size_t end = group;
        while (end < last && file.text[end] >= '0' && file.text[end] <= '9') ++end;
        return end == group + 3 && file.spells({at, group}, gap, true);
    }
    return false;
}

/// Reads the digits after "0x", which must fit 64 bits.
template <class Text>
constexpr numeral scan_hexadecimal(const Text& text, std::size_t at, std::size_t last, bool negative) {
    std::uint64_t digits = 0;
    for (; at < last; ++at) {
        const std::size_t digit = std::string_view("0123456789abcdef").find(detail::lower_case(text[at]));
        if (digit == std::string_view::npos || digits >> 60 != 0) return {{}, csv_problem::not_a_number};
        digits = digits << 4 | digit;
    }
    return {{digits, 0, negative}};
}

/// Reads a sign, and either digits with a point or a comma and an exponent, or a hexadecimal number.
template <class Text>
constexpr numeral scan_number(const scanner<Text>& file, const cell& found) {
    const Text& text = file.text;
    const std::size_t last = found.last;
    std::size_t at = found.first;
    if (at == last) return {{}, csv_problem::empty_cell};
    const bool negative = text[at] == '-';
    const std::size_t first = at += negative || text[at] == '+';

    std::uint64_t digits = 0;
    int exponent = 0;
    bool inexact = false;
    std::size_t mark_at = last;
    for (; at < last; ++at) {
        if (const char letter = text[at]; letter < '0' || letter > '9') {
            if (mark_at != last || (letter != '.' && letter != ',')) break;
            mark_at = at;
        } else if (digits < 1'000'000'000'000'000'000) {
            digits = 10 * digits + static_cast<unsigned>(letter - '0');
            exponent -= mark_at != last;
        } else {
            inexact = inexact || letter != '0';
            exponent += mark_at == last;
        }
    }

    const char mark = mark_at == last ? '\0' : text[mark_at];
    const bool grouped =
        mark != 0 && at == mark_at + 4 && mark_at > first && mark_at <= first + 3 && text[first] != '0';
    if (at == first + (mark != 0) || (mark == ',' && at == mark_at + 1)) {
        const cell rest{first, last};
        const bool special = file.spells(rest, "nan", false) || file.spells(rest, "inf", false) ||
                             file.spells(rest, "infinity", false);
        return {{}, special ? csv_problem::not_finite : csv_problem::not_a_number};
    }
    if (at == last) return {{digits, exponent, negative, inexact}, csv_problem::none, mark, grouped};
    if (at == first + 1 && text[first] == '0' && detail::lower_case(text[at]) == 'x' && at + 1 < last)
        return scan_hexadecimal(text, at + 1, last, negative);
    if (grouped ? text[at] == '.' || text[at] == ','
                : mark == 0 && at <= first + 3 && group_follows(file, at, last))
        return {{}, csv_problem::grouped_digits};
    if ((text[at] != 'e' && text[at] != 'E') || at + 1 == last) return {{}, csv_problem::not_a_number};

    const bool shrinks = text[++at] == '-';
    const std::size_t power_at = at += shrinks || text[at] == '+';
    int power = 0;
    for (; at < last && text[at] >= '0' && text[at] <= '9'; ++at)
        power = power < 1'000'000 ? 10 * power + (text[at] - '0') : power;
    if (at == power_at || at != last) return {{}, csv_problem::not_a_number};
    return {{digits, exponent + (shrinks ? -power : power), negative, inexact}, csv_problem::none, mark};
}

/// The same, but `true` is 1 and `false` 0.
template <class Text>
constexpr numeral scan_value(const scanner<Text>& file, const cell& found) {
    const numeral number = scan_number(file, found);
    if (number.problem != csv_problem::not_a_number) return number;
    return file.spells(found, "true", false)    ? numeral{{1}}
           : file.spells(found, "false", false) ? numeral{}
                                                : number;
}

/// Sets `number` if the cell holds a finite one.
template <class Text>
constexpr bool holds_number(const scanner<Text>& file, const cell& found, double& number) {
    const numeral read = scan_number(file, found);
    return read.problem == csv_problem::none && read.value.convert(number);
}

/// A file has one decimal mark. Until a number like 0.123 or 1.5 proves that its mark is no thousands
/// separator, those like 1.234 are in doubt; and if none ever does, the first of them is an error.
struct decimal_marks {
    char mark = 0;
    bool proved = false;
    std::size_t ambiguous_line = 0;
    std::size_t ambiguous_column = 0;

    /// Whether the number's mark agrees with those before it. Points between commas or spaces are never in
    /// doubt.
    constexpr bool admit(const numeral& number, char separator, std::size_t line, std::size_t column) {
        if (mark == 0) *this = {number.mark, false, line, column};
        proved = proved || (number.mark == mark && (!number.may_be_grouped ||
                                                    (mark == '.' && (separator == ',' || separator == ' '))));
        return number.mark == mark;
    }

    [[nodiscard]] constexpr csv_fault ambiguity() const {
        return mark == 0 || proved
                   ? csv_fault{}
                   : csv_fault{csv_problem::ambiguous_number, ambiguous_line, ambiguous_column};
    }
};

} // namespace foregone::csv
