#pragma once

/// Looking for a counterexample by projected gradient descent. One start takes one clause of the formula:
///
/// 1. Run the model. If the formula fails, that is the counterexample.
/// 2. Relax the model at that one point. The linear bound of the clause's strongest atom is then its
///    gradient; in an int8 model, that of the lines before they are rounded.
/// 3. Move each input against the sign of its slope, by a share of its range that shrinks from step to step.
///
/// The clauses take turns. Each starts from the centre of the box, and after that from random points.

#include <foregone/math/random.hpp>
#include <foregone/prove/search/goal.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

template <class Bounded>
struct attack {
    static constexpr std::size_t inputs = Bounded::inputs;
    static constexpr int steps_per_start = 24;

    typename Bounded::state at_point;
    vector<typename Bounded::scalar, inputs> x;
    std::size_t atom;
    std::size_t clause;
    std::size_t starts;
    int step;
    bool is_relaxing;

    /// `round` counts the starts that this clause has had.
    constexpr void begin(const Bounded& model, const box<inputs>& region, std::size_t target,
                         std::size_t round) {
        random_source random{seed{++starts}};
        x = centre_in(model, region);
        for (std::size_t i = 0; i < inputs && round > 0; ++i)
            x.cells[i] =
                input_near(model, i, region[i], random.uniform(region.low.cells[i], region.high.cells[i]));
        clause = target;
        step = 0;
        is_relaxing = false;
    }

    /// A start from a point that is already promising skips the long steps.
    constexpr void begin_near(const Bounded& model, const box<inputs>& region, std::size_t target,
                              const double* point) {
        begin(model, region, target, 0);
        for (std::size_t i = 0; i < inputs; ++i) x.cells[i] = input_near(model, i, region[i], point[i]);
        step = steps_per_start / 4;
    }

    /// One piece of work. The start is over when it gives `next_part`.
    constexpr box_status advance(const auto& goal, auto& at, const box<inputs>& region, steps& budget) {
        if (!is_relaxing) {
            budget -= Bounded::run_cost + goal.evaluation_cost;
            const bool is_inside = goal.limits.move_inside(goal.model, x, region);
            const auto y = goal.model.run(x);
            if (double seen = 0; is_inside && goal.fails(at, x, y, seen)) return box_status::counterexample;
            if (step == steps_per_start) return box_status::next_part;
            atom = goal.strongest_atom(at, clause, x, y);
            goal.model.begin_at(at_point, x);
            is_relaxing = true;
        } else if (const steps before = budget; goal.model.relax(at_point, budget) && budget == before) {
            if (at_point.domain.overflow) return box_status::next_part;
            budget -= Bounded::substitution_cost + 40 * steps{inputs};
            const linear_bound<inputs> gradient =
                goal.bound_by(goal.model.as_graph(), at_point, at.claim.atoms[atom]);
            const double share = double{1} / (2 + step++);
            for (std::size_t i = 0; i < inputs; ++i)
                if (const double slope = gradient.slopes.cells[i]; slope != 0)
                    x.cells[i] = input_near(goal.model, i, region[i],
                                            static_cast<double>(x.cells[i]) +
                                                times(slope < 0 ? share : -share, region[i].width()));
            is_relaxing = false;
        }
        return box_status::busy;
    }
};

} // namespace foregone::proving
