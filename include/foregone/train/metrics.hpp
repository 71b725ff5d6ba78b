#pragma once

/// How good a model is on some data. With round brackets, data that does not fit the model scores NaN, which
/// fails every comparison; `check_fit` says why.

#include <foregone/kernels/local.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/arguments.hpp>
#include <foregone/train/scoring.hpp>
#include <foregone/train/tallies.hpp>

#include <type_traits>

namespace foregone {

namespace detail {

template <class Tally>
constexpr double or_nan(const scored<Tally>& result, double (Tally::*figure)() const) {
    return result ? (result.tally.*figure)() : math::not_a_number<double>;
}

template <const auto& Model, const auto& Data, class Tally, auto... Settings>
inline constexpr scoring<std::remove_cvref_t<decltype(Model)>, std::remove_cvref_t<decltype(Data)>, Tally,
                         std::remove_cv_t<decltype(Settings)>...>
    job_with{Model, Data, Settings...};

/// `loss_tally` as a template of the model alone, like the other tallies.
template <class... Loss>
struct loss_tally_with {
    template <class Model>
    using type = loss_tally<Model, std::remove_cv_t<Loss>...>;
};

/// `read` of the tally that the compiler has counted, unless it has an error to report.
template <const auto& Model, const auto& Data, template <class> class Tally, auto... Settings>
constexpr auto compiled_score(auto read) {
    using model = std::remove_cvref_t<decltype(Model)>;
    using data = std::remove_cvref_t<decltype(Data)>;
    constexpr auto mistake = model_or_data_mistake<Model, Data, predictor<model>>();
    if constexpr (a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else if constexpr (a_mistake<decltype(width_mistake<model, data>())>) {
        return refuse(width_mistake<model, data>());
    } else {
        constexpr auto& result = run_sliced<job_with<Model, Data, Tally<model>, Settings...>>;
        if constexpr (constexpr training_status status = result; !status)
            return refuse(error_for<status, model, data, Data.classes.size()>());
        else
            return read(result.tally);
    }
}

} // namespace detail

/// What keeps a model from being scored on some data, if anything.
template <predictor Model, data_source Data>
constexpr training_status check_fit(const Model& model, const Data& data) {
    return score<error_tally<Model>>(model, data);
}

/// The share of rows whose class is predicted. Targets that are plain numbers must mark one class in every
/// row, as 0, 1, 0 does, or else be whole, as several on/off labels are; then every output must round to its
/// target.
template <const auto& Model, const auto& Data>
constexpr auto accuracy() {
    return detail::compiled_score<Model, Data, accuracy_tally>(
        [](const auto& tally) { return tally.accuracy(); });
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double accuracy(const Model& model, const Data& data) {
    return detail::or_nan(score<accuracy_tally<Model>>(model, data), &accuracy_tally<Model>::accuracy);
}

/// A matrix of counts, with a row for each true class and a column for each predicted one. Outputs that are
/// not finite are counted nowhere.
template <const auto& Model, const auto& Data>
constexpr auto confusion() {
    return detail::compiled_score<Model, Data, confusion_tally>(
        [](const auto& tally) { return tally.confusion; });
}

/// All zero if the data does not fit.
template <predictor Model, data_source Data>
[[nodiscard]] constexpr typename confusion_tally<Model>::counts confusion(const Model& model,
                                                                          const Data& data) {
    auto storage = kernels::make_local([&] { return score<confusion_tally<Model>>(model, data); });
    const scored<confusion_tally<Model>>& result = storage;
    if (!result) return {};
    return result.tally.confusion;
}

/// The root of the mean squared error over all rows and outputs, in the targets' units.
template <const auto& Model, const auto& Data>
constexpr auto rmse() {
    return detail::compiled_score<Model, Data, error_tally>([](const auto& tally) { return tally.rmse(); });
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double rmse(const Model& model, const Data& data) {
    return detail::or_nan(score<error_tally<Model>>(model, data), &error_tally<Model>::rmse);
}

/// The largest |output − target|.
template <const auto& Model, const auto& Data>
constexpr auto largest_error() {
    return detail::compiled_score<Model, Data, error_tally>(
        [](const auto& tally) { return tally.largest_error(); });
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double largest_error(const Model& model, const Data& data) {
    return detail::or_nan(score<error_tally<Model>>(model, data), &error_tally<Model>::largest_error);
}

/// 1 − Σ (a − y)² / Σ (y − ȳ)², averaged over the outputs.
template <const auto& Model, const auto& Data>
constexpr auto r_squared() {
    return detail::compiled_score<Model, Data, error_tally>(
        [](const auto& tally) { return tally.r_squared(); });
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double r_squared(const Model& model, const Data& data) {
    return detail::or_nan(score<error_tally<Model>>(model, data), &error_tally<Model>::r_squared);
}

/// The given loss, or else the one that the output activation calls for, in the targets' units.
template <const auto& Model, const auto& Data, auto... Loss>
constexpr auto loss() {
    return detail::compiled_score<Model, Data, detail::loss_tally_with<decltype(Loss)...>::template type,
                                  Loss...>([](const auto& tally) { return tally.loss(); });
}

template <float_network Model, data_source Data, loss_function Loss = natural_loss<output_activation<Model>>>
[[nodiscard]] constexpr double loss(const Model& model, const Data& data, const Loss& kind = {}) {
    using tally = loss_tally<Model, Loss>;
    return detail::or_nan(score<tally>(model, data, kind), &tally::loss);
}

} // namespace foregone
