#pragma once

/// Several scalars worked on at once. Code that is written for `lanewise` values, with `?:` for its choices,
/// serves a `float` in the constant evaluator and a SIMD register at run time, and gives the same bits.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::kernels {

template <class T, std::size_t Count>
struct lanes_type {
    using type [[gnu::vector_size(Count * sizeof(T))]] = T;
};
template <class T>
struct lanes_type<T, 1> {
    using type = T;
};

/// `Count` scalars as one of the compiler's vector types; one lane is the scalar itself.
template <class T, std::size_t Count>
using lanes = typename lanes_type<T, Count>::type;

template <class V>
struct scalar_type {
    using type = V;
};
template <class V>
    requires(!std::is_class_v<V> && requires(V value) { value[0] * value; })
struct scalar_type<V> {
    using type = std::remove_cvref_t<decltype(V{}[0])>;
};

template <class V>
using scalar_of = typename scalar_type<V>::type;

/// A floating-point number, or lanes of them.
template <class V>
concept lanewise = std::floating_point<scalar_of<V>>;

template <lanewise V>
inline constexpr std::size_t lane_count =
    sizeof(V) / sizeof(scalar_of<V>); // NOLINT(bugprone-sizeof-expression)

/// What the cells of an array of rows are: scalars, or lanes that each hold another example.
template <class Rows>
using cell_of = std::remove_cvref_t<decltype(std::declval<Rows&>()[0].cells[0])>;

/// Signed integers as wide and as many as the lanes of `V`.
template <lanewise V>
using signed_bits_of =
    lanes<std::conditional_t<sizeof(scalar_of<V>) == 4, std::int32_t, std::int64_t>, lane_count<V>>;

/// The same without a sign, so that they may wrap.
template <lanewise V>
using pattern_of =
    lanes<std::conditional_t<sizeof(scalar_of<V>) == 4, std::uint32_t, std::uint64_t>, lane_count<V>>;

#if defined(__OPTIMIZE_SIZE__)
inline constexpr bool for_size = true;
#else
inline constexpr bool for_size = false;
#endif

} // namespace foregone::kernels

/// `FOREGONE_INLINE` marks the small steps of an inner loop, whose values must stay in registers.
/// `FOREGONE_FLATTEN` takes everything that a function calls into it. A build for size or for the debugger
/// is left to choose.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FOREGONE_INLINE [[gnu::always_inline]]
#define FOREGONE_FLATTEN [[gnu::flatten]]
#else
#define FOREGONE_INLINE
#define FOREGONE_FLATTEN
#endif

/// For a function below a flattened one, whose frame a build for size should not pay for. It cannot be forced
/// inline in a build for speed, because g++ does not flatten what such a function calls.
#ifdef __OPTIMIZE_SIZE__
#define FOREGONE_INLINE_FOR_SIZE [[gnu::always_inline]]
#else
#define FOREGONE_INLINE_FOR_SIZE
#endif

/// The long side of a choice. Lanes take both sides, so it belongs inline; on a scalar chip it would push the
/// short side's constants out of the registers.
#if defined(__arm__)
#define FOREGONE_BRANCH [[gnu::noinline]]
#else
#define FOREGONE_BRANCH FOREGONE_INLINE
#endif
