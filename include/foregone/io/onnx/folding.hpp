#pragma once

/// Folding a run of shifts and scales into one. It is done in double, so that a parameter is rounded once.

#include <foregone/io/onnx/chain.hpp>
#include <foregone/io/onnx/status.hpp>
#include <foregone/io/onnx/tensor.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/support/real.hpp>

#include <cstdint>

namespace foregone::onnx {

/// Three numbers under this size can be multiplied without overflow, which g++ would make an error of its
/// own.
inline constexpr double tame_limit = 1e100_double;

constexpr bool tame(double x) {
    constexpr std::uint64_t limit = size_bits(tame_limit);
    return size_bits(x) < limit;
}

/// x·scale + shift
struct line {
    double scale;
    double shift;
};

/// Follows a line with an operation whose constant is `k`, unless the result would not be tame.
template <class Real>
constexpr bool extend(line& sum, const operation& next, Real k, int column) {
    if (!tame(k) || !tame(next.factor)) return false;
    if (next.kind == operation::add) return tame(sum.shift += FOREGONE_UNFUSED(next.factor * k));
    if (next.kind == operation::normalise) k = k + next.factor > 0 ? math::sqrt(k + next.factor) : 0;
    if (next.kind != operation::multiply && math::magnitude(k) < 1 / tame_limit) return false;
    const Real factor = next.kind == operation::multiply ? next.factor * k
                        : next.kind == operation::split  ? column - 0.5
                                                         : 1 / k;
    sum = {sum.scale * factor, FOREGONE_UNFUSED(sum.shift * factor)};
    return tame(sum.scale) && tame(sum.shift);
}

/// Notes that an operation's number at a byte is not finite, unless something is noted already.
constexpr void blame(fault& found, const operation& culprit, int byte) {
    if (found.problem != onnx_problem::none) return;
    found = culprit.place;
    found.problem = onnx_problem::not_finite;
    if (culprit.operand.stride > 0) found.byte = byte;
}

/// What operations `first` to `last`, exclusive, do to one column.
template <class Byte>
constexpr line fold(const model_file<Byte>& file, const plan& model, int first, int last, int column,
                    fault& found) {
    line sum{1, 0};
    for (int at = first; at < last; ++at) {
        const operation& next = model.operations[at];
        const int element = next.operand.count > 1 ? column / next.repeat % next.operand.count : 0;
        if (extend(sum, next, next.operand.count > 0 ? file.number(next.operand, element) : 1, column))
            continue;
        blame(found, next, next.operand.first + element * next.operand.stride);
        return {1, 0};
    }
    return sum;
}

} // namespace foregone::onnx
