#pragma once

/// Linear relaxation, as in CROWN and DeepPoly.
///
/// A model is a chain of stages. Given ranges for its inputs, a stage `relax`es into linear inequalities
/// between its inputs and outputs. It can then `pull` any weighted sum of its outputs back to a weighted sum
/// of its inputs that is no greater. Pulling all the way gives a plane over the model's inputs, in which
/// paths that cancel have cancelled. The planes of single units tighten the ranges that the next stage
/// relaxes over.

#include <foregone/prove/propagate/linear_bound.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// One box, and what is learnt about it on the way.
template <std::size_t Inputs>
struct survey {
    box<Inputs> region{};
    row<Inputs> blame{}; ///< How much each input has to do with the units that bend.
    bool overflow = false;
};

/// A stage whose `relax` takes one unit at a time, so that it fits into slices however wide it is. Its
/// `unit_cost` is the worst case, where the `relax_cost` of any stage is the usual one for all its units.
template <class Stage>
concept relaxes_by_unit = requires(const Stage& stage) { stage.unit_cost; };

/// A pass that bounds values. A `sharp` one may use what holds for rounded arithmetic only.
struct value_pass {
    bool sharp = true;

    [[nodiscard]] constexpr value_pass before() const { return *this; }

    constexpr bool relax(const auto& stage, auto& link) const {
        return stage.relax(link.before.ranges, link.ranges, link.relaxed, sharp);
    }
    static constexpr bool relax(const auto& stage, auto& link, std::size_t unit) {
        return stage.relax(unit, link.before.ranges, link.ranges, link.relaxed);
    }
};

/// A pass that bounds the change between two runs whose `values` are already bounded. If `rounded`, the
/// second run has rounding errors that the first has not.
template <class State>
struct change_pass {
    const State& values;
    bool rounded;

    [[nodiscard]] constexpr auto before() const {
        return change_pass<decltype(values.before)>{values.before, rounded};
    }

    constexpr bool relax(const auto& stage, auto& link, auto... unit) const {
        stage.relax_change(unit..., values.before.ranges, values.relaxed, link.before.ranges, link.ranges,
                           link.relaxed, rounded);
        return true;
    }
};

/// The empty chain.
template <std::size_t Inputs>
struct source {
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t outputs = Inputs;
    static constexpr std::size_t values = Inputs;
    static constexpr std::size_t weight_count = 0;
    static constexpr bool mixes = false;
    static constexpr steps pull_cost = 5 * Inputs;
    static constexpr steps settle_cost = 4 * Inputs;
    static constexpr steps dearest_stage = 0;
    static constexpr double gain = 1;

    struct state {
        interval ranges[Inputs];
    };

    constexpr explicit source(const auto& /*model*/) {}

    static constexpr void restart(state& /*at*/) {}

    static constexpr bool settle(state& at, survey<Inputs>& site, const auto&, const auto&, steps&) {
        for (std::size_t i = 0; i < Inputs; ++i) at.ranges[i] = site.region[i];
        return true;
    }

    static constexpr void pull(const state& /*at*/, const row<Inputs>& weights, plane<Inputs>& bound) {
        bound.slopes = weights;
    }
};

template <class Stage>
inline constexpr std::size_t weights_in = 0;
template <class Stage>
    requires requires { Stage::weight_count; }
inline constexpr std::size_t weights_in<Stage> = Stage::weight_count;

/// Stands for the stage after the last.
struct no_stage {};

/// A chain with one more stage, which is built from layer `Index` of the model.
template <class Before, class Stage, std::size_t Index>
struct link {
    static constexpr std::size_t inputs = Before::inputs;
    static constexpr std::size_t outputs = Stage::outputs;
    static constexpr std::size_t values = Before::values + outputs;
    static constexpr std::size_t weight_count = Before::weight_count + weights_in<Stage>;
    static constexpr bool mixes = Before::mixes || Stage::mixes;
    static constexpr steps pull_cost = Before::pull_cost + 8 + steps{Stage::pull_cost};
    static constexpr steps tighten_cost = 60 + Before::pull_cost + steps{3 * Stage::inputs + 15 * inputs};
    static constexpr steps settle_cost = Before::settle_cost + steps{Stage::relax_cost} +
                                         (Stage::mixes ? 2 * steps{outputs} * tighten_cost : 0);
    static constexpr steps dearest_stage =
        larger(Before::dearest_stage, relaxes_by_unit<Stage> ? steps{0} : steps{Stage::relax_cost});

    struct state {
        typename Before::state before;
        typename Stage::relaxation relaxed;
        interval ranges[outputs];
        std::size_t relaxed_units;
        bool is_relaxed;
        std::size_t tightened;
    };

    Before before;
    Stage stage;
    double gain; ///< The most that pulling can multiply weights by; infinite if that is too much.

    constexpr explicit link(const auto& model)
        : before(model), stage(model.template layer<Index>()),
          gain(before.gain <= ceiling<double> && stage.gain <= ceiling<double>
                   ? before.gain * larger<double>(1, stage.gain)
                   : infinity) {}

    static constexpr void restart(state& at) {
        Before::restart(at.before);
        at.relaxed_units = 0;
        at.is_relaxed = false;
        at.tightened = 0;
    }

    /// Works towards the ranges of every stage, and says whether it has them all, or has met overflow.
    constexpr bool settle(state& at, survey<inputs>& site, const auto& pass, const auto& next,
                          steps& budget) const {
        if (!at.is_relaxed) {
            if (!before.settle(at.before, site, pass.before(), stage, budget)) return false;
            if (site.overflow) return true;
            if constexpr (relaxes_by_unit<Stage>) {
                for (; at.relaxed_units < outputs && !site.overflow; budget -= stage.unit_cost) {
                    if (budget <= 0) return false;
                    site.overflow = !pass.relax(stage, at, at.relaxed_units++);
                }
            } else {
                if (budget <= 0) return false;
                budget -= steps{Stage::relax_cost};
                site.overflow = !pass.relax(stage, at);
            }
            for (std::size_t u = 0; u < outputs && !site.overflow; ++u)
                site.overflow = at.ranges[u].magnitude() > ceiling<double>;
            if (site.overflow) return true;
            at.is_relaxed = true;
        }
        if constexpr (Stage::mixes)
            for (; at.tightened < outputs; ++at.tightened) {
                if (budget <= 0) return false;
                budget -= 2 * tighten_cost;
                if constexpr (requires {
                                  pass.sharp;
                                  next.bends(0, interval{});
                              })
                    tighten_for(next, at, site, at.tightened);
                else
                    tighten(at, site, at.tightened);
            }
        return true;
    }

    /// Adds to `bound` a plane that is nowhere above weights·outputs.
    constexpr void pull(const state& at, const row<outputs>& weights, plane<inputs>& bound) const {
        row<Stage::inputs> earlier;
        bound.offset += stage.pull(at.relaxed, weights, earlier);
        before.pull(at.before, earlier, bound);
    }

private:
    /// Narrows the top of a unit's range if `sign` is −1, or the bottom if it is 1, and gives the plane that
    /// did.
    constexpr plane<inputs> narrow(state& at, const box<inputs>& region, std::size_t unit,
                                   double sign) const {
        plane<inputs> bound;
        if constexpr (requires { &Stage::pull_unit; }) {
            row<Stage::inputs> earlier;
            bound.offset = stage.pull_unit(at.relaxed, unit, sign, earlier);
            before.pull(at.before, earlier, bound);
        } else {
            row<outputs> weights{};
            weights.cells[unit] = sign;
            pull(at, weights, bound);
        }
        interval& range = at.ranges[unit];
        if (sign < 0)
            range.high = smaller(range.high, -bound.floor(region));
        else
            range.low = larger(range.low, bound.floor(region));
        return bound;
    }

    constexpr void tighten(state& at, survey<inputs>& site, std::size_t unit) const {
        narrow(at, site.region, unit, -1);
        narrow(at, site.region, unit, 1).share_out(site.region, 0x1p-10, site.blame);
    }

    /// A unit that the next stage maps to a constant needs no more work, and most ReLUs in a small box are
    /// such. Before the first mixing, intervals are already exact.
    constexpr void tighten_for(const auto& next, state& at, survey<inputs>& site, std::size_t unit) const {
        const interval& range = at.ranges[unit];
        if (Before::mixes ? next.is_level(unit, range) : !next.bends(unit, range)) return;
        const plane<inputs> above = narrow(at, site.region, unit, -1);
        if (next.is_level(unit, range)) return;
        const plane<inputs> below = Before::mixes ? narrow(at, site.region, unit, 1) : above;
        if (!next.bends(unit, range)) return;
        above.share_out(site.region, 1, site.blame);
        below.share_out(site.region, 1, site.blame);
    }
};

} // namespace foregone::proving
