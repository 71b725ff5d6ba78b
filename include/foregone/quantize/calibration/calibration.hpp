#pragma once

/// Calibration: the float model's forward pass over the data, with an observer that notes the range and the
/// mean of each signal.

#include <foregone/data/dataset.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/quantize/planning/plan.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

template <class Graph, std::size_t Signal>
using statistics_of = signal_statistics<Graph::wires.size(Signal), int8_plan_of<Graph>.periods[Signal]>;

template <class Model>
using input_statistics = statistics_of<typename Model::graph, 0>;

template <class Graph, std::size_t... Index>
boost::hana::basic_tuple<statistics_of<Graph, Index + 1>...>
    statistics_of_layers(std::index_sequence<Index...>);

template <float_network Model>
struct observations {
    input_statistics<Model> inputs{};
    decltype(statistics_of_layers<typename Model::graph>(std::make_index_sequence<Model::depth>{})) layers{};
    std::size_t rows = 0;
    std::size_t bad_row = 0; ///< counting from 1: a row on which some value was not finite
};

/// The range to which the inputs of each coding are clipped.
template <std::size_t Period>
struct input_limits {
    value_range of[Period]{};

    template <class T, std::size_t Inputs>
    [[nodiscard]] constexpr vector<double, Inputs> clip(const vector<T, Inputs>& x) const {
        vector<double, Inputs> inside;
        for (std::size_t i = 0; i < Inputs; ++i)
            inside.cells[i] =
                clamped(static_cast<double>(x.cells[i]), of[i % Period].low, of[i % Period].high);
        return inside;
    }
};

struct no_limits {
    [[nodiscard]] static constexpr const auto& clip(const auto& x) { return x; }
};

template <class Input, class... Nodes>
constexpr steps units_in(graph<Input, Nodes...>) {
    return steps{(Input::size + ... + Nodes::layer::outputs)};
}

template <float_network Model, data_source Data, class Limits = no_limits>
struct calibration {
    using scalar = typename Model::scalar;
    using state = observations<Model>;

    static constexpr steps observing_cost = 8, clipping_cost = std::is_same_v<Limits, no_limits> ? 0 : 6;
    static constexpr steps row_cost = forward_cost<Model> + clipping_cost * steps{Model::inputs} +
                                      observing_cost * units_in(typename Model::graph{});

    const Model& model;
    const Data& data;
    Limits limits;

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] constexpr bool done(const state& seen) const {
        return seen.rows == data.size() || seen.bad_row > 0;
    }

    constexpr void advance(state& seen, steps budget) const {
        const auto observe = [&]<class When>(auto index, When, const auto& rows, std::size_t count) {
            auto& units = boost::hana::at_c<index>(seen.layers);
            for (std::size_t r = 0; r < count; ++r)
                if constexpr (std::is_same_v<When, after_activation>)
                    units.add(rows[r].cells);
                else if (!widen(units, rows[r].cells, r, seen))
                    return false;
            return true;
        };
        for (; budget > 0 && !done(seen); budget -= row_cost * steps{batch}) {
            const std::size_t rows = smaller(batch, data.size() - seen.rows);
            scalar x[batch * Model::inputs], y[batch * Model::outputs];
            for (std::size_t r = 0, at = 0; r < rows; ++r) {
                const auto& row = data.rows[seen.rows + r];
                const auto& inputs = limits.clip(row.inputs);
                if (!widen(seen.inputs, inputs.cells, r, seen)) return;
                seen.inputs.add(inputs.cells);
                for (std::size_t i = 0; i < Model::inputs; ++i)
                    x[at++] = static_cast<scalar>(inputs.cells[i]);
            }
            forward_pass<batch, 0, Model::depth>(model, +x, +y, rows, observe);
            seen.rows += rows;
        }
    }

private:
    /// The evaluator's kernels are faster on several rows at once.
    static constexpr std::size_t batch = 16 * row_cost < slice_budget / 2 ? 16 : 1;

    /// For row r of the batch.
    static constexpr bool widen(auto& units, const auto& z, std::size_t r, state& seen) {
        if (!units.template widen<scalar>(z, seen.rows + r == 0)) seen.bad_row = seen.rows + r + 1;
        return seen.bad_row == 0;
    }
};

} // namespace foregone::detail
