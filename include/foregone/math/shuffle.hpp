#pragma once

#include <foregone/math/random.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// A random order of 0 to `size` − 1 that is computed, not stored, so that it needs no memory for any size.
///
/// Adding a key, multiplying by an odd number and folding the high bits down each permute the numbers below a
/// power of two. A result that is too large goes round again, which leaves a permutation of those below
/// `size`.
class shuffle {
public:
    constexpr shuffle(std::size_t size, random_source& random) : size_(size) {
        for (unsigned bits = 1; mask_ < size - 1; fold_ = ++bits / 2) mask_ = 2 * mask_ + 1;
        for (std::uint64_t& key : keys_) key = random.bits();
    }

    [[nodiscard]] constexpr std::size_t operator[](std::size_t position) const {
        std::uint64_t index = position;
        do {
            // A range would cost the evaluator six times as much.
            for (std::size_t round = 0; round < rounds; ++round) {
                const std::uint64_t key = keys_[round];
                index = (index + key) * (key >> 24 | 1) & mask_;
                index ^= index >> fold_;
            }
        } while (index >= size_);
        return static_cast<std::size_t>(index);
    }

private:
    static constexpr std::size_t rounds = 3;

    std::uint64_t size_;
    std::uint64_t mask_ = 1;
    unsigned fold_ = 1;
    std::uint64_t keys_[rounds]{};
};

} // namespace foregone
