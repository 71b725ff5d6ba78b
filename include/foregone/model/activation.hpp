#pragma once

/// What an activation is. A batch of rows goes through either kind by the same two calls:
///
///     activate<f, width>(z, a, rows)           a = f(z); z and a may be the same rows
///     pull_back<f, width>(z, a, delta, rows)   turns delta from ∂loss/∂a into ∂loss/∂z

#include <foregone/kernels/activation.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activations.hpp>

#include <cstddef>

namespace foregone {

/// An activation that treats each unit alone: `value(z)` is a, and `slope(z, a)` is ∂a/∂z.
template <class A>
concept elementwise_activation = kernels::elementwise<A>;

/// An activation whose units depend on each other, like softmax. It takes one row at a time.
template <class A>
concept joint_activation = requires(vector<float, 2>& row) {
    A::template apply<2>(row, row);
    A::template pull_back<2>(row, row);
};

template <class A>
concept activation = elementwise_activation<A> || joint_activation<A>;

using kernels::activate, kernels::pull_back; // those of an element-wise one

template <joint_activation Activation, std::size_t Width>
[[gnu::always_inline]] constexpr void activate(const auto& z, auto& a, std::size_t rows) {
    for (std::size_t r = 0; r < rows; ++r) Activation::template apply<Width>(z[r], a[r]);
}

template <joint_activation Activation, std::size_t Width>
constexpr void pull_back(const auto& /*z*/, const auto& a, auto& delta, std::size_t rows) {
    for (std::size_t r = 0; r < rows; ++r) Activation::template pull_back<Width>(a[r], delta[r]);
}

} // namespace foregone
