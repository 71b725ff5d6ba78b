#pragma once

/// The functions behind TensorFlow Lite's softmax, logistic, tanh and RSQRT. Qm is a 32-bit
/// number with m bits before the point. Q0 cannot hold 1, so its largest value stands for that.

#include <foregone/quantize/tflite/fixed_point.hpp>

#include <cstdint>

namespace foregone::tflite {

inline constexpr std::int32_t root_of_half = 1'518'500'250; ///< in Q0

/// eᵃ in Q0, for an a ≤ 0 in Q`whole_bits`, which is 4 or 5.
///
/// The a is split into r in [−¼, 0) and some quarters. Four terms of Taylor's series around −⅛ give eʳ, and
/// each bit of the quarters multiplies that by a constant.
constexpr std::int32_t exponential(std::int32_t a, int whole_bits) {
    constexpr std::int32_t exp_of_minus_eighth = 1'895'147'668, third = 715'827'883, eighth = 1 << 28;
    constexpr std::int32_t exp_of_quarters[] = {
        1'672'461'947, 1'302'514'674, 790'015'084, 290'630'308,
        39'332'535,    720'401,       242}; // of −1, −2, −4, … quarters
    if (a == 0) return INT32_MAX;
    const std::int32_t quarter = 1 << (29 - whole_bits), r = (a & (quarter - 1)) - quarter;
    const std::int32_t x = (r << whole_bits) + eighth, square = high_product(x, x);
    const std::int32_t third_and_fourth =
        high_product(square, x) + rounding_shift(high_product(square, square), 2);
    const std::int32_t series = x + rounding_shift(square + high_product(third_and_fourth, third), 1);
    std::int32_t result = wrapping_sum(exp_of_minus_eighth, high_product(exp_of_minus_eighth, series));
    for (std::int32_t quarters = (r - a) / quarter, bit = 0; quarters != 0; quarters /= 2, ++bit)
        if (quarters % 2 == 1) result = high_product(result, exp_of_quarters[bit]);
    return result;
}

/// 2 / (1 + a) in Q2, for an a ≥ 0 in Q0: three steps of Newton's division by d = (1 + a) / 2, from the line
/// 48/17 − 32/17·d.
constexpr std::int32_t twice_reciprocal(std::int32_t a) {
    constexpr std::int32_t one = 1 << 29;
    const std::int32_t d = a / 2 + (1 << 30);
    std::int32_t x = 1'515'870'810 + high_product(d, -1'010'580'540);
    for (int step = 0; step < 3; ++step) x += saturating_shift(high_product(x, one - high_product(d, x)), 2);
    return x;
}

/// 1 / (1 + a) in Q0.
constexpr std::int32_t reciprocal(std::int32_t a) { return saturating_shift(twice_reciprocal(a), 1); }

/// From Q4 to Q0.
constexpr std::int32_t logistic(std::int32_t a) {
    const std::int32_t upper = reciprocal(exponential(a < 0 ? a : -a, 4));
    return a == 0 ? 1 << 30 : a > 0 ? upper : INT32_MAX - upper;
}

/// From Q4 to Q0, as 2 / (1 + e^−2|a|) − 1. The bits of a in Q4 are those of 2·a in Q5.
constexpr std::int32_t hyperbolic_tangent(std::int32_t a) {
    const std::int32_t size =
        saturating_shift(twice_reciprocal(exponential(a < 0 ? a : -a, 5)) - (1 << 29), 2);
    return a == 0 ? 0 : a > 0 ? size : -size;
}

/// 2²⁰ / √x, for an x from 1 to 255. Powers of 4 bring x into [2²⁷, 2²⁹), which as a Q3 is 2·d for a d in [¼,
/// 1). Five steps of Newton's method from 1 then give 1 / √d.
constexpr std::int32_t inverse_square_root(std::int32_t x) {
    constexpr std::int32_t one = 1 << 28;
    if (x == 1) return 1 << 20;
    int halvings = 11;
    for (; x < 1 << 27; x *= 4) --halvings;
    std::int32_t root = one;
    for (int step = 0; step < 5; ++step) {
        const std::int32_t cube = saturating_shift(high_product(high_product(root, root), root), 6);
        root = saturating_shift(high_product(one + one / 2, root) - high_product(x / 4, cube), 3);
    }
    return high_product(1 << (20 - (halvings > 0 ? halvings : 0)), high_product(root, root_of_half)
                                                                       << (halvings < 0 ? -halvings : 0));
}

/// From Q12 to Q5, for an a ≥ 1. With a = r·2ⁿ/√½ or r·2ⁿ, whichever brings r nearer to c = ⁴√½, a ratio of
/// two cubics in r − c gives ln(r / c).
constexpr std::int32_t logarithm(std::int32_t a) {
    constexpr std::int32_t centre = 1'805'811'301, ln_2 = 1'488'522'236, quarter = 1 << 23; // the last in Q6
    // 11/240, 1/20 and 1/4 over c; and 2·c − 1/c
    constexpr std::int32_t upper_cubic = 117'049'297, lower_cubic = 127'690'142, linear = 638'450'708,
                           constant = 1'057'819'769;
    const auto headroom = [](std::int32_t x) { return __builtin_clz(static_cast<std::uint32_t>(x)) - 1; };
    const int own = headroom(a), scaled = headroom(high_product(a, root_of_half));
    const std::int32_t r = detail::smaller(saturating_shift(high_product(a << own, root_of_half), 1),
                                           saturating_shift(a, scaled));
    const std::int32_t doublings = detail::larger(4 * (11 - own) + 1, 4 * (12 - scaled) - 1) * quarter;

    const auto middle = static_cast<std::int32_t>((std::int64_t{r} + centre + 1) / 2);
    const std::int32_t q = 2 * (r - centre), square = high_product(q, q);
    const std::int32_t upper = high_product(q, r) + high_product(high_product(q, square), upper_cubic);
    const std::int32_t lower =
        high_product(middle, constant + q + high_product(lower_cubic, square)) + high_product(linear, q);
    return saturating_shift(
        high_product(doublings, ln_2) + high_product(rounding_shift(upper, 6), reciprocal(lower)), 1);
}

/// The largest difference of codes that a `factor` can bring into Q`whole_bits`.
constexpr std::int32_t input_radius(factor into_fixed_point, int whole_bits) {
    return (((1 << whole_bits) - 1) << (31 - whole_bits)) >>
           (into_fixed_point.shift > 0 ? into_fixed_point.shift : 0);
}

} // namespace foregone::tflite
