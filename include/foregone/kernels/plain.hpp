#pragma once

/// The three products of a dense layer as plain loops. They define the order of summation: every other
/// kernel gives the same bits.
///
/// A kernel takes arrays of rows, and a row is anything with `cells`. `weights` has a row for each input and
/// a last one for the bias. Only the first `rows` rows of a batch are used.

#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>

namespace foregone::kernels::plain {

/// How many `T`s these kernels work on at once.
template <class T>
inline constexpr std::size_t lanes_for = 1;

/// out[c] = function(in[c]...) for `Width` cells. `out` may be one of the inputs. Other kernels call the
/// function with lanes, and a `Brief` one is so short that they may repeat it for every cell.
template <std::size_t Width, bool Brief = false, class T>
constexpr void map(T* out, const auto& function, const auto*... in) {
    for (std::size_t c = 0; c < Width; ++c)
        out[c] = FOREGONE_UNFLUSHED(function(FOREGONE_UNFLUSHED(in[c])...));
}

template <std::size_t Width, class T>
constexpr void copy(T* to, const T* from) {
    for (std::size_t c = 0; c < Width; ++c) to[c] = from[c];
}

/// Rows that lie on a grid, so many cells apart.
template <class T>
struct grid_rows {
    const T* first;
    std::size_t down, across;

    [[nodiscard]] FOREGONE_INLINE constexpr const T* at(std::size_t j, std::size_t k) const {
        return first + j * down + k * across;
    }
};

struct grid_size {
    std::size_t down, across;
};

/// out = start, and then out[c] = function(out[c], row[c]...) for each place of a grid in turn.
template <std::size_t Width, class T>
constexpr void fold_rows(T* out, const T* start, const auto& function, grid_size size, auto... rows) {
    plain::copy<Width>(out, start);
    for (std::size_t j = 0; j < size.down; ++j)
        for (std::size_t k = 0; k < size.across; ++k) plain::map<Width>(out, function, out, rows.at(j, k)...);
}

/// Between `lanes_for<T>` rows that lie one after another, and one value for each column with a row in each
/// lane. With one lane that is a copy.
template <class T, std::size_t Columns>
constexpr void rows_to_lanes(const T* from, T (&to)[Columns]) {
    for (std::size_t c = 0; c < Columns; ++c) to[c] = from[c];
}
template <class T, std::size_t Columns>
constexpr void lanes_to_rows(const T (&from)[Columns], T* to) {
    for (std::size_t c = 0; c < Columns; ++c) to[c] = from[c];
}

/// Units `first` up to `last` of z = x·W + b, for one row.
template <std::size_t Inputs>
[[gnu::always_inline]] constexpr void affine_units(const auto& x, const auto& weights, auto& z,
                                                   std::size_t first, std::size_t last) {
    for (std::size_t u = first; u < last; ++u) {
        auto sum = weights[Inputs].cells[u];
        for (std::size_t i = 0; i < Inputs; ++i)
            FOREGONE_UNFLUSHED(sum += FOREGONE_UNFUSED(x.cells[i] * weights[i].cells[u]));
        z.cells[u] = sum;
    }
}

/// z = x·W + b
template <std::size_t Inputs, std::size_t Units>
constexpr void affine(const auto& x, const auto& weights, auto& z, std::size_t rows) {
    if constexpr (uses_partial_sums<Inputs, Units>)
        partial_sums<Inputs>::affine(x, weights, z, rows);
    else
        for (std::size_t r = 0; r < rows; ++r) plain::affine_units<Inputs>(x[r], weights, z[r], 0, Units);
}

/// z += x·W, for `Columns` of a W that has `Units`.
template <std::size_t Inputs, std::size_t Columns, std::size_t Units, class T>
constexpr void add_row_product(const T* x, const T* weights, T* z) {
    for (std::size_t u = 0; u < Columns; ++u) {
        T sum = z[u];
        for (std::size_t i = 0; i < Inputs; ++i)
            FOREGONE_UNFLUSHED(sum += FOREGONE_UNFUSED(x[i] * weights[i * Units + u]));
        z[u] = sum;
    }
}

/// ∂W += xᵀ·∂z and ∂b += Σ ∂z, a row at a time, so that it does not matter how a batch is cut up.
template <std::size_t Inputs, std::size_t Units>
constexpr void add_weight_gradient(const auto& x, const auto& dz, auto& gradient, std::size_t rows) {
    for (std::size_t r = 0; r < rows; ++r)
        for (std::size_t u = 0; u < Units; ++u) {
            for (std::size_t i = 0; i < Inputs; ++i)
                FOREGONE_UNFLUSHED(gradient[i].cells[u] += FOREGONE_UNFUSED(x[r].cells[i] * dz[r].cells[u]));
            FOREGONE_UNFLUSHED(gradient[Inputs].cells[u] += dz[r].cells[u]);
        }
}

/// ∂x = ∂z·Wᵀ
template <std::size_t Inputs, std::size_t Units>
constexpr void input_gradient(const auto& dz, const auto& weights, auto& dx, std::size_t rows) {
    for (std::size_t r = 0; r < rows; ++r)
        for (std::size_t i = 0; i < Inputs; ++i) {
            auto sum = FOREGONE_UNFUSED(dz[r].cells[0] * weights[i].cells[0]);
            for (std::size_t u = 1; u < Units; ++u)
                FOREGONE_UNFLUSHED(sum += FOREGONE_UNFUSED(dz[r].cells[u] * weights[i].cells[u]));
            dx[r].cells[i] = sum;
        }
}

} // namespace foregone::kernels::plain
