#pragma once

/// How long a run takes if nobody says.
///
/// 1. The rate is held steady for as long as the training loss gains.
/// 2. The run has settled once the last gain is a third of the run ago, and enough steps ago to rule out a
///    plateau.
/// 3. Half as many epochs again follow, in which the rate falls to zero. That takes out the batches' noise.
///
/// The rule reads only the losses, so a compiler and a build machine stop at the same epoch.

#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/real.hpp>
#include <foregone/train/options/defaults.hpp>
#include <foregone/train/options/schedules.hpp>
#include <foregone/train/setup/target_summary.hpp>

#include <cstddef>

namespace foregone {

class settling {
public:
    settling() = default;
    constexpr settling(std::size_t steps_per_epoch, const target_summary& targets, std::size_t least_epochs)
        : per_epoch_(steps_per_epoch), steady_epochs_(least_epochs),
          steady_factor_(1 / math::sqrt(static_cast<float>(targets.refinement))) {}

    /// The fewest epochs that the run can still end after. It only grows, and is exact once it has settled.
    [[nodiscard]] constexpr std::size_t epochs() const { return with_decay(steady_epochs_); }

    /// The factor on the rate.
    [[nodiscard]] constexpr float factor(std::size_t epoch, std::size_t step) const {
        if (epoch < steady_epochs_) return steady_factor_;
        return steady_factor_ * linear_decay{}.factor({epoch, (epoch - steady_epochs_) * per_epoch_ + step,
                                                       (epochs() - steady_epochs_) * per_epoch_});
    }

    /// Takes in the `loss` of the `epoch` that has just ended, counted from 1.
    constexpr void observe(std::size_t epoch, double loss, const target_summary& targets) {
        if (epoch > steady_epochs_) return;
        const double left = targets.share_left(loss);
        if (epoch == 1 || best_ - left > least_gain(left, targets)) {
            best_ = left;
            last_gain_ = epoch;
        }
        const auto waited = static_cast<double>((epoch - last_gain_) * per_epoch_);
        const std::size_t needed = waited < patience(detail::smaller(left, best_), targets) ? epoch + 1 : 0;
        const std::size_t steady = detail::larger(needed, last_gain_ + divided_up(last_gain_, 2));
        steady_epochs_ = detail::clamped(steady, steady_epochs_, most_steady_epochs(per_epoch_));
    }

private:
    /// A number must gain 3% of what is left or, early on, of what has been learnt; and at least 0.002 in R².
    /// A classifier's loss goes on falling long after its answers have stopped changing, so it must gain
    /// more.
    static constexpr double least_gain(double left, const target_summary& targets) {
        const double relative = 0.03_double * detail::smaller(left, math::magnitude(1 - left));
        return detail::larger(relative, targets.labels ? 0.02_double : 0.002_double);
    }

    /// In steps. The more is left to learn, the likelier it is that a level loss is only a plateau. A rare
    /// class is in few of the steps.
    static constexpr double patience(double left, const target_summary& targets) {
        return 600 * detail::smaller<double>(left, 1) * detail::smaller<double>(targets.rarity, 32) *
               static_cast<double>(targets.refinement);
    }

    std::size_t per_epoch_ = 1, steady_epochs_ = 0, last_gain_ = 0;
    float steady_factor_ = 1;
    double best_ = 0;
};

} // namespace foregone
