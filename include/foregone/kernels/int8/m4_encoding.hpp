#pragma once

/// Rows of inputs to codes, on cores with Arm's DSP extension. Nothing here compares an input with its range.
/// The ends of a range have the lowest and the highest code, so it is enough to saturate the code.

#include <foregone/kernels/int8/repeat.hpp>
#include <foregone/kernels/int8/target.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

#if (defined(FOREGONE_INT8_M4) || defined(FOREGONE_INT8_HELIUM)) && __ARM_ARCH >= 7 &&                       \
    defined(__ARM_FEATURE_UNALIGNED) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
inline constexpr bool encodes_readings = true;

/// y = ((x − low)·gain / 2¹⁶ + start) / 2⁶, where x − low is held to 16 bits. Each line is four words, of
/// which the first three are `low`, `gain` and `start`. `read` takes an input to 32 bits.
template <std::size_t Count, class Reading>
[[gnu::always_inline]] inline void encode_readings(const void* lines, Reading* x, std::int8_t* y,
                                                   const auto& read) {
    // One load brings two signed halfwords, and QSUB16 and QSAX take `low` from either.
    constexpr std::size_t pairs = std::same_as<Reading, const std::int16_t> ? Count / 2 : 0;
    const auto pair = [&]() FOREGONE_INT8_INLINE {
        asm volatile("ldr ip, [%[x]], #4\n"
                     "ldmia %[lines]!, {r0-r3}\n qsub16 r0, ip, r0\n smlawb r0, r1, r0, r2\n"
                     "ssat r0, #8, r0, asr #6\n  strb r0, [%[y]], #1\n"
                     "ldmia %[lines]!, {r0-r3}\n qsax r0, ip, r0\n   smlawt r0, r1, r0, r2\n"
                     "ssat r0, #8, r0, asr #6\n  strb r0, [%[y]], #1"
                     : [lines] "+r"(lines), [x] "+r"(x), [y] "+r"(y)
                     :
                     : "r0", "r1", "r2", "r3", "ip", "memory");
    };
    const auto single = [&]() FOREGONE_INT8_INLINE {
        asm volatile("ldmia %[lines]!, {r0-r3}\n qsub r0, %[x], r0\n ssat r0, #16, r0\n"
                     "smlawb r0, r1, r0, r2\n    ssat r0, #8, r0, asr #6\n strb r0, [%[y]], #1"
                     : [lines] "+&r"(lines), [y] "+&r"(y)
                     : [x] "r"(read(*x++))
                     : "r0", "r1", "r2", "r3", "memory");
    };
    repeat<pairs, 8>(pair);
    repeat<Count - 2 * pairs, 8>(single);
}

#else
inline constexpr bool encodes_readings = false;
template <std::size_t Count>
void encode_readings(auto...);
#endif

#if defined(__ARM_FP) && defined(__thumb2__)
inline constexpr bool encodes_floats = encodes_readings;

/// y = ⌊(x − low)·gain + ½⌋ − 128. Each line is `low`, a float that is not used, and `gain`. It gives true
/// only if every x was finite: to convert any other is an invalid operation, which the FPU notes by itself.
template <std::size_t Count>
    requires(Count >= 4)
[[gnu::always_inline]] inline bool encode_floats(const void* lines, const float* x, std::int8_t* y) {
    const auto four = [&]() FOREGONE_INT8_INLINE {
#define FOREGONE_CODE(x, low, gain)                                                                          \
    "vsub.f32 " #x ", " #x ", " #low "\n vmul.f32 " #x ", " #x ", " #gain "\n"                               \
    "vadd.f32 " #x ", " #x ", s5\n vcvt.s16.f32 " #x ", " #x ", #0\n"
        // clang-format off
        asm volatile("vldmia %[x]!, {s0-s3}\n vldmia %[lines]!, {s4-s15}\n vmov.f32 s5, #0.5\n"
                     FOREGONE_CODE(s0, s4, s6)   FOREGONE_CODE(s1, s7, s9)
                     FOREGONE_CODE(s2, s10, s12) FOREGONE_CODE(s3, s13, s15)
                     "vmov r0, r1, s0, s1\n       vmov r2, r3, s2, s3\n"
                     "pkhbt r0, r0, r2, lsl #16\n pkhbt r1, r1, r3, lsl #16\n"
                     "usat16 r0, #8, r0\n         usat16 r1, #8, r1\n"
                     "orr r0, r0, r1, lsl #8\n    eor r0, r0, #0x80808080\n str r0, [%[y]], #4"
                     : [lines] "+r"(lines), [x] "+r"(x), [y] "+r"(y)
                     :
                     : "r0", "r1", "r2", "r3", "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "memory");
        // clang-format on
#undef FOREGONE_CODE
    };
    constexpr std::uint32_t invalid = 1;
    std::uint32_t before, after;
    asm volatile("vmrs %0, fpscr" : "=r"(before));
    asm volatile("vmsr fpscr, %0" : : "r"(before & ~invalid));
    repeat<Count / 4, 4>(four);
    if constexpr (constexpr std::size_t again = (4 - Count % 4) % 4; again > 0) {
        lines = static_cast<const float*>(lines) - 3 * again, x -= again, y -= again;
        four();
    }
    asm volatile("vmrs %0, fpscr\n vmsr fpscr, %1" : "=&r"(after) : "r"(before));
    return (after & invalid) == 0;
}
#else
inline constexpr bool encodes_floats = false;
template <std::size_t Count>
bool encode_floats(auto...);
#endif

} // namespace foregone::kernels::int8
