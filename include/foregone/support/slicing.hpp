#pragma once

/// Escaping the compiler's evaluation limits.
///
/// A compiler bounds the work of one constant expression, but each `constexpr` variable is an expression of
/// its own. So a long job is written to be resumable, and run as a chain of variables, each of which takes
/// the state of the one before a slice further.

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone {

/// Evaluation effort. One step is a statement or a loop turn, and a call is two. A slice must stay under
/// Clang's 1,048,576 statements and g++'s 33,554,432 expression nodes, so long expressions count as one step
/// for every 40 nodes. No one loop may turn more than 262,144 times on g++.
using steps = std::int64_t;

/// What one slice may spend. The rest is head room for a job's estimates, and for its last piece of work.
inline constexpr steps slice_budget = 400'000;

/// A budget that never runs out.
inline constexpr steps unlimited = INT64_MAX;

/// The most work that one call with angle brackets may ask of the compiler, in millions of steps.
struct work_limit {
    std::size_t millions;
};

/// Labels for the numbers in an error about it.
template <std::size_t>
struct estimated_millions_of_steps;
template <std::size_t>
struct limit_in_millions;

/// Resumable work. `advance` does about `budget` steps and always makes progress. The final state must not
/// depend on the budgets.
template <class Job>
concept job = requires(const Job& work, decltype(work.start())& state, steps budget) {
    work.advance(state, budget);
    { work.done(state) } -> std::same_as<bool>;
};

/// The final state of a job, in one ordinary evaluation. With a deduced return type, Clang would build it on
/// the stack and then copy it.
template <job Job>
constexpr auto run_whole(const Job& work, steps budget = unlimited) -> decltype(work.start()) {
    decltype(work.start()) state = work.start();
    while (!work.done(state)) work.advance(state, budget);
    return state;
}

/// The chain of slices of `Job`, a `constexpr` variable.
template <const auto& Job>
class slices {
    using state = decltype(Job.start());

    template <std::size_t Count>
    static constexpr state evaluate() {
        if constexpr (Count == 0) {
            return Job.start();
        } else {
            state next = after<Count - 1>;
            Job.advance(next, slice_budget);
            return next;
        }
    }

public:
    /// The state after `Count` slices.
    template <std::size_t Count>
    static constexpr state after = evaluate<Count>();

    /// Evaluates slices `First` to `Last` in order until the job is done, and gives the last one evaluated.
    /// Naming a late slice first would nest one instantiation for each slice before it; halving the range
    /// nests only their logarithm.
    template <std::size_t First, std::size_t Last>
    static constexpr std::size_t run() {
        if constexpr (Job.done(after<First>) || First == Last) {
            return First;
        } else if constexpr (constexpr std::size_t reached = run<First, (First + Last) / 2>();
                             Job.done(after<reached>)) {
            return reached;
        } else {
            return run<reached + 1, Last>();
        }
    }

    /// How many slices the job takes. Ranges double, so that a short job nests few instantiations.
    template <std::size_t First = 0>
    static constexpr std::size_t count() {
        constexpr std::size_t reached = run<First, 2 * First>();
        if constexpr (Job.done(after<reached>))
            return reached;
        else
            return count<reached + 1>();
    }
};

/// The final state of a job, evaluated in slices. It equals `run_whole(Job)`.
template <const auto& Job>
inline constexpr auto run_sliced = slices<Job>::template after<slices<Job>::count()>;

} // namespace foregone
