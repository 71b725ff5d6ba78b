#pragma once

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <utility>

// g++ -O3 cannot tell that the rows in use are those that were filled.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace foregone::kernels {

/// Whether every cell of the first `count` rows lies strictly between −`limit` and `limit`. A NaN does not.
template <std::size_t Width, class T>
constexpr bool bounded(const auto& rows, std::size_t count, T limit) {
    if (__builtin_is_constant_evaluated()) {
        if constexpr (constexpr std::size_t all = std::extent_v<std::remove_cvref_t<decltype(rows)>>;
                      all > 0 && all * Width <= shortest_loop)
            if (count == all) return tile_folds<all, Width>::bounded(rows, limit);
        if constexpr (Width <= shortest_loop) {
            for (std::size_t r = 0; r < count; ++r)
                if (!tile_folds<1, Width>::bounded(&rows[r], limit)) return false;
        } else {
            const T lowest = -limit;
            for (std::size_t r = 0; r < count; ++r)
                for (std::size_t c = 0; c < Width; ++c)
                    if (!(rows[r].cells[c] < limit && rows[r].cells[c] > lowest)) return false;
        }
        return true;
    }
    // Without its sign, a float orders as its bits do, with NaN on top. The difference of the bits is
    // negative if the cell is beyond the limit, and an OR of differences vectorises where comparisons do not.
    using bits = signed_bits_of<T>;
    constexpr bits without_sign = ~__builtin_bit_cast(bits, -T{0});
    bits margins = 0;
    for (std::size_t r = 0; r < count; ++r)
        for (std::size_t c = 0; c < Width; ++c)
            margins |= __builtin_bit_cast(bits, limit) - 1 -
                       (__builtin_bit_cast(bits, rows[r].cells[c]) & without_sign);
    return margins >= 0;
}

/// The most rows that training takes through the layers at once. Their values are on the stack, so a 32-bit
/// chip takes few. Results do not depend on it.
inline constexpr std::size_t tile_rows = sizeof(void*) < 8 ? 2 : 32;

} // namespace foregone::kernels

#pragma GCC diagnostic pop
