#pragma once

/// The activations that turn a row of scores into probabilities. Both subtract the largest score first, which
/// changes nothing in real arithmetic and keeps every exponential at most 1.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/softmax.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>

#include <cstddef>

namespace foregone {

namespace detail {

/// The kernels come before `math`, so they are handed its function. A wrapper would cost the evaluator a
/// call.
struct softmax_exponential {
    template <class V>
    static constexpr V (*of)(V) = math::finite_exp<V>;
};

using kernels::top_score;

} // namespace detail

/// aᵢ = exp(zᵢ) / Σ exp(zⱼ)
struct softmax {
    static constexpr char name[] = "softmax";
    static constexpr bool takes_lanes = true;

    template <std::size_t Width>
    FOREGONE_INLINE static constexpr void apply(const auto& z, auto& a) {
        kernels::softmax<Width, detail::softmax_exponential>(z, a);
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
