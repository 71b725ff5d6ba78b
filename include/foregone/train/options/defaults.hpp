#pragma once

/// The learning rate, the batch size and the number of epochs, where no option gives them.

#include <foregone/math/ordering.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone {

/// Adam moves every weight by about its rate, and so a unit's sum by that times its inputs. So the rate is
/// 0.03 up to 64 inputs to a layer, and beyond them falls in proportion.
template <class Input, class... Nodes>
constexpr double default_rate(graph<Input, Nodes...> /*layers*/) {
    constexpr std::size_t usual_inputs = 64;
    std::size_t widest = usual_inputs;
    ((widest = detail::larger<std::size_t>(widest, Nodes::layer::inputs)), ...);
    return 0.03_double * (usual_inputs / static_cast<double>(widest));
}

/// Small data goes through whole. Otherwise a step takes 16 rows, or 32 of more than a thousand.
constexpr std::size_t default_batch(std::size_t rows) { return rows <= 32 ? rows : rows <= 1000 ? 16 : 32; }

/// The optimiser's steps to aim for. Hitting a number takes more of them than picking a class.
inline constexpr std::size_t classifier_steps = 300, regressor_steps = 600;

/// What a compiler does in some ten seconds.
inline constexpr steps default_effort = 12'000'000;

/// OPE Prop's passes. It stops sooner by itself.
inline constexpr std::size_t default_passes = 100;

/// Enough epochs for `wanted_steps` steps, within the `default_effort`. However large the model, they are at
/// least 3, and enough for 120 steps: below that it would not have learnt.
constexpr std::size_t default_epochs(std::size_t wanted_steps, std::size_t steps_per_epoch,
                                     steps epoch_cost) {
    const std::size_t least = (120 + steps_per_epoch - 1) / steps_per_epoch;
    const std::size_t wanted = (wanted_steps + steps_per_epoch - 1) / steps_per_epoch;
    const auto affordable = static_cast<std::size_t>(default_effort / epoch_cost);
    return detail::larger(detail::smaller(wanted, affordable), detail::larger(least, std::size_t{3}));
}

} // namespace foregone
