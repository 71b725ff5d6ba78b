#pragma once

/// A host's kernel for many units with fewer than eight inputs, as a recurrent layer has for its samples.
/// Each lane takes the weights of one unit, up to four at a time.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/pairs.hpp>
#include <foregone/kernels/int8/plain.hpp>
#include <foregone/kernels/int8/rows.hpp>

#include <cstddef>
#include <cstdint>

#ifdef FOREGONE_INT8_SIMD

namespace foregone::kernels::int8 {

/// The units whose weights start at `w`. The `pairs` are inputs 0 and 2, 1 and 3, 4 and 6, and 5 and 7.
template <many_sums Sums, std::size_t Inputs>
[[gnu::always_inline]] inline Sums short_sums(const std::int8_t* w, const std::uint32_t (&pairs)[4]) {
    using layout = dense_weights<Inputs, 8, format::plain>;
    Sums total{};
    const auto add = [&](const std::uint32_t* inputs, Sums words) FOREGONE_INT8_INLINE {
        const auto halves = (lanes<std::int16_t, 2 * count_of<Sums>>)words;
        total = add_products(total, (Sums)(halves << 8 >> 8), (Sums)(wrapping(Sums{}) + inputs[0]));
        total = add_products(total, (Sums)(halves >> 8), (Sums)(wrapping(Sums{}) + inputs[1]));
    };
    if constexpr (Inputs >= 4)
        add(pairs, gather<Sums, 4>(
                       [w](std::size_t u) { return w + layout::tiles_of(u) + layout::place(0, u % 4); }));
    if constexpr (Inputs % 4 > 0)
        add(pairs + Inputs / 4 * 2,
            gather<Sums, Inputs % 4>([w](std::size_t u) { return w + layout::rest_of(u); }));
    return total;
}

template <std::size_t Inputs, std::size_t Units>
    requires(Inputs < 8)
[[gnu::always_inline]] inline void multiply_short(const dense_weights<Inputs, Units>& weights,
                                                  const std::int8_t* x, const auto& finish,
                                                  std::size_t output) {
    std::uint32_t pairs[4]{};
    FOREGONE_INT8_EACH
    for (std::size_t i = 0; i < Inputs; ++i)
        pairs[i / 4 * 2 + i % 2] |= std::uint32_t{static_cast<std::uint16_t>(+x[i])} << (i / 2 % 2 * 16);

    constexpr std::size_t whole = Units / sum_lanes * sum_lanes, fours = Units / 4 * 4;
    for (std::size_t u = 0; u != whole; u += sum_lanes)
        finish_sums(finish, output + u, u,
                    short_sums<sums_of<sum_lanes>, Inputs>(weights.bytes + u * Inputs, pairs));
    if constexpr (whole < fours)
        finish_sums(finish, output + whole, whole,
                    short_sums<sums_of<4>, Inputs>(weights.bytes + whole * Inputs, pairs));
    for (std::size_t u = fours; u != Units; ++u)
        finish(output + u, u, plain_kernel<Inputs>{x}.template run<0>(weights.bytes + u * Inputs));
}

} // namespace foregone::kernels::int8

#endif
