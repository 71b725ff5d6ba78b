#pragma once

/// Weighted least squares, one row at a time, in fixed memory.
///
/// Each row is rotated into a triangular factor by Givens rotations, in Gentleman's form that needs no square
/// roots: R = √D·U, with U unit upper triangular. The normal equations, which would square the condition
/// number, are never formed. With the constant 1 as the first column, the first rotation centres all the
/// others.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/vector.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// Minimises Σ weight·|y − x·θ|² for `Sides` right-hand sides at once.
template <std::floating_point T, std::size_t Unknowns, std::size_t Sides = 1>
struct least_squares {
    /// x, then y.
    using equation = vector<T, Unknowns + Sides>;

    vector<T, Unknowns> pivots{};                  ///< D
    matrix<T, Unknowns, Unknowns + Sides> upper{}; ///< U without its diagonal, then the rotated y

    /// Takes in a row whose columns before `first` are zero.
    constexpr void add(equation row, T weight = 1, std::size_t first = 0) {
        for (std::size_t i = first; i < Unknowns && weight != 0; ++i) {
            const T x = row.cells[i];
            const T gain = FOREGONE_UNFUSED(weight * x * x);
            if (gain < kernels::float_format<T>::smallest_normal) continue;
            const T pivot = pivots.cells[i] + gain;
            const T cosine = pivots.cells[i] / pivot;
            const T sine = weight * x / pivot;
            pivots.cells[i] = pivot;
            weight *= cosine;

            // The two updates are equal in real arithmetic. The first stays accurate over many rows, as the
            // cosine nears 1, and the second when one row outweighs all before it.
            const bool slight = cosine > T(0.5);
            equation factor = upper.rows[i];
            for (std::size_t k = i + 1; k < Unknowns + Sides; ++k) {
                const T before = row.cells[k];
                row.cells[k] -= FOREGONE_UNFUSED(x * factor.cells[k]);
                factor.cells[k] =
                    slight ? factor.cells[k] + FOREGONE_UNFUSED(sine * row.cells[k])
                           : FOREGONE_UNFUSED(cosine * factor.cells[k]) + FOREGONE_UNFUSED(sine * before);
            }
            upper.rows[i] = factor;
        }
    }

    /// Adds weight·|θ − towards|² for one unknown. It must come before any row.
    constexpr void pull(std::size_t unknown, T weight, const vector<T, Sides>& towards) {
        pivots[unknown] = weight;
        for (std::size_t s = 0; s < Sides; ++s) upper(unknown, Unknowns + s) = towards[s];
    }

    /// Drops a column that earlier ones explain, up to the `precision` of the data, so that its unknown is
    /// zero. What its row of the factor knew about later columns goes back in. Call it for each column in
    /// order. True if that took a rotation.
    constexpr bool drop_if_dependent(std::size_t column, T precision) {
        if (pivots[column] == 0) return false;
        const auto part = [&](std::size_t i) {
            return FOREGONE_UNFUSED(pivots.cells[i] * upper.rows[i].cells[column] *
                                    upper.rows[i].cells[column]);
        };
        T variation = 0;
        for (std::size_t i = 1; i < column; ++i) variation += part(i);
        const T noise =
            FOREGONE_UNFUSED(4 * (column > 0 ? part(0) : 0)) + FOREGONE_UNFUSED(65'536 * variation);
        if (pivots[column] > noise * precision * precision) return false;
        hand_over(*this, column, column + 1);
        return true;
    }

    /// A row of the factor is itself a weighted equation, so it can be taken out and added to another
    /// problem.
    constexpr void move_row_to(least_squares& other, std::size_t row) { hand_over(other, row, row); }

    /// θ, by back substitution. U has a unit diagonal, so nothing is divided.
    [[nodiscard]] constexpr matrix<T, Unknowns, Sides> solve() const {
        matrix<T, Unknowns, Sides> theta{};
        for (std::size_t i = Unknowns; i-- > 0;)
            for (std::size_t s = 0; s < Sides; ++s) {
                T value = upper.rows[i].cells[Unknowns + s];
                for (std::size_t k = i + 1; k < Unknowns; ++k)
                    value -= FOREGONE_UNFUSED(upper.rows[i].cells[k] * theta.rows[k].cells[s]);
                theta.rows[i].cells[s] = value;
            }
        return theta;
    }

    /// How much lower the sum of squares is at the solution than at θ = 0.
    [[nodiscard]] constexpr T explained() const {
        T total = 0;
        for (std::size_t i = 0; i < Unknowns; ++i)
            for (std::size_t s = 0; s < Sides; ++s)
                total += FOREGONE_UNFUSED(pivots[i] * upper(i, Unknowns + s) * upper(i, Unknowns + s));
        return total;
    }

private:
    constexpr void hand_over(least_squares& receiver, std::size_t row, std::size_t first) {
        equation taken = upper[row];
        taken[row] = 1;
        const T weight = pivots[row];
        upper[row] = {};
        pivots[row] = 0;
        receiver.add(taken, weight, first);
    }
};

} // namespace foregone
