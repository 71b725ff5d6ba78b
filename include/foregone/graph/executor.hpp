#pragma once

/// The one walk through a graph. It knows where every signal lies, and leaves the arithmetic to an
/// *operation*:
///
///     bool operation(layer_index<I>, layer, output, inputs...)
///
/// which gets a `signal` for the output and for each input, and stops the walk by giving false. Float
/// inference, int8 inference and inference in slices are three such operations.

#include <foregone/graph/arena.hpp>
#include <foregone/graph/graph.hpp>
#include <foregone/kernels/lanes.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

template <std::size_t Index>
using layer_index = std::integral_constant<std::size_t, Index>;

/// Rows of `Width` cells that lie one after another.
template <class Cell, std::size_t Width>
struct signal {
    Cell* cells;
};

/// Runs layers `First` up to `End` on up to `Rows` rows at once. No connection may skip over signal `First`.
/// If the arena `HoldsInput`, that lies at the start of it, and is overwritten.
template <class Graph, std::size_t Rows = 1, std::size_t First = 0, std::size_t End = Graph::depth,
          bool HoldsInput = false, class = std::make_index_sequence<End - First>>
class executor;

template <class Graph, std::size_t Rows, std::size_t First, std::size_t End, bool HoldsInput,
          std::size_t... Later>
class executor<Graph, Rows, First, End, HoldsInput, std::index_sequence<Later...>> {
public:
    static_assert(Graph::wires.last_cut(First) == First);

    /// The cells of `scratch`. An array of them needs at least one.
    static constexpr std::size_t scratch_size = Rows * arena_of<Graph, First, End, HoldsInput>.size;
    static constexpr std::size_t scratch_extent = scratch_size > 0 ? scratch_size : 1;

    /// `x` is signal `First`, and `y` gets signal `End`.
    template <class Cell, class Output>
    FOREGONE_INLINE_FOR_SIZE static constexpr bool run(const typename Graph::layers& layers, const Cell* x,
                                                       Cell* scratch, Output* y, const auto& operation) {
        return (run_layer<First + Later>(typename Graph::template node_type<First + Later>{},
                                         boost::hana::at_c<First + Later>(layers), x, scratch, y,
                                         operation) &&
                ...);
    }

private:
    template <std::size_t Signal>
    static constexpr std::size_t offset = Rows * arena_of<Graph, First, End, HoldsInput>.offsets[Signal];

    template <class Cell, std::size_t Signal>
    using view = signal<Cell, Graph::wires.size(Signal)>;

    template <std::size_t Index, class Layer, class Shape, std::size_t... From, class Cell, class Output>
    FOREGONE_INLINE_FOR_SIZE static constexpr bool run_layer(node<Layer, Shape, From...>, const Layer& layer,
                                                             const Cell* x, Cell* scratch, Output* y,
                                                             const auto& operation) {
        if constexpr (Index + 1 == End)
            return operation(layer_index<Index>{}, layer, view<Output, End>{y},
                             view<const Cell, From>{From == First ? x : scratch + offset<From>}...);
        else
            return operation(layer_index<Index>{}, layer, view<Cell, Index + 1>{scratch + offset<Index + 1>},
                             view<const Cell, From>{From == First ? x : scratch + offset<From>}...);
    }
};

} // namespace foregone
