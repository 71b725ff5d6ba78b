#pragma once

/// Scoring a model on data, as a resumable job. For each row it
///
/// 1. checks the values, and stops at the first that the model cannot take;
/// 2. writes down the targets y, one-hot for a class;
/// 3. calls `add(model, x, y)` of an *accumulator*, which runs the model and adds the row to its sums.
///
/// An accumulator that cannot count every kind of target has `check_numbers(y)`, which is shown each row of
/// plain numbers first. Its metrics are member functions that give its `value_type`.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// Anything that can be scored: a float model, or a quantised one.
template <class Model>
concept predictor = requires(const Model& model, const vector<float, Model::inputs>& x) {
    { model(x)[Model::outputs - 1] };
    Model::multiply_accumulates;
};

template <class Accumulator>
struct [[nodiscard]] scored : training_status {
    Accumulator sums;
    std::size_t rows = 0;
};

struct no_settings {};

/// The accumulator starts as `Accumulator{settings}`, or empty.
template <predictor Model, data_source Data, class Accumulator, class Settings = no_settings>
struct scoring {
    using T = typename decltype(std::declval<Model>()(vector<float, Model::inputs>{}))::value_type;
    using state = scored<Accumulator>;

    /// The forward pass, the check of each input, and each output's check, target and sums.
    static constexpr steps row_cost =
        forward_cost<Model> + 6 * steps{Model::inputs} + 40 * steps{Model::outputs};

    const Model& model;
    const Data& data;
    Settings settings{};
    target_encoding<Model::outputs> encoding =
        encode_targets<Model>(names_of(model), classes_of(model), data);

    [[nodiscard]] constexpr state start() const {
        if constexpr (std::is_same_v<Settings, no_settings>)
            return {encoding.status, {}};
        else
            return {encoding.status, {settings}};
    }
    [[nodiscard]] constexpr bool done(const state& now) const { return !now || now.rows == data.size(); }

    constexpr void advance(state& now, steps budget) const {
        const std::size_t size = data.size(), classes = encoding.classifies ? data.classes.size() : 0;
        // No row is begun without the budget for it, except the first of a slice.
        do {
            const auto& row = data.rows[now.rows];
            training_status status = check_row<T>(row, now.rows, classes);
            vector<double, Model::outputs> y;
            if (status) encoding.write(row, y);
            if constexpr (requires { now.sums.check_numbers(y); })
                if (classes == 0 && status) status = {now.sums.check_numbers(y), now.rows + 1};
            if (!status) return void(static_cast<training_status&>(now) = status);
            now.sums.add(model, row.inputs, y);
        } while (++now.rows < size && (budget -= row_cost) >= row_cost);
    }
};

/// The sums over all rows, or the reason why there are none.
template <class Accumulator, predictor Model, data_source Data, class... Settings>
constexpr scored<Accumulator> score(const Model& model, const Data& data, const Settings&... settings) {
    if constexpr (constexpr auto mistake = width_mistake<Model, Data>(); a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return {{}, {settings...}};
    } else {
        return run_whole(scoring<Model, Data, Accumulator, Settings...>{model, data, settings...});
    }
}

namespace detail {

/// A metric in round brackets. Data that does not fit gives NaN, or counts of zero.
template <class Metric, class Accumulator, class Value = typename Accumulator::value_type>
constexpr Value metric_value(const auto&... arguments) {
    auto storage = kernels::make_local([&] { return score<Accumulator>(arguments...); });
    const scored<Accumulator>& result = storage;
    if (result) return Metric::read(result.sums);
    if constexpr (std::is_floating_point_v<Value>)
        return math::not_a_number<Value>;
    else
        return {};
}

} // namespace detail

} // namespace foregone
