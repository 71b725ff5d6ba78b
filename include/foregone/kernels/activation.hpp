#pragma once

/// An element-wise activation over a batch of rows: on SIMD registers where it is written for them, as a fold
/// for a ReLU in the constant evaluator, where a call costs more than a ReLU does, and otherwise in a plain
/// loop.

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/row_view.hpp>
#include <foregone/kernels/unfused.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

struct relu;

namespace kernels {

/// An activation that treats each unit alone: `value(z)` is a, and `slope(z, a)` is ∂a/∂z.
template <class A>
concept elementwise = requires(float z, float a) {
    { A::value(z) } -> std::same_as<float>;
    { A::slope(z, a) } -> std::same_as<float>;
};

/// A layer or an activation that declares `takes_lanes`: its code is written for `lanewise` values, so it may
/// be handed SIMD registers. Any other gets scalars.
template <class Part>
concept lane_ready =
    requires { requires Part::takes_lanes; } && (!elementwise<Part> || requires(lanes<float, 4> z) {
        Part::value(z); // one that is derived from another may have inherited the claim alone
        Part::slope(z, z);
    });

/// Its functions are short enough to repeat for every cell.
template <class Activation>
concept piecewise_linear = requires { requires Activation::piecewise_linear; };

/// A fold costs compile time for each of its terms, so an image goes through one fold many times. The last
/// part overlaps the one before it, which does no harm to a ReLU.
template <std::size_t Width>
using part_folds = folds<(Width < longest_fold ? Width : longest_fold)>;

template <std::size_t Width>
constexpr std::size_t start_of_part(std::size_t first) {
    return first + longest_fold < Width ? first : Width - longest_fold;
}

template <std::size_t Width>
[[gnu::always_inline]] constexpr void rectify(auto& a, std::size_t rows) {
    if constexpr (Width <= 4 * longest_fold)
        folds<Width>::rectify(a, rows);
    else
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t first = 0; first < Width; first += longest_fold) {
                row_view<cell_of<decltype(a)>> part[1]{{a[r].cells + start_of_part<Width>(first)}};
                part_folds<Width>::rectify(part, 1);
            }
}

template <std::size_t Width>
[[gnu::always_inline]] constexpr void gate(const auto& z, auto& delta, std::size_t rows) {
    using cell = cell_of<decltype(delta)>;
    if constexpr (Width <= 4 * longest_fold)
        folds<Width>::gate(z, delta, rows);
    else
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t first = 0; first < Width; first += longest_fold) {
                const row_view<const cell> sums[1]{{z[r].cells + start_of_part<Width>(first)}};
                row_view<cell> changes[1]{{delta[r].cells + start_of_part<Width>(first)}};
                part_folds<Width>::gate(sums, changes, 1);
            }
}

/// a = value(z) for the first `rows` rows. `z` and `a` may be the same rows.
template <elementwise Activation, std::size_t Width>
[[gnu::always_inline]] constexpr void activate(const auto& z, auto& a, std::size_t rows) {
    if constexpr (lane_ready<Activation>)
        if (!__builtin_is_constant_evaluated()) {
            for (std::size_t r = 0; r < rows; ++r)
                native::map<Width, piecewise_linear<Activation>>(
                    +a[r].cells, [](auto sum) { return Activation::value(sum); }, +z[r].cells);
            return;
        }
    if constexpr (std::is_same_v<Activation, relu> && std::is_floating_point_v<cell_of<decltype(a)>>)
        if (&z[0].cells[0] == &a[0].cells[0]) return rectify<Width>(a, rows);
    for (std::size_t r = 0; r < rows; ++r)
        for (std::size_t u = 0; u < Width; ++u) a[r].cells[u] = Activation::value(z[r].cells[u]);
}

/// delta = delta·slope(z, a)
template <elementwise Activation, std::size_t Width>
constexpr void pull_back(const auto& z, const auto& a, auto& delta, std::size_t rows) {
    if constexpr (lane_ready<Activation>)
        if (!__builtin_is_constant_evaluated()) {
            const auto chain_rule = [](auto change, auto sum, auto value) {
                return opaque(change * Activation::slope(sum, value));
            };
            for (std::size_t r = 0; r < rows; ++r)
                native::map<Width>(+delta[r].cells, chain_rule, +delta[r].cells, +z[r].cells, +a[r].cells);
            return;
        }
    if constexpr (std::is_same_v<Activation, relu>)
        gate<Width>(z, delta, rows);
    else
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Width; ++u)
                delta[r].cells[u] =
                    FOREGONE_UNFUSED(delta[r].cells[u] * Activation::slope(z[r].cells[u], a[r].cells[u]));
}

} // namespace kernels

} // namespace foregone
