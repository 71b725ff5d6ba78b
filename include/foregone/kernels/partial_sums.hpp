#pragma once

/// The order of summation in a layer that has one unit and many inputs.
///
/// SIMD lanes normally run across units, and there are none to run across here. So input i joins partial sum
/// i mod 16, the upper half of the partial sums is added to the lower until one is left, and the bias comes
/// last.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <utility>

namespace foregone::kernels {

inline constexpr std::size_t partial_sum_count = 16;

template <std::size_t Inputs, std::size_t Units>
inline constexpr bool uses_partial_sums = Units == 1 && Inputs >= partial_sum_count;

template <lanewise V>
FOREGONE_INLINE constexpr V add_partial_sums(const V (&s)[partial_sum_count]) {
    return (((s[0] + s[8]) + (s[4] + s[12])) + ((s[2] + s[10]) + (s[6] + s[14]))) +
           (((s[1] + s[9]) + (s[5] + s[13])) + ((s[3] + s[11]) + (s[7] + s[15])));
}

template <std::size_t Inputs, class = std::make_index_sequence<partial_sum_count>,
          class = std::make_index_sequence<Inputs % partial_sum_count>>
struct partial_sums;

/// `S` runs over the partial sums, and `Last` over those that get one input more. Folds suit the constant
/// evaluator and the optimiser alike.
template <std::size_t Inputs, std::size_t... S, std::size_t... Last>
struct partial_sums<Inputs, std::index_sequence<S...>, std::index_sequence<Last...>> {
    static constexpr std::size_t whole = Inputs - sizeof...(Last);

    FOREGONE_INLINE static constexpr void affine(const auto& x, const auto& weights, auto& z,
                                                 std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            cell_of<decltype(z)> sums[] = {FOREGONE_UNFUSED(x[r].cells[S] * weights[S].cells[0])...};
            for (std::size_t i = partial_sum_count; i < whole; i += partial_sum_count)
                (FOREGONE_UNFLUSHED(sums[S] += FOREGONE_UNFUSED(x[r].cells[i + S] * weights[i + S].cells[0])),
                 ...);
            (FOREGONE_UNFLUSHED(sums[Last] +=
                                FOREGONE_UNFUSED(x[r].cells[whole + Last] * weights[whole + Last].cells[0])),
             ...);
            z[r].cells[0] = add_partial_sums(sums) + weights[Inputs].cells[0];
        }
    }
};

} // namespace foregone::kernels
