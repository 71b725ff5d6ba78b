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
#define FOREGONE_ONE_INPUT(place)                                                                            \
    "ldrsb %[c], [%[end], %[i]]\n"                                                                           \
    "ldrb %[d], [%[w], #" #place "]\n     muls %[d], %[c]\n add %[a], %[d]\n"                                \
    "ldrb %[d], [%[w], #" #place " + 1]\n muls %[d], %[c]\n add %[b], %[d]\n"                                \
    "ldrb %[d], [%[w], #" #place " + 2]\n muls %[d], %[c]\n add ip, %[d]\n"                                  \
    "ldrb %[d], [%[w], #" #place " + 3]\n muls %[d], %[c]\n add lr, %[d]\n"
        // clang-format off
#define FOREGONE_NEXT_INPUT(place) "adds %[i], #1\n" FOREGONE_ONE_INPUT(place)
#define FOREGONE_FOUR_UNITS(inputs, bytes)                                                                   \
    asm(".syntax unified\n mov %[b], %[a]\n mov ip, %[a]\n mov lr, %[a]\n"                                   \
        "1:\n" FOREGONE_ONE_INPUT(0) FOREGONE_NEXT_INPUT(4) FOREGONE_NEXT_INPUT(8) FOREGONE_NEXT_INPUT(12) inputs \
        "adds %[w], #" #bytes "\n adds %[i], #1\n bne 1b\n mov %[c], ip\n mov %[d], lr"                      \
        : [w] "+l"(w), [end] "+l"(end), [i] "+l"(index), [a] "+l"(a), [b] "=l"(b), [c] "=l"(c), [d] "=l"(d)  \
        :                                                                                                    \
        : "ip", "lr", "cc", "memory")
        if constexpr (tiled % 8 == 0 && tiled > 16 && !for_size)
            FOREGONE_FOUR_UNITS(FOREGONE_NEXT_INPUT(16) FOREGONE_NEXT_INPUT(20) FOREGONE_NEXT_INPUT(24) FOREGONE_NEXT_INPUT(28), 32);
        else
            FOREGONE_FOUR_UNITS("", 16);
        // clang-format on
#undef FOREGONE_ONE_INPUT
#undef FOREGONE_NEXT_INPUT
#undef FOREGONE_FOUR_UNITS
        sums[0] = {{a, b, c, d}};
    }
};

} // namespace foregone::kernels::int8

#endif
