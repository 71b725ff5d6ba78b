#pragma once

/// The element-wise activations. A `rectifier` halves the variance of what passes through it, so its layer
/// starts from He's larger weights instead of Glorot's. `name` and `settings` identify it in a weights file.
/// `takes_lanes` says that its functions work on SIMD registers too, and `piecewise_linear` that they are
/// short enough to unroll.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/support/real.hpp>

namespace foregone {

struct linear {
    static constexpr char name[] = "linear";
    static constexpr bool takes_lanes = true;
    static constexpr bool piecewise_linear = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return z;
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V, V) {
        return V{} + 1;
    }
};

/// max(z, 0). The slope at exactly 0 is 0.
struct relu {
    static constexpr char name[] = "relu";
    static constexpr bool takes_lanes = true;
    static constexpr bool piecewise_linear = true;
    static constexpr bool rectifier = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        if constexpr (kernels::lane_count<V> > 1)
            return kernels::at_least(z, 0);
        else
            return z < 0 ? T(0) : z;
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return z > 0 ? T(1) : T(0);
    }
};

/// z above zero, `Leak`·z below.
template <real Leak>
struct basic_leaky_relu {
    static constexpr char name[] = "leaky_relu";
    static constexpr bool takes_lanes = true;
    static constexpr bool piecewise_linear = true;
    static constexpr bool rectifier = true;
    static constexpr double leak = Leak.value;
    static constexpr double settings[] = {leak};

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return z < 0 ? FOREGONE_UNFUSED(z * static_cast<T>(leak)) : z;
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return z > 0 ? T(1) : static_cast<T>(leak);
    }
};
using leaky_relu = basic_leaky_relu<double(0.01L)>;

/// z, held within [`Low`, `High`].
template <real Low, real High>
struct clip {
    static constexpr char name[] = "clip";
    static constexpr bool takes_lanes = true;
    static constexpr bool piecewise_linear = true;
    static constexpr bool rectifier = true;
    static constexpr double low = Low.value;
    static constexpr double high = High.value;
    static constexpr double settings[] = {low, high};

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return z < static_cast<T>(low)    ? static_cast<T>(low)
               : z > static_cast<T>(high) ? static_cast<T>(high)
                                          : z;
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V) {
        return z > static_cast<T>(low) && z < static_cast<T>(high) ? T(1) : T(0);
    }
};
using relu6 = clip<0.0, 6.0>;

/// z above zero, `Alpha`·(eᶻ − 1) below.
template <real Alpha>
struct basic_elu {
    static constexpr char name[] = "elu";
    static constexpr bool takes_lanes = true;
    static constexpr bool rectifier = true;
    static constexpr double alpha = Alpha.value;
    static constexpr double settings[] = {alpha};

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return z < 0 ? FOREGONE_UNFUSED(static_cast<T>(alpha) * math::expm1(z)) : z;
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V z, V a) {
        return z > 0 ? T(1) : a + static_cast<T>(alpha);
    }
};
using elu = basic_elu<1.0>;

/// 1 / (1 + e⁻ᶻ), from e^−|z|, which cannot overflow.
struct sigmoid {
    static constexpr char name[] = "sigmoid";
    static constexpr bool takes_lanes = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        const V small = math::finite_exp(z < 0 ? z : -z);
        return (z < 0 ? small : T(1)) / (1 + small);
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V, V a) {
        return a * (1 - a);
    }
};

struct tanh {
    static constexpr char name[] = "tanh";
    static constexpr bool takes_lanes = true;

    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V value(V z) {
        return math::tanh(z);
    }
    template <kernels::lanewise V, class T = kernels::scalar_of<V>>
    FOREGONE_INLINE static constexpr V slope(V, V a) {
        return 1 - FOREGONE_UNFUSED(a * a);
    }
};

} // namespace foregone
