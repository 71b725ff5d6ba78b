#pragma once

/// Running a model over data, as a resumable job that hands each row to a tally.

#include <foregone/data/dataset.hpp>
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

template <class Tally>
struct [[nodiscard]] scored : training_status {
    Tally tally;
    std::size_t rows = 0;
};

struct no_settings {};

/// The tally starts as `Tally{settings}`, or empty.
template <predictor Model, data_source Data, class Tally, class Settings = no_settings>
struct scoring {
    using T = typename decltype(std::declval<Model>()(vector<float, Model::inputs>{}))::value_type;

    static constexpr steps row_cost =
        forward_cost<Model> + 6 * steps{Model::inputs} + 40 * steps{Model::outputs};

    const Model& model;
    const Data& data;
    Settings settings{};
    target_code<Model::outputs> code = code_targets<Model>(names_of(model), classes_of(model), data);

    [[nodiscard]] constexpr scored<Tally> start() const {
        if constexpr (std::is_same_v<Settings, no_settings>)
            return {code.status, {}};
        else
            return {code.status, {settings}};
    }
    [[nodiscard]] constexpr bool done(const scored<Tally>& now) const {
        return !now || now.rows == data.size();
    }

    constexpr void advance(scored<Tally>& now, steps budget) const {
        training_status& status = now;
        // No row is begun without the budget for it, except the first of a slice.
        for (budget = budget < row_cost ? row_cost : budget; budget >= row_cost && !done(now);
             budget -= row_cost, ++now.rows) {
            const auto& row = data.rows[now.rows];
            status = check_row<T>(row, now.rows, code.classifies ? data.classes.size() : 0);
            if (!status) return;
            vector<double, Model::outputs> wanted;
            code.write(row, wanted);
            if constexpr (requires { now.tally.admit(wanted); })
                if (!code.classifies)
                    if (const training_problem found = now.tally.admit(wanted);
                        found != training_problem::none) {
                        status = {found, now.rows + 1};
                        return;
                    }
            now.tally.add(model, row.inputs, wanted, code.classifies);
        }
    }
};

/// A tally of all rows, or the reason why there is none.
template <class Tally, predictor Model, data_source Data, class... Settings>
constexpr scored<Tally> score(const Model& model, const Data& data, const Settings&... settings) {
    if constexpr (constexpr auto mistake = width_mistake<Model, Data>(); a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return {{}, {settings...}};
    } else {
        return run_whole(scoring<Model, Data, Tally, Settings...>{model, data, settings...});
    }
}

} // namespace foregone
