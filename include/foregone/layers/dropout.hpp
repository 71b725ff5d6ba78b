#pragma once

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/identity.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// z = x, except while an optimiser runs.
template <class T, class Shape, real Rate>
struct dropout_layer : identity_layer<T, Shape, linear> {
    /// Sets each cell to zero with the probability `Rate`, and raises the others to keep the mean.
    static constexpr void perturb(auto& row, random_source& random) {
        constexpr auto dropped = static_cast<std::uint32_t>(Rate.value * 0x1p16);
        constexpr auto gain = static_cast<T>(0x1p16 / (0x1p16 - double{dropped}));
        std::uint64_t bits = 0;
        for (std::size_t u = 0; u < Shape::size; ++u, bits >>= 16) {
            if (u % 4 == 0) bits = random.bits();
            row.cells[u] = FOREGONE_UNFUSED(row.cells[u] * ((bits & 0xffff) < dropped ? 0 : gain));
        }
    }
};

FOREGONE_MISTAKE(wrong_dropout_rate, "dropout takes the share to drop, from 0 up to but not including 1");

/// Training drops this share of the signal at random, so that no unit can rely on another.
template <real Rate>
struct dropout {
    template <class Shape>
    using mistake = unless<(Rate.value >= 0 && Rate.value < 1), wrong_dropout_rate<dropout>>;

    template <class T, class Shape>
    using layer = dropout_layer<T, Shape, Rate>;
};

} // namespace foregone
