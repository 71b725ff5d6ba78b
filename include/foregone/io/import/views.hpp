#pragma once

/// A file's tensors, as views of a plan's signals.
///
/// A file reshapes, transposes and slices freely, and may put its channels first. A signal is one row with
/// its channels last. So those operators only change a `view`, and cells are copied only when a layer needs
/// them in an order that they do not have.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/sizes.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/math/ordering.hpp>

#include <utility>

namespace foregone::importer {

/// One example's worth of a tensor that depends on the inputs.
struct view {
    int signal; ///< Or −1 for the numbers of a constant, which can be moved but not copied.
    integers shape;
    tensor cells; ///< Of the signal, in the row-major order of `shape`. It may have other axes than that.
    affine_coding coding; ///< Of its codes, if it has been quantised.
};

/// The operators that move cells and change none. After a `problem`, every call gives something harmless.
class view_builder {
public:
    plan& model;
    location where; ///< Of the operations that are added next.
    plan_problem problem = plan_problem::none;

    constexpr view_builder(plan& target, const location& place) : model(target), where(place) {}

    /// All inputs come before any operator.
    constexpr view input(const integers& shape) {
        ports& all = model.input_ports;
        if (!is_shape(shape) || !fits(all.count < port_limit && volume(shape) <= signal_limit - model.inputs))
            return {};
        const view x{0, shape, tensor::packed(encoding::immediate, model.inputs, shape), {}};
        all.at[all.count++].end = model.inputs += volume(shape);
        return x;
    }

    constexpr view reshape(view x, const integers& shape) {
        if (is_shape(shape) && agree(volume(shape) == volume(x.shape))) x.shape = shape;
        return x;
    }

    constexpr view transpose(view x, const integers& order) {
        unsigned seen = 0;
        for (int d = 0; d < order.count; ++d)
            seen |= order.at[d] >= 0 && order.at[d] < order.count ? 1U << order.at[d] : 0;
        if (!agree(order.count == x.shape.count && seen + 1 == 1U << order.count)) return x;
        x = with_strides(x);
        return {x.signal, permuted(x.shape, order), x.cells.transposed(order), x.coding};
    }

    /// So many elements of an axis, from the `first`, and `step` apart.
    constexpr view slice(view x, int axis, int first, int count, int step = 1) {
        if (!has_axis(x, axis)) return x;
        const int size = x.shape.at[axis];
        const std::int64_t last = first + (count - std::int64_t{1}) * step;
        if (!agree(count > 0 && count <= signal_limit && first >= 0 && first < size && last >= 0 &&
                   last < size))
            return x;
        if (count == size && (step == 1 || size == 1)) return x;
        x = with_strides(x);
        tensor::axis& cut = x.cells.axes[axis];
        x.cells.offset += first * cut.stride;
        cut = {x.shape.at[axis] = count, count > 1 ? cut.stride * step : cut.stride};
        return x;
    }

    constexpr view broadcast(view x, const integers& shape) {
        x = with_strides(x);
        if (is_shape(shape) && agree(x.cells.broadcast(shape))) x.shape = shape;
        return x;
    }

    constexpr integers broadcast_shape(const integers& one, const integers& other) {
        integers shape = with_rank(one, other.count);
        const integers second = with_rank(other, one.count);
        for (int d = 0; d < shape.count; ++d) {
            agree(second.at[d] > 0 && (shape.at[d] == second.at[d] || shape.at[d] == 1 || second.at[d] == 1));
            shape.at[d] = detail::larger(shape.at[d], second.at[d]);
        }
        return shape;
    }

    /// Repeats each element along each axis so many `times`, or else the axis as a whole. The copy is made in
    /// the order that the cells have now, which keeps the channels last.
    constexpr view repeat(view x, integers times, bool each_element) {
        x = with_strides(x);
        if (!agree(times.count == x.shape.count) || !is_shape(times) || volume(times) == 1) return x;
        const integers order = memory_order(x.cells);
        times = permuted(times, order);
        x = transpose(x, order);
        tensor cells{x.cells.type, x.cells.file, x.cells.offset, 0, {}};
        const auto add = [&](tensor::axis next) {
            if (next.size > 1 && fits(cells.rank < rank_limit)) cells.axes[cells.rank++] = next;
        };
        for (int d = 0; d < times.count && fits(volume(times) <= signal_limit / volume(x.shape)); ++d) {
            add(each_element ? x.cells.axes[d] : tensor::axis{times.at[d], 0});
            add(each_element ? tensor::axis{times.at[d], 0} : x.cells.axes[d]);
            x.shape.at[d] *= std::exchange(times.at[d], 1);
        }
        x.cells = cells;
        return transpose(x, inverse(order));
    }

    /// From here on the values are codes. The cells of an input that nothing has read yet are so from the
    /// start.
    constexpr view quantise(view x, affine_coding coding) {
        const bool valid =
            is_scale(coding.scale) && coding.zero_point >= INT8_MIN && coding.zero_point <= INT8_MAX;
        if (!require(valid, plan_problem::not_finite) || x.coding == coding) return x;
        model.in_int8 = true;
        affine_coding& own = model.input_ports.at[model.input_ports.holding(x.cells.offset)].coding;
        if (x.signal == 0 && (own.scale == 0 || own == coding))
            own = coding;
        else
            x = each_cell(x, {.kind = operation::quantise, .coding = coding});
        x.coding = coding;
        return x;
    }

    constexpr bool require(bool condition, plan_problem otherwise) {
        if (!condition && problem == plan_problem::none) problem = otherwise;
        return problem == plan_problem::none;
    }
    constexpr bool agree(bool shapes) { return require(shapes, plan_problem::shape_mismatch); }
    constexpr bool fits(bool limits) { return require(limits, plan_problem::too_large); }
    constexpr bool has_axis(const view& x, int axis) { return agree(axis >= 0 && axis < x.shape.count); }

    constexpr bool is_shape(const integers& shape) {
        for (int d = 0; d < shape.count; ++d) agree(shape.at[d] > 0);
        return fits(volume(shape) <= signal_limit);
    }

    /// Adds an operation, and gives all of its output, in order.
    constexpr view add_operation(operation next, const integers& shape) {
        if (!is_shape(shape) || !fits(model.length < plan::capacity)) return {};
        if (next.where.byte == 0) next.where = where;
        return {model.append(next), shape, tensor::packed(encoding::immediate, 0, shape), {}};
    }

    /// An operation that treats all cells alike, so that their order does not matter.
    constexpr view each_cell(view x, operation next) {
        x = covering(x);
        next.from[0] = x.signal;
        return {add_operation(next, x.shape).signal, x.shape, x.cells, {}};
    }

    /// The same view, of a signal that has its cells and no others, in its order.
    constexpr view in_order(view x) { return is_in_order(x) ? x : copy(x); }

    /// The same view, of a signal that has its cells and no others. A copy leaves the channels where they
    /// are.
    constexpr view covering(view x) {
        if (covers_signal(x)) return x;
        x = with_strides(x);
        const integers order = memory_order(x.cells);
        return transpose(in_order(transpose(x, order)), inverse(order));
    }

    /// The same view, with one axis of `cells` for each of `shape`.
    constexpr view with_strides(view x) {
        return problem != plan_problem::none || x.cells.reshape(x.shape) ? x : copy(x);
    }

    /// The axes of some cells from the slowest to the fastest. Of two with one stride, the shorter is the
    /// faster.
    static constexpr integers memory_order(const tensor& cells) {
        integers order{cells.rank, {}};
        for (int a = 0; a < cells.rank; ++a) {
            const tensor::axis own = cells.axes[a];
            int place = a;
            for (; place > 0; --place) {
                const tensor::axis before = cells.axes[order.at[place - 1]];
                if (before.stride != own.stride ? before.stride > own.stride : before.size >= own.size) break;
                order.at[place] = order.at[place - 1];
            }
            order.at[place] = a;
        }
        return order;
    }

    /// Whether it has each cell of its signal once, in any order.
    [[nodiscard]] constexpr bool covers_signal(view x) const {
        x.cells = x.cells.transposed(memory_order(x.cells));
        return is_in_order(x);
    }

    [[nodiscard]] constexpr bool is_in_order(const view& x) const {
        const tensor run = x.cells.merged();
        return run.offset == 0 && (run.rank == 0 || (run.rank == 1 && run.axes[0].stride == 1)) &&
               volume(x.shape) == volume(model.shape_of(x.signal));
    }

private:
    /// The copy keeps the view's last axis where it can, since that is most likely its channels.
    constexpr view copy(const view& x) {
        if (!require(x.signal >= 0, plan_problem::unsupported_operands)) return {};
        tensor cells = x.cells.merged();
        const int channels = x.shape.last();
        if (cells.rank < 2 &&
            !cells.reshape(
                {2, {volume(x.shape) / (channels > 0 ? channels : 1), channels > 0 ? channels : 1}}))
            return {};
        if (cells.rank == 2 && cells.axes[0].size == 1) cells.axes[0] = cells.axes[--cells.rank];
        view copied = add_operation({.kind = operation::copy, .from = {x.signal}, .operand = cells}, x.shape);
        copied.coding = x.coding;
        return copied;
    }
};

} // namespace foregone::importer
