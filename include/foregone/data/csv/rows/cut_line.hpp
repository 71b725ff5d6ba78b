#pragma once

/// Noticing a line that was cut short, as when a logger loses power. A cut before the last cell leaves too
/// few cells. One inside it shows only in that the line does not end as the others do.

#include <foregone/data/csv/cells/scanner.hpp>

#include <cstddef>

namespace foregone::csv {

/// What this many rows do without exception is taken for a pattern, and not for chance.
inline constexpr std::size_t rows_in_a_pattern = 8;

/// The length of a number as it is written.
struct number_length {
    std::size_t whole = 0;    ///< The digits before the decimal mark.
    std::size_t fraction = 0; ///< The mark and all that follows it.

    /// Whether cutting a number like this one could leave one like `other`.
    [[nodiscard]] constexpr bool exceeds(const number_length& other) const {
        return fraction > other.fraction || (other.fraction == 0 && whole > other.whole);
    }
};

/// Of the number that ends before `last`. Both parts are 0 if none does.
template <class Text>
constexpr number_length number_before(const scanner<Text>& file, std::size_t last) {
    constexpr std::size_t longest = 64;
    number_length length;
    for (std::size_t at = last; at > 0 && last - at < longest; --at) {
        const char letter = file.text[at - 1];
        if (letter >= '0' && letter <= '9')
            ++length.whole;
        else if (letter == '.' || (letter == ',' && file.separator != ','))
            length = {0, last - at + 1};
        else if (letter != 'e' && letter != 'E' && letter != '-' && letter != '+')
            break;
    }
    return length;
}

/// What all rows so far have had at their ends.
struct line_endings {
    std::size_t cells = 0;  ///< Those of the first row,
    bool same_cells = true; ///< and whether the others had as many.

    /// The number with which the text stops, if no line end follows. It is under suspicion until some row
    /// ends in one as short, which in most files is the first, so that the others cost nothing.
    number_length last_number{};
    bool suspect = false;

    template <class Text>
    static constexpr line_endings of(const scanner<Text>& file) {
        const number_length last = number_before(file, file.size);
        return {0, true, last, last.whole + last.fraction > 0};
    }

    /// Notes the last cell of a row, which is number `column`, and tells whether it seems cut. It does if the
    /// rows before had a separator after it or, at the very end of the text, a longer number in it.
    template <class Text>
    constexpr bool cut_at(const scanner<Text>& file, const cell& last, std::size_t column,
                          std::size_t rows_before) {
        const bool pattern = rows_before >= rows_in_a_pattern;
        const bool at_end = last.last == file.size;
        const bool lacks_separator = same_cells && column < cells && !last.quoted;
        same_cells = same_cells && column == cells;
        if (at_end) return lacks_separator || (suspect && pattern);
        suspect =
            suspect && (file.text[last.last] == ' ' || number_before(file, last.last).exceeds(last_number));
        return lacks_separator && pattern;
    }
};

} // namespace foregone::csv
