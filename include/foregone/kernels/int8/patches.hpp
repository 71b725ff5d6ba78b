#pragma once

/// The *patch* of an output is the row of all the codes under its window.

#include <foregone/kernels/int8/target.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

/// By the widest pieces that the core can move. A call of `memcpy` would need a C library.
template <std::size_t Count>
[[gnu::always_inline]] inline void copy_codes(std::int8_t* to, const std::int8_t* from) {
    constexpr std::size_t size = sum_lanes > 1 && Count >= 16 ? 16 : 4, whole = Count / size * size;
    using piece[[ gnu::may_alias, gnu::aligned(loads_unaligned ? 1 : 4) ]] = lanes<std::int8_t, size>;
    using word[[ gnu::may_alias, gnu::aligned(loads_unaligned ? 1 : 4) ]] = std::uint32_t;
    const auto copy_piece = [&](std::size_t i) FOREGONE_INT8_INLINE {
        if constexpr (size == 4)
            *reinterpret_cast<word*>(to + i) = *reinterpret_cast<const word*>(from + i);
        else
            *reinterpret_cast<piece*>(to + i) = *reinterpret_cast<const piece*>(from + i);
        asm volatile(""); // or the optimiser would make it that call
    };
    if (loads_unaligned
            ? whole > 0
            : whole == Count &&
                  (reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from)) % 4 == 0) {
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t i = 0; i < whole; i += size) copy_piece(i);
        if constexpr (whole > 0 && whole < Count) copy_piece(Count - size);
    } else {
        FOREGONE_INT8_UNROLL(16)
        for (std::size_t i = 0; i < Count; ++i) {
            to[i] = from[i];
            asm volatile("");
        }
    }
}

/// The first code under a window that is not on padding, and the distance from one of its rows to the next.
template <class Window>
[[gnu::always_inline]] inline const std::int8_t* corner_of(std::size_t row, std::size_t column,
                                                           const std::int8_t* x) {
    return x + (Window::down.first(row) * Window::width + Window::across.first(column)) * Window::channels;
}
template <class Window>
inline constexpr std::size_t row_distance = Window::down.dilation * Window::width * Window::channels;

/// Calls `visit(count, term, codes)` for each run of neighbouring codes in the patch of the output in this
/// row and column. The count is an `integral_constant`.
template <class Window>
[[gnu::always_inline]] inline void for_runs(std::size_t row, std::size_t column, const std::int8_t* x,
                                            const std::int8_t* pad, const auto& visit) {
    constexpr std::size_t channels = Window::channels, row_cells = Window::across.size * channels;
    const std::size_t left = Window::across.first(column), top = Window::down.first(row);
    if (Window::across.dilation == 1 && Window::is_inside(row, column)) {
        x = corner_of<Window>(row, column, x);
        const auto visit_row = [&](std::size_t j) FOREGONE_INT8_INLINE {
            visit(std::integral_constant<std::size_t, row_cells>{}, j * row_cells,
                  x + j * row_distance<Window>);
        };
        if constexpr (loads_unaligned) { // A row is then only a few instructions.
            FOREGONE_INT8_UNROLL(10)
            for (std::size_t j = 0; j < Window::down.size; ++j) visit_row(j);
        } else {
            for (std::size_t j = 0; j < Window::down.size; ++j) visit_row(j);
        }
        return;
    }
    FOREGONE_INT8_PRAGMA(GCC unroll 1)
    for (std::size_t j = 0, y = top; j < Window::down.size; ++j, y += Window::down.dilation) {
        const std::size_t width = y < Window::height ? Window::width : 0;
        FOREGONE_INT8_UNROLL(5)
        for (std::size_t k = 0; k < Window::across.size; ++k) {
            const std::size_t at = left + k * Window::across.dilation;
            visit(std::integral_constant<std::size_t, channels>{}, j * row_cells + k * channels,
                  !Window::padded || at < width ? x + (y * Window::width + at) * channels : pad);
        }
    }
}

/// Room for a patch, unless that lies in the signal as it is.
template <class Window>
class patch_buffer {
    alignas(4) std::int8_t codes_[Window::contiguous ? 1 : Window::taps * Window::channels];

public:
    /// The patch of the output in this row and column.
    [[gnu::always_inline]] const std::int8_t* at(std::size_t row, std::size_t column, const std::int8_t* x,
                                                 const std::int8_t* pad) {
        if constexpr (Window::contiguous) return corner_of<Window>(row, column, x);
        for_runs<Window>(row, column, x, pad,
                         [this](auto count, std::size_t term, const std::int8_t* from)
                             FOREGONE_INT8_INLINE { copy_codes<count()>(codes_ + term, from); });
        return codes_;
    }
};

} // namespace foregone::kernels::int8
