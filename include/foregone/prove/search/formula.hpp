#pragma once

/// A property as the prover reads it: inequalities in a tree of "and" and "or", with no "not".

#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone::proving {

/// A row of numbers, read as ranges.
template <class Row>
struct points {
    const Row& numbers;

    constexpr interval operator[](std::size_t i) const {
        return {static_cast<double>(numbers.cells[i]), static_cast<double>(numbers.cells[i])};
    }
};
template <class Row>
points(const Row&) -> points<Row>;

/// weights·y + constant ≥ 0, or > 0 if `strict`.
template <std::size_t Terms>
struct atom {
    row<Terms> weights{};
    double constant = 0;
    bool strict = false;

    [[nodiscard]] constexpr bool accepts(double value) const { return strict ? value > 0 : value >= 0; }

    /// The range of the left side. One subtraction always has the right sign, so plain comparisons need no
    /// slack.
    [[nodiscard]] constexpr interval over(const auto& y) const {
        interval sum{constant, constant};
        double size = absolute(constant);
        int operations = constant != 0 ? 1 : 0;
        for (std::size_t u = 0; u < Terms; ++u) {
            if (weights.cells[u] == 0) continue;
            const interval term = scaled(y[u], weights.cells[u]);
            sum = {sum.low + term.low, sum.high + term.high};
            size += term.magnitude();
            operations += absolute(weights.cells[u]) == 1 ? 1 : 3;
        }
        return operations <= 2 ? sum : widened(sum, own_slack(size));
    }

    /// Whether this says that output `winner` is above output `loser`, and no more.
    constexpr bool is_comparison(std::size_t outputs, std::size_t& winner, std::size_t& loser) const {
        std::size_t terms = 0;
        winner = loser = outputs;
        for (std::size_t u = 0; u < Terms; ++u) {
            if (weights.cells[u] != 0) ++terms;
            if (weights.cells[u] == 1) winner = u;
            if (weights.cells[u] == -1) loser = u;
        }
        return constant == 0 && terms == 2 && winner < outputs && loser < outputs;
    }
};

/// The terms of its atoms are the outputs, and then so many of the inputs.
template <std::size_t Outputs, std::size_t Inputs, std::size_t Atoms>
struct formula {
    using atom_type = atom<Outputs + Inputs>;

    /// Parts below `Atoms` are atoms, and the rest are connectives.
    struct connective {
        bool needs_both;
        std::size_t left;
        std::size_t right;
        std::size_t clauses; ///< It may wrap around, where they are too many to be asked for.
    };

    atom_type atoms[Atoms]{};
    connective connectives[Atoms]{};
    std::size_t atom_count = 0;
    std::size_t connective_count = 0;
    std::size_t root = 0;
    std::size_t central_class = 0; ///< The class at the centre of the box.
    bool is_valid = true;

    /// The weights of an atom are written here, and then it is added.
    constexpr atom_type& next() { return atoms[atom_count]; }

    constexpr std::size_t add(double constant, bool strict, bool negated) {
        atom_type& added = next();
        added.constant = constant;
        added.strict = strict;
        is_valid = is_valid && !__builtin_isnan(added.constant);
        for (const double weight : added.weights) is_valid = is_valid && is_below(ceiling<double>, weight);
        // No sum of outputs comes near this, so a larger or infinite limit means the same.
        if (is_valid) added.constant = interval{-0x1p600_double, 0x1p600_double}.nearest_to(added.constant);
        if (negated && is_valid) {
            for (double& weight : added.weights) weight = -weight;
            added.constant = -added.constant;
            added.strict = !added.strict;
        }
        return atom_count++;
    }

    constexpr std::size_t join(bool needs_both, std::size_t left, std::size_t right) {
        connectives[connective_count] = {needs_both, left, right,
                                         needs_both ? clauses_of(left) + clauses_of(right)
                                                    : clauses_of(left) * clauses_of(right)};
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

    struct evaluation {
        bool holds;
        double margin;
    };

    /// With the `end` of each atom's range: `high` gives it the benefit of the doubt, and `low` does not.
    [[nodiscard]] constexpr evaluation evaluate(const auto& terms, double interval::* end) const {
        double margins[Atoms];
        bool truths[Atoms];
        for (std::size_t k = 0; k < Atoms; ++k)
            truths[k] = atoms[k].accepts(margins[k] = atoms[k].over(terms).*end);
        return {truths[critical(truths, root)], margins[critical(margins, root)]};
    }

    /// Multiplied out, a formula is an "and" of *clauses*, each an "or" of atoms. This visits those of one.
    constexpr void for_atoms_of(std::size_t clause, const auto& visit) const {
        for_atoms_of(root, clause, visit);
    }

    /// An atom that is above zero only where one with a share is, for `terms` within these ranges.
    [[nodiscard]] constexpr atom_type sum(const double (&shares)[Atoms], const auto& terms) const {
        atom_type total;
        double size = 0;
        for (std::size_t k = 0; k < Atoms; ++k) {
            if (shares[k] == 0) continue;
            total.constant += times(shares[k], atoms[k].constant);
            size += times(shares[k], absolute(atoms[k].constant));
            for (std::size_t t = 0; t < Outputs + Inputs; ++t) {
                const double weight = times(shares[k], atoms[k].weights.cells[t]);
                total.weights.cells[t] += weight;
                size += times(absolute(weight), terms[t].magnitude());
            }
        }
        total.constant -= own_slack(size);
        return total;
    }

private:
    [[nodiscard]] constexpr std::size_t clauses_of(std::size_t part) const {
        return part < Atoms ? 1 : connectives[part - Atoms].clauses;
    }

    constexpr void for_atoms_of(std::size_t part, std::size_t clause, const auto& visit) const {
        if (part < Atoms) return visit(part);
        const connective& at = connectives[part - Atoms];
        const std::size_t on_left = clauses_of(at.left);
        if (!at.needs_both || clause < on_left) for_atoms_of(at.left, clause % on_left, visit);
        if (!at.needs_both || clause >= on_left)
            for_atoms_of(at.right, at.needs_both ? clause - on_left : clause / on_left, visit);
    }
};

} // namespace foregone::proving
