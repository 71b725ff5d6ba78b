#pragma once

/// Work along a row of 32-bit integers, which a host does in lanes.

#include <foregone/kernels/int8/arithmetic.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::kernels::int8 {

#ifdef FOREGONE_INT8_SIMD
inline constexpr std::size_t row_lanes = tuned ? sum_lanes : 1;
#else
inline constexpr std::size_t row_lanes = 1;
#endif

/// How many lanes `long_rescale` takes. Only AVX2 shifts each by its own count.
inline constexpr std::size_t long_lanes = row_lanes == 8 ? 8 : 1;

/// out[c] = function(in[c]...), where the function takes a number or lanes of them.
template <std::size_t Width, std::size_t Lanes = row_lanes, std::integral T>
FOREGONE_INLINE constexpr void map(T* out, const auto& function, const auto*... in) {
    if constexpr (Lanes > 1)
        if (!__builtin_is_constant_evaluated()) {
            constexpr std::size_t whole = Width / Lanes * Lanes;
            for (std::size_t c = 0; c != whole; c += Lanes)
                store(out + c, function(load<sums_of<Lanes>>(in + c)...));
            if constexpr (whole < Width)
                map<Width - whole, (Lanes > 4 ? 4 : 1)>(out + whole, function, (in + whole)...);
            return;
        }
    for (std::size_t c = 0; c != Width; ++c) out[c] = static_cast<T>(function(std::int32_t{in[c]}...));
}

/// (sum·multiplier >> shift) + bias in 64 bits, held within ±`Limit`.
template <std::int32_t Limit, sum_or_lanes Sums>
[[gnu::always_inline]] constexpr Sums long_rescale(Sums sum, Sums multiplier, Sums shift, Sums bias) {
    const auto held = [](auto level) FOREGONE_INT8_INLINE {
        level = level < -Limit ? -Limit : level;
        return level > Limit ? Limit : level;
    };
#ifdef __AVX2__
    if constexpr (many_sums<Sums>) {
        using wide = lanes<std::int64_t, count_of<Sums> / 2>;
        using bits = lanes<std::uint64_t, count_of<Sums> / 2>;
        // A product takes the even lanes. The odd ones are moved down for it.
        const auto half = [&](int down, wide addend) FOREGONE_INT8_INLINE {
            wide product;
            asm("vpmuldq {%2, %1, %0|%0, %1, %2}"
                : "=x"(product)
                : "x"((bits)sum >> down), "x"((bits)multiplier >> down));
            return (bits)held((product >> (wide)((bits)shift >> down & UINT32_MAX)) + addend);
        };
        const bits even = half(0, (wide)((bits)bias << 32) >> 32), odd = half(32, (wide)bias >> 32);
        return (Sums)((even & UINT32_MAX) | odd << 32);
    }
#endif
    if constexpr (!many_sums<Sums>)
        return static_cast<Sums>(held((std::int64_t{sum} * multiplier >> shift) + bias));
}

/// Lane k gets the `Bytes` at `address(k)`, and zeros above them.
template <many_sums Sums, std::size_t Bytes>
[[gnu::always_inline]] inline Sums gather(const auto& address) {
    const auto word = [&](std::size_t k) FOREGONE_INT8_INLINE {
        const auto* const from = reinterpret_cast<const unsigned char*>(address(k));
        std::conditional_t<Bytes == 4, std::int32_t, std::uint16_t> even{};
        __builtin_memcpy(&even, from, Bytes / 2 * 2);
        if constexpr (Bytes % 2 == 1) return even | from[Bytes - 1] << 8 * (Bytes - 1);
        return +even;
    };
    return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) FOREGONE_INT8_INLINE {
        return Sums{word(Lane)...};
    }(std::make_index_sequence<count_of<Sums>>{});
}

template <sum_or_lanes Sums>
struct neighbours {
    Sums below, above;
};

/// table[at] and table[at + 1]. For a lane, one load brings both.
template <sum_or_lanes Sums>
[[gnu::always_inline]] constexpr neighbours<Sums> look_up_two(const std::int16_t* table, Sums at) {
    if constexpr (many_sums<Sums>) {
        const Sums both =
            gather<Sums, 4>([&](std::size_t k) { return table + static_cast<std::uint32_t>(at[k]); });
        return {both << 16 >> 16, both >> 16};
    } else {
        return {table[at], table[at + 1]};
    }
}

} // namespace foregone::kernels::int8
