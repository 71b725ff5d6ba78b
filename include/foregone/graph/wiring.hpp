#pragma once

/// Which layer reads what, as a plain value, so that ordinary `constexpr` code can reason about it.
///
/// Layers are listed in the order in which they run, and the rows between them are numbered *signals*: signal
/// 0 is the network's input, and signal i + 1 the output of layer i.

#include <cstddef>

namespace foregone {

/// The connections of one layer.
struct wire {
    static constexpr std::size_t most_inputs = 2;

    std::size_t outputs;
    std::size_t arity;
    std::size_t from[most_inputs]; ///< the signals that it reads
    bool in_place = false;         ///< each output may be written over the same cell of the second input

    [[nodiscard]] constexpr bool reads(std::size_t signal) const {
        return from[0] == signal || from[arity - 1] == signal;
    }
};

template <std::size_t Depth>
struct wiring {
    std::size_t inputs;
    wire layers[Depth > 0 ? Depth : 1];

    [[nodiscard]] constexpr std::size_t size(std::size_t signal) const {
        return signal == 0 ? inputs : layers[signal - 1].outputs;
    }

    /// The last layer that needs a signal; or the one that makes it, if none does.
    [[nodiscard]] constexpr std::size_t last_reader(std::size_t signal) const {
        std::size_t layer = Depth - 1;
        while (layer >= signal && layer > 0 && !layers[layer].reads(signal)) --layer;
        return layer;
    }

    /// Whether a layer's output can take the place of its second input.
    [[nodiscard]] constexpr bool overwrites(std::size_t layer) const {
        const wire& reads = layers[layer];
        return reads.in_place && reads.from[1] != reads.from[0] && last_reader(reads.from[1]) == layer;
    }

    /// Whether a layer reads just the signal before it, and is the only one to.
    [[nodiscard]] constexpr bool in_line(std::size_t layer) const {
        return layers[layer].arity == 1 && layers[layer].from[0] == layer && last_reader(layer) == layer;
    }

    [[nodiscard]] constexpr bool is_chain() const {
        for (std::size_t layer = 0; layer < Depth; ++layer)
            if (layers[layer].arity != 1 || layers[layer].from[0] != layer) return false;
        return true;
    }

    /// The last signal up to `limit` that no connection skips over, so that the rest of the network can run
    /// from that signal alone.
    [[nodiscard]] constexpr std::size_t last_cut(std::size_t limit) const {
        for (std::size_t layer = Depth; layer-- > limit;)
            for (std::size_t k = 0; k < layers[layer].arity; ++k)
                if (layers[layer].from[k] < limit) limit = layers[layer].from[k];
        return limit;
    }
};

} // namespace foregone
