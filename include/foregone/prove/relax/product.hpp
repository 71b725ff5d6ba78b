#pragma once

/// `forms::product`. With the middles a₀ and b₀ of the factors' ranges,
///
///     a·b = b₀·a + a₀·b − a₀·b₀ + (a − a₀)·(b − b₀)
///
/// and the last term is at most the product of the radii. These two planes are the means of McCormick's two
/// above and his two below: they hold as little volume as any pair of his, and the widest gap is half as
/// wide.

#include <foregone/prove/relax/terms.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

/// An output is `weight`·(a − `zeros[0]`)·(b − `zeros[1]`), rounded to `scalar`.
template <class Layer>
struct factors_of {
    using scalar = typename Layer::scalar;
    static constexpr double weight = 1, zeros[2] = {0, 0};

    constexpr factors_of(const Layer& /*layer*/, std::size_t /*output*/) {}
};

template <class Layer>
struct product_relaxation : sparse_relaxation<Layer, 2> {
    using base = sparse_relaxation<Layer, 2>;
    using base::outputs;
    using base::source;
    using scalar = typename factors_of<Layer>::scalar;

    static constexpr steps unit_cost = 250, relax_cost = unit_cost * steps{outputs};
    static constexpr steps substitution_cost = 60 * outputs;
    static constexpr double norm = 1; ///< see `norm_within`

    struct constraints {
        struct unit {
            static constexpr bool is_unstable = true;

            double slopes[2];
            double offsets[2]; ///< The least and the greatest z − slopes·(a, b).
            double error;
        } units[outputs];
    };

    const Layer* layer;

    constexpr explicit product_relaxation(const Layer& given) : layer(&given) {}

    static constexpr double norm_within(const constraints& known) {
        double most = 0;
        for (const auto& each : known.units)
            most = larger(most, absolute(each.slopes[0]) + absolute(each.slopes[1]));
        return most;
    }

    constexpr bool relax(std::size_t u, const auto& x, interval* z, constraints& known) const {
        const factors_of<Layer> given{*layer, u};
        const interval first = x[source(u, 0)], second = x[source(u, 1)];
        const interval a{first.low - given.zeros[0], first.high - given.zeros[0]};
        const interval b{second.low - given.zeros[1], second.high - given.zeros[1]};
        const interval exact = scaled(product_of(a, b), given.weight);
        if (exact.magnitude() > ceiling<scalar>) return false;
        z[u] = after_one_rounding<scalar>(exact);

        const double slopes[] = {times(given.weight, b.middle()), times(given.weight, a.middle())};
        const double offset = -times(slopes[0], given.zeros[0]) - times(slopes[1], second.middle());
        const double gap = times(absolute(given.weight), a.width() * b.width() / 4);
        const double size = times(absolute(given.weight),
                                  (a.magnitude() + first.magnitude()) * (b.magnitude() + second.magnitude()));
        const double error = sum_error<scalar>(0, exact.magnitude());
        const double slack = gap + error + times(base::longest_sum_ratio, own_slack(size));
        known.units[u] = {{slopes[0], slopes[1]}, {offset - slack, offset + slack}, error};
        return true;
    }

    /// A change in a·b is b·da + a·db, for some a and b within their ranges.
    constexpr void relax_change(std::size_t u, change kind, const auto& x, const constraints& values,
                                const auto& dx, interval* dz, constraints& known) const {
        const interval a = x[source(u, 0)], b = x[source(u, 1)];
        const interval da = dx[source(u, 0)], db = dx[source(u, 1)];
        const interval by_a = product_of(b, da), by_b = product_of(a, db);
        const double slack = added_by(kind, values.units[u].error) +
                             times(base::longest_sum_ratio,
                                   own_slack(by_a.magnitude() + by_b.magnitude() + values.units[u].error));
        const double gap =
            times(b.width() / 2, da.magnitude()) + times(a.width() / 2, db.magnitude()) + slack;
        known.units[u] = {{b.middle(), a.middle()}, {-gap, gap}, 0};
        dz[u] = widened({by_a.low + by_b.low, by_a.high + by_b.high}, slack);
    }

    static constexpr double substitute(const constraints& known, const auto& after, auto& before) {
        double offset = 0;
        before.set_zero();
        for (std::size_t u = after.first; u < after.last; ++u) {
            const double coefficient = after.cells[u];
            if (coefficient == 0) continue;
            offset += FOREGONE_UNFUSED(coefficient * known.units[u].offsets[coefficient < 0]);
            for (std::size_t k = 0; k < 2; ++k)
                before.add(source(u, k), FOREGONE_UNFUSED(coefficient * known.units[u].slopes[k]));
        }
        return offset;
    }
};

} // namespace foregone::proving
