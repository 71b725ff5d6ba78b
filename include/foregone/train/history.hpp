#pragma once

/// The loss in each epoch, read from the slices that training has left behind.

#include <foregone/math/vector.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/compiled.hpp>

#include <cstddef>

namespace foregone {

template <class... Facts>
struct no_history {
    static_assert(never<Facts...>, "foregone: loss_history needs at least one epoch of gradient descent");
};

namespace detail {

/// Copies the logs of slices `First` to `Last` that belong to one attempt. If the model died and training
/// began again, the later logs replace the earlier.
template <const auto& Job, std::size_t First, std::size_t Last>
constexpr void gather_losses(auto& losses, std::size_t attempt) {
    if constexpr (First < Last) {
        gather_losses<Job, First, (First + Last) / 2>(losses, attempt);
        gather_losses<Job, (First + Last) / 2 + 1, Last>(losses, attempt);
    } else if (const auto& log = slices<Job>::template after<First>.descending.log; log.attempt == attempt) {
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
        using work = detail::compiled<Start, Data, Options...>;
        if constexpr (work::plan_type::solves || work::template job<>.plan.epoch_count == 0) {
            return refuse(error<no_history<typename work::plan_type::method_type>>);
        } else {
            constexpr auto& end = run_sliced<work::template job<>>;
            vector<typename work::model_type::scalar, end.descending.champion_epochs> losses{};
            detail::gather_losses<work::template job<>, 0, slices<work::template job<>>::count()>(
                losses, end.descending.champion_attempt);
            return losses;
        }
    }
}

template <float_network Net, const auto& Data, auto... Options>
constexpr auto loss_history() {
    return loss_history<detail::scratch<Net>, Data, Options...>();
}

} // namespace foregone
