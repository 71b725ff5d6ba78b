#pragma once

/// What an operator has to work with: its inputs, its attributes, and the plan to which it adds.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>

#include <cstdint>

namespace foregone::onnx {

template <class Byte>
struct context {
    symbolic_run<Byte>& graph;
    model_file<Byte>& file;
    attributes<Byte> attribute;
    value inputs[node::capacity]{};

    constexpr bool require(bool condition, onnx_problem problem = onnx_problem::unsupported_operands) {
        return file.require(condition, problem);
    }
    constexpr bool require_shape(bool fits) { return file.require(fits, onnx_problem::shape_mismatch); }

    /// Checks that an input is a signal, and a floating-point one.
    constexpr bool require_signal(const value& x) {
        require(x.kind == value::signal);
        return file.require(is_real(x.type), onnx_problem::unsupported_type, x.name);
    }

    constexpr bool require_constant(const value& k) {
        file.require(k.kind != value::signal, onnx_problem::branch, k.name);
        file.require(k.kind != value::opaque && k.kind != value::sizes, onnx_problem::unsupported_type,
                     k.name);
        return require(k.kind == value::constant) && require_shape(k.numbers.count > 0);
    }

    /// An axis as a position from the front. There are `count` positions to choose from.
    constexpr int axis(std::int64_t given, int rank, int count) {
        if (given < 0) given += rank;
        return require_shape(given >= 0 && given < count) ? static_cast<int>(given) : 0;
    }

    /// Notes that `length` neighbouring values of `x` belong together, so that they must lie within one
    /// example.
    constexpr bool require_within_example(const value& x, int length) {
        if (length > graph.width(x) && !graph.batch_is_known) {
            graph.model.inputs *= graph.batch;
            graph.batch = 1;
            require(graph.model.inputs <= width_limit, onnx_problem::too_large);
        }
        return require_shape(length > 0 && graph.width(x) % length == 0);
    }

    /// Checks that dimensions `first` to `last` of a signal are one example, whole and in one piece.
    constexpr bool require_example(const value& x, int first, int last) {
        const int length = volume(x.shape, first, last);
        require_within_example(x, length);
        graph.batch_is_known = true;
        return require_shape(length == graph.width(x) && volume(x.shape, last) == 1);
    }

    /// Adds an operation on the signal `x` to the plan, and moves `x` on to its output.
    constexpr void apply(value& x, operation next, span operand_name = {}) {
        if (!require_signal(x) || !require(graph.model.length < plan::capacity, onnx_problem::too_large))
            return;
        next.from[0] = x.number;
        next.where = file.found;
        if (operand_name.end != 0) next.where.name = operand_name;
        graph.is_read[x.number] = true;
        graph.model.doubles |= x.type == float64;
        x.number = graph.model.append(next);
    }

    constexpr void activate(value& x, planned_activation activation) {
        apply(x, {.kind = operation::activate, .activation = activation});
    }

    constexpr void scale(value& x, double factor) {
        if (factor != 1)
            apply(x, {.kind = operation::multiply, .operand = importer::immediate(1), .factor = factor});
    }

    constexpr void join(value& x, operation::kinds kind, const value& y) {
        graph.is_read[y.number] = true;
        apply(x, {.kind = kind, .from = {x.number, y.number}});
    }

    /// x + factor·y, where y is a constant, or a signal of the same shape.
    constexpr void add(value& x, value y, double factor = 1) {
        if (y.kind != value::signal) return combine(x, operation::shift, y, factor);
        if (!require_signal(x) || !require_signal(y)) return;
        raise_rank(x.shape, y.shape.count);
        raise_rank(y.shape, x.shape.count);
        require_shape(x.shape == y.shape);
        scale(y, factor);
        join(x, operation::add, y);
    }

    /// Combines each column of `x` with its element of `k`, unless that changes nothing.
    constexpr void combine(value& x, operation::kinds kind, const value& k, double factor = 1) {
        if (!require_signal(x) || !require_constant(k) || !require(!k.transposed)) return;
        const importer::tensor operand = k.numbers.along({k.numbers.count, 1}, {broadcast(x, k.shape), 0});
        graph.model.doubles |= x.type == float64;
        if (kind == operation::normalise || !all_equal(k.numbers, kind == operation::shift ? 0 : 1))
            apply(x, {.kind = kind, .operand = operand, .factor = factor}, k.name);
    }

private:
    /// Puts dimensions of size 1 in front, as NumPy does.
    static constexpr void raise_rank(integers& shape, int rank) {
        if (shape.count >= rank) return;
        integers padded{};
        while (padded.count < rank - shape.count) padded.at[padded.count++] = 1;
        for (int d = 0; d < shape.count; ++d) padded.at[padded.count++] = shape.at[d];
        shape = padded;
    }

    /// Lines a constant up with the last dimensions of `x`, and gives how many neighbouring columns share an
    /// element. The constant must span whole, neighbouring dimensions, and not enlarge `x`.
    constexpr int broadcast(value& x, const integers& shape) {
        raise_rank(x.shape, shape.count);
        int first = 0;
        int last = shape.count;
        while (first < last && shape.at[first] == 1) ++first;
        while (first < last && shape.at[last - 1] == 1) --last;
        if (first == last) return 1;
        const int lead = x.shape.count - shape.count;
        for (int d = first; d < last; ++d) require_shape(shape.at[d] == x.shape.at[lead + d]);
        require_within_example(x, volume(x.shape, lead + first));
        return volume(x.shape, lead + last);
    }

    /// Looks at no more numbers than one slice has time for; a longer constant is kept, which does no harm.
    constexpr bool all_equal(const reals& numbers, double wanted) {
        if (numbers.count > width_limit / 4) return false;
        int same = 0;
        while (same < numbers.count && file.number(numbers, same) == wanted) ++same;
        file.spend(20 * steps{same});
        return same == numbers.count;
    }
};

} // namespace foregone::onnx
