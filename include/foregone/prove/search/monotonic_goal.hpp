#pragma once

/// Proving a `monotonicity`. Three passes bound, over each box:
///
/// 1. the values, both of the code and of the real function that it approximates;
/// 2. the real function's derivative, which may lose a share of the tolerance across the whole range;
/// 3. the rounding error, which may take half of the rest at each of two inputs.
///
/// Where that fails, the model is run along the input, in search of a drop.

#include <foregone/prove/property.hpp>
#include <foregone/prove/search/goal.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Model, std::size_t Output, class Conditions>
struct monotonic_goal : proof_goal<Model, Conditions> {
    using base = proof_goal<Model, Conditions>;
    using base::inputs;
    using base::model;
    using base::outputs;
    using typename base::scalar;
    using pass_state = typename bounded_model<Model>::state;

    static constexpr steps propagation_cost = 3 * bounded_model<Model>::propagation_cost;
    static constexpr steps examination_cost = 6 * bounded_model<Model>::run_cost +
                                              bounded_model<Model>::substitution_cost + 400 +
                                              2 * Conditions::cost;

    /// That share. Rounding takes most of what an int8 model loses.
    static constexpr double slope_share = float_network<Model> ? 0.5 : 0.125;

    struct progress : base::findings {
        pass_state rises;  ///< The derivative along the input, times the width of `whole`.
        pass_state errors; ///< The code's values less the real function's.
        interval whole;
        bool has_begun;
    };

    monotonicity<Output> property;
    std::size_t along; ///< The property's input, if the model has it.

    constexpr monotonic_goal(const Model& source, const monotonicity<Output>& claimed, const auto& condition)
        : base(source, condition), property(claimed), along(claimed.input >= inputs ? 0 : claimed.input) {}

    constexpr void begin(progress& at, const box<inputs>& region) const {
        if (!at.has_begun) at.whole = region[along];
        at.has_begun = true;
        model.begin(at.values, region);
        model.begin(at.errors, at.errors.domain.region); // It stays zero.
        box<inputs>& step = at.rises.domain.region;
        step.low[along] = step.high[along] =
            larger<double>(at.whole.width(), 0x1p-100); // far above any slack
        model.begin(at.rises, step);
    }

    constexpr bool propagate(progress& at, steps& budget) const {
        using changes = change_pass<decltype(at.values.graph)>;
        if (!model.propagate(at.values, budget, value_pass{.includes_real_function = true})) return false;
        return at.values.domain.overflow ||
               (model.propagate(at.rises, budget, changes{at.values.graph, change::derivative}) &&
                model.propagate(at.errors, budget, changes{at.values.graph, change::rounding_error}));
    }

    /// The real function runs between neighbouring `T`s too, so no gap may open between the parts.
    [[nodiscard]] constexpr split_point split(std::size_t input, interval range) const {
        const split_point where = halve<scalar>(range);
        return input == along && where.below != where.above ? split_point{range.high, range.low} : where;
    }

    [[nodiscard]] constexpr proof_problem check(const progress& at) const {
        if (at.values.domain.overflow || at.rises.domain.overflow || at.errors.domain.overflow)
            return proof_problem::overflow;
        const bool is_valid = along == property.input && model.categories(along) == 0 &&
                              is_below(ceiling<double>, property.tolerance) && property.tolerance >= 0;
        return is_valid ? proof_problem::none : proof_problem::bad_property;
    }

    constexpr box_status examine(progress& at, box<inputs>& region, typename base::box_bounds& margins,
                                 row<inputs>& scores) const {
        const double for_slope = times(property.tolerance, slope_share - own_error);
        const double for_rounding = times(property.tolerance, 1 - slope_share - own_error);
        const double rise = scaled(at.rises.ranges()[Output], property.direction).low;
        const double lowest =
            smaller(for_slope + rise, for_rounding - 2 * at.errors.ranges()[Output].magnitude());
        if (lowest >= 0 || at.whole.width() == 0) return box_status::closed;
        margins = {lowest, lowest};
        if (refutes(at, region)) return box_status::counterexample;
        score_inputs(at.values.domain, region, {}, scores);
        return box_status::open;
    }

private:
    /// Walks through the middle of the box and on to the ends of the whole range, looking for a drop.
    constexpr bool refutes(progress& at, const box<inputs>& region) const {
        const interval range = region[along];
        const interval wider = overlap(widened(range, 2 * range.width()), at.whole);
        local_row<scalar, inputs> x = centre_in(model, region);
        if (!this->limits.move_inside(model, x, region)) return false;
        double highest = -infinity;
        scalar peak{};
        const double stops[] = {at.whole.low, wider.low, range.low, range.high, wider.high, at.whole.high};
        for (const double stop : stops) {
            x.cells[along] = static_cast<scalar>(stop);
            if (!this->limits.admits(x)) continue;
            const auto y = model.run(x);
            const double height = times(property.direction, static_cast<double>(y[Output]));
            if (height >= highest) {
                highest = height;
                peak = x.cells[along];
            } else if (highest - height > property.tolerance) {
                base::refute(at, x, y, highest - height - property.tolerance);
                x.cells[along] = peak;
                at.answer.baseline.input = x;
                at.answer.baseline.output = model.run(x);
                return true;
            }
        }
        return false;
    }
};

} // namespace foregone::proving
