#pragma once

/// The activations that multiply z by a gate between 0 and 1, and their relatives `softplus` and
/// `hard_sigmoid`. model/activations.hpp explains the members. No finite z makes any step overflow, and no
/// value is the difference of two larger ones, so the negative tails keep their digits.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/support/real.hpp>

namespace foregone {

namespace detail {

/// Beyond these ends both gates of GELU are exactly 0 or 1, even in `double`. Within them z³ is finite.
using within_gate = clip<-40.0, 40.0>;

/// The slope of z·sigmoid(y), given `rate` = z·∂y/∂z.
template <kernels::lanewise V, class T = kernels::scalar_of<V>>
FOREGONE_INLINE constexpr V slope_through_sigmoid(V y, V rate) {
    const V small = math::finite_exp(y < 0 ? y : -y);
    return ((y < 0 ? small : T(1)) + rate * small / (1 + small)) / (1 + small);
}

} // namespace detail

/// z·Φ(z), where Φ(z) = ½·(1 + erf(z/√2)).
struct gelu {
    static constexpr char name[] = "gelu";
    static constexpr bool takes_lanes = true;
    static constexpr bool rectifier = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return FOREGONE_UNFUSED(z * math::normal_cdf(z));
    }
    /// Φ(z) + z·exp(−z²/2) / √(2π)
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        const V held = detail::within_gate::value(z);
        const V bell = math::finite_exp(FOREGONE_UNFUSED(held * held * T(-0.5)));
        return math::normal_cdf(z) + FOREGONE_UNFUSED(held * bell * T(0.39894228040143267794L));
    }
};

/// ½·z·(1 + tanh(√(2/π)·(z + 0.044715·z³))), which is z·sigmoid of twice that argument.
struct gelu_tanh {
    static constexpr char name[] = "gelu_tanh";
    static constexpr bool takes_lanes = true;
    static constexpr bool rectifier = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return FOREGONE_UNFUSED(z * sigmoid::value(cubic<1>(z)));
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return detail::slope_through_sigmoid(cubic<1>(z), cubic<3>(z));
    }

private:
    /// √(8/π)·(z + `Times`·0.044715·z³)
    template <int Times, kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V cubic(V z) {
        constexpr long double root = 1.5957691216057307118L;
        const V held = detail::within_gate::value(z);
        return FOREGONE_UNFUSED(held *
                                (T(root) + FOREGONE_UNFUSED(held * held * T(Times * 0.044715L * root))));
    }
};

/// z·sigmoid(z), also called swish.
struct silu {
    static constexpr char name[] = "silu";
    static constexpr bool takes_lanes = true;
    static constexpr bool rectifier = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return FOREGONE_UNFUSED(z * sigmoid::value(z));
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return detail::slope_through_sigmoid(z, z);
    }
};

/// ln(1 + eᶻ), from e^−|z|, which cannot overflow.
struct softplus {
    static constexpr char name[] = "softplus";
    static constexpr bool takes_lanes = true;
    static constexpr bool rectifier = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return relu::value(z) + math::log1p(math::finite_exp(z < 0 ? z : -z));
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return sigmoid::value(z);
    }
};

/// `Slope`·z + `Offset`, held within [0, 1]. It is computed as the share of the way from `start` to `end`
/// that z has gone, which is exactly 0 and 1 at the two.
template <real Slope, real Offset>
    requires(Slope.value != 0)
struct basic_hard_sigmoid {
    static constexpr char name[] = "hard_sigmoid";
    static constexpr bool takes_lanes = true;
    static constexpr bool piecewise_linear = true;
    static constexpr double settings[] = {Slope.value, Offset.value};
    static constexpr double start = -Offset.value / Slope.value;
    static constexpr double end = (1 - Offset.value) / Slope.value;
    using ramp = clip<(start < end ? start : end), (start < end ? end : start)>;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        constexpr T length = T(end) - T(start);
        return FOREGONE_UNFUSED((ramp::value(z) - T(start)) / length);
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V a) {
        return ramp::slope(z, a) * T(Slope.value);
    }
};

/// z/6 + ½ within [0, 1], as in PyTorch and Keras 3.
using hard_sigmoid = basic_hard_sigmoid<double{1} / 6, 0.5>;

/// z·hard_sigmoid(z)
struct hard_swish {
    static constexpr char name[] = "hard_swish";
    static constexpr bool takes_lanes = true;
    static constexpr bool rectifier = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return FOREGONE_UNFUSED(z * hard_sigmoid::value(z));
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return z <= -3 ? T(0) : z >= 3 ? T(1) : FOREGONE_UNFUSED(z / 3) + T(0.5);
    }
};

} // namespace foregone
