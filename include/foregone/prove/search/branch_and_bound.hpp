#pragma once

/// Branch and bound over the inputs. Bounds tighten as boxes shrink, so a box that decides nothing is halved:
///
/// 1. Take a waiting box, and discard it if what is known by now makes it needless.
/// 2. Propagate bounds through the model over that box.
/// 3. Let the `Goal` examine them. It closes the box, or finds a counterexample, which ends the search, or
///    leaves the box open with a branching score for each input.
/// 4. Split an open box along the input with the highest score, and let both halves wait.
///
/// The search ends when no box waits. A box is given up if the budget is spent, if there is no room for its
/// halves, or if it cannot be split; the first such problem is kept. It is a `job`, and can stop between any
/// two steps and within step 2.

#include <foregone/math/ordering.hpp>
#include <foregone/prove/errors.hpp>
#include <foregone/prove/search/goal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Goal>
struct branch_and_bound {
    using scalar = typename Goal::scalar;
    static constexpr std::size_t inputs = Goal::inputs;
    static constexpr steps box_cost = Goal::propagation_cost + Goal::examination_cost;

    /// The search is best-first while few boxes are waiting. After that it is depth-first, which needs room
    /// for only one more box at each depth. So memory is fixed, whatever the budget.
    static constexpr std::size_t breadth = inputs <= 128 ? 64 : 8;
    static constexpr std::size_t capacity = 4 * breadth;

    struct waiting_box {
        box<inputs> region;
        typename Goal::box_bounds bounds;
    };

    struct state {
        typename Goal::progress progress;
        waiting_box waiting[capacity];
        std::size_t count;
        waiting_box current;
        bool is_busy;
        bool is_deep;
        std::size_t boxes;
        proof_problem met;
    };

    Goal goal;
    box<inputs> whole;
    std::size_t most_boxes;

    [[nodiscard]] constexpr state start() const {
        state at{};
        if (!is_ordered(whole))
            at.met = proof_problem::inverted_box;
        else if (!fits<scalar>(whole))
            at.met = proof_problem::overflow;
        else
            at.current.region = first_box();
        if (!is_ordered(at.current.region)) at.met = proof_problem::inverted_box;
        if (at.met != proof_problem::none) return at;
        goal.begin(at.progress, at.current.region);
        at.is_busy = true;
        return at;
    }

    [[nodiscard]] constexpr bool done(const state& at) const { return !at.is_busy && at.count == 0; }

    constexpr void advance(state& at, steps budget) const {
        const steps allowed = budget;
        while (!done(at) && budget > 0) {
            if (!at.is_busy) {
                budget -= static_cast<steps>(at.count + 2) * Goal::ranking_cost;
                take_next(at);
            } else if (!goal.propagate(at.progress, budget) ||
                       (budget < Goal::examination_cost && budget < allowed)) {
                return;
            } else {
                budget -= Goal::examination_cost;
                examine(at);
            }
            plan_rounds(at);
        }
    }

    /// What the final state comes to.
    [[nodiscard]] static constexpr auto answer(const state& at) {
        return Goal::conclude(at.progress, at.met, at.boxes);
    }

private:
    /// Among inputs with equal scores, the one that is least split goes first.
    static constexpr double tie_break = 0x1p-30;

    /// The categories are those whose numbers lie in the range. The model refuses everything else.
    [[nodiscard]] constexpr box<inputs> first_box() const {
        box<inputs> region = converted<scalar>(whole);
        for (std::size_t i = 0; i < inputs; ++i)
            if (const auto count = static_cast<double>(goal.model.categories(i)); count > 0) {
                const auto numbers =
                    converted<int>(box<1>{{detail::clamped<double>(whole.low[i], 0, count)},
                                          {detail::clamped<double>(whole.high[i], -1, count - 1)}});
                region.low[i] = numbers.low[0];
                region.high[i] = numbers.high[0];
            }
        return region;
    }

    /// The last of a budget goes to the loosest boxes, which make the bound that is reported.
    [[nodiscard]] constexpr std::size_t choose(const state& at) const {
        const std::size_t left = most_boxes > at.boxes ? most_boxes - at.boxes : 0;
        const bool is_closing = left <= breadth && left <= at.boxes;
        std::size_t chosen = at.count - 1;
        if (left == 0 || (at.count >= breadth && !is_closing)) return chosen;
        double most = -infinity;
        for (std::size_t k = at.count; k-- > 0;) {
            const auto& known = at.waiting[k].bounds;
            const double rank =
                is_closing ? goal.excess_gap(at.progress, known) : goal.priority(at.progress, known);
            if (rank > most) {
                most = rank;
                chosen = k;
            }
        }
        return chosen;
    }

    constexpr void take_next(state& at) const {
        const std::size_t chosen = choose(at);
        at.current = at.waiting[chosen];
        at.waiting[chosen] = at.waiting[--at.count];

        if (goal.excess_gap(at.progress, at.current.bounds) < 0) {
            goal.discard(at.progress, at.current.bounds);
        } else if (at.boxes >= most_boxes) {
            give_up(at, proof_problem::budget);
        } else {
            goal.begin(at.progress, at.current.region);
            at.is_busy = true;
        }
    }

    /// A goal may want a result that improves steadily, which going deep does not give. So it is told when
    /// the search starts to, and may then accept a wider gap, and ask for the whole box again when it has got
    /// there.
    constexpr void plan_rounds(state& at) const {
        if constexpr (requires { &Goal::start_next_round; }) {
            if (at.count >= breadth && !at.is_deep) {
                at.is_deep = true;
                goal.widen_target(at.progress, at.waiting, at.count);
            }
            if (done(at) && at.met == proof_problem::none &&
                goal.start_next_round(at.progress, at.current.bounds))
                at.waiting[at.count++] = {first_box(), at.current.bounds};
        }
    }

    constexpr void give_up(state& at, proof_problem met) const {
        goal.discard(at.progress, at.current.bounds);
        if (at.met == proof_problem::none) at.met = met;
    }

    constexpr void examine(state& at) const {
        at.is_busy = false;
        ++at.boxes;
        if (const proof_problem met = goal.check(at.progress); met != proof_problem::none) {
            at.met = met;
            at.count = 0;
            return;
        }
        const outcome<inputs> result = goal.examine(at.progress, at.current.region, at.current.bounds);
        if (result.status == box_status::counterexample) at.count = 0;
        if (result.status == box_status::open) split(at, result.branching_scores);
    }

    constexpr void split(state& at, row<inputs> scores) const {
        if (at.count + 2 > capacity) return give_up(at, proof_problem::depth);
        const box<inputs>& region = at.current.region;
        for (std::size_t i = 0; i < inputs; ++i)
            scores.cells[i] +=
                tie_break * (region[i].width() / (whole[i].width() + region[i].width() + tiny));
        for (std::size_t i = 0; i < inputs; ++i) // No bound has a slope along a category, so those go first.
            if (goal.model.categories(i) > 0) scores.cells[i] = region[i].width() > 0 ? infinity : -1;
        for (std::size_t tries = 0; tries < inputs; ++tries) {
            const std::size_t input = argmax(scores);
            scores.cells[input] = -1;
            const split_point where = goal.model.categories(input) > 0 ? halve<int>(region[input])
                                                                       : goal.split(input, region[input]);
            if (where.below == region.high[input]) continue;
            (at.waiting[at.count++] = at.current).region.high[input] = where.below;
            (at.waiting[at.count++] = at.current).region.low[input] = where.above;
            return;
        }
        give_up(at, proof_problem::rounding);
    }
};

} // namespace foregone::proving
