#pragma once

/// The phases of gradient descent that measure a loss and change no weight: on a sample before the first
/// epoch and after the last, and on the validation rows after each.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/descent/data_loader.hpp>
#include <foregone/train/descent/fine_tuning.hpp>
#include <foregone/train/descent/stopping.hpp>
#include <foregone/train/setup/sample.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// `Descent` is the `descent` whose phases these are.
template <class Descent, class Model = typename Descent::model_type,
          class Settings = typename Descent::settings_type>
struct loss_evaluation {
    using T = typename Model::scalar;

    const Descent& job;
    const typename Descent::rules_type& rules;

    /// Takes the next tile of rows forward, and after the last one moves on to the next phase. False on
    /// divergence.
    constexpr bool operator()(auto&... layers) const {
        auto& now = rules.now;
        kernels::local<typename Descent::input_tile> input_storage;
        kernels::local<typename Descent::batch_tile> batch_storage;
        typename Descent::input_tile& x = input_storage;
        typename Descent::batch_tile& batch = batch_storage;

        std::size_t size = sample_size(job.data);
        if constexpr (Settings::validates)
            if (now.phase == descent_phase::validation_loss) size = job.settings.stopping.validation->size();
        batch.rows = size - now.row < Descent::tile ? size - now.row : Descent::tile;
        for (std::size_t r = 0; r < batch.rows; ++r, ++now.row) {
            if (now.phase != descent_phase::validation_loss)
                loader_for(job.data, job.encoding)
                    .read(now.row * job.data.size() / size, x[r], batch.targets[r]);
            else if constexpr (Settings::validates)
                loader_for(*job.settings.stopping.validation, job.validation_encoding)
                    .read(now.row, x[r], batch.targets[r]);
            if (!kernels::bounded<Model::outputs>(&batch.targets[r], 1, divergence_limit<T>)) return false;
            if (now.phase == descent_phase::initial_loss)
                for (const T y : batch.targets[r].cells) now.reference_loss += FOREGONE_UNFUSED(y * y);
        }

        batch.backward = false;
        batch.loss = now.partial_loss;
        // One heavy row would swamp a sample, so that is measured without the classes' weights.
        const typename Descent::state::objective_type unweighted = job.settings.loss;
        const auto& loss = now.phase == descent_phase::validation_loss ? now.minimised : unweighted;
        if (!backpropagation<typename Settings::backward>(loss, layers...)(x, x, batch)) return false;
        now.partial_loss = batch.loss;
        return now.row < size || end_phase();
    }

private:
    template <class Rows>
    [[nodiscard]] constexpr data_loader<Model, Settings::backward::first, Rows>
    loader_for(const Rows& rows, const auto& encoding) const {
        return {rules.model, rows, encoding};
    }

    [[nodiscard]] constexpr bool end_phase() const {
        auto& now = rules.now;
        const T loss = now.partial_loss / static_cast<T>(now.row);
        if (now.phase == descent_phase::initial_loss) {
            const T knowing_nothing = 1 + now.reference_loss / static_cast<T>(now.row);
            now.initial_loss = loss;
            now.reference_loss = loss > knowing_nothing ? loss : knowing_nothing;
            if constexpr (Descent::fine_tunes)
                now.rate_factor = fine_tuning_factor(
                    rules.model, loss, baseline_loss(rules.model, job.data, job.encoding, job.settings.loss));
            now.enter(job.settings.epoch_count > 0 ? descent_phase::train : descent_phase::done);
        } else if (now.phase == descent_phase::validation_loss) {
            const bool more = rules.end_epoch(now.partial_loss / Descent::divisor(now.row));
            now.enter(more ? descent_phase::train : descent_phase::final_loss);
        } else {
            if (!Settings::validates && loss > now.reference_loss * final_loss_factor) return false;
            rules.end_run();
        }
        return true;
    }
};

} // namespace foregone
