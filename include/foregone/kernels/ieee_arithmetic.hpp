#pragma once

/// Refuses the compiler flags under which a program would compute other bits than the constant evaluator saw.
///
/// -ffast-math is the one way to ask for that. FOREGONE_ALLOW_FAST_MATH says the same of its parts.

#if defined(__FAST_MATH__) || defined(FOREGONE_ALLOW_FAST_MATH)
#define FOREGONE_FAST_MATH_IS_ON

// 16 and 32 speak only of types narrower than float.
#elif (__FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16 && __FLT_EVAL_METHOD__ != 32) ||                \
    (defined(__i386__) && !defined(__SSE2_MATH__))
#error                                                                                                       \
    "foregone: -mfpmath=387 and -ffp-eval-method keep extra digits; on x86 compile with -msse2 -mfpmath=sse"
#elif defined(__ASSOCIATIVE_MATH__)
#error                                                                                                       \
    "foregone: -fassociative-math or -funsafe-math-optimizations changes results; drop it, or define FOREGONE_ALLOW_FAST_MATH"
#elif defined(__RECIPROCAL_MATH__)
#error "foregone: -freciprocal-math changes results; drop it, or define FOREGONE_ALLOW_FAST_MATH"
#elif defined(__NO_SIGNED_ZEROS__)
#error "foregone: -fno-signed-zeros changes results; drop it, or define FOREGONE_ALLOW_FAST_MATH"
#elif defined(__ROUNDING_MATH__)
#error "foregone: -frounding-math keeps g++ from evaluating conversions; drop it"
#elif __FINITE_MATH_ONLY__
#error "foregone: -ffinite-math-only changes results; drop it, or define FOREGONE_ALLOW_FAST_MATH"

#elif defined(__clang__) && defined(__OPTIMIZE__)

/// Clang has no macro for the other flags, and ignores on Cortex-M the pragma that would undo them. So its
/// optimiser is asked. It can tell that two expressions of an unknown `x` have the same bits only if a flag
/// lets it rewrite one as the other. A call that is then left standing is the error.
namespace foregone::kernels::flags {

#define FOREGONE_REFUSED(flag)                                                                               \
    [[gnu::error("foregone: " flag " changes results; drop it, or define FOREGONE_ALLOW_FAST_MATH")]]
FOREGONE_REFUSED("-fassociative-math or -funsafe-math-optimizations") void associative();
FOREGONE_REFUSED("-freciprocal-math") void reciprocal();
FOREGONE_REFUSED("-fno-signed-zeros") void no_signed_zeros();
FOREGONE_REFUSED("-fno-honor-nans") void no_nans();
FOREGONE_REFUSED("-fno-honor-infinities") void no_infinities();
FOREGONE_REFUSED("-fdenormal-fp-math") void no_subnormals();
#undef FOREGONE_REFUSED

/// Nothing calls this, and under other flags it is empty.
[[gnu::used]] static void refuse_fast_math(float x) {
#define FOREGONE_BITS(value) __builtin_bit_cast(unsigned, value)
    float subnormal = 0x1p-140F; // NOLINT(misc-const-correctness): the optimiser must do the work
    if (__builtin_constant_p(FOREGONE_BITS(x * 3 * 5) == FOREGONE_BITS(x * 15)))
        associative();
    else if (__builtin_constant_p(FOREGONE_BITS(x / 3) == FOREGONE_BITS(x * (1.F / 3))))
        reciprocal();
    else if (__builtin_constant_p(FOREGONE_BITS(x + 0) == FOREGONE_BITS(x)))
        no_signed_zeros();
    else if (__builtin_constant_p(x != x))
        no_nans();
    else if (__builtin_constant_p(__builtin_fabsf(x) == __builtin_bit_cast(float, 0x7F800000)))
        no_infinities();
    else if (__builtin_constant_p(subnormal * 2) && FOREGONE_BITS(subnormal * 2) == 0)
        no_subnormals();
#undef FOREGONE_BITS
}

} // namespace foregone::kernels::flags

#endif

namespace foregone::kernels {

#ifdef FOREGONE_FAST_MATH_IS_ON
inline constexpr bool is_fast_math = true;
#else
inline constexpr bool is_fast_math = false;
#endif

} // namespace foregone::kernels
