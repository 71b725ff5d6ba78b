#pragma once

/// The storage of a list of names, in a form that can be a template argument.

#include <foregone/model/names.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace foregone {

/// The most classes that one column may hold, and the most letters in all their names. The categories of all
/// inputs together have the same limits.
inline constexpr std::size_t most_classes = 256;
inline constexpr std::size_t most_class_letters = 8192;

namespace detail {

/// Names one after another, each with a closing zero.
template <std::size_t Count, std::size_t Letters>
struct packed_names {
    char letters[Letters]{};
    std::uint16_t starts[Count + 1]{};

    /// A name. Its `data()` is also a C string.
    [[nodiscard]] constexpr std::string_view operator[](std::size_t label) const {
        return {letters + starts[label], starts[label + 1] - std::size_t{1} - starts[label]};
    }

    /// Names are set in the order of their labels. One that is set again replaces the last.
    constexpr void set(std::size_t label, std::string_view name) {
        std::size_t at = starts[label];
        for (const char letter : name) letters[at++] = letter;
        letters[at++] = 0;
        starts[label + 1] = static_cast<std::uint16_t>(at);
    }

    constexpr void set(std::size_t label, long long number) {
        char digits[20]{};
        std::size_t first = sizeof digits;
        for (long long rest = number; rest != 0 || first == sizeof digits; rest /= 10)
            digits[--first] = static_cast<char>('0' + (rest < 0 ? -(rest % 10) : rest % 10));
        if (number < 0) digits[--first] = '-';
        set(label, std::string_view(digits + first, sizeof digits - first));
    }

    /// Copies a list's names, if there is room for them.
    constexpr bool set_all(const auto& others) {
        std::size_t needed = 0;
        for (std::size_t label = 0; label < others.size(); ++label) needed += others[label].size() + 1;
        if (others.size() > Count || needed > Letters) return false;
        for (std::size_t label = 0; label < others.size(); ++label) set(label, others[label]);
        return true;
    }

    /// Looks from label `first` up to `end` for the exact name, and failing that for one in another letter
    /// case. Gives `end` if there is none.
    [[nodiscard]] constexpr std::size_t find(std::string_view name, std::size_t first,
                                             std::size_t end) const {
        const char* const wanted = name.data();
        const std::size_t length = name.size();
        for (const bool exact : {true, false})
            for (std::size_t label = first; label < end; ++label) {
                const std::size_t start = starts[label];
                if (start + length + 1 != starts[label + 1]) continue;
                std::size_t i = length; // Names tend to differ at the end.
                while (i > 0 && (letters[start + i - 1] == wanted[i - 1] ||
                                 (!exact && lower_case(letters[start + i - 1]) == lower_case(wanted[i - 1]))))
                    --i;
                if (i == 0) return label;
            }
        return end;
    }
};

} // namespace detail

} // namespace foregone
