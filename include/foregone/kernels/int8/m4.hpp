#pragma once

/// The int8 kernel for cores with Arm's DSP extension: Cortex-M4, M7 and M33.
///
/// SMLAD adds two products of halfwords. In `format::paired` a halfword is 256·b + a, the weights of two
/// units, so one SMLAD yields 256·B + A for their sums A and B. SXTB16 and a second SMLAD yield A alone. That
/// is four multiply-accumulates in three instructions, with the weights used as they are loaded.

#include <foregone/kernels/int8/plain.hpp>
#include <foregone/kernels/int8/weights.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <cstdint>

#ifdef FOREGONE_INT8_M4

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
struct m4_kernel {
    const std::int8_t* x;

    static constexpr std::size_t blocks = 1;

    template <std::size_t Units>
    [[gnu::always_inline]] void tiles(block_sums (&sums)[1],
                                      const dense_weights<Inputs, Units, format::paired>& weights,
                                      std::size_t at) const {
        sums[0] = span<0>(weights.bytes + at);
    }

    template <std::size_t First>
    [[nodiscard, gnu::always_inline]] std::int32_t run(const std::int8_t* w) const {
        constexpr std::size_t words = (Inputs - First) / 4;
        std::int32_t sum = plain_kernel<Inputs>{x}.template run<First + 4 * words>(w + 4 * words);
        const std::int8_t* next = x + First;
        FOREGONE_INT8_UNROLL(8)
        for (std::size_t left = words; left != 0; --left) {
            std::uint32_t weights, inputs, even_weights, even_inputs;
            asm("ldr %[v], [%[w]], #4\n     sxtb16 %[ev], %[v]\n sxtb16 %[v], %[v], ror #8\n"
                "ldr %[x], [%[next]], #4\n  sxtb16 %[ex], %[x]\n sxtb16 %[x], %[x], ror #8\n"
                "smlad %[sum], %[ev], %[ex], %[sum]\n smlad %[sum], %[v], %[x], %[sum]"
                : [w] "+r"(w), [next] "+r"(next), [sum] "+r"(sum), [v] "=&r"(weights), [x] "=&r"(inputs),
                  [ev] "=&r"(even_weights), [ex] "=&r"(even_inputs)
                :
                : "memory");
        }
        return sum;
    }

private:
    /// The tiles from input `First` on. 256·B must fit 32 bits.
    template <std::size_t First>
    FOREGONE_INLINE FOREGONE_INLINE_FOR_SIZE block_sums span(const std::int8_t* w) const {
        constexpr std::size_t tiled = Inputs / 4 * 4;
        constexpr std::size_t end = tiled - First > longest_span ? First + longest_span : tiled;
        std::uint32_t a = 0, ab = 0, c = 0, cd = 0;
        const std::int8_t* next = x + First;
        FOREGONE_INT8_UNROLL(8) // Sixteen tiles would pass 1 KB, the instruction cache of a small chip.
        for (std::size_t left = (end - First) / 4; left != 0; --left) {
            std::uint32_t even, odd;
            // clang-format off
#define FOREGONE_INPUTS "ldr %[odd], [%[next]], #4\n sxtb16 %[even], %[odd]\n sxtb16 %[odd], %[odd], ror #8\n"
#define FOREGONE_PAIR(low, both, word, inputs)                                                               \
    "smlad %[" #both "], " #word ", %[" #inputs "], %[" #both "]\n"                                          \
    "sxtb16 " #word ", " #word "\n"                                                                          \
    "smlad %[" #low "], " #word ", %[" #inputs "], %[" #low "]\n"
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
            // LDM fills registers in the order of their numbers, so they are named here. These four carry
            // arguments, so no flag reserves them, as -ffixed-r9 or a PIC base does a higher one.
            asm(FOREGONE_INPUTS "ldmia %[w]!, {r0-r3}\n"
                FOREGONE_PAIR(a, ab, r0, even) FOREGONE_PAIR(c, cd, r1, even)
                FOREGONE_PAIR(a, ab, r2, odd)  FOREGONE_PAIR(c, cd, r3, odd)
                : [w] "+r"(w), [next] "+r"(next), [odd] "=&r"(odd), [even] "=&r"(even),
                  [a] "+r"(a), [ab] "+r"(ab), [c] "+r"(c), [cd] "+r"(cd)
                :
                : "r0", "r1", "r2", "r3", "memory");
#else
            // In other builds g++ cannot always find twelve registers, so the weights come in two halves.
            asm(FOREGONE_INPUTS : [next] "+r"(next), [odd] "=r"(odd), [even] "=r"(even) : : "memory");
            asm("ldrd ip, lr, [%[w]], #8\n" FOREGONE_PAIR(a, ab, ip, even) FOREGONE_PAIR(c, cd, lr, even)
                "ldrd ip, lr, [%[w]], #8\n" FOREGONE_PAIR(a, ab, ip, odd)  FOREGONE_PAIR(c, cd, lr, odd)
                : [w] "+&r"(w), [a] "+&r"(a), [ab] "+&r"(ab), [c] "+&r"(c), [cd] "+&r"(cd)
                : [even] "r"(even), [odd] "r"(odd)
                : "ip", "lr", "memory");
#endif
#undef FOREGONE_INPUTS
#undef FOREGONE_PAIR
            // clang-format on
        }
        block_sums sums{{static_cast<std::int32_t>(a), static_cast<std::int32_t>(ab - a) >> 8,
                         static_cast<std::int32_t>(c), static_cast<std::int32_t>(cd - c) >> 8}};
        if constexpr (end < tiled) {
            const block_sums more = span<end>(w);
            sums = {{sums.of[0] + more.of[0], sums.of[1] + more.of[1], sums.of[2] + more.of[2],
                     sums.of[3] + more.of[3]}};
        }
        return sums;
    }
};

} // namespace foregone::kernels::int8

#endif
