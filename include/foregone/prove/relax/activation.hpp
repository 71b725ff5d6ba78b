#pragma once

#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/convex_pieces.hpp>
#include <foregone/prove/rules.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// A rule's `absolute_ulps`, if it has any, as a share of its `ulps`.
template <class Rule>
inline constexpr double absolute_share = 0;
template <class Rule>
    requires requires { Rule::absolute_ulps; }
inline constexpr double absolute_share<Rule> = Rule::absolute_ulps / Rule::ulps;

/// a = f(z), unit by unit, from the `activation_rule` of f.
template <class T, std::size_t Width, class Activation>
struct activation_relaxation : unitwise_relaxation<Width> {
    using rule = activation_rule<Activation, T>;
    using constraints = typename unitwise_relaxation<Width>::constraints;
    static constexpr steps relax_cost = (rule::straight ? 120 : 450) * Width;
    static constexpr steps unit_cost = rule::straight ? 360 : 450;
    static constexpr double norm = rule::steepest;

    constexpr explicit activation_relaxation(const auto& /*layer*/) {}

    /// How far the code in `T`, and the rule's own value, may be from a true value of this size.
    static constexpr double error(double size) {
        if (rule::ulps == 0) return 0;
        constexpr double least = times(1 + norm, underflow<T>) + times(ulp<T>, absolute_share<rule>);
        return FOREGONE_UNFUSED(rule::ulps * (FOREGONE_UNFUSED(ulp<T> * size) + least)) + own_slack(size);
    }

    static constexpr bool is_unstable(std::size_t /*unit*/, interval z) { return !is_one_line<rule>(z); }

    static constexpr bool is_constant(std::size_t /*unit*/, interval z) {
        return is_one_line<rule>(z) && rule::value(z.low) == rule::value(z.high);
    }

    static constexpr bool relax(std::size_t u, const interval* z, interval* a, constraints& known) {
        interval values{};
        if (is_one_line<rule>(z[u])) {
            const double start = rule::value(z[u].low);
            const double slope = rule::slope(z[u].low, start, piece_at<rule>(z[u].low));
            const line only{slope, start - times(slope, z[u].low)};
            values = between(start, rule::value(z[u].high));
            known.errors[u] = error(values.magnitude());
            known.lines[u] = bounding_lines::padded(only, only, z[u], known.errors[u]);
        } else {
            const convex_pieces<rule> arcs(z[u]);
            values = arcs.values;
            known.errors[u] = error(values.magnitude());
            known.lines[u] = arcs.lines(known.errors[u]);
        }
        if (values.magnitude() > ceiling<T>) return false;
        a[u] = overlap({values.low - error(absolute(values.low)), values.high + error(absolute(values.high))},
                       rule::limits);
        return true;
    }

    static constexpr line_choices choices(std::size_t /*unit*/, interval z) {
        const convex_pieces<rule> arcs(z);
        return arcs.choices(error(arcs.values.magnitude()));
    }

    /// By the mean value theorem, a change in a is the change in z times some slope that f has in z's range.
    static constexpr void relax_change(std::size_t u, change kind, const interval* z,
                                       const constraints& values, const interval* dz, interval* da,
                                       constraints& known) {
        const interval slopes = widened(convex_pieces<rule>(z[u]).slopes, own_slack(norm));
        known.lines[u] = bounding_lines::of_product(slopes, dz[u], added_by(kind, values.errors[u]));
        da[u] = known.lines[u].over(dz[u]);
    }
};

} // namespace foregone::proving
