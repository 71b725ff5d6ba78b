#pragma once

/// Bounding every output. The truth lies between the ranges that the boxes allow and the outputs that running
/// the model has reached, and the *gap* of a box is how far its ranges reach past those.
///
/// 1. In each box the model is run at the centre, and where the loosest end's linear bound is lowest.
/// 2. The box with the widest gap is split, until none has more than the `tightness` allows.
/// 3. Once the search goes depth-first it works in rounds, each of which halves the gap. So a budget that
///    runs out leaves all boxes fairly tight, rather than a few exact and the others untouched.

#include <foregone/prove/options.hpp>
#include <foregone/prove/output_bounds.hpp>
#include <foregone/prove/search/goal.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Model, class Conditions>
struct range_goal : model_goal<Model, Conditions> {
    using base = model_goal<Model, Conditions>;
    using base::inputs;
    using base::limits;
    using base::model;
    using base::outputs;
    using typename base::scalar;

    static constexpr steps ranking_cost = 30 * steps{outputs};
    static constexpr steps examination_cost =
        2 * bounded_model<Model>::run_cost + bounded_model<Model>::substitution_cost +
        steps{150 * outputs + 80 * inputs} +
        (Conditions::count > 0
             ? 2 * steps{outputs + 1} * (bounded_model<Model>::substitution_cost + Conditions::cost)
             : 0);

    struct box_bounds {
        interval ranges[outputs];
    };

    struct progress {
        typename bounded_model<Model>::state values;
        interval covered[outputs]; ///< The hull of the finished boxes' ranges.
        interval reached[outputs];
        interval allowed[outputs];
        double scales[outputs]; ///< The first box's widths, which make the outputs comparable.
        box_bounds whole;       ///< The best ranges for the whole box so far.
        double target_gap;      ///< What is good enough for this round.
        double accepted_gap;    ///< The largest that this round has accepted.
        bool has_begun;
    };

    double share;

    constexpr range_goal(const Model& source, tightness wanted, const auto& condition)
        : base(source, condition), share(is_below(1e6, wanted.share) ? larger<double>(0, wanted.share) : 0) {}

    static constexpr proof_problem check(const progress& at) {
        return at.values.domain.overflow ? proof_problem::overflow : proof_problem::none;
    }

    static constexpr double priority(const progress& at, const box_bounds& known) {
        return worst(at, known).gap;
    }
    static constexpr double excess_gap(const progress& at, const box_bounds& known) {
        return priority(at, known) - at.target_gap;
    }

    static constexpr void widen_target(progress& at, const auto& waiting, std::size_t count) {
        for (std::size_t k = 0; k < count; ++k)
            at.target_gap = larger(at.target_gap, priority(at, waiting[k].bounds) / 2);
    }

    /// Starts another round, with half the gap, unless this one left none.
    static constexpr bool start_next_round(progress& at, box_bounds& known) {
        if (at.accepted_gap == 0) return false;
        for (std::size_t u = 0; u < outputs; ++u) {
            at.whole.ranges[u] = best_range(at, u);
            at.covered[u] = nothing;
        }
        known = at.whole;
        at.target_gap = at.accepted_gap / 2;
        at.accepted_gap = 0;
        return true;
    }

    static constexpr void discard(progress& at, const box_bounds& known) {
        at.accepted_gap = larger(at.accepted_gap, priority(at, known));
        for (std::size_t u = 0; u < outputs; ++u) at.covered[u] = hull(at.covered[u], known.ranges[u]);
    }

    constexpr box_status examine(progress& at, box<inputs>& region, box_bounds& known,
                                 row<inputs>& scores) const {
        for (std::size_t u = 0; u < outputs; ++u) {
            if (!at.has_begun) {
                known.ranges[u] = at.whole.ranges[u] = anything;
                at.covered[u] = at.reached[u] = nothing;
                at.scales[u] = at.values.ranges()[u].width() + tiny;
            }
            known.ranges[u] = overlap(known.ranges[u], at.values.ranges()[u]);
        }
        const bool has_run = at.has_begun ? sample(at, centre_in(model, region), region)
                                          : sample(at, this->central_point(region), region);
        at.has_begun = true;
        if (is_point(model, region)) {
            if (!has_run) discard(at, known);
            return box_status::closed;
        }
        if constexpr (Conditions::count > 0)
            for (std::size_t u = 0; u < outputs; ++u) {
                known.ranges[u] = overlap(known.ranges[u], {bound_of(at, u, 1, region).minimum(region),
                                                            -bound_of(at, u, -1, region).minimum(region)});
                if (known.ranges[u].width() < 0) return box_status::closed; // No input meets the conditions.
            }
        if (const side loosest = worst(at, known); loosest.gap >= 0) {
            const linear_bound<inputs> bound = bound_of(at, loosest.output, loosest.sign, region);
            sample(at, bound.template lowest_corner<scalar>(region), region);
            if (excess_gap(at, known) >= 0) {
                score_inputs(at.values.domain, region, bound, scores);
                return box_status::open;
            }
        }
        discard(at, known);
        return box_status::closed;
    }

    static constexpr output_bounds<outputs> conclude(const progress& at, proof_problem met,
                                                     std::size_t boxes) {
        output_bounds<outputs> answer{{}, {}, met, boxes};
        const bool is_bounded = leaves_bounds(met);
        for (std::size_t u = 0; u < outputs; ++u) {
            answer.ranges[u] = is_bounded ? best_range(at, u) : anything;
            answer.reached[u] = is_bounded ? at.reached[u] : nothing;
        }
        return answer;
    }

private:
    static constexpr interval best_range(const progress& at, std::size_t u) {
        return overlap(at.whole.ranges[u], hull(at.covered[u], at.reached[u]));
    }

    /// One end of one output's range. `gap` is negative if that end is tight enough.
    struct side {
        std::size_t output;
        double sign;
        double gap;
    };

    static constexpr side worst(const progress& at, const box_bounds& known) {
        side found{0, 1, -1};
        for (std::size_t u = 0; u < outputs; ++u) {
            const double under = at.allowed[u].low - known.ranges[u].low;
            const double over = known.ranges[u].high - at.allowed[u].high;
            if (under <= 0 && over <= 0) continue;
            const double gap = (under > over ? under : over) / at.scales[u];
            if (gap > found.gap) found = {u, under > over ? 1.0 : -1.0, gap};
        }
        return found;
    }

    [[nodiscard]] constexpr linear_bound<inputs> bound_of(const progress& at, std::size_t output, double sign,
                                                          const box<inputs>& region) const {
        row<outputs> weights{};
        weights.cells[output] = sign;
        linear_bound<inputs> bound = model.lower_bound(at.values, weights);
        limits.raise(bound, region);
        return bound;
    }

    /// False if no point near `x` was found to meet the conditions.
    constexpr bool sample(progress& at, local_row<scalar, inputs> x, const box<inputs>& region) const {
        if (!limits.move_inside(model, x, region)) return false;
        const auto y = model.run(x);
        for (std::size_t u = 0; u < outputs; ++u) {
            const auto value = static_cast<double>(y.cells[u]);
            at.reached[u] = hull(at.reached[u], {value, value});
            at.allowed[u] = widened(at.reached[u], times(share / 2, at.reached[u].width()));
        }
        return true;
    }
};

} // namespace foregone::proving
