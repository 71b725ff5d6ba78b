#pragma once

/// Telling when two names differ only in ways that a reader of the file would not see.

#include <foregone/data/csv/cells/padding.hpp>
#include <foregone/data/csv/cells/scanner.hpp>
#include <foregone/model/names.hpp>

#include <cstddef>

namespace foregone::csv {

struct appearance {
    fnv_hash letters{};      ///< Of what can be seen, in lower case, with all accented Latin letters as one.
    bool disguised = false;  ///< It has unseen characters, or the full-width forms of East Asian keyboards.
    bool decomposed = false; ///< Its accents are characters of their own, as macOS writes them.

    /// Names that are both plainly written are what they seem, even if they differ only in a space or an
    /// accent.
    [[nodiscard]] constexpr bool resembles(const appearance& other) const {
        return letters.value == other.letters.value &&
               (disguised || other.disguised || decomposed != other.decomposed);
    }
};

/// The name must be valid UTF-8.
template <class Text>
constexpr appearance appearance_of(const Text& text, const cell& name) {
    constexpr char accented = '\xff';
    constexpr int full_width_offset = 0xff01 - '!';
    appearance seen;
    fnv_hash before_letter;
    for (std::size_t at = name.first; at < name.last;) {
        const character next = character_at(text, at, name.last);
        const int code = next.code_point;
        if (code == '\x1b') { // A terminal's colour, such as ESC [32m.
            while (at + 1 < name.last && text[at] != 'm') ++at;
            seen.disguised = true;
        } else if (code < ' ' || code == '\x7f' || is_padding(code)) {
            seen.disguised |= code != ' ' || text[at + 1] == ' ';
        } else if (code >= 0x300 && code <= 0x36f) { // An accent on the letter before.
            (seen.letters = before_letter).add(accented);
            seen.decomposed = true;
        } else {
            before_letter = seen.letters;
            const bool full_width = code >= '!' + full_width_offset && code <= '~' + full_width_offset;
            seen.disguised |= full_width;
            if (code < 0x80 || full_width)
                seen.letters.add(
                    detail::lower_case(static_cast<char>(full_width ? code - full_width_offset : code)));
            else if ((code >= 0xc0 && code <= 0x24f) || (code >= 0x1e00 && code <= 0x1eff))
                seen.letters.add(accented);
            else
                for (std::size_t i = 0; i < next.bytes; ++i) seen.letters.add(text[at + i]);
        }
        at += next.bytes;
    }
    return seen;
}

} // namespace foregone::csv
