#pragma once

/// `forms::product`. With the middles a₀ and b₀ of the factors' ranges,
///
///     a·b = b₀·a + a₀·b − a₀·b₀ + (a − a₀)·(b − b₀)
///
/// and the last term is at most the product of the radii. These two planes are the means of McCormick's two
/// above and his two below: they hold as little volume as any pair of his, and the widest gap is half as
/// wide.

#include <foregone/prove/relax/bounding_planes.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

/// `weight`·(a − `zeros[0]`)·(b − `zeros[1]`), for the values a and b at two `sources`.
struct product_term {
    std::size_t sources[2];
    double weight = 1;
    double zeros[2] = {0, 0};

    [[nodiscard]] constexpr interval factor(std::size_t k, const auto& x) const {
        return {x[sources[k]].low - zeros[k], x[sources[k]].high - zeros[k]};
    }
    [[nodiscard]] constexpr interval range(const auto& x) const {
        return scaled(product_of(factor(0, x), factor(1, x)), weight);
    }

    /// For code that is within `error`. The prover's own slack is taken `slacks` times.
    [[nodiscard]] constexpr bounding_planes planes(const auto& x, double error, double slacks) const {
        const interval a = factor(0, x), b = factor(1, x), first = x[sources[0]], second = x[sources[1]];
        const double slopes[] = {times(weight, b.middle()), times(weight, a.middle())};
        const double offset = -times(slopes[0], zeros[0]) - times(slopes[1], second.middle());
        const double gap = times(absolute(weight), a.width() * b.width() / 4);
        const double size = times(absolute(weight),
                                  (a.magnitude() + first.magnitude()) * (b.magnitude() + second.magnitude()));
        bounding_planes found =
            bounding_planes::parallel(slopes[0], sources[0], slopes[1], sources[1], offset,
                                      gap + error + times(slacks, own_slack(size)));
        found.is_unstable = true;
        found.error = error;
        return found;
    }

    /// A change in a·b is b·da + a·db, for some a and b within their ranges. `added` comes on top.
    constexpr bounding_planes change_planes(const auto& x, const auto& dx, interval& dz, double added,
                                            double slacks) const {
        const interval a = scaled(factor(0, x), weight), b = scaled(factor(1, x), weight);
        const interval da = dx[sources[0]], db = dx[sources[1]];
        const interval by_a = product_of(b, da), by_b = product_of(a, db);
        const double slack = added + times(slacks, own_slack(by_a.magnitude() + by_b.magnitude() + added));
        dz = widened({by_a.low + by_b.low, by_a.high + by_b.high}, slack);
        bounding_planes found = bounding_planes::parallel(b.middle(), sources[0], a.middle(), sources[1], 0,
                                                          times(b.width() / 2, da.magnitude()) +
                                                              times(a.width() / 2, db.magnitude()) + slack);
        found.is_unstable = true;
        return found;
    }
};

/// The term of each output, and the `scalar` that it is rounded to.
template <class Layer>
struct factors_of {
    using scalar = typename Layer::scalar;

    static constexpr product_term term(const Layer& /*layer*/, std::size_t u) {
        return {{Layer::source(u, 0), Layer::source(u, 1)}};
    }
};

template <class Layer, class Factors = factors_of<Layer>>
struct product_relaxation : planar_relaxation<Layer, 2> {
    using base = planar_relaxation<Layer, 2>;
    using base::outputs;
    using typename base::constraints;
    using scalar = typename Factors::scalar;

    static constexpr steps unit_cost = 300, relax_cost = unit_cost * steps{outputs};
    static constexpr steps substitution_cost = 40 * outputs;
    static constexpr double norm = 1; ///< see `norm_within`

    const Layer* layer;

    constexpr explicit product_relaxation(const Layer& given) : layer(&given) {}

    static constexpr double norm_within(const constraints& known) {
        double most = 0;
        for (const auto& each : known.units)
            most = larger(most, absolute(each.sides[0].slopes[0]) + absolute(each.sides[0].slopes[1]));
        return most;
    }

    constexpr bool relax(std::size_t u, const auto& x, interval* z, constraints& known) const {
        const product_term term = Factors::term(*layer, u);
        const interval exact = term.range(x);
        if (exact.magnitude() > ceiling<scalar>) return false;
        z[u] = after_one_rounding<scalar>(exact);
        known.units[u] = term.planes(x, sum_error<scalar>(0, exact.magnitude()), base::longest_sum_ratio);
        return true;
    }

    constexpr void relax_change(std::size_t u, change kind, const auto& x, const constraints& values,
                                const auto& dx, interval* dz, constraints& known) const {
        known.units[u] = Factors::term(*layer, u).change_planes(
            x, dx, dz[u], added_by(kind, values.units[u].error), base::longest_sum_ratio);
    }
};

} // namespace foregone::proving
