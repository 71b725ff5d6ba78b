#pragma once

/// Which integer instructions the target has, and how far its loops are unrolled.

#include <cstddef>

#if defined(__ARM_FEATURE_MVE) && defined(__ARMEL__)
#define FOREGONE_INT8_HELIUM
#elif defined(__ARM_FEATURE_DSP) && defined(__ARM_FEATURE_UNALIGNED) && defined(__thumb2__) &&               \
    defined(__ARMEL__)
#define FOREGONE_INT8_M4
#elif defined(__thumb__) && !defined(__thumb2__)
#define FOREGONE_INT8_M0
#elif (defined(__thumb2__) && defined(__ARMEL__)) || (defined(__riscv) && __riscv_xlen == 32)
#define FOREGONE_INT8_WORDS
#elif defined(__SSE2__) || defined(__AARCH64EL__)
#define FOREGONE_INT8_SIMD
#endif

#define FOREGONE_INT8_PRAGMA(text) _Pragma(#text)

/// Unrolls the next loop, unless the build is for size.
#ifdef __OPTIMIZE_SIZE__
#define FOREGONE_INT8_UNROLL(times)
#else
#define FOREGONE_INT8_UNROLL(times) FOREGONE_INT8_PRAGMA(GCC unroll times)
#endif

/// The next loop is long, and stays a loop. g++ sees to that by itself, and would write out one of two turns
/// if it were told.
#ifdef __clang__
#define FOREGONE_INT8_ROLLED FOREGONE_INT8_PRAGMA(GCC unroll 1)
#else
#define FOREGONE_INT8_ROLLED
#endif

/// The next loop is short, and counts through registers. So it is written out in any build.
#define FOREGONE_INT8_EACH FOREGONE_INT8_PRAGMA(GCC unroll 16)

/// `[[gnu::always_inline]]`, for a lambda.
#define FOREGONE_INT8_INLINE __attribute__((always_inline))

namespace foregone::kernels::int8 {

/// A build without optimisation keeps to the short kernels, which give the same sums.
#ifdef __OPTIMIZE__
inline constexpr bool tuned = true;
#else
inline constexpr bool tuned = false;
#endif

/// How many sums one register holds.
#if defined(FOREGONE_INT8_SIMD) && defined(__AVX2__)
inline constexpr std::size_t sum_lanes = 8;
#elif defined(FOREGONE_INT8_SIMD) || defined(FOREGONE_INT8_HELIUM)
inline constexpr std::size_t sum_lanes = 4;
#else
inline constexpr std::size_t sum_lanes = 1;
#endif

#if defined(FOREGONE_INT8_M4) || defined(FOREGONE_INT8_SIMD)
inline constexpr bool has_tiles = true;
#else
inline constexpr bool has_tiles = false;
#endif

#if defined(FOREGONE_INT8_M4) || defined(FOREGONE_INT8_HELIUM)
inline constexpr bool compares_words = true;
#else
inline constexpr bool compares_words = false;
#endif

/// Whether one instruction gives the upper half of a product.
#ifdef FOREGONE_INT8_M0
inline constexpr bool has_long_product = false;
#else
inline constexpr bool has_long_product = true;
#endif

/// Whether a word can be loaded from any address.
#if defined(__ARM_FEATURE_UNALIGNED) || defined(__SSE2__)
inline constexpr bool loads_unaligned = true;
#else
inline constexpr bool loads_unaligned = false;
#endif

} // namespace foregone::kernels::int8
