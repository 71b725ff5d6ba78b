#pragma once

#include <foregone/prove/proof.hpp>
#include <foregone/prove/property.hpp>
#include <foregone/prove/search/branch_and_bound.hpp>

#include <cstddef>

namespace foregone::proving {

/// Proves a `monotonicity`. Each box must show that the real function's slope is too mild to lose half the
/// tolerance across the whole range, and that rounding moves the output by at most a quarter of it.
template <class Model, std::size_t Output>
struct monotonic_goal : proof_goal<Model> {
    using base = proof_goal<Model>;
    using base::inputs;
    using base::model;
    using base::outputs;
    using typename base::scalar;
    using bounded = typename enclosure<Model>::state;

    static constexpr steps settle_cost = 3 * enclosure<Model>::settle_cost;
    static constexpr steps judge_cost = 6 * enclosure<Model>::run_cost + enclosure<Model>::pull_cost + 400;

    struct progress : base::findings {
        bounded rises;  ///< The derivative along the input, times the width of `whole`.
        bounded errors; ///< The code's values less the real function's.
        interval whole;
        bool has_begun;
    };

    monotonicity<Output> property;
    std::size_t along; ///< The property's input, if the model has it.

    constexpr monotonic_goal(const Model& source, const monotonicity<Output>& claimed)
        : base(source), property(claimed), along(claimed.input >= inputs ? 0 : claimed.input) {}

    constexpr void begin(progress& at, const box<inputs>& region) const {
        if (!at.has_begun) at.whole = region[along];
        at.has_begun = true;
        box<inputs> step{};
        model.begin(at.values, region);
        model.begin(at.errors, step);
        step.low[along] = step.high[along] = at.whole.width();
        model.begin(at.rises, step);
    }

    constexpr bool settle(progress& at, steps& budget) const {
        using changes = change_pass<decltype(at.values.links)>;
        if (!model.settle(at.values, budget, value_pass{.sharp = false})) return false;
        return at.values.site.overflow || (model.settle(at.rises, budget, changes{at.values.links, false}) &&
                                           model.settle(at.errors, budget, changes{at.values.links, true}));
    }

    /// The real function runs between neighbouring `T`s too, so no gap may open between the parts.
    [[nodiscard]] constexpr cut split(std::size_t input, interval range) const {
        const cut where = halve<scalar>(range);
        return input == along && where.below != where.above ? cut{range.high, range.low} : where;
    }

    [[nodiscard]] constexpr proof_problem check(const progress& at) const {
        if (at.values.site.overflow || at.rises.site.overflow || at.errors.site.overflow)
            return proof_problem::overflow;
        const bool is_valid = along == property.input && is_below(ceiling<double>, property.tolerance) &&
                              property.tolerance >= 0;
        return is_valid ? proof_problem::none : proof_problem::bad_property;
    }

    constexpr judgement<inputs> judge(progress& at, box<inputs>& region, typename base::note& noted) const {
        const double half = times(property.tolerance, 0.5 - own_error);
        const double rise = scaled(at.rises.ranges()[Output], property.direction).low;
        const double lowest = smaller(half + rise, half - 2 * at.errors.ranges()[Output].magnitude());
        if (lowest >= 0 || at.whole.width() == 0) return {finding::closed};
        noted = {lowest, lowest};
        if (refutes(at, region)) return {finding::decisive};
        return {finding::open, split_scores(at.values.site, region, plane<inputs>{})};
    }

private:
    /// Walks through the middle of the box and on to the ends of the whole range, looking for a drop.
    constexpr bool refutes(progress& at, const box<inputs>& region) const {
        const interval range = region[along];
        const interval wider = overlap(widened(range, 2 * range.width()), at.whole);
        witness<scalar, inputs, outputs> here{centre_of<scalar>(region)};
        witness<scalar, inputs, outputs> peak;
        double highest = -infinity;
        const double stops[] = {at.whole.low, wider.low, range.low, range.high, wider.high, at.whole.high};
        for (const double stop : stops) {
            here.input[along] = static_cast<scalar>(stop);
            here.output = model.run(here.input);
            const double height = times(property.direction, static_cast<double>(here.output[Output]));
            if (height >= highest) {
                highest = height;
                peak = here;
            } else if (highest - height > property.tolerance) {
                at.answer = {verdict::refuted,
                             proof_problem::refuted,
                             0,
                             highest - height - property.tolerance,
                             here,
                             peak};
                return true;
            }
        }
        return false;
    }
};

} // namespace foregone::proving
