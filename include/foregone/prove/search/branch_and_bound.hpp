#pragma once

/// Branch and bound: bounds tighten as boxes shrink, so a box that settles nothing is cut in two.

#include <foregone/prove/errors.hpp>
#include <foregone/prove/propagate/bounded_model.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// The most boxes that a search may examine. It always examines the first.
struct budget {
    std::size_t boxes;
};

namespace proving {

enum class finding { closed, open, decisive };

/// What a goal makes of one box. An open one is split along the input with the highest score.
template <std::size_t Inputs>
struct judgement {
    finding found;
    row<Inputs> scores{};
};

/// A `Goal` judges boxes, and leaves a `note` on each open one, from which it tells the `looseness` of the
/// halves' bounds (negative if they need no more work) and their `promise`. Its `progress` holds what it has
/// found. Boxes that are not pursued are handed back to `retire`.
template <class Goal>
struct search {
    using scalar = typename Goal::scalar;
    static constexpr std::size_t inputs = Goal::inputs;

    /// The most promising box goes first while few are waiting. After that the newest does, which needs room
    /// for only one more box at each depth. So memory is fixed, whatever the budget.
    static constexpr std::size_t breadth = inputs <= 128 ? 64 : 8;
    static constexpr std::size_t capacity = 4 * breadth;

    struct piece {
        box<inputs> region;
        typename Goal::note note;
    };

    struct state {
        typename Goal::progress progress;
        piece waiting[capacity];
        std::size_t count;
        piece current;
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
            at.current.region = converted<scalar>(whole);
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
                budget -= 10 * static_cast<steps>((at.count + 2) * Goal::note_size);
                take_next(at);
            } else if (!goal.settle(at.progress, budget) || (budget < Goal::judge_cost && budget < allowed)) {
                return;
            } else {
                budget -= Goal::judge_cost;
                judge(at);
            }
            pace(at);
        }
    }

private:
    /// The last of a budget goes to the loosest boxes, which make the bound that is reported.
    [[nodiscard]] constexpr std::size_t choose(const state& at) const {
        const std::size_t left = most_boxes > at.boxes ? most_boxes - at.boxes : 0;
        const bool is_closing = left <= breadth && left <= at.boxes;
        std::size_t chosen = at.count - 1;
        if (left == 0 || (at.count >= breadth && !is_closing)) return chosen;
        double most = -infinity;
        for (std::size_t k = at.count; k-- > 0;) {
            const auto& note = at.waiting[k].note;
            const double rank =
                is_closing ? goal.looseness(at.progress, note) : goal.promise(at.progress, note);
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

        if (goal.looseness(at.progress, at.current.note) < 0) {
            goal.retire(at.progress, at.current.note);
        } else if (at.boxes >= most_boxes) {
            give_up(at, proof_problem::budget);
        } else {
            goal.begin(at.progress, at.current.region);
            at.is_busy = true;
        }
    }

    /// A goal may want a result that improves steadily, which going deep does not give. So it is told when
    /// the search starts to, and may then aim lower, and ask for the whole box again when it has got there.
    constexpr void pace(state& at) const {
        if constexpr (requires { &Goal::aim_higher; }) {
            if (at.count >= breadth && !at.is_deep) {
                at.is_deep = true;
                goal.aim_lower(at.progress, at.waiting, at.count);
            }
            if (done(at) && at.met == proof_problem::none && goal.aim_higher(at.progress, at.current.note))
                at.waiting[at.count++] = {converted<scalar>(whole), at.current.note};
        }
    }

    constexpr void give_up(state& at, proof_problem met) const {
        goal.retire(at.progress, at.current.note);
        if (at.met == proof_problem::none) at.met = met;
    }

    constexpr void judge(state& at) const {
        at.is_busy = false;
        ++at.boxes;
        if (const proof_problem met = goal.check(at.progress); met != proof_problem::none) {
            at.met = met;
            at.count = 0;
            return;
        }
        const judgement<inputs> result = goal.judge(at.progress, at.current.region, at.current.note);
        if (result.found == finding::decisive) at.count = 0;
        if (result.found == finding::open) split(at, result.scores);
    }

    constexpr void split(state& at, row<inputs> scores) const {
        if (at.count + 2 > capacity) return give_up(at, proof_problem::depth);
        const box<inputs>& region = at.current.region;
        for (std::size_t i = 0; i < inputs; ++i) // Among equals, the input that is least split.
            scores.cells[i] += 0x1p-30 * (region[i].width() / (whole[i].width() + region[i].width() + tiny));
        for (std::size_t tries = 0; tries < inputs; ++tries) {
            const std::size_t input = argmax(scores);
            scores.cells[input] = -1;
            const cut where = goal.split(input, region[input]);
            if (where.below == region.high[input]) continue;
            (at.waiting[at.count++] = at.current).region.high[input] = where.below;
            (at.waiting[at.count++] = at.current).region.low[input] = where.above;
            return;
        }
        give_up(at, proof_problem::rounding);
    }
};

/// Scores for splitting: an input counts for what it does to the bound itself, and to the units that bend.
template <std::size_t Inputs>
constexpr row<Inputs> split_scores(const survey<Inputs>& site, const box<Inputs>& trimmed,
                                   const plane<Inputs>& bound) {
    double total = tiny;
    for (const double each : site.blame) total += each;
    row<Inputs> scores{};
    for (std::size_t i = 0; i < Inputs; ++i)
        if (trimmed[i].width() > 0)
            scores.cells[i] = times(site.blame.cells[i] / total, trimmed[i].width() / site.region[i].width());
    bound.share_out(trimmed, 0x1p-4, scores);
    return scores;
}

/// The option of type `Option` among `given`, or else `fallback`.
template <class Option, class... Given>
constexpr Option option_or(Option fallback, const Given&... given) {
    [[maybe_unused]] const auto take = [&]<class Each>(const Each& each) {
        if constexpr (std::is_same_v<Each, Option>) fallback = each;
    };
    (take(given), ...);
    return fallback;
}

/// As many boxes as take about `effort`.
template <class Goal>
constexpr budget budget_for(steps effort) {
    return {static_cast<std::size_t>(1 + effort / (Goal::settle_cost + Goal::judge_cost))};
}

} // namespace proving
} // namespace foregone
