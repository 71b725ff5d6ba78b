#pragma once

/// Names as source code, in C or C++.

#include <algorithm>
#include <string>
#include <string_view>

namespace foregone::host::detail {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

inline bool is_word_letter(char letter) {
    return letter == '_' || is_digit(letter) || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

inline bool is_identifier(std::string_view name) {
    return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_word_letter);
}

/// What could mean something else is an escape of three octal digits, which no letter after it can extend.
inline std::string string_literal(std::string_view text) {
    std::string code = "\"";
    for (const char letter : text)
        if (const auto byte = static_cast<unsigned char>(letter);
            is_word_letter(letter) || std::string_view(" +-./:").find(letter) != std::string_view::npos)
            code += letter;
        else
            code += {'\\', static_cast<char>('0' + byte / 64), static_cast<char>('0' + byte / 8 % 8),
                     static_cast<char>('0' + byte % 8)};
    return code + '"';
}

} // namespace foregone::host::detail
