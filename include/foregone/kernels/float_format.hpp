#pragma once

#include <foregone/kernels/lanes.hpp>

#include <concepts>

namespace foregone::kernels {

/// The IEEE 754 layout of a `float` or a `double`. `std::numeric_limits` is slow to include, and the
/// evaluator would pay for each call of it.
template <std::floating_point T>
struct float_format {
    using pattern = pattern_of<T>;

    static constexpr int point = sizeof(T) == 4 ? 23 : 52; ///< the bits below the exponent
    static constexpr int bias = sizeof(T) == 4 ? 127 : 1023;
    static constexpr pattern unit = pattern{1} << point; ///< the exponent's lowest bit
    static constexpr pattern one = unit * bias;
    static constexpr pattern sign = ~(~pattern{} >> 1);

    static constexpr T epsilon = 1 / T(unit); ///< the last place of 1
    static constexpr T smallest_normal = __builtin_bit_cast(T, unit);
    static constexpr T largest = __builtin_bit_cast(T, sign - unit - 1);
    static constexpr T infinity = __builtin_bit_cast(T, sign - unit);
    static constexpr T not_a_number = __builtin_bit_cast(T, sign - unit / 2);
};

} // namespace foregone::kernels
