#pragma once

/// What happens between the epochs and the runs of gradient descent.
///
/// - A run without a given length ends by the rule of settling.hpp, and its penalty follows its loss.
/// - Early stopping saves a checkpoint whenever the validation loss is the lowest yet. It ends the run once
///   that is `patience` epochs old, and the checkpoint is the result.
/// - Restarts begin a new run from new weights until one is good enough, and the best run is the result. They
///   cut a run short that has stalled no lower than the best.
/// - Divergence ends everything, and the last checkpoint is the result.

#include <foregone/math/random.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/train/descent/state.hpp>
#include <foregone/train/options/options.hpp>
#include <foregone/train/setup/initial_weights.hpp>
#include <foregone/train/setup/start.hpp>

#include <boost/hana/for_each.hpp>

#include <cstddef>

namespace foregone {

template <class Start, class Settings>
struct stopping_rules {
    using Model = model_from<Start>;
    using T = typename Model::scalar;

    const Settings& settings;
    Model& model;
    descent_state<Model, Settings>& now;

    constexpr void begin_run() const {
        if constexpr (starts_fresh<Start> && Settings::settles && Settings::classifies)
            if (now.targets.labels)
                start_from_shares<Settings::learning>(model, now.shares, now.targets.rarity);
        boost::hana::for_each(now.layers, [&](auto& layer) { layer.copy_from(model, settings); });
        now.best_training = now.best_validation = {};
        now.reference_loss = 0;
        now.epoch = 0;
        now.penalty_slope = 0;
        if constexpr (Settings::settles)
            now.length = {now.steps_per_epoch, now.targets,
                          least_steady_epochs(now.rows, now.steps_per_epoch, Model::parameter_count,
                                              Settings::classifies)};
        now.enter(descent_phase::initial_loss);
    }

    /// Counts the epoch that has just ended. True if another follows.
    [[nodiscard]] constexpr bool end_epoch(T validation_loss) const {
        ++now.epoch;
        if constexpr (Settings::settles) now.length.observe(now.epoch, now.row_loss(now.loss), now.targets);
        if constexpr (Settings::penalises)
            now.penalty_slope = static_cast<T>(2 * now.penalty_at(now.loss) / static_cast<double>(now.rows));
        const std::size_t epochs = now.epochs(settings);
        bool more = now.epoch < epochs;
        if constexpr (Settings::template given<any_on_epoch>)
            settings.callback.report(progress{now.epoch, epochs, static_cast<double>(now.loss),
                                              static_cast<double>(validation_loss)});
        if constexpr (Settings::validates) {
            if (now.best_validation.update(validation_loss))
                boost::hana::for_each(now.layers, [](auto& layer) { layer.save_checkpoint(); });
            more = more && now.best_validation.age < settings.stopping.patience;
        }
        if constexpr (Settings::may_restart) {
            // Stalled means less than 1% gained in a tenth of the run, and ten epochs more for short runs.
            constexpr T tolerance = T(0.01L);
            now.best_training.update(now.loss, tolerance);
            const bool stalled = now.best_training.age > 10 + epochs / 10;
            more = more && (!stalled || now.best_run.loss.improved_by(run_loss(), tolerance));
        }
        return more;
    }

    constexpr void end_run() const {
        finish_with(Settings::validates ? which_weights::checkpoint : which_weights::latest);
        if (now.best_run.loss.update(run_loss())) {
            now.best_run.number = now.run;
            now.best_run.epochs = now.epoch;
            if constexpr (Settings::may_restart) now.best_run.model = model;
        }
        if constexpr (Settings::may_restart) {
            if (now.run < settings.restart.count && run_loss() > static_cast<T>(settings.restart.good_enough))
                restart();
            else
                model = now.best_run.model;
        }
    }

    constexpr void end_diverged() const {
        const std::size_t epoch = now.phase == descent_phase::final_loss ? now.epoch : now.epoch + 1;
        now.status = {.problem = training_problem::diverged, .epoch = epoch};
        finish_with(which_weights::checkpoint);
    }

private:
    /// What runs are compared by.
    [[nodiscard]] constexpr T run_loss() const {
        return Settings::validates ? now.best_validation.value : now.loss;
    }

    constexpr void finish_with(which_weights which) const {
        boost::hana::for_each(now.layers, [&](const auto& layer) { layer.copy_to(model, which); });
        now.phase = descent_phase::done;
    }

    constexpr void restart() const {
        redraw<Settings::learning>(model, seed{now.random.bits()}, now.output_bias);
        ++now.run;
        now.epochs_of_earlier_runs += now.epoch;
        begin_run();
    }
};

} // namespace foregone
