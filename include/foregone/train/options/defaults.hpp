#pragma once

/// The learning rate, the batch size and the length of a run, where no option gives them.
///
/// The numbers are measured, not derived. `tests/benchmarks/tables/run` shows what a change to one does.

#include <foregone/math/ordering.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/real.hpp>
#include <foregone/train/options/optimisers.hpp>

#include <cstddef>

namespace foregone {

/// How many weights meet in one output of a layer that learns.
template <class Layer>
inline constexpr std::size_t fan_in =
    trainable_layer<Layer> ? Layer::multiply_accumulates / Layer::outputs : 0;

/// Adam moves every weight by about its rate, and so a unit's sum by that times its fan-in. So the rate is
/// 0.03 up to a `usual` fan-in, and beyond it falls in proportion.
constexpr double rate_for(std::size_t fan_in, std::size_t usual) {
    return 0.03_double * (static_cast<double>(usual) / static_cast<double>(detail::larger(fan_in, usual)));
}

/// A run of a given length slows down from its first step, so only its widest layer limits the rate.
template <class Input, class... Nodes>
constexpr adam fixed_length_method(graph<Input, Nodes...> /*layers*/) {
    std::size_t widest = 0;
    ((widest = detail::larger(widest, fan_in<typename Nodes::layer>)), ...);
    return {rate_for(widest, 64)};
}

/// A run that waits to settle must make headway at its full rate, while the moves of all layers add up. A
/// regressor needs finer steps. Its gradients also shrink many times over as it learns, so Adam forgets their
/// size sooner; a classifier's must outlast the batches that lack a rare class.
template <class Input, class... Nodes>
constexpr adam settling_method(graph<Input, Nodes...> /*layers*/, bool classifies) {
    constexpr std::size_t all = (fan_in<typename Nodes::layer> + ...);
    return classifies ? adam{rate_for(all, 32)} : adam{.rate = rate_for(all, 16), .beta2 = 0.99_double};
}

/// Small data goes through whole. Otherwise a step takes 16 rows, or 32 of more than a thousand.
inline constexpr std::size_t many_rows = 1000;
constexpr std::size_t default_batch(std::size_t rows) {
    return rows <= 32 ? rows : rows <= many_rows ? 16 : 32;
}

/// OPE Prop's passes. It stops sooner by itself.
inline constexpr std::size_t default_passes = 100;

/// `count` / `size`, rounded up.
constexpr std::size_t divided_up(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

/// The length of a run whose method or schedule is named. Hitting a number takes more steps than picking a
/// class.
constexpr std::size_t default_epochs(std::size_t steps_per_epoch, bool classifies) {
    return detail::larger(divided_up(classifies ? 300 : 600, steps_per_epoch), std::size_t{3});
}

/// The bounds on a run's epochs at the full rate, before it counts as settled. It takes two losses to see no
/// gain. A large classifier goes on improving after its loss is too low to tell, so it takes a step for every
/// two `parameters`. On small data steps are cheap, and a regressor takes more for its last digits.
constexpr std::size_t least_steady_epochs(std::size_t rows, std::size_t steps_per_epoch,
                                          std::size_t parameters, bool classifies) {
    constexpr std::size_t fewest = 160, most = 1000;
    const std::size_t count = classifies         ? detail::clamped(parameters / 2, fewest, most)
                              : rows > many_rows ? fewest
                                                 : 400;
    return detail::larger(divided_up(count, steps_per_epoch), std::size_t{2});
}
constexpr std::size_t most_steady_epochs(std::size_t steps_per_epoch) {
    return detail::larger(divided_up(100'000, steps_per_epoch), std::size_t{20});
}

/// Half as many epochs again follow them, in which the rate falls to zero.
constexpr std::size_t with_decay(std::size_t steady_epochs) {
    return steady_epochs + divided_up(steady_epochs, 2);
}

} // namespace foregone
