#pragma once

/// The sums Σ weight(i, u)·x[i] of an int8 layer. They are exact, so every kernel gives the same bits.

#include <foregone/kernels/int8_m0.hpp>
#include <foregone/kernels/int8_m3.hpp>
#include <foregone/kernels/int8_m4.hpp>
#include <foregone/kernels/int8_plain.hpp>
#include <foregone/kernels/int8_weights.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
#ifdef FOREGONE_INT8_M4
using native_kernel = m4_kernel<Inputs>;
#elif defined(FOREGONE_INT8_M0)
using native_kernel = m0_kernel<Inputs>;
#elif defined(__thumb2__)
using native_kernel = m3_kernel<Inputs>;
#else
using native_kernel = plain_kernel<Inputs>;
#endif

/// Calls `finish(output, filter, sum)` for each output.
template <class Kernel, std::size_t Inputs, std::size_t Units, format Format>
[[gnu::always_inline]] constexpr void multiply_with(const dense_weights<Inputs, Units, Format>& weights,
                                                    const std::int8_t* x, const auto& finish) {
    using layout = dense_weights<Inputs, Units, Format>;
    const Kernel kernel{x};
    if constexpr (layout::tiled_units > 0)
        for (std::size_t u = 0; u < layout::tiled_units; u += 4) {
            const block_sums sums = kernel.tiles(weights, u * Inputs);
            FOREGONE_INT8_UNROLL(4)
            for (std::size_t k = 0; k < 4; ++k) {
                const std::int8_t* const rest =
                    weights.bytes + u * Inputs + 4 * layout::tiled_inputs + k * (Inputs % 4);
                finish(u + k, u + k, sums.of[k] + kernel.template run<layout::tiled_inputs>(rest));
            }
        }
    if constexpr (Inputs <= 16) {
        FOREGONE_INT8_UNROLL(3)
        for (std::size_t u = layout::tiled_units; u < Units; ++u)
            finish(u, u, kernel.template run<0>(weights.bytes + u * Inputs));
    } else { // Unrolled, longer sums would keep their addresses and inputs on the stack.
        for (std::size_t u = layout::tiled_units; u < Units; ++u)
            finish(u, u, kernel.template run<0>(weights.bytes + u * Inputs));
    }
}

template <std::size_t Inputs, std::size_t Units>
[[gnu::always_inline]] constexpr void multiply(const dense_weights<Inputs, Units>& weights,
                                               const std::int8_t* x, const auto& finish) {
    if (__builtin_is_constant_evaluated())
        multiply_with<plain_kernel<Inputs>>(weights, x, finish);
    else
        multiply_with<native_kernel<Inputs>>(weights, x, finish);
}

/// Only for units `first` up to `last`, as one slice of a constant evaluation.
template <std::size_t Inputs, std::size_t Units>
constexpr void multiply(const dense_weights<Inputs, Units>& weights, const std::int8_t* x, const auto& finish,
                        std::size_t first, std::size_t last) {
    using layout = dense_weights<Inputs, Units>;
    const plain_kernel<Inputs> kernel{x};
    block_sums block{};
    for (std::size_t u = first; u < last; ++u) {
        const std::int8_t* const rest = weights.bytes + layout::rest_of(u);
        if (u + 1 > layout::tiled_units) {
            finish(u, u, kernel.template run<0>(rest));
        } else {
            if (u == first || u % 4 == 0) block = kernel.tiles(weights, layout::tiles_of(u));
            finish(u, u, block.of[u % 4] + kernel.template run<layout::tiled_inputs>(rest));
        }
    }
}

template <class Layer>
constexpr void multiply(const filter_weights<Layer>& weights, auto x, const auto& finish,
                        std::size_t first = 0, std::size_t last = Layer::outputs) {
    for (std::size_t u = first; u < last; ++u) {
        const std::size_t f = Layer::filters == Layer::outputs ? u : u % Layer::filters;
        const auto& filter = weights.bytes[f];
        std::int32_t sum = 0;
        FOREGONE_INT8_UNROLL(8)
        for (std::size_t k = 0; k < Layer::terms; ++k) sum += filter[k] * x[source_of<Layer>(u, k)];
        finish(u, f, sum);
    }
}

/// By words, where the core can load one from any address. A call of `memcpy` would need a C library.
template <std::size_t Count>
[[gnu::always_inline]] inline void copy_codes(std::int8_t* to, const std::int8_t* from) {
    struct [[gnu::packed, gnu::may_alias]] word {
        std::uint32_t bits;
    };
    FOREGONE_INT8_UNROLL(4)
    for (std::size_t i = 0; i + 4 <= Count; i += 4)
        reinterpret_cast<word*>(to + i)->bits = reinterpret_cast<const word*>(from + i)->bits;
    for (std::size_t i = Count / 4 * 4; i < Count; ++i) to[i] = from[i];
}

/// `value >> Shift`, held within the range of a signed integer of `Bits` bits.
template <int Bits, int Shift>
[[gnu::always_inline]] constexpr std::int32_t saturate(std::int32_t value) {
#if defined(__ARM_FEATURE_SAT) && !defined(FOREGONE_INT8_M0) // Clang claims it for the Cortex-M23 too
    if (!__builtin_is_constant_evaluated()) {
        asm("ssat %0, %2, %1, asr %3" : "=r"(value) : "r"(value), "n"(Bits), "n"(Shift));
        return value;
    }
#endif
    constexpr std::int32_t top = (1 << (Bits - 1)) - 1;
    value >>= Shift;
    // A value that fits survives the loss of its upper bits.
    return value << (32 - Bits) >> (32 - Bits) == value ? value : top ^ (value >> 31);
}

} // namespace foregone::kernels::int8
