#pragma once

#include <foregone/math/vector.hpp>

#include <cstddef>

namespace foregone {

/// Samples on their way from an interrupt handler to the main loop. One side only pushes and the other only
/// pops, so it needs no lock, and no instruction that a Cortex-M0 lacks.
template <class Sample, std::size_t Channels, std::size_t Capacity>
class sample_queue {
public:
    struct entry {
        vector<Sample, Channels> sample{};
        bool after_gap = false; ///< Samples were lost just before it.
    };

    /// False if the queue is full, and the sample lost.
    constexpr bool push(const vector<Sample, Channels>& sample) {
        const std::size_t next = after(pushed_);
        if (next == load(popped_)) {
            store(lost_, lost_ + 1);
            in_gap_ = true;
            return false;
        }
        entries_[pushed_] = {sample, in_gap_};
        in_gap_ = false;
        store(pushed_, next);
        return true;
    }

    /// False if it is empty.
    [[nodiscard]] constexpr bool pop(entry& oldest) {
        if (popped_ == load(pushed_)) return false;
        oldest = entries_[popped_];
        store(popped_, after(popped_));
        return true;
    }

    /// How many samples it has had no room for.
    [[nodiscard]] constexpr std::size_t lost() const { return load(lost_); }

private:
    static constexpr std::size_t after(std::size_t place) { return place == Capacity ? 0 : place + 1; }

    static constexpr std::size_t load(const std::size_t& shared) {
        return __builtin_is_constant_evaluated() ? shared : __atomic_load_n(&shared, __ATOMIC_ACQUIRE);
    }
    static constexpr void store(std::size_t& shared, std::size_t value) {
        __builtin_is_constant_evaluated() ? void(shared = value)
                                          : __atomic_store_n(&shared, value, __ATOMIC_RELEASE);
    }

    entry entries_[Capacity + 1]{}; ///< One stays free, which tells a full queue from an empty one.
    std::size_t pushed_ = 0, popped_ = 0, lost_ = 0;
    bool in_gap_ = false;
};

} // namespace foregone
