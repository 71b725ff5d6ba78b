#pragma once

/// Training and scoring in flat memory on g++.

#include <foregone/metrics/metrics.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/stages.hpp>
#include <foregone/train/compiled.hpp>

#include <cstddef>

namespace foregone::detail {

template <std::size_t Stage, const auto& Start, const auto& Data, auto... Options>
constexpr bool training_stage() {
    if constexpr (!a_mistake<decltype(start_or_data_mistake<Start, Data>)>) {
        using work = compiled<Start, Data, Options...>;
        if constexpr (!a_mistake<decltype(work::objection())>)
            run_stage<work::template job<>, work::template job<>.staged_effort().in_steps(), Stage>();
    }
    return true;
}

template <std::size_t Stage, float_network Net, const auto& Data, auto... Options>
constexpr bool training_stage() {
    return training_stage<Stage, scratch<Net>, Data, Options...>();
}

template <std::size_t Stage, class Metric, const auto& Model, const auto& Data, auto... Settings>
constexpr bool scoring_stage() {
    if constexpr (!a_mistake<decltype(scoring_mistake<Metric, true, Model, Data, Settings...>())>) {
        constexpr auto& job = scoring_job<Metric, Model, Data, Settings...>;
        run_stage<job, scoring_effort(job).in_steps(), Stage>();
    }
    return true;
}

} // namespace foregone::detail

/// `FOREGONE_TRAIN(model, net, data, options...);` is `constexpr auto model = train<net, data,
/// options...>();` with a higher work limit. It belongs at namespace scope.
#define FOREGONE_TRAIN(name, ...)                                                                            \
    FOREGONE_IN_STAGES(name, ::foregone::detail::training_stage, __VA_ARGS__, ::foregone::work_in_stages{})  \
    constexpr auto name = ::foregone::train<__VA_ARGS__, ::foregone::work_in_stages{}>()

/// `FOREGONE_SCORE(score, accuracy, model, data);` is `constexpr auto score = accuracy<model, data>();`, and
/// likewise for the other metrics. It belongs at namespace scope.
#define FOREGONE_SCORE(name, metric, ...)                                                                    \
    FOREGONE_IN_STAGES(name, ::foregone::detail::scoring_stage, ::foregone::detail::metric##_metric,         \
                       __VA_ARGS__)                                                                          \
    constexpr auto name =                                                                                    \
        ::foregone::detail::compiled_score<::foregone::detail::metric##_metric, true, __VA_ARGS__>()
