#pragma once

/// Codes to the cells of a strip, on cores with Arm's DSP extension. Codes 0 and 2 of each four share a word,
/// and then codes 1 and 3.

#include <foregone/kernels/int8/m4_instructions.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <cstdint>

#ifdef FOREGONE_INT8_M4

namespace foregone::kernels::int8::m4 {

struct widening {
    template <std::size_t Count>
    [[gnu::always_inline]] static void widen(std::int16_t* to, const std::int8_t* from) {
        constexpr std::size_t step = for_size ? 4 : 16;
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t left = Count / step; left != 0; --left, to += step, from += step)
            widen_runs<step>(to, from);
        if constexpr (Count % step > 0) widen_runs<Count % step>(to, from);
    }

    /// The same without a loop, for codes in runs that are `Pitch` apart.
    template <std::size_t Count, std::size_t Run = Count, std::size_t Pitch = Run>
    [[gnu::always_inline]] static void widen_runs(std::int16_t* to, const std::int8_t* from) {
        if constexpr (Run < Count) asm("" : "+r"(from)); // or each run would get a pointer of its own
        const auto four_from = [&](std::size_t first) FOREGONE_INT8_INLINE {
            const std::int8_t* const run = from + first / Run * Pitch;
            const std::size_t left = Run - first % Run;
            if (left >= 4) return unaligned_word(run + first % Run);
            const std::uint32_t last = unaligned_word(run + Run - 4) >> 8 * (4 - left);
            if (first + left == Count) return last << 8 * (4 - left);
            return last | unaligned_word(run + Pitch) << 8 * left;
        };
        FOREGONE_INT8_EACH
        for (std::size_t first = 0; first < Count; first += 16) {
            const std::size_t count = first + 16 < Count ? 4 : (Count - first + 3) / 4;
            std::uint32_t fours[4];
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < count; ++k) fours[k] = four_from(first + 4 * k);
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < count; ++k, to += 4)
                put_word(to, even_bytes(fours[k])), put_word(to + 2, odd_bytes(fours[k]));
        }
    }
};

} // namespace foregone::kernels::int8::m4

#endif
