#pragma once

/// The ends of the floating-point range, and signs.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/lanes.hpp>

#include <concepts>

namespace foregone::math {

template <std::floating_point T>
inline constexpr T infinity = kernels::float_format<T>::infinity;

template <std::floating_point T>
inline constexpr T largest = kernels::float_format<T>::largest;

template <std::floating_point T>
inline constexpr T not_a_number = kernels::float_format<T>::not_a_number;

/// |x|. Arduino's macros have taken the usual name.
template <kernels::lanewise V>
FOREGONE_INLINE constexpr V magnitude(V x) {
    if constexpr (std::same_as<V, float>)
        return __builtin_fabsf(x);
    else if constexpr (std::same_as<V, double>)
        return __builtin_fabs(x);
    else if constexpr (std::same_as<V, long double>)
        return __builtin_fabsl(x);
    else
        return __builtin_bit_cast(V, __builtin_bit_cast(kernels::pattern_of<V>, x) << 1 >> 1);
}

/// Neither infinite nor NaN. At run time it reads the bits, so that `-ffast-math` cannot assume the answer.
template <std::floating_point T>
constexpr bool is_finite(T x) {
    if (__builtin_is_constant_evaluated()) return x >= -largest<T> && x <= largest<T>;
    using pattern = kernels::pattern_of<T>;
    return __builtin_bit_cast(pattern, x) << 1 < __builtin_bit_cast(pattern, infinity<T>) << 1;
}

template <std::floating_point T>
constexpr bool is_nan(T x) {
    using pattern = kernels::pattern_of<T>;
    return __builtin_bit_cast(pattern, x) << 1 > __builtin_bit_cast(pattern, infinity<T>) << 1;
}

} // namespace foregone::math
