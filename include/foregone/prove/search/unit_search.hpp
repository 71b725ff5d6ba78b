#pragma once

/// Branch and bound over unstable units, within one box. Each clause of the formula is proved in turn:
///
/// 1. *Tune* a `dual_bound` of a weighted sum of the clause's atoms. If it gets above zero, one of them
///    holds.
/// 2. If not, *tighten*: tune both ends of the range of each unstable unit, from the first layer on.
/// 3. If that is not enough, cut the range of one unit, and go depth-first into both sides with step 1.
/// 4. If that takes twice as long as step 2 did, give up the cuts and tighten again. Each end is now the
///    worst over the parts of a small search of its own, which is deeper each time. In a deep network that
///    gains most.
///
/// The box stays open if cutting cannot help. A *brief* search never tightens, and makes only a few cuts. An
/// `attack` runs in between. Each tuning and each start of the attack counts as a box.

#include <foregone/prove/propagate/dual.hpp>
#include <foregone/prove/search/attack.hpp>
#include <foregone/prove/search/clause_shares.hpp>
#include <foregone/prove/search/unit_cuts.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Bounded, std::size_t Atoms, std::size_t Clauses>
struct unit_search {
    using dual_type = dual_bound<typename Bounded::relaxed>;
    static constexpr std::size_t inputs = Bounded::inputs, size = dual_type::size;

    /// Of one piece of work.
    static constexpr steps cost = Bounded::run_cost + 60 * steps{inputs} + 40 * steps{size - inputs};

    /// Each open clause is attacked twice at once, and then one is after every so many parts.
    static constexpr std::size_t first_attacks = 2, parts_per_attack = 64;
    static constexpr std::size_t brief_cuts = 4, least_allowance = 256;

    enum class stage { beginning, next_clause, tuning, following, deciding, backtracking, attacking };

    dual_type dual;
    unit_cuts<dual_type> cuts;
    attack<Bounded> attacker;
    stage now;
    bool is_closed[Clauses];
    std::size_t clause, last_clause;
    clause_shares<Atoms> shares;
    std::size_t end; ///< The one being tightened, at two for each value; or 0.
    bool is_brief;
    std::size_t tightenings, allowance; ///< The last is in cuts, for one clause.
    std::size_t cuts_made, parts, turns;
    double worst; ///< of the bounds on the `end`, over its parts so far
    int round;
    double rate, best, earlier_best;

    constexpr void begin(const auto& claim, const bool (&is_proved)[Atoms], bool brief) {
        for (std::size_t c = 0; c < Clauses; ++c) {
            is_closed[c] = false;
            claim.for_atoms_of(c, [&](std::size_t k) { is_closed[c] = is_closed[c] || is_proved[k]; });
        }
        now = stage::beginning;
        clause = end = cuts.depth = cuts_made = tightenings = 0;
        allowance = brief ? brief_cuts : 0;
        last_clause = Clauses;
        is_brief = brief;
    }

    /// One piece of work.
    constexpr box_status advance(const auto& goal, auto& at, const box<inputs>& region, steps& budget) {
        if (now == stage::attacking) {
            const box_status status = attacker.advance(goal, at, region, budget);
            if (status == box_status::next_part) now = stage::deciding;
            return status == box_status::next_part ? box_status::busy : status;
        }
        budget -= cost;
        if (now == stage::tuning) return tune(goal, at, region);
        if (now == stage::following) return follow(goal, at);
        if (now == stage::deciding) return decide(goal.model, at.values, region);
        if (now == stage::next_clause) return start_clause(at.claim);
        if (now == stage::beginning)
            dual.begin(goal.model.graph, at.values.graph);
        else if (cuts.backtrack(dual, goal.model.graph, at.values.graph))
            return start_tuning();
        else
            is_closed[clause] = true;
        now = stage::next_clause;
        return box_status::busy;
    }

    [[nodiscard]] constexpr bool can_divide() const {
        return !is_brief && end == 0 && cuts.first_waiting() < cuts.depth;
    }

    /// Leaves the largest part that waits to a `copy` of this search, and nothing else.
    constexpr void divide(unit_search& copy) {
        cuts.divide(copy.cuts);
        copy.now = stage::backtracking;
        copy.last_clause = clause + 1;
    }

private:
    constexpr box_status start_clause(const auto& claim) {
        while (clause < last_clause && is_closed[clause]) ++clause;
        if (clause == last_clause) return box_status::closed;
        if (!is_brief) cuts_made = 0;
        shares.begin(claim, clause);
        return start_tuning();
    }

    /// After a cut, the parameters are near their best already.
    constexpr box_status start_tuning() {
        now = stage::tuning;
        round = 0;
        rate = cuts.depth > 0 ? 0.375 : 0.5;
        best = earlier_best = -infinity;
        return box_status::next_part;
    }

    /// Of the clause, or of the `end` of a range.
    constexpr linear_bound<inputs> bound(const auto& goal, const auto& at, const box<inputs>& region) {
        dual.clear_weights();
        if (end > 0) dual.add_weight(dual[end / 2].source, end % 2 == 0 ? 1 : -1);
        const double constant = end > 0 ? 0 : shares.add_to(dual, goal, at, clause);
        linear_bound<inputs> found = dual.bound(goal.model.graph, at.values.graph);
        found.offset += constant;
        goal.limits.raise(found, region);
        return found;
    }

    /// Whether to go on. That is while the last two rounds, repeated so often, would get there.
    /// The counts and rates here are tuned on benchmarks, and are no matter of soundness.
    constexpr bool is_promising(double wanted) {
        constexpr int most_rounds = 100;
        if (best > wanted || ++round == most_rounds) return false;
        if (round % 2 != 0) return true;
        const double gain = best - earlier_best;
        earlier_best = best;
        return gain > (wanted - best) / (cuts.depth > 0 || is_brief ? 12 : 150);
    }

    constexpr box_status tune(const auto& goal, const auto& at, const box<inputs>& region) {
        const linear_bound<inputs> found = bound(goal, at, region);
        best = larger(best, found.minimum(region));
        const double wanted =
            end == 0 ? 0 : smaller(worst, times(end % 2 == 0 ? 1 : -1, dual[end / 2].choices.cut));
        if (is_promising(wanted)) {
            for (std::size_t i = 0; i < inputs; ++i)
                dual.values[i] = (found.slopes.cells[i] < 0 ? region.high : region.low).cells[i];
            now = stage::following;
        } else if (end > 0) {
            return tighten(goal.model.graph, at.values.graph, best > wanted);
        } else {
            now = best > 0 ? stage::backtracking : stage::deciding;
            ++parts;
        }
        return box_status::busy;
    }

    constexpr box_status follow(const auto& goal, const auto& at) {
        dual.follow(goal.model.graph, at.values.graph);
        dual.ascend(rate);
        dual.average(smaller(round, 4));
        if constexpr (Clauses != Atoms)
            if (end == 0) shares.ascend(dual, goal, at, clause, rate);
        rate = times(rate, 0.95_double);
        now = stage::tuning;
        return box_status::busy;
    }

    /// After a tuning that fell short.
    constexpr box_status decide(const Bounded& model, const typename Bounded::state& values,
                                const box<inputs>& region) {
        if (turns < first_attacks * Clauses || parts >= parts_per_attack) return start_attack(model, region);
        if (cuts_made++ >= allowance) {
            if (is_brief) return box_status::open;
            cuts.give_up(dual, model.graph, values.graph);
            ++tightenings;
            cuts_made = 0;
            allowance = least_allowance;
            end = 2 * inputs - 1;
            return tighten_next();
        }
        // If units cause less than a quarter of the shortfall, their cuts cannot close the box.
        return cuts.descend(dual, model.graph, values.graph, cuts.depth == 0 ? -best / 4 : 0)
                   ? start_tuning()
                   : box_status::open;
    }

    /// Later on, every other start is from where the relaxed model is lowest in the present part.
    constexpr box_status start_attack(const Bounded& model, const box<inputs>& region) {
        parts = 0;
        now = stage::attacking;
        if (cuts.depth > 0 && attacker.starts % 2 == 0) {
            attacker.begin_near(model, region, clause, dual.means);
        } else {
            while (is_closed[turns % Clauses]) ++turns;
            attacker.begin(model, region, turns % Clauses, turns / Clauses);
            ++turns;
        }
        return box_status::next_part;
    }

    /// After the tuning of one part of an end. Its search is 0, 4, 7, 10, … cuts deep.
    constexpr box_status tighten(const auto& graph, const auto& at, bool is_good_enough) {
        ++allowance; // A cut makes two parts.
        if (!is_good_enough && tightenings > 1 && cuts.depth < 3 * tightenings - 2 &&
            cuts.descend(dual, graph, at, 0))
            return start_tuning();
        worst = smaller(worst, best);
        if (cuts.backtrack(dual, graph, at)) return start_tuning();
        const interval range = overlap(dual[end / 2].range, end % 2 == 0 ? interval{worst, infinity}
                                                                         : interval{-infinity, -worst});
        if (range.low > range.high) return box_status::closed; // No input meets the conditions.
        dual.set_range(graph, at, end / 2, range);
        return tighten_next();
    }

    constexpr box_status tighten_next() {
        worst = infinity;
        ++end;
        while (end < 2 * size && (!dual[end / 2].choices.is_unstable || dual[end / 2].is_exact)) ++end;
        if (end == 2 * size) end = 0;
        return start_tuning();
    }
};

} // namespace foregone::proving
