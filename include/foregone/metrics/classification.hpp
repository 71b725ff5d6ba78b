#pragma once

/// The accumulators that count right and wrong classes. scoring.hpp says what an accumulator is.

#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>

namespace foregone {

namespace detail {

/// Whether targets single out one class: they are shares that add up to 1, or one is 1 and the rest −1. A
/// single target is 1 for the second of two classes, and 0 or −1 for the first.
template <std::size_t Outputs>
constexpr bool marks_one_class(const vector<double, Outputs>& y) {
    constexpr double tolerance = 0.02_double; // four shares that were each rounded to two decimals
    if (Outputs == 1) return y[0] == 1 || y[0] == 0 || y[0] == -1;
    double shares = 0;
    for (const double target : y.cells) {
        if (target < 0 && target != -1) return false;
        if (target > 0) shares += target;
    }
    return math::magnitude(shares - 1) < tolerance;
}

template <std::size_t Outputs>
constexpr bool all_whole(const vector<double, Outputs>& y) {
    constexpr double largest =
        1e15_double; // from 2⁵², which is 4.5e15, a double holds no fractions to tell by
    for (const double target : y.cells)
        if (math::magnitude(target) > largest ||
            target != static_cast<double>(static_cast<long long>(target)))
            return false;
    return true;
}

template <std::size_t Outputs>
constexpr bool all_on_or_off(const vector<double, Outputs>& y) {
    for (const double target : y.cells)
        if (target != 1 && target != 0 && target != -1) return false;
    return true;
}

/// What keeps plain numbers from saying of each class whether a row has it.
template <std::size_t Outputs>
constexpr training_problem check_labels(const vector<double, Outputs>& y) {
    return marks_one_class(y) || all_on_or_off(y) ? training_problem::none
           : all_whole(y)                         ? training_problem::not_on_or_off
                                                  : training_problem::target_is_no_class;
}

/// Which classes a row has, given targets that pass `check_labels`.
template <std::size_t Outputs>
struct true_classes {
    const vector<double, Outputs>& y;
    bool just_one = marks_one_class(y);
    std::size_t largest = predicted_class(y);

    [[nodiscard]] constexpr bool include(std::size_t c) const {
        return Outputs == 1 || just_one ? c == largest : y.cells[c] == 1;
    }
};

} // namespace detail

/// One row cannot tell whether its targets 1, 0 pick a class or are two labels, so this counts in both ways,
/// and all rows together decide.
template <class Model>
struct accuracy_accumulator {
    using value_type = double;
    using options = option_kinds<>;

    std::size_t rows = 0, class_is_right = 0, all_are_right = 0;
    bool one_class_each = true, whole = true;
    bool has_numbers = false; ///< the targets are plain numbers, and no class labels

    /// To a quantity, an answer is not right or wrong, but only near or far.
    constexpr training_problem check_numbers(const vector<double, Model::outputs>& y) {
        has_numbers = true;
        one_class_each = one_class_each && Model::outputs > 1 && detail::marks_one_class(y);
        whole = whole && detail::all_whole(y);
        return one_class_each || whole ? training_problem::none : training_problem::target_is_no_class;
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y) {
        const auto a = answer_of(model, x);
        ++rows;
        if (!a.finite()) return;
        if (a.class_number == predicted_class(y)) ++class_is_right;
        if (has_numbers && rounds_to(a, y)) ++all_are_right;
    }

    static constexpr bool rounds_to(const auto& a, const vector<double, Model::outputs>& y) {
        for (std::size_t u = 0; u < Model::outputs; ++u)
            if (!(math::magnitude(a.in_units(u) - y[u]) < 0.5)) return false;
        return true;
    }

    [[nodiscard]] constexpr double accuracy() const {
        return static_cast<double>(one_class_each ? class_is_right : all_are_right) /
               static_cast<double>(rows);
    }
};

template <class Model>
struct confusion_accumulator {
    static constexpr std::size_t classes = classes_for(Model::outputs);
    using value_type = matrix<std::size_t, classes, classes>;
    using options = option_kinds<>;

    value_type counts{};

    static constexpr training_problem check_numbers(const vector<double, Model::outputs>& y) {
        return detail::marks_one_class(y) ? training_problem::none
               : detail::all_whole(y)     ? training_problem::not_one_class
                                          : training_problem::target_is_no_class;
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y) {
        if (const auto a = answer_of(model, x); a.finite()) ++counts(predicted_class(y), a.class_number);
    }

    [[nodiscard]] constexpr const value_type& confusion() const { return counts; }
};

template <class Detector>
struct alarm_accumulator {
    static constexpr bool ignores_targets = true;
    using value_type = double;
    using options = option_kinds<>;

    std::size_t rows = 0, alarms = 0;

    constexpr void add(const Detector& detector, const auto& x,
                       const vector<double, Detector::outputs>& /*y*/) {
        ++rows;
        alarms += answer_of(detector, x).class_number == 1;
    }

    [[nodiscard]] constexpr double alarm_rate() const {
        return static_cast<double>(alarms) / static_cast<double>(rows);
    }
};

} // namespace foregone
