#pragma once

/// The job for metrics that need the rows in the order of their scores. Its memory is a block of fixed size:
///
/// 1. score every row, and keep in a binary heap the highest scores that no earlier block has had;
/// 2. sort the heap;
/// 3. hand its scores to the accumulator, from the highest down;
/// 4. if the accumulator wants more, go back to 1.
///
/// With room for all n scores that is one pass over the rows, and n log n. With less, it is a pass for each
/// block.
///
/// In place of `add`, such an accumulator has `each_score(outputs, y, take)`, which calls `take(score, class,
/// positive)`, and `count` and `add_ranked`, which are given the same in step 1 of the first pass and in
/// step 3.

#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/scoring.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

template <class Accumulator>
concept ranking_accumulator = requires(const Accumulator& sums) { sums.wants_more(); };

template <class T>
struct ranked_score {
    T score;
    std::uint64_t
        place; ///< (row·classes + class)·2 + positive. No two are equal, so blocks can end within a tie

    friend constexpr bool operator<(const ranked_score& left, const ranked_score& right) {
        return left.score < right.score || (left.score == right.score && left.place < right.place);
    }
};

namespace detail {

/// Puts `entry` in the heap's `hole` or below it, so that each parent stays lower than its children.
template <class Entry>
constexpr void sift_down(Entry* heap, std::size_t size, std::size_t hole, const Entry entry) {
    for (std::size_t child = 2 * hole + 1; child < size; hole = child, child = 2 * hole + 1) {
        if (child + 1 < size && heap[child + 1] < heap[child]) ++child;
        if (entry < heap[child]) break;
        heap[hole] = heap[child];
    }
    heap[hole] = entry;
}

template <class Entry>
constexpr void sift_up(Entry* heap, std::size_t hole, const Entry entry) {
    for (; hole > 0 && entry < heap[(hole - 1) / 2]; hole = (hole - 1) / 2) heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

} // namespace detail

/// `Rows` is the `scoring` job that reads the rows. With a `Capacity`, the block is part of the state, as
/// slices need it to be. Otherwise it is the `room` of the caller.
template <class Rows, std::size_t Capacity = 0>
struct ranking {
    using accumulator = decltype(Rows::state::sums);
    using entry = ranked_score<typename accumulator::T>;
    static constexpr steps row_cost = Rows::row_cost;

    Rows rows;
    std::size_t capacity = Capacity;
    entry* room = nullptr;

    struct state : Rows::state {
        entry block[Capacity == 0 ? 1 : Capacity]{};
        std::size_t size = 0, sorted = 0, handed = 0;
        bool first_pass = true;
        entry last{}; ///< of the block before
    };

    /// Of sifting one score: a loop turn and two comparisons on each level of the heap.
    [[nodiscard]] constexpr steps sift_cost() const {
        steps cost = 20;
        for (std::size_t rest = capacity; rest > 0; rest /= 2) cost += 10;
        return cost;
    }

    [[nodiscard]] constexpr state start() const { return {rows.start()}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return !now || (now.rows == rows.data.size() && !now.sums.wants_more());
    }

    constexpr void advance(state& now, steps budget) const {
        entry* const heap = Capacity == 0 ? room : +now.block;
        const steps sifting = sift_cost();
        if (now.rows < rows.data.size()) {
            const steps each =
                row_cost + static_cast<steps>(accumulator::scores_in_a_row(rows.settings)) * sifting;
            do gather(now, heap);
            while (now && now.rows < rows.data.size() && (budget -= each) >= each);
            return;
        }
        // Each lowest score goes to the end that the heap gives up, which leaves the highest first.
        for (; budget > 0 && now.sorted < now.size; budget -= sifting) {
            const std::size_t end = now.size - ++now.sorted;
            const entry moved = heap[end];
            heap[end] = heap[0];
            if (end > 0) detail::sift_down(heap, end, 0, moved);
        }
        for (; budget > 0 && now.handed < now.size && now.sums.wants_more(); budget -= 30) {
            now.last = heap[now.handed++];
            now.sums.add_ranked(now.last.score,
                                static_cast<std::size_t>(now.last.place / 2 % accumulator::classes),
                                now.last.place % 2 == 1);
        }
        if (now.handed == now.size && now.sums.wants_more()) {
            now.rows = now.size = now.sorted = now.handed = 0;
            now.first_pass = false;
        }
    }

private:
    constexpr void gather(state& now, entry* heap) const {
        bool finite = true;
        const auto take = [&](auto score, std::size_t class_number, bool positive) {
            const entry next{score,
                             (std::uint64_t{now.rows} * accumulator::classes + class_number) * 2 + positive};
            if (now.first_pass) now.sums.count(class_number, positive);
            if (!now.first_pass && !(next < now.last)) return;
            if (now.size < capacity)
                detail::sift_up(heap, now.size++, next);
            else if (heap[0] < next)
                detail::sift_down(heap, now.size, 0, next);
        };
        training_status status = rows.visit_row(now.rows, now.sums, [&](const auto& x, const auto& y) {
            const auto answer = answer_of(rows.model, x);
            finite = answer.finite();
            if (finite) now.sums.each_score(answer.outputs, y, take);
        });
        ++now.rows;
        if (!finite) status = {training_problem::output_not_finite, now.rows};
        if (status && now.rows == rows.data.size()) status.problem = now.sums.check_totals();
        static_cast<training_status&>(now) = status;
    }
};

} // namespace foregone
