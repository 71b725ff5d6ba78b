#pragma once

/// The first look at the data: checks every value, and measures each column for a new model's scaling.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/status.hpp>
#include <foregone/train/targets.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace foregone {

/// Sums are taken from the first row's values, so that a large offset cancels before anything is squared.
template <std::size_t Width>
struct column_sums {
    double origin[Width]{};
    double sum[Width]{};
    double squares[Width]{};
    std::size_t rows = 0;

    template <class S>
    constexpr void add(const vector<S, Width>& row) {
        if (rows++ == 0)
            for (std::size_t c = 0; c < Width; ++c) origin[c] = static_cast<double>(row.cells[c]);
        for (std::size_t c = 0; c < Width; ++c)
            if (const double away = static_cast<double>(row.cells[c]) - origin[c]; away != 0) {
                sum[c] += away;
                squares[c] += FOREGONE_UNFUSED(away * away);
            }
    }

    [[nodiscard]] constexpr double mean(std::size_t c) const {
        return origin[c] + sum[c] / static_cast<double>(rows);
    }

    [[nodiscard]] constexpr double variance(std::size_t c) const {
        const auto count = static_cast<double>(rows);
        const double spread = (squares[c] - sum[c] * sum[c] / count) / count;
        return spread > 0 ? spread : 0;
    }

    /// The standard deviation of values of type `S`, or zero if they differ by rounding alone. In a `float`
    /// that is the last bit. A `double` has bits to spare for the arithmetic that made it, and is given five.
    template <class S>
    [[nodiscard]] constexpr double deviation(std::size_t c) const {
        constexpr double noise =
            static_cast<double>(std::numeric_limits<S>::epsilon()) * (sizeof(S) == 4 ? 0.5 : 16);
        const double found = math::sqrt(variance(c));
        return found > noise * math::magnitude(mean(c)) ? found : 0;
    }
};

/// The first column of a row that is not within the limits, counted from 1, or 0.
template <class S, std::size_t Width>
constexpr std::size_t first_outside(const vector<S, Width> row, S low, S high) {
    for (std::size_t c = 0; c < Width; ++c)
        if (!math::is_finite(row.cells[c]) || row.cells[c] < low || row.cells[c] > high) return c + 1;
    return 0;
}

/// Checks that a row can be rounded to `T` and worked with, and that it has one of the `classes`, if any.
template <class T, class S, std::size_t Inputs, std::size_t Targets>
constexpr training_status check_row(const example<S, Inputs, Targets>& row, std::size_t index,
                                    std::size_t classes) {
    constexpr S limit = sizeof(T) == 4 || sizeof(S) == 4 ? S(1e37F) : static_cast<S>(1e140L);
    if (const std::size_t column = first_outside(row.inputs, -limit, limit))
        return {training_problem::input_out_of_range, index + 1, column};
    if (const std::size_t column = first_outside(row.targets, -limit, limit))
        return {training_problem::target_out_of_range, index + 1, column};
    if (classes > 0 && row.label >= classes) return {training_problem::target_out_of_range, index + 1, 1};
    return {};
}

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
