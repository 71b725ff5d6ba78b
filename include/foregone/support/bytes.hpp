#pragma once

/// A file's bytes, in whatever form they are given, and the little-endian numbers among them.

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone {

/// Anything whose elements are bytes. Its `operator[]` need not be `const`: it may fill a buffer from flash.
template <class Bytes>
concept indexes_bytes = requires(Bytes& bytes) { requires sizeof(bytes[0]) == 1; };

/// How many bytes an array or a container has, a closing zero among them.
template <indexes_bytes Bytes>
constexpr std::size_t byte_count(const Bytes& bytes) {
    if constexpr (std::is_array_v<Bytes>)
        return sizeof bytes;
    else
        return bytes.size();
}

template <class Byte>
struct byte_view {
    const Byte* first;
    std::size_t size;
};

/// An array of `char` closes with a zero that is not part of the file, as `foregone_embed` writes it.
template <class Byte, std::size_t Size>
    requires(sizeof(Byte) == 1)
constexpr byte_view<Byte> view_of(const Byte (&file)[Size]) {
    return {file, Size - (std::is_same_v<Byte, char> && file[Size - 1] == Byte{})};
}

template <class File, class Byte = std::remove_cvref_t<decltype(*std::declval<const File&>().data())>>
    requires(sizeof(Byte) == 1)
constexpr byte_view<Byte> view_of(const File& file) {
    return {file.data(), file.size()};
}

/// A whole file in memory: an array of bytes, or a string, vector or span of them.
template <class File>
concept byte_source = requires(const File& file) { foregone::view_of(file); };

template <byte_source File>
using byte_of = std::remove_cvref_t<decltype(*foregone::view_of(std::declval<const File&>()).first)>;

/// What the constant evaluator indexes most cheaply: an array itself, which takes g++ a third of the memory,
/// or else a pointer to the bytes.
template <byte_source File>
constexpr decltype(auto) indexable(const File& file) {
    if constexpr (std::is_array_v<File>)
        return file;
    else
        return file.data();
}

/// The unsigned integer that holds the bits of a number of 4 or 8 bytes.
template <class Number>
using bits_of = std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>;

// Four bytes, lowest first. As a function, this would make an import a quarter slower.
// NOLINTBEGIN(bugprone-macro-parentheses): it is used only below
#define FOREGONE_WORD_AT(bytes, at)                                                                          \
    (bits{octet(bytes[at])} | bits{octet(bytes[at + 1])} << 8 | bits{octet(bytes[at + 2])} << 16 |           \
     bits{octet(bytes[at + 3])} << 24)
// NOLINTEND(bugprone-macro-parentheses)

/// The integer or IEEE 754 number that starts at byte `at`, lowest byte first.
template <class Number, indexes_bytes Bytes>
    requires std::is_arithmetic_v<Number>
constexpr Number little_endian(Bytes&& bytes, auto at) {
    using octet = unsigned char;
    using bits = bits_of<Number>;
    if constexpr (sizeof(Number) == 1)
        return static_cast<Number>(octet(bytes[at]));
    else if constexpr (sizeof(Number) == 2)
        return static_cast<Number>(octet(bytes[at]) | octet(bytes[at + 1]) << 8);
    else if constexpr (sizeof(Number) == 4)
        return __builtin_bit_cast(Number, FOREGONE_WORD_AT(bytes, at));
    else
        return __builtin_bit_cast(Number,
                                  FOREGONE_WORD_AT(bytes, at) | (FOREGONE_WORD_AT(bytes, at + 4) << 32));
}

/// Fills a row with floats or doubles that lie `stride` bytes apart, and gives how many it read. It stops at
/// a NaN or a magnitude above `most`, which it tells by their bits.
template <class Real, std::size_t Count, indexes_bytes Bytes>
constexpr int read_row_within(Real most, const Bytes& bytes, int at, int stride, Real (&row)[Count]) {
    using octet = unsigned char;
    using bits = bits_of<Real>;
    constexpr bits without_sign = ~bits{} >> 1;
    const auto most_bits = __builtin_bit_cast(bits, most);
    for (int i = 0; i < int{Count}; ++i, at += stride) {
        bits stored = FOREGONE_WORD_AT(bytes, at);
        if constexpr (sizeof(Real) == 8) stored |= FOREGONE_WORD_AT(bytes, at + 4) << 32;
        if ((stored & without_sign) > most_bits) return i;
        row[i] = __builtin_bit_cast(Real, stored);
    }
    return Count;
}

#undef FOREGONE_WORD_AT

} // namespace foregone
