#pragma once

/// Writing down a dense layer's weights. Both orientations are in common use, and a square matrix fits
/// either, so the name always says which one is meant.

#include <foregone/math/matrix.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

template <std::size_t Inputs, std::size_t Units>
struct layer_has;
template <std::size_t Inputs, std::size_t Units>
struct weights_have;

/// Its error is long already, and `FOREGONE_MISTAKE` would have Clang add five lines.
template <class... Facts>
struct weights_do_not_fit {
    static_assert(never<Facts...>, "foregone: the weights do not fit the layer's <inputs, units>; check the "
                                   "sizes, and inputs_by_units against units_by_inputs");
};

/// A row for each input, then the bias.
template <std::size_t Inputs, std::size_t Units>
struct written_weights {
    matrix<double, Inputs + 1, Units> parameters{};
};

namespace detail {

template <std::size_t Inputs, std::size_t Units, std::size_t Biases>
constexpr written_weights<Inputs, Units> write_weights(const auto& weight_at, const auto& bias) {
    written_weights<Inputs, Units> written;
    if constexpr (Biases != Units)
        refuse(error<wrong_number_of_values<expected_count<Units>, given_count<Biases>>>);
    else
        for (std::size_t i = 0; i <= Inputs; ++i)
            for (std::size_t u = 0; u < Units; ++u)
                written.parameters(i, u) = static_cast<double>(i < Inputs ? weight_at(i, u) : bias[u]);
    return written;
}

} // namespace detail

/// Weights with a row for each input: z = x·W + b.
template <std::size_t Inputs, std::size_t Units, std::size_t Biases>
[[nodiscard]] constexpr written_weights<Inputs, Units> inputs_by_units(const double (&weights)[Inputs][Units],
                                                                       const double (&bias)[Biases]) {
    return detail::write_weights<Inputs, Units, Biases>([&](auto i, auto u) { return weights[i][u]; }, bias);
}

template <class T, std::size_t Inputs, std::size_t Units, std::size_t Biases>
[[nodiscard]] constexpr written_weights<Inputs, Units>
inputs_by_units(const matrix<T, Inputs, Units>& weights, const vector<T, Biases>& bias) {
    return detail::write_weights<Inputs, Units, Biases>(weights, bias);
}

/// Weights with a row for each unit: z = W·x + b.
template <std::size_t Units, std::size_t Inputs, std::size_t Biases>
[[nodiscard]] constexpr written_weights<Inputs, Units> units_by_inputs(const double (&weights)[Units][Inputs],
                                                                       const double (&bias)[Biases]) {
    return detail::write_weights<Inputs, Units, Biases>([&](auto i, auto u) { return weights[u][i]; }, bias);
}

template <class T, std::size_t Units, std::size_t Inputs, std::size_t Biases>
[[nodiscard]] constexpr written_weights<Inputs, Units>
units_by_inputs(const matrix<T, Units, Inputs>& weights, const vector<T, Biases>& bias) {
    return inputs_by_units(transpose(weights), bias);
}

} // namespace foregone
