#pragma once

/// `make_detector`: from an autoencoder and normal rows to a `detector`, in two jobs of metrics/.
///
/// 1. Measure each column's spread.
/// 2. Score the rows with those, and choose the threshold as for any other model.

#include <foregone/anomaly/detector.hpp>
#include <foregone/anomaly/mistakes.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/metrics/compiled.hpp>
#include <foregone/metrics/regression.hpp>
#include <foregone/metrics/roc.hpp>
#include <foregone/metrics/run_time.hpp>
#include <foregone/model/named.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// The detector, and whether it could be made. After a problem, every row is anomalous.
template <class Detector>
struct [[nodiscard]] detector_result : Detector, training_status {};

namespace detail {

struct spread_metric {
    template <class Model>
    using accumulator = error_accumulator<Model>;

    /// A column's standard deviation, but no less than the error of its reconstruction, so that on normal
    /// rows no column adds more than 1 to the sum. In a constant column, any change beyond rounding is many
    /// spreads.
    template <class Model, class T = output_of<Model>>
    static constexpr vector<T, Model::outputs> read(const error_accumulator<Model>& sums) {
        constexpr double rounding = 0x1p-16; // leaves 8 of a float's 24 bits to the autoencoder's arithmetic
        vector<T, Model::outputs> spreads;
        for (std::size_t c = 0; c < Model::outputs; ++c) {
            const double deviation = sums.targets.template deviation<T>(c),
                         size = math::magnitude(sums.targets.mean(c));
            const double missed = math::sqrt(sums.squares[c] / static_cast<double>(sums.targets.rows));
            const double least = deviation > 0 ? deviation : rounding * (size > 0 ? size : 1);
            spreads[c] =
                static_cast<T>(smaller<double>(larger(least, missed), static_cast<double>(math::largest<T>)));
        }
        return spreads;
    }
};

/// Every row is one that should raise no alarm.
template <class Detector>
struct normal_threshold_accumulator : threshold_accumulator<Detector> {
    static constexpr bool ignores_targets = true;

    constexpr normal_threshold_accumulator(typename threshold_accumulator<Detector>::settings wanted = {})
        : threshold_accumulator<Detector>{wanted} {}
};

struct normal_threshold_metric {
    template <class Detector, class... Options>
    using accumulator = normal_threshold_accumulator<Detector>;

    static constexpr auto read(const auto& sums) { return sums.level; }
};

/// Gives `made` all but its threshold, where it lies, since it may be too large for the stack.
template <class Autoencoder>
constexpr void assemble(auto& made, const Autoencoder& autoencoder, const auto& spreads, double rate) {
    made.autoencoder = autoencoder;
    made.error.spreads = spreads;
    made.error.false_alarm_rate = static_cast<typename Autoencoder::input_type>(rate);
    learn_names(made, names_of(autoencoder), classes_of(autoencoder));
}

constexpr false_alarms false_alarms_of(const auto& made) {
    return {static_cast<double>(made.error.false_alarm_rate)};
}

template <class Detector>
constexpr training_status choose_threshold(Detector& made, const auto& normal) {
    const auto chosen = score<normal_threshold_accumulator<Detector>>(made, normal, false_alarms_of(made));
    if (chosen) made.error.threshold = chosen.sums.level;
    return chosen;
}

template <class Autoencoder, class Data>
constexpr detector_result<detector_for<Autoencoder>> made_detector(const Autoencoder& autoencoder,
                                                                   const Data& normal, false_alarms wanted) {
    detector_result<detector_for<Autoencoder>> made;
    training_status& status = made;
    auto storage =
        kernels::make_local([&] { return score<error_accumulator<Autoencoder>>(autoencoder, normal); });
    const scored<error_accumulator<Autoencoder>>& errors = storage;
    status = errors;
    if (status) assemble(made, autoencoder, spread_metric::read(errors.sums), wanted.rate);
    if (status) status = choose_threshold<detector_for<Autoencoder>>(made, normal);
    return made;
}

template <const auto& Unfinished, const auto& Normal>
constexpr auto threshold_mistake() {
    return mistake_after_scoring<normal_threshold_metric, scoring_call::direct, Unfinished, Normal,
                                 false_alarms_of(Unfinished)>();
}

template <const auto& Unfinished, const auto& Normal>
constexpr auto with_threshold() {
    auto made = Unfinished;
    made.error.threshold =
        compiled_score<normal_threshold_metric, Unfinished, Normal, false_alarms_of(Unfinished)>(nullptr);
    return made;
}

template <const auto& Autoencoder, const auto& Normal, false_alarms Wanted>
inline constexpr auto unfinished_detector = [] {
    detector_for<std::remove_cvref_t<decltype(Autoencoder)>> made;
    assemble(made, Autoencoder, compiled_score<spread_metric, Autoencoder, Normal>(nullptr), Wanted.rate);
    return made;
}();

/// The `error` for the first thing that goes wrong, or `nullptr`.
template <const auto& Autoencoder, const auto& Normal, false_alarms Wanted>
constexpr auto compiled_detector_mistake() {
    using model = std::remove_cvref_t<decltype(Autoencoder)>;
    using data = std::remove_cvref_t<decltype(Normal)>;
    if constexpr (constexpr auto given = model_or_data_mistake<Autoencoder, Normal, !data_source<model>>();
                  a_mistake<decltype(given)>)
        return given;
    else if constexpr (a_mistake<decltype(detector_mistake<model, data>())>)
        return detector_mistake<model, data>();
    else if constexpr (constexpr auto found =
                           mistake_after_scoring<spread_metric, scoring_call::direct, Autoencoder, Normal>();
                       a_mistake<decltype(found)>)
        return found;
    else
        return threshold_mistake<unfinished_detector<Autoencoder, Normal, Wanted>, Normal>();
}

} // namespace detail

/// The detector that calls fresh rows like the `Normal` ones anomalous at no more than the `Wanted` rate. The
/// autoencoder should not have been trained on them.
template <const auto& Autoencoder, const auto& Normal, false_alarms Wanted = false_alarms{}>
[[nodiscard]] constexpr auto make_detector() {
    if constexpr (constexpr auto mistake = detail::compiled_detector_mistake<Autoencoder, Normal, Wanted>();
                  a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return detail::with_threshold<detail::unfinished_detector<Autoencoder, Normal, Wanted>, Normal>();
}

/// The same detector from an ordinary function, in a `detector_result`.
template <class Autoencoder, data_source Data>
[[nodiscard]] constexpr auto make_detector(const Autoencoder& autoencoder, const Data& normal,
                                           false_alarms wanted = {}) {
    if constexpr (constexpr auto mistake = detail::detector_mistake<Autoencoder, Data>();
                  a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return detail::made_detector(autoencoder, normal, wanted);
}

} // namespace foregone
