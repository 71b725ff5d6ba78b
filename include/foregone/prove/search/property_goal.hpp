#pragma once

/// Proving an `output_property`, or finding an input for which it fails. In each box:
///
/// 1. Each atom of the formula that the ranges do not prove gets a linear bound.
/// 2. The box shrinks to where those bounds allow the formula to fail. If nothing is left, it is closed.
/// 3. It shrinks again by a weighted sum of the atoms in each clause, which is above zero only if one is.
/// 4. The model is run at the centre, and where the deciding bound is lowest, for a counterexample.
/// 5. If a few inputs have most of the branching score, the box is split. If not, a `unit_search` takes it.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/search/claim_goal.hpp>
#include <foregone/prove/search/unit_search.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// Halving each of so many inputs once makes as many boxes as a search over units usually takes.
inline constexpr std::size_t few_inputs = 10;

/// With few inputs, a brief search over units repays itself in a large model, once halving has proved slow.
inline constexpr std::size_t many_weights = 8192, many_open_boxes = 64;

/// The clauses of a formula can be exponentially many. Beyond this they are not looked at one by one.
inline constexpr std::size_t most_clauses = 256;

template <class Model, output_property Property, class Conditions = no_conditions>
struct property_goal : claim_goal<Model, Property, Conditions> {
    using base = claim_goal<Model, Property, Conditions>;
    using base::atoms;
    using base::base;
    using base::inputs;
    using base::limits;
    using base::model;
    using base::outputs;
    using typename base::bounded;
    using typename base::scalar;

    static constexpr std::size_t clauses = Property::template clauses<outputs, false>;
    static constexpr bool splits_units = (inputs > few_inputs || bounded::weight_count > many_weights) &&
                                         clauses <= most_clauses && requires { typename bounded::relaxed; };
    static constexpr bool mixes_atoms = inputs <= few_inputs && clauses != atoms && clauses <= atoms;

    static constexpr steps examination_cost =
        2 * (bounded::run_cost + Conditions::cost) +
        steps{atoms} *
            (bounded::substitution_cost + Conditions::cost + steps{300 + 60 * inputs + 25 * outputs}) +
        (mixes_atoms ? steps{clauses} * (bounded::substitution_cost + 400 * steps{inputs}) : 0);

    struct no_search {};
    struct progress : base::progress {
        std::conditional_t<splits_units, unit_search<bounded, atoms, clauses>, no_search> units;
        std::size_t open_boxes;
    };

    constexpr box_status examine(progress& at, box<inputs>& region, typename base::box_bounds& margins,
                                 row<inputs>& scores) const {
        auto storage = kernels::make_local([] { return evidence{}; });
        evidence& known = storage;
        for (std::size_t k = 0; k < atoms; ++k) {
            const auto& each = at.claim.atoms[k];
            known.minima[k] = each.over(base::terms_in(at.values.ranges(), region)).low;
            known.is_proved[k] = each.accepts(known.minima[k]);
            if (known.is_proved[k]) continue;
            known.bounds[k] = this->bound_of(at.values, each);
            limits.raise(known.bounds[k], region);
            known.minima[k] = larger(known.minima[k], known.bounds[k].minimum(region));
        }
        for (int turn = 0; turn < 2; ++turn) // What one atom cuts off lets the others cut more.
            if (!shrink(at.claim, at.claim.root, known, region)) return box_status::closed;

        const std::size_t critical = at.claim.critical(known.minima, at.claim.root);
        margins = {known.minima[critical], infinity};
        linear_bound<inputs>& bound = known.bounds[critical];
        if constexpr (mixes_atoms)
            if (!shrink_by_clauses(at, known, region, bound)) return box_status::closed;
        if constexpr (Property::input_width + Conditions::count > 0)
            if (!keep_whole_categories(model, region)) return box_status::closed;

        if (this->refutes(at, bound.template lowest_corner<scalar>(region), region, margins.seen) ||
            this->refutes(at, centre_in(model, region), region, margins.seen))
            return box_status::counterexample;
        if (is_point(model, region) && this->holds_throughout(at, region)) return box_status::closed;
        score_inputs(at.values.domain, region, bound, scores);
        if constexpr (splits_units)
            if (const bool is_brief = !many_inputs_matter(scores);
                can_split_units(region) &&
                (!is_brief || (bounded::weight_count > many_weights && ++at.open_boxes > many_open_boxes))) {
                for (std::size_t k = 0; k < atoms; ++k)
                    known.is_proved[k] = known.is_proved[k] || known.minima[k] > 0;
                at.units.begin(at.claim, known.is_proved, is_brief);
                return box_status::busy;
            }
        return box_status::open;
    }

    /// One piece of the work on a box that `examine` left `busy`.
    constexpr box_status go_on(progress& at, const box<inputs>& region, steps& budget) const
        requires splits_units
    {
        return at.units.advance(*this, at, region, budget);
    }

private:
    /// An atom that intervals do not prove holds wherever its linear bound is above zero.
    struct evidence {
        bool is_proved[atoms];
        double minima[atoms];
        linear_bound<inputs> bounds[atoms];
    };

    /// Shrinks `region` to where `part` may fail, and says whether anything is left. "Or" fails only where
    /// both sides do, and "and" wherever either does.
    static constexpr bool shrink(const auto& claim, std::size_t part, const evidence& known,
                                 box<inputs>& region) {
        if (part < atoms) return !known.is_proved[part] && known.bounds[part].template shrink<scalar>(region);
        const auto& joined = claim.connectives[part - atoms];
        if (!joined.needs_both)
            return shrink(claim, joined.left, known, region) && shrink(claim, joined.right, known, region);
        auto storage = kernels::make_local([&] { return region; });
        box<inputs>& other = storage;
        if (!shrink(claim, joined.right, known, other)) return shrink(claim, joined.left, known, region);
        if (!shrink(claim, joined.left, known, region)) region = other;
        take_in(region, other);
        return true;
    }

    /// Step 3. The weights come from the atoms' own bounds, a few sweeps of one at a time. The sum is then
    /// bounded afresh, which is tighter than the sum of the bounds. The `weakest` of these bounds is kept.
    constexpr bool shrink_by_clauses(const progress& at, const evidence& known, box<inputs>& region,
                                     linear_bound<inputs>& weakest) const {
        const box<inputs> whole = region;
        linear_bound<inputs> found;
        double lowest = infinity;
        for (std::size_t clause = 0; clause < clauses; ++clause) {
            std::size_t strongest = atoms;
            bool is_proved = false;
            at.claim.for_atoms_of(clause, [&](std::size_t k) {
                is_proved = is_proved || known.is_proved[k];
                if (strongest == atoms || known.minima[k] > known.minima[strongest]) strongest = k;
            });
            if (is_proved) continue;
            double shares[atoms]{};
            shares[strongest] = 1;
            linear_bound<inputs> sum = known.bounds[strongest];
            at.claim.for_atoms_of(clause, [&](std::size_t k) {
                if (k != strongest)
                    sum.add(known.bounds[k], shares[k] = sum.best_multiplier(known.bounds[k], whole), whole);
            });
            linear_bound<inputs> afresh =
                this->bound_of(at.values, at.claim.sum(shares, base::terms_in(at.values.ranges(), whole)));
            limits.raise(afresh, whole);
            box<inputs> part = whole;
            if (!sum.template shrink<scalar>(part) || !afresh.template shrink<scalar>(part)) continue;
            if (lowest == infinity) region = part;
            take_in(region, part);
            if (const double least = sum.minimum(whole); least < lowest) {
                lowest = least;
                found = sum;
            }
        }
        weakest = found;
        return lowest < infinity;
    }

    /// Categories are always split first.
    [[nodiscard]] constexpr bool can_split_units(const box<inputs>& region) const {
        for (std::size_t i = 0; i < inputs; ++i)
            if (model.categories(i) > 0 && region[i].width() > 0) return false;
        return !is_point(model, region);
    }

    /// Scores that fall evenly from the highest to none add up to half their count times the highest.
    static constexpr bool many_inputs_matter(const row<inputs>& scores) {
        double total = 0;
        double highest = 0;
        for (const double score : scores) {
            total += score;
            highest = larger(highest, score);
        }
        return inputs > few_inputs && 2 * total > times(highest, few_inputs);
    }
};

} // namespace foregone::proving
