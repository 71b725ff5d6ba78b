#pragma once

/// The loss and its gradient for a batch that is written as two matrices, one example in each row.

#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/trained.hpp>

#include <boost/hana/for_each.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

template <class Layer>
struct gradient_part {
    const Layer& layer;
    std::conditional_t<has_parameters<Layer>, parameters_of<Layer>&, no_parameters> gradient;
};

template <class Layer>
constexpr gradient_part<Layer> with_gradient(const Layer& layer, Layer& gradient) {
    if constexpr (has_parameters<Layer>)
        return {layer, gradient.parameters};
    else
        return {layer, {}};
}

} // namespace detail

/// A model's shape with every parameter zero, scales too.
template <float_network Model>
constexpr network_of<Model> zero_like() {
    network_of<Model> zero{};
    boost::hana::for_each(zero.layers, []<class Layer>(Layer& each) {
        if constexpr (has_parameters<Layer>) each.parameters = {};
    });
    return zero;
}

template <float_network Model>
struct loss_and_gradient {
    typename Model::scalar loss;
    Model gradient; ///< Each parameter holds ∂loss/∂parameter. Layers that are not trainable hold zeros.
};

/// One forward and one backward pass. If values pass `divergence_limit`, the loss is infinite and the
/// gradient zero.
template <float_network Model, class T, std::size_t Rows,
          loss_function Loss = natural_loss<output_activation<Model>>>
[[nodiscard]] constexpr loss_and_gradient<network_of<Model>>
backpropagate(const Model& model, const matrix<T, Rows, Model::inputs>& x,
              const matrix<T, Rows, Model::outputs>& y, const Loss& loss = {}) {
    using plan = backward_plan<typename Model::graph, trainable_layers<Model>, Model::depth>;
    loss_and_gradient<network_of<Model>> result{0, zero_like<Model>()};
    if constexpr (!loss_for<Loss, output_activation<Model>>) {
        refuse(error<loss_does_not_suit_output<Loss, output_activation<Model>>>);
    } else if constexpr (!std::is_void_v<typename plan::mistake>) {
        refuse(error<typename plan::mistake>);
    } else {
        const T divisor = static_cast<T>(loss_divisor<Loss>(Rows, Model::outputs));
        constexpr std::size_t first = plan::first;
        vector<T, Model::graph::wires.size(first)> inputs[Rows];
        minibatch<T, Rows, Model::outputs> batch;
        batch.weight = 1 / divisor;
        for (std::size_t r = 0; r < Rows; ++r) {
            inputs[r] = through_layers<0, first>(model, x[r]);
            batch.targets[r] = y[r];
        }
        const auto run = [&](auto... parts) {
            return backpropagation<plan>(loss, parts...)(inputs, inputs, batch);
        };
        const bool in_range = [&]<std::size_t... I>(std::index_sequence<I...>) {
            return run(detail::with_gradient(model.template layer<first + I>(),
                                             result.gradient.template layer<first + I>())...);
        }(std::make_index_sequence<Model::depth - first>{});
        if (!in_range) return {math::infinity<T>, zero_like<Model>()};
        result.loss = batch.loss / divisor;
    }
    return result;
}

} // namespace foregone
