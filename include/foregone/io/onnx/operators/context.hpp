#pragma once

/// What an operator has to work with: its inputs, its attributes, and the `builder` of the plan.
///
/// A `value` has its file's shape, and a `view` that of one example. The two differ only if the file has a
/// fixed batch above 1. That is then the slowest factor of each signal's first axis above 1, and an operator
/// that would work along it shows that it was no batch after all. So does one that computes while the batch
/// is moved behind another axis, unless it is recurrent or only joins.

#include <foregone/io/import/builder.hpp>
#include <foregone/io/import/folding.hpp>
#include <foregone/io/onnx/format/graph.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/format/value.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/io/onnx/symbols.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::view;

/// The most steps that one call of the builder takes.
inline constexpr steps builder_cost = 4'000;

template <class Byte>
struct context {
    symbolic_run<Byte>& graph;
    model_file<Byte>& file;
    attributes<Byte> attribute;
    importer::builder build{graph.model, file.found};
    int places[node::capacity]{}; ///< Of its inputs.
    unsigned reduced_axes{};
    bool changes_nothing{};

    [[nodiscard]] constexpr const value& input(int number = 0) const { return graph.values[places[number]]; }
    [[nodiscard]] constexpr int input_count() const { return attribute.of.input_count; }
    [[nodiscard]] constexpr std::int64_t opset() const { return graph.header.opset; }

    /// The first problem sticks, be it the file's or the builder's, and stops them both.
    constexpr bool require(bool condition = true, onnx_problem problem = onnx_problem::unsupported_operands,
                           span name = {}) {
        if (build.problem != importer::plan_problem::none)
            file.require(false, importer::translated<onnx_problem>({{}, build.problem}).problem);
        return build.agree(file.require(condition, problem, name));
    }
    constexpr bool require_shape(bool fits) { return require(fits, onnx_problem::shape_mismatch); }

    /// A pending value that is needed after all is the fault of the node that began it.
    constexpr bool require_kind(const value& x, bool fits) {
        if (x.kind == value::pending && require()) {
            file.found = {graph.values[x.source].origin, onnx_problem::unsupported_operator};
        }
        return require(fits);
    }

    /// An axis as a position from the front. There are `count` positions to choose from.
    constexpr int axis(std::int64_t given, int rank, int count) {
        if (given < 0) given += rank;
        return require_shape(given >= 0 && given < count) ? static_cast<int>(given) : 0;
    }

    /// One bit for each listed axis.
    constexpr unsigned axis_set(const integers& axes, int rank) {
        unsigned set = 0;
        for (int a = 0; a < axes.count; ++a) {
            const unsigned one = 1U << axis(axes.at[a], rank, rank);
            require_shape((set & one) == 0);
            set |= one;
        }
        return set;
    }

    /// A list that was an attribute in older opsets, and is an input in newer ones.
    constexpr value list_argument(const auto& name, int number) {
        const value list =
            input(number).kind == value::absent ? attribute.integer_values(name) : input(number);
        return require(list.kind == value::sizes || list.kind == value::absent) ? list : value{};
    }

    /// Or −1 if there is no batch to leave out.
    [[nodiscard]] constexpr int batch_axis(const value& x) const {
        for (int d = 0; d < x.shape.count && graph.batch > 1 && x.varies(); ++d)
            if (x.shape.at[d] > 1 && volume(x.shape, 0, d) == x.before_batch + 1) return d;
        return -1;
    }

    constexpr bool keeps_examples(bool apart) {
        graph.mixes_examples |= !apart && require();
        return require_shape(apart);
    }

    /// An axis that an operator works along.
    constexpr int along(const value& x, std::int64_t given) {
        const int own = axis(given, x.shape.count, x.shape.count);
        keeps_examples(own != batch_axis(x));
        return own;
    }

    /// One example of a signal, or the numbers of a constant or of sizes, to be moved about.
    constexpr view cells_of(const value& x) {
        if (!require_kind(x,
                          x.kind == value::signal || x.kind == value::constant || x.kind == value::sizes) ||
            !require_shape(volume(x.shape) > 0))
            return {};
        view y{x.kind == value::signal ? x.source : -1, x.shape, x.cells, x.coding};
        if (x.kind == value::sizes) y.cells = tensor::packed(encoding::immediate, 0, x.shape);
        if (const int first = batch_axis(x); first >= 0) y.shape.at[first] /= graph.batch;
        return y;
    }

    /// The same, to compute with.
    constexpr view signal(const value& x) {
        keeps_examples(x.before_batch == 0);
        return signal_in_any_layout(x);
    }

    constexpr view signal_in_any_layout(const value& x) {
        require_kind(x, x.kind == value::signal);
        graph.model.doubles |= x.type == float64;
        return require(is_real(x.type), onnx_problem::unsupported_type, x.name) ? cells_of(x) : view{};
    }

    /// What `x` has become, with the batch on the axis `first`.
    constexpr value result(value x, view y, int first) {
        if (x.kind != value::signal) y = build.with_strides(y);
        if (!require()) return {};
        if (batch_axis(x) >= 0 && keeps_examples(first >= 0) &&
            require(y.shape.at[first] <= huge / graph.batch, onnx_problem::too_large))
            y.shape.at[first] *= graph.batch, x.before_batch = volume(y.shape, 0, first) - 1;
        if (x.kind == value::sizes) {
            integers moved{};
            for (int i = 0; i < volume(y.shape) && require(); ++i)
                append(file, moved, x.list.at[y.cells.position(i)]);
            x.list = moved;
            y.cells = {};
        }
        x.source = y.signal;
        x.shape = y.shape;
        x.cells = y.cells;
        x.coding = y.coding;
        return require() ? x : value{};
    }

    /// With the batch as far from the last axis as it was.
    constexpr value result(const value& x, const view& y) {
        return result(x, y, batch_axis(x) + y.shape.count - x.shape.count);
    }

    /// The same numbers in another of the file's shapes.
    constexpr value reshaped(const value& x, const integers& shape) {
        if (x.kind == value::label) return x;
        value wanted = x;
        wanted.shape = shape;
        if (x.kind == value::pieces)
            return require_shape(volume(shape) == volume(x.shape)) ? wanted : value{};
        const int first = batch_axis(wanted);
        if (!require_shape(volume(shape) == volume(x.shape)) ||
            !keeps_examples(first < 0 ? batch_axis(x) < 0 : shape.at[first] % graph.batch == 0))
            return {};
        return volume(shape) == 0 ? wanted : result(x, cells_of(wanted), first);
    }

    /// A constant, with any scales and factors for its units left to the caller.
    constexpr importer::constant numbers_of(const value& k) {
        require(k.kind != value::opaque && k.kind != value::sizes, onnx_problem::unsupported_type, k.name);
        if (!require_kind(k, k.kind == value::constant) || !require_shape(volume(k.shape) > 0)) return {};
        return {k.cells, k.quantised, k.derived};
    }

    /// The one number in a constant that may be left out.
    constexpr double one_number(const value& k, double otherwise) {
        if (k.kind == value::absent) return otherwise;
        const operation holder{.operand = numbers_of(k).numbers, .quantised = k.quantised};
        const importer::file_pair<Byte> files{{file.bytes, 0}, {file.side_bytes, 0}};
        const bool is_one = !k.derived.any() && k.factors[0] == 0 && volume(k.shape) == 1;
        return require(is_one) ? importer::value_at(files, holder, k.cells.offset) : otherwise;
    }

    /// Runs a call of the builder so that a bad number is reported by its tensor's name.
    constexpr view naming(const value& k, auto call) {
        const span own = build.where.name;
        if (k.name.end != 0) build.where.name = k.name;
        const view y = call();
        build.where.name = own;
        return y;
    }

    /// Combines each cell of `x` with its element of `k`, unless that changes nothing.
    constexpr view combine(const view& x, operation::kinds kind, const value& k, double factor = 1) {
        const importer::constant numbers = numbers_of(k);
        if (!require(k.factors[0] == 0 && file.spend(builder_cost / 2))) return {};
        const integers shape = build.broadcast_shape(x.shape, k.shape);
        if (kind <= operation::divide && k.is_plain() && volume(shape) == volume(x.shape) &&
            all_equal(k.cells, kind == operation::shift ? 0 : 1))
            return build.reshape(x, shape);
        const view y = naming(k, [&] { return build.combine(x, kind, numbers, factor); });
        // A scale for each element is found by the cell's place in the operand.
        if (k.unit_axis.size > 1 && require())
            require(volume(k.shape) == k.unit_axis.size && graph.model.maker_of(y.signal).operand.rank == 1 &&
                    graph.model.maker_of(y.signal).operand.axes[0] == k.unit_axis);
        return y;
    }

    constexpr bool holds_zeros(const value& k) { return k.is_plain() && all_equal(k.cells, 0); }

    constexpr view scale(const view& x, double factor) {
        return factor == 1 ? x : build.combine(x, operation::multiply, {importer::immediate(1)}, factor);
    }

private:
    /// Looks at no more numbers than one slice has time for; a longer constant is kept, which does no harm.
    constexpr bool all_equal(const tensor& numbers, double wanted) {
        const tensor run = numbers.merged();
        const int count = volume(run.shape());
        if (count > width_limit / 4) return false;
        int same = 0;
        while (same < count && file.number(run, same) == wanted) ++same;
        file.spend(20 * steps{same});
        return same == count;
    }
};

} // namespace foregone::onnx
