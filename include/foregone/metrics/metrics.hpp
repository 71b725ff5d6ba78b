#pragma once

/// How good a model is on some data. With round brackets, data that does not fit the model scores NaN, which
/// fails every comparison; `check_fit` says why.

#include <foregone/data/arguments.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/metrics/accumulators.hpp>
#include <foregone/metrics/scoring.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

template <class Tally>
constexpr double or_nan(const scored<Tally>& result, double (Tally::*figure)() const) {
    return result ? (result.tally.*figure)() : math::not_a_number<double>;
}

/// Each metric is a tally, and what to read from it.
struct accuracy_metric {
    template <class Model, class...>
    using tally = accuracy_tally<Model>;
    static constexpr double read(const auto& counted) { return counted.accuracy(); }
};

struct confusion_metric {
    template <class Model, class...>
    using tally = confusion_tally<Model>;
    static constexpr auto read(const auto& counted) { return counted.confusion; }
};

struct error_metric {
    template <class Model, class...>
    using tally = error_tally<Model>;
};

struct rmse_metric : error_metric {
    static constexpr double read(const auto& counted) { return counted.rmse(); }
};

struct largest_error_metric : error_metric {
    static constexpr double read(const auto& counted) { return counted.largest_error(); }
};

struct r_squared_metric : error_metric {
    static constexpr double read(const auto& counted) { return counted.r_squared(); }
};

struct loss_metric {
    template <class Model, class... Loss>
    using tally = loss_tally<Model, Loss...>;
    static constexpr double read(const auto& counted) { return counted.loss(); }
};

template <const auto& Model, const auto& Data, class Tally, auto... Settings>
inline constexpr scoring<std::remove_cvref_t<decltype(Model)>, std::remove_cvref_t<decltype(Data)>, Tally,
                         std::remove_cv_t<decltype(Settings)>...>
    job_with{Model, Data, Settings...};

/// Metrics with the same tally share one job.
template <class Metric, const auto& Model, const auto& Data, auto... Settings>
inline constexpr auto& scoring_job =
    job_with<Model, Data,
             typename Metric::template tally<std::remove_cvref_t<decltype(Model)>,
                                             std::remove_cv_t<decltype(Settings)>...>,
             Settings...>;

/// In a float model, a single row shares no operand of a product with another. So each product keeps the
/// bytes of a whole step, and its cost has paid for half of one. Integers are small.
template <class Model, class... Rest>
constexpr effort scoring_effort(const scoring<Model, Rest...>& job) {
    if constexpr (float_network<Model>) {
        constexpr double bytes = bytes_per_step<typename Model::scalar>;
        return job.data.size() *
               (effort::of(job.row_cost, bytes) + Model::multiply_accumulates * effort{0, bytes / 2});
    } else {
        return job.data.size() * effort::of(job.row_cost, bytes_per_plain_step);
    }
}

/// The `error` for whatever is wrong before any row is scored, or `nullptr`.
template <class Metric, bool Staged, const auto& Model, const auto& Data, auto... Settings>
constexpr auto scoring_mistake() {
    using model = std::remove_cvref_t<decltype(Model)>;
    using data = std::remove_cvref_t<decltype(Data)>;
    constexpr auto mistake = model_or_data_mistake<Model, Data, predictor<model>>();
    if constexpr (a_mistake<decltype(mistake)>) {
        return mistake;
    } else if constexpr (a_mistake<decltype(width_mistake<model, data>())>) {
        return width_mistake<model, data>();
    } else {
        constexpr auto& job = scoring_job<Metric, Model, Data, Settings...>;
        constexpr effort all = scoring_effort(job);
        constexpr std::size_t megabytes =
            all.megabytes(sizeof job.start() / sizeof(double), Staged ? all : effort{});
        // The cost of an int8 model allows six steps for a product, where the compilers' limits count about
        // one.
        constexpr steps row =
            job.row_cost - (float_network<model> ? 0 : 5 * steps{model::multiply_accumulates});
        if constexpr (row > most_steps_for_a_row)
            return error<row_too_large<steps_for_one_row<static_cast<std::size_t>(row)>>>;
        else if constexpr (megabytes > memory_limit_megabytes)
            return memory_error<megabytes>;
        else
            return nullptr;
    }
}

/// The metric as the compiler has counted it, unless it has an error to report.
template <class Metric, bool Staged, const auto& Model, const auto& Data, auto... Settings>
constexpr auto compiled_score() {
    constexpr auto mistake = scoring_mistake<Metric, Staged, Model, Data, Settings...>();
    if constexpr (a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else {
        constexpr auto& result = run_sliced<scoring_job<Metric, Model, Data, Settings...>>;
        if constexpr (constexpr training_status status = result; !status)
            return refuse(error_for<status, std::remove_cvref_t<decltype(Model)>,
                                    std::remove_cvref_t<decltype(Data)>, Data.classes.size()>());
        else
            return Metric::read(result.tally);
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
    return detail::compiled_score<detail::accuracy_metric, false, Model, Data>();
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double accuracy(const Model& model, const Data& data) {
    return detail::or_nan(score<accuracy_tally<Model>>(model, data), &accuracy_tally<Model>::accuracy);
}

/// A matrix of counts, with a row for each true class and a column for each predicted one. Outputs that are
/// not finite are counted nowhere.
template <const auto& Model, const auto& Data>
constexpr auto confusion() {
    return detail::compiled_score<detail::confusion_metric, false, Model, Data>();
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
    return detail::compiled_score<detail::rmse_metric, false, Model, Data>();
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double rmse(const Model& model, const Data& data) {
    return detail::or_nan(score<error_tally<Model>>(model, data), &error_tally<Model>::rmse);
}

/// The largest |output − target|.
template <const auto& Model, const auto& Data>
constexpr auto largest_error() {
    return detail::compiled_score<detail::largest_error_metric, false, Model, Data>();
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double largest_error(const Model& model, const Data& data) {
    return detail::or_nan(score<error_tally<Model>>(model, data), &error_tally<Model>::largest_error);
}

/// 1 − Σ (a − y)² / Σ (y − ȳ)², averaged over the outputs.
template <const auto& Model, const auto& Data>
constexpr auto r_squared() {
    return detail::compiled_score<detail::r_squared_metric, false, Model, Data>();
}

template <predictor Model, data_source Data>
[[nodiscard]] constexpr double r_squared(const Model& model, const Data& data) {
    return detail::or_nan(score<error_tally<Model>>(model, data), &error_tally<Model>::r_squared);
}

/// The given loss, or else the one that the output activation calls for, in the targets' units.
template <const auto& Model, const auto& Data, auto... Loss>
constexpr auto loss() {
    return detail::compiled_score<detail::loss_metric, false, Model, Data, Loss...>();
}

template <float_network Model, data_source Data, loss_function Loss = natural_loss<output_activation<Model>>>
[[nodiscard]] constexpr double loss(const Model& model, const Data& data, const Loss& kind = {}) {
    using tally = loss_tally<Model, Loss>;
    return detail::or_nan(score<tally>(model, data, kind), &tally::loss);
}

} // namespace foregone
