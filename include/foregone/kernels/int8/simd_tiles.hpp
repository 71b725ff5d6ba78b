#pragma once

/// Tiles of four positions by a register of units, for a host's SIMD.
///
/// In `format::plain` a unit's four inputs lie side by side. Widened, they are two pairs, which meet the same
/// four inputs in every unit's lanes. So a unit has two partial sums, which are added at the end.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/pairs.hpp>
#include <foregone/kernels/int8/strip.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

#ifdef FOREGONE_INT8_SIMD

namespace foregone::kernels::int8 {

class tiles {
public:
    static constexpr std::size_t units(strip_shape /*strip*/) { return sum_lanes; }

    template <std::size_t Count>
    [[gnu::always_inline]] static void widen(std::int16_t* to, const std::int8_t* from) {
        if constexpr (Count >= 8) {
            using pairs = sums_of<(Count >= 2 * sum_lanes ? sum_lanes : 4)>;
            constexpr std::size_t step = 2 * count_of<pairs>;
            const auto widen_at = [&](std::size_t i) FOREGONE_INT8_INLINE {
                const auto wide = widened<pairs>(from + i);
                __builtin_memcpy(to + i, &wide, sizeof wide);
            };
            for (std::size_t i = 0; i + step <= Count; i += step) widen_at(i);
            if constexpr (Count % step > 0) widen_at(Count - step);
        } else {
            for (std::size_t i = 0; i < Count; ++i) to[i] = std::int16_t{from[i]};
        }
        if constexpr (Count % 4 > 0)
            for (std::size_t k = 0; k < 4; ++k)
                to[Count / 4 * 4 + k] = k < 4 - Count % 4 ? std::int16_t{0} : from[Count - 4 + k];
    }

    /// The blocks of weights at `w`, for outputs that are `Filters` apart. It moves all three on to the next.
    template <strip_shape Strip, std::size_t Positions, std::size_t Units, std::size_t Filters>
    [[gnu::always_inline]] static void block(const std::int8_t*& w, const std::int16_t* x, const auto& finish,
                                             std::size_t& output, std::size_t& filter) {
        using Sums = sums_of<Units>;
        constexpr std::size_t second =
            Units == 8 ? 4 * Strip.terms() : 8; // where the later units' weights are
        Sums halves[Positions][2]{};
        const auto add_tile = [&](const std::int8_t* early, const std::int8_t* late,
                                  const std::int16_t* cells) FOREGONE_INT8_INLINE {
            const Sums weights[] = {widened<Sums>(early), widened<Sums>(late)};
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) {
                std::int64_t four;
                __builtin_memcpy(&four, cells + p * Strip.position_pitch(), sizeof four);
                const auto inputs = (Sums)(lanes<std::int64_t, Units / 2>{} + four);
                halves[p][0] = add_products(halves[p][0], weights[0], inputs);
                halves[p][1] = add_products(halves[p][1], weights[1], inputs);
            }
        };
        constexpr std::size_t row_quads = Strip.taps * Strip.quads();
        for (std::size_t row = 0; row < Strip.rows; ++row) {
            FOREGONE_INT8_UNROLL(2)
            for (std::size_t quad = 0; quad < row_quads; ++quad, w += 16)
                add_tile(w, w + second, x + row * Strip.row_pitch() + 4 * quad);
        }
        if constexpr (constexpr std::size_t rest = Strip.channels % 4; rest > 0) {
            std::int32_t last[Units];
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < Units; ++k)
                __builtin_memcpy(last + k, w + k / 4 * second + (k % 4 + 1) * rest - 4, 4);
            const auto* const bytes = reinterpret_cast<const std::int8_t*>(last);
            add_tile(bytes, bytes + 2 * Units, x + 4 * Strip.quads());
        }

        w += (Units - 4) * Strip.terms() + 4 * (Strip.channels % 4);

        const Sums start = start_of<Sums>(finish, filter);
        auto finish_filters = for_filters<Sums>(finish, filter);
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p)
            finish_filters(
                output + p * Filters,
                wrapping_sum(start, neighbours_added(halves[p], std::make_index_sequence<Units>{})));
        filter += Units, output += Units;
    }

    /// Adds the products of `Quads` fours of plain weights to the sum of each position.
    template <std::size_t Quads, std::size_t Pitch, std::size_t Positions>
    [[gnu::always_inline]] static void add_run(std::int32_t (&sums)[Positions], const std::int8_t* w,
                                               const std::int16_t* x) {
        using Sums = sums_of<(Quads >= 8 ? sum_lanes : 4)>;
        constexpr std::size_t step = 2 * count_of<Sums>, whole = 4 * Quads / step * step;
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p, x += Pitch) {
            Sums partial{}, inputs;
            for (std::size_t i = 0; i < whole; i += step) {
                __builtin_memcpy(&inputs, x + i, sizeof inputs);
                partial = add_products(partial, widened<Sums>(w + i), inputs);
            }
            for (std::size_t k = 0; k < count_of<Sums>; ++k) sums[p] += partial[k];
            for (std::size_t i = whole; i < 4 * Quads; ++i) sums[p] += w[i] * x[i];
        }
    }

private:
    /// Twice as many codes as there are lanes, as pairs.
    template <many_sums Pairs>
    [[gnu::always_inline]] static Pairs widened(const std::int8_t* from) {
        constexpr std::size_t count = 2 * count_of<Pairs>;
#if defined(__SSE4_1__) && !defined(__clang__) // g++ would widen in several steps
        Pairs wide;
        asm("%vpmovsxbw {%1, %0|%0, %1}"
            : "=x"(wide)
            : "m"(*reinterpret_cast<const std::int8_t(*)[count]>(from)));
        return wide;
#else
        lanes<std::int8_t, count> codes;
        __builtin_memcpy(&codes, from, sizeof codes);
        return (Pairs) __builtin_convertvector(codes, lanes<std::int16_t, count>);
#endif
    }

    template <class Sums, std::size_t... Lane>
    [[gnu::always_inline]] static Sums neighbours_added(const Sums (&halves)[2],
                                                        std::index_sequence<Lane...>) {
        return __builtin_shufflevector(halves[0], halves[1], 2 * Lane...) +
               __builtin_shufflevector(halves[0], halves[1], 2 * Lane + 1 ...);
    }
};

} // namespace foregone::kernels::int8

#endif
