#pragma once

/// The activations that turn a row of scores into probabilities. Both subtract the largest score first, which
/// changes nothing in real arithmetic and keeps every exponential at most 1.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

template <std::size_t Width>
FOREGONE_INLINE constexpr auto top_score(const auto& z) {
    auto top = z.cells[0];
    for (std::size_t u = 1; u < Width; ++u) top = z.cells[u] > top ? z.cells[u] : top;
    return top;
}

/// a = exp(z − top), and their sum. The top score itself needs no exponential, and so may be infinite.
template <std::size_t Width, class V>
FOREGONE_INLINE constexpr V exponentials(const auto& z, V top, auto& a) {
    V sum{};
    if (__builtin_is_constant_evaluated()) {
        for (std::size_t u = 0; u < Width; ++u) sum += a[u] = z[u] == top ? 1 : math::finite_exp(z[u] - top);
    } else {
        kernels::native::map<Width>(
            +a, [top](auto score) { return score == top ? 1 : math::finite_exp(score - top); }, +z);
        for (std::size_t u = 0; u < Width; ++u) sum += a[u];
    }
    return sum;
}

/// A short row stays in one SIMD register from its scores to its probabilities.
template <std::size_t Width, kernels::lanewise V>
FOREGONE_INLINE inline V softmax_in_register(V z) {
    auto top = z[0];
#pragma GCC unroll 16
    for (std::size_t u = 1; u < Width; ++u) top = z[u] > top ? z[u] : top;
    const V shares = z == top ? 1 : math::finite_exp(z - top);
    auto sum = shares[0];
#pragma GCC unroll 16
    for (std::size_t u = 1; u < Width; ++u) sum += shares[u];
    return shares / sum;
}

} // namespace detail

/// aᵢ = exp(zᵢ) / Σ exp(zⱼ)
struct softmax {
    static constexpr char name[] = "softmax";
    static constexpr bool takes_lanes = true;

    template <std::size_t Width>
    FOREGONE_INLINE static constexpr void apply(const auto& z, auto& a) {
        using V = std::remove_cvref_t<decltype(a.cells[0])>;
        if constexpr (Width > 1 && kernels::lane_count<V> == 1 && Width <= kernels::native::lanes_for<V>)
            if (!__builtin_is_constant_evaluated())
                return kernels::native::map<Width>(
                    +a.cells, [](auto row) { return detail::softmax_in_register<Width>(row); }, +z.cells);
        const auto sum = detail::exponentials<Width>(z.cells, detail::top_score<Width>(z), a.cells);
        if (__builtin_is_constant_evaluated())
            for (std::size_t u = 0; u < Width; ++u) a.cells[u] /= sum;
        else
            kernels::native::map<Width, true>(+a.cells, [sum](auto share) { return share / sum; }, +a.cells);
    }

    /// ∂zᵢ = aᵢ·(∂aᵢ − Σ aⱼ·∂aⱼ)
    template <std::size_t Width>
    static constexpr void pull_back(const auto& a, auto& delta) {
        decltype(+a.cells[0]) mean{};
        for (std::size_t u = 0; u < Width; ++u) mean += FOREGONE_UNFUSED(a.cells[u] * delta.cells[u]);
        for (std::size_t u = 0; u < Width; ++u)
            delta.cells[u] = FOREGONE_UNFUSED(a.cells[u] * (delta.cells[u] - mean));
    }
};

/// aᵢ = zᵢ − log Σ exp(zⱼ)
struct log_softmax {
    static constexpr char name[] = "log_softmax";
    static constexpr bool takes_lanes = true;

    template <std::size_t Width>
    FOREGONE_INLINE static constexpr void apply(const auto& z, auto& a) {
        const auto top = detail::top_score<Width>(z);
        decltype(+top) sum{};
        for (std::size_t u = 0; u < Width; ++u)
            sum += math::finite_exp(FOREGONE_UNFLUSHED(a.cells[u] = z.cells[u] - top));
        const auto log_sum = math::log(sum);
        for (std::size_t u = 0; u < Width; ++u) FOREGONE_UNFLUSHED(a.cells[u] -= log_sum);
    }

    /// ∂zᵢ = ∂aᵢ − exp(aᵢ)·Σ ∂aⱼ
    template <std::size_t Width>
    static constexpr void pull_back(const auto& a, auto& delta) {
        decltype(+a.cells[0]) sum{};
        for (std::size_t u = 0; u < Width; ++u) sum += delta.cells[u];
        for (std::size_t u = 0; u < Width; ++u)
            FOREGONE_UNFLUSHED(delta.cells[u] -= FOREGONE_UNFUSED(math::exp(a.cells[u]) * sum));
    }
};

} // namespace foregone
