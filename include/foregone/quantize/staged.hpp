#pragma once

/// Quantising in flat memory on g++.

#include <foregone/quantize/quantize.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/stages.hpp>

#include <cstddef>

namespace foregone::detail {

enum class quantizing_job { calibrate, search, choose, recalibrate, convert };

/// One stage of one of the jobs, unless `quantize` will report a mistake before it gets there.
template <std::size_t Stage, quantizing_job Job, const auto& Model, const auto& Data>
constexpr bool quantizing_stage() {
    using enum quantizing_job;
    constexpr work_limit limit{staged_work_limit};
    if constexpr (a_mistake<decltype(compiled_quantization_mistake<Model, Data, limit>())>) {
        return true;
    } else if constexpr (Job == calibrate) {
        run_stage<calibrating<Model, Data>, calibration_workload<Model, Data>.work, Stage>();
    } else if constexpr (Job == search) {
        if constexpr (run_sliced<calibrating<Model, Data>>.bad_row == 0)
            run_stage<searching<Model, Data>, searching<Model, Data>.most_work(), Stage>();
    } else if constexpr (a_mistake<decltype(calibration_mistake<Model, Data, limit>())>) {
        return true;
    } else if constexpr (Job == convert) {
        run_stage<converting<Model, Data>, conversion<type_of<Model>>::work, Stage>();
    } else if constexpr (!run_sliced<searching<Model, Data>>.found) {
        return true;
    } else if constexpr (Job == choose) {
        run_stage<choosing<Model, Data>, choosing<Model, Data>.total().work, Stage>();
    } else if constexpr (clips<Model, Data>()) {
        run_stage<recalibrating<Model, Data>, 2 * calibration_workload<Model, Data>.work, Stage>();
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
