#pragma once

/// Characters that cannot be seen, and so are no part of a cell when they stand around it.

#include <cstddef>

namespace foregone::csv {

struct character {
    int code_point;
    std::size_t bytes;
};

/// Decodes UTF-8 that ends by `limit`. A byte that begins no character gives U+FFFD, the replacement
/// character.
constexpr character character_at(const auto& text, std::size_t at, std::size_t limit) {
    const int lead = text[at] & 0xff;
    if (lead < 0x80) return {lead, 1};
    const std::size_t bytes = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    int code_point = lead & (0x7f >> bytes);
    for (std::size_t i = 1; i < bytes; ++i) {
        if (lead < 0xc2 || at + i >= limit || (text[at + i] & 0xc0) != 0x80) return {0xfffd, 1};
        code_point = code_point << 6 | (text[at + i] & 0x3f);
    }
    return {code_point, bytes};
}

constexpr bool is_padding(int code) {
    if (code < 0x80)
        return code == ' ' || code == '\t' || code == '\f' || code == '\v' ||
               code == 0x1a; // Ctrl-Z, with which DOS closes a text file and XMODEM fills its last block
    return code == 0xa0      // the no-break space
           || (code >= 0x2000 && code <= 0x200f) // typesetters' spaces, and direction marks
           || (code >= 0x202a && code <= 0x202f) // more of those, and the narrow no-break space
           || code == 0x2060                     // the word joiner
           || code == 0x3000                     // the ideographic space
           || code == 0xfeff;                    // the byte-order mark
}

/// The bytes in the padding character that begins at `at`, or 0 if none does.
constexpr std::size_t padding_at(const auto& text, std::size_t at, std::size_t limit) {
    if (text[at] > ' ' && text[at] <= '~') return 0;
    const character next = character_at(text, at, limit);
    return is_padding(next.code_point) ? next.bytes : 0;
}

/// Where the text from `first` to before `last` ends without its padding.
constexpr std::size_t before_padding(const auto& text, std::size_t first, std::size_t last) {
    while (last > first && text[last - 1] == ' ') --last;
    while (last > first && (text[last - 1] <= ' ' || text[last - 1] > '~')) {
        std::size_t lead = last - 1;
        while (lead > first && (text[lead] & 0xc0) == 0x80) --lead;
        if (padding_at(text, lead, last) != last - lead) break;
        last = lead;
    }
    return last;
}

} // namespace foregone::csv
