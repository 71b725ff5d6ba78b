#pragma once

/// What happens between epochs of gradient descent: stopping early, giving up, starting again, and which
/// weights to keep.

#include <foregone/math/random.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/train/descent/state.hpp>
#include <foregone/train/options/options.hpp>
#include <foregone/train/setup/initial_weights.hpp>

#include <cstddef>

namespace foregone {

template <float_network Model, class Recipe>
struct referee {
    using T = typename Model::scalar;

    const Recipe& plan;
    Model& model;
    descent_state<Model, Recipe>& now;

    /// A rate that is far too high need not overflow: it may throw the loss up and leave dead units behind.
    /// So an epoch may be only this many times worse than `poor_loss`, and the final weights only that many.
    static constexpr T blown_up = 1000, ruined = 3;

    constexpr void begin_attempt() const {
        now.layers.enrol(model, plan.method);
        now.lowest = now.lowest_validation = {};
        now.poor_loss = 0;
        now.epoch = 0;
        now.enter(descent_phase::sample_before);
    }

    /// Whether another epoch follows the one that has just ended.
    [[nodiscard]] constexpr bool goes_on(T validation_loss) const {
        ++now.all_epochs;
        bool more = ++now.epoch < plan.epoch_count;
        if constexpr (Recipe::reports)
            plan.listener.report(progress{now.epoch, plan.epoch_count, static_cast<double>(now.loss),
                                          static_cast<double>(validation_loss)});
        if constexpr (Recipe::validates) {
            if (now.lowest_validation.offer(validation_loss, 0)) now.layers.keep();
            more = more && now.lowest_validation.stale < plan.stopping.patience;
        }
        if constexpr (Recipe::retries) {
            constexpr T headway = T(0.01L);
            now.lowest.offer(now.loss, headway);
            const bool stalled = now.lowest.stale > 10 + plan.epoch_count / 10;
            more = more && (!stalled || now.best_attempt.beaten_by(score(), headway));
        }
        return more;
    }

    constexpr void end_attempt() const {
        now.layers.hand_back(model, Recipe::validates);
        now.phase = descent_phase::done;
        if (now.best_attempt.offer(score(), 0)) {
            if constexpr (Recipe::retries) now.champion = model;
            now.champion_attempt = now.attempt;
            now.champion_epochs = now.epoch;
        }
        if constexpr (Recipe::retries) {
            if (now.attempt < plan.again.count && score() > static_cast<T>(plan.again.good_enough))
                restart();
            else
                model = now.champion;
        }
    }

    constexpr void declare_diverged() const {
        const std::size_t epoch = now.phase == descent_phase::sample_after ? now.epoch : now.epoch + 1;
        now.status = {.problem = training_problem::diverged, .epoch = epoch};
        now.phase = descent_phase::done;
        now.layers.hand_back(model, true);
    }

private:
    [[nodiscard]] constexpr T score() const {
        return Recipe::validates ? now.lowest_validation.lowest : now.loss;
    }

    constexpr void restart() const {
        redraw<Recipe::learning>(model, seed{now.random.bits()}, now.output_bias);
        ++now.attempt;
        begin_attempt();
    }
};

} // namespace foregone
