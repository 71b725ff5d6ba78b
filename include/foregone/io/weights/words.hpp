#pragma once

/// A weights file, which docs/weights-format.md specifies, is made of 32-bit little-endian words: a frame,
/// the architecture, the parameters, the model's names, and a CRC. Whatever writes some takes `put(word)`.

#include <foregone/support/bytes.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::weights_format {

inline constexpr std::uint32_t magic = 0x57474689; ///< "\x89FGW": no text begins like that.

/// Each version adds to the one before: names, and then shapes, connections and int8 models.
inline constexpr std::uint32_t plain_chain = 1, named_chain = 2, wired = 3;

/// Positions in the header, in words.
enum field : std::size_t { magic_at, version_at, size_at, scalar_at, depth_at, layers_at };

/// How many of `count` like pieces of work a budget pays for: at least one.
constexpr std::size_t affordable(steps budget, steps each, std::size_t count) {
    if (budget == unlimited) return count; // Keeps 64-bit division out of firmware.
    return budget / each < static_cast<steps>(count) ? static_cast<std::size_t>(budget / each) + 1 : count;
}

constexpr std::uint32_t word_at(indexes_bytes auto&& bytes, std::size_t index) {
    return little_endian<std::uint32_t>(bytes, 4 * index);
}

template <std::size_t Size>
constexpr void set_word(unsigned char (&bytes)[Size], std::size_t index, std::uint32_t value) {
    for (std::size_t i = 0; i < 4; ++i) bytes[4 * index + i] = static_cast<unsigned char>(value >> 8 * i);
}

/// Packs letters, or numbers of one or two bytes, into words.
struct packer {
    std::uint32_t word = 0;
    unsigned bytes = 0;

    template <class Number>
    constexpr void add(Number number, auto& put) {
        word |= std::uint32_t{static_cast<std::make_unsigned_t<Number>>(number)} << 8 * (bytes % 4);
        bytes += unsigned{sizeof number};
        if (bytes % 4 == 0) put(std::exchange(word, 0));
    }
    constexpr void finish(auto& put) {
        while (bytes % 4 != 0) add('\0', put);
    }
};

/// A run of numbers always fills whole words.
template <class Number>
constexpr std::size_t words_for(std::size_t count) {
    return (count * sizeof(Number) + 3) / 4;
}

template <class Number>
constexpr void put_numbers(const Number* numbers, std::size_t count, auto& put) {
    if constexpr (sizeof(Number) < 4) {
        packer packed;
        for (std::size_t i = 0; i < count; ++i) packed.add(numbers[i], put);
        packed.finish(put);
    } else {
        for (std::size_t i = 0; i < count; ++i) {
            const auto bits = __builtin_bit_cast(bits_of<Number>, numbers[i]);
            put(static_cast<std::uint32_t>(bits));
            if constexpr (sizeof(Number) == 8) put(static_cast<std::uint32_t>(bits >> 32));
        }
    }
}

} // namespace foregone::weights_format
