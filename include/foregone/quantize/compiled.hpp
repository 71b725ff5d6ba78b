#pragma once

/// The jobs of `quantize` as `constexpr` variables, each of which reads the results of those before it, and
/// what they ask of the compiler.

#include <foregone/data/compiled_body_rows.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/calibration/clipping.hpp>
#include <foregone/quantize/calibration/outliers.hpp>
#include <foregone/quantize/conversion/conversion.hpp>
#include <foregone/quantize/planning/mistakes.hpp>
#include <foregone/quantize/problems.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::detail {

template <const auto& Model, const auto& Data>
inline constexpr calibration<type_of<Model>, type_of<Data>> calibrating{Model, Data, {}};

template <const auto& Model, const auto& Data>
inline constexpr outlier_search<type_of<Data>, input_period<type_of<Model>>> searching{
    Data, run_sliced<calibrating<Model, Data>>.inputs};

template <const auto& Model, const auto& Data>
inline constexpr range_choice<type_of<Model>, type_of<Data>> choosing{
    Model, Data, run_sliced<calibrating<Model, Data>>.inputs, run_sliced<searching<Model, Data>>};

template <const auto& Model, const auto& Data>
inline constexpr calibration<type_of<Model>, type_of<Data>, const input_limits<input_period<type_of<Model>>>&>
    recalibrating{Model, Data, run_sliced<choosing<Model, Data>>.limits};

/// Whether some input gets less than its whole range.
template <const auto& Model, const auto& Data>
constexpr bool clips() {
    if constexpr (run_sliced<searching<Model, Data>>.found)
        return run_sliced<choosing<Model, Data>>.narrowed;
    else
        return false;
}

template <const auto& Model, const auto& Data>
constexpr const auto& final_observations() {
    if constexpr (clips<Model, Data>())
        return run_sliced<recalibrating<Model, Data>>;
    else
        return run_sliced<calibrating<Model, Data>>;
}

template <const auto& Model, const auto& Data>
inline constexpr conversion<type_of<Model>> converting{Model, final_observations<Model, Data>()};

/// The forward pass reaches each unit through a pointer, for which g++ 12 keeps up to this much more.
inline constexpr double bytes_per_observed_unit = 500;

template <const auto& Model, const auto& Data>
inline constexpr effort calibration_workload =
    Data.size() *
    (workload{calibration<type_of<Model>, type_of<Data>>::row_cost, Model.multiply_accumulates} +
     effort{0, bytes_per_observed_unit* units_in(typename type_of<Model>::graph{})});

/// What every call takes, whatever its data.
template <const auto& Model, const auto& Data>
inline constexpr effort least_workload =
    calibration_workload<Model, Data> + workload{conversion<type_of<Model>>::work};

/// Why the compiler should not start on the jobs, or `nullptr`.
template <const auto& Model, const auto& Data, work_limit... Limit>
constexpr auto compiled_quantization_mistake() {
    if constexpr (a_mistake<decltype(compiled_arguments_mistake<Model, Data>())>) {
        return compiled_arguments_mistake<Model, Data>();
    } else if constexpr (constexpr auto mistake = quantization_mistake<type_of<Model>, type_of<Data>>();
                         a_mistake<decltype(mistake)>) {
        return mistake;
    } else if constexpr (Data.size() == 0) {
        return error<problem<quantization_problem::no_rows, given_count<Data.size()>>>;
    } else if constexpr (constexpr std::size_t count =
                             larger(Model.multiply_accumulates, conversion<type_of<Model>>::stored_weights);
                         count > most_compiled_multiply_accumulates) {
        return error<too_large_to_quantize<given_count<count>>>;
    } else if constexpr (constexpr steps row = forward_cost<type_of<Model>>; row > most_steps_for_a_row) {
        return error<row_too_large<steps_for_one_row<static_cast<std::size_t>(row)>>>;
    } else {
        return workload_mistake<too_much_to_calibrate, least_workload<Model, Data>, Limit...>();
    }
}

/// Why it should not go on, once it has seen the data.
template <const auto& Model, const auto& Data, work_limit... Limit>
constexpr auto calibration_mistake() {
    if constexpr (constexpr std::size_t row = run_sliced<calibrating<Model, Data>>.bad_row; row > 0) {
        return error<problem<quantization_problem::not_finite, data_row<row>>>;
    } else if constexpr (constexpr auto& search = run_sliced<searching<Model, Data>>; search.found) {
        constexpr effort all = least_workload<Model, Data> + workload{search.spent} +
                               choosing<Model, Data>.total() + calibration_workload<Model, Data>;
        return workload_mistake<too_many_outliers, all, Limit...>();
    } else {
        return nullptr;
    }
}

/// Whether the jobs are to run on the body of the model instead. Wrong arguments are reported as they are.
template <const auto& Model, const auto& Data>
concept leaves_front =
    has_front<type_of<Model>> && !a_mistake<decltype(compiled_arguments_mistake<Model, Data>())> &&
    !a_mistake<decltype(width_mistake<type_of<Model>, type_of<Data>>())> && (Data.size() > 0);

/// The `error` for the first thing that goes wrong in any of the jobs, or `nullptr`.
template <const auto& Model, const auto& Data, work_limit... Limit>
constexpr auto quantizing_mistake() {
    if constexpr (leaves_front<Model, Data>) {
        using front = front_of<decltype(Model)>;
        if constexpr (constexpr auto mistake = front_mistake<front, Data, (sizeof...(Limit) > 0)>();
                      a_mistake<decltype(mistake)>)
            return mistake;
        else
            return quantizing_mistake<stored_body<Model>, stored_body_rows<front, Data>, Limit...>();
    } else if constexpr (a_mistake<decltype(compiled_quantization_mistake<Model, Data, Limit...>())>)
        return compiled_quantization_mistake<Model, Data, Limit...>();
    else if constexpr (a_mistake<decltype(calibration_mistake<Model, Data, Limit...>())>)
        return calibration_mistake<Model, Data, Limit...>();
    else if constexpr (!run_sliced<converting<Model, Data>>.proved)
        return error<problem<quantization_problem::could_overflow, type_of<Model>>>;
    else
        return nullptr;
}

} // namespace foregone::detail
