#pragma once

/// z = the largest of a few inputs, which rounds nothing.
///
/// 1. Below: z is at least any one of them. The one with the highest middle leaves the least room.
/// 2. Above: let x be the one that reaches highest, and c the most that any other reaches. Then z ≤ max(x,
///    c), which is convex in x, and so lies under its chord.
///
/// If x never falls below c it dominates, and both lines are z = x. Otherwise the unit is unstable.

#include <foregone/prove/relax/bounding_planes.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Layer>
struct maximum_relaxation : planar_relaxation<Layer> {
    using base = planar_relaxation<Layer>;
    using base::outputs;
    using base::source;
    using base::terms;
    using typename base::constraints;

    static constexpr steps unit_cost = 120 + 40 * terms;
    static constexpr steps relax_cost = unit_cost * steps{outputs};
    static constexpr steps substitution_cost = (14 + 2 * terms) * outputs;
    static constexpr double norm = 1;

    constexpr explicit maximum_relaxation(const Layer& /*layer*/) {}

    static constexpr bool relax(std::size_t u, const auto& x, interval* z, constraints& known) {
        std::size_t below = source(u, 0);
        std::size_t above = below;
        double others = -infinity;
        double least = x[below].low;
        for (std::size_t k = 1; k < terms; ++k) {
            const std::size_t input = source(u, k);
            if (input == above) continue;
            least = larger(least, x[input].low);
            others = larger(others, smaller(x[input].high, x[above].high));
            if (x[input].middle() > x[below].middle()) below = input;
            if (x[input].high > x[above].high) above = input;
        }
        const interval top = x[above];
        z[u] = {least, top.high};
        if (top.low >= others) {
            known.units[u] = passed_through(above, top);
        } else {
            const double slope = (top.high - others) / top.width();
            const line chord{slope, others - times(slope, top.low)};
            known.units[u] = bounding_planes::of(
                bounding_lines::padded({1, 0}, chord, hull(top, x[below]), 0), below, above);
            known.units[u].is_unstable = true;
        }
        return true;
    }

    /// The maximum changes by no less and no more than the inputs that can be the largest.
    static constexpr void relax_change(std::size_t u, change /*kind*/, const auto& x,
                                       const constraints& values, const auto& dx, interval* dz,
                                       constraints& known) {
        const auto [below, above] = values.units[u].sources;
        dz[u] = dx[above];
        known.units[u] = passed_through(above, dz[u]);
        if (!values.units[u].is_unstable) return;
        for (std::size_t k = 0; k < terms; ++k)
            if (x[source(u, k)].high >= x[below].low) dz[u] = hull(dz[u], dx[source(u, k)]);
        known.units[u] = bounding_planes::of(bounding_lines::constant(dz[u]), above, above);
    }

private:
    static constexpr bounding_planes passed_through(std::size_t input, interval range) {
        return bounding_planes::of(bounding_lines::padded({1, 0}, {1, 0}, range, 0), input, input);
    }
};

} // namespace foregone::proving
