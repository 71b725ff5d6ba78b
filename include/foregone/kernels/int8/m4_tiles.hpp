#pragma once

/// Tiles of two positions by four units, or of one by eight, for cores with Arm's DSP extension.
///
/// As in m4.hpp, a word of `format::paired` weights takes one SMLAD as it is, and one after SXTB16. With two
/// positions, sixteen multiply-accumulates take four loads, two SXTB16 and eight SMLAD. A later tap of the
/// first position is often this tap of the second, which saves a load. That fills all fourteen registers.

#include <foregone/kernels/int8/m4_instructions.hpp>
#include <foregone/kernels/int8/m4_widening.hpp>
#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/strip.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifdef FOREGONE_INT8_M4

namespace foregone::kernels::int8 {
namespace m4 {

/// The sums A and B of two units, at each position.
template <std::size_t Positions>
struct pair_sums {
    std::uint32_t low[Positions];  ///< A
    std::uint32_t both[Positions]; ///< A + 256·B, for the B of this span
    std::uint32_t high[Positions]; ///< B, of the spans before

    [[gnu::always_inline]] void begin(std::int32_t start_of_a) {
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p) low[p] = both[p] = wrapping(start_of_a), high[p] = 0;
    }

    [[gnu::always_inline]] void add(std::uint32_t weights, const std::uint32_t (&inputs)[Positions],
                                    bool fresh) {
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p) both[p] = smlad(weights, inputs[p], both[p], fresh);
        weights = even_bytes(weights);
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p) low[p] = smlad(weights, inputs[p], low[p], fresh);
    }

    [[gnu::always_inline]] void end_span() {
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p) {
            high[p] += wrapping(static_cast<std::int32_t>(both[p] - low[p]) >> 8);
            both[p] = low[p];
        }
    }

    [[gnu::always_inline]] void end(std::int32_t start_of_b, std::int32_t (&a)[Positions],
                                    std::int32_t (&b)[Positions]) const {
        FOREGONE_INT8_EACH
        for (std::size_t p = 0; p < Positions; ++p) {
            a[p] = static_cast<std::int32_t>(low[p]);
            b[p] = static_cast<std::int32_t>(wrapping(start_of_b) + high[p]);
            asm volatile("" : "+r"(b[p])); // now, which leaves the most registers for finishing them
        }
    }
};

/// Four channels under each tap of a row. Taps that are a stride apart follow each other, for the input that
/// they share.
template <strip_shape Strip>
[[gnu::always_inline]] inline void add_taps(pair_sums<2> (&sums)[2], const std::int8_t* w,
                                            const std::int16_t* x, bool fresh) {
    FOREGONE_INT8_EACH
    for (std::size_t chain = 0; chain < 2 * Strip.stride; ++chain) {
        const std::size_t half = chain % 2, first = chain / 2;
        std::uint32_t inputs[2]{0, word_at(x + first * Strip.tap_pitch() + 2 * half)};
        FOREGONE_INT8_EACH
        for (std::size_t tap = first; tap < Strip.taps; tap += Strip.stride, fresh = false) {
            const std::int8_t* const tile = w + 16 * tap * Strip.quads() + 8 * half;
            inputs[0] = inputs[1];
            inputs[1] = word_at(x + (tap + Strip.stride) * Strip.tap_pitch() + 2 * half);
            const std::uint32_t weights[] = {word_at(tile), word_at(tile + 4)};
            sums[0].add(weights[0], inputs, fresh), sums[1].add(weights[1], inputs, fresh);
        }
    }
}

/// With one position, the words are loaded in as few runs as the registers allow.
template <strip_shape Strip, std::size_t Pairs>
[[gnu::always_inline]] inline void add_taps(pair_sums<1> (&sums)[Pairs], const std::int8_t* w,
                                            const std::int16_t* x, bool fresh) {
    FOREGONE_INT8_EACH
    for (std::size_t tap = 0; tap < Strip.taps; ++tap, w += 16 * Strip.quads(), x += Strip.tap_pitch()) {
        std::uint32_t inputs[2][1], weights[2 * Pairs];
        const auto take_run = [&](std::size_t first, std::size_t end) FOREGONE_INT8_INLINE {
            FOREGONE_INT8_EACH
            for (std::size_t k = first; k < end; ++k) {
                const std::size_t half = k / Pairs, pair = k % Pairs;
                if (pair == 0) inputs[half][0] = word_at(x + 2 * half);
                weights[k] = word_at(w + pair / 2 * 4 * Strip.filter_pitch() + 8 * half + pair % 2 * 4);
            }
            FOREGONE_INT8_EACH
            for (std::size_t k = first; k < end; ++k)
                sums[k % Pairs].add(weights[k], inputs[k / Pairs], fresh && tap == 0 && k < Pairs);
        };
        if constexpr (Pairs == 2)
            take_run(0, 4);
        else
            take_run(0, 3), take_run(3, 5), take_run(5, 8);
    }
}

/// The next `Quads` fours of channels, in so many `Rows` of the window.
template <strip_shape Strip, std::size_t Rows, std::size_t Quads>
[[gnu::always_inline]] inline void add_quads(auto& sums, const std::int8_t*& w, const std::int16_t*& x,
                                             bool fresh) {
    FOREGONE_INT8_EACH
    for (std::size_t step = 0; step != Rows * Quads; ++step) {
        const std::size_t row = step % Rows, quad = step / Rows;
        add_taps<Strip>(sums, w + 16 * (row * Strip.taps * Strip.quads() + quad),
                        x + row * Strip.row_pitch() + 4 * quad, fresh && step == 0);
    }
    w += 16 * Quads, x += 4 * Quads;
}

/// So many `rows` of the window are taken at once. Of their channels, a `head` of quads is written out. Then
/// come `turns` of so many `quads`, in loops of at most `span` turns.
struct loops {
    std::size_t rows, head, turns = 0, quads = 0, span = 1;

    /// The innermost stays under 1 KB. That is nine tiles of two positions, or seven with the finishing of
    /// their sums.
    static constexpr loops of(strip_shape strip, std::size_t positions, std::size_t units) {
        const std::size_t all = strip.terms() / 4, room = for_size         ? 3
                                                          : units == 8     ? 7
                                                          : positions == 1 ? 12
                                                                           : 9;
        if (all + (strip.channels % 4 > 0 ? 2 : 0) <= 7 * room / 9) return {strip.rows, strip.quads()};

        const std::size_t most = all / 2 < room ? all / 2 : room;
        const std::size_t rows = strip.rows * strip.taps <= most ? strip.rows : 1, tiles = rows * strip.taps;
        // A head spares the sums a copy of their start, which is worth the code of one tile.
        const std::size_t looped = strip.quads() - (all == strip.quads() && !for_size ? 1 : 0);
        std::size_t quads = most > tiles ? most / tiles : 1;
        if (looped < 2 * quads) quads = looped / 2;
        if (quads == 0) return {rows, strip.quads()};

        const std::size_t turns = looped / quads, head = strip.quads() - turns * quads;
        const std::size_t each = (longest_span / (4 * tiles) - head) / quads;
        return {rows, head, turns, quads, each < turns ? each : turns};
    }
};

/// All of a block's whole tiles. It leaves `w` behind them, and `x` at the channels that fill none.
template <strip_shape Strip, std::size_t Positions, std::size_t Pairs>
[[gnu::always_inline]] inline void add_tiles(pair_sums<Positions> (&sums)[Pairs], const std::int8_t*& w,
                                             const std::int16_t*& x) {
    constexpr loops plan = loops::of(Strip, Positions, 2 * Pairs);
    // Unless the end of the loop is a constant place on the stack, it would push a sum out of its register.
    using pointer =
        std::conditional_t<(Strip.positions > Positions), const std::int16_t* volatile, const std::int16_t*>;
    const auto end_span = [&]() FOREGONE_INT8_INLINE {
        FOREGONE_INT8_EACH
        for (std::size_t j = 0; j < Pairs; ++j) sums[j].end_span();
    };
    FOREGONE_INT8_PRAGMA(GCC unroll 1)
    for (std::size_t row = 0; row < Strip.rows; row += plan.rows) {
        add_quads<Strip, plan.rows, plan.head>(sums, w, x, plan.rows == Strip.rows);
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t done = 0; done < (plan.turns > 0 ? plan.turns : 1); done += plan.span) {
            if constexpr (plan.turns > 0) {
                const std::size_t left = plan.turns - done;
                const pointer end = x + 4 * plan.quads * (left < plan.span ? left : plan.span);
                do {
                    add_quads<Strip, plan.rows, plan.quads>(sums, w, x, false);
                    asm("" : "+r"(w), "+r"(x)); // or the optimiser would keep more pointers
                } while (x != end);
            }
            if constexpr (Strip.terms() > longest_span) end_span();
        }
        w += 4 * (plan.rows * Strip.taps - 1) * Strip.channels;
        if constexpr (plan.rows < Strip.rows) x += Strip.row_pitch() - Strip.channels;
    }
    if constexpr (Strip.terms() <= longest_span) end_span();
    // For the channels that are left, the optimiser would keep copies of both through the loops.
    if constexpr (Strip.channels % 4 > 0 && plan.turns > 0) asm volatile("" : "+r"(w), "+r"(x));
}

/// A pointer waits on the stack, or else g++ might put a sum there.
template <class T>
using set_aside = std::conditional_t<std::is_pointer_v<T>, volatile T, T>;

} // namespace m4

class tiles : public m4::widening {
public:
    /// A lone row has the registers for two blocks at once, if a load can reach from one to the other.
    static constexpr std::size_t units(strip_shape strip) {
        return strip.positions == 1 && strip.rows_left_out == 0 && strip.terms() <= 960 && !for_size ? 8 : 4;
    }

    /// The blocks of weights at `w`, for outputs that are `Filters` apart. It moves all three on to the next.
    template <strip_shape Strip, std::size_t Positions, std::size_t Units, std::size_t Filters, class Output,
              class Filter>
    [[gnu::always_inline]] static void block(const std::int8_t*& w, const std::int16_t* x, const auto& finish,
                                             Output& output, Filter& filter) {
        const auto start = [&](std::size_t k)
                               FOREGONE_INT8_INLINE { return start_of<std::int32_t>(finish, filter + k); };
        m4::pair_sums<Positions> sums[Units / 2];
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < Units; k += 2) sums[k / 2].begin(start(k));
        const m4::set_aside<Filter> same_filter = filter;
        const m4::set_aside<Output> same_output = output;
        m4::add_tiles<Strip>(sums, w, x);
        filter = same_filter;

        std::int32_t totals[Units][Positions];
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < Units; k += 4) {
            std::int32_t second = start(k + 1), fourth = start(k + 3);
            load_together(second, fourth);
            sums[k / 2].end(second, totals[k], totals[k + 1]);
            sums[k / 2 + 1].end(fourth, totals[k + 2], totals[k + 3]);
        }
        output = same_output;

        constexpr std::size_t rest = Strip.channels % 4;
        if constexpr (rest > 0) {
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < Units; ++k)
                add_run<1, Strip.position_pitch()>(
                    totals[k], w + k / 4 * 4 * Strip.filter_pitch() + (k % 4 + 1) * rest - 4, x);
        }
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < Units; ++k) {
            auto finish_filter = for_filters<std::int32_t>(finish, filter + k);
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p) finish_filter(output + p * Filters + k, totals[k][p]);
        }
        w += Units * Strip.filter_pitch() - 4 * (Strip.terms() - rest), filter += Units, output += Units;
        asm("" : "+r"(w));
    }

    /// Adds the products of `Quads` fours of plain weights to the sum of each position.
    template <std::size_t Quads, std::size_t Pitch, std::size_t Positions>
    [[gnu::always_inline]] static void add_run(std::int32_t (&sums)[Positions], const std::int8_t* w,
                                               const std::int16_t* x) {
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t left = Quads; left != 0; --left, w += 4, x += 4) {
            const std::uint32_t four = m4::unaligned_word(w);
            std::uint32_t inputs[Positions][2];
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < 2 * Positions; ++k)
                inputs[k / 2][k % 2] = m4::word_at(x + k / 2 * Pitch + k % 2 * 2);
            const std::uint32_t even = m4::even_bytes(four), odd = m4::odd_bytes(four);
            FOREGONE_INT8_EACH
            for (std::size_t p = 0; p < Positions; ++p)
                sums[p] = static_cast<std::int32_t>(
                    m4::smlad(odd, inputs[p][1], m4::smlad(even, inputs[p][0], wrapping(sums[p]))));
        }
    }
};

} // namespace foregone::kernels::int8

#endif
