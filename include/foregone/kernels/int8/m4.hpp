#pragma once

/// The int8 kernel for cores with Arm's DSP extension: Cortex-M4, M7 and M33.
///
/// SMLAD adds two products of halfwords. In `format::paired` a halfword is 256·b + a, the weights of two
/// units, so one SMLAD yields 256·B + A for their sums A and B. SXTB16 and a second SMLAD yield A alone. That
/// is four multiply-accumulates in three instructions, with the weights used as they are loaded.

#include <foregone/kernels/int8/plain.hpp>
#include <foregone/kernels/int8/repeat.hpp>
#include <foregone/kernels/int8/weights.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <cstdint>

#ifdef FOREGONE_INT8_M4

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
struct m4_kernel : plain_kernel<Inputs> {
    using plain_kernel<Inputs>::x;
    static constexpr std::size_t tiled = Inputs / 4 * 4;

    template <std::size_t Units>
    [[gnu::always_inline]] void tiles(block_sums (&sums)[1],
                                      const dense_weights<Inputs, Units, format::paired>& weights,
                                      std::size_t at) const {
        sums[0] = span<0>(weights.bytes + at);
    }

    /// The units that fill no block, which share each load of the inputs.
    template <std::size_t Rows>
        requires(tiled > 0)
    [[nodiscard, gnu::always_inline]] block_sums rows(const std::int8_t* w) const {
        block_sums sums;
        FOREGONE_INT8_EACH
        for (std::size_t r = 0; r < Rows; ++r) sums.of[r] = this->template run<tiled>(w + r * Inputs + tiled);
        const std::int8_t* next = x;
        repeat<tiled / 4, (Rows == 1 ? 16 : 8)>([&]() FOREGONE_INT8_INLINE {
            std::uint32_t even, odd, even_weights, odd_weights;
            widen(even, odd, next);
            FOREGONE_INT8_EACH
            for (std::size_t r = 0; r < Rows; ++r) {
                widen(even_weights, odd_weights, w + r * Inputs);
                asm volatile("smlad %0, %1, %2, %0\n smlad %0, %3, %4, %0"
                             : "+&r"(sums.of[r])
                             : "r"(even_weights), "r"(even), "r"(odd_weights), "r"(odd));
            }
            next += 4, w += 4;
        });
        return sums;
    }

    /// The tiles leave two registers. So a loop over blocks should keep its counter, which the optimiser
    /// would trade for four pointers if it could see it.
    [[gnu::always_inline]] static void hide(std::size_t& unit) { asm volatile("" : "+r"(unit)); }

private:
    [[gnu::always_inline]] static void widen(std::uint32_t& even, std::uint32_t& odd,
                                             const std::int8_t* four) {
        __builtin_memcpy(&odd, four, 4);
        asm volatile("sxtb16 %0, %1\n sxtb16 %1, %1, ror #8" : "=r"(even), "+r"(odd));
    }

    /// The tiles from input `First` on. 256·B must fit 32 bits.
    template <std::size_t First>
    FOREGONE_INLINE FOREGONE_INLINE_FOR_SIZE block_sums span(const std::int8_t* w) const {
        constexpr std::size_t end = tiled - First > longest_span ? First + longest_span : tiled;
        std::uint32_t a = 0, ab = 0, c = 0, cd = 0;
        const std::int8_t* next = x + First;
        constexpr std::size_t count = (end - First) / 4;
        // Fourteen tiles and what follows them would pass 1 KB, the instruction cache of a small chip.
        constexpr std::size_t turn = count < 16 ? 7 : count % 12 == 0 ? 12 : 8;
        // One statement for a whole tile would need more registers than g++ can always find.
        const auto add = [&](std::uint32_t for_ab, std::uint32_t for_cd,
                             std::uint32_t inputs) FOREGONE_INT8_INLINE {
            asm volatile("smlad %[ab], %[u], %[x], %[ab]\n sxtb16 %[u], %[u]\n smlad %[a], %[u], %[x], %[a]\n"
                         "smlad %[cd], %[v], %[x], %[cd]\n sxtb16 %[v], %[v]\n smlad %[c], %[v], %[x], %[c]"
                         : [a] "+&r"(a), [ab] "+&r"(ab), [c] "+&r"(c), [cd] "+&r"(cd), [u] "+&r"(for_ab),
                           [v] "+&r"(for_cd)
                         : [x] "r"(inputs));
        };
        repeat<count, turn>([&]() FOREGONE_INT8_INLINE {
            std::uint32_t even, odd;
            asm("ldr %[odd], [%[next]], #4\n sxtb16 %[even], %[odd]\n sxtb16 %[odd], %[odd], ror #8"
                : [next] "+r"(next), [odd] "=r"(odd), [even] "=r"(even)
                :
                : "memory");
            if constexpr (for_size) { // Two registers fewer are less stack.
                std::uint32_t first, second;
                asm volatile("ldrd %0, %1, [%2], #8" : "=&r"(first), "=&r"(second), "+r"(w) : : "memory");
                add(first, second, even);
                asm volatile("ldrd %0, %1, [%2], #8" : "=&r"(first), "=&r"(second), "+r"(w) : : "memory");
                add(first, second, odd);
            } else {
                // LDM fills registers in the order of their numbers, so they are named here. These four carry
                // arguments, so no flag reserves them, as -ffixed-r9 or a PIC base does a higher one.
                register std::uint32_t first asm("r0"), second asm("r1"), third asm("r2"), fourth asm("r3");
                asm volatile("ldmia %[w]!, {r0-r3}"
                             : "=&r"(first), "=&r"(second), "=&r"(third), "=&r"(fourth), [w] "+r"(w)
                             :
                             : "memory");
                const std::uint32_t words[] = {first, second, third, fourth};
                add(words[0], words[1], even), add(words[2], words[3], odd);
            }
        });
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
