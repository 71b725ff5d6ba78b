#pragma once

/// aᵢ = exp(zᵢ − top) / Σ exp(zⱼ − top) for one row, summed in order. The top score itself needs no
/// exponential, and so may be infinite.

#include <foregone/kernels/evaluator_folds.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::kernels {

template <std::size_t Width>
FOREGONE_INLINE constexpr auto top_score(const auto& z) {
    auto top = z.cells[0];
    for (std::size_t u = 1; u < Width; ++u) top = z.cells[u] > top ? z.cells[u] : top;
    return top;
}

/// A short row stays in one SIMD register from its scores to its probabilities.
template <std::size_t Width, class Exp, lanewise V>
FOREGONE_INLINE inline V softmax_in_register(V z) {
    auto top = z[0];
#pragma GCC unroll 16
    for (std::size_t u = 1; u < Width; ++u) top = z[u] > top ? z[u] : top;
    const V shares = z == top ? 1 : Exp::template of<V>(z - top);
    auto sum = shares[0];
#pragma GCC unroll 16
    for (std::size_t u = 1; u < Width; ++u) sum += shares[u];
    return shares / sum;
}

/// For the constant evaluator, a short row is three folds over its units `U`.
template <class Exp, class Units>
struct softmax_folds;

template <class Exp, std::size_t... U>
struct softmax_folds<Exp, std::index_sequence<U...>> {
    static constexpr void apply(const auto& z, auto& a) {
        using T = std::remove_cvref_t<decltype(a.cells[0])>;
        constexpr T one = 1;
        T top = z.cells[0];
        ((U > 0 && z.cells[U] > top ? void(top = z.cells[U]) : void()), ...);
        const T sum = (... + (a.cells[U] = z.cells[U] == top ? one : Exp::template of<T>(z.cells[U] - top)));
        [[maybe_unused]] const T stored[] = {(a.cells[U] /= sum)...};
    }
};

/// `Exp::of<V>` is the exponential for values of type `V`.
template <std::size_t Width, class Exp>
FOREGONE_INLINE constexpr void softmax(const auto& z, auto& a) {
    using V = std::remove_cvref_t<decltype(a.cells[0])>;
    if constexpr (Width > 1 && lane_count<V> == 1 && Width <= native::lanes_for<V>)
        if (!__builtin_is_constant_evaluated())
            return native::map<Width>(
                +a.cells, [](auto row) { return softmax_in_register<Width, Exp>(row); }, +z.cells);
    if constexpr (lane_count<V> == 1 && Width <= shortest_loop)
        if (__builtin_is_constant_evaluated())
            return softmax_folds<Exp, std::make_index_sequence<Width>>::apply(z, a);

    const V top = top_score<Width>(z);
    V sum{};
    if (__builtin_is_constant_evaluated()) {
        for (std::size_t u = 0; u < Width; ++u)
            sum += a.cells[u] = z.cells[u] == top ? 1 : Exp::template of<V>(z.cells[u] - top);
        for (std::size_t u = 0; u < Width; ++u) a.cells[u] /= sum;
    } else {
        const auto power = [top](auto score) {
            return score == top ? 1 : Exp::template of<decltype(score - top)>(score - top);
        };
        native::map<Width>(+a.cells, power, +z.cells);
        for (std::size_t u = 0; u < Width; ++u) sum += a.cells[u];
        native::map<Width, true>(+a.cells, [sum](auto share) { return share / sum; }, +a.cells);
    }
}

} // namespace foregone::kernels
