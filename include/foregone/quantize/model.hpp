#pragma once

#include <foregone/kernels/int8_plain.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/model/named.hpp>
#include <foregone/quantize/coding.hpp>
#include <foregone/quantize/network.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace detail {

/// Each value through the coding of its column.
template <class Coding, std::size_t Inputs, fixed_row Row>
[[gnu::always_inline]] constexpr vector<std::int8_t, Inputs> encode_row(const vector<Coding, Inputs>& codings,
                                                                        const Row& x, auto&... finite) {
    vector<std::int8_t, Inputs> codes;
    if constexpr (length_of<Row> != Inputs) {
        refuse(error<wrong_number_of_inputs<expected_count<Inputs>, given_count<length_of<Row>>>>);
        codes = {};
    } else {
        const auto* const values = &x[0];
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t i = 0; i < Inputs; ++i)
            codes.cells[i] = codings.cells[i].encode(values[i], finite...);
    }
    return codes;
}

} // namespace detail

/// What `quantize` gives. It is called like the float model: it encodes the inputs, runs `core` in integers,
/// and decodes the outputs.
template <std::floating_point T, class Network>
struct int8_model {
    using scalar = T;
    using input_type = T;
    using network = Network;
    using code = typename Network::code;
    static constexpr std::size_t inputs = Network::inputs;
    static constexpr std::size_t outputs = Network::outputs;

    /// Budgets for one inference. The scratch bytes are on the stack, beside the call's own frame.
    static constexpr std::size_t weight_bytes =
        inputs * sizeof(input_coding<T>) + Network::weight_bytes + outputs * sizeof(coding<T>);
    static constexpr std::size_t scratch_bytes = inputs + Network::scratch_bytes + outputs * sizeof(code);
    static constexpr std::size_t multiply_accumulates = Network::multiply_accumulates;

    vector<input_coding<T>, inputs> input_codings{};
    vector<coding<T>, outputs> output_codings{};
    Network core{};

    template <fixed_row Row>
    [[nodiscard]] constexpr vector<std::int8_t, inputs> encode(const Row& x) const {
        return detail::encode_row(input_codings, x);
    }

    [[nodiscard]] constexpr vector<T, outputs> decode(const vector<code, outputs>& codes) const {
        vector<T, outputs> y;
        for (std::size_t u = 0; u < outputs; ++u) y.cells[u] = output_codings.cells[u].decode(codes.cells[u]);
        return y;
    }

    /// The outputs for one row of inputs: `model({a, b, c})`.
    template <std::size_t Count>
    [[nodiscard]] constexpr vector<T, outputs> operator()(const T (&x)[Count]) const {
        return operator()<T[Count]>(x);
    }

    /// No code stands for NaN, so an input that is not finite gives NaN for every output here.
    template <fixed_row Row>
    [[nodiscard]] FOREGONE_ONE_FRAME constexpr vector<T, outputs> operator()(const Row& x) const {
        bool finite = true;
        vector<code, outputs> codes;
        core(detail::encode_row(input_codings, x, finite), codes);
        vector<T, outputs> y;
        for (std::size_t u = 0; u < outputs; ++u)
            y.cells[u] = finite ? output_codings.cells[u].decode(codes.cells[u]) : math::not_a_number<T>;
        return y;
    }

    /// The outputs for a batch, one example in each row.
    template <std::size_t Rows, std::size_t Columns>
    [[nodiscard]] constexpr matrix<T, Rows, outputs> operator()(const matrix<T, Rows, Columns>& x) const {
        matrix<T, Rows, outputs> y;
        for (std::size_t r = 0; r < Rows; ++r) y.rows[r] = (*this)(x.rows[r]);
        return y;
    }

    friend constexpr bool operator==(const int8_model& left, const int8_model& right) {
        return left.input_codings == right.input_codings && left.output_codings == right.output_codings &&
               left.core == right.core;
    }
};

namespace detail {

template <class T, class Network>
void as_int8_model(const int8_model<T, Network>&);

} // namespace detail

/// An `int8_model`, or a type derived from one.
template <class Model>
concept quantized_model = requires(const Model& model) { detail::as_int8_model(model); };

} // namespace foregone
