#pragma once

/// `FOREGONE_UNFLUSHED(x)` keeps the operation that gives or takes `x` out of the SIMD units of 32-bit Arm.
/// Helium and Neon there take a subnormal float for zero, whatever the chip is told, and compilers vectorise
/// for them all the same. No pragma against that outlasts inlining, but an `asm` statement does.
///
/// `x` may be an assignment, as in `FOREGONE_UNFLUSHED(sum += term)`. On other targets this is just `x`.

#include <foregone/kernels/unfused.hpp>

#include <type_traits>

#if defined(__arm__) && (defined(__ARM_NEON) || (defined(__ARM_FEATURE_MVE) && __ARM_FEATURE_MVE & 2))

namespace foregone::kernels {

[[gnu::always_inline]] constexpr float& unflushed(float& assigned) { return assigned = opaque(assigned); }

template <class T>
[[gnu::always_inline]] constexpr T unflushed(const T& value) {
    if constexpr (std::is_same_v<T, float>)
        return opaque(value);
    else
        return value;
}

} // namespace foregone::kernels

#define FOREGONE_UNFLUSHED(x) (__builtin_is_constant_evaluated() ? (x) : ::foregone::kernels::unflushed(x))
#else
#define FOREGONE_UNFLUSHED(x) (x)
#endif
