#pragma once

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>

namespace foregone::kernels {

/// Gives `total` + Σ (a − y)², and sets `delta` to `weight` times its derivative by a. Calls and loops would
/// cost the constant evaluator more than this arithmetic does.
template <std::size_t Width, std::size_t Rows, class T>
constexpr T add_squared_errors(T total, const auto& a, const auto& y, auto& delta, std::size_t rows,
                               T weight) {
    if constexpr (Rows * Width <= shortest_loop)
        if (__builtin_is_constant_evaluated() && rows == Rows)
            return tile_folds<Rows, Width>::add_squared_errors(total, a, y, delta, weight);
    for (std::size_t r = 0; r < rows; ++r)
        for (std::size_t u = 0; u < Width; ++u) {
            const T miss = a[r].cells[u] - y[r].cells[u];
            total += FOREGONE_UNFUSED(miss * miss);
            delta[r].cells[u] = FOREGONE_UNFUSED((miss + miss) * weight);
        }
    return total;
}

} // namespace foregone::kernels
