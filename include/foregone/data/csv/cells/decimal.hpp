#pragma once

/// From decimal digits to the nearest `double`. Neither `strtod` nor `from_chars` is `constexpr`.

#include <cstddef>
#include <cstdint>

namespace foregone::csv {

/// Those that a `double` holds exactly.
inline constexpr double powers_of_ten[23] = {1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,
                                             1e8L,  1e9L,  1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L,
                                             1e16L, 1e17L, 1e18L, 1e19L, 1e20L, 1e21L, 1e22L};

inline constexpr std::uint64_t infinity_bits = 0x7ff0000000000000;

/// The bits of the `double` nearest to (top + a little, if `inexact`)·2^exponent, where `top` has its highest
/// bit set. Ties go to even. A carry out of the fraction lands in the exponent's field, where it belongs.
constexpr std::uint64_t round_to_bits(std::uint64_t top, int exponent, bool inexact) {
    const int field = exponent + 63 + 1023;
    if (field >= 2047) return infinity_bits;
    const int dropped = field > 0 ? 11 : 12 - field;
    if (dropped > 64) return 0;
    const std::uint64_t kept = top >> (dropped - 1) >> 1;
    const bool half = (top >> (dropped - 1) & 1) != 0;
    const bool more = inexact || top << (65 - dropped) != 0;
    return (field > 0 ? static_cast<std::uint64_t>(field - 1) << 52 : 0) + kept +
           (half && (more || kept % 2 == 1));
}

/// The bits of the `double` nearest to digits·10^exponent, by exact arithmetic on 32-bit limbs: 10 is 5·2, so
/// only the fives need any work.
constexpr std::uint64_t nearest_bits(std::uint64_t digits, int exponent, bool inexact) {
    if (digits == 0 || exponent < -343) return 0;
    if (exponent > 308) return infinity_bits;

    // A five takes under 7/3 bits. Zero limbs below the digits leave the quotient 64 bits or more.
    const int fives = exponent < 0 ? -exponent : exponent;
    const int zeros = exponent < 0 ? fives * 7 / 3 / 32 + 3 : 2;
    std::uint64_t limbs[32]{};
    limbs[zeros] = digits & 0xffffffff;
    limbs[zeros + 1] = digits >> 32;
    int size = zeros + 2;
    for (int left = fives; left > 0; left -= 13) {
        const int now = left < 13 ? left : 13;
        const std::uint64_t factor = static_cast<std::uint64_t>(powers_of_ten[now]) >> now;
        std::uint64_t carry = 0;
        if (exponent > 0) {
            for (int i = zeros; i < size; ++i, carry >>= 32)
                limbs[i] = (carry += limbs[i] * factor) & 0xffffffff;
            limbs[size++] = carry;
        } else {
            for (int i = size; i-- > 0; carry %= factor) limbs[i] = (carry = carry << 32 | limbs[i]) / factor;
            inexact = inexact || carry != 0;
        }
        while (limbs[size - 1] == 0) --size;
    }
    while (limbs[size - 1] == 0) --size;

    const std::uint64_t high = limbs[size - 1] << 32 | limbs[size - 2];
    const int shift = __builtin_clzll(high);
    const std::uint64_t low = limbs[size - 3] << shift;
    for (int i = 0; i < size - 3; ++i) inexact = inexact || limbs[i] != 0;
    return round_to_bits(high << shift | low >> 32, exponent + 32 * (size - 2 - zeros) - shift,
                         inexact || (low & 0xffffffff) != 0);
}

/// The first 19 significant digits of a number, and their power of ten.
struct decimal {
    std::uint64_t digits = 0;
    int exponent = 0;
    bool negative = false;
    bool inexact = false; ///< Whether a digit that was left out is not 0.

    /// Sets `number`, unless it is too large.
    constexpr bool convert(double& number) const {
        if (digits < std::uint64_t{1} << 53 && exponent >= -22 && exponent <= 22) {
            // Both operands are exact, so the one rounding is the right one.
            number = exponent < 0 ? static_cast<double>(digits) / powers_of_ten[-exponent]
                                  : static_cast<double>(digits) * powers_of_ten[exponent];
        } else {
            const std::uint64_t bits = nearest_bits(digits, exponent, inexact);
            if (bits >= infinity_bits) return false;
            number = __builtin_bit_cast(double, bits);
        }
        if (negative) number = -number;
        return true;
    }
};

} // namespace foregone::csv
