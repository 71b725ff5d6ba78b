#pragma once

/// A schedule gives the factor on the optimiser's rate for each step.

#include <foregone/kernels/unfused.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// Where a step stands in its run. Counts start at 0.
struct moment {
    std::size_t epoch;
    std::size_t step;
    std::size_t steps;
};

template <class S>
concept schedule = requires(const S& self, moment now) {
    { self.factor(now) } -> std::same_as<float>;
};

struct constant_rate {
    static constexpr float factor(moment) { return 1; }
};

/// From the full rate at the first step, in a straight line towards `last` times that rate.
struct linear_decay {
    double last = 0;

    [[nodiscard]] constexpr bool valid() const { return last >= 0 && last <= 1; }

    [[nodiscard]] constexpr float factor(moment now) const {
        const float done = static_cast<float>(now.step) / static_cast<float>(now.steps);
        return 1 - FOREGONE_UNFUSED(done * (1 - static_cast<float>(last)));
    }
};

/// Multiplies the rate by `by` after every `every` epochs.
struct step_decay {
    double by = 0.5;
    std::size_t every = 10;

    [[nodiscard]] constexpr bool valid() const { return by > 0 && by <= 1 && every > 0; }

    [[nodiscard]] constexpr float factor(moment now) const {
        float power = 1;
        auto base = static_cast<float>(by);
        for (std::size_t exponent = now.epoch / every; exponent > 0; exponent /= 2, base *= base)
            if (exponent % 2 != 0) power *= base;
        return power;
    }
};

/// A factor that rises to 1 over the first sixteenth of the `steps`. Adam's first steps move all weights at
/// the full rate, before it has seen which gradients are noise.
template <std::floating_point T>
constexpr T warm_up(std::size_t step, std::size_t steps) {
    const std::size_t length = steps / 16;
    return step < length ? static_cast<T>(step + 1) / static_cast<T>(length) : 1;
}

} // namespace foregone
