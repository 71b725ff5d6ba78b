#pragma once

/// The first look at the data: checks every value, and measures each column for a new model's scaling.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace foregone {

/// A job that stops at the first bad row. If it `Measures`, it also sums each column.
template <float_network Model, data_source Data, bool Measures>
struct survey {
    using T = typename Model::scalar;
    using S = typename Data::scalar;

    const Data& data;
    target_code<Model::outputs> code;
    S margin; ///< how far a target may lie beyond the reach of a squashing activation

    struct state {
        std::size_t row = 0;
        training_status status;
        column_sums<Measures ? Model::inputs : 1> inputs;
        column_sums<Measures ? Model::outputs : 1> targets;
    };

    static constexpr steps row_cost = 30 + 8 * steps{Data::inputs + Model::outputs};

    [[nodiscard]] constexpr state start() const { return {0, code.status, {}, {}}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.row == data.size() || !now.status;
    }

    constexpr void advance(state& now, steps budget) const {
        for (; budget > 0 && !done(now); budget -= row_cost, ++now.row) {
            const auto& row = data.rows[now.row];
            now.status = check(row, now.row);
            if constexpr (Measures)
                if (now.status) {
                    vector<S, Model::outputs> wanted;
                    code.write(row, wanted);
                    now.inputs.add(row.inputs);
                    now.targets.add(wanted);
                }
        }
    }

private:
    constexpr training_status check(const auto& row, std::size_t index) const {
        using last = output_activation<Model>;
        constexpr bool from_zero = ends_in_sigmoid<Model> || ends_in_softmax<Model>;
        const training_status status = check_row<T>(row, index, code.classifies ? data.classes.size() : 0);
        if constexpr (from_zero || std::is_same_v<last, tanh>)
            if (status && !code.classifies)
                if (const std::size_t column =
                        first_outside(row.targets, (from_zero ? 0 : -1) - margin, 1 + margin))
                    return {training_problem::target_out_of_range, index + 1, column};
        return status;
    }
};

} // namespace foregone
