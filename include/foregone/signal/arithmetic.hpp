#pragma once

/// The two kinds of number that signals are transformed in: floating point, and 32-bit integers for cores
/// without an FPU. Sums are the same in both. Only factors, which lie in [−1, 1], differ.

#include <foregone/kernels/unfused.hpp>

#include <concepts>
#include <cstdint>

namespace foregone::detail {

/// An integer factor counts 2⁻¹⁵.
inline constexpr int factor_places = 15;

template <class V>
constexpr V as_factor(double value) {
    if constexpr (std::floating_point<V>)
        return static_cast<V>(value);
    else
        return static_cast<V>(value * (1 << factor_places) + (value < 0 ? -0.5 : 0.5));
}

template <std::floating_point T>
[[gnu::always_inline]] constexpr T times_factor(T value, T factor) {
    return FOREGONE_UNFUSED(value * factor);
}

/// Rounded down, in two halves, because a Cortex-M0 has no product of 64 bits.
constexpr std::int32_t times_factor(std::int32_t value, std::int32_t factor) {
    return (value >> factor_places) * factor +
           ((value & ((1 << factor_places) - 1)) * factor >> factor_places);
}

} // namespace foregone::detail
