#pragma once

/// A *goal* is the question that `branch_and_bound` works on. Its `progress` holds all that it has found, and
/// it leaves `box_bounds` on each box that stays open. It has:
///
/// - `begin` and `propagate`, which bound the model over a box, and `check`, which gives any problem with
///   that;
/// - `examine`, which gives the `box_status`. It may shrink the box, and scores its inputs if it stays open;
/// - `go_on`, if `examine` can leave a box `busy`. It does one piece of the further work on that box;
/// - `split`, which says where to split one input;
/// - `priority` of a waiting box, and the `excess_gap` between its bounds and what is wanted. If that is
///   negative, it needs no more work;
/// - `discard`, for a box that is not pursued, and `conclude`, which gives the answer.

#include <foregone/prove/proof.hpp>
#include <foregone/prove/propagate/bounded_model.hpp>
#include <foregone/prove/search/conditions.hpp>

#include <cstddef>

namespace foregone::proving {

/// `next_part` is `busy`, and counts as one more box.
enum class box_status { closed, open, counterexample, busy, next_part };

/// Sets the branching `scores` of an open box. An input counts for what it does to the unstable units, and a
/// sixteenth as much for what it does to the `bound` itself. One that has been `shrunk` since counts for
/// less.
template <std::size_t Inputs>
constexpr void score_inputs(const subdomain<Inputs>& domain, const box<Inputs>& shrunk,
                            const linear_bound<Inputs>& bound, row<Inputs>& scores) {
    double total = tiny;
    for (const double each : domain.branching_scores) total += each;
    for (std::size_t i = 0; i < Inputs; ++i)
        scores.cells[i] = shrunk[i].width() > 0 ? times(domain.branching_scores.cells[i] / total,
                                                        shrunk[i].width() / domain.region[i].width())
                                                : 0;
    bound.add_scores(shrunk, 0x1p-4, scores);
}

/// What all goals share. Their `progress` has the model's state as `values`.
template <class Model, class Conditions>
struct model_goal {
    using bounded = bounded_model<Model>;
    using scalar = typename bounded::scalar;
    static constexpr std::size_t inputs = bounded::inputs, outputs = bounded::outputs;
    static constexpr steps propagation_cost = bounded::propagation_cost;

    bounded model;
    Conditions limits;

    constexpr model_goal(const Model& source, const auto& condition) : model(source), limits(condition) {}

    /// The centre of a box, moved as far as it takes to meet the conditions, if that can be done.
    [[nodiscard]] constexpr local_row<scalar, inputs> central_point(const box<inputs>& region) const {
        local_row<scalar, inputs> x = centre_in(model, region);
        if constexpr (Conditions::count > 0) limits.move_inside(model, x, region, 64 * Conditions::count);
        return x;
    }

    constexpr void begin(auto& at, const box<inputs>& region) const { model.begin(at.values, region); }
    constexpr bool propagate(auto& at, steps& budget) const { return model.propagate(at.values, budget); }
    [[nodiscard]] constexpr split_point split(std::size_t input, interval range) const {
        return model.split(input, range);
    }
};

/// What those share that end in a `proof`.
template <class Model, class Conditions>
struct proof_goal : model_goal<Model, Conditions> {
    using base = model_goal<Model, Conditions>;
    using base::base;
    using result = proof<typename base::scalar, base::inputs, base::outputs>;

    /// The property's margin in a box: what the bounds allow, and the least that running the model showed.
    struct box_bounds {
        double lowest;
        double seen;
    };
    static constexpr steps ranking_cost = 10;

    struct findings {
        typename base::bounded::state values;
        result answer;
    };

    /// A proof needs every box, in any order. So the order serves refutation: the nearest miss goes first.
    static constexpr double priority(const findings& /*at*/, box_bounds known) { return -known.seen; }
    static constexpr double excess_gap(const findings& /*at*/, box_bounds known) {
        return larger<double>(0, -known.lowest);
    }

    static constexpr void discard(findings& at, box_bounds known) {
        at.answer.shortfall = larger(at.answer.shortfall, -known.lowest);
    }

    static constexpr void refute(findings& at, const auto& x, const auto& y, double shortfall) {
        at.answer.verdict = verdict::refuted;
        at.answer.problem = proof_problem::refuted;
        at.answer.shortfall = shortfall;
        at.answer.counterexample.input = x;
        at.answer.counterexample.output = y;
    }

    static constexpr verdict verdict_of(const findings& at, proof_problem met) {
        return at.answer.refuted()          ? verdict::refuted
               : met == proof_problem::none ? verdict::proved
                                            : verdict::unknown;
    }

    static constexpr result conclude(const findings& at, proof_problem met, std::size_t boxes) {
        result answer = at.answer;
        answer.boxes = boxes;
        answer.verdict = verdict_of(at, met);
        if (!answer.refuted()) answer.problem = met;
        return answer;
    }
};

} // namespace foregone::proving
