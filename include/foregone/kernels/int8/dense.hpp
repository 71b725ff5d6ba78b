#pragma once

/// The sums Σ weight(i, u)·x[i] of an int8 layer. They are exact, so every kernel gives the same bits.

#include <foregone/kernels/int8/helium.hpp>
#include <foregone/kernels/int8/m0.hpp>
#include <foregone/kernels/int8/m4.hpp>
#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/plain.hpp>
#include <foregone/kernels/int8/simd_short.hpp>
#include <foregone/kernels/int8/tiled.hpp>
#include <foregone/kernels/int8/weights.hpp>
#include <foregone/kernels/int8/words.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
#ifdef FOREGONE_INT8_M4
using native_kernel = m4_kernel<Inputs>;
#elif defined(FOREGONE_INT8_M0)
using native_kernel = m0_kernel<Inputs>;
#else
using native_kernel =
    std::conditional_t<native_format<Inputs> == format::words, word_kernel<Inputs>, plain_kernel<Inputs>>;
#endif

/// Calls `finish(output + unit, unit, sum)` for each unit.
template <class Kernel, std::size_t Inputs, std::size_t Units, format Format>
[[gnu::always_inline]] constexpr void multiply_with(const dense_weights<Inputs, Units, Format>& weights,
                                                    const std::int8_t* x, const auto& finish,
                                                    std::size_t output = 0) {
    using layout = dense_weights<Inputs, Units, Format>;
    const Kernel kernel{x};
    const auto run_blocks = [&](auto count, std::size_t first) FOREGONE_INT8_INLINE {
        block_sums sums[count()];
        kernel.tiles(sums, weights, first * Inputs);
        constexpr std::size_t units = 4 * decltype(count)::value;
        FOREGONE_INT8_UNROLL(16)
        for (std::size_t k = 0; k < units; ++k) {
            const std::int8_t* const rest = weights.bytes + (first + k / 4 * 4) * Inputs +
                                            4 * layout::tiled_inputs + k % 4 * (Inputs % 4);
            finish(output + first + k, first + k,
                   sums[k / 4].of[k % 4] + kernel.template run<layout::tiled_inputs>(rest));
        }
    };
    constexpr std::size_t at_once = 4 * Kernel::blocks, whole = layout::tiled_units / at_once * at_once;
    if constexpr (whole > 0)
        for (std::size_t u = 0; u != whole; u += at_once) {
            if constexpr (tuned && requires { Kernel::hide(u); } && whole > at_once) Kernel::hide(u);
            run_blocks(std::integral_constant<std::size_t, at_once / 4>{}, u);
        }
    if constexpr (whole < layout::tiled_units)
        run_blocks(std::integral_constant<std::size_t, (layout::tiled_units - whole) / 4>{}, whole);
    if constexpr (tuned && layout::tiled_units < Units && requires { kernel.template rows<1>(x); }) {
        constexpr std::size_t count = for_size ? 1 : Units - layout::tiled_units;
        for (std::size_t u = layout::tiled_units; u != Units; u += count) {
            const block_sums sums = kernel.template rows<count>(weights.bytes + u * Inputs);
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < count; ++k) finish(output + u + k, u + k, sums.of[k]);
        }
    } else if constexpr (Inputs <= 16) {
        FOREGONE_INT8_UNROLL(3)
        for (std::size_t u = layout::tiled_units; u < Units; ++u)
            finish(output + u, u, kernel.template run<0>(weights.bytes + u * Inputs));
    } else { // Unrolled, longer sums would keep their addresses and inputs on the stack.
        for (std::size_t u = layout::tiled_units; u < Units; ++u)
            finish(output + u, u, kernel.template run<0>(weights.bytes + u * Inputs));
    }
}

/// The same at run time, by the target's best kernel for one row of inputs. Tiles first widen the row on the
/// stack, so on a chip the layer must ask for them.
template <std::size_t Inputs, std::size_t Units, class Tiles = tiles>
[[gnu::always_inline]] inline void multiply_row(const dense_weights<Inputs, Units>& weights,
                                                const std::int8_t* x, const auto& finish,
                                                std::size_t output) {
    if constexpr (tuned && has_tiles && Inputs >= 8 && (sum_lanes > 1 || requires {
                      requires std::remove_cvref_t<decltype(finish.layer)>::widens_row;
                  })) {
        constexpr strip_shape row{1, 1, 1, Inputs, 1};
        alignas(4 * sum_lanes) std::int16_t cells[row.cells()];
        Tiles::template widen<Inputs>(cells, x);
        multiply_positions<Tiles, row, 1, Units>(weights.bytes, cells, finish, output);
    } else {
        in_rows<Units>(finish, output, Units, [&](const auto& stage, std::size_t first) FOREGONE_INT8_INLINE {
#ifdef FOREGONE_INT8_HELIUM
            if constexpr (tuned && Inputs >= 4)
                return helium_kernel<Inputs>{x}.multiply(weights, stage, first);
#elif defined(FOREGONE_INT8_SIMD)
            if constexpr (tuned && Inputs < 8 && Units >= 8) return multiply_short(weights, x, stage, first);
#endif
            multiply_with<native_kernel<Inputs>>(weights, x, stage, first);
        });
    }
}

template <std::size_t Inputs, std::size_t Units>
[[gnu::always_inline]] constexpr void multiply(const dense_weights<Inputs, Units>& weights,
                                               const std::int8_t* x, const auto& finish) {
    if constexpr (evaluable<decltype(finish)>)
        if (__builtin_is_constant_evaluated()) return multiply_with<plain_kernel<Inputs>>(weights, x, finish);
    // Without optimisation, each call on the way takes stack.
    if constexpr (!tuned && evaluable<decltype(finish)>)
        multiply_with<native_kernel<Inputs>>(weights, x, finish);
    else
        multiply_row(weights, x, finish, 0);
}

/// Only for units `first` up to `last`, as one slice of a constant evaluation.
template <std::size_t Inputs, std::size_t Units>
constexpr void multiply(const dense_weights<Inputs, Units>& weights, const std::int8_t* x, const auto& finish,
                        std::size_t first, std::size_t last) {
    using layout = dense_weights<Inputs, Units>;
    const plain_kernel<Inputs> kernel{x};
    block_sums block[1]{};
    for (std::size_t u = first; u < last; ++u) {
        const std::int8_t* const rest = weights.bytes + layout::rest_of(u);
        if (u + 1 > layout::tiled_units) {
            finish(u, u, kernel.template run<0>(rest));
        } else {
            if (u == first || u % 4 == 0) kernel.tiles(block, weights, layout::tiles_of(u));
            finish(u, u, block[0].of[u % 4] + kernel.template run<layout::tiled_inputs>(rest));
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

} // namespace foregone::kernels::int8
