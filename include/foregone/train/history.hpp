#pragma once

/// The loss in each epoch, read from the slices that training has left behind.

#include <foregone/math/vector.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/compiled.hpp>

#include <cstddef>

namespace foregone {

namespace detail {

/// Copies the logs of slices `First` to `Last` that belong to one run. If the model died and training
/// began again, the later logs replace the earlier.
template <const auto& Job, std::size_t First, std::size_t Last>
constexpr void gather_losses(auto& losses, std::size_t run) {
    if constexpr (First < Last) {
        gather_losses<Job, First, (First + Last) / 2>(losses, run);
        gather_losses<Job, (First + Last) / 2 + 1, Last>(losses, run);
    } else if (const auto& log = slices<Job>::template after<First>.descent.log; log.run == run) {
        for (std::size_t i = 0; i < log.count && log.first_epoch + i < losses.size(); ++i)
            losses.cells[log.first_epoch + i] = log.losses[i];
    }
}

} // namespace detail

/// The training loss in each epoch of `train` with the same arguments, as a `vector`. It shares that call's
/// work. With restarts it tells of the start that was kept.
template <const auto& Start, const auto& Data, auto... Options>
constexpr auto loss_history() {
    if constexpr (any_refused<decltype(train<Start, Data, Options...>())>) {
        return refused{};
    } else {
        constexpr auto& job = detail::compiled_job<Start, Data, Options...>();
        if constexpr (job.settings.solves || job.settings.epoch_count == 0) {
            return refuse(error<no_history<decltype(job.settings.method)>>);
        } else {
            constexpr auto& best = run_sliced<job>.descent.best_run;
            vector<decltype(best.loss.value), best.epochs> losses{};
            detail::gather_losses<job, 0, slices<job>::count()>(losses, best.number);
            return losses;
        }
    }
}

template <float_network Net, const auto& Data, auto... Options>
constexpr auto loss_history() {
    return loss_history<detail::new_network<suited_to<Net, decltype(Data)>>, Data, Options...>();
}

} // namespace foregone
