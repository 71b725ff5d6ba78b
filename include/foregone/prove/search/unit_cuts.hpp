#pragma once

/// The path of a depth-first search over units: which ranges of a `dual_bound` were cut, and which side of
/// each cut still waits.

#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Dual>
struct unit_cuts {
    static constexpr std::size_t most_cuts = smaller<std::size_t>(256, 2 * (Dual::size - Dual::inputs));

    struct cut {
        std::size_t value;
        interval whole;
        double coefficient;    ///< of the unit, when it was chosen
        double slope;          ///< of the line which that took
        double multipliers[2]; ///< as they were before
        double rates[2];
        bool keeps_upper;
        bool other_side_waits;
    };

    cut path[most_cuts];
    std::size_t depth;

    /// Cuts the unit whose lines cost the bound most, at the point where the relaxed model is lowest. False
    /// if there is none, or if all of them together cost less than `least_cost`.
    constexpr bool descend(Dual& dual, const auto& graph, const auto& at, double least_cost) {
        std::size_t chosen = 0;
        double most = 0;
        double total = 0;
        for (std::size_t value = Dual::inputs; value < dual.end; ++value) {
            const auto& unit = dual[value];
            if (!unit.choices.is_unstable) continue;
            const double coefficient = dual.coefficients[value];
            const double z = unit.range.nearest_to(dual.means[unit.source]);
            const double cost =
                times(absolute(coefficient), // The widest gap breaks ties.
                      unit.choices.gap_at(z, coefficient < 0) + times(0x1p-10, unit.choices.widest_gap()));
            total += cost;
            if (cost > most) {
                most = cost;
                chosen = value;
            }
        }
        if (chosen == 0 || depth == most_cuts || total < least_cost) return false;
        const auto& unit = dual[chosen];
        path[depth] = {chosen,
                       unit.range,
                       dual.coefficients[chosen],
                       unit.side(dual.coefficients[chosen] < 0).slope,
                       {unit.multipliers[0].value, unit.multipliers[1].value},
                       {unit.multiplier_rates[0], unit.multiplier_rates[1]},
                       dual.means[unit.source] > unit.choices.cut,
                       true};
        apply(dual, graph, at, path[depth++]);
        return true;
    }

    /// Goes to the nearest side that waits. False if there is none.
    constexpr bool backtrack(Dual& dual, const auto& graph, const auto& at) {
        for (; depth > 0; --depth) {
            cut& last = path[depth - 1];
            dual.set_range(graph, at, last.value, last.whole);
            for (std::size_t side = 0; side < 2; ++side) {
                dual[last.value].multipliers[side] = {last.multipliers[side]};
                dual[last.value].multiplier_rates[side] = last.rates[side];
            }
            if (!last.other_side_waits) continue;
            last.other_side_waits = false;
            last.keeps_upper = !last.keeps_upper;
            apply(dual, graph, at, last);
            return true;
        }
        return false;
    }

    /// Takes back every cut, whatever waits.
    constexpr void give_up(Dual& dual, const auto& graph, const auto& at) {
        for (std::size_t level = 0; level < depth; ++level) path[level].other_side_waits = false;
        backtrack(dual, graph, at);
    }

    [[nodiscard]] constexpr std::size_t first_waiting() const {
        std::size_t level = 0;
        while (level < depth && !path[level].other_side_waits) ++level;
        return level;
    }

    /// The first side that waits does so only in a `copy` of this path, and the others only here.
    constexpr void divide(unit_cuts& copy) {
        const std::size_t given = first_waiting();
        path[given].other_side_waits = false;
        for (std::size_t level = 0; level < depth; ++level)
            copy.path[level].other_side_waits = level == given;
    }

private:
    /// The multiplier starts where it leaves the coefficient of the unit's source as it was, if it can. Its
    /// steps are on the scale of that coefficient.
    static constexpr void apply(Dual& dual, const auto& graph, const auto& at, const cut& made) {
        auto& unit = dual[made.value];
        const double place = unit.choices.cut;
        const double scale =
            larger(absolute(unit.choices.halves[0].slope), absolute(unit.choices.halves[1].slope));
        dual.set_range(graph, at, made.value,
                       made.keeps_upper ? interval{place, made.whole.high} : interval{made.whole.low, place});
        const double change = times(made.coefficient, unit.side(made.coefficient < 0).slope - made.slope);
        const std::size_t side = made.keeps_upper ? 0 : 1;
        const interval allowed{0, ceiling<double>};
        unit.multipliers[side] = {allowed.nearest_to(made.keeps_upper ? change : -change)};
        unit.multiplier_rates[side] = allowed.nearest_to(times(absolute(made.coefficient), 2 * scale));
    }
};

} // namespace foregone::proving
