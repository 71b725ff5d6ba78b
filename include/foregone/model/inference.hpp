#pragma once

/// Running a float network's layers, for one example or for many.

#include <foregone/graph/executor.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/layer.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// What an observer of the forward pass is shown of each layer: z, and then a = f(z) in the same rows.
struct before_activation {};
struct after_activation {};

/// Stands for the observer of a forward pass that has none. One of your own is called as
/// `observer(layer_index<I>, before_activation or after_activation, rows, count)`. It may change the rows,
/// and stops the pass by giving false.
struct unobserved {};

namespace detail {

/// A `signal` as layers take it: an array of up to `Rows` rows.
template <std::size_t Rows, class Cell>
struct packed_rows {
    row_view<Cell> rows[Rows];
};

template <std::size_t Rows, class Cell, std::size_t Width>
[[gnu::always_inline]] constexpr packed_rows<Rows, Cell> rows_of(signal<Cell, Width> from,
                                                                 std::size_t count) {
    packed_rows<Rows, Cell> packed;
    if constexpr (Rows > 1)
        if (__builtin_is_constant_evaluated()) packed = {}; // Clang copies nothing that is uninitialised.
    for (std::size_t r = 0; r < count; ++r) packed.rows[r].cells = from.cells + r * Width;
    return packed;
}

/// The executor's operation for float networks: a = f(layer(x)).
template <std::size_t Rows, class Observer = unobserved>
struct forward_operation {
    std::size_t rows = 1;
    [[no_unique_address]] Observer observer{};

    template <class Layer, class Cell>
    FOREGONE_INLINE_FOR_SIZE constexpr bool
    operator()(auto index, const Layer& layer, signal<Cell, Layer::outputs> output, auto... inputs) const {
        constexpr bool observed = !std::is_same_v<Observer, unobserved>;
        const std::size_t count = Rows == 1 ? 1 : rows;
        const auto z = rows_of<Rows>(output, count);
        layer.forward(rows_of<Rows>(inputs, count).rows..., z.rows, count);
        if constexpr (observed)
            if (!observer(index, before_activation{}, z.rows, count)) return false;
        if constexpr (!std::is_same_v<typename Layer::activation, linear>)
            activate<typename Layer::activation, Layer::outputs>(z.rows, z.rows, count);
        if constexpr (observed) return observer(index, after_activation{}, z.rows, count);
        return true;
    }
};

} // namespace detail

/// Takes up to `Rows` examples from signal `First` to signal `End` of a network, with the arena on the stack.
/// False if the observer stopped it.
template <std::size_t Rows, std::size_t First, std::size_t End, class Network, class Cell,
          class Observer = unobserved>
FOREGONE_FLATTEN constexpr bool forward_pass(const Network& network, const Cell* x, Cell* y,
                                             std::size_t rows = 1, const Observer& observer = {}) {
    using walk = executor<typename Network::graph, Rows, First, End>;
    alignas(Rows > 1 ? 64 : alignof(Cell)) Cell scratch[walk::scratch_extent];
    return walk::run(network.layers, x, +scratch, y,
                     detail::forward_operation<Rows, Observer>{rows, observer});
}

namespace detail {

/// Narrow layers would leave most lanes idle. So the code for one example runs on registers instead of
/// numbers, with another example in each lane. Gives the number of rows done.
template <class Network, class T>
FOREGONE_FLATTEN std::size_t forward_across_lanes(const Network& network, const T* x, T* y,
                                                  std::size_t rows) {
    constexpr std::size_t count = kernels::native::lanes_for<T>;
    using V = kernels::lanes<T, count>;
    const std::size_t whole = rows / count * count;
    for (std::size_t r = 0; r < whole; r += count) {
        V in[Network::inputs];
        V out[Network::outputs];
        kernels::native::rows_to_lanes(x + r * Network::inputs, in);
        forward_pass<1, 0, Network::depth>(network, +in, +out);
        kernels::native::lanes_to_rows(out, y + r * Network::outputs);
    }
    return whole;
}

template <class Input, class... Nodes>
constexpr bool all_lane_ready(graph<Input, Nodes...>) {
    return ((kernels::lane_ready<typename Nodes::layer> &&
             kernels::lane_ready<typename Nodes::layer::activation>) &&
            ...);
}

/// A batch at run time, in the way that suits the target and the network's shape.
template <class Network, class T>
void forward_batch(const Network& network, const T* x, T* y, std::size_t rows) {
    constexpr std::size_t lanes = kernels::native::lanes_for<T>;
    constexpr bool across = lanes > 1 && all_lane_ready(typename Network::graph{}) &&
                            Network::scratch_bytes <= 128 * sizeof(T) &&
                            Network::inputs + Network::outputs <= 64;
    // A tile of rows uses each weight several times for one load, within 96 KB of stack.
    constexpr std::size_t tile = lanes == 1 || across              ? 1
                                 : Network::scratch_bytes <= 2048  ? 48
                                 : Network::scratch_bytes <= 16384 ? 4
                                                                   : 1;
    std::size_t r = 0;
    if constexpr (across) r = forward_across_lanes(network, x, y, rows);
    for (; r < rows; r += tile)
        forward_pass<tile, 0, Network::depth>(network, x + r * Network::inputs, y + r * Network::outputs,
                                              rows - r < tile ? rows - r : tile);
}

} // namespace detail

} // namespace foregone
