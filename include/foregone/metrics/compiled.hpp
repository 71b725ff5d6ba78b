#pragma once

/// Metrics with angle brackets: the compiler runs the job of scoring.hpp in slices, if it can afford to.

#include <foregone/data/arguments.hpp>
#include <foregone/data/compiled_body_rows.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/metrics/ranking.hpp>
#include <foregone/metrics/scoring.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// Whether a metric is asked for directly, or by FOREGONE_SCORE.
enum class scoring_call { direct, staged };

template <class Metric, const auto& Model, auto... Options>
using accumulator_for = typename Metric::template accumulator<std::remove_cvref_t<decltype(Model)>,
                                                              std::remove_cv_t<decltype(Options)>...>;

template <class Accumulator, const auto& Model, const auto& Data, auto... Options>
inline constexpr auto rows_job = scoring_for<Accumulator>(Model, Data, Options...);

/// The compiler sorts all scores in one block.
template <class Accumulator, const auto& Rows>
inline constexpr auto job_with = Rows;

template <ranking_accumulator Accumulator, const auto& Rows>
inline constexpr auto job_with<Accumulator, Rows> =
    ranking<std::remove_cvref_t<decltype(Rows)>,
            larger<std::size_t>(Accumulator::most_ranked(Rows.settings, Rows.data.size()), 1)>{Rows};

/// Then the rows go through the front only once, for training and for all metrics.
template <const auto& Model, const auto& Data>
concept scores_body = has_costly_front<std::remove_cvref_t<decltype(Model)>> &&
                      requires { without_front(Model); } && (Data.size() > 0);

/// Metrics with the same accumulator share one job.
template <class Metric, const auto& Model, const auto& Data, auto... Options>
constexpr const auto& scoring_job() {
    using accumulator = accumulator_for<Metric, Model, Options...>;
    if constexpr (scores_body<Model, Data>)
        return scoring_job<Metric, stored_body<Model>, stored_body_rows<front_of<decltype(Model)>, Data>,
                           Options...>();
    else
        return job_with<accumulator, rows_job<accumulator, Model, Data, Options...>>;
}

/// The model whose layers do the work.
template <class Model>
struct network_in : std::type_identity<Model> {};
template <gives_verdict Model>
struct network_in<Model> : std::type_identity<typename Model::autoencoder_type> {};

/// In a float model, a single row shares no operand of a product with another. So each product keeps the
/// bytes of a whole step, and its cost has paid for half of one. Integers are small.
template <class Model, class... Rest>
constexpr effort scoring_effort(const scoring<Model, Rest...>& job) {
    if constexpr (float_network<typename network_in<Model>::type>) {
        constexpr double bytes = bytes_per_step<output_of<Model>>;
        return job.data.size() *
               (effort::of(job.row_cost, bytes) + Model::multiply_accumulates * effort{0, bytes / 2});
    } else {
        return job.data.size() * effort::of(job.row_cost, bytes_per_plain_step);
    }
}

/// Each score is sifted into the heap, and each that it keeps out again.
template <class Rows, std::size_t Capacity>
constexpr effort scoring_effort(const ranking<Rows, Capacity>& job) {
    const std::size_t scores =
        job.rows.data.size() * ranking<Rows>::accumulator::scores_in_a_row(job.rows.settings);
    return scoring_effort(job.rows) + (scores + Capacity) * effort::of(job.sift_cost(), bytes_per_plain_step);
}

/// The `error` for whatever is wrong before any row is scored, or `nullptr`.
template <class Metric, scoring_call Call, const auto& Model, const auto& Data, auto... Options>
constexpr auto mistake_before_scoring() {
    using model = std::remove_cvref_t<decltype(Model)>;
    using data = std::remove_cvref_t<decltype(Data)>;
    constexpr auto mistake = model_or_data_mistake<Model, Data, predictor<model>>();
    if constexpr (a_mistake<decltype(mistake)>) {
        return mistake;
    } else if constexpr (constexpr auto of_types =
                             scoring_mistake<accumulator_for<Metric, Model, Options...>, model, data,
                                             std::remove_cv_t<decltype(Options)>...>();
                         a_mistake<decltype(of_types)>) {
        return of_types;
    } else if constexpr (scores_body<Model, Data>) {
        if constexpr (constexpr auto of_front =
                          front_mistake<front_of<model>, Data, Call == scoring_call::staged>();
                      a_mistake<decltype(of_front)>)
            return of_front;
        else
            return mistake_before_scoring<Metric, Call, stored_body<Model>,
                                          stored_body_rows<front_of<model>, Data>, Options...>();
    } else {
        constexpr auto& job = scoring_job<Metric, Model, Data, Options...>();
        constexpr effort all = scoring_effort(job);
        constexpr std::size_t megabytes =
            all.megabytes(sizeof job.start() / sizeof(double), Call == scoring_call::staged ? all : effort{});
        // The cost of an int8 model allows six steps for a product, where the compilers' limits count about
        // one.
        constexpr steps row =
            job.row_cost -
            (float_network<typename network_in<model>::type> ? 0 : 5 * steps{model::multiply_accumulates});
        if constexpr (row > most_steps_for_a_row)
            return error<row_too_large<steps_for_one_row<static_cast<std::size_t>(row)>>>;
        else if constexpr (megabytes > memory_limit_megabytes)
            return memory_error<megabytes>;
        else
            return nullptr;
    }
}

/// The same, but after all rows.
template <class Metric, scoring_call Call, const auto& Model, const auto& Data, auto... Options>
constexpr auto mistake_after_scoring() {
    if constexpr (constexpr auto before = mistake_before_scoring<Metric, Call, Model, Data, Options...>();
                  a_mistake<decltype(before)>)
        return before;
    else if constexpr (constexpr training_status status =
                           run_sliced<scoring_job<Metric, Model, Data, Options...>()>;
                       !status)
        return error_for<in_terms_of<std::remove_cvref_t<decltype(Model)>>(Data, status),
                         std::remove_cvref_t<decltype(Model)>, Data>();
    else
        return nullptr;
}

/// The metric as the compiler has counted it. Like `refuse`, an unqualified call reports the `mistake`, and
/// so keeps this function out of the error's notes.
template <class Metric, const auto& Model, const auto& Data, auto... Options, class Found>
constexpr auto compiled_score(Found /*mistake*/) {
    if constexpr (a_mistake<Found>)
        return refused{};
    else
        return Metric::read(run_sliced<scoring_job<Metric, Model, Data, Options...>()>.sums);
}

template <class Metric, const auto& Model, const auto& Data, literal_or... Options>
constexpr auto staged_score() {
    return compiled_score<Metric, Model, Data, Options.value...>(
        mistake_after_scoring<Metric, scoring_call::staged, Model, Data, Options.value...>());
}

template <std::size_t Stage, class Metric, const auto& Model, const auto& Data, literal_or... Options>
constexpr bool scoring_stage() {
    if constexpr (Stage < front_stages && scores_body<Model, Data>) {
        run_front_stage<Stage, front_of<decltype(Model)>, Data>();
    } else if constexpr (!a_mistake<decltype(mistake_before_scoring<Metric, scoring_call::staged, Model, Data,
                                                                    Options.value...>())>) {
        constexpr auto& job = scoring_job<Metric, Model, Data, Options.value...>();
        run_stage<job, scoring_effort(job).in_steps(),
                  scores_body<Model, Data> ? stage_behind_front(Stage) : Stage>();
    }
    return true;
}

} // namespace foregone::detail

/// `FOREGONE_SCORE(score, accuracy, model, data);` is `constexpr auto score = accuracy<model, data>();` in
/// flat memory on g++, and likewise for the other metrics. It belongs at namespace scope.
#define FOREGONE_SCORE(name, metric, ...)                                                                    \
    FOREGONE_IN_STAGES(name, ::foregone::detail::scoring_stage, ::foregone::detail::metric##_metric,         \
                       __VA_ARGS__)                                                                          \
    constexpr auto name = ::foregone::detail::staged_score<::foregone::detail::metric##_metric, __VA_ARGS__>()
