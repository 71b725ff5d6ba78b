#pragma once

/// Tiles of two positions by four units, for cores with Arm's DSP extension.
///
/// As in m4.hpp, a word of `format::paired` weights takes one SMLAD as it is, and one after SXTB16. With two
/// positions, sixteen multiply-accumulates take four loads, two SXTB16 and eight SMLAD. The next tap of the
/// first position is often this tap of the second, which saves a load.
///
/// That fills all fourteen registers. So each instruction is a statement of its own, and a build that
/// reserves a register still compiles. All are `volatile`, which keeps the loads in runs: only the first of a
/// run takes two cycles.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/strip.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifdef FOREGONE_INT8_M4

namespace foregone::kernels::int8 {

class tiles {
    using word [[gnu::may_alias]] = std::uint32_t;

public:
    static constexpr std::size_t units = 4;

    /// Codes 0 and 2 of each four share a word, and then codes 1 and 3.
    template <std::size_t Count>
    [[gnu::always_inline]] static void widen(std::int16_t* to, const std::int8_t* from) {
        constexpr std::size_t run = for_size ? 1 : 4;
        const auto widen_words = [&](std::size_t count, std::uint32_t mask = ~0U) FOREGONE_INT8_INLINE {
            std::uint32_t four[run];
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < count; ++k) four[k] = unaligned_word(from + 4 * k) & mask;
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < count; ++k) {
                reinterpret_cast<volatile word*>(to)[2 * k] = even_bytes(four[k]);
                reinterpret_cast<volatile word*>(to)[2 * k + 1] = odd_bytes(four[k]);
            }
            from += 4 * count, to += 4 * count;
        };
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t left = Count / 4 / run; left != 0; --left) widen_words(run);
        widen_words(Count / 4 % run);
        if constexpr (Count % 4 > 0) from -= 4 - Count % 4, widen_words(1, ~0U << 8 * (4 - Count % 4));
    }

    /// The block of weights at `w`, which moves on to the next, for outputs that are `Filters` apart.
    template <strip_shape Strip, std::size_t Positions, std::size_t Units, std::size_t Filters>
    [[gnu::always_inline]] static void block(const std::int8_t*& w, const std::int16_t* x, const auto& finish,
                                             std::size_t output, std::size_t filter) {
        // The innermost loop stays under 1 KB. That is nine tiles, or seven with the finishing of their sums.
        constexpr std::size_t all = Strip.terms() / 4, room = for_size ? 3 : Positions == 1 ? 12 : 9;
        constexpr bool is_short = all + (Strip.channels % 4 > 0 ? 2 : 0) <= 7 * room / 9;
        constexpr std::size_t most = is_short || all / 2 > room ? room : all / 2;
        constexpr std::size_t rows = Strip.rows * Strip.taps <= most ? Strip.rows : 1;
        constexpr std::size_t quads = turn_length(Strip.quads(), most / (rows * Strip.taps));
        constexpr std::size_t turns = Strip.quads() / quads, turn_terms = 4 * quads * rows * Strip.taps;
        constexpr bool one_span = Strip.terms() <= longest_span;
        constexpr std::size_t span = one_span ? turns : largest_divisor(turns, longest_span / turn_terms);

        // Unless the end of the loop is a constant place on the stack, it would push a sum out of its
        // register.
        using pointer = std::conditional_t<(Strip.positions > Positions && turns > 1),
                                           const std::int16_t* volatile, const std::int16_t*>;
        pair_sums<Positions> sums[2];
        FOREGONE_INT8_EACH
        for (std::size_t j = 0; j < 2; ++j) sums[j].begin(start_of<std::int32_t>(finish, filter + 2 * j));
        const auto run = [&](std::size_t count, auto length) FOREGONE_INT8_INLINE {
            const pointer end = x + 4 * length() * count;
            do {
                turn<Strip, rows, length()>(sums, w, x);
                w += 16 * length(), x += 4 * length();
                if (count > 1) asm("" : "+r"(w), "+r"(x)); // or the optimiser would keep more pointers
            } while (count > 1 && x != end);
            if constexpr (!one_span) sums[0].end_span(), sums[1].end_span();
        };
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t row = 0; row < Strip.rows; row += rows) {
            if constexpr (turns > 0) {
                FOREGONE_INT8_PRAGMA(GCC unroll 1)
                for (std::size_t done = 0; done < turns; done += span)
                    run(span, std::integral_constant<std::size_t, quads>{});
            }
            if constexpr (Strip.quads() % quads > 0)
                run(1, std::integral_constant<std::size_t, Strip.quads() % quads>{});
            w += 4 * (rows * Strip.taps - 1) * Strip.channels;
            if constexpr (rows < Strip.rows) x += Strip.row_pitch() - Strip.channels;
        }
        if constexpr (one_span) sums[0].end_span(), sums[1].end_span();

        // All totals come first, which leaves the most registers for finishing them.
        constexpr std::size_t rest = Strip.channels % 4;
        std::int32_t totals[units][Positions];
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < units; ++k) {
            const std::int32_t start = k % 2 == 0 ? 0 : start_of<std::int32_t>(finish, filter + k);
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) {
                totals[k][p] = static_cast<std::int32_t>(
                    wrapping(start) + (k % 2 == 0 ? sums[k / 2].low : sums[k / 2].high)[p]);
                if (k % 2 == 1) asm volatile("" : "+r"(totals[k][p]));
            }
        }
        if constexpr (rest > 0) {
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < units; ++k)
                add_run<1, Strip.position_pitch()>(totals[k], w + (k + 1) * rest - 4, x);
        }
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < units; ++k) {
            auto finish_filter = for_filters<std::int32_t>(finish, filter + k);
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) finish_filter(output + p * Filters + k, totals[k][p]);
        }
        w += units * rest;
        asm("" : "+r"(w));
    }

    /// Adds the products of `Quads` fours of plain weights to the sum of each position.
    template <std::size_t Quads, std::size_t Pitch, std::size_t Positions>
    [[gnu::always_inline]] static void add_run(std::int32_t (&sums)[Positions], const std::int8_t* w,
                                               const std::int16_t* x) {
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t left = Quads; left != 0; --left, w += 4, x += 4) {
            const std::uint32_t four = unaligned_word(w);
            std::uint32_t inputs[Positions][2];
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < 2 * Positions; ++k)
                inputs[k / 2][k % 2] = word_at(x + k / 2 * Pitch + k % 2 * 2);
            const std::uint32_t even = even_bytes(four), odd = odd_bytes(four);
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p)
                sums[p] = static_cast<std::int32_t>(
                    smlad(odd, inputs[p][1], smlad(even, inputs[p][0], wrapping(sums[p]))));
        }
    }

private:
    /// The sums A and B of two units, at each position.
    template <std::size_t Positions>
    struct pair_sums {
        std::uint32_t low[Positions];  ///< A
        std::uint32_t both[Positions]; ///< A + 256·B, for the B of this span
        std::uint32_t high[Positions]; ///< B, of the spans before

        [[gnu::always_inline]] void begin(std::int32_t start) {
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) low[p] = both[p] = wrapping(start), high[p] = 0;
        }

        template <bool InPlace>
        [[gnu::always_inline]] void add(std::uint32_t weights, const std::uint32_t (&inputs)[Positions]) {
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) both[p] = smlad<InPlace>(weights, inputs[p], both[p]);
            weights = even_bytes(weights);
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) low[p] = smlad<InPlace>(weights, inputs[p], low[p]);
        }

        [[gnu::always_inline]] void end_span() {
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) {
                high[p] += wrapping(static_cast<std::int32_t>(both[p] - low[p]) >> 8);
                both[p] = low[p];
            }
        }
    };

    template <strip_shape Strip, std::size_t Rows, std::size_t Quads, std::size_t Positions>
    [[gnu::always_inline]] static void turn(pair_sums<Positions> (&sums)[2], const std::int8_t* w,
                                            const std::int16_t* x) {
        constexpr std::size_t at_once = Positions == 1 ? 2 : 1; // halves of a tile, as registers allow
        constexpr bool in_loop = 4 * Rows * Quads * Strip.taps + 4 <= Strip.terms();
        FOREGONE_INT8_EACH
        for (std::size_t step = 0; step < Rows * Quads; ++step) {
            const std::size_t row = step / Quads, quad = step % Quads;
            FOREGONE_INT8_EACH
            for (std::size_t half = 0; half < 2; half += at_once) {
                std::uint32_t inputs[at_once][Positions]{}, weights[at_once][2];
                FOREGONE_INT8_EACH
                for (std::size_t tap = 0; tap < Strip.taps; ++tap) {
                    const std::int8_t* const tile =
                        w + 16 * ((row * Strip.taps + tap) * Strip.quads() + quad);
                    const std::int16_t* const cells =
                        x + row * Strip.row_pitch() + tap * Strip.tap_pitch() + 4 * quad;
                    FOREGONE_INT8_EACH
                    for (std::size_t h = 0; h < at_once; ++h) {
                        FOREGONE_INT8_EACH
                        for (std::size_t p = 0; p < Positions; ++p)
                            inputs[h][p] = Strip.stride == 1 && tap > 0 && p + 1 < Positions
                                               ? inputs[h][(p + 1) % Positions]
                                               : word_at(cells + p * Strip.position_pitch() + 2 * (half + h));
                        weights[h][0] = word_at(tile + 8 * (half + h));
                        weights[h][1] = word_at(tile + 8 * (half + h) + 4);
                    }
                    FOREGONE_INT8_EACH
                    for (std::size_t k = 0; k < 2 * at_once; ++k)
                        sums[k % 2].template add<in_loop>(weights[k / 2][k % 2], inputs[k / 2]);
                }
            }
        }
    }

    static constexpr std::size_t largest_divisor(std::size_t count, std::size_t most) {
        while (most > 1 && count % most != 0) --most;
        return most > 1 ? most : 1;
    }

    /// One that leaves no remainder, unless that would be short.
    static constexpr std::size_t turn_length(std::size_t count, std::size_t most) {
        const std::size_t exact = largest_divisor(count, most);
        return exact == count || 2 * exact >= most ? exact : most;
    }

    [[gnu::always_inline]] static std::uint32_t word_at(const void* at) {
        return *static_cast<const volatile word*>(at);
    }

    [[gnu::always_inline]] static std::uint32_t unaligned_word(const std::int8_t* at) {
        std::uint32_t bytes;
        asm volatile("ldr %0, %1" : "=r"(bytes) : "m"(*reinterpret_cast<const std::int8_t(*)[4]>(at)));
        return bytes;
    }

    [[gnu::always_inline]] static std::uint32_t even_bytes(std::uint32_t bytes) {
        asm volatile("sxtb16 %0, %1" : "=r"(bytes) : "r"(bytes));
        return bytes;
    }

    [[gnu::always_inline]] static std::uint32_t odd_bytes(std::uint32_t bytes) {
        asm volatile("sxtb16 %0, %1, ror #8" : "=r"(bytes) : "r"(bytes));
        return bytes;
    }

    /// In a loop, a sum should stay in its register. Elsewhere it saves a copy if it need not.
    template <bool InPlace = true>
    [[gnu::always_inline]] static std::uint32_t smlad(std::uint32_t a, std::uint32_t b, std::uint32_t sum) {
        if constexpr (InPlace)
            asm volatile("smlad %0, %1, %2, %0" : "+r"(sum) : "r"(a), "r"(b));
        else
            asm volatile("smlad %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
        return sum;
    }
};

} // namespace foregone::kernels::int8

#endif
