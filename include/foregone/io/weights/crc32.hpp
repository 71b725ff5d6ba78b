#pragma once

#include <cstdint>

namespace foregone {

/// The CRC-32 of zlib and PNG, over little-endian words. It works four bits at a time: the usual table for
/// eight would take 1 KB of flash.
struct crc32 {
    /// What the polynomial 0xedb88320 leaves of each four bits.
    static constexpr std::uint32_t remainders[16] = {
        0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
        0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};

    /// The CRC of any message that is followed by its own CRC.
    static constexpr std::uint32_t residue = 0x2144df1c;

    std::uint32_t state = 0xffffffff;

    constexpr void add(std::uint32_t bits) {
        bits ^= state;
        for (int nibble = 0; nibble < 8; ++nibble) bits = remainders[bits & 15] ^ (bits >> 4);
        state = bits;
    }

    [[nodiscard]] constexpr std::uint32_t value() const { return ~state; }
};

} // namespace foregone
