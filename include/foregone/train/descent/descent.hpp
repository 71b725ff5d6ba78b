#pragma once

/// Minibatch gradient descent. A run measures its initial loss, and then repeats for each batch of each
/// epoch:
///
/// 1. Load the rows, in an order that is shuffled anew in every epoch (data_loader.hpp).
/// 2. Take them forward to the loss and back, which adds to each layer's gradient (../backpropagation.hpp).
/// 3. Let the optimiser move each layer's weights against its gradient (step.hpp) and the penalty's
///    (penalty.hpp).
/// 4. After the epoch's last batch, log the loss and ask whether to go on (stopping.hpp).
///
/// A batch goes through steps 1 and 2 in *tiles* of a few rows, and a slice can end after any tile. Sums run
/// row by row, so neither tiles nor slices show in the result.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/local_copies.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/shuffle.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/descent/data_loader.hpp>
#include <foregone/train/descent/divergence.hpp>
#include <foregone/train/descent/evaluation.hpp>
#include <foregone/train/descent/state.hpp>
#include <foregone/train/descent/stopping.hpp>
#include <foregone/train/setup/start.hpp>

#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// How many rows go through the layers at once, and how many the loader caches. Only speed depends on it.
struct tiling {
    std::size_t rows;
    std::size_t cached_rows = 0;
};

template <class Start, data_source Data, class Settings, tiling Tiles>
struct descent {
    using model_type = model_from<Start>;
    using settings_type = Settings;
    using T = typename model_type::scalar;
    using state = descent_state<model_type, Settings>;
    using rules_type = stopping_rules<Start, Settings>;

    static constexpr std::size_t tile = Tiles.rows;
    using loader_type = data_loader<model_type, Settings::backward::first, Data, Tiles.cached_rows>;
    using input_tile = typename loader_type::inputs[tile];
    using batch_tile = minibatch<T, tile, model_type::outputs>;

    static constexpr bool fine_tunes = !starts_fresh<Start> && Settings::default_method;

    const Data& data;
    const Settings& settings;
    const target_encoding<model_type::outputs>& encoding;
    const target_encoding<model_type::outputs>& validation_encoding;

    /// After each of the job's `deaths` the shuffles are different. The ~ keeps them apart from the start
    /// weights. `sums` is the last state of a `data_check`.
    constexpr void begin(model_type& model, state& now, const auto& sums, std::size_t deaths) const {
        now.rows = data.size();
        now.batch_rows = settings.batch_rows;
        now.minimised = settings.loss;
        if constexpr (Settings::weighs_classes)
            now.minimised.weights = cast<T>(weights_of_classes(settings.weighting, sums.targets));
        if constexpr (Settings::settles) fit_to_targets(model, now, sums, deaths);
        now.steps_per_epoch = divided_up(now.rows, now.batch_rows);
        now.random = random_source{seed{~settings.random_seed.value - deaths}};
        if constexpr (Settings::may_restart) now.output_bias = output_bias(model, data, encoding);
        rules_type{settings, model, now}.begin_run();
    }

    [[nodiscard]] static constexpr bool done(const state& now) { return now.phase == descent_phase::done; }

    constexpr void advance(model_type& model, state& now, steps budget) const {
        const rules_type rules{settings, model, now};
        const auto train = [&](auto&... layers) { return run_epochs(rules, budget, layers...); };
        const auto next_piece = [&](auto&... layers) {
            if (now.phase == descent_phase::train) return kernels::with_local_copies(train, layers...);
            budget -= tile_cost;
            return loss_evaluation<descent>{*this, rules}(layers...);
        };
        now.log = {now.run, now.epoch};
        do {
            if (!boost::hana::unpack(now.layers, next_piece)) rules.end_diverged();
        } while (budget > largest_piece && !done(now) && now.log.run == now.run);
    }

    /// From the terms of so many rows to their loss.
    static constexpr T divisor(std::size_t rows) {
        return static_cast<T>(loss_divisor<typename Settings::loss_type>(rows, model_type::outputs));
    }

private:
    /// The defaults that depend on the targets.
    constexpr void fit_to_targets(const model_type& model, state& now, const auto& sums,
                                  [[maybe_unused]] std::size_t deaths) const {
        if constexpr (Settings::classifies) {
            now.shares = shares_of_outputs(sums.targets, now.minimised);
            now.targets = summarise_classes<model_type>(
                now.shares, sums.entropy / static_cast<double>(now.rows), now.rows);
        } else {
            now.targets = summarise_numbers(model, sums.targets, settings.loss);
        }
        if constexpr (!Settings::template given<exactly<batch>>) now.batch_rows *= now.targets.refinement;
        if constexpr (Settings::penalises)
            now.penalty =
                weight_penalty::of<model_type, Settings::learning.first()>(data, now.targets, deaths);
    }

    /// The penalty pulls a given model's weights back to where they were, so that it keeps what it knows.
    /// Drawn ones it pulls nearly to zero. At zero itself they would become subnormal, which is slow, and a
    /// unit could not grow again.
    static constexpr T kept_by_penalty = starts_fresh<Start> ? T(0x1p-10) : T{1};

    /// A clamped output has no gradient where it is flat, however wrong it is, and once that is so on every
    /// row it is dead. So the first half of the least number of steps use the straight-through estimator,
    /// which takes its slope to be 1, and the default rate warms up, as it does before it is held steady.
    /// Given both the start and the method, descent is the textbook's.
    static constexpr bool straight_through =
        clamps<fitted_activation<model_type>> && (starts_fresh<Start> || Settings::default_method);
    static constexpr bool warms_up = Settings::settles || (straight_through && Settings::default_method &&
                                                           !Settings::template given<any_schedule>);
    static constexpr bool has_schedule = !std::is_same_v<typename Settings::schedule_type, constant_rate>;

    /// No tile is begun without the budget for it and for the optimiser's step, except the first of a slice.
    static constexpr steps tile_cost = steps{tile} * learning_cost<model_type>;
    static constexpr steps largest_piece = tile_cost + Settings::step_cost;

    /// Steps 1 to 4, until the budget is spent or the phase ends. False on divergence. This is the hot loop
    /// of the constant evaluator, so it makes few calls and works on locals.
    constexpr bool run_epochs(const rules_type& rules, steps& slice_left, auto&... layers) const {
        state& now = rules.now;
        const auto forward_and_back = backpropagation<typename Settings::backward>(now.minimised, layers...);
        const auto method = settings.method;
        const std::size_t size = data.size(), batch_rows = now.batch_rows, per_epoch = now.steps_per_epoch;
        const std::size_t all_steps = settings.epoch_count * per_epoch;
        const T full_rate = static_cast<T>(method.rate) * now.rate_factor, limit = gradient_limit<T>(method);
        // A short last batch is noisier. Where the rate is held, its rows count no more than any others.
        const T row_weight = 1 / divisor(batch_rows),
                last_row_weight =
                    Settings::settles ? row_weight : 1 / divisor(size - (per_epoch - 1) * batch_rows);
        [[maybe_unused]] const T batch_weight = row_weight * static_cast<T>(size) / static_cast<T>(per_epoch);
        const T epoch_divisor = divisor(size);
        const T initial_terms = now.initial_loss * static_cast<T>(batch_rows);
        const T diverged_terms = now.reference_loss * static_cast<T>(size) * epoch_loss_factor;

        loader_type loader{rules.model, data, encoding};
        kernels::local<input_tile> input_storage;
        kernels::local<batch_tile> batch_storage;
        input_tile& x = input_storage;
        batch_tile& batch = batch_storage;
        batch.loss = now.partial_loss;
        std::size_t row = now.row, step = 0, end = 0, logged = now.log.count;
        steps budget = slice_left;
        bool holds_all_rows = false;
        do {
            // 1. The next tile of batch number `step`, whose rows go up to `end`.
            if (!holds_all_rows) {
                step = row / batch_rows;
                end = step + 1 < per_epoch ? (step + 1) * batch_rows : size;
                const std::size_t count = batch.rows = end - row < tile ? end - row : tile;
                if (row == 0 && per_epoch > 1) now.order = shuffle{size, now.random};
                loader.load(per_epoch > 1 ? &now.order : nullptr, row, count, x, batch.targets);
                batch.weight = end == size ? last_row_weight : row_weight;
                holds_all_rows = count == size;
            }

            // 2. Forward and back. No gradient reaches x, so it can stand in for its own.
            if constexpr (straight_through)
                batch.straight_through = now.epoch * per_epoch + step < all_steps / 2;
            if (!forward_and_back(x, x, batch)) return false;
            budget -= tile_cost;
            row += batch.rows;
            if (row < end) continue;

            // 3. The optimiser's step. Weights that open an epoch no worse than the start are worth going
            //    back to.
            if (!Settings::validates && step == 0 && batch.loss <= initial_terms)
                (layers.save_checkpoint(), ...);
            T rate = full_rate;
            if constexpr (Settings::settles)
                rate *= static_cast<T>(now.length.factor(now.epoch, step));
            else if constexpr (has_schedule)
                rate *= static_cast<T>(
                    settings.schedule.factor({now.epoch, now.epoch * per_epoch + step, all_steps}));
            if constexpr (warms_up) rate *= warm_up<T>(now.epoch * per_epoch + step, all_steps);
            if constexpr (Settings::decays_weights)
                (layers.shrink(1 - FOREGONE_UNFUSED(rate * static_cast<T>(settings.decay.strength))), ...);
            if constexpr (Settings::penalises)
                if (const T slope = now.penalty_slope * batch_weight; slope > 0)
                    (add_penalty(layers, rules.model, slope, kept_by_penalty), ...);
            if (!(layers.step(method, rate, limit) && ...)) return false;
            budget -= Settings::step_cost;

            const T terms = step == 0 ? batch.loss : now.epoch_terms + batch.loss;
            batch.loss = 0;
            if (row < size) {
                now.epoch_terms = terms;
                continue;
            }

            // 4. The end of the epoch. With early stopping, the validation rows come before the verdict.
            row = 0;
            if (terms > diverged_terms) return false;
            now.log.losses[logged] = now.loss = terms / epoch_divisor;
            if (++logged == loss_log<T>::capacity) budget = 0;
            if (Settings::validates || !rules.end_epoch(0)) {
                now.enter(Settings::validates ? descent_phase::validation_loss : descent_phase::final_loss);
                break;
            }
        } while (budget > largest_piece);
        slice_left = budget;
        now.log.count = logged;
        now.row = row;
        now.partial_loss = batch.loss;
        return true;
    }
};

} // namespace foregone
