#pragma once

/// The three products of a dense layer, which plain.hpp defines. At run time each is the target's `native`
/// kernel, and in constant evaluation the form that runs fastest there for its shape.

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/evaluator_lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/partial_sums.hpp>
#include <foregone/kernels/plain.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::kernels {

/// The evaluator reads an array far more cheaply than it follows a pointer, and a batch is read once for each
/// unit.
template <class T, std::size_t Width, std::size_t Rows>
struct copied_rows {
    struct row {
        T cells[Width];
    } rows[Rows]{};

    constexpr copied_rows(const auto& views, std::size_t count) {
        for (std::size_t r = 0; r < count; ++r)
            for (std::size_t i = 0; i < Width; ++i) rows[r].cells[i] = views[r].cells[i];
    }
};

/// Packing rows into vectors pays once they are a few lanes wide and there is a batch to use them on.
template <std::size_t Rows, std::size_t Terms, std::size_t Width>
inline constexpr bool by_rows = evaluator_likes_lanes && Rows > 1 && Width > 4 &&
                                (Width <= longest_fold) && Terms < longest_fold;

/// Without optimisation, g++ drops what only the evaluator runs if the test for that is not negated.
template <std::size_t Inputs, std::size_t Units, class Row, std::size_t Rows>
FOREGONE_INLINE_FOR_SIZE constexpr void affine(const Row (&x)[Rows], const auto& weights, auto& z,
                                               std::size_t rows) {
    if constexpr (std::is_floating_point_v<cell_of<decltype(z)>>) // Lanes exist at run time only.
        if (__builtin_is_constant_evaluated()) {
            if constexpr (Rows > 1 && std::is_pointer_v<decltype(Row::cells)>)
                affine<Inputs, Units>(copied_rows<cell_of<decltype(z)>, Inputs, Rows>{x, rows}.rows, weights,
                                      z, rows);
            else if constexpr (uses_partial_sums<Inputs, Units>)
                partial_sums<Inputs>::affine(x, weights, z, rows);
            else if constexpr (by_rows<Rows, Inputs, Units>)
                row_folds<cell_of<decltype(z)>, Inputs, Units>::affine(x, weights, z, rows);
            else if constexpr (Rows > 1)
                folds<Inputs>::template affine<Units>(x, weights, z, rows);
            else if (rows == 1)
                folds<Inputs>::affine_units(x[0], weights, z[0], 0, Units);
            return;
        }
    native::affine<Inputs, Units>(x, weights, z, rows);
}

template <std::size_t Inputs>
constexpr void affine_units(const auto& x, const auto& weights, auto& z, std::size_t first,
                            std::size_t last) {
    if (__builtin_is_constant_evaluated())
        folds<Inputs>::affine_units(x, weights, z, first, last);
    else
        plain::affine_units<Inputs>(x, weights, z, first, last);
}

/// A fold needs its length at compile time, so a batch that is not full takes the plain loops.
template <std::size_t Inputs, std::size_t Units, class Row, std::size_t Rows>
constexpr void add_weight_gradient(const Row (&x)[Rows], const auto& dz, auto& gradient, std::size_t rows) {
    if (!__builtin_is_constant_evaluated())
        native::add_weight_gradient<Inputs, Units>(x, dz, gradient, rows);
    else if (rows < Rows || Rows >= longest_fold)
        plain::add_weight_gradient<Inputs, Units>(x, dz, gradient, rows);
    else if constexpr (by_rows<Rows, Rows, Units>)
        row_folds<cell_of<decltype(dz)>, Rows, Units>::template add_weight_gradient<Inputs>(x, dz, gradient);
    else if constexpr (Units > 1 && by_rows<Rows, Rows, Inputs>)
        row_folds<cell_of<decltype(dz)>, Rows, Inputs>::template add_weight_gradient_across<Units>(x, dz,
                                                                                                   gradient);
    else if constexpr (Rows < longest_fold)
        folds<Rows>::template add_weight_gradient<Inputs, Units>(x, dz, gradient);
}

template <std::size_t Inputs, std::size_t Units, class Row, std::size_t Rows>
constexpr void input_gradient(const Row (&dz)[Rows], const auto& weights, auto& dx, std::size_t rows) {
    if (!__builtin_is_constant_evaluated())
        native::input_gradient<Inputs, Units>(dz, weights, dx, rows);
    else if constexpr (by_rows<Rows, Units, Inputs>)
        row_folds<cell_of<decltype(dz)>, Units, Inputs>::input_gradient(dz, weights, dx, rows);
    else
        folds<Units>::template input_gradient<Inputs>(dz, weights, dx, rows);
}

} // namespace foregone::kernels
