#pragma once

/// `train` with angle brackets: the compiler runs the job of job.hpp in slices, and a problem is a compile
/// error.

#include <foregone/data/arguments.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>
#include <foregone/train/behind_front.hpp>
#include <foregone/train/errors/limits.hpp>
#include <foregone/train/errors/mistakes.hpp>
#include <foregone/train/errors/wrong_calls.hpp>
#include <foregone/train/job.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

/// The start for a network's type, as a variable that a template argument can refer to.
template <class Net>
inline constexpr std::conditional_t<Net::well_formed, from_scratch<Net>, refused> new_network{};

/// The evaluator's kernels take a whole tile, so tiles should divide a batch evenly. One has at most 32 rows,
/// and leaves a slice room for another. Rows are worth caching if a slice comes by them twice.
constexpr tiling tiling_for(std::size_t data_rows, std::size_t batch_rows, steps row_cost) {
    const auto most = static_cast<std::size_t>(clamped<steps>(slice_budget / 2 / row_cost, 1, 32));
    const std::size_t tiles = (batch_rows + most - 1) / most;
    const bool seen_again = static_cast<steps>(data_rows) * row_cost < slice_budget;
    return {(batch_rows + tiles - 1) / tiles, seen_again ? data_rows : 0};
}

/// One job, however many functions ask about it: its slices are evaluated once.
template <const auto& Start, const auto& Data, auto... Options>
inline constexpr auto stored_job = [] {
    using start = std::remove_cvref_t<decltype(Start)>;
    using model = model_from<start>;
    constexpr hyperparameters<model, std::remove_cv_t<decltype(Options)>...> settings{Data.size(),
                                                                                      Options...};
    constexpr tiling tiles = tiling_for(Data.size(), settings.batch_rows, learning_cost<model>);
    return limited_job<start, std::remove_cvref_t<decltype(Data)>, tiles,
                       std::remove_cv_t<decltype(Options)>...>{Start, Data, Options...};
}();

template <const auto& Start, const auto& Data, auto... Options>
constexpr const auto& compiled_job() {
    using front = front_from<decltype(Start)>;
    if constexpr (trains_body<decltype(Start)>)
        return stored_job<stored_body_start<Start>, stored_body_rows<front, Data>,
                          compiled_body_option<front, Options>()...>;
    else
        return stored_job<Start, Data, Options...>;
}

/// The `error` for a job that is too large, or `nullptr`.
template <const auto& Start, const auto& Data, auto... Options>
constexpr auto effort_mistake() {
    using front = front_from<decltype(Start)>;
    if constexpr (trains_body<decltype(Start)>) {
        constexpr bool staged = times_given<exactly<work_in_stages>, decltype(Options)...> > 0;
        if constexpr (constexpr auto of_front = front_mistake<front, Data, staged>();
                      a_mistake<decltype(of_front)>)
            return of_front;
        else
            return effort_mistake<stored_body_start<Start>, stored_body_rows<front, Data>,
                                  compiled_body_option<front, Options>()...>();
    } else if constexpr (constexpr auto in_size =
                             size_mistake<model_from<std::remove_cvref_t<decltype(Start)>>,
                                          std::remove_cv_t<decltype(Options)>...>();
                         a_mistake<decltype(in_size)>) {
        return in_size;
    } else {
        return work_mistake<stored_job<Start, Data, Options...>>();
    }
}

/// The `error` for whatever is wrong before any work is done. Each check relies on those before it.
template <const auto& Start, const auto& Data, auto... Options>
constexpr auto mistake_before_training() {
    using start = std::remove_cvref_t<decltype(Start)>;
    if constexpr (constexpr auto in_arguments = model_or_data_mistake<Start, Data, training_start<start>>();
                  a_mistake<decltype(in_arguments)>)
        return in_arguments;
    else if constexpr (constexpr auto in_types =
                           training_mistake<model_from<start>, std::remove_cvref_t<decltype(Data)>,
                                            std::remove_cv_t<decltype(Options)>...>();
                       a_mistake<decltype(in_types)>)
        return in_types;
    else if constexpr (!(valid_option(Options) && ...))
        return error<
            first_mistake_of<unless<valid_option(Options), problem<training_problem::bad_option,
                                                                   std::remove_cv_t<decltype(Options)>>>...>>;
    else
        return effort_mistake<Start, Data, Options...>();
}

/// The same, but after the work.
template <const auto& Start, const auto& Data, auto... Options>
constexpr auto mistake_after_training() {
    if constexpr (constexpr auto before = mistake_before_training<Start, Data, Options...>();
                  a_mistake<decltype(before)>) {
        return before;
    } else {
        using model = model_from<std::remove_cvref_t<decltype(Start)>>;
        constexpr auto& job = compiled_job<Start, Data, Options...>();
        if constexpr (constexpr training_status status = run_sliced<job>.status; !status)
            return error_for<in_terms_of<model>(Data, status), model, Data>();
        else if constexpr (!job.finished(run_sliced<job>))
            return unaffordable<job, job.sure_work(run_sliced<job>)>();
        else
            return nullptr;
    }
}

/// The text of the classes that a job's outputs stand for, if it is known.
template <const auto& Job>
constexpr auto trained_classes() {
    if constexpr (Job.names().outputs.are_classes() && fingerprint_of(Job.classes()) == Job.names().outputs)
        return Job.classes();
    else
        return no_classes{};
}

/// The result derives from the type of the start, or from `trained<Net>`, and has its names in its type. Like
/// `refuse`, an unqualified call reports the `mistake`, and so keeps this function out of the error's notes.
template <const auto& Start, const auto& Data, auto... Options, class Found>
constexpr auto trained_model(Found /*mistake*/) {
    if constexpr (a_mistake<Found>) {
        return refused{};
    } else {
        using start = std::remove_cvref_t<decltype(Start)>;
        using base = named_base<std::conditional_t<starts_fresh<start>, named<model_from<start>>, start>>;
        constexpr auto& job = compiled_job<Start, Data, Options...>();
        return named_as<job.names(), trained_classes<job>(), base>(
            whole_model<model_from<start>>(run_sliced<job>.model));
    }
}

template <std::size_t Stage, const auto& Start, const auto& Data, auto... Options>
constexpr bool training_stage() {
    if constexpr (Stage < front_stages && trains_body<decltype(Start)>) {
        run_front_stage<Stage, front_from<decltype(Start)>, Data>();
    } else if constexpr (!a_mistake<decltype(mistake_before_training<Start, Data, Options...>())>) {
        constexpr auto& job = compiled_job<Start, Data, Options...>();
        run_stage<job, job.staged_effort().in_steps(),
                  trains_body<decltype(Start)> ? stage_behind_front(Stage) : Stage>();
    }
    return true;
}

template <std::size_t Stage, float_network Net, const auto& Data, auto... Options>
constexpr bool training_stage() {
    return training_stage<Stage, new_network<suited_to<Net, decltype(Data)>>, Data, Options...>();
}

} // namespace detail

/// The model that the compiler trains from the weights of `Start`, on the scale that it has.
template <const auto& Start, const auto& Data, auto... Options>
constexpr auto train() {
    using detail::trained_model;
    return trained_model<Start, Data, Options...>(detail::mistake_after_training<Start, Data, Options...>());
}

/// A new `Net` that the compiler trains, with scaling fitted to the data: a `trained<Net>`, or a type derived
/// from it that knows the data's names. A constraint on `Net` would put a wrong description's error under a
/// dozen more lines on Clang.
template <class Net, const auto& Data, auto... Options>
constexpr auto train() {
    using detail::trained_model, detail::new_network;
    if constexpr (Net::well_formed) {
        using net = suited_to<Net, decltype(Data)>;
        return trained_model<new_network<net>, Data, Options...>(
            detail::mistake_after_training<new_network<net>, Data, Options...>());
    } else {
        return refused{};
    }
}

} // namespace foregone

/// `FOREGONE_TRAIN(model, net, data, options...);` is `constexpr auto model = train<net, data,
/// options...>();` in flat memory on g++, and with a higher work limit. It belongs at namespace scope.
#define FOREGONE_TRAIN(name, ...)                                                                            \
    FOREGONE_IN_STAGES(name, ::foregone::detail::training_stage, __VA_ARGS__, ::foregone::work_in_stages{})  \
    constexpr auto name = ::foregone::train<__VA_ARGS__, ::foregone::work_in_stages{}>()
