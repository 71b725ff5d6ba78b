#pragma once

/// Branch and bound over the inputs. Bounds tighten as boxes shrink, so a box that decides nothing is halved:
///
/// 1. Take a waiting box, and discard it if what is known by now makes it needless.
/// 2. Propagate bounds through the model over that box.
/// 3. Let the `Goal` examine them. It closes the box, or finds a counterexample, which ends the search, or
///    leaves the box open with a branching score for each input.
///    It may also go on working inside the box, as when it splits units.
/// 4. Split an open box along the input with the highest score, and let both halves wait.
///
/// The search ends when no box waits. A box is given up if the budget is spent, if there is no room for its
/// halves, or if it cannot be split; the first such problem is kept. It is a `job`, and can stop between any
/// two steps and within step 2.

#include <foregone/kernels/local.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/prove/errors.hpp>
#include <foregone/prove/search/goal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Goal>
struct branch_and_bound {
    using scalar = typename Goal::scalar;
    using bounded = typename Goal::bounded;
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
        box<inputs> whole;
        waiting_box current;
        row<inputs> scores; ///< of the current box
        bool is_busy;
        bool is_examined;
        bool is_deep;
        std::size_t boxes;
        proof_problem met;
        proof_problem stopped_by;
    };

    Goal goal;
    box<inputs> asked;
    std::size_t most_boxes;

    [[nodiscard]] constexpr state start() const {
        state at{};
        restart(at, asked);
        return at;
    }

    /// Starts on another box, in the state of a search that is done.
    constexpr void restart(state& at, const box<inputs>& whole) const {
        if (at.boxes > 0) kernels::rebuild(at.progress, [] { return typename Goal::progress{}; });
        at.whole = whole;
        at.boxes = 0;
        at.is_deep = false;
        at.met = enter(at.whole, at.current.region);
        at.is_busy = at.met == proof_problem::none;
        if (at.is_busy) goal.begin(at.progress, at.current.region);
    }

    [[nodiscard]] constexpr bool done(const state& at) const { return !at.is_busy && at.count == 0; }

    constexpr void advance(state& at, steps budget) const { work(at, budget, budget); }

    /// Within a slice that was `allowed` so much.
    constexpr void work(state& at, steps& budget, steps allowed) const {
        while (!done(at) && budget > 0) {
            if (!at.is_busy) {
                budget -= static_cast<steps>(at.count + 2) * Goal::ranking_cost + goal.limits.cost;
                take_next(at);
            } else if (at.is_examined) {
                if (budget < Goal::examination_cost && budget < allowed) return;
                if constexpr (requires { goal.go_on(at.progress, asked, budget); })
                    settle(at, goal.go_on(at.progress, at.current.region, budget));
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

    /// Gives up every box after the current one.
    static constexpr void stop(state& at, proof_problem reason) { at.stopped_by = reason; }

    /// Whether some of the work that is left can be done apart.
    [[nodiscard]] static constexpr bool can_divide(const state& at) {
        if constexpr (requires { at.progress.units.can_divide(); })
            if (at.is_examined && at.progress.units.can_divide()) return true;
        return at.count > (at.is_busy ? 0 : 1);
    }

    /// Leaves some of it to a `copy` of the state, which then has no other.
    static constexpr void divide(state& at, state& copy) {
        copy.boxes = copy.count = 0;
        if (at.count > (at.is_busy ? 0 : 1)) {
            copy.is_busy = copy.is_examined = false;
            copy.count = 1;
            at.waiting[0] = at.waiting[--at.count];
        } else if constexpr (requires { at.progress.units.can_divide(); }) {
            at.progress.units.divide(copy.progress.units);
        }
    }

private:
    /// Among inputs with equal scores, the one that is least split goes first.
    static constexpr double tie_break = 0x1p-30;

    /// Makes the first box. The categories are those whose numbers lie in the range.
    constexpr proof_problem enter(const box<inputs>& whole, box<inputs>& region) const {
        if (!is_ordered(whole)) return proof_problem::inverted_box;
        if (!fits<scalar>(whole)) return proof_problem::overflow;
        if (!goal.limits.is_valid) return proof_problem::bad_property;
        region = whole;
        if (!keep_whole_categories(goal.model, region)) return proof_problem::inverted_box;
        convert<scalar>(region);
        if (!is_ordered(region)) return proof_problem::inverted_box;
        if constexpr (decltype(goal.limits)::count > 0)
            if (!goal.limits.narrow(goal.model, region) || !goal.limits.admits(goal.central_point(region)))
                return proof_problem::empty_region;
        return proof_problem::none;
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
        } else if (limit_met(at) != proof_problem::none) {
            give_up(at, limit_met(at));
        } else if (goal.limits.narrow(goal.model, at.current.region)) {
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
                goal.start_next_round(at.progress, at.current.bounds)) {
                enter(at.whole, at.current.region);
                at.waiting[at.count++] = at.current;
            }
        }
    }

    [[nodiscard]] constexpr proof_problem limit_met(const state& at) const {
        return at.boxes >= most_boxes ? proof_problem::budget : at.stopped_by;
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
        settle(at, goal.examine(at.progress, at.current.region, at.current.bounds, at.scores));
    }

    constexpr void settle(state& at, box_status status) const {
        const bool is_spent = status >= box_status::busy && limit_met(at) != proof_problem::none &&
                              (status == box_status::next_part || !at.is_examined);
        at.is_busy = at.is_examined = status >= box_status::busy && !is_spent;
        if (is_spent) return give_up(at, limit_met(at));
        if (status == box_status::next_part) ++at.boxes;
        if (status == box_status::counterexample) at.count = 0;
        if (status == box_status::open) split(at, at.scores);
    }

    constexpr void split(state& at, row<inputs>& scores) const {
        if (at.count + 2 > capacity) return give_up(at, proof_problem::depth);
        const box<inputs>& region = at.current.region;
        for (std::size_t i = 0; i < inputs; ++i)
            scores.cells[i] +=
                tie_break * (region[i].width() / (at.whole[i].width() + region[i].width() + tiny));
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
