#pragma once

/// Which layers of a graph can run on a sequence one position at a time, and how each does so.

#include <foregone/graph/graph.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/mistakes.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

/// How a layer takes a step.
enum class step_role {
    none,         ///< It needs the whole sequence.
    whole,        ///< What it reads has no time any more, so it runs as ever.
    positionwise, ///< It runs on one position.
    newest,       ///< It picks the last position.
    convolves,    ///< It keeps the frames under its window in a ring.
    remembers,    ///< It has a `state` of its own.
};

namespace detail {

template <class Layer>
concept causal_convolution = windowed_layer<Layer> && has_parameters<Layer> && requires {
    requires Layer::input_shape::rank == 2 && Layer::geometry::window::across.stride == 1 &&
                     Layer::geometry::window::across.after == 0;
};

/// What a layer's type says of its steps along a sequence that has so many `channels`.
struct step_facts {
    step_role role;
    bool has_state;
    std::size_t channels, output_channels;
    std::size_t padding = 0;
};

template <class Node, class Own = typename Node::layer, class Layer = float_layer_of<Own>>
constexpr step_facts step_facts_of() {
    constexpr bool has_state = requires { typename Own::state; } && !join_layer<Layer>;
    step_facts facts{has_state ? step_role::remembers : step_role::none, has_state, 0,
                     Node::output_shape::channels};
    if constexpr (requires { typename Layer::input_shape; }) facts.channels = Layer::input_shape::channels;
    if constexpr (positionwise_layer<Layer>) facts.role = step_role::positionwise;
    if constexpr (requires { requires !derived_layer<Layer> && Layer::picks_last_position; })
        facts.role = step_role::newest;
    if constexpr (causal_convolution<Layer>)
        facts.role = step_role::convolves, facts.padding = Layer::geometry::window::across.before;
    if constexpr (requires { requires Own::joint; }) facts.role = step_role::none;
    return facts;
}

/// From signal `first` on, which has so many `channels`.
template <std::size_t Depth>
struct step_plan {
    step_role roles[Depth]{};

    // For each signal.
    std::size_t frames[Depth + 1]{};  ///< the cells of one step
    std::size_t lengths[Depth + 1]{}; ///< its positions in time
    std::size_t edges[Depth + 1]{};   ///< how many of the first of those depend on padding

    constexpr step_plan(const wiring<Depth>& wires, const step_facts (&facts)[Depth], std::size_t first,
                        std::size_t channels) {
        for (std::size_t signal = 0; signal <= Depth; ++signal)
            frames[signal] = wires.size(signal), lengths[signal] = 1;
        frames[first] = channels;
        lengths[first] = wires.size(first) / channels;
        for (std::size_t layer = first; layer < Depth; ++layer) {
            const wire& reads = wires.layers[layer];
            const std::size_t a = reads.from[0], b = reads.from[reads.arity - 1];
            const step_facts& own = facts[layer];
            step_role& role = roles[layer];
            if (lengths[a] == 1 && lengths[b] == 1) {
                const bool takes_frames = own.channels == 0 || own.channels == frames[a];
                role = own.has_state && takes_frames ? step_role::remembers : step_role::whole;
                edges[layer + 1] = larger(edges[a], edges[b]);
            } else if (own.channels == frames[a] && lengths[a] == lengths[b]) {
                role = own.role;
                frames[layer + 1] = own.output_channels;
                lengths[layer + 1] = reads.outputs / own.output_channels;
                const std::size_t edge = larger(edges[a], edges[b]);
                edges[layer + 1] = role == step_role::newest
                                       ? edge / lengths[a]
                                       : smaller(edge + own.padding, lengths[layer + 1]);
            }
        }
    }

    /// The first layer from `first` on that cannot step; or `Depth`.
    [[nodiscard]] constexpr std::size_t end(std::size_t first = 0) const {
        while (first < Depth && roles[first] != step_role::none) ++first;
        return first;
    }
};

template <class Input, class... Nodes>
constexpr step_plan<sizeof...(Nodes)> plan_steps(graph<Input, Nodes...> whole, std::size_t first,
                                                 std::size_t channels) {
    return {whole.wires, {step_facts_of<Nodes>()...}, first, channels};
}

template <class Graph, std::size_t First = 0,
          std::size_t Channels = Graph::template signal_shape<First>::channels>
inline constexpr step_plan<Graph::depth> step_plan_of = plan_steps(Graph{}, First, Channels);

} // namespace detail

/// The `error` for a `step` of a graph with so many numbers.
template <class Graph, std::size_t Given, std::size_t Blocking = detail::step_plan_of<Graph>.end(),
          std::size_t Channels = Graph::input_shape::channels>
inline constexpr auto step_mistake = error<first_mistake_of<
    unless<Given == Channels, wrong_number_of_channels<expected_count<Channels>, given_count<Given>>>,
    unless<Blocking == Graph::depth,
           cannot_step<float_layer_of<typename Graph::template layer_type<Blocking % Graph::depth>>>>>>;

} // namespace foregone
