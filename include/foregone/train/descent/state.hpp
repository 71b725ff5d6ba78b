#pragma once

/// All that gradient descent carries from one slice to the next.

#include <foregone/kernels/bounded.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/shuffle.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/train/descent/penalty.hpp>
#include <foregone/train/descent/settling.hpp>
#include <foregone/train/descent/step.hpp>
#include <foregone/train/options/hyperparameters.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// The lowest loss so far, and for how many updates it has stood.
template <std::floating_point T>
struct best_loss {
    T value = 0;
    bool empty = true;
    std::size_t age = 0;

    /// To count, a loss must be lower by the share `tolerance`.
    [[nodiscard]] constexpr bool improved_by(T loss, T tolerance = 0) const {
        return empty || loss < value * (1 - tolerance);
    }

    /// True if `loss` is the new best.
    constexpr bool update(T loss, T tolerance = 0) {
        const bool improved = improved_by(loss, tolerance);
        *this = improved ? best_loss{loss, false, 0} : best_loss{value, false, age + 1};
        return improved;
    }
};

/// The losses of the epochs that ended in one slice, for `loss_history`. A whole history would be copied into
/// every slice. A full log ends the slice; it holds 512 on a host, and 32 on a chip, where it is only
/// ballast.
template <std::floating_point T>
struct loss_log {
    static constexpr std::size_t capacity = kernels::tile_rows * 16;

    std::size_t run = 0;
    std::size_t first_epoch = 0;
    std::size_t count = 0;
    T losses[capacity]{};
};

enum class descent_phase { initial_loss, train, validation_loss, final_loss, done };

/// The loss that descent minimises.
template <float_network Model, class Settings>
struct objective_for : std::type_identity<typename Settings::loss_type> {};

template <float_network Model, class Settings>
    requires Settings::weighs_classes
struct objective_for<Model, Settings>
    : std::type_identity<
          weighted_loss<typename Settings::loss_type, typename Model::scalar, Model::outputs>> {};

/// A *run* goes from one set of start weights to the last epoch. With `restarts` there are several.
template <float_network Model, class Settings>
struct descent_state {
    using T = typename Model::scalar;

    template <class Member>
    using for_restarts = std::conditional_t<Settings::may_restart, Member, not_given>;

    template <class Member>
    using for_settling = std::conditional_t<Settings::settles, Member, not_given>;
    using objective_type = typename objective_for<Model, Settings>::type;

    /// What is fixed once the targets have been seen.
    objective_type minimised{};
    std::size_t rows = 1, batch_rows = 1, steps_per_epoch = 1;
    std::conditional_t<Settings::settles && Settings::classifies, vector<double, Model::outputs>, not_given>
        shares{};
    for_settling<target_summary> targets{};
    for_settling<weight_penalty> penalty{};

    descent_phase phase = descent_phase::initial_loss;
    std::size_t row = 0; ///< of the sample, the epoch or the validation rows
    std::size_t epoch = 0;
    T partial_loss = 0; ///< the terms of this batch, sample or validation so far
    T epoch_terms = 0;  ///< the terms of this epoch's finished batches
    T loss = 0;         ///< of the last epoch

    /// Losses for each row of the sample before the first step: that of the start weights, and the higher of
    /// that and 1 + Σy², which is about what a model that knows nothing would have.
    T initial_loss = 0, reference_loss = 0;
    T rate_factor = 1;   ///< see fine_tuning.hpp
    T penalty_slope = 0; ///< 2α for each row, in this epoch
    for_settling<settling> length{};

    training_status status;
    random_source random{seed{}};
    shuffle order{1, random};
    training_layers<typename Settings::backward, typename Settings::method_type> layers{};
    loss_log<T> log;
    best_loss<T> best_training, best_validation;

    std::size_t run = 0, epochs_of_earlier_runs = 0;
    for_restarts<vector<T, Model::outputs>> output_bias{};
    struct {
        std::size_t number = 0, epochs = 0;
        best_loss<T> loss;
        for_restarts<Model> model{};
    } best_run;

    /// The length of this run, as far as it is known.
    [[nodiscard]] constexpr std::size_t epochs(const Settings& settings) const {
        if constexpr (Settings::settles) return length.epochs();
        return settings.epoch_count;
    }

    /// From the loss of an epoch to the sum of a row's terms.
    [[nodiscard]] constexpr double row_loss(T epoch_loss) const {
        const std::size_t divisor = loss_divisor<typename Settings::loss_type>(rows, Model::outputs);
        return static_cast<double>(epoch_loss) * static_cast<double>(divisor) / static_cast<double>(rows);
    }

    [[nodiscard]] constexpr double penalty_at(T epoch_loss) const {
        return penalty.strength(row_loss(epoch_loss), epoch * steps_per_epoch, targets);
    }

    constexpr void enter(descent_phase next) {
        phase = next;
        row = 0;
        partial_loss = 0;
    }
};

} // namespace foregone
