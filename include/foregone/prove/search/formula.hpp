#pragma once

/// A property of outputs as the prover reads it: inequalities in a tree of "and" and "or", with no "not".

#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone::proving {

/// weights·y + constant ≥ 0, or > 0 if `strict`.
template <std::size_t Outputs>
struct atom {
    row<Outputs> weights{};
    double constant = 0;
    bool strict = false;

    [[nodiscard]] constexpr bool accepts(double value) const { return strict ? value > 0 : value >= 0; }

    /// The range of the left side. One subtraction always has the right sign, so plain comparisons need no
    /// slack.
    [[nodiscard]] constexpr interval over(const interval* y) const {
        interval sum{constant, constant};
        double size = absolute(constant);
        int operations = constant != 0 ? 1 : 0;
        for (std::size_t u = 0; u < Outputs; ++u) {
            if (weights.cells[u] == 0) continue;
            const interval term = scaled(y[u], weights.cells[u]);
            sum = {sum.low + term.low, sum.high + term.high};
            size += term.magnitude();
            operations += absolute(weights.cells[u]) == 1 ? 1 : 3;
        }
        return operations <= 2 ? sum : widened(sum, own_slack(size));
    }

    /// Whether this says that output `winner` is above output `loser`, and no more.
    constexpr bool is_comparison(std::size_t& winner, std::size_t& loser) const {
        std::size_t terms = 0;
        winner = loser = Outputs;
        for (std::size_t u = 0; u < Outputs; ++u) {
            if (weights.cells[u] != 0) ++terms;
            if (weights.cells[u] == 1) winner = u;
            if (weights.cells[u] == -1) loser = u;
        }
        return constant == 0 && terms == 2 && winner < Outputs && loser < Outputs;
    }
};

template <std::size_t Outputs, std::size_t Atoms>
struct formula {
    /// Parts below `Atoms` are atoms, and the rest are connectives.
    struct connective {
        bool needs_both;
        std::size_t left;
        std::size_t right;
    };

    atom<Outputs> atoms[Atoms]{};
    connective connectives[Atoms]{};
    std::size_t atom_count = 0;
    std::size_t connective_count = 0;
    std::size_t root = 0;
    std::size_t central_class = 0; ///< The class at the centre of the box.
    bool is_valid = true;

    constexpr std::size_t add(atom<Outputs> added, bool negated) {
        is_valid = is_valid && !__builtin_isnan(added.constant);
        for (const double weight : added.weights) is_valid = is_valid && is_below(ceiling<double>, weight);
        // No sum of outputs comes near this, so a larger or infinite limit means the same.
        if (is_valid) added.constant = interval{-0x1p600_double, 0x1p600_double}.nearest_to(added.constant);
        if (negated && is_valid) {
            for (double& weight : added.weights) weight = -weight;
            added.constant = -added.constant;
            added.strict = !added.strict;
        }
        atoms[atom_count] = added;
        return atom_count++;
    }

    constexpr std::size_t join(bool needs_both, std::size_t left, std::size_t right) {
        connectives[connective_count] = {needs_both, left, right};
        return Atoms + connective_count++;
    }

    /// Given a score for each atom, the atom that decides: the weaker side of "and", the stronger of "or".
    [[nodiscard]] constexpr std::size_t critical(const auto& scores, std::size_t part) const {
        if (part < Atoms) return part;
        const connective& at = connectives[part - Atoms];
        const std::size_t left = critical(scores, at.left);
        const std::size_t right = critical(scores, at.right);
        return (scores[right] < scores[left]) == at.needs_both ? right : left;
    }

    [[nodiscard]] constexpr bool holds(const bool (&truths)[Atoms]) const {
        return truths[critical(truths, root)];
    }
};

} // namespace foregone::proving
