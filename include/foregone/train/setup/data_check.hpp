#pragma once

/// The first look at the data: checks every value, and measures each column for a new model's scaling.

#include <foregone/data/dataset.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/setup/target_summary.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

enum class statistics { not_needed, gathered };

/// Steps for a row: a few calls, and the check and the sums of each value.
template <float_network Model>
inline constexpr steps data_check_cost = 30 + 8 * steps{Model::inputs + Model::outputs};
template <float_network Model>
    requires has_front<Model>
inline constexpr steps data_check_cost<Model> =
    data_check_cost<front_of<Model>> + forward_cost<front_of<Model>> + 8 * steps{Model::outputs};

/// A job that stops at the first row that a `Model` cannot learn under its `Loss`.
template <float_network Model, data_source Data, loss_function Loss,
          statistics Statistics = statistics::not_needed>
struct data_check {
    using S = typename Data::scalar;
    static constexpr bool gathers = Statistics == statistics::gathered;

    const Data& data;
    const target_encoding<Model::outputs>& encoding;

    struct state {
        std::size_t row = 0;
        training_status status;
        column_statistics<gathers ? Model::inputs : 1> inputs;
        column_statistics<gathers ? Model::outputs : 1> targets;
        double entropy = 0; ///< summed over the rows, of targets that are probabilities
        column_statistics<gathers && has_front<Model> ? body_inputs<Model> : 1>
            features; ///< what the front gives

        /// What the scaling sees.
        [[nodiscard]] constexpr const auto& of_body() const {
            if constexpr (has_front<Model>)
                return features;
            else
                return inputs;
        }
    };

    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.row == data.size() || !now.status;
    }

    constexpr void advance(state& now, steps budget) const {
        const std::size_t size = data.size(), classes = encoding.classifies ? data.classes.size() : 0;
        for (; budget > 0 && now.row < size; budget -= data_check_cost<Model>, ++now.row) {
            const auto& row = data.rows[now.row];
            if (const training_status status = check(row, now.row, classes); !status)
                return void(now.status = status);
            if constexpr (gathers) {
                vector<S, Model::outputs> y;
                encoding.write(row, y);
                now.inputs.add(row.inputs);
                if constexpr (has_front<Model>) now.features.add(front_of<Model>{}(row.inputs));
                now.targets.add(y);
                if constexpr (logit_loss<Loss>)
                    for (std::size_t u = 0; classes == 0 && u < Model::outputs; ++u, budget -= entropy_cost)
                        now.entropy += entropy_term<Model>(static_cast<double>(y.cells[u]));
            }
        }
    }

private:
    static constexpr steps entropy_cost = 60; ///< two logarithms

    /// How far a target may lie beyond the reach of a squashing activation. A loss of probabilities would
    /// fall for ever; to another one, up to half a unit is noise.
    static constexpr S margin = logit_loss<Loss> ? S{0} : S{0.5};

    static constexpr training_status check(const auto& row, std::size_t index, std::size_t classes) {
        constexpr bool from_zero = ends_in_sigmoid<Model> || ends_in_softmax<Model>;
        const training_status status = check_row<typename Model::scalar, Model>(row, index, classes);
        if constexpr (from_zero || std::is_same_v<output_activation<Model>, tanh>)
            if (classes == 0 && status)
                if (const std::size_t column =
                        first_outside(row.targets, (from_zero ? 0 : -1) - margin, 1 + margin))
                    return {training_problem::target_out_of_range, index + 1, column};
        return status;
    }
};

} // namespace foregone
