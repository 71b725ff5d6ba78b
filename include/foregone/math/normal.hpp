#pragma once

/// The standard normal distribution function, Φ(x) = ½ erfc(−x/√2). It is not built on an erfc, because its
/// tail would multiply the rounding of x/√2 by x².

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/exponential.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/series.hpp>

namespace foregone::math {

namespace detail {

/// Adding this to a number below 16 in `float`, or 64 in `double`, rounds it to half of its bits, so that
/// its square is exact.
template <class T>
inline constexpr T halver = rounder<T, 0> / (sizeof(T) == sizeof(float) ? 1 << 8 : 1 << 20);

/// Φ(−t) = exp(−t²/2)·(1 + p) / (2 + 2t) for t ≥ 0, where p is a polynomial in t / (t + 3) and stays under ¼.
/// The exponential gets an exact argument, from the head of t. What that and 1 + t leave out goes into p.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V normal_tail(V t) {
    const V head = FOREGONE_UNFUSED(FOREGONE_UNFUSED(t + halver<T>) - halver<T>);
    const V r = FOREGONE_UNFUSED(FOREGONE_UNFUSED(head - t) * (head + t) * T(0.5));
    const V growth = r + FOREGONE_UNFUSED(r * r * polynomial<series<T>::exp>::at(r));
    const V divisor = FOREGONE_UNFUSED(1 + t);
    const V left_out = growth - (t - FOREGONE_UNFUSED(divisor - 1)) / divisor;
    const V u = t / (t + 3);
    const V p = FOREGONE_UNFUSED(u * polynomial<series<T>::normal>::at(u - T(0.5)));
    const V bell = finite_exp(head * head * T(-0.5));
    return (bell + FOREGONE_UNFUSED(bell * (p + (left_out + FOREGONE_UNFUSED(left_out * p))))) /
           (divisor + divisor);
}

} // namespace detail

/// Φ(x), which stays accurate in the negative tail.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V normal_cdf(V x) {
    constexpr T highest = detail::series<T>::normal_highest;
    const V tail = detail::normal_tail(magnitude(x) < highest ? magnitude(x) : highest);
    return x < 0 ? tail : x >= 0 ? 1 - tail : x;
}

} // namespace foregone::math
