#pragma once

/// What an activation is. A batch of rows goes through either kind by the same two calls:
///
///     activate<f, width>(z, a, rows)           a = f(z); z and a may be the same rows
///     pull_back<f, width>(z, a, delta, rows)   turns delta from ∂loss/∂a into ∂loss/∂z

#include <foregone/kernels/activation.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activations.hpp>

#include <cstddef>
#include <type_traits>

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

/// A joint activation over the channels of each position.
template <joint_activation Activation, std::size_t Channels>
struct at_each_position {
    using applied = Activation;
    static constexpr std::size_t channels = Channels;
    static constexpr auto& name = Activation::name;
    static constexpr double settings[] = {Channels};

    template <std::size_t Width>
    static constexpr void apply(const auto& z, auto& a) {
        for (std::size_t start = 0; start < Width; start += Channels) {
            row_view to{a.cells + start};
            Activation::template apply<Channels>(row_view{z.cells + start}, to);
        }
    }

    template <std::size_t Width>
    static constexpr void pull_back(const auto& a, auto& delta) {
        for (std::size_t start = 0; start < Width; start += Channels) {
            row_view to{delta.cells + start};
            Activation::template pull_back<Channels>(row_view{a.cells + start}, to);
        }
    }
};

namespace detail {

template <class Activation, class Shape>
struct shaped_activation : std::type_identity<Activation> {};

template <joint_activation Activation, class Shape>
    requires(Shape::positions > 1)
struct shaped_activation<Activation, Shape>
    : std::type_identity<at_each_position<Activation, Shape::channels>> {};

} // namespace detail

/// What an activation is on a signal of this `Shape`.
template <activation Activation, class Shape>
using activation_on = typename detail::shaped_activation<Activation, Shape>::type;

} // namespace foregone
