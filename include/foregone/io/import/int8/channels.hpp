#pragma once

/// Which channels of a file a model keeps. pruning.hpp decides that.

#include <cstddef>
#include <cstdint>

namespace foregone::importer {

/// In place of the code that a dead channel always has.
inline constexpr int alive = 256;

/// With a `count` of 0, all are kept.
struct kept_channels {
    int count = 0;                       ///< in the file
    const std::int16_t* codes = nullptr; ///< of each of those
    const std::int16_t* order = nullptr; ///< the kept ones

    [[nodiscard]] constexpr int in_file(std::size_t kept) const {
        return count > 0 ? order[kept] : static_cast<int>(kept);
    }
};

template <std::size_t Capacity>
struct channel_list {
    int count = 0, living = 0;
    std::int16_t codes[Capacity]{}, order[Capacity]{};

    constexpr void add(int code) {
        codes[count++] = static_cast<std::int16_t>(code);
        living += code == alive ? 1 : 0;
    }

    /// Kernels work in blocks of four.
    [[nodiscard]] constexpr int worth_keeping() const {
        const int blocks = living > 0 ? (living + 3) / 4 : 1;
        return 4 * blocks < count ? 4 * blocks : count;
    }

    /// Keeps the living, and as many of the dead as it takes.
    constexpr void keep(int wanted) {
        for (int c = 0, kept = 0; c < count; ++c) {
            if (codes[c] != alive && living < wanted) codes[c] = alive, ++living;
            if (codes[c] == alive) order[kept++] = static_cast<std::int16_t>(c);
        }
    }

    [[nodiscard]] constexpr kept_channels view() const {
        return living < count ? kept_channels{count, codes, order} : kept_channels{};
    }
};

} // namespace foregone::importer
