#pragma once

/// Running a graph on a sequence one position at a time.
///
/// A signal that has positions in time is then only its newest one, a *frame*. So the same layers with the
/// same connections make a second graph, of frames, which runs on the same executor. What a layer needs of
/// earlier positions is in a state beside the model.

#include <foregone/graph/executor.hpp>
#include <foregone/graph/graph.hpp>
#include <foregone/graph/shape.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/mistakes.hpp>
#include <foregone/support/refusal.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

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

/// An int8 layer steps as the float layer does that it was made from.
template <class Layer>
struct float_form : std::type_identity<Layer> {};
template <class Layer>
    requires requires { typename Layer::float_layer; }
struct float_form<Layer> : std::type_identity<typename Layer::float_layer> {};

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

template <class Node, class Own = typename Node::layer, class Layer = typename float_form<Own>::type>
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

/// The frames that a convolution's window reaches back over. Those that it sees together are a dilation
/// apart, so each phase of that has a ring of its own. Each frame is kept twice, a ring's length apart, so
/// that the frames under the window always lie in one row.
template <class Cell, class Window>
struct frame_rings {
    static constexpr std::size_t patch = Window::taps * Window::channels, phases = Window::across.dilation;

    alignas(4) alignas(Cell) Cell cells[phases * 2 * patch]{};
    std::size_t ring = 0, slot = 0; ///< in cells

    /// Gives the patch that ends in the new frame.
    FOREGONE_INLINE constexpr const Cell* push(const Cell* __restrict frame) {
        Cell* const into = cells + (phases > 1 ? ring : 0) + slot;
#pragma GCC unroll 16
        for (std::size_t c = 0; c < Window::channels; ++c) into[c] = into[patch + c] = frame[c];
        if constexpr (phases > 1) ring += 2 * patch;
        if (phases == 1 || ring == phases * 2 * patch) {
            ring = 0;
            slot = slot + Window::channels == patch ? 0 : slot + Window::channels;
        }
        return into + Window::channels;
    }
};

} // namespace detail

/// How layers of one kind of arithmetic take a step. int8 has its own.
template <class Cell>
struct step_arithmetic {
    template <step_role Role, std::size_t Frame, class Layer>
    FOREGONE_INLINE static constexpr void run(const Layer& layer, [[maybe_unused]] auto& state,
                                              signal<Cell, Frame> output, auto... inputs) {
        const auto z = detail::rows_of<1>(output, 1);
        if constexpr (Role == step_role::whole)
            layer.forward(detail::rows_of<1>(inputs, 1).rows..., z.rows, 1);
        else if constexpr (Role == step_role::positionwise)
            layer.forward_part(row_view{inputs.cells}..., z.rows[0], 0, Frame);
        else if constexpr (Role == step_role::convolves)
            layer.forward_patch(inputs.cells..., output.cells);
        else if constexpr (Role == step_role::remembers)
            layer.step(state, row_view{inputs.cells}..., z.rows[0]);
        else
            for (std::size_t c = 0; c < Frame; ++c) output.cells[c] = (inputs.cells[c], ...);
        if constexpr (!std::is_same_v<typename Layer::activation, linear>)
            activate<typename Layer::activation, Frame>(z.rows, z.rows, 1);
    }
};

/// Takes layers `First` up to `End` one step further. It is their state, too.
template <class Graph, class Cell, std::size_t First = 0, std::size_t End = Graph::depth,
          std::size_t Channels = Graph::template signal_shape<First>::channels,
          class = std::make_index_sequence<Graph::depth>>
class stepper;

template <class Graph, class Cell, std::size_t First, std::size_t End, std::size_t Channels,
          std::size_t... Index>
class stepper<Graph, Cell, First, End, Channels, std::index_sequence<Index...>> {
public:
    static constexpr auto& plan = detail::step_plan_of<Graph, First, Channels>;

    /// Without padding, a layer's first output comes so many steps after the first input.
    template <std::size_t Signal>
    static constexpr std::size_t delay = plan.lengths[First] - plan.lengths[Signal];

    FOREGONE_FLATTEN constexpr void step(const typename Graph::layers& layers, const Cell* x, auto* y) {
        using walk = executor<frame_graph, 1, First, End>;
        alignas(4) alignas(Cell) Cell scratch[walk::scratch_extent];
        walk::run(layers, x, +scratch, y, [this](auto index, const auto& layer, auto output, auto... inputs) {
            this->template step_layer<index>(layer, output, inputs...);
            return true;
        });
        if (counts_age && age_ < plan.lengths[First]) ++age_;
    }

private:
    static constexpr bool counts_age =
        std::is_integral_v<Cell> || ((plan.lengths[Index] > 1 && delay<Index> > 0) || ...);

    template <std::size_t I, class Layer, class Shape, std::size_t... From>
    static node<Layer, shape<plan.frames[I + 1]>, From...> on_frames(node<Layer, Shape, From...>);

    using frame_graph = graph<shape<plan.frames[0]>,
                              decltype(on_frames<Index>(typename Graph::template node_type<Index>{}))...>;

    template <class Layer>
    using window_of = typename detail::float_form<Layer>::type::geometry::window;

    template <std::size_t I, class Layer = typename Graph::template layer_type<I>>
    static auto state_for() {
        if constexpr (I < End && plan.roles[I] == step_role::convolves)
            return detail::frame_rings<Cell, window_of<Layer>>{};
        else if constexpr (I < End && plan.roles[I] == step_role::remembers)
            return typename Layer::state{};
        else
            return no_parameters{};
    }

    /// A convolution is handed the patch under its window in place of the newest frame.
    template <std::size_t I, class Layer>
    FOREGONE_INLINE_FOR_SIZE constexpr void step_layer(const Layer& layer, auto output, auto... inputs) {
        constexpr step_role role = plan.roles[I];
        constexpr std::size_t from = Graph::wires.layers[I].from[0],
                              late = plan.lengths[from] > 1 ? delay<from> : 0;
        using arithmetic = step_arithmetic<Cell>;
        auto& state = boost::hana::at_c<I>(states_);
        if constexpr (late > 0 && (role == step_role::convolves || role == step_role::remembers))
            if (age_ < late) { // What it reads does not exist yet.
                for (std::size_t c = 0; c < plan.frames[I + 1]; ++c) output.cells[c] = 0;
                return;
            }
        if constexpr (role == step_role::convolves) {
            using window = window_of<Layer>;
            if constexpr (std::is_integral_v<Cell> && window::padded)
                if (age_ == late)
                    for (std::size_t c = 0; Cell & cell : state.cells)
                        cell = arithmetic::pad(layer, c++ % window::channels);
            arithmetic::template run<role>(
                layer, state, output,
                signal<const Cell, window::taps * window::channels>{state.push(inputs.cells...)});
        } else {
            arithmetic::template run<role>(layer, state, output, inputs...);
        }
    }

    boost::hana::basic_tuple<decltype(state_for<Index>())...> states_{};
    std::size_t age_ = 0; ///< The steps so far, up to the length of a sequence.
};

/// The `error` for a `step` of a graph with so many numbers.
template <class Graph, std::size_t Given, std::size_t Blocking = detail::step_plan_of<Graph>.end(),
          std::size_t Channels = Graph::input_shape::channels>
inline constexpr auto step_mistake = error<first_mistake_of<
    unless<Given == Channels, wrong_number_of_channels<expected_count<Channels>, given_count<Given>>>,
    unless<Blocking == Graph::depth,
           cannot_step<typename detail::float_form<
               typename Graph::template layer_type<Blocking % Graph::depth>>::type>>>>;

} // namespace foregone
