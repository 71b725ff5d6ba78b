#pragma once

/// An int8 model with integers at both ends: raw readings in, and a class or scaled integers out. It is a
/// value of its own, so that a program keeps in flash only the conversions that it uses.

#include <foregone/math/vector.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/quantize/int8/fixed_point.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/problems.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone {

template <class Network, std::size_t InputPeriod = Network::inputs,
          std::size_t OutputPeriod = Network::outputs>
struct integer_model
    : callable<integer_model<Network, InputPeriod, OutputPeriod>,
               coded_network<input_codings_of<reading_coding, Network, InputPeriod>,
                             row_codings<scaled_coding, Network::outputs, OutputPeriod>, Network>,
               std::int32_t, inputs_before<Network>, vector<std::int32_t, Network::outputs>> {
    using network = Network;
    using front = front_of<Network>;
    using code = typename Network::code;
    using workspace = typename Network::workspace;
    using state = typename Network::state;
    static constexpr std::size_t inputs = inputs_before<Network>, outputs = Network::outputs;

    /// Budgets for one inference, as for the `core`.
    static constexpr std::size_t weight_bytes = InputPeriod * sizeof(reading_coding) +
                                                OutputPeriod * sizeof(scaled_coding) + sizeof(std::int64_t) +
                                                Network::weight_bytes;
    static constexpr std::size_t scratch_bytes = front_bytes<Network, std::int32_t> + Network::inputs +
                                                 Network::scratch_bytes + outputs * sizeof(code);
    static constexpr std::size_t multiply_accumulates =
        front::multiply_accumulates + Network::multiply_accumulates;

    /// Integers have no NaN. For a category that the model does not know, it gives these.
    static constexpr std::int32_t no_output = INT32_MIN;
    static constexpr std::size_t no_class = classes_for(outputs);

    using integer_model::coded_network::input_codings, integer_model::coded_network::output_codings,
        integer_model::coded_network::core;
    std::int64_t half = 0; ///< 0.5, as `scaled_coding::exact` gives it

    template <fixed_row Row>
    [[nodiscard]] constexpr vector<std::int8_t, Network::inputs> encode(const Row& readings) const {
        vector<std::int8_t, Network::inputs> codes{};
        if constexpr (integer_model::template takes<Row>()) input_codings.encode(&readings[0], codes);
        return codes;
    }

    /// The outputs, times their scale and rounded.
    [[nodiscard]] constexpr vector<std::int32_t, outputs> decode(const vector<code, outputs>& codes) const {
        vector<std::int32_t, outputs> y;
        decode_into(y, codes);
        return y;
    }

    template <class Value>
    using value_mistake = unless<std::integral<Value>, readings_are_not_integers<Value>>;

    using integer_model::callable::operator();

    /// `model(readings)`, with the codes in the caller's memory instead of on the stack.
    template <fixed_row Row = vector<std::int32_t, inputs>>
    [[nodiscard]] constexpr vector<std::int32_t, outputs> operator()(const Row& readings,
                                                                     workspace& room) const {
        vector<code, outputs> y;
        if constexpr (integer_model::template takes<Row>())
            return knows(&readings[0]) ? decode(output_codes(&readings[0], room, y)) : refusal();
        else
            return {};
    }

    /// Takes the next position of a sequence, and gives the outputs at that.
    template <fixed_row Row = vector<std::int32_t, Network::graph::input_shape::channels>>
        requires(!has_front<Network>)
    [[nodiscard]] constexpr auto step(state& memory, const Row& readings) const {
        const auto codes = detail::step_core(*this, memory, readings);
        vector<std::int32_t, decltype(codes)::extent> y;
        for (std::size_t u = 0; u < y.extent; ++u) y.cells[u] = output_codings[u].decode(codes.cells[u]);
        return y;
    }

    /// The number of the first largest output, compared before rounding. A single output means class 1 above
    /// 0.5.
    template <fixed_row Row>
    [[nodiscard]] FOREGONE_FLATTEN constexpr std::size_t classify(const Row& readings) const {
        vector<std::int8_t, Network::inputs> x;
        vector<code, outputs> y;
        if constexpr (integer_model::template takes<Row>())
            return knows(&readings[0]) ? class_of(output_codes(&readings[0], x, y)) : no_class;
        else
            return 0;
    }
    template <fixed_row Row = vector<std::int32_t, inputs>>
    [[nodiscard]] constexpr std::size_t classify(const Row& readings, workspace& room) const {
        vector<code, outputs> y;
        if constexpr (integer_model::template takes<Row>())
            return knows(&readings[0]) ? class_of(output_codes(&readings[0], room, y)) : no_class;
        else
            return 0;
    }
    template <std::size_t Count>
    [[nodiscard]] constexpr std::size_t classify(const std::int32_t (&readings)[Count]) const {
        return classify<std::int32_t[Count]>(readings);
    }

    /// The same, from the codes that `core` gave.
    [[nodiscard]] FOREGONE_INLINE_FOR_SIZE constexpr std::size_t
    class_of(const vector<code, outputs>& codes) const {
        std::int64_t top = output_codings[0].exact(codes.cells[0]);
        std::size_t best = outputs == 1 && top > half ? 1 : 0;
        for (std::size_t u = 1; u < outputs; ++u)
            if (const std::int64_t value = output_codings[u].exact(codes.cells[u]); value > top) {
                top = value;
                best = u;
            }
        return best;
    }

    /// The same from the rounded outputs, or `no_class` where rounding hides it. A stream's answer knows it.
    template <std::derived_from<vector<std::int32_t, outputs>> Outputs>
    [[nodiscard]] constexpr std::size_t class_in(const Outputs& y) const {
        const std::size_t best = argmax(y);
        if (y.cells[best] == no_output) return no_class;
        if constexpr (requires { y.class_number; }) {
            return y.class_number;
        } else if constexpr (outputs == 1) {
            const std::int64_t value = y.cells[0] * (std::int64_t{1} << scaled_coding::places);
            return value == half ? no_class : value > half ? 1 : 0;
        } else {
            for (std::size_t u = best + 1; u < outputs; ++u)
                if (y.cells[u] == y.cells[best]) return no_class;
            return best;
        }
    }

    /// Whether each category among the readings is one of the model's.
    [[nodiscard, gnu::always_inline]] static constexpr bool knows([[maybe_unused]] const auto* readings) {
        if constexpr (takes_categories<Network>) return unknown_category_in<Network>(readings) == 0;
        return true;
    }

    [[nodiscard]] static constexpr vector<std::int32_t, outputs> refusal() {
        vector<std::int32_t, outputs> y;
        for (std::int32_t& each : y.cells) each = no_output;
        return y;
    }

    /// `scales::outputs`, as the model was made with.
    [[nodiscard]] constexpr double output_scale() const {
        return 2 * static_cast<double>(half) / (1 << scaled_coding::places);
    }

    friend constexpr bool operator==(const integer_model& left, const integer_model& right) {
        return static_cast<const typename integer_model::coded_network&>(left) == right &&
               left.half == right.half;
    }

private:
    friend typename integer_model::callable;

    FOREGONE_INLINE_FOR_SIZE constexpr void run(const auto* readings,
                                                vector<std::int32_t, outputs>& scaled) const {
        vector<std::int8_t, Network::inputs> x;
        vector<code, outputs> y;
        if (knows(readings))
            decode_into(scaled, output_codes(readings, x, y));
        else
            scaled = refusal();
    }

    FOREGONE_INLINE_FOR_SIZE constexpr const vector<code, outputs>& output_codes(const auto* readings,
                                                                                 auto& x, auto& y) const {
        input_codings.encode(readings, x);
        core(x, y);
        return y;
    }

    FOREGONE_INLINE_FOR_SIZE constexpr void decode_into(vector<std::int32_t, outputs>& y,
                                                        const vector<code, outputs>& codes) const {
        for (std::size_t u = 0; u < outputs; ++u) y.cells[u] = output_codings[u].decode(codes.cells[u]);
    }
};

namespace detail {

template <class Network, std::size_t... Periods>
void as_integer_model(const integer_model<Network, Periods...>&);

} // namespace detail

/// An `integer_model`, or a type derived from one.
template <class Model>
concept integer_only_model = requires(const Model& model) { detail::as_integer_model(model); };

} // namespace foregone
