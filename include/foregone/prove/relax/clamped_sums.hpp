#pragma once

/// `forms::clamped_sums`. Each filter is a piecewise linear activation, whose rule is made from its
/// parameters.

#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/convex_pieces.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// weight·(z within `limits`)
struct clamped_term {
    double weight;
    interval limits;
};

/// The terms of a layer, and the `scalar` that their products are rounded to.
template <class Layer>
struct clamps_of {
    using scalar = typename Layer::scalar;
    static constexpr interval widest = anything; ///< The code may overflow if a limit is outside of this.

    static constexpr clamped_term term(const Layer& layer, std::size_t k, std::size_t filter) {
        return {static_cast<double>(layer.weight(k, filter)),
                {static_cast<double>(layer.low(k, filter)), static_cast<double>(layer.high(k, filter))}};
    }
};

/// One filter, as `convex_pieces` reads it.
template <class Layer>
struct clamped_rule {
    static constexpr bool straight = true;

    clamped_term terms[Layer::terms]{};
    double knots[2 * Layer::terms]{};
    double steepest = 0;
    bool is_exact = true; ///< No product rounds.

    constexpr clamped_rule(const Layer& layer, std::size_t filter) {
        std::size_t count = 0;
        for (std::size_t k = 0; k < Layer::terms; ++k) {
            const auto [weight, limits] = terms[k] = clamps_of<Layer>::term(layer, k, filter);
            steepest += absolute(weight);
            is_exact = is_exact && weight == 1;
            insert(limits.low, count++);
            insert(limits.high, count++);
        }
    }

    [[nodiscard]] constexpr double value(double z) const {
        double sum = 0;
        for (const auto& [weight, limits] : terms) sum += times(weight, limits.nearest_to(z));
        return sum;
    }

    [[nodiscard]] constexpr double slope(double /*z*/, double /*value*/, std::size_t piece) const {
        double sum = 0;
        if (piece > 0)
            for (const auto& [weight, limits] : terms)
                if (limits.low <= knots[piece - 1] && knots[piece - 1] < limits.high) sum += weight;
        return sum;
    }

private:
    /// Among so many that are in order.
    constexpr void insert(double knot, std::size_t count) {
        for (; count > 0 && knots[count - 1] > knot; --count) knots[count] = knots[count - 1];
        knots[count] = knot;
    }
};

template <class Layer>
struct clamped_sums_relaxation : unitwise_relaxation<Layer::outputs> {
    using clamps = clamps_of<Layer>;
    using scalar = typename clamps::scalar;
    using rule = clamped_rule<Layer>;
    using constraints = typename unitwise_relaxation<Layer::outputs>::constraints;

    static constexpr std::size_t weight_count = 3 * Layer::terms * Layer::filters;
    static constexpr steps unit_cost = 350 + 200 * Layer::terms,
                           relax_cost = unit_cost * steps{Layer::outputs};

    const Layer* layer;
    double norm = 0;

    constexpr explicit clamped_sums_relaxation(const Layer& given) : layer(&given) {
        for (std::size_t filter = 0; filter < Layer::filters && norm < infinity; ++filter) {
            for (std::size_t k = 0; k < Layer::terms; ++k)
                if (!is_usable(clamps::term(given, k, filter))) norm = infinity;
            if (norm < infinity) norm = larger(norm, rule{given, filter}.steepest);
        }
    }

    [[nodiscard]] constexpr bool is_unstable(std::size_t u, interval z) const {
        return !is_one_line(z, rule_of(u));
    }

    [[nodiscard]] constexpr bool is_constant(std::size_t u, interval z) const {
        const rule own = rule_of(u);
        return is_one_line(z, own) && own.value(z.low) == own.value(z.high);
    }

    constexpr bool relax(std::size_t u, const interval* z, interval* a, constraints& known) const {
        const rule own = rule_of(u);
        const convex_pieces<rule> arcs(z[u], own);
        if (arcs.values.magnitude() > ceiling<scalar>) return false;
        a[u] = own.is_exact ? arcs.values : after_one_rounding<scalar>(arcs.values);
        known.errors[u] = error_of(own, arcs.values);
        known.lines[u] = arcs.lines(known.errors[u], own.steepest);
        return true;
    }

    [[nodiscard]] constexpr line_choices choices(std::size_t u, interval z) const {
        const rule own = rule_of(u);
        const convex_pieces<rule> arcs(z, own);
        return arcs.choices(error_of(own, arcs.values), own.steepest, own);
    }

    constexpr void relax_change(std::size_t u, change kind, const interval* z, const constraints& values,
                                const interval* dz, interval* da, constraints& known) const {
        const interval slopes = widened(convex_pieces<rule>(z[u], rule_of(u)).slopes, own_slack(norm));
        known.lines[u] = bounding_lines::of_product(slopes, dz[u], added_by(kind, values.errors[u]));
        da[u] = known.lines[u].over(dz[u]);
    }

private:
    [[nodiscard]] constexpr rule rule_of(std::size_t u) const { return {*layer, u % Layer::filters}; }

    static constexpr double error_of(const rule& own, interval values) {
        if constexpr (std::is_integral_v<scalar>) // Its terms may cancel.
            return own_slack(times(own.steepest, clamps::widest.magnitude()));
        else
            return own.is_exact ? 0 : sum_error<scalar>(0, values.magnitude());
    }

    /// False for NaN too.
    static constexpr bool is_usable(const clamped_term& term) {
        const auto [low, high] = term.limits;
        return is_below(ceiling<scalar>, term.weight) && !math::is_nan(low) && !math::is_nan(high) &&
               low <= high && low <= ceiling<scalar> && high >= -ceiling<scalar> &&
               clamps::widest.contains(low) && clamps::widest.contains(high);
    }
};

} // namespace foregone::proving
