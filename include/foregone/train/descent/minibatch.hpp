#pragma once

/// Where the forward pass ends and the backward pass begins: the rows in hand, and their loss.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/model/activation.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// Values this large mean that training has diverged. The product of three still fits in `T`, so a pass that
/// looks at every second layer stops before anything overflows, which is an error to g++ and a silent
/// infinity to Clang.
template <std::floating_point T>
inline constexpr T runaway = sizeof(T) == 4 ? T(0x1p40) : static_cast<T>(0x1p100);

/// The rows of one pass through the network, and what comes of them.
template <class T, std::size_t Rows, std::size_t Outputs>
struct pass {
    std::size_t rows = Rows;
    bool backward = true;
    bool straight_through = false; ///< takes the slope of the output activation to be 1
    T weight = 1;                  ///< of each row in the gradient
    T loss = 0;                    ///< gains the rows' terms
    vector<T, Outputs> targets[Rows];
};

/// An activation that is z within some range, and flat outside it.
template <class Activation>
concept clamps =
    std::is_same_v<Activation, relu> || std::is_same_v<Activation, clip<Activation::low, Activation::high>>;

/// The end of the chain: adds up the loss, and sets `delta` to ∂loss/∂z of the last layer.
template <class Activation, class Loss, class T, std::size_t Rows, std::size_t Width>
constexpr void measure(const Loss& loss, const auto& z, const auto& a, auto& delta,
                       pass<T, Rows, Width>& now) {
    const auto& y = now.targets;
    const std::size_t rows = now.rows;
    const T weight = now.weight;
    T total = now.loss;
    if constexpr (logit_loss<Loss>) {
        for (std::size_t r = 0; r < rows; ++r)
            total += Loss::template row<Activation>(z[r], a[r], y[r], delta[r], weight);
    } else {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Width; ++u) {
                const loss_term<T> term = loss.term(a[r].cells[u], y[r].cells[u]);
                total += term.value;
                delta[r].cells[u] = FOREGONE_UNFUSED(term.slope * weight);
            }
        if constexpr (!std::is_same_v<Activation, linear>)
            if (!now.straight_through) pull_back<Activation, Width>(z, a, delta, rows);
    }
    now.loss = total;
}

namespace detail {

/// A `vector` without constructors. g++'s evaluator runs a loop over an array of anything that declares one.
template <class T, std::size_t Width>
struct scratch_row {
    T cells[Width];

    constexpr T& operator[](std::size_t i) { return cells[i]; }
    constexpr const T& operator[](std::size_t i) const { return cells[i]; }
};

} // namespace detail

} // namespace foregone
