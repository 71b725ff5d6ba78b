#pragma once

#include <foregone/math/elementary.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>

#include <cstddef>

namespace foregone::detail {

/// One row of first weights, for units that sum `FanIn` terms of inputs that each reach `FanOut` units. They
/// are uniform, with the variance 2 / FanIn before a rectifier (He), or else 2 / (FanIn + FanOut) (Glorot).
/// The row behind the weights is the bias, which is zero.
template <class Activation, std::size_t FanIn, std::size_t FanOut, class T, std::size_t Units>
constexpr void draw_row(vector<T, Units>& into, random_source& random, std::size_t row) {
    constexpr bool he = requires { requires Activation::rectifier; };
    constexpr T limit = math::sqrt(6 / static_cast<T>(he ? FanIn : FanIn + FanOut));
    vector<T, Units> drawn{};
    if (row < FanIn)
        for (std::size_t u = 0; u < Units; ++u) drawn.cells[u] = random.uniform(-limit, limit);
    into = drawn;
}

} // namespace foregone::detail
