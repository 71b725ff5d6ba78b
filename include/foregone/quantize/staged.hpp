#pragma once

/// Quantising in flat memory on g++.

#include <foregone/quantize/quantize.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/stages.hpp>

#include <cstddef>

namespace foregone::detail {

enum class quantizing_job { calibrate, search, choose, recalibrate, convert };

/// Whether `quantize` gets to a job. It asks for no result of that job or a later one.
template <quantizing_job Job, const auto& Model, const auto& Data,
          work_limit Limit = work_limit{staged_work_limit}>
constexpr bool is_reached() {
    using enum quantizing_job;
    constexpr bool starts = !a_mistake<decltype(compiled_quantization_mistake<Model, Data, Limit>())>;
    if constexpr (!starts || Job == calibrate)
        return starts;
    else if constexpr (Job == search)
        return run_sliced<calibrating<Model, Data>>.bad_row == 0;
    else if constexpr (constexpr bool goes_on =
                           !a_mistake<decltype(calibration_mistake<Model, Data, Limit>())>;
                       !goes_on || Job == convert)
        return goes_on;
    else if constexpr (Job == choose)
        return run_sliced<searching<Model, Data>>.found;
    else
        return clips<Model, Data>();
}

template <std::size_t Stage, quantizing_job Job, const auto& Model, const auto& Data>
constexpr bool quantizing_stage() {
    using enum quantizing_job;
    if constexpr (leaves_front<Model, Data>) {
        using front = front_of<decltype(Model)>;
        if constexpr (a_mistake<decltype(front_mistake<front, Data, true>())>)
            return true;
        else if constexpr (Job == calibrate && Stage < front_stages)
            run_front_stage<Stage, front, Data>();
        else
            quantizing_stage<Job == calibrate ? stage_behind_front(Stage) : Stage, Job, stored_body<Model>,
                             stored_body_rows<front, Data>>();
    } else if constexpr (is_reached<Job, Model, Data>()) {
        if constexpr (Job == calibrate)
            run_stage<calibrating<Model, Data>, calibration_workload<Model, Data>.in_steps(), Stage>();
        else if constexpr (Job == search)
            run_stage<searching<Model, Data>, searching<Model, Data>.most_work(), Stage>();
        else if constexpr (Job == choose)
            run_stage<choosing<Model, Data>, choosing<Model, Data>.total().in_steps(), Stage>();
        else if constexpr (Job == recalibrate) // Clipping less than doubles the cost of a row.
            run_stage<recalibrating<Model, Data>, 2 * calibration_workload<Model, Data>.in_steps(), Stage>();
        else
            run_stage<converting<Model, Data>, conversion<type_of<Model>>::work, Stage>();
    }
    return true;
}

} // namespace foregone::detail

#define FOREGONE_QUANTIZING_JOB(job, name, ...)                                                              \
    FOREGONE_IN_STAGES(name##_##job, ::foregone::detail::quantizing_stage,                                   \
                       ::foregone::detail::quantizing_job::job, __VA_ARGS__)

/// `FOREGONE_QUANTIZE(name, model, data);` is `constexpr auto name = quantize<model, data>();` with a higher
/// work limit. It belongs at namespace scope.
#define FOREGONE_QUANTIZE(name, ...)                                                                         \
    FOREGONE_QUANTIZING_JOB(calibrate, name, __VA_ARGS__)                                                    \
    FOREGONE_QUANTIZING_JOB(search, name, __VA_ARGS__)                                                       \
    FOREGONE_QUANTIZING_JOB(choose, name, __VA_ARGS__)                                                       \
    FOREGONE_QUANTIZING_JOB(recalibrate, name, __VA_ARGS__)                                                  \
    FOREGONE_QUANTIZING_JOB(convert, name, __VA_ARGS__)                                                      \
    constexpr auto name =                                                                                    \
        ::foregone::quantize<__VA_ARGS__, ::foregone::work_limit{::foregone::staged_work_limit}>()
