#pragma once

#include <foregone/prove/errors.hpp>
#include <foregone/prove/interval.hpp>

#include <cstddef>

namespace foregone {

namespace proving {

/// Whether a search that met this still has finite ranges.
constexpr bool leaves_bounds(proof_problem met) { return met < proof_problem::overflow; }

} // namespace proving

/// A range for each output that no input in the box can leave. It is true if they are as tight as was asked,
/// and they hold even if not: after overflow or an inverted box they are infinite.
template <std::size_t Outputs>
struct [[nodiscard]] output_bounds {
    interval ranges[Outputs];
    interval reached[Outputs]; ///< What the model gave when it was run: the truth lies between the two.
    proof_problem problem;
    std::size_t boxes;

    constexpr explicit operator bool() const { return problem == proof_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }

    [[nodiscard]] constexpr const interval& operator[](std::size_t output) const { return ranges[output]; }
    [[nodiscard]] static constexpr std::size_t size() { return Outputs; }

    /// The largest absolute value of any output.
    [[nodiscard]] constexpr double magnitude() const {
        double largest = 0;
        for (const interval& each : ranges) largest = proving::larger(largest, each.magnitude());
        return largest;
    }

    friend constexpr bool operator==(const output_bounds&, const output_bounds&) = default;
};

} // namespace foregone
