#pragma once

/// What a front end builds its plan with: NumPy's operations on `view`s, and those of windows.hpp. Each
/// checks its shapes, finds the order in which it can read its signals without a copy, and adds one or two
/// operations.

#include <foregone/graph/window.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/views.hpp>
#include <foregone/io/import/windows.hpp>
#include <foregone/math/ordering.hpp>

#include <cstddef>
#include <utility>

namespace foregone::importer {

class builder : public window_builder {
public:
    using window_builder::window_builder;

    constexpr view activate(const view& x, planned_activation activation) {
        return each_cell(x, {.kind = operation::activate, .activation = activation});
    }

    /// A softmax or a layer norm, over the axes from `first` up to `end`.
    constexpr view across_axes(view x, int first, int end, operation next) {
        if (!has_axis(x, first) || !agree(first < end && end <= x.shape.count)) return x;
        const int channels = volume(x.shape, first, end);
        x = with_strides(x);
        const integers order = with_last(memory_order(x.cells), (1U << end) - (1U << first));
        x = in_order(transpose(x, order));
        next.from[0] = x.signal;
        next.shapes[0] = with_channels(x.signal, channels);
        return fits(channels <= width_limit) ? transpose(add_operation(next, x.shape), inverse(order)) : x;
    }

    /// An operation with a constant for each cell, as NumPy broadcasts it.
    constexpr view combine(view x, operation::kinds kind, constant k, double factor = 1) {
        const integers shape = broadcast_shape(x.shape, k.numbers.shape());
        x = volume(shape) > volume(x.shape) ? broadcast(x, shape) : reshape(x, shape);
        if (!agree(k.numbers.broadcast(shape))) return x;
        x = covering(x);
        if (!k.numbers.reshape(x.cells.shape())) {
            x = with_strides(x);
            if (!agree(k.numbers.reshape(x.shape))) return x;
        }
        tensor operand = k.numbers.transposed(memory_order(x.cells)).merged();
        if (operand.rank > 0 && operand.axes[0].stride == 0) operand.axes[0].size = 1; // It repeats anyway.
        return each_cell(x, {.kind = kind,
                             .operand = operand.merged(),
                             .factor = factor,
                             .quantised = k.quantised,
                             .derived = k.derived});
    }

    /// Sums over the last axis, with `weights` of the shape (inputs, units).
    constexpr view product(view x, constant weights) {
        const integers sizes = weights.numbers.shape();
        if (!agree(sizes.count == 2 && x.shape.count > 0 && sizes.at[0] == x.shape.last() &&
                   sizes.at[1] > 0) ||
            !fits(sizes.at[0] <= width_limit && sizes.at[1] <= width_limit))
            return x;
        integers shape = x.shape;
        shape.at[shape.count - 1] = sizes.at[1];
        if (const int rows = volume(x.shape) / sizes.at[0]; rows > 1) {
            agree(weights.numbers.reshape({4, {1, 1, sizes.at[0], sizes.at[1]}}));
            return reshape(convolve(reshape(x, {3, {1, rows, sizes.at[0]}}), weights, {}, {}), shape);
        }
        // Inputs that lie in another order, as after flattening a channels-first image, move the weights
        // instead.
        const tensor cells = x.cells.merged();
        if (integers split = cells.shape(); covers_signal(x) && split.count < rank_limit) {
            integers order = memory_order(cells);
            order.at[order.count++] = split.count;
            split.at[split.count++] = sizes.at[1];
            if (agree(weights.numbers.reshape(split))) weights.numbers = weights.numbers.transposed(order);
        } else {
            x = in_order(x);
        }
        return add_operation({.kind = operation::product,
                              .from = {x.signal},
                              .operand = weights.numbers,
                              .quantised = weights.quantised},
                             shape);
    }

    /// The `mean` or the `max_pool` over some axes, one bit for each, which are left with the size 1. With
    /// `sums`, it is their sum.
    constexpr view reduce(view x, unsigned axes, operation::kinds kind, bool sums = false) {
        x = with_strides(x);
        if (!agree(axes >> x.shape.count == 0)) return x;
        // The axes are gathered at the place of the last of them.
        const integers stored = memory_order(x.cells);
        int end = 0, count = 1;
        for (int d = 0; d < stored.count; ++d)
            if ((axes >> stored.at[d] & 1) != 0 && x.shape.at[stored.at[d]] > 1)
                end = d + 1, count *= x.shape.at[stored.at[d]];
        integers order = stored;
        order.count = end;
        order = with_last(order, axes);
        for (; order.count < stored.count; ++order.count) order.at[order.count] = stored.at[order.count];
        x = in_order(transpose(x, order));

        integers shape = x.shape;
        for (int d = 0; d < shape.count; ++d) shape.at[d] = (axes >> order.at[d] & 1) != 0 ? 1 : shape.at[d];
        const int channels = volume(x.shape, end), rows = volume(x.shape) / count / channels;
        x.shape = rows == 1 ? with_rank(with_channels(x.signal, channels), 3)
                            : integers{3, {rows, count, channels}};
        const window_axis down{static_cast<std::size_t>(rows == 1 ? x.shape.at[0] : 1)},
            across{static_cast<std::size_t>(x.shape.at[1])};
        const bool coded = x.coding.scale != 0;
        x = slide(x,
                  {.kind = kind,
                   .factor = static_cast<double>(sums && coded ? count : 1),
                   .down = down,
                   .across = across},
                  channels);
        if (sums && !coded) x = combine(x, operation::multiply, {immediate(count)});
        return transpose(reshape(x, shape), inverse(order));
    }

    /// `add`, `subtract` or `times`, as NumPy broadcasts them.
    constexpr view join(view a, view b, operation::kinds kind) {
        if (kind == operation::times && (gates_itself(a, b) || gates_itself(b, a))) {
            const view& x = gates_itself(a, b) ? a : b;
            return activate(x, {planned_activation::silu, 0, 0});
        }
        const integers shape = broadcast_shape(a.shape, b.shape);
        const bool swapped = volume(b.shape) > volume(a.shape);
        if (swapped) b = std::exchange(a, b);
        a = with_strides(volume(a.shape) < volume(shape) ? broadcast(a, shape) : reshape(a, shape));
        const integers order = memory_order(a.cells);
        a = in_order(transpose(a, order));
        b = transpose(reshape(b, with_rank(b.shape, shape.count)), order);

        // The smaller one can stay so if it has a value for each channel, or for each position.
        const int part = volume(b.shape), rest = volume(a.shape) / (part > 0 ? part : 1);
        int first = 0, end = shape.count;
        while (first < end && b.shape.at[first] == 1) ++first;
        while (first < end && b.shape.at[end - 1] == 1) --end;
        operation next{.kind = kind};
        if (rest > 1 && volume(a.shape, first) == part) {
            next.shapes[0] = part == 1 ? model.shape_of(a.signal) : with_channels(a.signal, part);
            next.shapes[1] = {1, {part}};
        } else if (rest > 1 && volume(a.shape, 0, end) == part) {
            next.shapes[0] = next.shapes[1] = with_channels(a.signal, rest);
            next.shapes[1].at[next.shapes[1].count - 1] = 1;
        } else {
            if (rest > 1) b = broadcast(b, a.shape);
            next.shapes[0] = next.shapes[1] = model.shape_of(a.signal);
        }
        next.from[swapped] = a.signal;
        next.from[!swapped] = in_order(b).signal;
        if (swapped) next.shapes[1] = std::exchange(next.shapes[0], next.shapes[1]);
        return transpose(add_operation(next, a.shape), inverse(order));
    }

    constexpr view concatenate(view a, view b, int axis) {
        if (!has_axis(a, axis) || !has_axis(b, axis)) return a;
        integers across = b.shape;
        across.at[axis] = a.shape.at[axis];
        if (!agree(across == a.shape)) return a;
        a = with_strides(a);
        const integers order = memory_order(a.cells);
        const int place = inverse(order).at[axis];
        a = in_order(transpose(a, order));
        b = in_order(transpose(b, order));
        operation next{.kind = operation::concatenate, .from = {a.signal, b.signal}};
        next.shapes[0] = next.shapes[1] = with_channels(a.signal, volume(a.shape, place));
        next.shapes[1].at[next.shapes[1].count - 1] = volume(b.shape, place);
        a.shape.at[place] += b.shape.at[place];
        view joined = add_operation(next, a.shape);
        if (a.coding == b.coding) joined.coding = a.coding;
        return transpose(joined, inverse(order));
    }

    /// The larger of two signals of one shape, as a pool over both.
    constexpr view maximum(const view& a, const view& b) {
        const integers row{2, {1, volume(a.shape)}};
        require(a.shape == b.shape, plan_problem::unsupported_operands);
        const view both = concatenate(reshape(a, row), reshape(b, row), 0);
        return reshape(reduce(both, 1, operation::max_pool), a.shape);
    }

    /// Joins one more output to the model's row, in its own order.
    constexpr void output(view y) {
        ports& all = model.output_ports;
        y = in_order(y);
        const int before = all.count > 0 ? all.at[all.count - 1].end : 0, size = volume(y.shape);
        if (!fits(all.count < port_limit)) return;
        // A `factor` of 1 says that each side keeps its own codes.
        const operation joined{.kind = operation::concatenate,
                               .from = {model.output, y.signal},
                               .factor = 1,
                               .shapes = {{1, {before}}, {1, {size}}}};
        model.output = all.count == 0 ? y.signal : add_operation(joined, {1, {before + size}}).signal;
        all.at[all.count++] = {before + size, y.coding};
    }

private:
    /// The same order, with some axes moved to its end in rising order.
    static constexpr integers with_last(const integers& order, unsigned axes) {
        integers moved{};
        unsigned present = 0;
        for (int d = 0; d < order.count; ++d)
            if ((axes >> order.at[d] & 1) == 0)
                moved.at[moved.count++] = order.at[d];
            else
                present |= 1U << order.at[d];
        for (int axis = 0; axis < rank_limit; ++axis)
            if ((present >> axis & 1) != 0) moved.at[moved.count++] = axis;
        return moved;
    }

    /// A shape of a signal that has so many channels: the one that it was made in, if that does.
    [[nodiscard]] constexpr integers with_channels(int signal, int channels) const {
        const integers made = model.shape_of(signal);
        const int positions = volume(made) / (channels > 0 ? channels : 1);
        return made.last() == channels && made.count <= 3 ? made
               : positions == 1                           ? integers{1, {channels}}
                                                          : integers{2, {positions, channels}};
    }

    /// Whether `gate` is the sigmoid of `x`.
    [[nodiscard]] constexpr bool gates_itself(const view& x, const view& gate) const {
        if (gate.signal == 0 || !(x.shape == gate.shape) || x.cells.rank != gate.cells.rank) return false;
        const operation& maker = model.maker_of(gate.signal);
        for (int a = 0; a < x.cells.rank; ++a)
            if (x.cells.axes[a].size != gate.cells.axes[a].size ||
                x.cells.axes[a].stride != gate.cells.axes[a].stride)
                return false;
        return maker.kind == operation::activate && maker.activation.kind == planned_activation::sigmoid &&
               maker.from[0] == x.signal && x.cells.offset == gate.cells.offset;
    }
};

} // namespace foregone::importer
