#pragma once

#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/convex_pieces.hpp>
#include <foregone/prove/rules.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// a = f(z), unit by unit.
template <class T, std::size_t Width, class Activation>
struct activation_stage : unitwise_stage<Width> {
    using rule = activation_rule<Activation, T>;
    using relaxation = typename unitwise_stage<Width>::relaxation;
    static constexpr std::size_t relax_cost = (rule::straight ? 120 : 450) * Width;
    static constexpr steps unit_cost = rule::straight ? 360 : 450;
    static constexpr double gain = rule::steepest;

    constexpr explicit activation_stage(const auto& /*layer*/) {}

    /// How far the code in `T`, and the rule's own value, may be from a true value of this size.
    static constexpr double error(double size) {
        if (rule::ulps == 0) return 0;
        return times(rule::ulps, times(ulp<T>, size) + times(1 + gain, underflow<T>)) + own_slack(size);
    }

    static constexpr bool bends(std::size_t /*unit*/, interval z) { return !is_one_line<rule>(z); }

    static constexpr bool is_level(std::size_t /*unit*/, interval z) {
        return is_one_line<rule>(z) && rule::value(z.low) == rule::value(z.high);
    }

    static constexpr bool relax(std::size_t u, const interval* z, interval* a, relaxation& relaxed) {
        interval values{};
        if (is_one_line<rule>(z[u])) {
            const double start = rule::value(z[u].low);
            const double slope = rule::slope(z[u].low, start, piece_at<rule>(z[u].low));
            const line only{slope, start - times(slope, z[u].low)};
            values = between(start, rule::value(z[u].high));
            relaxed.errors[u] = error(values.magnitude());
            relaxed.bands[u] = band::padded(only, only, z[u], relaxed.errors[u]);
        } else {
            const curve<rule> arcs(z[u]);
            values = arcs.values;
            relaxed.errors[u] = error(values.magnitude());
            relaxed.bands[u] = arcs.enclosure(relaxed.errors[u]);
        }
        if (values.magnitude() > ceiling<T>) return false;
        a[u] = overlap({values.low - error(absolute(values.low)), values.high + error(absolute(values.high))},
                       rule::limits);
        return true;
    }

    /// By the mean value theorem, a change in a is the change in z times some slope that f has in z's range.
    static constexpr void relax_change(std::size_t u, const interval* z, const relaxation& values,
                                       const interval* dz, interval* da, relaxation& relaxed, bool rounded) {
        const interval slopes = widened(curve<rule>(z[u]).slopes, own_slack(gain));
        relaxed.bands[u] = band::fan(slopes, dz[u], rounded ? values.errors[u] : 0);
        da[u] = relaxed.bands[u].over(dz[u]);
    }
};

} // namespace foregone::proving
