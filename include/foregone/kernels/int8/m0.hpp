#pragma once

/// The int8 kernel for cores with only Thumb-1: Cortex-M0, M0+ and M23. A multiply-accumulate takes a load,
/// a product and a sum. The loop is in assembly because compilers keep its four sums on the stack.

#include <foregone/kernels/int8/plain.hpp>
#include <foregone/kernels/int8/weights.hpp>
#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <cstdint>

#ifdef FOREGONE_INT8_M0

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
struct m0_kernel : plain_kernel<Inputs> {
    using plain_kernel<Inputs>::x;

    /// −128·Σ x. Each sum starts here, which cancels the 128 that `format::excess` adds to each weight.
    std::int32_t start = 0;

    [[gnu::always_inline]] explicit m0_kernel(const std::int8_t* inputs) : plain_kernel<Inputs>{inputs} {
        FOREGONE_INT8_UNROLL(8)
        for (std::size_t i = 0; i != Inputs / 4 * 4; ++i) start -= inputs[i];
        start *= 128;
    }

    template <std::size_t Units>
    [[gnu::always_inline]] void tiles(block_sums (&sums)[1],
                                      const dense_weights<Inputs, Units, format::excess>& weights,
                                      std::size_t at) const {
        constexpr std::int32_t tiled = Inputs / 4 * 4;
        const std::int8_t* w = weights.bytes + at;
        const std::int8_t* end = x + tiled;
        std::int32_t index = -tiled, a = start, b, c, d;
        // The last two sums live in ip and lr, and until the end their registers hold an input and a weight.
        // clang-format off
#define FOREGONE_INPUT(from, place, second)                                                                  \
    "ldrsb %[c], [%[" #from "], %[i]]\n"                                                                     \
    "ldrb %[d], [%[w], #" #place "]\n     muls %[d], %[c]\n add %[a], %[d]\n"                                \
    "ldrb %[d], [%[w], #" #place " + 1]\n muls %[d], %[c]\n add " second ", %[d]\n"                          \
    "ldrb %[d], [%[w], #" #place " + 2]\n muls %[d], %[c]\n add ip, %[d]\n"                                  \
    "ldrb %[d], [%[w], #" #place " + 3]\n muls %[d], %[c]\n add lr, %[d]\n"
#define FOREGONE_ONE(place) FOREGONE_INPUT(end, place, "%[b]")
#define FOREGONE_TWO(place) FOREGONE_INPUT(end, place, "r8") FOREGONE_INPUT(b, place + 4, "r8")
#define FOREGONE_FOUR_UNITS(loop, ...)                                                                       \
    asm(".syntax unified\n mov ip, %[a]\n mov lr, %[a]\n" loop "mov %[c], ip\n mov %[d], lr"                 \
        : [w] "+l"(w), [end] "+l"(end), [i] "+l"(index), [a] "+l"(a), [b] "=l"(b), [c] "=l"(c), [d] "=l"(d)  \
        :                                                                                                    \
        : __VA_ARGS__, "cc", "memory")
        // A signed byte is loaded by an index. That moves half as often if the second sum makes way for a pointer.
        if constexpr (tiled % 8 == 0 && tiled > 16 && !for_size)
            FOREGONE_FOUR_UNITS("mov r8, %[a]\n adds %[b], %[end], #1\n 1:\n"
                                FOREGONE_TWO(0)  "adds %[i], #2\n" FOREGONE_TWO(8) "adds %[i], #2\n"
                                FOREGONE_TWO(16) "adds %[i], #2\n" FOREGONE_TWO(24)
                                "adds %[w], #32\n adds %[i], #2\n bne 1b\n mov %[b], r8\n", "r8", "ip", "lr");
        else
            FOREGONE_FOUR_UNITS("mov %[b], %[a]\n 1:\n"
                                FOREGONE_ONE(0) "adds %[i], #1\n" FOREGONE_ONE(4) "adds %[i], #1\n"
                                FOREGONE_ONE(8) "adds %[i], #1\n" FOREGONE_ONE(12)
                                "adds %[w], #16\n adds %[i], #1\n bne 1b\n", "ip", "lr");
        // clang-format on
#undef FOREGONE_INPUT
#undef FOREGONE_ONE
#undef FOREGONE_TWO
#undef FOREGONE_FOUR_UNITS
        sums[0] = {{a, b, c, d}};
    }
};

} // namespace foregone::kernels::int8

#endif
