#pragma once

/// OPE Prop as published by its author at opeprop.kyrylshyshko.me (formulas under CC BY-SA 4.0): for one ReLU
/// or linear unit under squared error, a zero gradient gives each parameter in closed form from the others.
/// One after another they converge slowly or not at all, so `train` solves them together: see fit.hpp.

#include <foregone/math/algebra.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activations.hpp>

#include <concepts>
#include <cstddef>

namespace foregone::ope {

template <class A>
concept closed_form = std::same_as<A, relu> || std::same_as<A, linear>;

/// p = w·x + b
template <std::floating_point T, std::size_t Inputs>
struct unit {
    vector<T, Inputs> weights;
    T bias;
};

/// z = 1 + sign(p): 2 on an active row, 0 on an inactive one, and 1 where p is exactly 0.
template <closed_form Activation = relu, std::floating_point T>
[[nodiscard]] constexpr T row_weight(T p) {
    return std::same_as<Activation, linear> || p > 0 ? 2 : p < 0 ? 0 : 1;
}

template <closed_form Activation = relu, class T, std::size_t Rows, std::size_t Inputs>
[[nodiscard]] constexpr vector<T, Rows> row_weights(const unit<T, Inputs>& now,
                                                    const matrix<T, Rows, Inputs>& x) {
    return map([&](T sum) { return row_weight<Activation>(sum + now.bias); }, x * now.weights);
}

namespace detail {

/// Σ z·x·rest / Σ z·x², where `rest` is what the `others` leave of y. With no row to speak for the parameter,
/// it stays at its `old` value.
template <class T, std::size_t Rows, std::size_t Inputs>
constexpr T best_value(T old, const vector<T, Rows>& column, const vector<T, Rows>& z,
                       const unit<T, Inputs>& others, const matrix<T, Rows, Inputs>& x,
                       const vector<T, Rows>& y) {
    const auto rest = map([&](T target, T sum) { return target - sum - others.bias; }, y, x * others.weights);
    const auto weighted = hadamard(z, column);
    const T denominator = dot(weighted, column);
    return denominator == 0 ? old : dot(weighted, rest) / denominator;
}

} // namespace detail

/// w_k = Σ z·x_k·(y − Σ_{g≠k} w_g·x_g − b) / Σ z·x_k²
template <closed_form Activation = relu, class T, std::size_t Rows, std::size_t Inputs>
[[nodiscard]] constexpr T weight(std::size_t k, const unit<T, Inputs>& now, const matrix<T, Rows, Inputs>& x,
                                 const vector<T, Rows>& y) {
    unit<T, Inputs> others = now;
    others.weights[k] = 0;
    return detail::best_value(now.weights[k], transpose(x)[k], row_weights<Activation>(now, x), others, x, y);
}

/// b = Σ z·(y − Σ w_g·x_g) / Σ z
template <closed_form Activation = relu, class T, std::size_t Rows, std::size_t Inputs>
[[nodiscard]] constexpr T bias(const unit<T, Inputs>& now, const matrix<T, Rows, Inputs>& x,
                               const vector<T, Rows>& y) {
    const auto ones = map([](T) { return T{1}; }, y);
    return detail::best_value(now.bias, ones, row_weights<Activation>(now, x),
                              unit<T, Inputs>{now.weights, 0}, x, y);
}

/// Each weight in turn and then the bias, with z refreshed every time.
template <closed_form Activation = relu, class T, std::size_t Rows, std::size_t Inputs>
[[nodiscard]] constexpr unit<T, Inputs> sweep(unit<T, Inputs> now, const matrix<T, Rows, Inputs>& x,
                                              const vector<T, Rows>& y) {
    for (std::size_t k = 0; k < Inputs; ++k) now.weights[k] = weight<Activation>(k, now, x, y);
    now.bias = bias<Activation>(now, x, y);
    return now;
}

} // namespace foregone::ope
