#pragma once

/// Where each hidden signal lies in one scratch array, the arena.
///
/// A signal is alive from the layer that makes it to the last that reads it, and signals that are never alive
/// together may share their cells. Finding the smallest arena is NP-hard, so two plans are tried:
///
/// 1. Two ends. In running order, each signal goes to the end of the arena opposite to its first input. For a
///    chain that is the best there is: the widest two neighbours.
/// 2. Greedy by size, as in TFLite Micro. The largest signal goes first, and all go to the same end.
///
/// Either way a signal takes the first gap that is free for its whole life. The smaller arena wins. A layer
/// that works in place hands the cells of an input on to its output, so the two count as one signal.
///
/// The output belongs to the caller, and is not in the arena. Nor is the input, unless the plan
/// `holds_input`.

#include <foregone/graph/wiring.hpp>
#include <foregone/math/ordering.hpp>

#include <cstddef>

namespace foregone {

/// In cells.
template <std::size_t Depth>
struct arena {
    std::size_t offsets[Depth + 1]{}; ///< of each signal
    std::size_t size = 0;
};

namespace detail {

template <std::size_t Depth>
class arena_builder {
public:
    constexpr explicit arena_builder(const wiring<Depth>& wires) : wires_(wires) {}

    [[nodiscard]] constexpr bool has(std::size_t signal) const { return blocks_[signal].size > 0; }
    [[nodiscard]] constexpr bool at_low_end(std::size_t signal) const {
        return has(signal) && !blocks_[signal].high;
    }

    constexpr void place(std::size_t signal, bool at_high_end) {
        if (has(signal)) return;
        std::size_t last = signal;
        while (successor(last) != last) last = successor(last);
        block added{signal > 0 ? signal - 1 : 0, wires_.last_reader(last), wires_.size(signal), at_high_end};
        for (bool moved = true; moved;) {
            moved = false;
            for (const block& other : blocks_)
                if (other.high == added.high && other.lives_with(added) && other.overlaps(added)) {
                    added.distance = other.reach();
                    moved = true;
                }
        }
        size_ = larger(size_, added.reach());
        for (const block& other : blocks_)
            if (other.high != added.high && other.lives_with(added))
                size_ = larger(size_, added.reach() + other.reach());
        for (blocks_[signal] = added; signal != last;) blocks_[signal = successor(signal)] = added;
    }

    [[nodiscard]] constexpr arena<Depth> finish() const {
        arena<Depth> plan{{}, size_};
        for (std::size_t signal = 0; signal <= Depth; ++signal)
            plan.offsets[signal] =
                blocks_[signal].high ? size_ - blocks_[signal].reach() : blocks_[signal].distance;
        return plan;
    }

private:
    /// The hidden signal that is written over this one; or else itself.
    [[nodiscard]] constexpr std::size_t successor(std::size_t signal) const {
        const std::size_t reader = wires_.last_reader(signal);
        const bool hands_on =
            wires_.layers[reader].from[1] == signal && reader + 1 < Depth && wires_.overwrites(reader);
        return hands_on ? reader + 1 : signal;
    }

    struct block {
        std::size_t first_layer = 0, last_layer = 0;
        std::size_t size = 0;
        bool high = false;
        std::size_t distance = 0; ///< from its end of the arena

        [[nodiscard]] constexpr std::size_t reach() const { return distance + size; }
        [[nodiscard]] constexpr bool lives_with(const block& other) const {
            return size > 0 && first_layer <= other.last_layer && other.first_layer <= last_layer;
        }
        [[nodiscard]] constexpr bool overlaps(const block& other) const {
            return distance < other.reach() && other.distance < reach();
        }
    };

    const wiring<Depth>& wires_;
    block blocks_[Depth + 1]{};
    std::size_t size_ = 0;
};

} // namespace detail

/// Each plan is for the signals between layer `first` and the end of layer `end - 1`.
template <std::size_t Depth>
constexpr arena<Depth> plan_from_two_ends(const wiring<Depth>& wires, std::size_t first = 0,
                                          std::size_t end = Depth, bool holds_input = false) {
    detail::arena_builder<Depth> plan{wires};
    if (holds_input) plan.place(first, false);
    for (std::size_t signal = first + 1; signal < end; ++signal)
        plan.place(signal, plan.at_low_end(wires.layers[signal - 1].from[0]));
    return plan.finish();
}

template <std::size_t Depth>
constexpr arena<Depth> plan_greedily(const wiring<Depth>& wires, std::size_t first = 0,
                                     std::size_t end = Depth, bool holds_input = false) {
    detail::arena_builder<Depth> plan{wires};
    if (holds_input) plan.place(first, false);
    for (std::size_t placed = first + 1; placed < end; ++placed) {
        std::size_t largest = 0;
        for (std::size_t signal = first + 1; signal < end; ++signal)
            if (!plan.has(signal) && (largest == 0 || wires.size(signal) > wires.size(largest)))
                largest = signal;
        if (largest > 0) plan.place(largest, false);
    }
    return plan.finish();
}

namespace detail {

// Each plan is a constant expression of its own, and so has the evaluator's whole allowance.

template <const auto& Wires, std::size_t First, std::size_t End, bool HoldsInput>
inline constexpr auto two_ended_arena = plan_from_two_ends(Wires, First, End, HoldsInput);

template <const auto& Wires, std::size_t First, std::size_t End, bool HoldsInput>
inline constexpr auto greedy_arena = plan_greedily(Wires, First, End, HoldsInput);

template <const auto& Wires, std::size_t First, std::size_t End, bool HoldsInput>
constexpr const auto& smaller_arena() {
    if constexpr (Wires.is_chain()) {
        return two_ended_arena<Wires, First, End, HoldsInput>;
    } else {
        const auto &two_ended = two_ended_arena<Wires, First, End, HoldsInput>,
                   &greedy = greedy_arena<Wires, First, End, HoldsInput>;
        return two_ended.size <= greedy.size ? two_ended : greedy;
    }
}

} // namespace detail

template <class Graph, std::size_t First = 0, std::size_t End = Graph::depth, bool HoldsInput = false>
inline constexpr arena<Graph::depth> arena_of = detail::smaller_arena<Graph::wires, First, End, HoldsInput>();

} // namespace foregone
