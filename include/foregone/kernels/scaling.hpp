#pragma once

#include <foregone/kernels/native.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>

namespace foregone::kernels {

/// (x − offset)·scale if `OffsetFirst`, or else x·scale + offset.
template <bool OffsetFirst>
[[gnu::always_inline]] constexpr auto scaled(auto x, auto offset, auto scale) {
    return OffsetFirst ? opaque((x - offset) * scale) : opaque(x * scale) + offset;
}

/// The same for each column of each position. The constant evaluator would spend more on a call for each cell
/// than on the arithmetic.
template <std::size_t Width, std::size_t Positions, bool OffsetFirst>
FOREGONE_INLINE constexpr void scale_columns(const auto& x, const auto& offsets, const auto& scales, auto& z,
                                             std::size_t rows) {
    if (__builtin_is_constant_evaluated()) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t c = 0; c < Positions * Width; ++c) {
                const std::size_t k = Positions == 1 ? c : c % Width;
                z[r].cells[c] = OffsetFirst ? (x[r].cells[c] - offsets[k]) * scales[k]
                                            : x[r].cells[c] * scales[k] + offsets[k];
            }
    } else {
        const auto each = [](auto value, auto offset, auto scale) {
            return scaled<OffsetFirst>(value, offset, scale);
        };
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t start = 0; start < Positions * Width; start += Width)
                native::map<Width, true>(z[r].cells + start, each, x[r].cells + start, +offsets, +scales);
    }
}

} // namespace foregone::kernels
