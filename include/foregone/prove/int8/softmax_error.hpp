#pragma once

/// How far an output of an int8 softmax is from that of a float one.
///
/// If the errors in the scores are d, a probability p becomes p / (p + (1 − p)·m). Here m is a mean of
/// exp(dⱼ − d), over the other classes j, weighted by their probabilities. So only the *leads* dⱼ − d matter,
/// and hardly that of a class which is far behind another. The change is largest where p is √m / (1 + √m).

#include <foregone/math/elementary.hpp>
#include <foregone/prove/int8/layer_errors.hpp>
#include <foregone/prove/relax/softmax.hpp>

#include <cstddef>

namespace foregone::proving {

/// Every pair of classes takes a back-substitution.
inline constexpr std::size_t widest_paired_softmax = 16;

/// The range of m for class `u`.
template <std::size_t Width>
constexpr interval mean_factor(const interval (&leads)[Width], const interval* scores, std::size_t u) {
    interval factors[Width]{};
    interval any = nothing;
    std::size_t rival = u;
    for (std::size_t j = 0; j < Width; ++j) {
        if (j == u) continue;
        any = hull(any, factors[j] = {math::exp(leads[j].low), math::exp(leads[j].high)});
        if (rival == u || scores[j].low > scores[rival].low) rival = j;
    }
    interval near_rival = factors[rival];
    for (std::size_t j = 0; j < Width; ++j) {
        if (j == u) continue;
        const double weight =
            math::exp(interval{-largest_exponent, 0}.nearest_to(less(scores[j], scores[rival]).high));
        near_rival.low -= times(weight, larger<double>(0, factors[rival].low - factors[j].low));
        near_rival.high += times(weight, larger<double>(0, factors[j].high - factors[rival].high));
    }
    return overlap({times(any.low, 1 - own_error), times(any.high, 1 + own_error)},
                   widened(near_rival, own_slack(Width * any.high)));
}

/// The int8 output less the float one. The states are those of whole graphs that end as `error_graph` says.
template <std::size_t Width>
constexpr interval softmax_error(const auto& of_floats, const auto& integers, const auto& of_integers,
                                 const interval (&leads)[Width], std::size_t u) {
    for (const interval lead : leads)
        if (lead.magnitude() > largest_exponent) return anything;

    // The float code against the real softmax of its scores: eˣ − 1 < 2·x for a small x.
    const double in_logarithm = of_floats.before.constraints.errors[u];
    if (Width == 1 || in_logarithm > 1) return anything;
    const double rounding = 2 * in_logarithm + of_floats.constraints.errors[u];
    const interval p = overlap(widened(of_floats.ranges[u], rounding), {0, 1});

    const auto largest_change = [&](double m) {
        const double root = math::sqrt(m), at = p.nearest_to(root / (1 + root));
        return at / (at + times(1 - at, m)) - at;
    };
    const interval m = mean_factor(leads, of_floats.before.before.ranges, u);
    const interval change{m.high > 1 ? largest_change(m.high) : 0, m.low < 1 ? largest_change(m.low) : 0};

    // The int8 model's encoding and decoding of its own real softmax.
    const saturating_line encoding = integers.before.relaxation.mapping.line_of(u),
                          decoding = integers.relaxation.mapping.line_of(u);
    if (absolute(decoding.exact.slope) < 1 / ceiling<float>) return anything;
    const interval own = of_integers.before.before.ranges[u];
    const line codes{1 / decoding.exact.slope, -decoding.exact.offset / decoding.exact.slope};
    const interval coding =
        widened(scaled(distance_between(encoding, codes, own), decoding.exact.slope), decoding.error);
    return widened({change.low + coding.low, change.high + coding.high},
                   rounding + own_slack(4 + coding.magnitude()));
}

} // namespace foregone::proving
