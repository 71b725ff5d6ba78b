#pragma once

/// A convolution by tiles: it fills one strip after another from the image, and multiplies each.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/patches.hpp>
#include <foregone/kernels/int8/strip.hpp>
#include <foregone/kernels/int8/tiled.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

/// The rows of the image from `top` on, under the windows of `count` outputs from this column on.
template <class Tiles, class Window, strip_shape Strip>
[[gnu::always_inline]] inline void fill_rows(std::int16_t* to, std::size_t top, std::size_t column,
                                             std::size_t count, const std::int8_t* x,
                                             const std::int8_t* pad) {
    constexpr std::size_t channels = Strip.channels;
    const std::size_t left = Window::across.first(column), right = left + Strip.columns(count);
    FOREGONE_INT8_PRAGMA(GCC unroll 1)
    for (std::size_t j = 0; j < Strip.rows; ++j) {
        const std::size_t y = top + j * Window::down.dilation;
        const std::size_t width = y < Window::height ? Window::width : 0;
        std::int16_t* cells = to + j * Strip.row_pitch();
        for (std::size_t at = left; at != right;) {
            const bool inside = !Window::padded || at < width;
            const std::size_t run = inside ? (right < width ? right : width) - at : 1;
            const std::int8_t* from = inside ? x + (y * Window::width + at) * channels : pad;
            const std::int16_t* const end = cells + run * channels;
            do {
                Tiles::template widen<channels>(cells, from);
                from += channels, cells += channels;
            } while (cells != end);
            at += run;
        }
    }
}

/// The patches of `count` outputs, from the one at this position on.
template <class Tiles, class Window, strip_shape Strip>
[[gnu::always_inline]] inline void fill_patches(std::int16_t* to, std::size_t position, std::size_t count,
                                                const std::int8_t* x, const std::int8_t* pad) {
    constexpr std::size_t run = Window::across.size * Window::channels, terms = Window::down.size * run;
    if constexpr (Window::taps == 1 && Window::positions == Window::padding && !Window::padded) {
        x += position * terms;
        FOREGONE_INT8_UNROLL(2)
        for (; count > 0; --count, to += Strip.tap_pitch(), x += terms) Tiles::template widen<terms>(to, x);
    } else {
        // A chip widens a short patch straight from the image, unless it is on padding.
        constexpr bool direct =
            sum_lanes == 1 && !for_size && Window::across.dilation == 1 && run >= 4 && terms <= 64;
        std::size_t row = position / Window::columns, column = position % Window::columns;
        for (patch_buffer<Window> patch; count > 0; --count, to += Strip.tap_pitch()) {
            if (!direct || !Window::is_inside(row, column))
                Tiles::template widen<terms>(to, patch.at(row, column, x, pad));
            else if constexpr (direct)
                Tiles::template widen_runs<terms, run, row_distance<Window>>(
                    to, corner_of<Window>(row, column, x));
            if (++column == Window::columns) column = 0, ++row;
        }
    }
}

/// So many outputs from this position on. `fill(done, count)` puts each strip into `cells`.
template <class Tiles, strip_shape Strip, std::size_t Length, std::size_t Filters>
[[gnu::always_inline]] inline void multiply_line(const std::int8_t* w, const std::int16_t* cells,
                                                 const auto& finish, std::size_t position, const auto& fill) {
    constexpr std::size_t tile = native_tiling.positions;
    for (std::size_t done = 0; done < Length; done += Strip.positions) {
        const bool is_full = Length % Strip.positions == 0 || Length - done >= Strip.positions;
        std::size_t left = is_full ? Strip.positions : Length % Strip.positions;
        fill(done, left);

        const std::int16_t* next = cells;
        std::size_t output = (position + done) * Filters;
        if constexpr (Length >= tile)
            for (; left >= tile; left -= tile) {
                multiply_positions<Tiles, Strip, tile, Filters>(w, next, finish, output);
                next += tile * Strip.position_pitch(), output += tile * Filters;
            }
        if constexpr (Length % tile > 0)
            if (left > 0) multiply_positions<Tiles, Strip, Length % tile, Filters>(w, next, finish, output);
    }
}

/// One row of outputs, from the row `first` of their windows on.
template <class Tiles, class Window, strip_shape Strip, std::size_t Filters>
[[gnu::always_inline]] inline void convolve_row(const std::int8_t* w, std::int16_t* cells,
                                                const std::int8_t* x, const std::int8_t* pad,
                                                const auto& finish, std::size_t row, std::size_t first = 0) {
    const std::size_t top = Window::down.first(row) + first * Window::down.dilation;
    multiply_line<Tiles, Strip, Window::columns, Filters>(
        w + 4 * first * Strip.row_terms(), cells, finish, row * Window::columns,
        [&](std::size_t done, std::size_t count)
            FOREGONE_INT8_INLINE { fill_rows<Tiles, Window, Strip>(cells, top, done, count, x, pad); });
}

/// The same where the first or else the last row of the windows is all padding. That adds the same to each
/// output of a filter, so it is multiplied only once, and the sums start from it.
template <class Tiles, class Window, strip_shape Strip, std::size_t Filters, class Layer, class Write>
[[gnu::always_inline]] inline void
convolve_edge(const std::int8_t* w, std::int16_t* cells, const std::int8_t* x, const std::int8_t* pad,
              const output_stage<Layer, Write>& finish, std::size_t row, bool is_top) {
    constexpr std::size_t others = Strip.rows - 1;
    for (std::size_t tap = 0; tap < Strip.taps; ++tap)
        Tiles::template widen<Strip.channels>(cells + tap * Strip.channels, pad);
    restarted<Layer, Filters> layer{finish.layer};
    multiply_tiles<Tiles, strip_shape{1, 1, 1, Strip.row_terms(), 1, others}, 1, Filters>(
        w + (is_top ? 0 : 4 * others * Strip.row_terms()), cells,
        [&](std::size_t, std::size_t filter, std::int32_t sum)
            FOREGONE_INT8_INLINE { layer.add(filter, sum); },
        0);
    convolve_row<Tiles, Window, Strip.without_row(), Filters>(
        w, cells, x, pad, output_stage<decltype(layer), Write>{layer, finish.write}, row, is_top ? 1 : 0);
}

/// The weights may have more `Terms` than a patch, up to the end of its last four.
template <class Window, class Tiles = tiles, std::size_t Terms, std::size_t Filters>
[[gnu::always_inline]] inline void convolve_by_tiles(const dense_weights<Terms, Filters>& weights,
                                                     const std::int8_t* x, const std::int8_t* pad,
                                                     const auto& finish) {
    constexpr strip_shape strip = strip_for<Window>.with_terms(Terms);
    alignas(4 * sum_lanes) std::int16_t cells[strip.cells()];
    if constexpr (overlaps_in_rows<Window>) {
        for (std::size_t row = 0; row < Window::rows; ++row) {
            if constexpr (sum_lanes == 1 && !for_size && worth_edges<Window, Filters> &&
                          requires { finish.layer; }) {
                const std::size_t top = Window::down.first(row);
                if (const bool is_top = top >= Window::height;
                    is_top || top + Window::down.span() > Window::height) {
                    convolve_edge<Tiles, Window, strip, Filters>(weights.bytes, cells, x, pad, finish, row,
                                                                 is_top);
                    continue;
                }
            }
            convolve_row<Tiles, Window, strip, Filters>(weights.bytes, cells, x, pad, finish, row);
        }
    } else {
        multiply_line<Tiles, strip, Window::positions, Filters>(
            weights.bytes, cells, finish, 0, [&](std::size_t done, std::size_t count) FOREGONE_INT8_INLINE {
                fill_patches<Tiles, Window, strip>(cells, done, count, x, pad);
            });
    }
}

} // namespace foregone::kernels::int8
