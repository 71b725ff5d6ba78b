// Step 5: a graph, and its arena.
//
// A fold hands each layer only what the one before it made, and a skip connection needs more. So number the
// signals: 0 is the input, and i + 1 is the output of layer i. Each layer lists the signals that it reads. An
// ordinary `constexpr` function can then work out where each signal lies in one array, the arena.
//
// In the library: graph/graph.hpp, graph/arena.hpp and graph/executor.hpp.
#include <foregone/model.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <utility>

// To keep it small, each signal is one number.
struct twice {
    static constexpr int forward(int x) { return 2 * x; }
};
struct add {
    static constexpr int forward(int a, int b) { return a + b; }
};

template <class Layer, std::size_t... From>
struct node {
    static constexpr bool reads(std::size_t signal) { return ((From == signal) || ...); }

    static constexpr int run(const int* arena, const auto& places) {
        return Layer::forward(arena[places[From]]...);
    }
};

template <class... Nodes>
struct graph {
    static constexpr std::size_t depth = sizeof...(Nodes);

    // A signal is alive until the last layer that reads it.
    static constexpr bool read_from(std::size_t first_layer, std::size_t signal) {
        const bool readers[] = {Nodes::reads(signal)...};
        return std::find(readers + first_layer, readers + depth, true) != readers + depth;
    }

    // Each output takes the first cell that holds no signal which its layer, or a later one, still needs.
    static constexpr auto places = [] {
        std::array<std::size_t, depth + 1> cell_of{};
        for (std::size_t layer = 0; layer < depth; ++layer) {
            bool taken[depth + 1]{};
            for (std::size_t signal = 0; signal <= layer; ++signal)
                if (read_from(layer, signal)) taken[cell_of[signal]] = true;
            while (taken[cell_of[layer + 1]]) ++cell_of[layer + 1];
        }
        return cell_of;
    }();
    static constexpr std::size_t arena_size = *std::max_element(places.begin(), places.end()) + 1;

    // The plan is a constant, so all that is left for run time is one line for each layer.
    static constexpr int run(int x) {
        int arena[arena_size]{x};
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            ((arena[places[Index + 1]] = Nodes::run(arena, places)), ...);
        }(std::index_sequence_for<Nodes...>{});
        return arena[places[depth]];
    }
};

// A chain of any length goes back and forth between two cells.
using chain = graph<node<twice, 0>, node<twice, 1>, node<twice, 2>, node<twice, 3>>;
static_assert(chain::run(1) == 16 && chain::places == std::array<std::size_t, 5>{0, 1, 0, 1, 0});

// Here the last layer reads signal 1 again, which keeps its cell taken meanwhile.
using skipping = graph<node<twice, 0>, node<twice, 1>, node<twice, 2>, node<add, 3, 1>>;
static_assert(skipping::run(1) == 8 + 2 && skipping::places == std::array<std::size_t, 5>{0, 1, 0, 2, 0});

// In the library, `residual` is only a way to write such a list. It becomes its layers, and then an addition.
namespace fg = foregone;
using net = fg::network<fg::input<2>, fg::dense<8>, fg::residual<fg::dense<4, fg::relu>, fg::dense<8>>>;

constexpr fg::wire last = net::graph::wires.layers[3];
static_assert(net::depth == 4 && last.from[0] == 3 && last.from[1] == 1);

// All three hidden signals are alive while layer 2 runs. The input and the output are the caller's.
static_assert(net::scratch_bytes == (8 + 4 + 8) * sizeof(float));

int main() {
    std::printf("the chain needs %zu cells, and the skip connection %zu\n", chain::arena_size,
                skipping::arena_size);
}
