#pragma once

/// An int8 model with integers at both ends: raw readings in, and a class or scaled integers out. It is a
/// value of its own, so that a program keeps in flash only the conversions that it uses.

#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/mistakes.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// How many integer counts make one of the float model's units: with `outputs = 1000`, 0.25 comes out as 250.
struct scales {
    double inputs = 1;
    double outputs = 1;
};

enum class scaling_problem {
    none,
    bad_scale,        ///< a scale is not between 1e-9 and 1e9
    input_too_large,  ///< the readings of input `column` would not fit 32 bits
    output_too_large, ///< nor would output `column`
};

/// The model, and whether it could be made. After a problem, every output is 0.
template <class Model>
struct [[nodiscard]] integer_result : Model {
    using model = Model;

    scaling_problem problem = scaling_problem::none;
    std::size_t column = 0; ///< counting from 1

    constexpr explicit operator bool() const { return problem == scaling_problem::none; }

    [[nodiscard]] constexpr const char* message() const {
        switch (problem) {
        case scaling_problem::bad_scale: return "a scale is not between 1e-9 and 1e9";
        case scaling_problem::input_too_large: return "a scaled input does not fit 32 bits";
        case scaling_problem::output_too_large: return "a scaled output does not fit 32 bits";
        default: return "no problem";
        }
    }
};

namespace detail {

/// Fills in `made` where it lies, since it may be too large for the stack.
template <quantized_model Quantized, class Result, class Network = typename Quantized::network>
constexpr scaling_problem scale_into(Result& made, const Quantized& quantized, scales per_unit) {
    using T = typename Quantized::scalar;
    const auto sensible = [](double scale) { return scale >= 1e-9_double && scale <= 1e9; };
    if (!sensible(per_unit.inputs) || !sensible(per_unit.outputs)) return scaling_problem::bad_scale;
    const auto fit = [](T one_end, T other_end, double scale) {
        return detail::fits_32_bits(static_cast<double>(one_end), scale) &&
               detail::fits_32_bits(static_cast<double>(other_end), scale);
    };

    for (std::size_t i = 0; i < Network::inputs; ++i) {
        const input_coding<T>& column = quantized.input_codings[i];
        made.column = i + 1;
        if (!fit(column.low, column.high, per_unit.inputs)) return scaling_problem::input_too_large;
        made.input_codings[i] = reading_coding::of(column, per_unit.inputs);
    }
    for (std::size_t u = 0; u < Network::outputs; ++u) {
        const coding<T>& output = quantized.output_codings[u];
        constexpr auto highest = static_cast<typename Network::code>(~lowest_code<typename Network::code>);
        made.column = u + 1;
        if (!fit(output.low, output.decode(highest), per_unit.outputs))
            return scaling_problem::output_too_large;
        made.output_codings[u] = scaled_coding::of(output, per_unit.outputs);
    }
    made.half = scaled_coding::fixed(0.5, per_unit.outputs);
    made.core = quantized.core;
    made.column = 0;
    learn_names(made, names_of(quantized), classes_of(quantized));
    return scaling_problem::none;
}

} // namespace detail

template <quantized_model Quantized,
          class Result = integer_result<named_like<
              integer_model<typename Quantized::network, decltype(Quantized::input_codings)::period,
                            decltype(Quantized::output_codings)::period>,
              Quantized>>>
constexpr Result integer_only(const Quantized& quantized, scales per_unit = {}) {
    Result made;
    made.problem = detail::scale_into(made, quantized, per_unit);
    if (!made)
        for (scaled_coding& output : made.output_codings) output = {};
    return made;
}

namespace detail {

template <const auto& Quantized, scales PerUnit>
inline constexpr auto in_integers = integer_only(Quantized, PerUnit);

} // namespace detail

/// `constexpr auto sensor = integer_only<quantized, scales{.outputs = 1000}>()`
template <const auto& Quantized, scales PerUnit = scales{}>
[[nodiscard]] constexpr auto integer_only() {
    if constexpr (constexpr auto mistake = argument_mistake<Quantized>(); a_mistake<decltype(mistake)>) {
        return refused_integer_model{refuse(mistake)};
    } else if constexpr (!quantized_model<detail::type_of<Quantized>>) {
        return refused_integer_model{refuse(error<not_quantized<detail::type_of<Quantized>>>)};
    } else {
        constexpr auto& made = detail::in_integers<Quantized, PerUnit>;
        if constexpr (made)
            return typename std::remove_cvref_t<decltype(made)>::model(made);
        else if constexpr (made.problem == scaling_problem::bad_scale)
            return refused_integer_model{refuse(error<scale_out_of_range<given_scales<PerUnit>>>)};
        else if constexpr (made.problem == scaling_problem::input_too_large)
            return refused_integer_model{refuse(error<scaled_beyond_32_bits<input_number<made.column>>>)};
        else
            return refused_integer_model{refuse(error<scaled_beyond_32_bits<output_number<made.column>>>)};
    }
}

} // namespace foregone
