#pragma once

/// The sum of partial_sums.hpp on the host's SIMD registers.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/simd_registers.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <utility>

namespace foregone::kernels::simd {

/// Adds the upper half of the lanes to the lower until one is left.
template <lanewise V>
[[gnu::always_inline]] inline scalar_of<V> halved_sum(V value) {
    constexpr std::size_t half = lane_count<V> / 2;
    constexpr std::make_index_sequence<half> indices;
    if constexpr (half == 1)
        return value[0] + value[1];
    else
        return halved_sum(half_from<0>(value, indices) + half_from<half>(value, indices));
}

/// x·w with a partial sum in each lane.
template <std::size_t Inputs, class T>
[[gnu::always_inline]] inline T dot(const T* x, const T* weights) {
    constexpr std::size_t step = lanes_for<T>, registers = partial_sum_count / step;
    constexpr std::size_t whole = Inputs / step, rest = Inputs % step;
    using V = lanes<T, step>;
    const auto product = [=](std::size_t k) {
        return opaque(load<V>(x + k * step) * load<V>(weights + k * step));
    };

    V sums[registers];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < registers; ++k) sums[k] = product(k);
    constexpr std::size_t rounds = whole / registers * registers;
#pragma GCC unroll 4
    for (std::size_t first = registers; first < rounds; first += registers)
#pragma GCC unroll 8
        for (std::size_t k = 0; k < registers; ++k) sums[k] += product(first + k);
#pragma GCC unroll 8
    for (std::size_t k = rounds; k != whole; ++k) sums[k - rounds] += product(k);
    if constexpr (rest > 0) {
        // The empty lanes take 0 × −0, which changes no sum.
        const V last = [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
            return __builtin_shufflevector(load<V, rest>(weights + whole * step), -V{},
                                           (Lane < rest ? Lane : step + Lane)...);
        }(std::make_index_sequence<step>{});
        sums[whole % registers] += opaque(load<V, rest>(x + whole * step) * last);
    }
    for (std::size_t half = registers / 2; half > 0; half /= 2)
#pragma GCC unroll 4
        for (std::size_t k = 0; k < half; ++k) sums[k] += sums[k + half];
    return halved_sum(sums[0]);
}

} // namespace foregone::kernels::simd
