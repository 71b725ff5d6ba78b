#pragma once

/// A layer in training, and the optimiser's step that changes its weights.

#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/descent/divergence.hpp>
#include <foregone/train/options/optimisers.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

enum class which_weights { latest, checkpoint };

/// A copy of layer `Index` of a model, with all that it takes to train it.
template <std::size_t Index, layer Layer, optimiser Optimiser>
struct learning_layer {
    using T = typename Layer::scalar;
    using parameters = parameters_of<Layer>;
    using state_type = decltype(std::declval<const Optimiser&>().init(std::declval<parameters&>()));

    alignas(kernels::alignment_for<Layer>) Layer layer{};
    alignas(kernels::alignment_for<parameters>) parameters gradient{};
    alignas(kernels::alignment_for<state_type>) state_type optimiser_state{};

    /// The best weights on the validation rows, or else the last that were no worse than the start.
    parameters checkpoint{};

    constexpr void copy_from(const auto& model, const auto& settings) {
        layer = model.template layer<Index>();
        save_checkpoint();
        kernels::reset(gradient);
        kernels::rebuild(optimiser_state, [&] { return settings.method.init(layer.parameters); });
    }

    constexpr void copy_to(auto& model, which_weights which) const {
        model.template layer<Index>().parameters =
            which == which_weights::latest ? layer.parameters : checkpoint;
    }

    constexpr void save_checkpoint() { checkpoint = layer.parameters; }

    /// Weight decay.
    constexpr void shrink(T factor) {
        kernels::change_cells(layer.parameters.rows,
                              [=](auto theta) { return FOREGONE_UNFUSED(theta * factor); });
    }

    /// Gradient clipping. The squares are summed in `double`, where they cannot overflow.
    constexpr void clip_gradient() {
        double squares = 0;
        for (const auto& row : gradient.rows)
            for (const T slope : row.cells)
                squares += FOREGONE_UNFUSED(static_cast<double>(slope) * static_cast<double>(slope));
        if (const auto length = static_cast<T>(math::sqrt(squares)); length > Layer::longest_gradient)
            kernels::change_cells(gradient.rows, [factor = Layer::longest_gradient / length](auto slope) {
                return FOREGONE_UNFUSED(slope * factor);
            });
    }

    /// Moves the weights against the gradient, and clears that. False if it is beyond `limit`. A `double` has
    /// so much room above `divergence_limit` that the next forward pass is early enough to notice.
    constexpr bool step(const Optimiser& method, T rate, T limit) {
        if constexpr (sizeof(T) < sizeof(double))
            if (!kernels::bounded<parameters::column_count>(gradient.rows, parameters::row_count, limit))
                return false;
        if constexpr (requires { Layer::longest_gradient; }) clip_gradient();
        method.update(layer.parameters, gradient, optimiser_state, rate);
        if constexpr (kernels::fits_stack<parameters>) // A call would cost the evaluator more than this.
            gradient = {};
        else
            kernels::reset(gradient);
        return true;
    }
};

/// A layer that is frozen, or has nothing to learn, only passes values and gradients on.
template <std::size_t Index, layer Layer>
struct fixed_layer {

    Layer layer{};
    std::conditional_t<noisy_layer<Layer>, noise, no_parameters> gradient{};

    constexpr void copy_from(const auto& model, [[maybe_unused]] const auto& settings) {
        layer = model.template layer<Index>();
        if constexpr (noisy_layer<Layer>) // Each layer and each seed has draws of its own.
            gradient.ahead = gradient.behind =
                random_source{seed{((settings.random_seed.value - 1) << 16) + Index}};
    }
    static constexpr void copy_to(auto& /*model*/, which_weights /*which*/) {}
    static constexpr void save_checkpoint() {}
    static constexpr void shrink(auto /*factor*/) {}
    static constexpr bool step(const auto&... /*ignored*/) { return true; }
};

namespace detail {

template <class Plan, class Optimiser, std::size_t Index,
          class Layer = typename Plan::graph::template layer_type<Index>>
using training_layer = std::conditional_t<Plan::learning.has[Index], learning_layer<Index, Layer, Optimiser>,
                                          fixed_layer<Index, Layer>>;

template <class Plan, class Optimiser, std::size_t... I>
boost::hana::basic_tuple<training_layer<Plan, Optimiser, Plan::first + I>...>
    training_layers_of(std::index_sequence<I...>);

} // namespace detail

/// A tuple of those two, for the layers of a `backward_plan`.
template <class Plan, optimiser Optimiser>
using training_layers = decltype(detail::training_layers_of<Plan, Optimiser>(
    std::make_index_sequence<Plan::end - Plan::first>{}));

} // namespace foregone
