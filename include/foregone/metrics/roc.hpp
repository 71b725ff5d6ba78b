#pragma once

/// The accumulators that read the receiver operating characteristic: its area, and one point on it.
/// ranking.hpp gives them the scores in falling order.

#include <foregone/metrics/alarm.hpp>
#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/classification.hpp>
#include <foregone/metrics/options.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// The area under the curve is the share of pairs, of a row of the class and another row, in which the first
/// scores higher. A tie counts half (Mann and Whitney). The counts are whole, so only the last division
/// rounds.
template <predictor Model>
struct auc_accumulator {
    static constexpr std::size_t classes = classes_for(Model::outputs);
    using T = output_of<Model>;
    using value_type = double;
    using options = option_kinds<detail::some_classes, detail::any_sort_capacity>;

    struct curve {
        std::uint64_t positives = 0, negatives = 0;
        std::uint64_t higher = 0;                             ///< positives so far, the tie included
        std::uint64_t tied_positives = 0, tied_negatives = 0; ///< so far, at the `score`
        std::uint64_t half_pairs = 0;
        T score{};
    };

    std::size_t chosen = detail::every_class;
    curve curves[classes]{};
    std::uint64_t unranked = 0;

    static constexpr std::size_t settings_for(const Model& model, const auto& data, bool classifies,
                                              const auto&... given) {
        const std::size_t wanted =
            detail::chosen_class(model, data, classifies, pick<detail::some_classes>(given..., not_given{}));
        // One output gives both of its classes the same area.
        return Model::outputs == 1 && wanted == detail::every_class ? 1 : wanted;
    }

    static constexpr training_problem check_settings(std::size_t wanted) {
        return wanted == detail::no_such_class ? training_problem::no_such_class : training_problem::none;
    }
    static constexpr training_problem check_numbers(const vector<double, Model::outputs>& y) {
        return detail::check_labels(y);
    }

    static constexpr std::size_t scores_in_a_row(std::size_t wanted) {
        return wanted == detail::every_class ? classes : 1;
    }
    static constexpr std::size_t most_ranked(std::size_t wanted, std::size_t rows) {
        return scores_in_a_row(wanted) * rows;
    }

    constexpr void each_score(const auto& outputs, const vector<double, Model::outputs>& y,
                              const auto& take) const {
        const detail::true_classes<Model::outputs> truth{y};
        for (std::size_t c = 0; c < classes; ++c)
            if (chosen == detail::every_class || c == chosen)
                take(class_score(outputs, c), c, truth.include(c));
    }

    constexpr void count(std::size_t c, bool positive) {
        ++(positive ? curves[c].positives : curves[c].negatives);
        ++unranked;
    }

    [[nodiscard]] constexpr training_problem check_totals() const {
        bool has_rows = false;
        for (const curve& each : curves) {
            if (each.positives > 0 && each.negatives > 0) return training_problem::none;
            has_rows = has_rows || each.positives > 0;
        }
        return has_rows ? training_problem::no_other_rows : training_problem::class_has_no_rows;
    }

    [[nodiscard]] constexpr bool wants_more() const { return unranked > 0; }

    constexpr void add_ranked(T score, std::size_t c, bool positive) {
        curve& now = curves[c];
        if (score != now.score) now.tied_positives = now.tied_negatives = 0;
        now.score = score;
        now.half_pairs += positive ? now.tied_negatives : 2 * now.higher - now.tied_positives;
        ++(positive ? now.tied_positives : now.tied_negatives);
        now.higher += positive;
        --unranked;
    }

    /// The mean over the classes that have rows on both sides.
    [[nodiscard]] constexpr double auc() const {
        double total = 0, count = 0;
        for (const curve& each : curves)
            if (const std::uint64_t pairs = each.positives * each.negatives; pairs > 0) {
                total += static_cast<double>(each.half_pairs) / static_cast<double>(2 * pairs);
                ++count;
            }
        return total / count;
    }
};

/// A fresh row is as likely to take any of the n + 1 places among n others of its kind. So it scores above
/// the k-th highest of them with a chance of k / (n + 1), or less if scores tie, whatever their distribution.
/// The threshold is that score, for the largest k that keeps to the rate (split conformal prediction).
template <predictor Model>
struct threshold_accumulator {
    static constexpr std::size_t classes = classes_for(Model::outputs);
    using T = output_of<Model>;
    using value_type = threshold_result<T>;
    using options = option_kinds<detail::any_class, exactly<false_alarms>, detail::any_sort_capacity>;

    struct settings {
        std::size_t chosen = 1;
        double rate = 0;
    } asked;

    std::size_t negatives = 0, ranked = 0;
    T level{};

    static constexpr settings settings_for(const Model& model, const auto& data, bool classifies,
                                           const auto&... given) {
        return {detail::chosen_class(model, data, classifies, pick<detail::any_class>(given..., not_given{})),
                pick<exactly<false_alarms>>(given..., false_alarms{}).rate};
    }

    static constexpr training_problem check_settings(const settings& wanted) {
        return wanted.chosen == detail::no_such_class ? training_problem::no_such_class
               : wanted.chosen == detail::every_class ? training_problem::class_not_chosen
               : wanted.rate > 0 && wanted.rate < 1   ? training_problem::none
                                                      : training_problem::bad_false_alarms;
    }
    static constexpr training_problem check_numbers(const vector<double, Model::outputs>& y) {
        return detail::check_labels(y);
    }

    static constexpr std::size_t scores_in_a_row(const settings& /*wanted*/) { return 1; }

    /// k. The rate is a decimal that may have been rounded to a `float`, and 0.29·100 must not fall short
    /// of 29.
    static constexpr std::size_t most_ranked(const settings& wanted, std::size_t rows) {
        if (check_settings(wanted) != training_problem::none) return 0;
        const auto k = static_cast<std::size_t>(wanted.rate * static_cast<double>(rows + 1) * (1 + 0x1p-23));
        return k < rows ? k : rows;
    }

    constexpr void each_score(const auto& outputs, const vector<double, Model::outputs>& y,
                              const auto& take) const {
        if (!detail::true_classes<Model::outputs>{y}.include(asked.chosen))
            take(class_score(outputs, asked.chosen), asked.chosen, false);
    }

    constexpr void count(std::size_t /*c*/, bool /*positive*/) { ++negatives; }

    [[nodiscard]] constexpr training_problem check_totals() const {
        return most_ranked(asked, negatives) == 0 ? training_problem::too_few_rows : training_problem::none;
    }

    [[nodiscard]] constexpr bool wants_more() const { return ranked < most_ranked(asked, negatives); }

    constexpr void add_ranked(T score, std::size_t /*c*/, bool /*positive*/) {
        level = score;
        ++ranked;
    }

    [[nodiscard]] constexpr alarm_threshold<T> threshold() const { return {asked.chosen, level}; }
};

} // namespace foregone
