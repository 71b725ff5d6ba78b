#pragma once

/// Adam's step on every cell of a layer's parameters:
///
///     m += mean_gain·(g − m)    v += square_gain·(g² − v)    θ −= rate·m / (√v + ε)

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/square_root.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::kernels {

/// The constant evaluator would spend more on three calls for each cell, and on the long paths to the cells,
/// than on the arithmetic. So it takes copies of each row through one loop.
template <class Row, std::size_t Rows, class T>
constexpr void adam_step(Row (&parameters)[Rows], Row (&means)[Rows], Row (&squares)[Rows],
                         const Row (&gradient)[Rows], T mean_gain, T square_gain, T rate, T epsilon) {
    if (__builtin_is_constant_evaluated()) {
        for (std::size_t r = 0; r < Rows; ++r) {
            const Row slopes = gradient[r];
            Row theta = parameters[r], mean = means[r], square = squares[r];
            for (std::size_t c = 0; c < std::extent_v<decltype(Row::cells)>; ++c) {
                const T g = slopes.cells[c], m = mean.cells[c], v = square.cells[c];
                theta.cells[c] -= rate * (mean.cells[c] = m + mean_gain * (g - m)) /
                                  (kernels::sqrt(square.cells[c] = v + square_gain * (g * g - v)) + epsilon);
            }
            parameters[r] = theta, means[r] = mean, squares[r] = square;
        }
    } else {
        change_cells(means, [=](auto m, auto g) { return m + opaque(mean_gain * (g - m)); }, gradient);
        change_cells(
            squares, [=](auto v, auto g) { return v + opaque(square_gain * (opaque(g * g) - v)); }, gradient);
        change_cells(
            parameters,
            [=](auto theta, auto m, auto v) { return theta - rate * m / (kernels::sqrt(v) + epsilon); },
            means, squares);
    }
}

} // namespace foregone::kernels
