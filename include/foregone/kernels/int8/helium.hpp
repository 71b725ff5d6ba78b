#pragma once

/// The int8 kernel for Helium, as in a Cortex-M55 or M85. VMLADAVA adds sixteen products to a sum in an
/// ordinary register, so a row of weights takes a load and one such instruction for each sixteen. The first
/// inputs stay in their registers from unit to unit, and the sums of four units are finished as lanes.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifdef FOREGONE_INT8_HELIUM

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
class helium_kernel {
    using codes = lanes<std::int8_t, 16>;

    static constexpr std::size_t whole = Inputs / 16, rest = Inputs % 16;
    static constexpr std::size_t kept = whole + (rest > 0) <= 5 ? whole : rest > 0 ? 4 : 5;

    const std::int8_t* others_; ///< the inputs after the `first_`
    codes first_[kept + 1];
    codes last_{}; ///< the `rest`, and then zeros

public:
    [[gnu::always_inline]] explicit helium_kernel(const std::int8_t* x) : others_(x + 16 * kept) {
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k != kept; ++k) first_[k] = load_codes(x + 16 * k);
        if constexpr (rest > 0) last_ = load_rest(x + 16 * whole);
    }

    template <std::size_t Units>
    [[gnu::always_inline]] void multiply(const dense_weights<Inputs, Units, format::rows>& weights,
                                         const auto& finish, std::size_t output) {
        // Sixteen bytes from the start of a row's `rest` reach into the next rows, which the last ones lack.
        constexpr std::size_t exposed = rest > 0 ? (16 - rest + Inputs - 1) / Inputs : 0;
        constexpr std::size_t blocks = Units / 4 * 4, safe = Units > exposed ? (Units - exposed) / 4 * 4 : 0;
        const std::int8_t* w = weights.bytes;
        const auto run = [&](std::size_t u, auto at_end) FOREGONE_INT8_INLINE {
            std::int32_t sums[4];
            add_rows<at_end()>(sums, w);
            sums_of<4> four;
            asm("vmov %q0[2], %q0[0], %1, %2\n vmov %q0[3], %q0[1], %3, %4"
                : "=w"(four)
                : "r"(sums[0]), "r"(sums[2]), "r"(sums[1]), "r"(sums[3]));
            finish_sums(finish, output + u, u, four);
        };
        constexpr std::size_t turn = for_size || Inputs > 128 ? 4
                                     : Inputs > 64            ? 8
                                                              : 16; // units, in under 1 KB
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t u = 0; u != safe / turn * turn; u += turn) {
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < turn; k += 4) run(u + k, std::false_type{});
        }
        FOREGONE_INT8_EACH
        for (std::size_t u = safe / turn * turn; u != safe; u += 4) run(u, std::false_type{});
        for (std::size_t u = safe; u != blocks; u += 4) run(u, std::true_type{});
        if constexpr (blocks < Units) {
            std::int32_t sums[Units % 4];
            add_rows<true>(sums, w);
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < Units % 4; ++k) finish(output + blocks + k, blocks + k, sums[k]);
        }
    }

private:
    template <bool AtEnd, std::size_t Rows>
    [[gnu::always_inline]] void add_rows(std::int32_t (&sums)[Rows], const std::int8_t*& w) {
        // A load reaches 508 bytes from its register, or else 127. Longer rows each have their own.
        constexpr bool is_near = Inputs % 4 == 0 ? Inputs <= 128 : Inputs <= 32;
        asm volatile("" : "+r"(w));
        const std::int8_t* rows[Rows];
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k < Rows; ++k) {
            rows[k] = w + k * Inputs;
            if (!is_near && k > 0) asm volatile("" : "+r"(rows[k]));
        }
        const auto add = [&](codes inputs, bool is_first, bool is_rest) FOREGONE_INT8_INLINE {
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < Rows; ++k) {
                const codes row =
                    AtEnd && is_rest ? load_rest(rows[k]) : load_codes < Inputs % 4 == 0 > (rows[k]);
                rows[k] += 16;
                if (is_first)
                    asm volatile("vmladav.s8 %0, %q1, %q2" : "=Te"(sums[k]) : "w"(row), "w"(inputs));
                else
                    asm volatile("vmladava.s8 %0, %q1, %q2" : "+Te"(sums[k]) : "w"(row), "w"(inputs));
            }
        };
        FOREGONE_INT8_EACH
        for (std::size_t k = 0; k != kept; ++k) add(first_[k], k == 0, false);
        asm volatile("" : "+r"(others_)); // or the optimiser would load these inputs once, and spill them
        const std::int8_t* next = others_;
        constexpr std::size_t turn = for_size ? 2 : 16, turns = (whole - kept) / turn; // under 1 KB
        const auto add_next = [&](std::size_t count) FOREGONE_INT8_INLINE {
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < count; ++k, next += 16) {
                if (!is_near) { // So each load also moves its own pointer on.
                    asm volatile("" : "+r"(next));
                    FOREGONE_INT8_EACH
                    for (const std::int8_t*& row : rows) asm volatile("" : "+r"(row));
                }
                add(load_codes(next), false, false);
            }
        };
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t left = turns; left != 0; --left) add_next(turn);
        add_next((whole - kept) % turn);
        if constexpr (rest > 0) add(last_, whole == 0, true);
        w += Rows * Inputs;
    }

    /// A load of words reaches four times as far from its register as one of bytes.
    template <bool Aligned = false>
    [[gnu::always_inline]] static codes load_codes(const std::int8_t* from) {
        using bytes [[gnu::may_alias, gnu::aligned(1)]] = codes;
        using words [[gnu::may_alias, gnu::aligned(4)]] = sums_of<4>;
        if constexpr (!Aligned) return *reinterpret_cast<const bytes*>(from);
        sums_of<4> four = *reinterpret_cast<const words*>(from);
        asm("" : "+w"(four));
        return (codes)four;
    }

    [[gnu::always_inline]] static codes load_rest(const std::int8_t* from) {
        codes some;
        std::uint32_t predicate; // Compilers do not agree on its name, so it is saved and not declared lost.
        asm("vmrs %1, p0\n vctp.8 %3\n vpst\n vldrbt.u8 %q0, [%2]\n vmsr p0, %1"
            : "=w"(some), "=&r"(predicate)
            : "r"(from), "r"(rest), "m"(*reinterpret_cast<const std::int8_t(*)[rest + (rest == 0)]>(from)));
        return some;
    }
};

} // namespace foregone::kernels::int8

#endif
