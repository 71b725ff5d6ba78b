#pragma once

/// The losses. One of them is a sum of terms, divided by their number unless it says otherwise.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// One output's share of a loss, and its derivative by that output.
template <std::floating_point T>
struct loss_term {
    T value;
    T slope;
};

/// A loss with a term for each output a and its target y. It works after any activation.
template <class L>
concept output_loss = requires(const L& loss, float a, float y) {
    { loss.term(a, y) } -> std::same_as<loss_term<float>>;
};

/// A loss that belongs to an activation, and is taken together with it, from z. That keeps it finite where a
/// has rounded to 0 or 1. `row` gives the row's loss and writes `weight`·∂loss/∂z.
template <class L>
concept logit_loss = requires { L::template suits<linear>; };

template <class L>
concept loss_function = output_loss<L> || logit_loss<L>;

/// The kind of option that names a loss.
struct any_loss {
    template <class Given>
    static constexpr bool includes = loss_function<Given>;
};

/// Σ (a − y)², with no ½ and no mean.
struct sum_of_squares {
    template <std::floating_point T>
    static constexpr loss_term<T> term(T a, T y) {
        const T miss = a - y;
        return {FOREGONE_UNFUSED(miss * miss), miss + miss};
    }

    static constexpr std::size_t divisor(std::size_t /*rows*/, std::size_t /*outputs*/) { return 1; }
};

/// The mean of (a − y)² over rows and outputs.
struct mean_squared_error {
    template <std::floating_point T>
    static constexpr loss_term<T> term(T a, T y) {
        return sum_of_squares::term(a, y);
    }
};

template <class L>
concept squared_error = std::is_same_v<L, sum_of_squares> || std::is_same_v<L, mean_squared_error>;

/// ½·(a − y)² up to a miss of `delta`, and a straight line beyond, so that outliers pull less.
struct huber {
    double delta = 1;

    template <std::floating_point T>
    [[nodiscard]] constexpr loss_term<T> term(T a, T y) const {
        const T miss = a - y;
        const T reach = static_cast<T>(delta);
        const T slope = miss > reach ? reach : miss < -reach ? -reach : miss;
        return {FOREGONE_UNFUSED(slope * (miss - FOREGONE_UNFUSED(slope / 2))), slope};
    }
};

/// The mean of −y·log a − (1 − y)·log(1 − a) after a sigmoid, which is max(z, 0) − z·y + log(1 + e^−|z|).
struct log_loss {
    template <class Activation>
    static constexpr bool suits = std::is_same_v<Activation, sigmoid>;

    template <class Activation, class T, std::size_t Width>
    static constexpr T row(const auto& z, const auto& a, const vector<T, Width>& y, auto& dz, T weight) {
        T loss = 0;
        for (std::size_t u = 0; u < Width; ++u) {
            const T logit = z.cells[u];
            loss += FOREGONE_UNFUSED(logit * (logit > 0 ? 1 - y.cells[u] : -y.cells[u])) +
                    math::log1p(math::exp(logit > 0 ? -logit : logit));
            dz.cells[u] = FOREGONE_UNFUSED(weight * (a.cells[u] - y.cells[u]));
        }
        return loss;
    }
};

/// The mean over rows of −Σ y·log p, for the probabilities p of a softmax and targets that add up to 1.
struct cross_entropy {
    template <class Activation>
    static constexpr bool suits =
        std::is_same_v<Activation, softmax> || std::is_same_v<Activation, log_softmax>;

    /// Well above 10⁻³⁸, below which a `float` loses digits.
    template <class T>
    static constexpr T tiny = T(1e-30L);

    template <class Activation, class T, std::size_t Width>
    static constexpr T row(const auto& z, const auto& a, const vector<T, Width>& y, auto& dz, T weight) {
        T loss{};
        for (std::size_t u = 0; u < Width; ++u) {
            const T given = a.cells[u], wanted = y.cells[u];
            if constexpr (std::is_same_v<Activation, log_softmax>) {
                dz.cells[u] = FOREGONE_UNFUSED(weight * (math::exp(given) - wanted));
                if (wanted != T{}) loss -= FOREGONE_UNFUSED(wanted * given);
            } else {
                dz.cells[u] = FOREGONE_UNFUSED((given - wanted) * weight);
                if (wanted != T{})
                    loss -= FOREGONE_UNFUSED(wanted * (given > tiny<T> ? math::log_of_positive(given)
                                                                       : log_of_tiny<Width>(z, a, u)));
            }
        }
        return loss;
    }

    /// The largest p is at least 1/n, so its logarithm is safe, and every other log p differs from it as z
    /// does.
    template <std::size_t Width>
    static constexpr auto log_of_tiny(const auto& z, const auto& p, std::size_t unit) {
        return math::log(detail::top_score<Width>(p)) + (z[unit] - detail::top_score<Width>(z));
    }

    static constexpr std::size_t divisor(std::size_t rows, std::size_t /*outputs*/) { return rows; }
};

template <class Loss, class Activation>
concept loss_for = output_loss<Loss> || Loss::template suits<Activation>;

/// The loss that an output activation calls for.
template <class Activation>
using natural_loss = std::conditional_t<
    log_loss::suits<Activation>, log_loss,
    std::conditional_t<cross_entropy::suits<Activation>, cross_entropy, mean_squared_error>>;

/// What the sum of a loss's terms is divided by.
template <loss_function Loss>
constexpr std::size_t loss_divisor(std::size_t rows, std::size_t outputs) {
    if constexpr (requires { Loss::divisor(rows, outputs); })
        return Loss::divisor(rows, outputs);
    else
        return rows * outputs;
}

/// The sum of one row's terms, for the z and a of the last layer.
template <class Activation, loss_function Loss, class T, std::size_t Width>
constexpr T row_loss(const Loss& loss, const vector<T, Width>& z, const vector<T, Width>& a,
                     const vector<T, Width>& y) {
    T sum = 0;
    if constexpr (logit_loss<Loss>) {
        vector<T, Width> unused_gradient;
        sum += Loss::template row<Activation>(z, a, y, unused_gradient, T{1});
    } else {
        for (std::size_t u = 0; u < Width; ++u) sum += loss.term(a.cells[u], y.cells[u]).value;
    }
    return sum;
}

FOREGONE_MISTAKE(loss_does_not_suit_output, "log_loss needs a sigmoid output, and cross_entropy a softmax or "
                                            "log_softmax; change the last activation, or leave the loss out");

} // namespace foregone
