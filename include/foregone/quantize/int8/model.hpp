#pragma once

#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/cost.hpp>
#include <foregone/quantize/int8/front.hpp>
#include <foregone/quantize/int8/network.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The data of a model around a `Network`: how its inputs become codes, and its codes outputs.
template <class InputCodings, class OutputCodings, class Network>
struct coded_network {
    InputCodings input_codings{};
    OutputCodings output_codings{};
    Network core{};

    template <std::size_t Number>
    [[nodiscard]] constexpr const auto& written_layer() const {
        return core.template written_layer<Number>();
    }

    friend constexpr bool operator==(const coded_network&, const coded_network&) = default;
};

namespace detail {

template <class T, class Network, std::size_t InputCodings, std::size_t OutputCodings>
struct data_of_int8_model
    : std::type_identity<coded_network<input_codings_of<input_coding<T>, Network, InputCodings>,
                                       row_codings<coding<T>, Network::outputs, OutputCodings>, Network>> {};

/// The layers of an imported model bring their file's kind of codings.
template <class T, class Network, std::size_t InputCodings, std::size_t OutputCodings>
    requires requires { typename Network::template layer_type<0>::operation; }
struct data_of_int8_model<T, Network, InputCodings, OutputCodings> {
    using first = typename Network::template layer_type<0>;
    using type = coded_network<
        behind_any_front<Network, typename first::template codings<Network::inputs, InputCodings>>,
        typename first::template codings<Network::outputs, OutputCodings>, Network>;
};

/// One step of a model's core, from a sample to the codes of its outputs.
template <class Model, class Row, class Graph = typename Model::network::graph>
constexpr auto step_core(const Model& model, typename Model::state& memory, const Row& x, auto&... finite) {
    vector<typename Model::code, Model::state::plan.frames[Graph::depth]> y{};
    if constexpr (constexpr auto mistake = step_mistake<Graph, length_of<Row>>;
                  a_mistake<decltype(mistake)>) {
        refuse(mistake);
    } else {
        alignas(4) std::int8_t frame[length_of<Row>];
        for (std::size_t c = 0; c < length_of<Row>; ++c)
            frame[c] = model.input_codings[c].encode(x[c], finite...);
        memory.step(model.core.layers, frame, +y.cells);
    }
    return y;
}

} // namespace detail

/// What `quantize` gives, or an import. It is called like the float model: it encodes the inputs, runs `core`
/// in integers, and decodes the outputs. Each period is the number of distinct codings at that end.
template <std::floating_point T, class Network, std::size_t InputPeriod = Network::inputs,
          std::size_t OutputPeriod = Network::outputs>
struct int8_model : callable<int8_model<T, Network, InputPeriod, OutputPeriod>,
                             typename detail::data_of_int8_model<T, Network, InputPeriod, OutputPeriod>::type,
                             T, inputs_before<Network>, vector<T, Network::outputs>> {
    using scalar = T;
    using network = Network;
    using front = front_of<Network>;
    using code = typename Network::code;
    using workspace = typename Network::workspace;
    using state = typename Network::state;
    static constexpr std::size_t inputs = inputs_before<Network>, outputs = Network::outputs;

    using int8_model::coded_network::input_codings, int8_model::coded_network::output_codings,
        int8_model::coded_network::core;

    /// Budgets for one inference, as for the `core`.
    static constexpr std::size_t weight_bytes =
        sizeof input_codings + Network::weight_bytes + sizeof output_codings;
    static constexpr std::size_t scratch_bytes =
        front_bytes<Network, T> + Network::inputs + Network::scratch_bytes + outputs * sizeof(code);
    static constexpr std::size_t multiply_accumulates =
        front::multiply_accumulates + Network::multiply_accumulates;

    template <fixed_row Row>
    [[nodiscard]] constexpr vector<std::int8_t, Network::inputs> encode(const Row& x) const {
        vector<std::int8_t, Network::inputs> codes{};
        if constexpr (int8_model::template takes<Row>()) input_codings.encode(&x[0], codes);
        return codes;
    }

    /// No code stands for NaN, so inputs that were not all `finite` give NaN for every output here.
    [[nodiscard]] constexpr vector<T, outputs> decode(const vector<code, outputs>& codes,
                                                      bool finite = true) const {
        vector<T, outputs> y;
        decode_into(y, codes, finite);
        return y;
    }

    using int8_model::callable::operator();

    /// `model(x)`, with the codes in the caller's memory instead of on the stack.
    template <fixed_row Row = vector<T, inputs>>
    [[nodiscard]] constexpr vector<T, outputs> operator()(const Row& x, workspace& room) const {
        bool finite = true;
        if constexpr (int8_model::template takes<Row>()) input_codings.encode(&x[0], room, finite);
        vector<code, outputs> codes;
        core(room, codes);
        return decode(codes, finite);
    }

    /// Takes the next position of a sequence, and gives the outputs at that.
    template <fixed_row Row = vector<T, Network::graph::input_shape::channels>>
        requires(!has_front<Network>)
    [[nodiscard]] constexpr auto step(state& memory, const Row& x) const {
        bool finite = true;
        const auto codes = detail::step_core(*this, memory, x, finite);
        vector<T, decltype(codes)::extent> y;
        for (std::size_t u = 0; u < y.extent; ++u)
            y.cells[u] = finite ? output_codings[u].decode(codes.cells[u]) : math::not_a_number<T>;
        return y;
    }

private:
    friend typename int8_model::callable;

    /// Arrays of their own optimise better than a `workspace`, and the outputs can reuse their stack.
    FOREGONE_INLINE_FOR_SIZE constexpr void run(const auto* x, vector<T, outputs>& y) const {
        bool finite = true;
        vector<code, outputs> output_codes;
        {
            vector<std::int8_t, Network::inputs> input_codes;
            input_codings.encode(x, input_codes, finite);
            core(input_codes, output_codes);
        }
        decode_into(y, output_codes, finite);
    }

    FOREGONE_INLINE_FOR_SIZE constexpr void
    decode_into(vector<T, outputs>& y, const vector<code, outputs>& codes, bool finite) const {
        for (std::size_t u = 0; u < outputs; ++u) y.cells[u] = output_codings[u].decode(codes.cells[u]);
        if (!finite) [[unlikely]]
            for (T& each : y.cells) each = math::not_a_number<T>;
    }
};

namespace detail {

template <class T, class Network, std::size_t... Periods>
void as_int8_model(const int8_model<T, Network, Periods...>&);

} // namespace detail

/// An `int8_model`, or a type derived from one.
template <class Model>
concept quantized_model = requires(const Model& model) { detail::as_int8_model(model); };

/// The body as a model of its own.
template <class T, class Front, class Network, std::size_t InputPeriod, std::size_t OutputPeriod>
[[nodiscard]] constexpr int8_model<T, Network, InputPeriod, OutputPeriod>
without_front(const int8_model<T, behind<Front, Network>, InputPeriod, OutputPeriod>& model) {
    int8_model<T, Network, InputPeriod, OutputPeriod> body;
    body.input_codings = model.input_codings;
    body.output_codings = model.output_codings;
    body.core = model.core;
    return body;
}

} // namespace foregone
