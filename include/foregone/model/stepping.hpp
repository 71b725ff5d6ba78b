#pragma once

/// Running a graph on a sequence one position at a time.
///
/// A signal that has positions in time is then only its newest one, a *frame*. So the same layers with the
/// same connections make a second graph, of frames, which runs on the same executor. What a layer needs of
/// earlier positions is in a state beside the model.

#include <foregone/graph/executor.hpp>
#include <foregone/graph/graph.hpp>
#include <foregone/graph/shape.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/model/step_plan.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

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
    using window_of = typename float_layer_of<Layer>::geometry::window;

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

} // namespace foregone
