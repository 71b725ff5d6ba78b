#pragma once

/// `integer_only`: from an `int8_model` to an `integer_model`, by turning each coding into fixed point.

#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/scales.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/problems.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The model, and whether it could be made. After a problem, every output is 0.
template <class Model>
struct [[nodiscard]] integer_result : Model {
    using model = Model;

    scaling_problem problem = scaling_problem::none;
    std::size_t column = 0; ///< counting from 1

    constexpr explicit operator bool() const { return problem == scaling_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

/// Stands in for an integer-only model after an error.
struct refused_integer_model : refused {
    [[nodiscard]] static constexpr refused classify(const auto& /*readings*/) { return {}; }
    template <std::size_t Count>
    [[nodiscard]] static constexpr refused classify(const std::int32_t (& /*readings*/)[Count]) {
        return {};
    }
};

/// The type of what `integer_only` makes of a model.
template <quantized_model Quantized>
using integer_model_for =
    named_like<integer_model<typename Quantized::network, decltype(Quantized::input_codings)::period,
                             decltype(Quantized::output_codings)::period>,
               Quantized>;

namespace detail {

template <class Model>
concept has_float_front =
    has_front<Model> && !only_indicates<Model> && !only_reorders<Model> && !has_integer_front<Model>;

constexpr bool sensible(scales per_unit) {
    const auto in_range = [](double scale) { return scale >= 1e-9_double && scale <= 1e9; };
    return in_range(per_unit.inputs) && in_range(per_unit.outputs);
}

/// Fills in `made` where it lies, since it may be too large for the stack. `at` is a problem's column.
template <quantized_model Quantized, class Result, class Network = typename Quantized::network>
constexpr scaling_problem scale_into(Result& made, std::size_t& at, const Quantized& quantized,
                                     scales per_unit) {
    using T = typename Quantized::scalar;
    if constexpr (has_float_front<Quantized>) refuse(error<front_needs_floats<front_of<Quantized>>>);
    if (!sensible(per_unit)) return scaling_problem::bad_scale;
    const auto fit = [](auto one_end, auto other_end, double scale) {
        return detail::fits_32_bits(static_cast<double>(one_end), scale) &&
               detail::fits_32_bits(static_cast<double>(other_end), scale);
    };

    bool all_short = true;
    for (std::size_t i = 0; i < quantized.input_codings.period; ++i) {
        integer_unit unit{is_indicator<Quantized>(i) ? 1 : per_unit.inputs};
        if constexpr (has_integer_front<Quantized>)
            unit = first_of_front<Quantized>::unit_of(i, per_unit.inputs);
        const input_coding<T>& given = quantized.input_codings[i];
        const input_coding<double> column{static_cast<double>(given.low) - unit.zero,
                                          static_cast<double>(given.high) - unit.zero,
                                          static_cast<double>(given.gain)};
        const double scale = unit.counts;
        at = i + 1;
        if constexpr (only_indicates<Quantized> || only_reorders<Quantized>)
            at = first_of_front<Quantized>::source(i, 0) + 1;
        if (!fit(column.low, column.high, scale)) return scaling_problem::input_too_large;
        made.input_codings[i] = reading_coding::of(column, scale);
        all_short = all_short && made.input_codings[i].is_short();
    }
    for (reading_coding& column : made.input_codings) column.all_short = all_short;
    for (std::size_t u = 0; u < quantized.output_codings.period; ++u) {
        const coding<T>& output = quantized.output_codings[u];
        constexpr auto highest = static_cast<typename Network::code>(~lowest_code<typename Network::code>);
        at = u + 1;
        if (!fit(output.low, output.decode(highest), per_unit.outputs))
            return scaling_problem::output_too_large;
        made.output_codings[u] = scaled_coding::of(output, per_unit.outputs);
    }
    made.half = scaled_coding::fixed(0.5, per_unit.outputs);
    made.core = quantized.core;
    at = 0;
    learn_names(made, names_of(quantized), classes_of(quantized));
    return scaling_problem::none;
}

} // namespace detail

template <quantized_model Quantized, class Result = integer_result<integer_model_for<Quantized>>>
constexpr Result integer_only(const Quantized& quantized, scales per_unit = {}) {
    Result made;
    made.problem = detail::scale_into(made, made.column, quantized, per_unit);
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
    using given = std::remove_cvref_t<decltype(Quantized)>;
    if constexpr (constexpr auto mistake = argument_mistake<Quantized>(); a_mistake<decltype(mistake)>) {
        return refused_integer_model{refuse(mistake)};
    } else if constexpr (quantized_model<given> && detail::has_float_front<given>) {
        return refused_integer_model{refuse(error<front_needs_floats<front_of<given>>>)};
    } else if constexpr (!requires { integer_only(Quantized); }) {
        return refused_integer_model{refuse(error<not_quantized<given>>)};
    } else if constexpr (constexpr auto& made = detail::in_integers<Quantized, PerUnit>; !made) {
        using column = std::conditional_t<made.problem == scaling_problem::input_too_large,
                                          input_number<made.column>, output_number<made.column>>;
        using fact =
            std::conditional_t<made.problem == scaling_problem::bad_scale, given_scales<PerUnit>, column>;
        return refused_integer_model{refuse(error<problem<made.problem, fact>>)};
    } else {
        return typename std::remove_cvref_t<decltype(made)>::model(made);
    }
}

} // namespace foregone
