#pragma once

/// Cutting text into cells, as RFC 4180 has it, with any line ends and with padding around cells. Where the
/// separator is a space, any run of spaces and tabs is one separator.

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/cells/padding.hpp>
#include <foregone/data/csv/problems.hpp>

#include <cstddef>
#include <string_view>

namespace foregone::csv {

struct cursor {
    std::size_t at = 0;
    std::size_t line = 1;
};

/// The letters from `first` to before `last`, without quotes and padding. Inside, quotes are still doubled.
struct cell {
    std::size_t first = 0;
    std::size_t last = 0;
    bool quoted = false;
    bool ends_row = false;
    csv_problem problem = csv_problem::none;
};

/// `Text` is a `string_view` or, for the compiler, the array itself, which it indexes several times faster.
template <class Text>
struct scanner {
    const Text& text;
    std::size_t size;
    char separator = ',';

    /// Reads the cell at `place`, in the row that began at `row`, and moves on to the next cell or row. A
    /// call costs the compiler more than a test does, so padding is looked for only outside printable ASCII.
    constexpr cell next(cursor& place, std::size_t row) const {
        const std::size_t limit = size - row > most_csv_row_bytes ? row + most_csv_row_bytes : size;
        std::size_t at = place.at;
        if (at < limit && (text[at] <= ' ' || text[at] > '~')) at = skip_padding(at, limit);
        cell found{at, at, at < limit && text[at] == '"'};
        if (found.quoted) {
            at = closing_quote(at + 1, limit, place.line);
            if (at >= limit) return {at, at, true, true, csv_problem::bad_quote};
            found.first = skip_padding(found.first + 1, at);
            found.last = at;
            at = skip_padding(at + 1, limit);
        } else if (separator == ' ') {
            found.last = end_of_word(at, limit, place.at == row);
            at = skip_padding(found.last, limit);
        } else {
            while (at < limit && text[at] != separator &&
                   (text[at] > '\r' || (text[at] != '\n' && text[at] != '\r')))
                ++at;
            found.last = at;
        }
        if (found.last > found.first && (text[found.last - 1] <= ' ' || text[found.last - 1] > '~'))
            found.last = before_padding(text, found.first, found.last);

        found.ends_row = at >= limit || text[at] != separator;
        if (at >= limit) {
            if (limit < size) found.problem = csv_problem::row_too_long;
        } else if (text[at] == '\n' || text[at] == '\r') {
            at += text[at] == '\r' && at + 1 < size && text[at + 1] == '\n' ? 2U : 1U;
            ++place.line;
        } else if (!found.ends_row) {
            ++at;
        } else if (separator == ' ' && text[at - 1] != '"') {
            found.ends_row = false;
        } else {
            found.problem = csv_problem::bad_quote;
        }
        place.at = at;
        return found;
    }

    /// Whether a cell holds this name: exactly, or in any letter case.
    [[nodiscard]] constexpr bool spells(const cell& found, std::string_view name, bool exactly) const {
        std::size_t at = found.first;
        for (const char letter : name) {
            if (at >= found.last) return false;
            if (text[at] != letter && (exactly || detail::lower_case(text[at]) != detail::lower_case(letter)))
                return false;
            at += found.quoted && letter == '"' ? 2 : 1;
        }
        return at == found.last;
    }

    /// Orders two cells: by ±2 where they differ in more than letter case, by ±1 where only in that. The
    /// right one is in the `other` text.
    [[nodiscard]] constexpr int compare(const cell& left, const auto& other, const cell& right) const {
        const std::size_t shift = right.first - left.first, length = right.last - right.first;
        const std::size_t end = left.last - left.first < length ? left.last : left.first + length;
        int by_case = 0;
        for (std::size_t l = left.first; l < end; ++l) {
            if (text[l] == other[l + shift]) continue;
            const auto left_letter = static_cast<unsigned char>(detail::lower_case(text[l]));
            const auto right_letter = static_cast<unsigned char>(detail::lower_case(other[l + shift]));
            if (left_letter != right_letter) return left_letter < right_letter ? -2 : 2;
            if (by_case == 0) by_case = text[l] < other[l + shift] ? -1 : 1;
        }
        return end < left.last ? 2 : end + shift < right.last ? -2 : by_case;
    }

    /// Whether a cell has no zero byte, and every lead byte in it its continuation bytes.
    [[nodiscard]] constexpr bool is_utf8(const cell& found) const {
        int owed = 0;
        for (std::size_t at = found.first; at < found.last; ++at) {
            const auto octet = static_cast<unsigned char>(text[at]);
            if (octet == 0 || octet > 0xf4 || ((octet & 0xc0) == 0x80) != (owed > 0)) return false;
            owed = owed > 0 ? owed - 1 : (octet >= 0xc0) + (octet >= 0xe0) + (octet >= 0xf0);
        }
        return owed == 0;
    }

    [[nodiscard]] constexpr std::size_t skip_padding(std::size_t at, std::size_t limit) const {
        for (std::size_t length = 1; length > 0; at += length) {
            while (at < limit && text[at] == ' ') ++at;
            length = at < limit && text[at] != separator ? padding_at(text, at, limit) : 0;
        }
        return at;
    }

    /// The '#' that opens a comment belongs to the word after it, as in "# x y".
    [[nodiscard]] constexpr std::size_t end_of_word(std::size_t at, std::size_t limit, bool opens_row) const {
        if (opens_row && at < limit && text[at] == '#') at = skip_padding(at + 1, limit);
        while (at < limit && text[at] != ' ' && text[at] != '\t' && text[at] != '\n' && text[at] != '\r')
            ++at;
        return at;
    }

    constexpr std::size_t closing_quote(std::size_t at, std::size_t limit, std::size_t& line) const {
        for (; at < limit && (text[at] != '"' || (at + 1 < limit && text[at + 1] == '"'));
             at += text[at] == '"' ? 2U : 1U)
            line += text[at] == '\r' || (text[at] == '\n' && text[at - 1] != '\r');
        return at;
    }
};

} // namespace foregone::csv
