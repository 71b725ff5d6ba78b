#pragma once

#include <foregone/kernels/unfused.hpp>

#include <cstddef>

namespace foregone::kernels {

/// Gives `total` + Σ (a − y)², and sets `delta` to `weight` times its derivative by a. A call for each term would
/// cost the constant evaluator more than this arithmetic does.
template <std::size_t Width, class T>
constexpr T add_squared_errors(T total, const auto& a, const auto& y, auto& delta, std::size_t rows, T weight) {
    for (std::size_t r = 0; r < rows; ++r)
        for (std::size_t u = 0; u < Width; ++u) {
            const T miss = a[r].cells[u] - y[r].cells[u];
            total += FOREGONE_UNFUSED(miss * miss);
            delta[r].cells[u] = FOREGONE_UNFUSED((miss + miss) * weight);
        }
    return total;
}

} // namespace foregone::kernels
