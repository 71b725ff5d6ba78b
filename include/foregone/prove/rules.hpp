#pragma once

/// What the prover must be told about an activation, or about a layer that declares no `form`.

#include <foregone/math/elementary.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/prove/box.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone {

/// For a layer in which each unit adds up a bias and products of an input and a weight, in any order. It has
/// `weight(layer, input, unit)` and `bias(layer, unit)`, and takes the place of any `form` that the layer
/// inherits.
template <class Layer>
struct layer_rule;

/// For an element-wise activation in a model of scalar `T`. It describes the continuous real function that
/// the activation's code approximates:
///
/// - `knots`, in ascending order, cut it into pieces, in each of which the value and the slope are monotonic;
/// - `value(z)`, and `slope(z, value, piece)` with pieces counted from 0, are good to 2⁻⁴⁰;
/// - `steepest` bounds the size of the slope, and `straight` says that every piece is a line;
/// - the code in `T` is within `ulps` of the function, and neither leaves `limits`. Zero means exact;
/// - `absolute_ulps`, which may be left out, allows that many ulps of 1 as well, however small the value.
template <class Activation, class T>
struct activation_rule;

template <real Low, real High, class T>
    requires(Low.value <= High.value)
struct activation_rule<clip<Low, High>, T> {
    static constexpr interval limits{proving::nearest<T>(Low.value), proving::nearest<T>(High.value)};
    static constexpr double knots[] = {limits.low, limits.high};
    static constexpr double steepest = 1;
    static constexpr bool straight = true;
    static constexpr double ulps = 0;

    static constexpr double value(double z) { return limits.nearest_to(z); }
    static constexpr double slope(double, double, std::size_t piece) { return piece == 1 ? 1 : 0; }
};

template <class T>
struct activation_rule<relu, T> {
    static constexpr interval limits{0, proving::infinity};
    static constexpr double knots[] = {0};
    static constexpr double steepest = 1;
    static constexpr bool straight = true;
    static constexpr double ulps = 0;

    static constexpr double value(double z) { return z < 0 ? 0 : z; }
    static constexpr double slope(double, double, std::size_t piece) { return piece == 0 ? 0 : 1; }
};

/// One product: half an ulp.
template <real Leak, class T>
struct activation_rule<basic_leaky_relu<Leak>, T> {
    static constexpr double leak = proving::nearest<T>(Leak.value);
    static constexpr interval limits{leak > 0 ? -proving::infinity : 0, proving::infinity};
    static constexpr double knots[] = {0};
    static constexpr double steepest = proving::larger<double>(1, proving::absolute(leak));
    static constexpr bool straight = true;
    static constexpr double ulps = 1;

    static constexpr double value(double z) { return z < 0 ? proving::times(z, leak) : z; }
    static constexpr double slope(double, double, std::size_t piece) { return piece == 0 ? leak : 1; }
};

/// 2 ulp in `expm1` and a product make 2.5.
template <real Alpha, class T>
struct activation_rule<basic_elu<Alpha>, T> {
    static constexpr double alpha = proving::nearest<T>(Alpha.value);
    static constexpr interval limits{proving::smaller<double>(0, -alpha), proving::infinity};
    static constexpr double knots[] = {0};
    static constexpr double steepest = proving::larger<double>(1, proving::absolute(alpha));
    static constexpr bool straight = false;
    static constexpr double ulps = 8;

    static constexpr double value(double z) { return z < 0 ? proving::times(alpha, math::expm1(z)) : z; }
    static constexpr double slope(double, double a, std::size_t piece) { return piece == 0 ? a + alpha : 1; }
};

/// 2 ulp in `exp`, a sum and a quotient make 3.
template <class T>
struct activation_rule<sigmoid, T> {
    static constexpr interval limits{0, 1};
    static constexpr double knots[] = {0};
    static constexpr double steepest = 0.25;
    static constexpr bool straight = false;
    static constexpr double ulps = 8;

    static constexpr double value(double z) { return sigmoid::value(z); }
    static constexpr double slope(double, double a, std::size_t) { return proving::times(a, 1 - a); }
};

/// 2 ulp in `math::tanh`.
template <class T>
struct activation_rule<tanh, T> {
    static constexpr interval limits{-1, 1};
    static constexpr double knots[] = {0};
    static constexpr double steepest = 1;
    static constexpr bool straight = false;
    static constexpr double ulps = 8;

    static constexpr double value(double z) { return tanh::value(z); }
    static constexpr double slope(double, double a, std::size_t) { return 1 - proving::times(a, a); }
};

} // namespace foregone
