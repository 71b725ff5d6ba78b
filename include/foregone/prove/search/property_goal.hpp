#pragma once

#include <foregone/prove/proof.hpp>
#include <foregone/prove/property.hpp>
#include <foregone/prove/search/branch_and_bound.hpp>
#include <foregone/prove/search/formula.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// Proves an `output_property`, or finds an input for which it fails.
template <class Model, output_property Property>
struct property_goal : proof_goal<Model> {
    using base = proof_goal<Model>;
    using base::inputs;
    using base::model;
    using base::outputs;
    using typename base::scalar;

    static constexpr std::size_t atoms = Property::template atoms<outputs>;
    static constexpr steps settle_cost = enclosure<Model>::settle_cost;
    static constexpr steps judge_cost =
        2 * enclosure<Model>::run_cost +
        steps{atoms} * (enclosure<Model>::pull_cost + steps{300 + 60 * inputs + 25 * outputs});

    struct progress : base::findings {
        formula<outputs, atoms> claim;
    };

    Property property;

    constexpr property_goal(const Model& source, const Property& claimed) : base(source), property(claimed) {}

    constexpr void begin(progress& at, const box<inputs>& region) const { model.begin(at.values, region); }
    constexpr bool settle(progress& at, steps& budget) const { return model.settle(at.values, budget); }
    [[nodiscard]] constexpr cut split(std::size_t input, interval range) const {
        return model.split(input, range);
    }

    /// The formula is written at the first box, because only then is it known that the model can be run.
    constexpr proof_problem check(progress& at) const {
        if (at.values.site.overflow) return proof_problem::overflow;
        if (at.claim.atom_count == 0) {
            if constexpr (std::is_floating_point_v<scalar>)
                at.claim.central_class = predicted_class(model.run(centre_of<scalar>(at.values.site.region)));
            at.claim.root = property.write(at.claim, false);
        }
        return at.claim.is_valid ? proof_problem::none : proof_problem::bad_property;
    }

    constexpr judgement<inputs> judge(progress& at, box<inputs>& region, typename base::note& noted) const {
        evidence known{};
        double floors[atoms];
        for (std::size_t k = 0; k < atoms; ++k) {
            const atom<outputs>& each = at.claim.atoms[k];
            floors[k] = each.over(at.values.ranges()).low;
            known.is_proved[k] = each.accepts(floors[k]);
            if (known.is_proved[k]) continue;
            known.planes[k] = plane_of(at, each);
            floors[k] = larger(floors[k], known.planes[k].floor(region));
        }
        for (int turn = 0; turn < 2; ++turn)
            if (!trim(at.claim, at.claim.root, known, region)) return {finding::closed};

        const std::size_t critical = at.claim.critical(floors, at.claim.root);
        const plane<inputs>& bound = known.planes[critical];
        noted = {floors[critical], infinity};
        if (refutes(at, bound.template lowest_corner<scalar>(region), noted.seen) ||
            refutes(at, centre_of<scalar>(region), noted.seen))
            return {finding::decisive};
        if (is_point(model, region) && holds_at(at.claim, centre_of<scalar>(region)))
            return {finding::closed};
        return {finding::open, split_scores(at.values.site, region, bound)};
    }

private:
    /// An atom that intervals do not prove holds wherever its plane is above zero.
    struct evidence {
        bool is_proved[atoms];
        plane<inputs> planes[atoms];
    };

    [[nodiscard]] constexpr plane<inputs> plane_of(const progress& at, const atom<outputs>& each) const {
        if (std::size_t winner = 0, loser = 0; each.is_comparison(winner, loser))
            return model.lead(at.values, winner, loser);
        plane<inputs> bound = model.below(at.values, each.weights);
        bound.offset += each.constant - own_slack(absolute(each.constant));
        return bound;
    }

    /// Shrinks `region` to where `node` may fail, and says whether anything is left. "Or" fails only where
    /// both sides do, and "and" wherever either does.
    static constexpr bool trim(const formula<outputs, atoms>& claim, std::size_t node, const evidence& known,
                               box<inputs>& region) {
        if (node < atoms) return !known.is_proved[node] && known.planes[node].template trim<scalar>(region);
        const auto& [needs_both, left, right] = claim.joints[node - atoms];
        if (!needs_both) return trim(claim, left, known, region) && trim(claim, right, known, region);
        box<inputs> other = region;
        if (!trim(claim, right, known, other)) return trim(claim, left, known, region);
        if (!trim(claim, left, known, region)) region = other;
        for (std::size_t i = 0; i < inputs; ++i) {
            region.low.cells[i] = smaller(region.low.cells[i], other.low.cells[i]);
            region.high.cells[i] = larger(region.high.cells[i], other.high.cells[i]);
        }
        return true;
    }

    /// The formula for one row of outputs, with the `end` of each atom's range: `high` gives it the benefit
    /// of the doubt, and `low` does not.
    struct reading {
        bool holds;
        double margin;
    };
    static constexpr reading read(const formula<outputs, atoms>& claim, const auto& y,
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
        return read(claim, model.run(x), &interval::low).holds;
    }

    constexpr bool refutes(progress& at, const vector<scalar, inputs>& x, double& seen) const {
        const auto y = model.run(x);
        const auto [holds, margin] = read(at.claim, y, &interval::high);
        seen = smaller(seen, margin);
        if (!holds) at.answer = {verdict::refuted, proof_problem::refuted, 0, absolute(margin), {x, y}};
        return !holds;
    }
};

} // namespace foregone::proving
