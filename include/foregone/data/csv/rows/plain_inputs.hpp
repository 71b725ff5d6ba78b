#pragma once

/// The reader's inner loop.

#include <foregone/data/csv/cells/decimal.hpp>
#include <foregone/data/csv/cells/scanner.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

/// Reads a run of inputs like "-12.5," and gives the column after it. Most cells are such, and reading
/// them here, with no call for each, is what keeps the compiler's time and memory low. Up to 15 digits
/// and their power of ten are exact, so these are the bits that `decimal::convert` gives.
template <class Text>
constexpr std::size_t read_plain_inputs(const scanner<Text>& file, std::size_t cells, auto& now,
                                        std::size_t column, auto& inputs) {
    const Text& text = file.text;
    const auto& destinations = now.destinations;
    const char separator = file.separator;
    const char mark = now.marks.proved && now.marks.mark != separator ? now.marks.mark : '\0';
    const std::size_t columns = cells - 1;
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
        inputs[destinations[column]] =
            static_cast<double>(digits) /
            (first > at && text[first - 1] == '-' ? -powers_of_ten[end - point] : powers_of_ten[end - point]);
    }
    now.place.at = at;
    return column;
}

} // namespace foregone::csv
