#pragma once

#include <foregone/prove/propagate/dual.hpp>

#include <cstddef>

namespace foregone::proving {

/// The weights of a sum of the atoms in a clause. None is negative, so the sum is above zero only where an
/// atom holds. They are tuned along with a `dual_bound` of that sum.
template <std::size_t Atoms>
struct clause_shares {
    tuned_parameter shares[Atoms];

    constexpr void begin(const auto& claim, std::size_t clause) {
        for (tuned_parameter& each : shares) each = {};
        claim.for_atoms_of(clause, [&](std::size_t k) { shares[k].value = 1; });
    }

    /// Gives `dual` the weights of the sum, and returns its constant.
    constexpr double add_to(auto& dual, const auto& goal, const auto& at, std::size_t clause) const {
        double constant = 0;
        at.claim.for_atoms_of(clause, [&](std::size_t k) {
            const auto add = [&](std::size_t value, double weight) {
                dual.add_weight(value, times(shares[k].value, weight));
            };
            constant += times(shares[k].value, goal.spell_out(at, k, add));
        });
        return constant;
    }

    /// Moves them towards the atoms that are higher than their weighted mean. The largest stays 1.
    constexpr void ascend(const auto& dual, const auto& goal, const auto& at, std::size_t clause,
                          double rate) {
        double heights[Atoms]{};
        double total = 0;
        double mean = 0;
        at.claim.for_atoms_of(clause, [&](std::size_t k) {
            const auto add = [&](std::size_t value, double weight) {
                heights[k] += times(weight, dual.values[value]);
            };
            const double constant = goal.spell_out(at, k, add);
            mean += times(shares[k].value, heights[k] += constant);
            total += shares[k].value;
        });
        double largest = 0;
        at.claim.for_atoms_of(clause, [&](std::size_t k) {
            shares[k].ascend(heights[k] - mean / total, rate, 2);
            largest = larger(largest, shares[k].value);
        });
        for (tuned_parameter& each : shares) each.value /= largest;
    }
};

} // namespace foregone::proving
