#pragma once

/// exp, expm1 and tanh. Each writes its argument as n·ln 2 + r with a whole n and |r| ≤ ½ ln 2, takes eʳ from
/// a polynomial, and builds 2ⁿ from bits. They repeat those few lines, because a shared function would cost
/// the evaluator more than the lines do.
///
/// `FOREGONE_UNFUSED` also stands around the steps that `-ffast-math` would simplify into nonsense.
/// A scalar evaluates only the chosen side of a `?:`. Lanes evaluate both, and drop what they do not need.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/series.hpp>

namespace foregone::math {

namespace detail {

/// Adding this to a small number rounds it to a whole n, and leaves n + `Offset` in the sum's lowest bits.
template <class T, int Offset>
inline constexpr T rounder = T(1.5) * T(kernels::float_format<T>::unit) + Offset;

template <class T>
inline constexpr T log2_e = T(1.4426950408889634L);

/// tanh |x| = 1 − 2 / (e^2|x| + 1), for an x so far from zero that nothing cancels. An error in the
/// exponential shrinks on its way into the result, so ln 2 needs no second part.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_BRANCH constexpr V tanh_of_large(V x) {
    using format = kernels::float_format<T>;
    const V size = magnitude(x);
    const V held = size < series<T>::saturated ? size : series<T>::saturated;
    const V rounded = FOREGONE_UNFUSED(FOREGONE_UNFUSED(held * (2 * log2_e<T>)) + (rounder<T, format::bias>));
    const V n = FOREGONE_UNFUSED((rounded - rounder<T, format::bias>));
    const V r = (held + held) - FOREGONE_UNFUSED(n * T(0.6931471805599453L));
    const V growth = r + FOREGONE_UNFUSED(r * r * polynomial<series<T>::exp>::at(r));
    const V power =
        __builtin_bit_cast(V, __builtin_bit_cast(kernels::pattern_of<V>, rounded) << format::point);
    const V result = 1 - 2 / ((power + 1) + FOREGONE_UNFUSED(power * growth));
    const auto sign = __builtin_bit_cast(kernels::pattern_of<V>, x) & format::sign;
    return size > 0 ? __builtin_bit_cast(V, __builtin_bit_cast(kernels::pattern_of<V>, result) | sign) : x;
}

} // namespace detail

/// eˣ for an x at which it is known to be finite, as in a sigmoid or a softmax.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V finite_exp(V x) {
    using format = kernels::float_format<T>;
    using series = detail::series<T>;
    const V held = x < series::exp_lowest ? series::exp_lowest : x;
    const V rounded =
        FOREGONE_UNFUSED(FOREGONE_UNFUSED(held * detail::log2_e<T>) + (detail::rounder<T, 2 * format::bias>));
    const V n = FOREGONE_UNFUSED((rounded - detail::rounder<T, 2 * format::bias>));
    const V r = FOREGONE_UNFUSED(held - n * series::ln2_head) - FOREGONE_UNFUSED(n * series::ln2_tail);
    const V near_one = 1 + (r + FOREGONE_UNFUSED(r * r * detail::polynomial<series::exp>::at(r)));
    // 2ⁿ is not a normal number at either end of the range, but its two halves are.
    const auto exponents = __builtin_bit_cast(kernels::pattern_of<V>, rounded);
    const V partly = FOREGONE_UNFUSED(near_one * __builtin_bit_cast(V, exponents >> 1 << format::point));
    return FOREGONE_UNFUSED(partly * __builtin_bit_cast(V, (exponents + 1) >> 1 << format::point));
}

/// eˣ
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V exp(V x) {
    return x <= detail::series<T>::exp_highest ? finite_exp(x) : x > 0 ? infinity<T> : x;
}

/// eˣ − 1, which stays accurate near zero.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V expm1(V x) {
    using format = kernels::float_format<T>;
    using series = detail::series<T>;
    const V held =
        x > -series::saturated ? (x < series::exp_highest ? x : series::exp_highest) : -series::saturated;
    const V rounded =
        FOREGONE_UNFUSED(FOREGONE_UNFUSED(held * detail::log2_e<T>) + (detail::rounder<T, format::bias - 1>));
    const V n = FOREGONE_UNFUSED((rounded - detail::rounder<T, format::bias - 1>));
    // The sum may cancel, so the exact head of r goes into it apart from all that was rounded.
    const V head = FOREGONE_UNFUSED(held - n * series::ln2_head);
    const V tail = FOREGONE_UNFUSED(n * series::ln2_tail);
    const V r = head - tail;
    const V rest = FOREGONE_UNFUSED(r * r * detail::polynomial<series::exp>::at(r)) - tail;
    const V half_power =
        __builtin_bit_cast(V, __builtin_bit_cast(kernels::pattern_of<V>, rounded) << format::point);
    const V half = FOREGONE_UNFUSED(half_power - T(0.5)) + FOREGONE_UNFUSED(half_power * head) +
                   FOREGONE_UNFUSED(half_power * rest);
    return x > series::exp_highest ? format::infinity : magnitude(x) > T(0x1p-60) ? half + half : x;
}

/// Near zero it is x + x³·p(x²), in which only the last rounding counts. tanh(−0) is +0.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V tanh(V x) {
    return magnitude(x) < T(0.625)
               ? x + FOREGONE_UNFUSED(x * (x * x) * detail::polynomial<detail::series<T>::tanh>::at(x * x))
               : detail::tanh_of_large(x);
}

} // namespace foregone::math
