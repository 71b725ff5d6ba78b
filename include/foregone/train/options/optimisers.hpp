#pragma once

/// An optimiser works on one layer's matrix of parameters at a time. `init` gives its state for
/// them, such as a momentum, and `update` moves them, at the rate that the schedule has made of its own
/// `rate`.

#include <foregone/kernels/adam.hpp>
#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/support/real.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

template <class O>
concept optimiser =
    requires(const O& self, matrix<float, 1, 1>& parameters, const matrix<float, 1, 1>& gradient,
             decltype(self.init(parameters))& state, float rate) {
        { self.rate } -> std::convertible_to<double>;
        self.update(parameters, gradient, state, rate);
    };

/// Gradient descent: v ← momentum·v + g, then θ ← θ − rate·v.
struct sgd {
    double rate = 0.01_double;
    double momentum = 0;

    [[nodiscard]] constexpr bool valid() const { return momentum >= 0 && momentum < 1; }

    template <class T, std::size_t Rows, std::size_t Columns>
    static constexpr matrix<T, Rows, Columns> init(const matrix<T, Rows, Columns>&) {
        return {};
    }

    template <class T, std::size_t Rows, std::size_t Columns>
    constexpr void update(matrix<T, Rows, Columns>& parameters, const matrix<T, Rows, Columns>& gradient,
                          matrix<T, Rows, Columns>& velocity, T scheduled_rate) const {
        const T kept = static_cast<T>(momentum);
        if (kept != T{})
            kernels::change_cells(
                velocity.rows, [=](auto v, auto g) { return FOREGONE_UNFUSED(kept * v) + g; }, gradient.rows);
        kernels::subtract_scaled(parameters.rows, scheduled_rate,
                                 kept != T{} ? velocity.rows : gradient.rows);
    }
};

/// Kingma and Ba's Adam: θ ← θ − rate·m̂ / (√v̂ + ε), for running means m of g and v of g². The hats, which
/// undo the means' start at zero, are the same for every parameter, so they go into the rate and ε.
struct adam {
    double rate = 0.01_double;
    double beta1 = 0.9_double;
    double beta2 = 0.999_double;
    double epsilon = 1e-8_double;

    /// In a `float`, a gain 1 − β₂ must still move a mean, and ε must not round to zero.
    [[nodiscard]] constexpr bool valid() const {
        return beta1 >= 0 && beta1 < 1 && beta2 >= 0 && beta2 <= 0.999'999_double && epsilon >= 1e-30_double;
    }

    template <class T, std::size_t Rows, std::size_t Columns>
    struct moments {
        matrix<T, Rows, Columns> mean{};
        matrix<T, Rows, Columns> square{};
        T mean_weight = 0;   ///< 1 − β₁ᵗ
        T square_weight = 0; ///< 1 − β₂ᵗ
    };

    template <class T, std::size_t Rows, std::size_t Columns>
    static constexpr moments<T, Rows, Columns> init(const matrix<T, Rows, Columns>&) {
        return {};
    }

    template <class T, std::size_t Rows, std::size_t Columns>
    constexpr void update(matrix<T, Rows, Columns>& parameters, const matrix<T, Rows, Columns>& gradient,
                          moments<T, Rows, Columns>& state, T scheduled_rate) const {
        const T mean_gain = static_cast<T>(1 - beta1);
        const T square_gain = static_cast<T>(1 - beta2);
        state.mean_weight += FOREGONE_UNFUSED(mean_gain * (1 - state.mean_weight));
        state.square_weight += FOREGONE_UNFUSED(square_gain * (1 - state.square_weight));
        const T correction = math::sqrt(state.square_weight);
        const T corrected_rate = scheduled_rate * correction / state.mean_weight;
        const T corrected_epsilon = FOREGONE_UNFUSED(static_cast<T>(epsilon) * correction);
        kernels::adam_step(parameters.rows, state.mean.rows, state.square.rows, gradient.rows, mean_gain,
                           square_gain, corrected_rate, corrected_epsilon);
    }
};

} // namespace foregone
