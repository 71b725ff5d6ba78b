#pragma once

/// The tanh and the sigmoid of recurrent layers, which take five of them for each unit and step. In `float`
/// they trade the last digit or two for a third of the instructions: tanh is a rational function
/// within 6e-7, which never leaves [−1, 1].

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/exponential.hpp>
#include <foregone/math/floating.hpp>

namespace foregone::math {

namespace detail {

/// tanh(x / Wide) / Wide, as x·p(x²) / q(x²). The coefficients minimise the largest relative error up to the
/// `end`, where tanh is within 3.8e-7 of 1. A power of two for `Wide` scales them exactly.
template <int Wide, kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V widened_tanh(V x) {
    if constexpr (sizeof(T) > sizeof(float)) {
        return FOREGONE_UNFUSED(tanh(x / Wide) / Wide);
    } else {
        constexpr std::size_t lane_count = kernels::lane_count<V>;
        constexpr T end = T(7.75) * Wide, k = Wide * Wide;
        V s{};
        if constexpr (lane_count > 1) { // The square need not wait for x to be held.
            s = kernels::at_most(FOREGONE_ROUNDED_PRODUCT(x, x), end * end);
            x = kernels::at_least(kernels::at_most(x, end), -end);
        } else if (__builtin_is_constant_evaluated()) {
            x = x > end ? end : x < -end ? -end : x;
            s = FOREGONE_ROUNDED_PRODUCT(x, x);
        } else { // One comparison will do, where a square may overflow.
            s = FOREGONE_ROUNDED_PRODUCT(x, x);
            if (s > end * end) [[unlikely]]
                x = x > 0 ? end : -end, s = FOREGONE_ROUNDED_PRODUCT(x, x);
        }
        V p = FOREGONE_ROUNDED_PRODUCT(s, V{} + 45.9569778F) + 11696.1816F * k, q = s + 951.654419F * k;
        p = FOREGONE_ROUNDED_PRODUCT(p, s) + 509098.781F * k * k;
        p = FOREGONE_ROUNDED_PRODUCT(p, s) + 3932040.75F * k * k * k;
        q = FOREGONE_ROUNDED_PRODUCT(q, s) + 94020.8828F * k * k;
        q = FOREGONE_ROUNDED_PRODUCT(q, s) + 1819775.5F * k * k * k;
        q = FOREGONE_ROUNDED_PRODUCT(q, s) + 3932041.25F * k * k * k * k;
        return x * p / q;
    }
}

} // namespace detail

template <kernels::lanewise V>
FOREGONE_INLINE constexpr V gate_tanh(V x) {
    return detail::widened_tanh<1>(x);
}

/// ½ + ½·tanh(x / 2)
template <kernels::lanewise V>
FOREGONE_INLINE constexpr V gate_sigmoid(V x) {
    return detail::widened_tanh<2>(x) + kernels::scalar_of<V>(0.5);
}

} // namespace foregone::math
