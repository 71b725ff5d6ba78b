#pragma once

/// A *strip* holds the inputs of some neighbouring outputs on the stack, widened to 16 bits and with their
/// padding filled in. Every filter then runs over it without a test, and without widening anything again.
///
/// It has one of two arrangements:
///
/// - Rows of the image, as many as the window has, in which the windows of neighbours overlap.
/// - One patch after another, each with all the terms of one output. That suits any window. If the terms
///   are no multiple of four, a patch ends with its last four once more, with zeros for those that it has
///   had.

#include <foregone/kernels/int8/target.hpp>

#include <cstddef>

namespace foregone::kernels::int8 {

/// In cells. Output p reads the `channels` of tap t in row r at r·row_pitch + (p·stride + t)·tap_pitch.
struct strip_shape {
    std::size_t rows, taps, stride, channels;
    std::size_t positions;         ///< the most outputs that it serves
    std::size_t rows_left_out = 0; ///< of the window, whose weights are passed over

    [[nodiscard]] constexpr std::size_t terms() const { return rows * taps * channels; }
    [[nodiscard]] constexpr std::size_t row_terms() const { return taps * channels; }
    [[nodiscard]] constexpr std::size_t filter_pitch() const { return (rows + rows_left_out) * row_terms(); }
    [[nodiscard]] constexpr std::size_t quads() const { return channels / 4; }
    [[nodiscard]] constexpr std::size_t tap_pitch() const { return (channels + 3) / 4 * 4; }
    [[nodiscard]] constexpr std::size_t position_pitch() const { return stride * tap_pitch(); }
    [[nodiscard]] constexpr std::size_t columns(std::size_t outputs) const {
        return (outputs - 1) * stride + taps;
    }
    [[nodiscard]] constexpr std::size_t row_pitch() const { return columns(positions) * tap_pitch(); }
    [[nodiscard]] constexpr std::size_t cells() const { return rows * row_pitch(); }
    [[nodiscard]] constexpr strip_shape with_terms(std::size_t count) const {
        return {rows, taps, stride, count / (rows * taps), positions};
    }
    [[nodiscard]] constexpr strip_shape without_row() const {
        return {rows - 1, taps, stride, channels, positions, 1};
    }
};

/// How many positions a tile has, and how many bytes a strip of each arrangement may take to serve more than
/// one tile.
struct tiling {
    std::size_t positions, row_bytes, patch_bytes;
};

inline constexpr tiling chip_tiling{2, 1792, 0},
    native_tiling = sum_lanes > 1 ? tiling{4, 8192, 2048} : chip_tiling;

template <class Window, tiling Tiling = native_tiling>
inline constexpr bool
    overlaps_in_rows = Window::channels % 4 == 0 && Window::across.dilation == 1 &&
                       Window::across.size <= 9 &&
                       Window::across.size > (Window::across.stride) && Window::columns >= Tiling.positions;

/// Whether the rows of outputs that reach over the top or the bottom of the image are worth code of their
/// own, of about 2 KB. It must save a fiftieth of the products, and many.
template <class Window, std::size_t Filters>
inline constexpr bool worth_edges = [] {
    constexpr auto down = Window::down;
    constexpr std::size_t edges = (down.before + down.after + down.stride - 1) / down.stride;
    return overlaps_in_rows<Window, chip_tiling> && Filters % 4 == 0 && Filters <= 128 && down.size > 1 &&
           Window::columns >= 4 && 50 * edges >= Window::rows * down.size &&
           edges * Window::columns * Window::across.size * Window::channels * Filters >= 16'384;
}();

template <class Window, tiling Tiling = native_tiling>
inline constexpr strip_shape strip_for = [] {
    constexpr bool in_rows = overlaps_in_rows<Window, Tiling>;
    constexpr std::size_t length = in_rows ? Window::columns : Window::positions;
    strip_shape strip{1, 1, 1, Window::taps * Window::channels, Tiling.positions};
    if (in_rows)
        strip = {Window::down.size, Window::across.size, Window::across.stride, Window::channels,
                 Tiling.positions};
    // Longer runs of patches would share nothing but the loop's overhead, and on a chip would take a
    // register.
    const std::size_t room = in_rows ? Tiling.row_bytes : Tiling.patch_bytes;
    for (strip_shape more = strip; more.positions < length; strip = more)
        if (more.positions += Tiling.positions; 2 * more.cells() > room) break;
    if (strip.positions > length) strip.positions = length;
    return strip;
}();

} // namespace foregone::kernels::int8
