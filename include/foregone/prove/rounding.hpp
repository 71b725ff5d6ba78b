#pragma once

/// Every constant that stands between real arithmetic and a proof about the code that ships.
/// docs/soundness.md derives them.

#include <foregone/prove/interval.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// The spacing of `T` above 1. One rounding changes a number by at most half of this, relatively.
template <class T>
inline constexpr double ulp = sizeof(T) == sizeof(float) ? 0x1p-23 : 0x1p-52;

/// More than all the underflow in the prover's own arithmetic can amount to.
inline constexpr double tiny = 0x1p-600L;

/// More than one operation in `T` can lose to underflow.
template <class T>
inline constexpr double underflow = sizeof(T) == sizeof(float) ? 0x1p-124 : tiny;

/// Larger values count as overflow. The difference of two still fits `T`, and the product of four fits the
/// prover's `double`, so overflow is seen before it happens, as constant evaluation demands.
template <class T>
inline constexpr double ceiling = sizeof(T) == sizeof(float) ? 0x1p125 : 0x1p250_double;

/// The prover works in `double`, rounding to nearest. Instead of tracking each of its own roundings, it moves
/// every term outward beforehand by this share of its size, which pays for 2¹⁷ of them.
inline constexpr double own_error = 0x1p-36;

/// The most values in all the relaxations of a model together: no sum in the prover is longer.
inline constexpr std::size_t most_values = 1 << 15;

/// The prover's own error in terms of this size.
constexpr double own_slack(double size) { return size * own_error + tiny; }

/// The error in adding `terms` products and a bias in `T`, in any order, when their sizes add up to `size`.
/// Each rounding takes half an ulp, and 1% more covers the higher orders of up to `most_values` of them.
/// Integers do not round.
template <class T>
constexpr double sum_error(std::size_t terms, double size) {
    if constexpr (std::is_integral_v<T>) return 0;
    const auto roundings = static_cast<double>(terms + 1);
    return times(roundings, times(0.505_double * ulp<T>, size) + underflow<T>);
}

/// Holds the numbers in `exact`, and what each rounds to in `T`. Rounding changes no sign.
template <class T>
constexpr interval after_one_rounding(interval exact) {
    const auto error = [](double end) { return sum_error<T>(0, absolute(end)) + own_slack(absolute(end)); };
    return overlap({exact.low - error(exact.low), exact.high + error(exact.high)},
                   {exact.low < 0 ? -infinity : 0, exact.high > 0 ? infinity : 0});
}

/// False for NaN too.
constexpr bool is_below(double limit, double value) {
    return __builtin_isfinite(value) && value <= limit && -value <= limit;
}

} // namespace foregone::proving
