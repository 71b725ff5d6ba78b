#pragma once

/// The accumulator for recall, precision, F1 and balanced accuracy. It takes each class against the rest.

#include <foregone/metrics/alarm.hpp>
#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/classification.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/metrics/status.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// The rows of one class against the rest. A row whose outputs are not finite is never true.
struct class_counts {
    std::size_t positives = 0, negatives = 0, predicted = 0, true_positives = 0, true_negatives = 0;

    constexpr void add(bool positive, bool says_yes, bool says_no) {
        ++(positive ? positives : negatives);
        predicted += says_yes;
        true_positives += positive && says_yes;
        true_negatives += !positive && says_no;
    }

    [[nodiscard]] constexpr double recall() const { return share(true_positives, positives); }
    [[nodiscard]] constexpr double precision() const { return share(true_positives, predicted); }
    [[nodiscard]] constexpr double f1() const { return share(2 * true_positives, positives + predicted); }

    /// The mean recall of the class and of the rest, as far as they have rows.
    [[nodiscard]] constexpr double balanced_accuracy() const {
        return (recall() + share(true_negatives, negatives)) / (positives > 0 && negatives > 0 ? 2 : 1);
    }

private:
    static constexpr double share(std::size_t part, std::size_t whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    }
};

/// Like `accuracy_accumulator`, this counts in two ways until all rows have shown which one applies.
template <predictor Model>
struct class_accumulator {
    static constexpr std::size_t classes = classes_for(Model::outputs);
    using T = output_of<Model>;
    using value_type = double;
    using options = option_kinds<detail::classes_or_threshold<T>>;

    struct settings {
        std::size_t chosen = detail::every_class;
        bool by_threshold = false;
        alarm_threshold<T> alarm{};
    } asked;

    class_counts by_largest[classes]{}; ///< or by the threshold
    class_counts by_label[classes]{};   ///< each output is on above 0.5
    bool one_class_each = true;

    static constexpr settings settings_for(const Model& model, const auto& data, bool classifies,
                                           const auto&... given) {
        constexpr not_given nothing;
        const auto& option = pick<detail::classes_or_threshold<T>>(given..., nothing);
        const std::size_t chosen = detail::chosen_class(model, data, classifies, option);
        if constexpr (std::convertible_to<decltype(option), alarm_threshold<T>>)
            return {chosen, true, option};
        else
            return {chosen};
    }

    static constexpr training_problem check_settings(const settings& wanted) {
        return wanted.chosen == detail::no_such_class ? training_problem::no_such_class
                                                      : training_problem::none;
    }

    static constexpr training_problem check_numbers(const vector<double, Model::outputs>& y) {
        return detail::check_labels(y);
    }

    constexpr void add(const Model& model, const auto& x, const vector<double, Model::outputs>& y) {
        const auto a = answer_of(model, x);
        const detail::true_classes<Model::outputs> truth{y};
        const bool finite = a.finite();
        one_class_each = one_class_each && truth.just_one;
        for (std::size_t c = 0; c < classes; ++c) {
            if (asked.chosen != detail::every_class && c != asked.chosen) continue;
            const bool positive = truth.include(c);
            const bool picked = asked.by_threshold ? asked.alarm(a.outputs) : c == a.class_number;
            const bool on = asked.by_threshold || Model::outputs == 1 ? picked : a.in_units(c) > 0.5;
            by_largest[c].add(positive, finite && picked, finite && !picked);
            by_label[c].add(positive, finite && on, finite && !on);
        }
    }

    [[nodiscard]] constexpr training_problem check_totals() const {
        for (const class_counts& each : by_label)
            if (each.positives > 0) return training_problem::none;
        return training_problem::class_has_no_rows;
    }

    [[nodiscard]] constexpr double recall() const { return mean(&class_counts::recall, false); }
    [[nodiscard]] constexpr double precision() const { return mean(&class_counts::precision, true); }
    [[nodiscard]] constexpr double f1() const { return mean(&class_counts::f1, true); }
    [[nodiscard]] constexpr double balanced_accuracy() const {
        return one_class_each && asked.chosen == detail::every_class
                   ? recall()
                   : mean(&class_counts::balanced_accuracy, false);
    }

private:
    /// Over the classes that have rows, and if wanted over those too that were only predicted.
    [[nodiscard]] constexpr double mean(double (class_counts::*metric)() const, bool with_predicted) const {
        double total = 0, count = 0;
        for (const class_counts& each : one_class_each ? by_largest : by_label)
            if (each.positives > 0 || (with_predicted && each.predicted > 0)) {
                total += (each.*metric)();
                ++count;
            }
        return total / count;
    }
};

} // namespace foregone
