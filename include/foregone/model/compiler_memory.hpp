#pragma once

/// How much memory a job in angle brackets takes, and the errors for one that is too large for a compiler.
///
/// Two things add up. Every compiler keeps the state after each slice, as a tree with a node for each number.
/// g++ also keeps each intermediate value, unless the job runs in stages. The bytes for each are the most
/// that g++ 12 took on any of the shapes in docs/performance.md.
///
/// Both are read from a job's `effort`: as `megabytes`, or as the `limit` on its steps that keeps within
/// them.

#include <foregone/kernels/evaluator.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/support/stages.hpp>

#include <cstddef>

namespace foregone {

/// Of 4 GB, this leaves some to the rest of the file, such as reading the data.
inline constexpr std::size_t memory_limit_megabytes = 3400;

/// No slice can end inside one row, or inside one step of an optimiser. This is twice a slice's budget, less
/// a tenth, and still within the compilers' limits.
inline constexpr steps most_steps_for_a_row = 2 * slice_budget * 9 / 10;

template <std::size_t>
struct estimated_megabytes;
template <std::size_t>
struct limit_in_megabytes;
template <std::size_t>
struct steps_for_one_row;

FOREGONE_MISTAKE(too_much_memory,
                 "this job would take too much of the compiler's memory; use a macro like "
                 "FOREGONE_TRAIN or FOREGONE_SCORE, or use round brackets in a recipe for foregone_generate");
FOREGONE_MISTAKE(row_too_large,
                 "one row through this model is more than a compiler evaluates at once; make the "
                 "model smaller, or run it natively in round brackets");

namespace detail {

inline constexpr double bytes_per_state_number = 150;

/// Elementary functions take longer series in `double`, and the same steps.
template <class T>
inline constexpr double bytes_per_step = sizeof(T) == sizeof(float) ? 160 : 184;
inline constexpr double bytes_per_plain_step = 64; ///< of loops without folds: optimisers and rotations

/// What some work asks of the compiler.
struct effort {
    double slices = 0;
    double value_bytes = 0; ///< of intermediate values

    static constexpr effort of(steps count, double bytes_each, steps per_slice = slice_budget) {
        const auto all = static_cast<double>(count);
        return {all / static_cast<double>(per_slice), all * bytes_each};
    }

    friend constexpr effort operator+(effort left, effort right) {
        return {left.slices + right.slices, left.value_bytes + right.value_bytes};
    }
    friend constexpr effort operator*(std::size_t count, effort each) {
        return {static_cast<double>(count) * each.slices, static_cast<double>(count) * each.value_bytes};
    }

    /// The `Work` to give `run_stage`.
    [[nodiscard]] constexpr steps in_steps() const { return static_cast<steps>(slices + 1) * slice_budget; }

    [[nodiscard]] constexpr std::size_t millions() const {
        return static_cast<std::size_t>(slices * slice_budget / 1'000'000);
    }

    /// The most work of this kind whose values stay within the limit on memory, unless the caller gives one.
    [[nodiscard]] constexpr work_limit limit() const {
        return {static_cast<std::size_t>(memory_limit_megabytes * slices * slice_budget / (value_bytes + 1))};
    }
    [[nodiscard]] static constexpr work_limit limit(work_limit given) { return given; }

    /// For a state of so many numbers. The first `staged` of the work has its values freed after each stage.
    [[nodiscard]] constexpr std::size_t megabytes(std::size_t state_numbers, effort staged) const {
        const double unstaged = value_bytes > staged.value_bytes ? value_bytes - staged.value_bytes : 0;
        const double values =
            kernels::evaluator::keeps_values ? staged.value_bytes / stage_count + unstaged : 0;
        const double total =
            (values + slices * static_cast<double>(state_numbers) * bytes_per_state_number) / 1'000'000;
        return static_cast<std::size_t>(total < 1'000'000'000 ? total : 1'000'000'000);
    }
};

/// The effort of plain loops around some `products` in the folds of dense layers, which take far more memory
/// than steps. The bytes are the most that g++ 12 kept in quantising and proving.
struct workload : effort {
    constexpr explicit workload(steps count, steps products = 0)
        : effort(effort::of(count, 80) + effort{0, 150 * static_cast<double>(products)}) {}
};

/// The error for a job that passes its `limit`, or `nullptr`.
template <template <class...> class Error, auto Effort, work_limit... Given>
constexpr auto workload_mistake() {
    if constexpr (constexpr std::size_t most = Effort.limit(Given...).millions; Effort.millions() >= most)
        return error<Error<estimated_millions_of_steps<Effort.millions() + 1>, limit_in_millions<most>>>;
    else
        return nullptr;
}

template <std::size_t Megabytes>
inline constexpr auto memory_error =
    error<too_much_memory<estimated_megabytes<Megabytes>, limit_in_megabytes<memory_limit_megabytes>>>;

} // namespace detail

} // namespace foregone
