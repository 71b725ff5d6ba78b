#pragma once

/// `quantize`: from a float model and sample data to an `int8_model`. It is a row of jobs:
///
/// 1. calibrate: note the range of each input and unit;
/// 2. search the inputs for outliers;
/// 3. if there are any, choose the ranges of those inputs;
/// 4. if that narrows one, calibrate again on the clipped inputs;
/// 5. convert the layers.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/calibration/clipping.hpp>
#include <foregone/quantize/calibration/outliers.hpp>
#include <foregone/quantize/conversion/conversion.hpp>
#include <foregone/quantize/mistakes.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

enum class quantization_problem {
    none,
    no_rows,
    other_input_columns,
    not_finite,     ///< an input or a unit of the float model, on `row`
    could_overflow, ///< the scales are chosen to rule this out, and it is checked all the same
};

/// The model, and whether it could be made. After a problem, every output is NaN.
template <class Model>
struct [[nodiscard]] quantization_result : Model {
    quantization_problem problem = quantization_problem::none;
    std::size_t row = 0; ///< counting from 1

    constexpr explicit operator bool() const { return problem == quantization_problem::none; }

    [[nodiscard]] constexpr const char* message() const {
        switch (problem) {
        case quantization_problem::no_rows: return "the data has no rows";
        case quantization_problem::other_input_columns:
            return "the inputs have other names, or another order, than in training";
        case quantization_problem::not_finite: return "an input or a unit of the float model is not finite";
        case quantization_problem::could_overflow: return "an accumulator could overflow";
        default: return "no problem";
        }
    }
};

namespace detail {

template <const auto& Value>
using type_of = std::remove_cvref_t<decltype(Value)>;

template <const auto& Model, const auto& Data>
inline constexpr calibration<type_of<Model>, type_of<Data>> calibrating{Model, Data, {}};

template <const auto& Model, const auto& Data>
inline constexpr outlier_search<type_of<Data>> searching{Data, run_sliced<calibrating<Model, Data>>.inputs};

template <const auto& Model, const auto& Data>
inline constexpr range_choice<type_of<Model>, type_of<Data>> choosing{
    Model, Data, run_sliced<calibrating<Model, Data>>.inputs, run_sliced<searching<Model, Data>>};

template <const auto& Model, const auto& Data>
inline constexpr calibration<type_of<Model>, type_of<Data>, const input_limits<type_of<Model>::inputs>&>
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

template <const auto& Model, const auto& Data>
inline constexpr effort calibration_workload =
    Data.size() * workload{calibration<type_of<Model>, type_of<Data>>::row_cost, Model.multiply_accumulates};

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
        return error<nothing_to_calibrate_on<given_count<Data.size()>>>;
    } else if constexpr (constexpr std::size_t count = larger(
                             Model.multiply_accumulates, computing_layers<type_of<Model>>::stored_weights);
                         count > most_compiled_multiply_accumulates) {
        return error<too_large_to_quantize<given_count<count>>>;
    } else {
        return workload_mistake<too_much_to_calibrate, least_workload<Model, Data>, Limit...>();
    }
}

/// Why it should not go on, once it has seen the data.
template <const auto& Model, const auto& Data, work_limit... Limit>
constexpr auto calibration_mistake() {
    if constexpr (constexpr std::size_t row = run_sliced<calibrating<Model, Data>>.bad_row; row > 0) {
        return error<calibration_is_not_finite<data_row<row>>>;
    } else if constexpr (constexpr auto& search = run_sliced<searching<Model, Data>>; search.found) {
        constexpr effort all = least_workload<Model, Data> + workload{search.spent} +
                               choosing<Model, Data>.total() + calibration_workload<Model, Data>;
        return workload_mistake<too_many_outliers, all, Limit...>();
    } else {
        return nullptr;
    }
}

/// Jobs 1 to 4 as an ordinary function.
template <class Model, class Data>
constexpr observations<Model> final_observations(const Model& model, const Data& data) {
    observations<Model> seen = run_whole(calibration<Model, Data>{model, data, {}});
    if (seen.bad_row > 0 || seen.rows == 0) return seen;
    auto search = kernels::make_local([&] { return run_whole(outlier_search<Data>{data, seen.inputs}); });
    auto choice = kernels::make_local(
        [&] { return run_whole(range_choice<Model, Data>{model, data, seen.inputs, search}); });
    if (const typename range_choice<Model, Data>::state& chosen = choice; chosen.narrowed)
        kernels::rebuild(seen, [&] {
            return run_whole(
                calibration<Model, Data, const input_limits<Model::inputs>&>{model, data, chosen.limits});
        });
    return seen;
}

template <class Model, class Data, class Result>
constexpr quantization_problem quantize_into(Result& result, const Model& model, const Data& data) {
    if (!has_inputs_of(model, data)) return quantization_problem::other_input_columns;
    auto observed = kernels::make_local([&] { return final_observations(model, data); });
    const observations<Model>& seen = observed;
    result.row = seen.bad_row;
    if (seen.bad_row > 0) return quantization_problem::not_finite;
    if (seen.rows == 0) return quantization_problem::no_rows;

    const conversion<Model> job{model, seen};
    auto finished = kernels::make_local([&] { return run_whole(job); });
    const typename conversion<Model>::state& converted = finished;
    if (!converted.proved) return quantization_problem::could_overflow;
    job.write(converted, result);
    return quantization_problem::none;
}

template <class Model, class Data,
          class Result = quantization_result<typename conversion<Model>::result_type>>
constexpr Result quantized(const Model& model, const Data& data) {
    Result result;
    result.problem = quantize_into(result, model, data);
    if (!result)
        for (auto& output : result.output_codings) output.low = math::not_a_number<typename Model::scalar>;
    return result;
}

} // namespace detail

/// The int8 form of a float model, with its ranges calibrated on the inputs of `Data`.
template <const auto& Model, const auto& Data, work_limit... Limit>
[[nodiscard]] constexpr auto quantize() {
    if constexpr (constexpr auto mistake = detail::compiled_quantization_mistake<Model, Data, Limit...>();
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else if constexpr (constexpr auto later = detail::calibration_mistake<Model, Data, Limit...>();
                         a_mistake<decltype(later)>) {
        return refuse(later);
    } else {
        constexpr auto& converted = run_sliced<detail::converting<Model, Data>>;
        static_assert(converted.proved, "foregone: an int8 accumulator could overflow");
        typename detail::conversion<detail::type_of<Model>>::result_type result;
        detail::converting<Model, Data>.write(converted, result);
        return result;
    }
}

/// The same model from an ordinary function, in a `quantization_result`.
template <float_network Model, data_source Data>
[[nodiscard]] constexpr auto quantize(const Model& model, const Data& data) {
    if constexpr (constexpr auto mistake = detail::quantization_mistake<Model, Data>();
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return quantization_result<refused>{};
    } else {
        return detail::quantized(model, data);
    }
}

} // namespace foregone
