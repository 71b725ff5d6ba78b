#pragma once

#include <cstddef>

namespace foregone {

/// Some of a network's layers, as a template argument.
template <std::size_t Depth>
struct layer_set {
    bool has[Depth]{};

    /// How many members come before layer `end`.
    [[nodiscard]] constexpr std::size_t size(std::size_t end = Depth) const {
        std::size_t count = 0;
        for (std::size_t index = 0; index < end; ++index) count += has[index] ? 1 : 0;
        return count;
    }

    /// The layer that is member number `rank`, or `Depth`.
    [[nodiscard]] constexpr std::size_t member(std::size_t rank) const {
        std::size_t index = 0;
        while (index < Depth && !(has[index] && rank-- == 0)) ++index;
        return index;
    }

    [[nodiscard]] constexpr std::size_t first() const { return member(0); }

    [[nodiscard]] constexpr layer_set without(std::size_t index) const {
        layer_set rest = *this;
        if (index < Depth) rest.has[index] = false;
        return rest;
    }
};

} // namespace foregone
