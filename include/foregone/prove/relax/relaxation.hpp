#pragma once

/// A *relaxation* replaces one piece of a model's arithmetic, z = f(x), by linear `constraints` between x and
/// z. They hold for the numbers that the code computes, as long as x stays within given ranges. Each one has:
///
/// - `relax(x, z, constraints)`, which turns the ranges of x into constraints and ranges of z, and is false
///   on overflow. One that has a `unit_cost` takes a unit as its first argument, and does only that one.
/// - `substitute(constraints, after, before)`. Given the coefficients `after` of z, it sets coefficients
///   `before` of x and gives an offset, such that after·z ≥ before·x + offset. A unit-wise one does it in
///   place.
/// - `relax_change`, which is `relax` for a `change` in x and z, once their values are bounded. It may give
///   nothing, if it cannot overflow on the way.
/// - `choices(unit, x)`, if it is unit-wise and a `dual_bound` can do better with it than its usual lines.
/// - `norm`, the most by which `substitute` can multiply the total size of the coefficients. It is infinite
///   if a parameter is not finite. Where that depends on the ranges, `norm_within(constraints)` is the rest.
/// - `relax_cost` and `substitution_cost`: the usual `steps` for all units, counted from the statements of
///   the code. `unit_cost` is the worst for one.

#include <foregone/prove/interval.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// Which inputs an output depends on: its own, a few, or all.
enum class connectivity { unitwise, sparse, dense };

/// What a proof of monotonicity bounds beside the values.
enum class change {
    derivative,     ///< of the real function, along one input
    rounding_error, ///< the code's values less the real function's
};

/// What a unit adds to a change, if the code is within `error` of its real function.
constexpr double added_by(change kind, double error) { return kind == change::rounding_error ? error : 0; }

/// Runs a layer on one row, with the argument types of inference, so that no more code is instantiated.
template <class T>
constexpr void run_layer(const auto& layer, const T* x, T* z) {
    const row_view<const T> from[1] = {{x}};
    const row_view<T> to[1] = {{z}};
    layer.forward(from, to, 1);
}

/// It fits into slices however wide it is.
template <class Relaxation>
concept relaxes_by_unit = requires(const Relaxation& relaxation) { relaxation.unit_cost; };

/// How many units such a relaxation takes as one.
template <class Relaxation>
inline constexpr std::size_t units_at_once = 1;

/// How many times its `relax` is called.
template <class Relaxation>
inline constexpr std::size_t relaxed_parts = Relaxation::outputs / units_at_once<Relaxation>;

/// The values that it keeps between its inputs and its outputs. With any, it tells the `cost_of` each part.
template <class Relaxation>
inline constexpr std::size_t inner_values = 0;

} // namespace foregone::proving
