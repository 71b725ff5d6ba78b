#pragma once

/// Proving an `output_property`, or box_status an input for which it fails. In each box:
///
/// 1. Each atom of the formula that the ranges do not prove gets a linear bound.
/// 2. The box shrinks to where those bounds allow the formula to fail. If nothing is left, it is closed.
/// 3. The model is run at the centre, and where the deciding atom's bound is lowest, for a counterexample.

#include <foregone/prove/property.hpp>
#include <foregone/prove/search/formula.hpp>
#include <foregone/prove/search/goal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class Model, output_property Property>
struct property_goal : proof_goal<Model> {
    using base = proof_goal<Model>;
    using base::inputs;
    using base::model;
    using base::outputs;
    using typename base::scalar;

    static constexpr std::size_t atoms = Property::template atoms<outputs>;
    static constexpr steps examination_cost =
        2 * bounded_model<Model>::run_cost +
        steps{atoms} * (bounded_model<Model>::substitution_cost + steps{300 + 60 * inputs + 25 * outputs});

    struct progress : base::findings {
        formula<outputs, atoms> claim;
    };

    Property property;

    constexpr property_goal(const Model& source, const Property& claimed) : base(source), property(claimed) {}

    /// The formula is written at the first box, because only then is it known that the model can be run.
    constexpr proof_problem check(progress& at) const {
        if (at.values.domain.overflow) return proof_problem::overflow;
        if (at.claim.atom_count == 0) {
            if constexpr (std::is_floating_point_v<scalar>)
                at.claim.central_class =
                    predicted_class(model.run(centre_in(model, at.values.domain.region)));
            at.claim.root = property.write(at.claim, false);
        }
        return at.claim.is_valid ? proof_problem::none : proof_problem::bad_property;
    }

    constexpr outcome<inputs> examine(progress& at, box<inputs>& region,
                                      typename base::box_bounds& margins) const {
        evidence known{};
        double minima[atoms];
        for (std::size_t k = 0; k < atoms; ++k) {
            const atom<outputs>& each = at.claim.atoms[k];
            minima[k] = each.over(at.values.ranges()).low;
            known.is_proved[k] = each.accepts(minima[k]);
            if (known.is_proved[k]) continue;
            known.bounds[k] = bound_of(at, each);
            minima[k] = larger(minima[k], known.bounds[k].minimum(region));
        }
        for (int turn = 0; turn < 2; ++turn) // What one atom cuts off lets the others cut more.
            if (!shrink(at.claim, at.claim.root, known, region)) return {box_status::closed};

        const std::size_t critical = at.claim.critical(minima, at.claim.root);
        const linear_bound<inputs>& bound = known.bounds[critical];
        margins = {minima[critical], infinity};
        if (refutes(at, bound.template lowest_corner<scalar>(region), margins.seen) ||
            refutes(at, centre_in(model, region), margins.seen))
            return {box_status::counterexample};
        if (is_point(model, region) && holds_at(at.claim, centre_in(model, region)))
            return {box_status::closed};
        return left_open(at.values.domain, region, bound);
    }

private:
    /// An atom that intervals do not prove holds wherever its linear bound is above zero.
    struct evidence {
        bool is_proved[atoms];
        linear_bound<inputs> bounds[atoms];
    };

    [[nodiscard]] constexpr linear_bound<inputs> bound_of(const progress& at,
                                                          const atom<outputs>& each) const {
        if (std::size_t winner = 0, loser = 0; each.is_comparison(winner, loser))
            return model.margin_bound(at.values, winner, loser);
        linear_bound<inputs> bound = model.lower_bound(at.values, each.weights);
        bound.offset += each.constant - own_slack(absolute(each.constant));
        return bound;
    }

    /// Shrinks `region` to where `part` may fail, and says whether anything is left. "Or" fails only where
    /// both sides do, and "and" wherever either does.
    static constexpr bool shrink(const formula<outputs, atoms>& claim, std::size_t part,
                                 const evidence& known, box<inputs>& region) {
        if (part < atoms) return !known.is_proved[part] && known.bounds[part].template shrink<scalar>(region);
        const auto& [needs_both, left, right] = claim.connectives[part - atoms];
        if (!needs_both) return shrink(claim, left, known, region) && shrink(claim, right, known, region);
        box<inputs> other = region;
        if (!shrink(claim, right, known, other)) return shrink(claim, left, known, region);
        if (!shrink(claim, left, known, region)) region = other;
        for (std::size_t i = 0; i < inputs; ++i) {
            region.low.cells[i] = smaller(region.low.cells[i], other.low.cells[i]);
            region.high.cells[i] = larger(region.high.cells[i], other.high.cells[i]);
        }
        return true;
    }

    /// The formula for one row of outputs, with the `end` of each atom's range: `high` gives it the benefit
    /// of the doubt, and `low` does not.
    struct evaluation {
        bool holds;
        double margin;
    };
    static constexpr evaluation evaluate(const formula<outputs, atoms>& claim, const auto& y,
                                         double interval::* end) {
        interval points[outputs];
        for (std::size_t u = 0; u < outputs; ++u)
            points[u].low = points[u].high = static_cast<double>(y.cells[u]);
        double margins[atoms];
        bool truths[atoms];
        for (std::size_t k = 0; k < atoms; ++k)
            truths[k] = claim.atoms[k].accepts(margins[k] = claim.atoms[k].over(points).*end);
        return {claim.holds(truths), margins[claim.critical(margins, claim.root)]};
    }

    [[nodiscard]] constexpr bool holds_at(const formula<outputs, atoms>& claim,
                                          const vector<scalar, inputs>& x) const {
        return evaluate(claim, model.run(x), &interval::low).holds;
    }

    constexpr bool refutes(progress& at, const vector<scalar, inputs>& x, double& seen) const {
        const auto y = model.run(x);
        const auto [holds, margin] = evaluate(at.claim, y, &interval::high);
        seen = smaller(seen, margin);
        if (!holds) at.answer = {verdict::refuted, proof_problem::refuted, 0, absolute(margin), {x, y}};
        return !holds;
    }
};

} // namespace foregone::proving
