#pragma once

/// The products of plain.hpp as fold expressions. The constant evaluator pays for every statement, store and
/// call, and a fold has none of those. A subscript costs it as much as a product, so the values that a fold
/// reads again and again come as a pack of function parameters, which needs none. Even the 0 in
/// `x < 0` is converted anew each time, so constants have the right type already. Clang pays for
/// `if constexpr` too, so it stays outside the loops.
///
/// g++ has two more costs. A store to a cell keeps as much memory as three products if it stands before a
/// comma, so here its value goes into a list or a comparison. And a result is copied if its left operand got
/// its type through an alias, so such operands stand on the right.

#include <foregone/kernels/lanes.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::kernels {

/// Clang refuses a longer fold.
inline constexpr std::size_t longest_fold = 256;

/// Up to this many cells, a fold over them all is cheaper than loops over rows and columns.
inline constexpr std::size_t shortest_loop = 128;

template <std::size_t First, std::size_t... K>
std::index_sequence<First + K...> shifted(std::index_sequence<K...>);

template <std::size_t First, std::size_t End>
using fold_indices = decltype(shifted<First>(
    std::make_index_sequence<(End - First < longest_fold ? End - First : longest_fold)>{}));

/// `for_each_of<K, T>...` is a pack with a `T` for each `K`.
template <std::size_t, class T>
using for_each_of = T;

/// Sums over the indices `K` from `First` to `Terms`. If they are too many for one fold, each function hands
/// its partial sums on to the next `folds`.
template <std::size_t Terms, std::size_t First = 0, class = fold_indices<First, Terms>>
struct folds;

template <std::size_t Terms, std::size_t First, std::size_t... K>
struct folds<Terms, First, std::index_sequence<K...>> {
    static constexpr bool more = First + sizeof...(K) < Terms;
    using next = folds<Terms, more ? First + longest_fold : First>;

    /// Some units of a single row, with `K` over its inputs.
    static constexpr void affine_units(const auto& x, const auto& weights, auto& z, std::size_t first,
                                       std::size_t last) {
        const cell_of<decltype(weights)> in[] = {x.cells[K]...};
        for (std::size_t u = first; u < last; ++u)
            z.cells[u] = ((First == 0 ? weights[Terms].cells[u] : z.cells[u]) + ... +
                          (weights[K].cells[u] * in[K - First]));
        if constexpr (more) next::affine_units(x, weights, z, first, last);
    }

    /// `K` runs over the inputs.
    template <std::size_t Units>
    static constexpr void affine(const auto& x, const auto& weights, auto& z, std::size_t rows) {
        using T = cell_of<decltype(z)>;
        if constexpr (Units < 4)
            for (std::size_t u = 0; u < Units; ++u)
                dots(x, z, rows, u, weights[Terms].cells[u], weights[K].cells[u]...);
        else
            affine_rows<Units, T, std::remove_cvref_t<decltype(weights[0])>>(
                x, z, rows, weights[Terms], weights[K]..., for_each_of<K, T>{}...);
        if constexpr (more) next::template affine<Units>(x, weights, z, rows);
    }

    /// Each row of `x` times one list of weights, into the first column of `z`.
    static constexpr void dot_products(const auto& x, const auto& weights, auto& z, std::size_t rows) {
        dots(x, z, rows, 0, cell_of<decltype(z)>{}, weights[K]...);
        if constexpr (more) next::dot_products(x, weights, z, rows);
    }

    /// `K` runs over the units. Adding to −0 changes nothing, not even the sign of a zero.
    template <std::size_t Inputs>
    static constexpr void input_gradient(const auto& dz, const auto& weights, auto& dx, std::size_t rows) {
        for (std::size_t i = 0; i < Inputs; ++i)
            if constexpr (Terms < 16)
                short_dots(dz, dx, rows, i, weights[i].cells[K]...);
            else
                dots(dz, dx, rows, i, -cell_of<decltype(dz)>{0}, weights[i].cells[K]...);
        if constexpr (more) next::template input_gradient<Inputs>(dz, weights, dx, rows);
    }

    /// `K` runs over the rows of the batch.
    template <std::size_t Inputs, std::size_t Units>
    static constexpr void add_weight_gradient(const auto& x, const auto& dz, auto& gradient) {
        static_assert(!more);
        using T = cell_of<decltype(gradient)>;
        if constexpr (Terms < 8)
            for (std::size_t u = 0; u < Units; ++u) add_column<Inputs>(x, gradient, u, dz[K].cells[u]...);
        else
            add_columns<Inputs, Units, T, std::remove_cvref_t<decltype(x[0])>>(dz, gradient, x[K]...,
                                                                               for_each_of<K, T>{}...);
    }

    /// a = max(a, 0), with `K` over a row. No term is true, so the fold takes them all.
    static constexpr void rectify(auto& a, std::size_t rows) {
        using T = cell_of<decltype(a)>;
        for (std::size_t r = 0; r < rows; ++r)
            void((... || (a[r].cells[K] < T{} && (a[r].cells[K] = T{}) > T{})));
        if constexpr (more) next::rectify(a, rows);
    }

    /// Multiplies `delta` by the slope of that.
    static constexpr void gate(const auto& z, auto& delta, std::size_t rows) {
        using T = cell_of<decltype(z)>;
        for (std::size_t r = 0; r < rows; ++r)
            void((... || (!(z[r].cells[K] > T{}) && (delta[r].cells[K] *= T{}) > T{})));
        if constexpr (more) next::gate(z, delta, rows);
    }

private:
    /// One column of `out`: each row of `in` times the `factors`, added to `start` or else to what is there.
    /// A long row is worth copying, to save one of its two subscripts. Clang is slow to read a `const` one.
    template <class Row, std::size_t Rows>
    static constexpr void dots(const Row (&in)[Rows], auto& out, std::size_t rows, std::size_t column,
                               auto start, auto... factors) {
        if constexpr (Terms < 8)
            for (std::size_t r = 0; r < rows; ++r)
                out[r].cells[column] = (start + ... + (in[r].cells[K] * factors));
        else
            for (std::size_t r = 0; r < rows; ++r) {
                Row row = in[r];
                out[r].cells[column] =
                    ((First == 0 ? start : out[r].cells[column]) + ... + (row.cells[K] * factors));
            }
    }

    /// The same with nothing to start from, where that addition would count.
    static constexpr void short_dots(const auto& in, auto& out, std::size_t rows, std::size_t column,
                                     auto... factors) {
        for (std::size_t r = 0; r < rows; ++r) out[r].cells[column] = (... + (in[r].cells[K] * factors));
    }

    /// With several units, it pays to fetch each row's inputs once and to copy the weights.
    template <std::size_t Units, class T, class Row>
    static constexpr void affine_rows(const auto& x, auto& z, std::size_t rows, Row bias,
                                      for_each_of<K, Row>... weights, for_each_of<K, T>... in) {
        for (std::size_t r = 0; r < rows; ++r) {
            ((in = x[r].cells[K]), ...);
            for (std::size_t u = 0; u < Units; ++u)
                z[r].cells[u] =
                    ((First == 0 ? bias.cells[u] : z[r].cells[u]) + ... + (weights.cells[u] * in));
        }
    }

    template <std::size_t Inputs>
    static constexpr void add_column(const auto& x, auto& gradient, std::size_t unit, auto... deltas) {
        for (std::size_t i = 0; i < Inputs; ++i)
            gradient[i].cells[unit] = (gradient[i].cells[unit] + ... + (x[K].cells[i] * deltas));
        gradient[Inputs].cells[unit] = (gradient[Inputs].cells[unit] + ... + deltas);
    }

    /// Behind a ReLU half of the `deltas` are zero. Skipping their terms changes no bit, as a sum that
    /// starts from +0 is never −0. Where none is zero, a plain fold is faster. A copy of each row of `x`
    /// is read three times as fast as the tile is.
    template <std::size_t Inputs, std::size_t Units, class T, class Row>
    static constexpr void add_columns(const auto& dz, auto& gradient, for_each_of<K, Row>... x,
                                      for_each_of<K, T>... deltas) {
        for (std::size_t u = 0; u < Units; ++u) {
            ((deltas = dz[K].cells[u]), ...);
            gradient[Inputs].cells[u] = (gradient[Inputs].cells[u] + ... + deltas);
            if ((... && (deltas != T{})))
                for (std::size_t i = 0; i < Inputs; ++i)
                    gradient[i].cells[u] = (gradient[i].cells[u] + ... + (x.cells[i] * deltas));
            else
                for (std::size_t i = 0; i < Inputs; ++i) {
                    T sum = gradient[i].cells[u];
                    ((deltas == T{} ? void() : void(sum += x.cells[i] * deltas)), ...);
                    gradient[i].cells[u] = sum;
                }
        }
    }
};

/// Work on all cells of a few short rows, of which `R` and `C` list the rows and the columns.
template <class Rows, class Columns>
struct cell_folds;

template <std::size_t... R, std::size_t... C>
struct cell_folds<std::index_sequence<R...>, std::index_sequence<C...>> {
    /// target −= factor·source
    template <class T>
    static constexpr void subtract_scaled(auto& target, T factor, const auto& source) {
        [[maybe_unused]] const T stored[] = {(target[R].cells[C] -= source[R].cells[C] * factor)...};
    }

    /// Whether −limit < cell < limit.
    static constexpr bool bounded(const auto& rows, auto limit) {
        const auto lowest = -limit;
        auto cell = limit;
        return (... && ((cell = rows[R].cells[C]) < limit && cell > lowest));
    }

    /// See squared_error.hpp.
    template <class T>
    static constexpr T add_squared_errors(T total, const auto& a, const auto& y, auto& delta, T weight) {
        T miss;
        [[maybe_unused]] const T stored[] = {(miss = a[R].cells[C] - y[R].cells[C], total += miss * miss,
                                              delta[R].cells[C] = (miss + miss) * weight)...};
        return total;
    }
};

template <std::size_t Width, std::size_t... K>
cell_folds<std::index_sequence<K / Width...>, std::index_sequence<K % Width...>>
    cell_folds_of(std::index_sequence<K...>);

template <std::size_t Rows, std::size_t Width>
using tile_folds = decltype(cell_folds_of<Width>(std::make_index_sequence<Rows * Width>{}));

} // namespace foregone::kernels
