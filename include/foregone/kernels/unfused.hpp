#pragma once

#include <foregone/kernels/ieee_arithmetic.hpp>
#include <foregone/kernels/lanes.hpp>

namespace foregone::kernels {

/// Hides where a value came from, at no cost in instructions. `__builtin_assoc_barrier` is not enough: g++'s
/// auto-vectoriser drops it.
template <lanewise V>
[[gnu::always_inline]] constexpr V opaque(V value) {
    if (__builtin_is_constant_evaluated()) return value; // g++ 16 gets here from array initialisers
#if defined(__SSE2__)
    asm("" : "+v"(value));
#elif defined(__aarch64__)
    asm("" : "+w"(value));
#elif defined(__ARM_FP)
    if constexpr (sizeof(V) == 4)
        asm("" : "+t"(value));
    else if constexpr ((__ARM_FP & 8) != 0)
        asm("" : "+w"(value));
#elif defined(__riscv_flen)
    if constexpr (sizeof(V) * 8 <= __riscv_flen) asm("" : "+f"(value));
#elif defined(__XTENSA__) && !defined(__XTENSA_SOFT_FLOAT__) && !defined(__clang__)
    if constexpr (sizeof(V) == 4) asm("" : "+f"(value));
#elif defined(__SOFTFP__) || defined(__riscv) || defined(__XTENSA__)
    asm("" : "+r"(value));
#else
    asm("" : "+m"(value));
#endif
    return value;
}

/// `x < low ? low : x` and `x > high ? high : x` for lanes. g++ makes one instruction of each only if it does
/// not know the limit.
template <lanewise V>
[[gnu::always_inline]] inline V at_least(V x, scalar_of<V> low) {
    const V limit = opaque(low - V{});
    return x < limit ? limit : x;
}
template <lanewise V>
[[gnu::always_inline]] inline V at_most(V x, scalar_of<V> high) {
    const V limit = opaque(high - V{});
    return limit < x ? limit : x;
}

/// `opaque(a * b)`. In a long chain of products on a Cortex-M, g++ would copy some of those to a second
/// register.
template <lanewise V>
[[gnu::always_inline]] constexpr V rounded_product(V a, V b) {
#if defined(__arm__) && defined(__ARM_FP)
    if constexpr (sizeof(V) == 4)
        if (!__builtin_is_constant_evaluated()) {
            asm("vmul.f32 %0, %1, %2" : "=t"(a) : "t"(a), "t"(b));
            return a;
        }
#endif
    return opaque(a * b);
}

} // namespace foregone::kernels

/// A product that is rounded before it is added to anything, as the constant evaluator rounds it. An
/// optimiser would fuse `a * b + c` into one instruction with other bits. This is a macro because the
/// evaluator spends several times more on a call than on a product.
#define FOREGONE_UNFUSED(product)                                                                            \
    (__builtin_is_constant_evaluated() ? (product) : ::foregone::kernels::opaque(product))

/// The same through `rounded_product`.
#define FOREGONE_ROUNDED_PRODUCT(a, b)                                                                       \
    (__builtin_is_constant_evaluated() ? (a) * (b) : ::foregone::kernels::rounded_product(a, b))
