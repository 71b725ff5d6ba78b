#pragma once

#include <cstddef>

namespace foregone {

/// A string literal as a template argument. `Size` counts the closing zero.
template <std::size_t Size>
struct fixed_string {
    char letters[Size]{};

    constexpr fixed_string() = default;
    constexpr fixed_string(const char (&literal)[Size]) {
        for (std::size_t i = 0; i < Size; ++i) letters[i] = literal[i];
    }

    [[nodiscard]] constexpr const char* data() const { return letters; }
    [[nodiscard]] static constexpr std::size_t size() { return Size - 1; }
};

/// Lets one pack of template arguments take both string literals and other values.
template <class T>
struct literal_or {
    T value;

    constexpr literal_or(T given) : value(given) {} // Clang 14 binds no reference to a number here.

    template <std::size_t Size>
    constexpr literal_or(const char (&literal)[Size]) : value(literal) {}
};

template <std::size_t Size>
literal_or(const char (&)[Size]) -> literal_or<fixed_string<Size>>;

} // namespace foregone
