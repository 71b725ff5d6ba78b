#pragma once

/// The reader's inner loop.

#include <foregone/data/csv/cells/decimal.hpp>
#include <foregone/data/csv/cells/scanner.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

// Each statement is a step of the evaluator, so conditions do the reading here.
// NOLINTBEGIN(bugprone-assignment-in-if-condition, bugprone-inc-dec-in-conditions)

/// Reads a run of inputs like "-12.5," and gives the column after it. Most cells are such, and reading them
/// here, with no call for each and few assignments, is what keeps the compiler's time and memory low. Up to
/// 15 digits and their power of ten are exact, so these are the bits that `decimal::convert` gives.
///
/// It calls `widen(input, number)` for each number that is outside the range of its input so far.
template <class Text>
constexpr std::size_t read_plain_inputs(const scanner<Text>& file, std::size_t cells, auto& now,
                                        std::size_t column, auto& inputs, const auto& widen) {
    constexpr std::size_t longest = 15;
    const Text& text = file.text;
    const auto& destinations = now.destinations;
    const auto &low = now.ranges.low, &high = now.ranges.high;

    // Letters are taken less '0', so that one comparison finds a digit.
    using octet = unsigned char;
    const unsigned separator = octet(file.separator) - unsigned{'0'};
    const unsigned mark = now.marks.proved && now.marks.mark != file.separator
                              ? octet(now.marks.mark) - unsigned{'0'}
                              : UINT8_MAX;
    std::size_t at = now.place.at;
    const std::size_t limit = file.size - at > most_csv_row_bytes ? at + most_csv_row_bytes : file.size;
    const std::size_t last = limit < 2 ? 0 : limit - 2; // Two more letters can always be read.
    --cells;

    std::size_t negative = 0; // Just behind the latest minus sign.
    unsigned next = 0;
    for (int input = 0; column < cells && (input = destinations[column]) >= 0 && at < last; ++column) {
        std::size_t end = at;
        std::uint64_t digits = octet(text[at]) - unsigned{'0'};
        if (digits > 9) {
            end += text[end] == ' ';
            if (text[end] == '-') negative = ++end;
            digits = octet(text[end]) - unsigned{'0'};
            if (end >= last || digits > 9) break;
        }
        while ((next = octet(text[++end]) - unsigned{'0'}) <= 9 && end < last) digits = 10 * digits + next;
        auto number = static_cast<double>(digits);
        if (next == mark) {
            const std::size_t point = end + 1;
            while ((next = octet(text[++end]) - unsigned{'0'}) <= 9 && end < last)
                digits = 10 * digits + next;
            if (end == point || end - point > longest) break;
            number = static_cast<double>(digits) / powers_of_ten[end - point];
        }
        if (next != separator || end - at > longest) break;
        if (negative > at) number = -number;
        if (number < low[input] || number > high[input]) widen(input, number);
        inputs[input] = number;
        at = end + 1;
    }
    now.place.at = at;
    return column;
}

// NOLINTEND(bugprone-assignment-in-if-condition, bugprone-inc-dec-in-conditions)

} // namespace foregone::csv
