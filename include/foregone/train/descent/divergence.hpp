#pragma once

/// When training counts as diverged. It must be told before anything overflows, which is an error to g++ and
/// a silent infinity to Clang.

#include <foregone/train/options/optimisers.hpp>

#include <concepts>
#include <type_traits>

namespace foregone {

/// For values and their gradients. The product of three still fits in `T` (2¹²⁰ in a `float`), so it is
/// enough to look at every second layer.
template <std::floating_point T>
inline constexpr T divergence_limit = sizeof(T) == 4 ? T(0x1p40) : static_cast<T>(0x1p100);

/// For the gradient of a parameter. In a `float` that is 2⁶⁰, whose square Adam can still take. Adam's steps
/// are never much larger than its rate, but others are rate·gradient, which is held to 2³⁰, well below
/// `divergence_limit`.
template <class T, optimiser Optimiser>
constexpr T gradient_limit(const Optimiser& method) {
    constexpr T with_a_square = divergence_limit<T> * T(0x1p20);
    const T rate = std::is_same_v<Optimiser, adam> ? 0 : static_cast<T>(method.rate);
    return rate * T(0x1p30) > 1 ? with_a_square / (rate * T(0x1p30)) : with_a_square;
}

/// A rate that is far too high need not overflow: it may throw the loss up and leave dead units behind. So
/// the loss may be only so many times the `reference_loss` of descent/state.hpp. That is generous for an
/// epoch, since training often recovers from a jump, and strict for the final weights.
inline constexpr int epoch_loss_factor = 1000, final_loss_factor = 3;

} // namespace foregone
