#pragma once

/// The elementary functions beside the C library's, which computes them in a wider type.

#include <foregone/math/elementary.hpp>
#include <foregone/math/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>

namespace ulp {

template <class T>
using wider = std::conditional_t<sizeof(T) == 4, double, long double>;

/// The distance from `exact` in units of its last place. NaN and infinity must agree exactly.
template <class T>
double error(T actual, wider<T> exact) {
    using limits = std::numeric_limits<T>;
    if (std::isnan(actual) || std::isnan(exact))
        return std::isnan(actual) == std::isnan(exact) ? 0 : HUGE_VAL;
    if (std::isinf(actual) || std::isinf(static_cast<T>(exact)))
        return actual == static_cast<T>(exact) ? 0 : HUGE_VAL;
    const int exponent = std::max(std::ilogb(exact), limits::min_exponent - 1);
    return static_cast<double>(
        std::ldexp(std::abs(static_cast<wider<T>>(actual) - exact), limits::digits - 1 - exponent));
}

/// ½ erfc(−x/√2). The tail multiplies the rounding of x/√2 by x², so what that lost is put back to first
/// order, from √½ in two parts.
template <class T>
T normal_cdf(T x) {
    constexpr long double head = 0xb.504f333f9de6484p-4L, tail = 0x5.97d89b3754abe9fp-68L;
    const auto wide = static_cast<long double>(x);
    const long double y = wide * head;
    if (!(std::abs(y) < 40)) return static_cast<T>(std::erfc(-y) / 2);
    const long double lost = std::fma(wide, head, -y) + wide * tail;
    return static_cast<T>(std::erfc(-y) / 2 +
                          lost * std::exp(-y * y) * std::numbers::inv_sqrtpi_v<long double>);
}

/// Calls `visit(name, ours, theirs)` for each function.
void for_each_function(const auto& visit) {
    namespace math = foregone::math;
    visit("exp", [](auto x) { return math::exp(x); }, [](auto x) { return std::exp(x); });
    visit("expm1", [](auto x) { return math::expm1(x); }, [](auto x) { return std::expm1(x); });
    visit("tanh", [](auto x) { return math::tanh(x); }, [](auto x) { return std::tanh(x); });
    visit("log", [](auto x) { return math::log(x); }, [](auto x) { return std::log(x); });
    visit("log1p", [](auto x) { return math::log1p(x); }, [](auto x) { return std::log1p(x); });
    visit("sin", [](auto x) { return math::sin(x); }, [](auto x) { return std::sin(x); });
    visit("cos", [](auto x) { return math::cos(x); }, [](auto x) { return std::cos(x); });
    visit("normal_cdf", [](auto x) { return math::normal_cdf(x); }, [](auto x) { return normal_cdf(x); });
    visit("sqrt", [](auto x) { return math::sqrt(x); }, [](auto x) { return std::sqrt(x); });
    visit(
        "plain sqrt", [](auto x) { return foregone::kernels::plain::sqrt(x); },
        [](auto x) { return std::sqrt(x); });
}

/// Half of the draws are any bits at all. The rest have a size between 2⁻¹⁰ and 2¹⁰, where the work is done.
template <class T>
T draw(std::mt19937_64& random) {
    const auto any = std::bit_cast<T>(static_cast<foregone::kernels::pattern_of<T>>(random()));
    int exponent = 0;
    return random() % 2 == 0 ? any
                             : std::ldexp(std::frexp(any, &exponent), static_cast<int>(random() % 20) - 9);
}

} // namespace ulp
