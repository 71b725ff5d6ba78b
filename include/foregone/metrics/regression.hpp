#pragma once

/// The accumulators that measure how far outputs lie from their targets. They add up in `double`.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/model/output_layer.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

template <class Model>
struct error_accumulator {
    using value_type = double;
    using options = option_kinds<>;

    column_statistics<Model::outputs> targets;
    double squares[Model::outputs]{};
    double largest = 0;

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y) {
        const auto a = answer_of(model, x);
        targets.add(y);
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double miss = math::magnitude(a.in_units(u) - y.cells[u]);
            squares[u] += FOREGONE_UNFUSED(miss * miss);
            if (!math::is_finite(miss) || miss > largest) largest = miss;
        }
    }

    [[nodiscard]] constexpr double largest_error() const { return largest; }

    [[nodiscard]] constexpr double rmse() const {
        double total = 0;
        for (const double sum : squares) total += sum;
        return math::sqrt(total / static_cast<double>(targets.rows) / Model::outputs);
    }

    /// A constant target counts as 1 if it is met exactly, and else as 0.
    [[nodiscard]] constexpr double r_squared() const {
        double total = 0;
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double spread = targets.variance(u) * static_cast<double>(targets.rows);
            if (!math::is_finite(squares[u])) return -squares[u];
            total += spread > 0 ? 1 - squares[u] / spread : squares[u] == 0 ? 1 : 0;
        }
        return total / Model::outputs;
    }
};

template <float_network Model, class... Options>
struct loss_accumulator {
    using natural = natural_loss<output_activation<Model>>;
    using Loss = std::remove_cvref_t<decltype(pick<any_loss>(std::declval<Options>()..., natural{}))>;
    using value_type = double;
    using options = option_kinds<any_loss>;

    Loss function{};
    double total = 0;
    std::size_t rows = 0;

    static constexpr Loss settings_for(const Model& /*model*/, const auto& /*data*/, bool /*classifies*/,
                                       const Options&... given) {
        return pick<any_loss>(given..., natural{});
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y) {
        using T = typename Model::scalar;
        using activation = output_activation<Model>;
        if constexpr (loss_for<Loss, activation>) {
            const auto values = output_values(model, cast<T>(x));
            total += static_cast<double>(row_loss<activation>(function, values.z, values.a, cast<T>(y)));
        } else {
            refuse(error<loss_does_not_suit_output<Loss, activation>>);
        }
        ++rows;
    }

    [[nodiscard]] constexpr double loss() const {
        return total / static_cast<double>(loss_divisor<Loss>(rows, Model::outputs));
    }
};

} // namespace foregone
