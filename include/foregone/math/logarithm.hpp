#pragma once

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/series.hpp>

namespace foregone::math {

namespace detail {

/// Added to the bits of a number, this carries into its exponent from √2 up instead of from 2 up.
template <class T>
inline constexpr auto carry_at_root_two =
    kernels::float_format<T>::one - __builtin_bit_cast(kernels::pattern_of<T>, T(0.7071067811865476L));

/// The number whose last place counts ones. Whole numbers put into its lowest bits become floating-point
/// numbers without a conversion, which not every SIMD unit has.
template <class T>
inline constexpr T counter = T(kernels::float_format<T>::unit);

} // namespace detail

/// ln x + `correction` for a finite x above zero. With x = 2ⁿ·(1 + f) and s = f / (2 + f),
/// ln(1 + f) = 2 atanh s = f − s·(f − s²·p(s²)), in which the leading f is exact.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V log_of_positive(V x, V correction = V{}) {
    using format = kernels::float_format<T>;
    using pattern = kernels::pattern_of<V>;
    using detail::carry_at_root_two, detail::counter, detail::polynomial, detail::series;
    const pattern moved =
        __builtin_bit_cast(pattern, x < format::smallest_normal ? x * T(0x1p64) : x) + carry_at_root_two<T>;
    const V n = FOREGONE_UNFUSED(
        __builtin_bit_cast(V,
                           moved >> format::point | __builtin_bit_cast(kernels::pattern_of<T>, counter<T>)) -
        (x < format::smallest_normal ? counter<T> + format::bias + 64 : counter<T> + format::bias));
    const V f = __builtin_bit_cast(V, moved % format::unit + (format::one - carry_at_root_two<T>)) - 1;
    const V s = f / (2 + f);
    const V shortfall = f - FOREGONE_UNFUSED(s * s * polynomial<series<T>::log>::at(s * s));
    const V small =
        FOREGONE_UNFUSED(s * shortfall) - (FOREGONE_UNFUSED(n * series<T>::ln2_tail) + correction);
    return n * series<T>::ln2_head + (f - small);
}

/// ln x
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V log(V x) {
    using format = kernels::float_format<T>;
    return x > 0    ? (x <= format::largest ? log_of_positive(x) : x)
           : x == 0 ? -format::infinity
                    : format::not_a_number;
}

/// ln(1 + x), which stays accurate near zero: what the rounding of 1 + x lost is put back to first order.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V log1p(V x) {
    using format = kernels::float_format<T>;
    return x > -1    ? (x != 0 && x <= format::largest
                            ? log_of_positive(1 + x, (x - (FOREGONE_UNFUSED(1 + x) - 1)) / (1 + x))
                            : x)
           : x == -1 ? -format::infinity
                     : format::not_a_number;
}

} // namespace foregone::math
