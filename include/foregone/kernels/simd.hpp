#pragma once

/// The kernels of plain.hpp on the host's SIMD registers.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/simd_partial_sums.hpp>
#include <foregone/kernels/simd_product.hpp>
#include <foregone/kernels/simd_registers.hpp>
#include <foregone/kernels/simd_transpose.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>

// g++ -O3 cannot tell that the rows in use are those that were filled.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace foregone::kernels::simd {

/// `Block` units, for cells whose lanes each hold another example.
template <std::size_t Inputs, std::size_t Block, class V>
[[gnu::always_inline]] inline void affine_across(const V* x, const auto& weights, V* z, std::size_t first) {
    V sums[Block];
#pragma GCC unroll 16
    for (std::size_t u = 0; u < Block; ++u) sums[u] = weights[Inputs].cells[first + u] - V{};
    for (std::size_t i = 0; i < Inputs; ++i) {
#pragma GCC unroll 16
        for (std::size_t u = 0; u < Block; ++u) sums[u] += opaque(x[i] * weights[i].cells[first + u]);
    }
#pragma GCC unroll 16
    for (std::size_t u = 0; u < Block; ++u) z[first + u] = sums[u];
}

template <std::size_t Inputs, std::size_t Units, class Row, std::size_t Rows>
FOREGONE_INLINE inline void affine(const Row (&x)[Rows], const auto& weights, auto& z, std::size_t rows) {
    using T = cell_of<decltype(z)>;
    if constexpr (uses_partial_sums<Inputs, Units> && lane_count<T> > 1) {
        partial_sums<Inputs>::affine(x, weights, z, rows);
    } else if constexpr (uses_partial_sums<Inputs, Units>) {
        for (std::size_t r = 0; r < rows; ++r)
            z[r].cells[0] =
                dot<Inputs>(+x[r].cells, reinterpret_cast<const T*>(&weights[0])) + weights[Inputs].cells[0];
    } else if constexpr (lane_count<T> > 1) {
        constexpr std::size_t block = register_count / 2;
        constexpr std::size_t whole = Units / block * block;
        for (std::size_t r = 0; r < rows; ++r) {
            if constexpr (whole > 0)
                for (std::size_t u = 0; u < whole; u += block)
                    affine_across<Inputs, block>(+x[r].cells, weights, +z[r].cells, u);
            if constexpr (whole < Units)
                affine_across<Inputs, Units - whole>(+x[r].cells, weights, +z[r].cells, whole);
        }
    } else {
        const auto* const all = reinterpret_cast<const T*>(&weights[0]);
        // One row takes a wide matrix that is beyond the nearest cache in bands, so as to read it in order.
        constexpr bool banded = Rows == 1 && Units > row_panel<T> && Inputs * Units * sizeof(T) > 32'768;
        constexpr std::size_t band = banded ? 8 : Inputs;
        for (std::size_t first = 0; first < Inputs; first += band)
            multiply<T, Units, Rows, true>(
                rows, Inputs % band == 0 || first + band <= Inputs ? band : Inputs % band,
                [all, first, &z](std::size_t r) { return first == 0 ? all + Inputs * Units : z[r].cells; },
                [&x, first](std::size_t r, std::size_t i) { return x[r].cells[first + i]; },
                [all, first](std::size_t i) { return all + (first + i) * Units; },
                [&z](std::size_t r) { return +z[r].cells; });
    }
}

template <std::size_t Inputs, std::size_t Columns, std::size_t Units, class T>
FOREGONE_INLINE inline void add_row_product(const T* x, const T* weights, T* z) {
    const auto sums = [z](std::size_t) { return z; };
    multiply<T, Columns, 1, false>(
        1, Inputs, sums, [x](std::size_t, std::size_t i) { return x[i]; },
        [weights](std::size_t i) { return weights + i * Units; }, sums);
}

template <std::size_t Inputs, std::size_t Units>
void add_weight_gradient(const auto& x, const auto& dz, auto& gradient, std::size_t rows) {
    using T = cell_of<decltype(gradient)>;
    const auto slopes = [&dz](std::size_t r) { return +dz[r].cells; };
    const auto weights = [&gradient](std::size_t i) { return +gradient[i].cells; };
    const auto bias = [&gradient](std::size_t) { return +gradient[Inputs].cells; };
    multiply<T, Units, Inputs, false>(
        Inputs, rows, weights, [&x](std::size_t i, std::size_t r) { return x[r].cells[i]; }, slopes, weights);
    multiply<T, Units, 1, false>(1, rows, bias, [](std::size_t, std::size_t) { return T{1}; }, slopes, bias);
}

/// The gradient of `Count` inputs from `first` on. Their weights are transposed, to lie along the lanes.
template <std::size_t Count, std::size_t Units, class Row, std::size_t Rows>
void input_gradient_panel(const Row (&dz)[Rows], const auto& weights, auto& dx, std::size_t rows,
                          std::size_t first) {
    using T = cell_of<decltype(dx)>;
    alignas(register_bytes) local<T[Units][Count]> storage;
    T(&transposed)[Units][Count] = storage;
    T nothing[Count]; // −0 is the one number that leaves every other as it is, +0 too
    for (std::size_t i = 0; i < Count; ++i) {
        nothing[i] = -T{0};
        for (std::size_t u = 0; u < Units; ++u) transposed[u][i] = weights[first + i].cells[u];
    }
    multiply<T, Count, Rows, false>(
        rows, Units, [&nothing](std::size_t) { return +nothing; },
        [&dz](std::size_t r, std::size_t u) { return dz[r].cells[u]; },
        [&transposed](std::size_t u) { return +transposed[u]; },
        [&dx, first](std::size_t r) { return dx[r].cells + first; });
}

template <std::size_t Inputs, std::size_t Units>
void input_gradient(const auto& dz, const auto& weights, auto& dx, std::size_t rows) {
    constexpr std::size_t panel = 2 * lanes_for<cell_of<decltype(dx)>>;
    constexpr std::size_t whole = Inputs / panel * panel;
    if constexpr (whole > 0)
        for (std::size_t i = 0; i < whole; i += panel)
            input_gradient_panel<panel, Units>(dz, weights, dx, rows, i);
    if constexpr (whole < Inputs) input_gradient_panel<Inputs - whole, Units>(dz, weights, dx, rows, whole);
}

} // namespace foregone::kernels::simd

#pragma GCC diagnostic pop
