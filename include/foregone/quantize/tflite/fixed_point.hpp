#pragma once

/// The fixed-point arithmetic of TensorFlow Lite Micro's reference kernels. A model that was checked on those
/// must give the same integers here, so every rounding in this folder is theirs, and not the best there is.

#include <foregone/math/ordering.hpp>

#include <cstdint>

namespace foregone::tflite {

/// a·b / 2³¹, with halves rounded up. One of them is not the least `int32_t`.
[[gnu::always_inline]] constexpr std::int32_t high_product(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>((std::int64_t{a} * b + (1 << 30)) >> 31);
}

/// x / 2^bits, with halves rounded away from zero.
[[gnu::always_inline]] constexpr std::int32_t rounding_shift(std::int32_t x, int bits) {
    const auto mask = static_cast<std::int32_t>((1U << bits) - 1);
    return (x >> bits) + ((x & mask) > (mask >> 1) + (x < 0));
}

/// x·2^bits, held within 32 bits.
constexpr std::int32_t saturating_shift(std::int32_t x, int bits) {
    return static_cast<std::int32_t>(
        detail::clamped<std::int64_t>(std::int64_t{x} << bits, INT32_MIN, INT32_MAX));
}

/// A sum that wraps around, as it does on every chip.
[[gnu::always_inline]] constexpr std::int32_t wrapping_sum(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

/// x times a real factor that is multiplier / 2³¹ · 2^shift. It rounds twice.
[[gnu::always_inline]] constexpr std::int32_t rescale(std::int32_t x, std::int32_t multiplier, int shift) {
    return shift >= 0 ? high_product(x << shift, multiplier)
                      : rounding_shift(high_product(x, multiplier), -shift);
}

struct factor {
    std::int32_t multiplier = 0; ///< at least 2³⁰ in size, or else 0
    std::int8_t shift = 0;

    /// What is below 2⁻³² counts as zero, and what is above 2³¹ as that.
    static constexpr factor of(double real) {
        double fraction = real < 0 ? -real : real;
        if (!(fraction >= 0x1p-33)) return {};
        int exponent = 0;
        for (fraction = fraction < 0x1p31 ? fraction : double{INT32_MAX}; fraction >= 1; fraction /= 2)
            ++exponent;
        for (; fraction < 0.5; fraction *= 2) --exponent;
        std::int64_t whole = (static_cast<std::int64_t>(fraction * 0x1p32) + 1) / 2;
        if (whole > INT32_MAX) whole /= 2, ++exponent;
        if (exponent < -31) return {};
        return {static_cast<std::int32_t>(real < 0 ? -whole : whole),
                static_cast<std::int8_t>(exponent < 31 ? exponent : 31)};
    }

    [[gnu::always_inline]] constexpr std::int32_t operator()(std::int32_t x) const {
        return rescale(x, multiplier, shift);
    }

    friend constexpr bool operator==(const factor&, const factor&) = default;
};

/// The last step of a layer: it adds the output's zero point, and holds the code within the range that a
/// fused activation leaves.
struct code_range {
    std::int8_t zero_point = 0, low = -128, high = 127; // g++ 12 cannot evaluate Arm's INT8_MIN here

    [[gnu::always_inline]] constexpr std::int8_t operator()(std::int32_t level) const {
        return level < low - zero_point    ? low
               : level > high - zero_point ? high
                                           : static_cast<std::int8_t>(level + zero_point);
    }

    static constexpr void visit(auto& self, auto& walk) {
        walk.rows_of_one(self.zero_point, self.low, self.high);
    }
    friend constexpr bool operator==(const code_range&, const code_range&) = default;
};

/// What is known of all the factors of a layer, and of its codes. Each kind is a case of the one before.
enum class rescaling {
    any,
    shrinking, ///< Factors are below a half, and all 256 codes are used.
    rectified, ///< The lowest code is zero too, as behind a ReLU. How negative sums round then does not
               ///< matter.
};

} // namespace foregone::tflite
