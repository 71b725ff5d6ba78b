#pragma once

/// Scoring a model on data, as a resumable job. For each row it
///
/// 1. checks the values, and stops at the first that the model cannot take;
/// 2. writes down the targets y, one-hot for a class;
/// 3. calls `add(model, x, y)` of an *accumulator*, which runs the model and adds the row to its sums.
///
/// An accumulator's metrics are member functions that give its `value_type`. It lists the kinds of `options`
/// that it takes, and if there are any, its first member is what `settings_for` makes of them. It can name a
/// problem at three times: in `check_settings(settings)` at the start, in `check_numbers(y)` before each row
/// of plain numbers, and in `check_totals()` at the end. If it `ignores_targets`, the data may have any, and
/// y is 0.

#include <foregone/data/arguments.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

template <class Accumulator>
struct [[nodiscard]] scored : training_status {
    Accumulator sums;
    std::size_t rows = 0;
};

template <class Accumulator>
concept reads_targets = !requires { requires Accumulator::ignores_targets; };

template <predictor Model, data_source Data, class Accumulator, class Settings = not_given>
struct scoring {
    using state = scored<Accumulator>;

    /// The forward pass, the check of each input, and each output's check, target and sums.
    static constexpr steps row_cost = forward_cost<Model> +
                                      (takes_readings<Model> ? 16 : 6) * steps{Model::inputs} +
                                      40 * steps{Model::outputs};

    const Model& model;
    const Data& data;
    target_encoding<Model::outputs> encoding;
    double input_scale = unscaled;
    Settings settings{};

    [[nodiscard]] constexpr state start() const {
        if constexpr (std::is_same_v<Settings, not_given>)
            return {encoding.status, {}};
        else if constexpr (requires { Accumulator::check_settings(settings); })
            return {encoding.status ? training_status{Accumulator::check_settings(settings)}
                                    : encoding.status,
                    {settings}};
        else
            return {encoding.status, {settings}};
    }
    [[nodiscard]] constexpr bool done(const state& now) const { return !now || now.rows == data.size(); }

    constexpr void advance(state& now, steps budget) const {
        const auto add = [&](const auto& x, const auto& y) { now.sums.add(model, x, y); };
        // No row is begun without the budget for it, except the first of a slice.
        do {
            if (const training_status status = visit_row(now.rows, now.sums, add); !status)
                return void(static_cast<training_status&>(now) = status);
        } while (++now.rows < data.size() && (budget -= row_cost) >= row_cost);
        if constexpr (requires { now.sums.check_totals(); })
            if (now.rows == data.size()) now.problem = now.sums.check_totals();
    }

    /// Steps 1 and 2 for one row, and then `visit(x, y)`.
    constexpr training_status visit_row(std::size_t index, auto& sums, const auto& visit) const {
        const std::size_t classes = encoding.classifies ? data.classes.size() : 0;
        const auto& row = data.rows[index];
        if (const training_status status = check_row<output_of<Model>, Model>(row, index, classes); !status)
            return status;
        vector<double, Model::outputs> y{};
        if constexpr (reads_targets<Accumulator>) encoding.write(row, y);
        if constexpr (requires { sums.check_numbers(y); })
            if (const training_status status{classes == 0 ? sums.check_numbers(y) : training_problem::none,
                                             index + 1};
                !status)
                return status;
        if constexpr (takes_readings<Model>) {
            vector<std::int32_t, Model::inputs> readings;
            if (const training_status status = to_readings<Model>(row.inputs, index, input_scale, readings);
                !status)
                return status;
            visit(readings, y);
        } else {
            visit(row.inputs, y);
        }
        return {};
    }
};

namespace detail {

/// The `error` for what the types of a call show to be wrong, or `nullptr`.
template <class Accumulator, class Model, class Data, class... Options>
constexpr auto scoring_mistake() {
    if constexpr (a_mistake<decltype(width_mistake<Model, Data>())>)
        return width_mistake<Model, Data>();
    else
        return metric_option_mistake<Accumulator, Model, Options...>();
}

/// A detector has no classes of its own. Where those of the data have names, the option says which is the
/// anomaly.
template <class Model, class Data, class Option>
constexpr target_encoding<1> encode_anomalies(const Model& model, const Data& data, const Option& option) {
    auto encoding = encode_targets<Model>({names_of(model).inputs}, no_classes{}, data);
    if (!encoding.status || !encoding.classifies) return encoding;
    if constexpr (any_class::includes<Option>) {
        const std::size_t anomaly = find_class(data.classes, option);
        return {{anomaly == no_such_class ? training_problem::no_such_class : training_problem::none},
                true,
                {anomaly == 0, anomaly == 1}};
    } else {
        return {{training_problem::class_not_chosen}};
    }
}

template <class Accumulator, class Model, class Data>
constexpr target_encoding<Model::outputs> encoding_for(const Model& model, const Data& data,
                                                       const auto&... options) {
    if constexpr (!reads_targets<Accumulator>)
        return {check_inputs<Model>(names_of(model), data)};
    else if constexpr (gives_verdict<Model>)
        return encode_anomalies(model, data, pick<any_class>(options..., not_given{}));
    else
        return encode_targets<Model>(names_of(model), classes_of(model), data);
}

template <class Accumulator, class Model, class Data, class... Options>
constexpr auto scoring_for(const Model& model, const Data& data, const Options&... options) {
    auto encoding = encoding_for<Accumulator>(model, data, options...);
    const double scale = pick<exactly<scales>>(options..., scales{unscaled}).inputs;
    if (const bool sensible = scale > 0 && scale <= 1e9;
        times_given<exactly<scales>, Options...> > 0 && !sensible)
        encoding.status = {training_problem::not_a_reading};
    if constexpr (std::is_same_v<typename Accumulator::options, option_kinds<>>) {
        return scoring<Model, Data, Accumulator>{model, data, encoding, scale};
    } else {
        const auto settings = Accumulator::settings_for(model, data, encoding.classifies, options...);
        return scoring<Model, Data, Accumulator, decltype(settings)>{model, data, encoding, scale, settings};
    }
}

} // namespace detail

} // namespace foregone
