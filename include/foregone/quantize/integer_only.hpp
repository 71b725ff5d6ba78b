#pragma once

/// An int8 model with integers at both ends: raw readings in, and a class or scaled integers out. It is a
/// value of its own, so that a program keeps in flash only the conversions that it uses.

#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/quantize/fixed_point.hpp>
#include <foregone/quantize/mistakes.hpp>
#include <foregone/quantize/model.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/metrics/status.hpp>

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

template <class Network>
struct integer_model {
    using input_type = std::int32_t;
    using code = typename Network::code;
    static constexpr std::size_t inputs = Network::inputs;
    static constexpr std::size_t outputs = Network::outputs;

    /// Budgets for one inference. The scratch bytes are on the stack, beside the call's own frame.
    static constexpr std::size_t weight_bytes = inputs * sizeof(reading_coding) +
                                                outputs * sizeof(scaled_coding) + sizeof(std::int64_t) +
                                                Network::weight_bytes;
    static constexpr std::size_t scratch_bytes = inputs + Network::scratch_bytes + outputs * sizeof(code);
    static constexpr std::size_t multiply_accumulates = Network::multiply_accumulates;

    vector<reading_coding, inputs> input_codings{};
    vector<scaled_coding, outputs> output_codings{};
    std::int64_t half = 0; ///< 0.5, as `scaled_coding::exact` gives it
    Network core{};

    template <fixed_row Row>
    [[nodiscard]] constexpr vector<std::int8_t, inputs> encode(const Row& readings) const {
        if constexpr (std::integral<element_of<Row>>) {
            return detail::encode_row(input_codings, readings);
        } else {
            refuse(error<readings_are_not_integers<element_of<Row>>>);
            return {};
        }
    }

    /// The outputs, times their scale and rounded.
    template <fixed_row Row>
    [[nodiscard]] FOREGONE_ONE_FRAME constexpr vector<std::int32_t, outputs>
    operator()(const Row& readings) const {
        vector<code, outputs> codes;
        core(encode(readings), codes);
        vector<std::int32_t, outputs> y;
        for (std::size_t u = 0; u < outputs; ++u) y.cells[u] = output_codings.cells[u].decode(codes.cells[u]);
        return y;
    }

    /// The number of the first largest output, compared before rounding. A single output means class 1 above
    /// 0.5.
    template <fixed_row Row>
    [[nodiscard]] FOREGONE_ONE_FRAME constexpr std::size_t classify(const Row& readings) const {
        vector<code, outputs> codes;
        core(encode(readings), codes);
        std::int64_t top = output_codings.cells[0].exact(codes.cells[0]);
        std::size_t best = outputs == 1 && top > half ? 1 : 0;
        for (std::size_t u = 1; u < outputs; ++u)
            if (const std::int64_t value = output_codings.cells[u].exact(codes.cells[u]); value > top) {
                top = value;
                best = u;
            }
        return best;
    }

    /// For a list in braces: `model({a, b, c})`.
    template <std::size_t Count>
    [[nodiscard]] constexpr vector<std::int32_t, outputs>
    operator()(const std::int32_t (&readings)[Count]) const {
        return operator()<std::int32_t[Count]>(readings);
    }
    template <std::size_t Count>
    [[nodiscard]] constexpr std::size_t classify(const std::int32_t (&readings)[Count]) const {
        return classify<std::int32_t[Count]>(readings);
    }

    friend constexpr bool operator==(const integer_model& left, const integer_model& right) {
        return left.input_codings == right.input_codings && left.output_codings == right.output_codings &&
               left.half == right.half && left.core == right.core;
    }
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
          class Result = integer_result<named_like<integer_model<typename Quantized::network>, Quantized>>>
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
