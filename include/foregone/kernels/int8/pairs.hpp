#pragma once

/// Two products and their sum in one instruction: SMLAD on a Cortex-M4, and PMADDWD on x86. Each 32 bits hold
/// a pair of 16-bit numbers.

#include <foregone/kernels/int8/arithmetic.hpp>

#include <cstdint>

namespace foregone::kernels::int8 {

template <sum_or_lanes Sums>
inline constexpr bool multiplies_pairs =
#ifdef FOREGONE_INT8_M4
    true;
#elif defined(__SSE2__)
    many_sums<Sums>;
#else
    false;
#endif

/// `load`. On a Cortex-M4 it keeps its place among the others here, whose order is chosen to save registers.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums load_in_turn(const std::int8_t* from) {
#if defined(FOREGONE_INT8_M4) && !defined(__clang__) // Clang would work out each address on its own.
    Sums code;
    asm volatile("ldrsb %0, %1" : "=r"(code) : "m"(*from));
    return code;
#else
    return load<Sums>(from);
#endif
}

template <sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums pair_of(Sums low, Sums high) {
#ifdef FOREGONE_INT8_M4
    asm volatile("pkhbt %0, %1, %2, lsl #16" : "=r"(low) : "r"(low), "r"(high));
    return low;
#else
    return (low & 0xffff) | (Sums)(wrapping(high) << 16);
#endif
}

/// sum + a.low·b.low + a.high·b.high
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums add_products(Sums sum, [[maybe_unused]] Sums a, [[maybe_unused]] Sums b) {
    using halves [[maybe_unused]] = lanes<std::int16_t, 2 * count_of<Sums>>;
#ifdef FOREGONE_INT8_M4
    asm volatile("smlad %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
#elif defined(__aarch64__)
    Sums upper;
    asm("smull2 %1.4s, %2.8h, %3.8h\n smull %0.4s, %2.4h, %3.4h\n addp %0.4s, %0.4s, %1.4s"
        : "=w"(a), "=&w"(upper)
        : "w"(a), "w"(b));
    sum = wrapping_sum(sum, a);
#elif defined(__SSE2__)
    if constexpr (sizeof(Sums) == 16)
        sum = wrapping_sum<Sums>(sum, __builtin_ia32_pmaddwd128((halves)a, (halves)b));
#ifdef __AVX2__
    if constexpr (sizeof(Sums) == 32)
        sum = wrapping_sum<Sums>(sum, __builtin_ia32_pmaddwd256((halves)a, (halves)b));
#endif
#endif
    return sum;
}

/// sum + x times one number of a pair. x fits 16 bits.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums add_product(Sums sum, Sums x, Sums pair, bool high) {
#ifdef FOREGONE_INT8_M4
    if (high)
        asm volatile("smlabt %0, %1, %2, %3" : "=r"(sum) : "r"(x), "r"(pair), "r"(sum));
    else
        asm volatile("smlabb %0, %1, %2, %3" : "=r"(sum) : "r"(x), "r"(pair), "r"(sum));
    return sum;
#else
    return add_products(sum, x, high ? (Sums)(wrapping(pair) >> 16) : pair & 0xffff);
#endif
}

} // namespace foregone::kernels::int8
