#pragma once

#include <foregone/prove/propagate/lowering.hpp>
#include <foregone/prove/propagate/relaxed_graph.hpp>

#include <cstddef>

namespace foregone::proving {

/// Where a range is split: the end of the lower part, and the start of the upper.
struct cut {
    double below;
    double above;
};

/// The parts share their middle, unless there is no `T` between the ends.
template <class T>
constexpr cut halve(interval range) {
    const double middle = nearest<T>(range.middle());
    return middle > range.low && middle < range.high ? cut{middle, middle} : cut{range.low, range.high};
}

/// The weights that take one output from another.
template <std::size_t Outputs>
constexpr row<Outputs> contest(std::size_t winner, std::size_t loser) {
    row<Outputs> weights{};
    weights.cells[winner] = 1;
    weights.cells[loser] = -1;
    return weights;
}

/// All that a search knows of a model: it can be run at a point, bounded over a box, and asked where to
/// split.
template <class Model>
struct enclosure;

template <class Model, class Chain, class T = typename Model::scalar>
struct chain_enclosure {
    using chain = Chain;
    using scalar = T;
    static constexpr std::size_t inputs = Model::inputs;
    static constexpr std::size_t outputs = Model::outputs;
    static constexpr std::size_t weight_count = chain::weight_count;
    static constexpr std::size_t value_count = chain::values;
    static constexpr steps settle_cost = chain::settle_cost;
    static constexpr steps dearest_stage = chain::dearest_stage;
    static constexpr steps pull_cost = chain::pull_cost + 20 * steps{inputs};
    static constexpr steps run_cost = chain::pull_cost + 25 * steps{chain::values};

    struct state {
        survey<inputs> site;
        typename chain::state links;

        [[nodiscard]] constexpr const interval* ranges() const { return links.ranges; }
    };

    const Model* model;
    chain stages;

    constexpr chain_enclosure(const Model& source, const auto& layers) : model(&source), stages(layers) {}

    constexpr void begin(state& at, const box<inputs>& region) const {
        at.site = {region, {}, stages.gain > ceiling<double>};
        chain::restart(at.links);
    }

    template <class Pass = value_pass>
    constexpr bool settle(state& at, steps& budget, const Pass& pass = {}) const {
        return at.site.overflow || stages.settle(at.links, at.site, pass, no_stage{}, budget);
    }

    [[nodiscard]] constexpr vector<scalar, outputs> run(const vector<scalar, inputs>& x) const {
        return (*model)(x);
    }

    /// A plane that is nowhere above weights·outputs.
    [[nodiscard]] constexpr plane<inputs> below(const state& at, const row<outputs>& weights) const {
        plane<inputs> bound;
        stages.pull(at.links, weights, bound);
        return bound;
    }

    /// A plane that is above zero only where output `winner` is greater than output `loser`.
    [[nodiscard]] constexpr plane<inputs> lead(const state& at, std::size_t winner, std::size_t loser) const {
        const row<outputs> weights = contest<outputs>(winner, loser);
        if constexpr (requires { stages.stage.lead_to_win(interval{}); }) {
            if (const double needed = stages.stage.lead_to_win(at.links.before.ranges[winner]);
                needed < infinity) {
                plane<inputs> bound{{}, -needed};
                stages.before.pull(at.links.before, weights, bound);
                return bound;
            }
        }
        return below(at, weights);
    }
};

template <float_network Model>
struct enclosure<Model> : chain_enclosure<Model, typename decltype(lower<Model>())::type> {
    constexpr explicit enclosure(const Model& source) : enclosure::chain_enclosure(source, source) {}

    /// Whether the model treats all of `range` alike.
    static constexpr bool is_point(std::size_t /*input*/, interval range) { return range.low == range.high; }

    /// If splitting cannot help, the lower part is the whole range.
    static constexpr cut split(std::size_t /*input*/, interval range) {
        return halve<typename Model::scalar>(range);
    }
};

/// Whether running the model once says everything about `region`.
template <class Model, std::size_t Inputs>
constexpr bool is_point(const enclosure<Model>& model, const box<Inputs>& region) {
    for (std::size_t i = 0; i < Inputs; ++i)
        if (!model.is_point(i, region[i])) return false;
    return true;
}

} // namespace foregone::proving
