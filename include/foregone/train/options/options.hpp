#pragma once

/// The options of `train`, beside a seed, an optimiser, a loss and a schedule. Each is a type of its own, so
/// they can come in any order. The upper limits of `valid` catch negative counts, and keep products in range.

#include <foregone/data/dataset.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// Passes over the data.
struct epochs {
    std::size_t count;

    [[nodiscard]] constexpr bool valid() const { return count <= 1'000'000'000; }
};

/// Rows for each step. Unless that is all of them, they are shuffled anew in every epoch.
struct batch {
    std::size_t rows;

    [[nodiscard]] constexpr bool valid() const { return rows > 0; }
};
inline constexpr batch full_batch{SIZE_MAX};

/// Shrinks every parameter by rate·`strength` at each step, apart from the gradient, as AdamW does.
struct weight_decay {
    double strength = 0;

    [[nodiscard]] constexpr bool valid() const { return strength >= 0 && strength <= 1e6; }
};

/// Leaves layers as they are. `frozen<i>` is `model.written_layer<i>()`.
template <std::size_t... Layers>
struct frozen {};

/// Stops once the loss on other rows has not improved for `patience` epochs, and keeps the best weights.
template <class Data>
    requires data_source<Data> || any_refused<Data>
struct early_stopping {
    const Data* validation;
    std::size_t patience;

    constexpr explicit early_stopping(const Data& rows, std::size_t epochs_to_wait = 10)
        : validation(&rows), patience(epochs_to_wait) {}
    explicit early_stopping(const Data&&, std::size_t = 0) = delete;

    [[nodiscard]] constexpr bool valid() const { return patience > 0; }
};

/// Starts again from new random weights, up to `count` times, until the loss is `good_enough`, and keeps the
/// best. A start that stalls no better than an earlier one is cut short.
struct restarts {
    std::size_t count = 50;
    double good_enough = 1e-3_double;

    [[nodiscard]] constexpr bool valid() const { return count <= 1'000'000; }
};

/// Solves for the output layer instead of descending. `ridge` adds that many times the sum of its squared
/// weights to the sum of squared errors.
struct ope_prop {
    double ridge = 0;

    [[nodiscard]] constexpr bool valid() const { return ridge >= 0 && ridge <= 1e30_double; }
};

/// Set by FOREGONE_TRAIN.
struct work_in_stages {};

/// An epoch that has just ended, counted from 1.
struct progress {
    std::size_t epoch;
    std::size_t
        epochs; ///< Without `epochs{n}`, the fewest that are still possible: it grows as the loss falls.
    double loss;
    double validation_loss; ///< zero without early stopping
};

/// Calls `report` with the `progress` after each epoch.
template <class Report>
struct on_epoch {
    Report report;
};
template <class Report>
on_epoch(Report) -> on_epoch<Report>;

} // namespace foregone
