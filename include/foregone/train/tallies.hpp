#pragma once

/// What the metrics count, row by row, in `double`.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/support/real.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/losses.hpp>
#include <foregone/train/survey.hpp>
#include <foregone/train/targets.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>

namespace foregone {

/// For `accuracy` and `confusion`. In each tally, `x` are a row's inputs, `y` its targets and `a` the
/// outputs.
template <class Model>
struct class_tally {
    static constexpr std::size_t classes = target_code<Model::outputs>::class_count;
    using counts = matrix<std::size_t, classes, classes>;

    counts confusion{};
    std::size_t right = 0;
    std::size_t rows = 0;

    /// Whether targets single out one class: they are shares that add up to 1, or one is 1 and the rest −1.
    static constexpr bool one_of_many(const vector<double, Model::outputs>& y) {
        if (Model::outputs == 1) return false;
        double shares = 0;
        for (const double target : y.cells)
            shares += target > 0 ? target : target == 0 || target == -1 ? 0 : 2;
        return math::magnitude(shares - 1) < 0.02_double;
    }

    /// Whether an answer to these targets can be right or wrong. To a quantity it is only near or far.
    static constexpr bool can_count(const vector<double, Model::outputs>& y) {
        for (const double target : y.cells)
            if (math::magnitude(target) > 1e15_double ||
                target != static_cast<double>(static_cast<long long>(target)))
                return one_of_many(y);
        return true;
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y,
                       bool classifies) {
        const auto a = model(x);
        const std::size_t truth = predicted_class(y), answer = predicted_class(a);
        ++confusion(truth, answer);
        ++rows;
        if (classifies || one_of_many(y) ? truth == answer : rounds_to(a, y)) ++right;
    }

    static constexpr bool rounds_to(const auto& a, const vector<double, Model::outputs>& y) {
        for (std::size_t u = 0; u < Model::outputs; ++u)
            if (!(math::magnitude(static_cast<double>(a[u]) - y[u]) < 0.5)) return false;
        return true;
    }

    [[nodiscard]] constexpr double accuracy() const {
        return static_cast<double>(right) / static_cast<double>(rows);
    }
};

/// For `rmse`, `largest_error` and `r_squared`.
template <class Model>
struct error_tally {
    column_sums<Model::outputs> targets;
    double squares[Model::outputs]{};
    double largest = 0;

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y, bool) {
        const auto a = model(x);
        targets.add(y);
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double miss = math::magnitude(static_cast<double>(a.cells[u]) - y.cells[u]);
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
            total += spread > 0 ? 1 - squares[u] / spread : squares[u] == 0 ? 1 : 0;
        }
        return total / Model::outputs;
    }
};

template <float_network Model, loss_function Loss = natural_loss<output_activation<Model>>>
struct loss_tally {
    using T = typename Model::scalar;

    Loss kind{};
    double total = 0;
    std::size_t rows = 0;

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y, bool) {
        if constexpr (loss_for<Loss, output_activation<Model>>) {
            constexpr std::size_t last = Model::depth - 1;
            const auto values =
                evaluate(model.template layer<last>(), through_layers<0, last>(model, cast<T>(x)));
            const vector<T, Model::outputs> z[] = {values.z}, a[] = {values.a};
            vector<T, Model::outputs> unused_gradient[1];
            pass<T, 1, Model::outputs> one{.targets = {cast<T>(y)}};
            measure<output_activation<Model>>(kind, z, a, unused_gradient, one);
            total += static_cast<double>(one.loss);
        } else {
            refuse(error<loss_does_not_suit_output<Loss, output_activation<Model>>>);
        }
        ++rows;
    }

    [[nodiscard]] constexpr double loss() const {
        return total / static_cast<double>(loss_divisor<Loss>(rows, Model::outputs));
    }
};

} // namespace foregone
