#pragma once

/// `quantize`: from a float model and sample data to an `int8_model`.

#include <foregone/data/dataset.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration.hpp>
#include <foregone/quantize/conversion.hpp>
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
inline constexpr calibration<type_of<Model>, type_of<Data>> calibrating{Model, Data};

template <const auto& Model, const auto& Data>
inline constexpr conversion<type_of<Model>> converting{Model, run_sliced<calibrating<Model, Data>>};

template <const auto& Model, const auto& Data>
inline constexpr steps calibration_steps =
    calibration<type_of<Model>, type_of<Data>>::row_cost * static_cast<steps>(Data.size());

/// Why the compiler should not start on the job, or `nullptr`.
template <const auto& Model, const auto& Data, work_limit Limit>
constexpr auto compiled_quantization_mistake() {
    if constexpr (a_mistake<decltype(compiled_arguments_mistake<Model, Data>())>) {
        return compiled_arguments_mistake<Model, Data>();
    } else if constexpr (constexpr auto mistake = quantization_mistake<type_of<Model>, type_of<Data>>();
                         a_mistake<decltype(mistake)>) {
        return mistake;
    } else if constexpr (Data.size() == 0) {
        return error<nothing_to_calibrate_on<given_count<Data.size()>>>;
    } else if constexpr (constexpr std::size_t count = Model.multiply_accumulates;
                         count > most_compiled_multiply_accumulates) {
        return error<too_large_to_quantize<given_count<count>>>;
    } else if constexpr (constexpr auto millions =
                             static_cast<std::size_t>(calibration_steps<Model, Data> / 1'000'000);
                         millions >= Limit.millions) {
        return error<too_much_to_calibrate<estimated_millions_of_steps<millions + 1>,
                                           limit_in_millions<Limit.millions>>>;
    } else {
        return nullptr;
    }
}

template <class Model>
constexpr quantization_result<Model> failed_quantization(quantization_problem problem, std::size_t row = 0) {
    quantization_result<Model> failed{{}, problem, row};
    for (auto& output : failed.output_codings) output.low = math::not_a_number<typename Model::scalar>;
    return failed;
}

} // namespace detail

/// The int8 form of a float model, with its ranges calibrated on the inputs of `Data`.
template <const auto& Model, const auto& Data, work_limit Limit = work_limit{default_calibration_limit}>
[[nodiscard]] constexpr auto quantize() {
    if constexpr (constexpr auto mistake = detail::compiled_quantization_mistake<Model, Data, Limit>();
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else if constexpr (constexpr std::size_t row = run_sliced<detail::calibrating<Model, Data>>.bad_row;
                         row > 0) {
        return refuse(error<calibration_is_not_finite<data_row<row>>>);
    } else {
        constexpr auto& converted = run_sliced<detail::converting<Model, Data>>;
        static_assert(converted.proved, "foregone: an int8 accumulator could overflow");
        return detail::converting<Model, Data>.result(converted);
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
        using job = detail::conversion<Model>;
        using made = decltype(std::declval<job>().result(std::declval<typename job::state>()));
        if (!detail::has_inputs_of(model, data))
            return detail::failed_quantization<made>(quantization_problem::other_input_columns);
        const auto seen = run_whole(detail::calibration<Model, Data>{model, data});
        if (seen.bad_row > 0)
            return detail::failed_quantization<made>(quantization_problem::not_finite, seen.bad_row);
        if (seen.rows == 0) return detail::failed_quantization<made>(quantization_problem::no_rows);
        const job converting{model, seen};
        const auto converted = run_whole(converting);
        if (!converted.proved) return detail::failed_quantization<made>(quantization_problem::could_overflow);
        return quantization_result<made>{converting.result(converted)};
    }
}

} // namespace foregone
