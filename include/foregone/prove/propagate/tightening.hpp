#pragma once

/// Narrowing the range of one unit by back-substitution, and scoring the inputs by what that shows.
///
/// Each function takes the `relaxed_graph` that ends in the unit, and its state. Which bounds are worth their
/// cost is a matter of speed alone: a range holds whether it is narrowed or not.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/propagate/linear_bound.hpp>
#include <foregone/prove/propagate/skip_connections.hpp>
#include <foregone/prove/relax/coefficients.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// One box, and what is learnt about it on the way.
template <std::size_t Inputs>
struct subdomain {
    box<Inputs> region{};
    row<Inputs> branching_scores{};
    double norm = 1; ///< The most that back-substitution can multiply coefficients by, so far.
    bool overflow = false;
};

/// What a unit adds to the branching scores. If it is not known to be unstable, it only breaks ties.
inline constexpr double unstable_unit_score = 1, other_unit_score = 0x1p-10;

/// Bounds sign·unit from below, and narrows the unit's range by that.
template <class Relaxed, std::size_t Inputs>
constexpr linear_bound<Inputs> bound_unit(const Relaxed& graph, typename Relaxed::state& at,
                                          const box<Inputs>& region, std::size_t unit, double sign) {
    using coefficients = sparse_coefficients<Relaxed::outputs>;
    kernels::local<coefficients> storage;
    coefficients& one = storage;
    one.first = unit;
    one.last = unit + 1;
    one.cells[unit] = sign;
    linear_bound<Inputs> bound;
    graph.back_substitute(at, linear_expression<Relaxed::signal, coefficients>{one, {}}, bound);
    interval& range = at.ranges[unit];
    if (sign < 0)
        range.high = smaller(range.high, -bound.minimum(region));
    else
        range.low = larger(range.low, bound.minimum(region));
    return bound;
}

/// Both ends. It gives the `sparse_work` that this took.
constexpr steps tighten(const auto& graph, auto& at, auto& domain, std::size_t unit, double score) {
    const auto above = proving::bound_unit(graph, at, domain.region, unit, -1);
    const auto below = proving::bound_unit(graph, at, domain.region, unit, 1);
    if (score == unstable_unit_score) above.add_scores(domain.region, score, domain.branching_scores);
    below.add_scores(domain.region, score, domain.branching_scores);
    return above.sparse_work + below.sparse_work;
}

/// The same for a unit that goes into an `activation`. If that maps it to a constant it needs no more work,
/// and most ReLUs in a small box are such. Where intervals are already exact, a bound is needed only for the
/// scores.
template <class Relaxed>
constexpr steps tighten_for(const auto& activation, const Relaxed& graph, auto& at, auto& domain,
                            std::size_t unit) {
    constexpr bool is_exact = Relaxed::has_exact_intervals;
    const interval& range = at.ranges[unit];
    if (is_exact ? !activation.is_unstable(unit, range) : activation.is_constant(unit, range)) return 0;
    const auto above = proving::bound_unit(graph, at, domain.region, unit, -1);
    if (activation.is_constant(unit, range)) return above.sparse_work;
    const auto score_with = [&](const auto& below) {
        if (activation.is_unstable(unit, range)) {
            above.add_scores(domain.region, unstable_unit_score, domain.branching_scores);
            below.add_scores(domain.region, unstable_unit_score, domain.branching_scores);
        }
        return above.sparse_work + below.sparse_work;
    };
    return is_exact ? score_with(above) : score_with(proving::bound_unit(graph, at, domain.region, unit, 1));
}

} // namespace foregone::proving
