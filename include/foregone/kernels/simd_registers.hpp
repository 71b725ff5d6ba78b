#pragma once

/// The host's SIMD registers, through the compilers' vector types, and moving rows of any width in and out.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <utility>

namespace foregone::kernels::simd {

#if defined(__AVX512F__) && defined(__AVX512VL__)
inline constexpr std::size_t register_bytes = 64, register_count = 32;
#elif defined(__AVX__)
inline constexpr std::size_t register_bytes = 32, register_count = 16;
#elif defined(__aarch64__)
inline constexpr std::size_t register_bytes = 16, register_count = 32;
#else
inline constexpr std::size_t register_bytes = 16, register_count = 16;
#endif

template <class T>
inline constexpr std::size_t lanes_for = register_bytes / sizeof(T);

constexpr std::size_t bytes_for(std::size_t needed) {
    std::size_t bytes = 16;
    while (bytes < needed && bytes < register_bytes) bytes *= 2;
    return bytes;
}

/// The narrowest register that holds `Count` values, or else the widest.
template <class T, std::size_t Count>
using register_for = lanes<T, (Count == 1 ? 1 : bytes_for(Count * sizeof(T)) / sizeof(T))>;

template <class V>
using half_of = lanes<scalar_of<V>, lane_count<V> / 2>;

template <class Half, std::size_t... Lane>
[[gnu::always_inline]] inline auto joined(Half low, Half high, std::index_sequence<Lane...>) {
    return __builtin_shufflevector(low, high, Lane...);
}

template <std::size_t First, class V, std::size_t... Lane>
[[gnu::always_inline]] inline half_of<V> half_from(V value, std::index_sequence<Lane...>) {
    return __builtin_shufflevector(value, value, First + Lane...);
}

/// `Count` values, then zeros. A part of a register goes by halves, as it does in `store`, so that the
/// processor can hand each stored piece straight to the load that wants it.
template <lanewise V, std::size_t Count = lane_count<V>>
[[gnu::always_inline]] inline V load(const scalar_of<V>* from) {
    constexpr std::size_t half = lane_count<V> / 2;
    if constexpr (Count == lane_count<V>) {
        // Unlike a copy of bytes, this lets g++ take it from a wider register that it has just stored.
        using anywhere [[gnu::may_alias, gnu::aligned(alignof(scalar_of<V>))]] = V;
        return *reinterpret_cast<const anywhere*>(from);
    } else if constexpr (Count == 0) {
        return V{};
    } else if constexpr (Count > 1) {
        constexpr std::size_t low = Count < half ? Count : half;
        return joined(load<half_of<V>, low>(from), load<half_of<V>, Count - low>(from + low),
                      std::make_index_sequence<2 * half>{});
    } else {
        return V{from[0]};
    }
}

template <std::size_t Count, lanewise V>
[[gnu::always_inline]] inline void store(scalar_of<V>* to, V value) {
    constexpr std::size_t half = lane_count<V> / 2;
    if constexpr (Count == lane_count<V>) {
        __builtin_memcpy(to, &value, sizeof value);
    } else if constexpr (Count > 1) {
        constexpr std::size_t low = Count < half ? Count : half;
        store<low>(to, half_from<0>(value, std::make_index_sequence<half>{}));
        if constexpr (Count > low)
            store<Count - low>(to + low, half_from<half>(value, std::make_index_sequence<half>{}));
    } else {
        to[0] = value[0];
    }
}

template <std::size_t Width, bool Brief = false, class T>
[[gnu::always_inline]] inline void map(T* out, const auto& function, const auto*... in) {
    constexpr std::size_t step = lanes_for<scalar_of<T>> / lane_count<T>;
    constexpr std::size_t whole = Width / step * step;
    if constexpr (lane_count<T> > 1) {
#pragma GCC unroll 4
        for (std::size_t c = 0; c < Width; ++c) out[c] = function(in[c]...);
    } else {
        // Unrolled, a brief function finds a layer's sums still in their registers.
        // NOLINTNEXTLINE(bugprone-branch-clone): it does not read the pragmas
        if constexpr (Brief && whole > 0 && whole <= 10 * step && !for_size) {
#pragma GCC unroll 10
            for (std::size_t c = 0; c < whole; c += step)
                store<step>(out + c, function(load<lanes<T, step>>(in + c)...));
        } else if constexpr (whole > 0) {
#pragma GCC unroll 4
            for (std::size_t c = 0; c < whole; c += step)
                store<step>(out + c, function(load<lanes<T, step>>(in + c)...));
        }
        if constexpr (constexpr std::size_t rest = Width - whole; rest > 0)
            store<rest>(out + whole, function(load<register_for<T, rest>, rest>(in + whole)...));
    }
}

/// `opaque` keeps g++ from making this a string instruction, which is slow to start.
template <std::size_t Width, class T>
[[gnu::always_inline]] inline void copy(T* to, const T* from) {
    constexpr std::size_t step = Width >= lanes_for<T> ? lanes_for<T> : Width >= 8 ? 8 : Width >= 4 ? 4 : 1;
    constexpr std::size_t whole = Width / step * step;
#pragma GCC unroll 4
    for (std::size_t c = 0; c < whole; c += step) store<step>(to + c, opaque(load<lanes<T, step>>(from + c)));
    if constexpr (whole < Width) copy<Width - whole>(to + whole, from + whole);
}

template <std::size_t Count, class T>
[[gnu::always_inline]] inline void fold_register(std::size_t first, T* out, const T* start,
                                                 const auto& function, auto size, auto... rows) {
    using V = register_for<T, Count>;
    V result = load<V, Count>(start + first);
    for (std::size_t j = 0; j < size.down; ++j)
        for (std::size_t k = 0; k < size.across; ++k)
            result = function(result, load<V, Count>(rows.at(j, k) + first)...);
    store<Count>(out + first, result);
}

template <std::size_t Width, class T>
[[gnu::always_inline]] inline void fold_rows(T* out, const auto&... others) {
    constexpr std::size_t step = lanes_for<T>, whole = Width / step * step;
    if constexpr (whole > 0)
        for (std::size_t c = 0; c < whole; c += step) fold_register<step>(c, out, others...);
    if constexpr (whole < Width) fold_register<Width - whole>(whole, out, others...);
}

} // namespace foregone::kernels::simd
