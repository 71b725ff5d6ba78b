#pragma once

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <utility>

namespace foregone::kernels {

/// The cells of a tile that is small enough for one fold, or else none.
template <std::size_t Cells>
using folded_cells = std::make_index_sequence<Cells <= shortest_loop ? Cells : 0>;

/// Gives `total` + Σ (a − y)², and sets `delta` to `weight` times its derivative by a. Calls and loops would
/// cost the constant evaluator more than this arithmetic does.
template <std::size_t Width, std::size_t Rows, class T, std::size_t... K>
constexpr T add_squared_errors(T total, const auto& a, const auto& y, auto& delta, std::size_t rows, T weight,
                               std::index_sequence<K...> /*cells*/) {
    if constexpr (sizeof...(K) > 0)
        if (__builtin_is_constant_evaluated() && rows == Rows) {
            T miss;
            ((miss = a[K / Width].cells[K % Width] - y[K / Width].cells[K % Width], total += miss * miss,
              delta[K / Width].cells[K % Width] = (miss + miss) * weight),
             ...);
            return total;
        }
    for (std::size_t r = 0; r < rows; ++r)
        for (std::size_t u = 0; u < Width; ++u) {
            const T miss = a[r].cells[u] - y[r].cells[u];
            total += FOREGONE_UNFUSED(miss * miss);
            delta[r].cells[u] = FOREGONE_UNFUSED((miss + miss) * weight);
        }
    return total;
}

} // namespace foregone::kernels
