#pragma once

/// `quantize`: from a float model and sample data to an `int8_model`. The types alone decide which units
/// share a coding (planning/). The rest is a row of jobs (calibration/ and conversion/), whose result is made
/// of the parts in int8/:
///
/// 1. calibrate: note the range and the mean of each signal;
/// 2. search the inputs for outliers;
/// 3. if there are any, choose the ranges of those inputs;
/// 4. if that narrows one, calibrate again on the clipped inputs;
/// 5. convert the layers.
///
/// The front of a model stays as it is. The jobs then run on its body, and on the data as that sees it.

#include <foregone/data/body_rows.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/calibration/clipping.hpp>
#include <foregone/quantize/calibration/outliers.hpp>
#include <foregone/quantize/compiled.hpp>
#include <foregone/quantize/conversion/conversion.hpp>
#include <foregone/quantize/planning/mistakes.hpp>
#include <foregone/quantize/problems.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

template <class Model>
struct int8_type : std::type_identity<typename conversion<Model>::result_type> {};

template <has_front Model>
struct int8_type<Model> {
    using body = conversion<body_of<Model>>;
    using type = foregone::named_like<
        int8_model<typename Model::scalar, behind<front_of<Model>, typename body::network>,
                   body::first.period, body::last.period>,
        Model>;
};

/// Fills in the int8 form of a model that has a front, from that of its body.
constexpr void put_behind_front(auto& result, const auto& body, const auto& model) {
    result.input_codings = body.input_codings;
    result.output_codings = body.output_codings;
    result.core = body.core;
    learn_names(result, names_of(model), classes_of(model));
}

} // namespace detail

/// The type of what `quantize` makes of a model. It does not depend on the weights or the data.
template <float_network Model>
using int8_model_for = typename detail::int8_type<Model>::type;

/// The model, and whether it could be made. After a problem, every output is NaN.
template <class Model>
struct [[nodiscard]] quantization_result : Model {
    quantization_problem problem = quantization_problem::none;
    std::size_t row = 0; ///< counting from 1

    constexpr explicit operator bool() const { return problem == quantization_problem::none; }

    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

namespace detail {

/// Jobs 1 to 4 as an ordinary function.
template <class Model, class Data>
constexpr observations<Model> final_observations(const Model& model, const Data& data) {
    observations<Model> seen = run_whole(calibration<Model, Data>{model, data, {}});
    if (seen.bad_row > 0 || seen.rows == 0) return seen;
    auto search = kernels::make_local(
        [&] { return run_whole(outlier_search<Data, input_period<Model>>{data, seen.inputs}); });
    auto choice = kernels::make_local(
        [&] { return run_whole(range_choice<Model, Data>{model, data, seen.inputs, search}); });
    if (const typename range_choice<Model, Data>::state& chosen = choice; chosen.narrowed)
        kernels::rebuild(seen, [&] {
            return run_whole(calibration<Model, Data, const input_limits<input_period<Model>>&>{
                model, data, chosen.limits});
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

template <has_front Model, class Data, class Result>
constexpr quantization_problem quantize_into(Result& result, const Model& model, const Data& data) {
    if (!has_inputs_of(model, data)) return quantization_problem::other_input_columns;
    if (!has_rate_of<Model>(data)) return quantization_problem::other_sample_rate;
    auto body = kernels::make_local([&] { return without_front(model); });
    auto storage = kernels::make_local([] { return quantization_result<int8_model_for<body_of<Model>>>{}; });
    quantization_result<int8_model_for<body_of<Model>>>& made = storage;
    const auto problem =
        quantize_into(made, static_cast<const body_of<Model>&>(body), body_cache < front_of<Model>, Data,
                      kernels::on_host && has_costly_front < Model >> {data}.data);
    put_behind_front(result, made, model);
    result.row = made.row > data.size() ? (made.row - 1) % data.size() + 1 : made.row;
    return problem;
}

template <class Model, class Data, class Result = quantization_result<int8_model_for<Model>>>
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
    if constexpr (constexpr auto mistake = detail::quantizing_mistake<Model, Data, Limit...>();
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else if constexpr (has_front<detail::type_of<Model>>) {
        int8_model_for<detail::type_of<Model>> result;
        detail::put_behind_front(
            result,
            quantize<detail::stored_body<Model>, detail::stored_body_rows<front_of<decltype(Model)>, Data>,
                     Limit...>(),
            Model);
        return result;
    } else {
        typename detail::conversion<detail::type_of<Model>>::result_type result;
        detail::converting<Model, Data>.write(run_sliced<detail::converting<Model, Data>>, result);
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

/// The data is left out.
template <const auto& Model>
constexpr refused quantize() {
    return refuse(error<no_calibration_data<decltype(Model)>>);
}

} // namespace foregone
