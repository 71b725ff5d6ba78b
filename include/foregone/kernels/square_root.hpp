#pragma once

/// The correctly rounded square root. There is only one such number, so hardware, the compiler and the
/// portable code below all give the same bits. The builtin is no use at run time: it may call libm.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/lanes.hpp>

#include <concepts>
#include <cstddef>

namespace foregone::kernels {

namespace plain {

/// Newton's iteration comes within one unit of the last place, and an exact integer remainder settles it.
template <std::floating_point T>
constexpr T sqrt(T x) {
    using format = float_format<T>;
    using pattern = pattern_of<T>;

    if (!(x >= format::smallest_normal && x < format::infinity)) {
        if (x > 0 && x < format::infinity) return plain::sqrt(x * T(0x1p64)) * T(0x1p-32);
        return x < 0 ? format::not_a_number : x;
    }
    // x = reduced·4ⁿ, with reduced in [1, 4).
    const auto whole = __builtin_bit_cast(pattern, x);
    const pattern fraction = (whole - format::one) % (2 * format::unit);
    const auto reduced = __builtin_bit_cast(T, format::one + fraction);

    T root = T(0.5426L) + reduced * (T(0.5027L) - reduced * T(0.0348L)); // within 1.1%
    for (std::size_t turn = 0; turn < sizeof(T) / 2; ++turn) root = (root + reduced / root) / 2;

    // Both squares wrap, but their difference is small.
    const auto digits =
        static_cast<signed_bits_of<T>>(__builtin_bit_cast(pattern, root) - format::one + format::unit);
    const pattern square = (fraction < format::unit ? fraction + format::unit : 2 * fraction)
                           << format::point;
    const auto rest = static_cast<signed_bits_of<T>>(square - pattern(digits) * pattern(digits));
    return __builtin_bit_cast(T, (whole - fraction + format::one) / 2 - format::unit +
                                     pattern(digits + (rest > digits) - (rest <= -digits)));
}

} // namespace plain

#if defined(__SSE2__)
#if defined(__AVX__)
#define FOREGONE_X86(instruction) "v" instruction " %0, %0"
#else
#define FOREGONE_X86(instruction) instruction " %0, %0"
#endif

template <lanewise V>
FOREGONE_INLINE inline V native_sqrt(V x) {
    if constexpr (lane_count<V> == 1)
        return native_sqrt(lanes<V, 16 / sizeof(V)>{x})[0];
    else if constexpr (sizeof(scalar_of<V>) == 4)
        // NOLINTNEXTLINE(bugprone-branch-clone): it does not read the instruction
        asm(FOREGONE_X86("sqrtps") : "+v"(x));
    else
        asm(FOREGONE_X86("sqrtpd") : "+v"(x));
    return x;
}

#undef FOREGONE_X86
#else

template <lanewise V>
FOREGONE_INLINE inline V native_sqrt(V x) {
    if constexpr (lane_count<V> > 1)
        for (std::size_t lane = 0; lane < lane_count<V>; ++lane) x[lane] = native_sqrt(x[lane]);
#if defined(__aarch64__)
    else if constexpr (sizeof(V) == 4)
        asm("fsqrt %s0, %s0" : "+w"(x));
    else if constexpr (sizeof(V) == 8)
        asm("fsqrt %d0, %d0" : "+w"(x));
#elif defined(__ARM_FP)
    else if constexpr (sizeof(V) == 4)
        asm("vsqrt.f32 %0, %0" : "+t"(x));
#elif defined(__riscv_flen) && defined(__riscv_fsqrt)
    else if constexpr (sizeof(V) == 4)
        asm("fsqrt.s %0, %0" : "+f"(x));
#endif
    else
        x = plain::sqrt(x);
    return x;
}

#endif

/// Lanes have a square root at run time only.
template <lanewise V>
FOREGONE_INLINE constexpr V sqrt(V x) {
    if constexpr (lane_count<V> == 1)
        if (__builtin_is_constant_evaluated()) {
#if !defined(__clang__) // g++ evaluates the builtin, for the numbers that have a finite root
            if (x >= V{} && x <= float_format<V>::largest) {
                if constexpr (sizeof(V) == 4)
                    return __builtin_sqrtf(x);
                else
                    return __builtin_sqrt(x);
            }
#endif
            return plain::sqrt(x);
        }
    return native_sqrt(x);
}

} // namespace foregone::kernels
