#pragma once

/// What ties the formula of a property to a model: bounding its atoms, and evaluating it for one run.

#include <foregone/prove/property.hpp>
#include <foregone/prove/search/formula.hpp>
#include <foregone/prove/search/goal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class Model, output_property Property, class Conditions>
struct claim_goal : proof_goal<Model, Conditions> {
    using base = proof_goal<Model, Conditions>;
    using base::inputs;
    using base::limits;
    using base::model;
    using base::outputs;
    using typename base::bounded;
    using typename base::scalar;

    static constexpr std::size_t atoms = Property::template atoms<outputs>,
                                 named_inputs = Property::input_width;
    static constexpr steps evaluation_cost =
        steps{atoms * (50 + 25 * (outputs + named_inputs))} + Conditions::cost;
    using claim_type = formula<outputs, named_inputs, atoms>;
    using claim_atom = atom<outputs + named_inputs>;

    struct progress : base::findings {
        claim_type claim;
    };

    Property property;

    constexpr claim_goal(const Model& source, const Property& claimed, const auto& condition)
        : base(source, condition), property(claimed) {}

    /// The formula is written at the first box, because only then is it known that the model can be run.
    constexpr proof_problem check(progress& at) const {
        if (at.values.domain.overflow) return proof_problem::overflow;
        if (at.claim.atom_count == 0) {
            if constexpr (std::is_floating_point_v<scalar>)
                at.claim.central_class =
                    predicted_class(model.run(this->central_point(at.values.domain.region)));
            at.claim.root = property.write(at.claim, false);
        }
        return at.claim.is_valid ? proof_problem::none : proof_problem::bad_property;
    }

    /// Inputs that are alike to the model may differ to the property or the conditions.
    [[nodiscard]] constexpr split_point split(std::size_t input, interval range) const {
        if (named_inputs + Conditions::count > 0 && model.is_point(input, range)) return halve<scalar>(range);
        return model.split(input, range);
    }

    /// The terms of an atom are the outputs, and then the inputs that the property names.
    template <class Outputs, class Inputs>
    struct terms {
        Outputs y;
        const Inputs& x;

        constexpr interval operator[](std::size_t k) const { return k < outputs ? y[k] : x[k - outputs]; }
    };
    template <class Outputs, class Inputs>
    static constexpr auto terms_in(Outputs y, const Inputs& x) {
        if constexpr (named_inputs == 0)
            return y;
        else
            return terms<Outputs, Inputs>{y, x};
    }

    /// A linear bound that is above zero only where an atom holds.
    [[nodiscard]] constexpr linear_bound<inputs> bound_of(const typename bounded::state& values,
                                                          const claim_atom& each) const {
        return bound_by(model, values, each);
    }

    [[nodiscard]] static constexpr linear_bound<inputs>
    bound_by(const auto& known, const typename bounded::state& values, const claim_atom& each) {
        if (std::size_t winner = 0, loser = 0; each.is_comparison(outputs, winner, loser))
            return known.margin_bound(values, winner, loser);
        row<outputs> weights;
        for (std::size_t u = 0; u < outputs; ++u) weights.cells[u] = each.weights.cells[u];
        linear_bound<inputs> bound = known.lower_bound(values, weights);
        bound.offset += each.constant - own_slack(absolute(each.constant));
        if constexpr (named_inputs > 0)
            for (std::size_t i = 0; i < named_inputs; ++i) {
                const double weight = each.weights.cells[outputs + i];
                bound.offset -= own_slack(times(absolute(weight) + absolute(bound.slopes.cells[i]),
                                                values.domain.region[i].magnitude()));
                bound.slopes.cells[i] += weight;
            }
        return bound;
    }

    /// The same as a sum of the values in the model's graph. It calls `add(value, weight)` for each term, and
    /// gives the constant, less what summing several atoms may lose.
    [[nodiscard]] constexpr double spell_out(const progress& at, std::size_t k, const auto& add) const {
        const claim_atom& each = at.claim.atoms[k];
        std::size_t first = bounded::relaxed::start;
        const interval* ranges = at.values.ranges();
        double constant = each.constant;
        if (std::size_t winner = 0, loser = 0; each.is_comparison(outputs, winner, loser))
            if (const double needed = model.winning_margin(at.values, winner); needed < infinity) {
                first -= outputs;
                ranges = at.values.graph.before.ranges;
                constant = -needed;
            }
        double size = absolute(constant);
        for (std::size_t t = 0; t < outputs + named_inputs; ++t)
            if (const double weight = each.weights.cells[t]; weight != 0) {
                add(t < outputs ? first + t : t - outputs, weight);
                size += times(absolute(weight), terms_in(ranges, at.values.domain.region)[t].magnitude());
            }
        return constant - own_slack(size);
    }

    /// The atom of a clause that is farthest from failing in one run.
    [[nodiscard]] static constexpr std::size_t strongest_atom(const progress& at, std::size_t clause,
                                                              const auto& x, const auto& y) {
        std::size_t strongest = 0;
        double most = -infinity;
        at.claim.for_atoms_of(clause, [&](std::size_t k) {
            if (const double margin = at.claim.atoms[k].over(terms_in(points{y}, points{x})).high;
                margin > most) {
                most = margin;
                strongest = k;
            }
        });
        return strongest;
    }

    /// For a box in which the model gives only one row of outputs.
    [[nodiscard]] constexpr bool holds_throughout(const progress& at, const box<inputs>& region) const {
        const auto y = model.run(centre_in(model, region));
        return at.claim.evaluate(terms_in(points{y}, region), &interval::low).holds;
    }

    /// Whether a run is a counterexample, which is then kept. `seen` falls to the formula's margin.
    static constexpr bool fails(progress& at, const auto& x, const auto& y, double& seen) {
        const auto [holds, margin] = at.claim.evaluate(terms_in(points{y}, points{x}), &interval::high);
        seen = smaller(seen, margin);
        if (!holds) base::refute(at, x, y, absolute(margin));
        return !holds;
    }

    /// Runs the model at `x`, or at a point near it that meets the conditions.
    constexpr bool refutes(progress& at, local_row<scalar, inputs> x, const box<inputs>& region,
                           double& seen) const {
        return limits.move_inside(model, x, region) && fails(at, x, model.run(x), seen);
    }
};

} // namespace foregone::proving
