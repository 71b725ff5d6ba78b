#pragma once

/// Folding a run of shifts and scales into one. It is done in double, so that a parameter is rounded once.

#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/real.hpp>

#include <cstdint>

namespace foregone::importer {

/// Three numbers under this size can be multiplied without overflow, which g++ would make an error of its
/// own: 1e300 is still a double.
inline constexpr double fold_limit = 1e100_double;

constexpr bool can_fold(double x) {
    constexpr std::uint64_t limit = magnitude_bits(fold_limit);
    return magnitude_bits(x) < limit;
}

/// x·scale + shift
struct affine {
    double scale;
    double shift;
};

/// Follows a map with an operation whose constant is `k`, unless a number would pass the `fold_limit`.
template <class Real>
constexpr bool compose(affine& map, const operation& next, Real k) {
    if (!can_fold(k) || !can_fold(next.factor)) return false;
    if (next.kind == operation::shift) return can_fold(map.shift += FOREGONE_UNFUSED(next.factor * k));
    if (next.kind == operation::normalise) k = k + next.factor > 0 ? math::sqrt(k + next.factor) : 0;
    if (next.kind != operation::multiply && math::magnitude(k) < 1 / fold_limit) return false;
    const Real factor = next.kind == operation::multiply ? next.factor * k : 1 / k;
    map = {map.scale * factor, FOREGONE_UNFUSED(map.shift * factor)};
    return can_fold(map.scale) && can_fold(map.shift);
}

/// Notes that the number at a position of an operation's operand is bad, unless something is noted already.
constexpr void note_not_finite(plan_fault& found, const operation& bad, int position) {
    if (found.any()) return;
    found = {bad.where, plan_problem::not_finite};
    if (bad.operand.type != encoding::immediate) found.byte = position;
}

/// Infinity stands for any number that cannot be worked out.
template <class Byte>
constexpr double derived_at(const Byte* bytes, const operation& own, int position) {
    const auto [squares, function] = own.derived;
    double k = squares.size > 0 ? 0 : number_at(bytes, own.operand.type, position);
    for (int i = 0; i < squares.size; ++i) {
        const double term = number_at(bytes, own.operand.type, position + i * squares.stride);
        if (!can_fold(term)) return math::infinity<double>;
        k += FOREGONE_UNFUSED(term * term);
    }
    if (!can_fold(k) || (function == derivation::root && k < 0)) return math::infinity<double>;
    return function == derivation::root          ? math::sqrt(k)
           : function == derivation::exponential ? math::exp(k)
                                                 : k;
}

/// The code that a float is rounded to, in a file that quantises its own constants. Halves go to the even
/// one.
constexpr double code_of(double real, float scale, const quantisation& how) {
    const double low = how.is_unsigned ? 0 : INT8_MIN, steps = real / static_cast<double>(scale);
    const auto held = static_cast<double>(static_cast<float>(detail::clamped<double>(steps, -512, 512)));
    const int above = static_cast<int>(held + 512.5) - 512;
    const int nearest = above - (above - held == 0.5 ? above & 1 : 0);
    return detail::clamped<double>(nearest + how.zero_point, low, low + UINT8_MAX);
}

/// The real number at a position of an operation's operand, in one of its units.
template <class Byte>
constexpr double value_at(const file_pair<Byte>& files, const operation& own, int position, int unit = 0) {
    if (own.derived.any()) return derived_at(files[own.operand.file].first, own, position);
    double stored = number_at(files[own.operand.file].first, own.operand.type, position);
    if (!own.quantised.given) return stored;
    const float scale = own.quantised.scale(files, unit);
    const bool is_float = own.operand.type == encoding::float32;
    if (!can_fold(stored) || (!is_scale(scale) && (scale != 0 || is_float))) return math::infinity<double>;
    if (is_float) stored = code_of(stored, scale, own.quantised);
    return (stored - own.quantised.zero_point) * static_cast<double>(scale);
}

/// What the operations from `first` to `last`, exclusive, do to one column.
template <class Byte>
constexpr affine fold(const file_pair<Byte>& files, const layer_list& list, int first, int last, int column,
                      plan_fault& found) {
    affine map{1, 0};
    for (int at = first; at < last; ++at) {
        const operation& next = *list.operations[at];
        const int position = next.operand.position(column);
        if (compose(map, next, value_at(files, next, position, column % next.period()))) continue;
        note_not_finite(found, next, position);
        return {1, 0};
    }
    return map;
}

} // namespace foregone::importer
