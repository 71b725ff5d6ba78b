#pragma once

/// Sums by tiles, in which several positions share each load of a weight, and several units each load of an
/// input. The target gives the `tiles`; this fills a strip for them and walks over it.

#include <foregone/kernels/int8/m4_tiles.hpp>
#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/patches.hpp>
#include <foregone/kernels/int8/simd_tiles.hpp>
#include <foregone/kernels/int8/strip.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

class tiles;

/// All filters, for the `Positions` of a strip that begin at `x`.
template <class Tiles, strip_shape Strip, std::size_t Positions, std::size_t Filters>
[[gnu::always_inline]] inline void multiply_tiles(const std::int8_t* w, const std::int16_t* x,
                                                  const auto& finish, std::size_t output) {
    constexpr std::size_t terms = Strip.terms(), whole = Filters / Tiles::units * Tiles::units;
    if constexpr (whole > 0) {
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t f = 0; f < whole; f += Tiles::units)
            Tiles::template block<Strip, Positions, Tiles::units, Filters>(w, x, finish, output + f, f);
    }
    if constexpr (Filters - whole >= 4)
        Tiles::template block<Strip, Positions, 4, Filters>(w, x, finish, output + whole, whole);

    FOREGONE_INT8_PRAGMA(GCC unroll 1)
    for (std::size_t f = Filters / 4 * 4; f < Filters; ++f, w += terms) {
        constexpr std::size_t row_terms = Strip.taps * Strip.channels;
        std::int32_t sums[Positions]{};
        for (std::size_t row = 0; row < Strip.rows; ++row)
            Tiles::template add_run<row_terms / 4, Strip.position_pitch()>(sums, w + row * row_terms,
                                                                           x + row * Strip.row_pitch());
        if constexpr (terms % 4 > 0)
            Tiles::template add_run<1, Strip.position_pitch()>(sums, w + terms - 4, x + terms / 4 * 4);
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p) finish(output + p * Filters + f, f, sums[p]);
    }
}

template <class Tiles, strip_shape Strip, std::size_t Positions, std::size_t Filters>
[[gnu::always_inline]] inline void multiply_positions(const std::int8_t* w, const std::int16_t* x,
                                                      const auto& finish, std::size_t output) {
    in_rows<Positions * Filters>(finish, output, Positions * Filters,
                                 [&](const auto& stage, std::size_t first) FOREGONE_INT8_INLINE {
                                     multiply_tiles<Tiles, Strip, Positions, Filters>(w, x, stage, first);
                                 });
}

/// The strip for `count` outputs, from the one in this row and column on. Patches go on into the next rows.
template <class Tiles, class Window>
[[gnu::always_inline]] inline void fill_strip(std::int16_t* to, std::size_t row, std::size_t column,
                                              std::size_t count, const std::int8_t* x,
                                              const std::int8_t* pad) {
    constexpr strip_shape strip = strip_for<Window>;
    if constexpr (overlaps_in_rows<Window>) {
        const std::size_t left = Window::across.first(column), right = left + strip.columns(count);
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t j = 0; j < strip.rows; ++j) {
            const std::size_t y = Window::down.first(row) + j * Window::down.dilation;
            const std::size_t width = y < Window::height ? Window::width : 0;
            std::int16_t* cells = to + j * strip.row_pitch();
            for (std::size_t at = left; at != right; ++at, cells += strip.channels)
                Tiles::template widen<strip.channels>(
                    cells,
                    !Window::padded || at < width ? x + (y * Window::width + at) * strip.channels : pad);
        }
    } else if constexpr (Window::taps == 1 && Window::positions == Window::padding && !Window::padded) {
        x += (row * Window::columns + column) * strip.channels;
        for (; count > 0; --count, to += strip.tap_pitch(), x += strip.channels)
            Tiles::template widen<strip.channels>(to, x);
    } else {
        for (patch_buffer<Window> patch; count > 0; --count, to += strip.tap_pitch()) {
            Tiles::template widen<strip.channels>(to, patch.at(row, column, x, pad));
            if (++column == Window::columns) column = 0, ++row;
        }
    }
}

/// The weights may have more `Terms` than a patch, up to the end of its last four.
template <class Window, class Tiles = tiles, std::size_t Terms, std::size_t Filters>
[[gnu::always_inline]] inline void convolve_by_tiles(const dense_weights<Terms, Filters>& weights,
                                                     const std::int8_t* x, const std::int8_t* pad,
                                                     const auto& finish) {
    constexpr strip_shape strip = strip_for<Window>.with_terms(Terms);
    constexpr std::size_t length = line_length<Window>, tile_positions = native_tiling.positions;
    alignas(4 * sum_lanes) std::int16_t cells[strip.cells()];
    for (std::size_t line = 0; line < Window::positions; line += length)
        for (std::size_t done = 0; done < length; done += strip.positions) {
            const std::size_t first = line + done;
            std::size_t left = length - done < strip.positions ? length - done : strip.positions;
            fill_strip<Tiles, Window>(cells, first / Window::columns, first % Window::columns, left, x, pad);

            const std::int16_t* next = cells;
            std::size_t output = first * Filters;
            if constexpr (length >= tile_positions)
                for (; left >= tile_positions; left -= tile_positions) {
                    multiply_positions<Tiles, strip, tile_positions, Filters>(weights.bytes, next, finish,
                                                                              output);
                    next += tile_positions * strip.position_pitch(), output += tile_positions * Filters;
                }
            if constexpr (length % tile_positions > 0)
                if (left > 0)
                    multiply_positions<Tiles, strip, length % tile_positions, Filters>(weights.bytes, next,
                                                                                       finish, output);
        }
}

} // namespace foregone::kernels::int8
