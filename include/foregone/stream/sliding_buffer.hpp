#pragma once

#include <foregone/math/vector.hpp>

#include <cstddef>

namespace foregone::detail {

/// The newest frames of a sequence, as one row that a layer can read where it is. Moving them up after each
/// window costs what copying them out of a ring would, and needs no second buffer.
template <class Cell, std::size_t Length, std::size_t Channels>
class sliding_buffer {
public:
    vector<Cell, Length * Channels> row{};

    [[nodiscard]] constexpr bool is_full() const { return count_ == std::ptrdiff_t{Length}; }

    constexpr void push(const auto* frame) {
        if (count_++ < 0) return;
        Cell* const into = row.cells + static_cast<std::size_t>(count_ - 1) * Channels;
        for (std::size_t c = 0; c < Channels; ++c) into[c] = static_cast<Cell>(frame[c]);
    }

    /// Forgets the oldest frames of a full buffer. If they are more than it has, the next ones are passed
    /// over too.
    constexpr void drop(std::size_t frames) {
        for (std::size_t to = 0; frames < Length && to < (Length - frames) * Channels; ++to)
            row.cells[to] = row.cells[to + frames * Channels];
        count_ -= static_cast<std::ptrdiff_t>(frames);
    }

    constexpr void reset() { count_ = 0; }

private:
    std::ptrdiff_t count_ = 0;
};

} // namespace foregone::detail
