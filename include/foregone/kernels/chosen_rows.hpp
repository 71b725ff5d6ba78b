#pragma once

/// Two products that read only some rows of a matrix of `double`s. Most of the prover's coefficients are
/// zero, because most ReLUs are off.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels {

namespace chosen_rows {

/// So many registers of sums, and as many narrower ones as the rest needs.
template <std::size_t Columns, std::size_t Lanes>
[[gnu::always_inline]] inline void add_panels(const double* x, const auto& rows, const std::uint16_t* chosen,
                                              std::size_t count, double* z, std::size_t column) {
    using V = lanes<double, Lanes>;
    constexpr std::size_t across = Columns / Lanes < 12 ? Columns / Lanes : 12, panel = across * Lanes;
    if constexpr (across > 0)
        for (std::size_t p = 0; p < Columns / panel; ++p, column += panel) {
            V sums[across]{};
            for (std::size_t k = 0; k < count; ++k) {
                const double* const row = rows[chosen[k]].cells + column;
                const double factor = x[chosen[k]];
#pragma GCC unroll 12
                for (std::size_t c = 0; c < across; ++c) {
                    V weights;
                    __builtin_memcpy(&weights, row + c * Lanes, sizeof weights);
                    sums[c] += opaque(factor * weights);
                }
            }
#pragma GCC unroll 12
            for (std::size_t c = 0; c < across; ++c)
                __builtin_memcpy(z + column + c * Lanes, sums + c, sizeof(V));
        }
    if constexpr (across == 0)
        add_panels<Columns, Lanes / 2>(x, rows, chosen, count, z, column);
    else if constexpr (Columns % panel > 0)
        add_panels<Columns % panel, Lanes>(x, rows, chosen, count, z, column);
}

} // namespace chosen_rows

/// z = x·W at run time, in the order of `affine`, from the rows for which x is not zero.
template <std::size_t Rows, std::size_t Columns>
void add_chosen_rows(const double (&x)[Rows], const auto& rows, double (&z)[Columns]) {
    std::uint16_t chosen[Rows];
    std::size_t count = 0;
    for (std::size_t r = 0; r < Rows; ++r) {
        chosen[count] = static_cast<std::uint16_t>(r);
        count += x[r] != 0;
    }
    chosen_rows::add_panels<Columns, native::lanes_for<double>>(x, rows, chosen, count, z, 0);
}

/// x·row, in one order on every target: a long one as 16 partial sums.
template <std::size_t Columns>
constexpr double row_product(const double* x, const double (&row)[Columns]) {
    constexpr std::size_t block = Columns < 32 ? 1 : 16;
    double sums[block]{};
    std::size_t done = 0;
    if constexpr (block > 1)
        if (!__builtin_is_constant_evaluated())
            done = [&] {
                using V = lanes<double, native::lanes_for<double>>;
                V parts[block / lane_count<V>]{};
                for (std::size_t i = 0; i + block <= Columns; i += block)
#pragma GCC unroll 16
                    for (std::size_t c = 0; c < block; c += lane_count<V>) {
                        V a{}, b{};
                        __builtin_memcpy(&a, x + i + c, sizeof a);
                        __builtin_memcpy(&b, row + i + c, sizeof b);
                        parts[c / lane_count<V>] += opaque(a * b);
                    }
                __builtin_memcpy(sums, parts, sizeof sums);
                return Columns / block * block;
            }();
    for (; done < Columns; ++done) sums[done % block] += FOREGONE_UNFUSED(x[done] * row[done]);
    double total = 0;
    for (const double sum : sums) total += sum;
    return total;
}

} // namespace foregone::kernels
