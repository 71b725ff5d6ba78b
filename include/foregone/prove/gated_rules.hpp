#pragma once

/// The `activation_rule`s of model/gated_activations.hpp. Those that dip below zero have a knot at the bottom
/// of the dip, where the slope is zero, and one at each of the two points where the slope turns. The knots
/// are roots, to the nearest `double`; the function is level there, so the rest moves it by less than 2⁻¹⁰⁰.

#include <foregone/model/gated_activations.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/prove/rules.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone {

namespace proving {

/// The real function is the activation's own code in `double`.
template <class Activation>
struct curve_in_double {
    static constexpr bool straight = false;

    static constexpr double value(double z) { return Activation::value(z); }
    static constexpr double slope(double z, double a, std::size_t /*piece*/) {
        return Activation::slope(z, a);
    }
};

} // namespace proving

/// 3 ulp in `normal_cdf` and a product make 3.5. The slope turns at ±√2.
template <class T>
struct activation_rule<gelu, T> : proving::curve_in_double<gelu> {
    static constexpr interval limits{-0.17_double, proving::infinity};
    static constexpr double knots[] = {-1.41421356237309505_double, -0.751791524693564457_double,
                                       1.41421356237309505_double};
    static constexpr double steepest = 1.129_double;
    static constexpr double ulps = 8;
};

/// A sigmoid and a product make 3.5 ulp. The sigmoid's argument y is off by 2.5 ulp, which moves the value by
/// 2.5·|z·y|·sigmoid′(y) ulp of 1. That is at most 0.8, but it is no fixed share of a value in the tail.
template <class T>
struct activation_rule<gelu_tanh, T> : proving::curve_in_double<gelu_tanh> {
    static constexpr interval limits{-0.1701_double, proving::infinity};
    static constexpr double knots[] = {-1.41850400879082836_double, -0.752461422071016258_double,
                                       1.41850400879082836_double};
    static constexpr double steepest = 1.129_double;
    static constexpr double ulps = 8, absolute_ulps = 2;
};

/// A sigmoid and a product make 3.5 ulp.
template <class T>
struct activation_rule<silu, T> : proving::curve_in_double<silu> {
    static constexpr interval limits{-0.2785_double, proving::infinity};
    static constexpr double knots[] = {-2.39935728051546767_double, -1.2784645427610738_double,
                                       2.39935728051546767_double};
    static constexpr double steepest = 1.1_double;
    static constexpr double ulps = 8;
};

/// 2 ulp in `exp`, 2 in `log1p` and a sum make 4.5. It is convex throughout, so the knot only tightens.
template <class T>
struct activation_rule<softplus, T> : proving::curve_in_double<softplus> {
    static constexpr interval limits{0, proving::infinity};
    static constexpr double knots[] = {0};
    static constexpr double steepest = 1;
    static constexpr double ulps = 8;
};

/// Two differences and a quotient make 1.5 ulp.
template <real Slope, real Offset, class T>
struct activation_rule<basic_hard_sigmoid<Slope, Offset>, T> {
    static constexpr double start = proving::nearest<T>(basic_hard_sigmoid<Slope, Offset>::start);
    static constexpr double length = proving::nearest<T>(basic_hard_sigmoid<Slope, Offset>::end) - start;
    using ramp = activation_rule<typename basic_hard_sigmoid<Slope, Offset>::ramp, T>;

    static constexpr interval limits{0, 1};
    static constexpr double knots[] = {ramp::limits.low, ramp::limits.high};
    static constexpr double steepest = 1 / proving::absolute(length);
    static constexpr bool straight = true;
    static constexpr double ulps = 4;

    static constexpr double value(double z) { return (ramp::value(z) - start) / length; }
    static constexpr double slope(double, double, std::size_t piece) { return piece == 1 ? 1 / length : 0; }
};

/// A sum, a quotient and a product make 1.5 ulp. Between −3 and 3 it is the parabola z·(z + 3)/6, whose
/// lowest value is −⅜.
template <class T>
struct activation_rule<hard_swish, T> {
    static constexpr interval limits{-0.3751_double, proving::infinity};
    static constexpr double knots[] = {-3, -1.5, 3};
    static constexpr double steepest = 1.5;
    static constexpr bool straight = false;
    static constexpr double ulps = 4;

    static constexpr double value(double z) { return hard_swish::value(z); }
    static constexpr double slope(double z, double, std::size_t piece) {
        return piece == 0 ? 0 : piece == 3 ? 1 : z / 3 + 0.5;
    }
};

} // namespace foregone
