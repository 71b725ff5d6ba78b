#pragma once

/// How good a model is on some data. Each metric is `name<model, data>()` and `name(model, data)`. With round
/// brackets, data that does not fit the model scores NaN, which fails every comparison; `check_fit` says why.

#include <foregone/metrics/class_counts.hpp>
#include <foregone/metrics/classification.hpp>
#include <foregone/metrics/compiled.hpp>
#include <foregone/metrics/regression.hpp>
#include <foregone/metrics/roc.hpp>
#include <foregone/metrics/run_time.hpp>

/// Makes the member function `name` of an accumulator a metric. It takes a macro, since only overloaded
/// functions can have one name for both kinds of brackets.
#define FOREGONE_METRIC(name, ...)                                                                           \
    namespace detail {                                                                                       \
    struct name##_metric {                                                                                   \
        template <class Model, class... Options>                                                             \
        using accumulator = __VA_ARGS__;                                                                     \
        static constexpr decltype(auto) read(const auto& sums) { return sums.name(); }                       \
    };                                                                                                       \
    }                                                                                                        \
    template <const auto& Model, const auto& Data, literal_or... Options>                                    \
    constexpr auto name() {                                                                                  \
        using namespace detail;                                                                              \
        return compiled_score<name##_metric, Model, Data, Options.value...>(                                 \
            mistake_after_scoring<name##_metric, scoring_call::direct, Model, Data, Options.value...>());    \
    }                                                                                                        \
    template <predictor Model, data_source Data, class... Options>                                           \
    [[nodiscard]] constexpr typename __VA_ARGS__::value_type name(const Model& model, const Data& data,      \
                                                                  const Options&... options) {               \
        return detail::metric_value<detail::name##_metric, __VA_ARGS__>(model, data, options...);            \
    }

namespace foregone {

/// The share of rows whose class is predicted. Targets that are plain numbers must mark one class in every
/// row, as 0, 1, 0 does, or else be whole, as several on/off labels are; then every output must round to its
/// target.
FOREGONE_METRIC(accuracy, accuracy_accumulator<Model>)

/// A matrix of counts, with a row for each true class and a column for each predicted one. Outputs that are
/// not finite are counted nowhere, and data that does not fit gives all zero.
FOREGONE_METRIC(confusion, confusion_accumulator<Model>)

/// The share of a class's rows that are predicted as it. The class follows the data, by name, by number or as
/// a `threshold`. Without one it is 1 where the classes are 0 and 1, and otherwise this is the mean over
/// them.
FOREGONE_METRIC(recall, class_accumulator<Model>)

/// The share of the rows predicted as a class that have it, or 0 if there are none. Classes are as for
/// `recall`.
FOREGONE_METRIC(precision, class_accumulator<Model>)

/// The harmonic mean of precision and recall. Classes are as for `recall`.
FOREGONE_METRIC(f1, class_accumulator<Model>)

/// The mean recall of the classes that have rows, or of one class and the rest.
FOREGONE_METRIC(balanced_accuracy, class_accumulator<Model>)

/// The area under the ROC curve: the chance that a row of a class scores higher for it than another row does.
/// Classes are as for `recall`.
FOREGONE_METRIC(auc, auc_accumulator<Model>)

/// The `alarm_threshold` for a class that fresh rows of other classes pass at no more than the rate of
/// `false_alarms`.
FOREGONE_METRIC(threshold, threshold_accumulator<Model>)

/// The share of rows that a detector calls anomalous, or that a classifier gives its second class. It reads
/// no targets.
FOREGONE_METRIC(alarm_rate, alarm_accumulator<Model>)

/// The root of the mean squared error over all rows and outputs, in the targets' units.
FOREGONE_METRIC(rmse, error_accumulator<Model>)

/// The largest |output − target|.
FOREGONE_METRIC(largest_error, error_accumulator<Model>)

/// 1 − Σ (a − y)² / Σ (y − ȳ)², averaged over the outputs.
FOREGONE_METRIC(r_squared, error_accumulator<Model>)

/// The loss that follows the data, or else the one that the output activation calls for, in the targets'
/// units.
FOREGONE_METRIC(loss, loss_accumulator<Model, Options...>)

/// What keeps a model from being scored on some data, if anything. With a class, a threshold or
/// `all_classes`, that includes what keeps classes from being counted.
template <predictor Model, data_source Data, class... Options>
constexpr training_status check_fit(const Model& model, const Data& data, const Options&... options) {
    constexpr bool counts = class_accumulator<Model>::options::template taken<Options...> > 0;
    return score<std::conditional_t<counts, class_accumulator<Model>, error_accumulator<Model>>>(model, data,
                                                                                                 options...);
}

} // namespace foregone

#undef FOREGONE_METRIC
