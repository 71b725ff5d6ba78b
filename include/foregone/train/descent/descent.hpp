#pragma once

/// Gradient descent that can stop and resume after any tile of rows. Sums run row by row, so neither tiles
/// nor slices show in the result.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/shuffle.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/descent/data_loader.hpp>
#include <foregone/train/descent/fine_tuning.hpp>
#include <foregone/train/descent/state.hpp>
#include <foregone/train/descent/step.hpp>
#include <foregone/train/descent/stopping.hpp>
#include <foregone/train/options/hyperparameters.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// How rows go through the layers: how many at once, and whether they are remembered. Only speed depends on
/// it.
struct tiling {
    std::size_t rows;
    bool remembers = false;
};

/// `Fresh` says that training drew the start itself.
template <float_network Model, data_source Data, class Recipe, tiling Tiles, bool Fresh>
struct descent {
    using T = typename Model::scalar;
    using state = descent_state<Model, Recipe>;

    const Data& data;
    const Recipe& plan;
    const target_code<Model::outputs>& code;
    const target_code<Model::outputs>& validation_code;

    [[nodiscard]] static constexpr bool done(const state& now) { return now.phase == descent_phase::done; }

    /// A second `run` is shuffled differently.
    constexpr void begin(Model& model, state& now, std::size_t run) const {
        now.random = random_source{seed{~plan.randomness.value - run}};
        if constexpr (Recipe::retries) now.output_bias = output_bias(model, data, code);
        judge{plan, model, now}.begin_attempt();
    }

    constexpr void advance(Model& model, state& now, steps budget) const {
        const judge rules{plan, model, now};
        now.log = {now.attempt, now.epoch};
        const auto learning = [&](auto&... layers) { return learn(rules, budget, layers...); };
        const auto looking = [&](auto&... layers) { return look(rules, budget, layers...); };
        do {
            const bool sound = now.phase == descent_phase::learn
                                   ? now.layers.apply(learning)
                                   : boost::hana::unpack(now.layers.all, looking);
            if (!sound) rules.declare_diverged();
        } while (budget > largest_piece && !done(now) && now.log.attempt == now.attempt);
    }

private:
    using judge = referee<Model, Recipe>;
    static constexpr std::size_t tile = Tiles.rows, first = Recipe::backward::first;
    static constexpr bool decays = Recipe::template given<option_kind::weight_decay>;
    using training_feed = feed<Model, first, Data, Tiles.remembers>;
    using input_tile = typename training_feed::inputs[tile];
    using tile_pass = pass<T, tile, Model::outputs>;

    static constexpr bool default_method = !Recipe::template given<option_kind::method>;

    /// A clamped output has no gradient where it is flat, however wrong it is, and once that is so on every
    /// row it is dead. So the first half of the steps use the straight-through estimator, which takes its
    /// slope to be 1, and the default rate warms up. Given both the start and the method, descent is the
    /// textbook's.
    static constexpr bool revives = clamps<fitted_activation<Model>> && (Fresh || default_method);
    static constexpr bool warms_up =
        revives && default_method && !Recipe::template given<option_kind::schedule>;

    /// No tile is begun without the budget for it and for the optimiser's step, except the first of a slice.
    static constexpr steps largest_piece = steps{tile} * learning_cost<Model> + update_cost<Model>;

    static constexpr T divisor(std::size_t rows) {
        return static_cast<T>(loss_divisor<typename Recipe::loss_type>(rows, Model::outputs));
    }

    /// The epochs themselves. This is the hot loop of the constant evaluator, so it works on locals.
    constexpr bool learn(const judge& rules, steps& budget, auto&... layers) const {
        state& now = rules.now;
        const auto chain = backpropagation<typename Recipe::backward>(plan.loss, layers...);
        const auto method = plan.method;
        const T steepest = steepest_gradient<T>(method);
        const std::size_t size = data.size(), batch = plan.batch_rows, per_epoch = plan.steps_per_epoch;
        const T whole_weight = 1 / divisor(batch), last_weight = 1 / divisor(size - (per_epoch - 1) * batch);
        const T full_rate = static_cast<T>(method.rate) * now.rate_share,
                decay = static_cast<T>(plan.decay.strength);
        const T all = divisor(size), good = now.start_loss * static_cast<T>(batch);
        const T hopeless = now.poor_loss * static_cast<T>(size) * judge::blown_up;

        training_feed source{rules.model, data, code};
        kernels::local<input_tile> input_storage;
        kernels::local<tile_pass> pass_storage;
        input_tile& x = input_storage;
        tile_pass& rows = pass_storage;
        rows.loss = now.open_loss;
        std::size_t row = now.row;
        bool loaded = false;
        do {
            const std::size_t step = row / batch, end = step + 1 < per_epoch ? (step + 1) * batch : size;
            if (!loaded) {
                const std::size_t count = rows.rows = end - row < tile ? end - row : tile;
                if (row == 0 && per_epoch > 1) now.order = shuffle{size, now.random};
                source.load(per_epoch > 1 ? &now.order : nullptr, row, count, x, rows.targets);
                rows.weight = end == size ? last_weight : whole_weight;
                loaded = count == size;
            }
            if constexpr (revives)
                rows.straight_through = now.epoch * per_epoch + step < plan.epoch_count * per_epoch / 2;
            if (!chain(x, x, rows)) return false;
            budget -= steps{tile} * learning_cost<Model>;
            row += rows.rows;
            if (row < end) continue;

            if (!Recipe::validates && step == 0 && rows.loss <= good) (layers.keep(), ...);
            T rate = full_rate;
            if constexpr (Recipe::slows)
                rate *= static_cast<T>(plan.pace.factor(
                    {now.epoch, now.epoch * per_epoch + step, plan.epoch_count * per_epoch}));
            if constexpr (warms_up)
                rate *= warm_up<T>(now.epoch * per_epoch + step, plan.epoch_count * per_epoch);
            const T shrink = decays ? 1 - FOREGONE_UNFUSED(rate * decay) : decay;
            if (!(layers.template step<decays>(method, rate, shrink, steepest) && ...)) return false;
            budget -= update_cost<Model>;
            const T terms = step == 0 ? rows.loss : now.epoch_loss + rows.loss;
            rows.loss = 0;
            if (row < size) {
                now.epoch_loss = terms;
                continue;
            }

            row = 0;
            if (terms > hopeless) return false;
            now.log.losses[now.log.count] = now.loss = terms / all;
            if (++now.log.count == slice_log<T>::capacity) budget = 0;
            if (Recipe::validates || !rules.goes_on(0)) {
                now.enter(Recipe::validates ? descent_phase::validate : descent_phase::sample_after);
                return true;
            }
        } while (budget > largest_piece);
        now.row = row;
        now.open_loss = rows.loss;
        return true;
    }

    /// One tile forward only: of the validation rows, or of a sample that is spread over the data.
    constexpr bool look(const judge& rules, steps& budget, auto&... layers) const {
        state& now = rules.now;
        kernels::local<input_tile> input_storage;
        kernels::local<tile_pass> pass_storage;
        input_tile& x = input_storage;
        tile_pass& rows = pass_storage;
        std::size_t size = sample_size(data);
        if constexpr (Recipe::validates)
            if (now.phase == descent_phase::validate) size = plan.stopping.validation->size();

        rows.rows = size - now.row < tile ? size - now.row : tile;
        for (std::size_t r = 0; r < rows.rows; ++r, ++now.row) {
            if (now.phase != descent_phase::validate)
                feed<Model, first, Data>{rules.model, data, code}.work_out(now.row * data.size() / size, x[r],
                                                                           rows.targets[r]);
            else if constexpr (Recipe::validates)
                feed<Model, first, std::remove_cvref_t<decltype(*plan.stopping.validation)>>{
                    rules.model, *plan.stopping.validation, validation_code}
                    .work_out(now.row, x[r], rows.targets[r]);
            if (!kernels::bounded<Model::outputs>(&rows.targets[r], 1, runaway<T>)) return false;
            if (now.phase == descent_phase::sample_before)
                for (const T y : rows.targets[r].cells) now.poor_loss += FOREGONE_UNFUSED(y * y);
        }
        rows.backward = false;
        rows.loss = now.open_loss;
        if (!backpropagation<typename Recipe::backward>(plan.loss, layers...)(x, x, rows)) return false;
        now.open_loss = rows.loss;
        budget -= steps{tile} * learning_cost<Model>;
        return now.row < size || conclude(rules);
    }

    /// Acts on the loss that `look` has added up.
    [[nodiscard]] constexpr bool conclude(const judge& rules) const {
        state& now = rules.now;
        const T loss = now.open_loss / static_cast<T>(now.row);
        if (now.phase == descent_phase::sample_before) {
            const T ignorant = 1 + now.poor_loss / static_cast<T>(now.row);
            now.start_loss = loss;
            if constexpr (!Fresh && default_method)
                now.rate_share =
                    fine_tuning_share(rules.model, loss, baseline_loss(rules.model, data, code, plan.loss));
            now.poor_loss = loss > ignorant ? loss : ignorant;
            now.enter(plan.epoch_count > 0 ? descent_phase::learn : descent_phase::done);
        } else if (now.phase == descent_phase::validate) {
            now.enter(rules.goes_on(now.open_loss / divisor(now.row)) ? descent_phase::learn
                                                                      : descent_phase::sample_after);
        } else {
            if (!Recipe::validates && loss > now.poor_loss * judge::ruined) return false;
            rules.end_attempt();
        }
        return true;
    }
};

} // namespace foregone
