#pragma once

/// Sums by tiles, in which several positions share each load of a weight, and several units each load of an
/// input. The target gives the `tiles`; this takes them over a strip.

#include <foregone/kernels/int8/m4_tiles.hpp>
#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/simd_tiles.hpp>
#include <foregone/kernels/int8/strip.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

class tiles;

/// All filters, for the `Positions` of a strip that begin at `x`.
template <class Tiles, strip_shape Strip, std::size_t Positions, std::size_t Filters>
[[gnu::always_inline]] inline void multiply_tiles(const std::int8_t* w, const std::int16_t* x,
                                                  const auto& finish, std::size_t output) {
    constexpr std::size_t terms = Strip.terms(), units = Tiles::units(Strip), whole = Filters / units * units;
    auto filter = first_filter(finish);
    auto next = place_of(finish, output);
    if constexpr (whole > 0) {
        const auto end = filter + whole;
        FOREGONE_INT8_ROLLED
        do Tiles::template block<Strip, Positions, units, Filters>(w, x, finish, next, filter);
        while (filter != end);
    }
    if constexpr (Filters - whole >= 4)
        Tiles::template block<Strip, Positions, 4, Filters>(w, x, finish, next, filter);

    FOREGONE_INT8_PRAGMA(GCC unroll 1)
    for (std::size_t f = Filters / 4 * 4; f < Filters; ++f, w += terms) {
        constexpr std::size_t row_terms = Strip.row_terms();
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

} // namespace foregone::kernels::int8
