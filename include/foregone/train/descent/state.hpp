#pragma once

/// All that gradient descent carries from one slice to the next.

#include <foregone/kernels/bounded.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/shuffle.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/train/descent/step.hpp>
#include <foregone/train/options/hyperparameters.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// The lowest value so far, and for how many offers it has stood.
template <std::floating_point T>
struct record {
    T lowest = 0;
    bool empty = true;
    std::size_t stale = 0;

    /// A value must be lower by a `share` of the record to count.
    [[nodiscard]] constexpr bool beaten_by(T value, T share) const {
        return empty || value < lowest * (1 - share);
    }

    constexpr bool offer(T value, T share) {
        const bool beaten = beaten_by(value, share);
        *this = beaten ? record{value, false, 0} : record{lowest, false, stale + 1};
        return beaten;
    }
};

/// The losses of the epochs that ended in one slice. A whole history would be copied into every slice.
template <std::floating_point T>
struct slice_log {
    static constexpr std::size_t capacity = kernels::tile_rows * 16;

    std::size_t attempt = 0;
    std::size_t first_epoch = 0;
    std::size_t count = 0;
    T losses[capacity]{};
};

enum class descent_phase { sample_before, learn, validate, sample_after, done };

template <float_network Model, class Recipe>
struct descent_state {
    using T = typename Model::scalar;

    descent_phase phase = descent_phase::sample_before;
    std::size_t row = 0; ///< of the sample, the epoch or the validation rows
    std::size_t epoch = 0;
    T open_loss = 0;  ///< the terms of this batch, sample or validation so far
    T epoch_loss = 0; ///< the terms of this epoch's finished batches
    T loss = 0;       ///< of the last epoch

    /// Losses for each row of the sample before the first step: that of the start weights, and the higher of
    /// that and 1 + Σy², which is about what a model that knows nothing would have.
    T start_loss = 0, poor_loss = 0;
    T rate_share = 1; ///< see fine_tuning.hpp

    training_status status;
    random_source random{seed{}};
    shuffle order{1, random};
    trainees<typename Recipe::backward, typename Recipe::method_type> layers;
    slice_log<T> log;
    record<T> lowest, lowest_validation;

    std::size_t attempt = 0, all_epochs = 0;
    std::conditional_t<Recipe::retries, vector<T, Model::outputs>, not_given> output_bias{};
    record<T> best_attempt;
    std::conditional_t<Recipe::retries, Model, not_given> champion{};
    std::size_t champion_attempt = 0, champion_epochs = 0;

    constexpr void enter(descent_phase next) {
        phase = next;
        row = 0;
        open_loss = 0;
    }
};

} // namespace foregone
