#pragma once

/// Where the forward pass ends and the backward pass begins: the rows in hand, and their loss.

#include <foregone/kernels/squared_error.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/model/activation.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// The targets of the rows that go through the network together, and what comes of them.
template <class T, std::size_t Rows, std::size_t Outputs>
struct minibatch {
    std::size_t rows = Rows;
    bool backward = true;          ///< false to measure the loss alone
    bool straight_through = false; ///< takes the slope of the output activation to be 1
    T weight = 1;                  ///< of each row in the gradient
    T loss = 0;                    ///< gains the rows' terms
    vector<T, Outputs> targets[Rows];
};

/// An activation that is z within some range, and flat outside it.
template <class Activation>
concept clamps =
    std::is_same_v<Activation, relu> || std::is_same_v<Activation, clip<Activation::low, Activation::high>>;

/// Adds up the loss, and sets `delta` to ∂loss/∂z of the last layer.
template <class Activation, class Loss, class T, std::size_t Rows, std::size_t Width>
constexpr void apply_loss(const Loss& loss, const auto& z, const auto& a, auto& delta,
                          minibatch<T, Rows, Width>& batch) {
    if constexpr (squared_error<Loss>) {
        batch.loss = kernels::add_squared_errors<Width, Rows>(batch.loss, a, batch.targets, delta, batch.rows,
                                                              batch.weight);
    } else {
        const auto& y = batch.targets;
        const std::size_t rows = batch.rows;
        const T weight = batch.weight;
        T total = batch.loss;
        if constexpr (logit_loss<Loss>)
            for (std::size_t r = 0; r < rows; ++r)
                total += loss.template row<Activation>(z[r], a[r], y[r], delta[r], weight);
        else
            for (std::size_t r = 0; r < rows; ++r)
                for (std::size_t u = 0; u < Width; ++u) {
                    const loss_term<T> term = loss.term(a[r].cells[u], y[r].cells[u]);
                    total += term.value;
                    delta[r].cells[u] = FOREGONE_UNFUSED(term.slope * weight);
                }
        batch.loss = total;
    }
    // A logit loss has given ∂loss/∂z already, and the others ∂loss/∂a.
    if constexpr (!logit_loss<Loss> && !std::is_same_v<Activation, linear>)
        if (!batch.straight_through) pull_back<Activation, Width>(z, a, delta, batch.rows);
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
