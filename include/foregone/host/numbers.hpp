#pragma once

/// Numbers as text, whatever the locale.

#include <charconv>
#include <cmath>
#include <cstddef>
#include <string>

namespace foregone::host::detail {

/// With no format, the shortest text that reads back as the same bits.
std::string spelled(double number, auto... format) {
    char letters[32];
    return {letters, std::to_chars(letters, letters + sizeof letters, number, format...).ptr};
}

/// To so many significant digits, but with an exponent only for very small or large numbers.
inline std::string rounded(double number, int digits = 3) {
    const double size = std::abs(number);
    return size >= std::pow(10, digits) - 1 && size < 1e7
               ? spelled(number, std::chars_format::fixed, 0)
               : spelled(number, std::chars_format::general, digits);
}

/// 1234567 is "1,234,567".
inline std::string grouped(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return digits;
}

/// "1 row", "2 rows".
inline std::string counted(std::size_t count, const char* noun) {
    return grouped(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// Only none is 0%, and only all is 100%.
inline std::string percent(double share) {
    if (share > 0 && share < 0.0005) return "<0.1%";
    if (share < 1 && share >= 0.9995) return ">99.9%";
    return spelled(100 * share, std::chars_format::fixed, 1) + '%';
}

} // namespace foregone::host::detail
