#pragma once

/// Backpropagation as a reverse fold. It starts from the loss and wraps one layer after another around it,
/// last layer first. Each wrapper
///
/// 1. runs its layer forward, and keeps z and a in its own frame;
/// 2. calls the rest of the network, which fills in ∂loss/∂a;
/// 3. turns that into ∂loss/∂z, adds to the gradient of its parameters, and gives its caller ∂loss/∂x.
///
/// So the calls are the forward pass, and the returns are the backward pass. Calls are what the constant
/// evaluator spends most on, so the fold runs once, and the function that it builds runs for every batch.

#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/model/mistakes.hpp>
#include <foregone/train/descent/divergence.hpp>
#include <foregone/train/descent/minibatch.hpp>
#include <foregone/train/descent/skip_connections.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/reverse_fold.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// The layers that read a signal which depends on one of the `learning` layers, and so must pass a gradient
/// back.
template <std::size_t Depth>
constexpr layer_set<Depth> layers_behind(const layer_set<Depth>& learning, const wiring<Depth>& wires,
                                         std::size_t end) {
    layer_set<Depth> behind;
    for (std::size_t index = 0; index < end; ++index)
        for (const std::size_t signal : wires.layers[index].from) // An unused input is signal 0.
            if (signal > 0 && (learning.has[signal - 1] || behind.has[signal - 1])) behind.has[index] = true;
    return behind;
}

FOREGONE_MISTAKE(signal_layer_comes_late, "features, filters and spectra pass no gradient back; put them "
                                          "before all layers with weights, or use a pool here");

template <class Layer>
concept comes_first = Layer::comes_first;

template <class Layer>
using no_backward = std::conditional_t<comes_first<Layer>, signal_layer_comes_late<Layer>,
                                       layer_lacks<member::backward, Layer>>;

/// The part of a `Graph` that backpropagation runs, so that the `Learning` layers get their gradients.
template <class Graph, layer_set Learning, std::size_t End>
struct backward_plan {
    using graph = Graph;

    /// What comes before this signal never changes, and is not needed again.
    static constexpr std::size_t first =
        Graph::wires.last_cut(Learning.first() < End ? Learning.first() : End - 1);
    static constexpr std::size_t end = End;

    static constexpr auto learning = Learning;
    static constexpr auto passing_back = layers_behind(Learning, Graph::wires, End);

    template <std::size_t Signal>
    static constexpr bool needs_gradient = Signal > 0 &&
                                           (Learning.has[Signal - 1] || passing_back.has[Signal - 1]);

    /// See `divergence_limit`. A skip could lead around every second layer, so a graph that has one checks
    /// them all.
    template <std::size_t Layer>
    static constexpr bool checks_range = (End - Layer) % 2 == 1 || !Graph::wires.is_chain();

    /// The first layer that the gradient must pass through, but cannot; or `depth`.
    static constexpr std::size_t blocking = [] {
        std::size_t index = 0;
        while (index < Graph::depth &&
               (!passing_back.has[index] || layer_facts<Graph>::differentiable.has[index]))
            ++index;
        return index;
    }();

    using mistake = unless<blocking == Graph::depth,
                           no_backward<typename Graph::template layer_type<blocking % Graph::depth>>>;
};

/// What training gives a `noisy_layer` in place of a gradient: the same draws twice, for the forward pass and
/// for the backward one. Given none, the layer acts as it does in inference.
struct noise {
    random_source ahead{seed{}}, behind{seed{}};
};

namespace detail {

template <class Plan, std::size_t Index, class Gradient>
struct layer_and_gradient {
    using layer_type = typename Plan::graph::template layer_type<Index>;

    const layer_type& layer;
    Gradient& gradient;
};

/// Layer `Index`, wrapped around the rest of the network. `skipped` are the signals that skip connections
/// will need further on; a chain has none.
template <class Plan, std::size_t Index, class Gradient, class Rest>
struct forward_and_back : layer_and_gradient<Plan, Index, Gradient> {
    using Layer = typename forward_and_back::layer_type;

    // As locals, these would cost the evaluator a statement each in every call.
    using activation = typename Layer::activation;
    static constexpr std::size_t width = Layer::outputs;
    static constexpr bool is_last = loss_function<Rest>;
    static constexpr bool activates = !std::is_same_v<activation, linear>;
    static constexpr bool needs_z =
        activates && !std::is_same_v<activation, relu>; // a ReLU's a tells as much
    static constexpr bool perturbs = std::is_same_v<Gradient, noise>;

    Rest rest;

    static constexpr void perturb(auto& tile, std::size_t rows, random_source& random) {
        for (std::size_t r = 0; r < rows; ++r) Layer::perturb(tile[r], random);
    }

    /// Takes the inputs `x` forward and gives ∂loss/∂x in `dx`. False on divergence.
    template <class T, std::size_t Rows, std::size_t Outputs>
    constexpr bool operator()(const auto& x, auto& dx, minibatch<T, Rows, Outputs>& batch,
                              const auto&... skipped) const {
        const std::size_t rows = batch.rows;

        using tile = scratch_row<T, width>[Rows];
        alignas(kernels::alignment_for<tile>) kernels::local<tile> z_storage, a_storage, delta_storage;
        tile &z = z_storage, &a = needs_z ? a_storage : z_storage, &delta = delta_storage;

        // 1. Forward.
        if constexpr (join_layer<Layer>)
            this->layer.forward(x.first, x.second, z, rows);
        else
            this->layer.forward(x, z, rows);
        if constexpr (perturbs)
            if (batch.backward) perturb(z, rows, this->gradient.ahead);
        if constexpr (Plan::template checks_range<Index>)
            if (!kernels::bounded<width>(z, rows, divergence_limit<T>)) return false;
        if constexpr (activates) activate<activation, width>(z, a, rows);

        // 2. The rest of the network, or at its end the loss.
        if constexpr (is_last)
            apply_loss<activation>(rest, z, a, delta, batch);
        else if (!rest(a, delta, batch, skipped...))
            return false;
        if (!batch.backward) return true;

        // 3. Backward. `delta` goes from ∂loss/∂a to ∂loss/∂z in place.
        if constexpr (activates && !is_last && Plan::template needs_gradient<Index + 1>)
            pull_back<activation, width>(z, a, delta, rows);
        if constexpr (perturbs) perturb(delta, rows, this->gradient.behind);
        if constexpr (Plan::learning.has[Index] && join_layer<Layer>)
            this->layer.add_gradient(x.first, x.second, delta, this->gradient, rows);
        else if constexpr (Plan::learning.has[Index])
            this->layer.add_gradient(x, delta, this->gradient, rows);
        if constexpr (Plan::passing_back.has[Index]) {
            if constexpr (!is_last)
                if (!kernels::bounded<width>(delta, rows, divergence_limit<T>)) return false;
            if constexpr (join_layer<Layer>)
                this->layer.backward(x.first, x.second, delta, dx.first, dx.second, rows);
            else
                this->layer.backward(x, delta, dx, rows);
        }
        return true;
    }
};

/// The step of the fold.
struct wrap_in_layer {
    template <class Rest, class Plan, std::size_t Index, class Gradient>
    constexpr auto operator()(const Rest& rest, const layer_and_gradient<Plan, Index, Gradient>& next) const {
        using wrapped = forward_and_back<Plan, Index, Gradient, Rest>;
        if constexpr (Plan::graph::wires.in_line(Index))
            return wrapped{next, rest};
        else
            return rerouted<Plan, Index, wrapped>{{next, rest}};
    }
};

template <class Plan, std::size_t... I, class... Parts>
constexpr auto numbered_parts(std::index_sequence<I...>, Parts&... parts) {
    return boost::hana::make_basic_tuple(
        layer_and_gradient<Plan, Plan::first + I, std::remove_reference_t<decltype(parts.gradient)>>{
            parts.layer, parts.gradient}...);
}

} // namespace detail

/// The function from signal `Plan::first` to `loss`. Each of the `parts` has a `layer` and its `gradient`.
/// Called as `function(x, x, batch)`, it adds to those gradients.
template <class Plan, loss_function Loss, class... Parts>
constexpr auto backpropagation(const Loss& loss, Parts&... parts) {
    const auto layers = detail::numbered_parts<Plan>(std::index_sequence_for<Parts...>{}, parts...);
    return boost::hana::reverse_fold(layers, loss, detail::wrap_in_layer{});
}

} // namespace foregone
