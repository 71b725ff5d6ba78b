#pragma once

/// What the metrics count, row by row, in `double`.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone {

namespace detail {

/// Whether targets single out one class: they are shares that add up to 1, or one is 1 and the rest −1. A
/// single target is 1 for the second of two classes, and 0 or −1 for the first.
template <std::size_t Outputs>
constexpr bool marks_one_class(const vector<double, Outputs>& y) {
    if (Outputs == 1) return y[0] == 1 || y[0] == 0 || y[0] == -1;
    double shares = 0;
    for (const double target : y.cells) shares += target > 0 ? target : target == 0 || target == -1 ? 0 : 2;
    return math::magnitude(shares - 1) < 0.02_double;
}

template <std::size_t Outputs>
constexpr bool all_whole(const vector<double, Outputs>& y) {
    for (const double target : y.cells)
        if (math::magnitude(target) > 1e15_double ||
            target != static_cast<double>(static_cast<long long>(target)))
            return false;
    return true;
}

/// Outputs that are not finite predict nothing.
constexpr bool all_finite(const auto& a) {
    for (const auto output : a.cells)
        if (!math::is_finite(output)) return false;
    return true;
}

} // namespace detail

/// In each tally, `x` are a row's inputs, `y` its targets and `a` the outputs. One that cannot count every
/// kind of target has a function `admit`, which sees each row of plain numbers first.
///
/// One row cannot tell whether its targets 1, 0 pick a class or are two labels, so this counts in both ways,
/// and all rows together decide.
template <class Model>
struct accuracy_tally {
    std::size_t rows = 0, class_is_right = 0, all_are_right = 0;
    bool one_class_each = true, whole = true;

    /// To a quantity, an answer is not right or wrong, but only near or far.
    constexpr training_problem admit(const vector<double, Model::outputs>& y) {
        one_class_each = one_class_each && Model::outputs > 1 && detail::marks_one_class(y);
        whole = whole && detail::all_whole(y);
        return one_class_each || whole ? training_problem::none : training_problem::target_is_no_class;
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y,
                       bool classifies) {
        const auto a = model(x);
        ++rows;
        if (!detail::all_finite(a)) return;
        if (predicted_class(a) == predicted_class(y)) ++class_is_right;
        if (!classifies && rounds_to(a, y)) ++all_are_right;
    }

    static constexpr bool rounds_to(const auto& a, const vector<double, Model::outputs>& y) {
        for (std::size_t u = 0; u < Model::outputs; ++u)
            if (!(math::magnitude(static_cast<double>(a[u]) - y[u]) < 0.5)) return false;
        return true;
    }

    [[nodiscard]] constexpr double accuracy() const {
        return static_cast<double>(one_class_each ? class_is_right : all_are_right) /
               static_cast<double>(rows);
    }
};

template <class Model>
struct confusion_tally {
    static constexpr std::size_t classes = target_code<Model::outputs>::class_count;
    using counts = matrix<std::size_t, classes, classes>;

    counts confusion{};

    static constexpr training_problem admit(const vector<double, Model::outputs>& y) {
        return detail::marks_one_class(y) ? training_problem::none
               : detail::all_whole(y)     ? training_problem::not_one_class
                                          : training_problem::target_is_no_class;
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y, bool) {
        if (const auto a = model(x); detail::all_finite(a))
            ++confusion(predicted_class(y), predicted_class(a));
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
            if (!math::is_finite(squares[u])) return -squares[u];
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
            const auto values = output_values(model, cast<T>(x));
            total +=
                static_cast<double>(row_loss<output_activation<Model>>(kind, values.z, values.a, cast<T>(y)));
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
