#pragma once

/// From the operations of a plan in real numbers to layers.
///
/// 1. Count the readers of each signal, from the output back. What nothing reads is left out.
/// 2. Cut the graph into chains, in which each operation is the only reader of the one before it. A chain
///    starts at a join, or at a signal that is shared. Nothing is folded or fused from one chain to another,
///    so every reader of a signal gets the values that the file meant.
/// 3. Within a chain, fold shifts and scales into the layer with weights before them, or else into a
///    dense one after, and give each activation to the layer before it.
///
/// The exceptions are offsets at either end of the network. Raw inputs and outputs can be far larger than
/// their spread, and only a layer of their own keeps their last digits.

#include <foregone/io/import/int8/grouping.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>

#include <utility>

namespace foregone::importer {

class grouping : readers_of_signals {
public:
    constexpr grouping(const plan& source, layer_list& target)
        : readers_of_signals(source), model(source), list(target) {}

    constexpr void run() {
        for (int signal = 1; signal <= model.length && !list.found.any(); ++signal)
            if (uses[signal].readers > 0 && !continues_chain(signal)) group_chain(signal);
        if (list.depth == 0 && !list.found.any()) add_scaling(next);
        if (list.depth > 1 && !list.found.any()) note_channels_first();
    }

private:
    const plan& model;
    layer_list& list;

    /// For each of the network's signals: whether some of the input reaches it through no layer with weights.
    bool raw_input[layer_limit + 1]{true};

    // The chain at hand. Its operations from `next` to `end` are still to be grouped, and read signal `top`.
    int next = 0, end = 0, top = 0;
    bool ends_raw = false;

    /// Whether the first layer only moves the input's channels last, and all others read it through that.
    constexpr void note_channels_first() {
        planned_layer& first = list.layers[0];
        if (first.kind != planned_layer::copy || first.activation.kind != planned_activation::linear ||
            uses[0].readers > 1)
            return;
        const tensor& cells = list.main_of(first).operand;
        const int positions = cells.axes[0].size, channels = cells.axes[1].size;
        if (cells.rank != 2 || cells.axes[0].stride != 1 || cells.axes[1].stride != positions ||
            positions * channels != model.inputs)
            return;
        const integers& wanted = list.layers[1].shapes[0];
        if (wanted.count == 3 && wanted.last() == channels) first.output = wanted;
        first.shapes[0] =
            first.shapes[1] = {first.output.count, {channels, first.output.at[0], first.output.at[1]}};
        list.takes_channels_first = true;
    }

    [[nodiscard]] constexpr bool continues_chain(int signal) const {
        const operation& maker = model.maker_of(signal);
        return !maker.is_join() && maker.from[0] > 0 && uses[maker.from[0]].readers == 1;
    }

    constexpr void group_chain(int signal) {
        const operation& head = model.maker_of(signal);
        list.operations[end++] = &head;
        while (signal != model.output && continues_chain(uses[signal].read_by))
            list.operations[end++] = &model.maker_of(signal = uses[signal].read_by);
        top = uses[head.from[0]].renumbered;
        ends_raw = uses[signal].raw_output;

        if (head.is_join())
            add_join(uses[head.from[1]].renumbered);
        else if (head.kind == operation::activate && uses[head.from[0]].readers > 1)
            add_carrier();
        while (next < end && !list.found.any()) {
            const int stop = end_of_columnwise(next);
            if (is(stop, operation::product)) {
                if (raw_input[top] && has_offset(next, stop)) add_scaling(stop);
                add_dense(stop);
            } else {
                while (next < stop) add_scaling(stop);
                if (next < end) is(next, operation::activate) ? add_activation() : add_other();
            }
        }
        uses[signal].renumbered = top;
    }

    /// The shape in which a layer with a constant for each channel reads the top signal, if it is made of the
    /// operations from `next` to `last`. It goes by the operation after those, or else by the layer before.
    [[nodiscard]] constexpr integers shape_for(int last) const {
        const integers made = top == 0 ? model.shape_of(0) : list.shape_of(top);
        const int after = end_of_columnwise(last);
        const bool is_shaped = after < end && (list.operations[after]->has_window() ||
                                               is(after, operation::product) || is(after, operation::recur));
        const integers& wanted = is_shaped ? list.operations[after]->shapes[0] : made;
        int channels = 1;
        for (int at = next; at < last; ++at) {
            const int period = list.operations[at]->period();
            channels = period % channels == 0 ? period : channels % period == 0 ? channels : volume(made);
        }
        const bool can_keep = wanted.last() % channels == 0 && wanted.last() <= width_limit;
        return can_keep                   ? wanted
               : volume(made) == channels ? integers{1, {channels}}
                                          : integers{2, {volume(made) / channels, channels}};
    }

    [[nodiscard]] constexpr bool is(int at, operation::kinds kind) const {
        return at < end && list.operations[at]->kind == kind;
    }

    [[nodiscard]] constexpr int end_of_columnwise(int at) const {
        while (at < end && list.operations[at]->is_columnwise()) ++at;
        return at;
    }

    [[nodiscard]] constexpr int next_offset(int at, int stop) const {
        while (at < stop && !is(at, operation::shift)) ++at;
        return at;
    }

    [[nodiscard]] constexpr bool has_offset(int at, int stop) const { return next_offset(at, stop) < stop; }

    /// Makes a layer of the operations from `next` to `last`, unless that passes a limit.
    constexpr void add_layer(planned_layer::kinds kind, int main, int last, const integers& shape,
                             const integers& output) {
        const location where = next < end ? list.operations[main > next ? main : next]->where : location{};
        const planned_layer made{kind, {top, top}, {shape, shape}, output, {}, next,
                                 main, last,       where,          {},     {}, false};
        next = last;
        if (!list.append(made, parameter_limit)) return;
        raw_input[list.depth] = raw_input[top] && kind > planned_layer::layer_norm && !made.is_recurrent();
        top = list.depth;
    }

    constexpr void add_layer(int main, int last) {
        const operation& own = *list.operations[main];
        if (own.is_recurrent()) return add_recurrent();
        add_layer(layer_kind(own.kind), main, last, own.shapes[0], own.output);
    }

    /// It takes in the copies that leave out an LSTM's c, and then all steps but the last.
    constexpr void add_recurrent() {
        const operation& own = *list.operations[next];
        const int length = own.shapes[0].at[0], units = own.output.last();
        integers output = own.output;
        int last = next + 1;
        const auto narrow = [&](int first, const integers& shape) {
            if (!is(last, operation::copy)) return;
            const tensor run = list.operations[last]->operand.merged();
            if (run.offset == first && volume(run.shape()) == volume(shape) &&
                (run.rank == 0 || (run.rank == 1 && run.axes[0].stride == 1)))
                output = shape, ++last;
        };
        narrow(0, {2, {length, units}});
        narrow((length - 1) * units, {1, {units}});
        add_layer(layer_kind(own.kind), next, last, own.shapes[0], output);
    }

    constexpr void add_channelwise(planned_layer::kinds kind, int last) {
        add_layer(kind, next - 1, last, shape_for(last), shape_for(last));
    }

    /// The order of a sum makes no difference, so the later of two like signals comes first, as in a
    /// `residual`.
    constexpr void add_join(int second) {
        const operation& join = *list.operations[next];
        if (join.kind == operation::add && join.shapes[0] == join.shapes[1] && second > top)
            second = std::exchange(top, second);
        add_layer(next, next + 1);
        if (list.found.any()) return;
        list.layers[top - 1].from[1] = second;
        list.layers[top - 1].shapes[1] = join.shapes[1];
        raw_input[top] |= raw_input[second];
    }

    constexpr void add_dense(int product) {
        int last = end_of_columnwise(product + 1);
        const int after_bias = next_offset(product + 1, last) + 1;
        if (last == end && ends_raw && has_offset(after_bias, last)) last = after_bias;
        add_layer(product, last);
    }

    /// A convolution and a layer norm take in what follows them, as long as it treats all positions alike.
    constexpr void add_other() {
        const operation& main = *list.operations[next];
        const planned_layer::kinds kind = layer_kind(main.kind);
        int last = next + 1;
        if (kind == planned_layer::clamp && main.kind == operation::at_least && is(last, operation::at_most))
            ++last;
        if (kind == planned_layer::clamp || kind == planned_layer::prelu) return add_channelwise(kind, last);
        while (kind <= planned_layer::layer_norm && last < end_of_columnwise(last) &&
               main.output.last() % list.operations[last]->period() == 0)
            ++last;
        add_layer(next, last);
    }

    /// A layer that only carries the next activation.
    constexpr void add_carrier() {
        const operation& own = *list.operations[next];
        const integers shape = own.activation.is_joint() ? own.shapes[0] : shape_for(next);
        add_layer(planned_layer::identity, next - 1, next, shape, shape);
    }

    /// Takes one offset, and the scales on one side of it, so that the arithmetic stays the file's own.
    constexpr void add_scaling(int stop) {
        const int offset = next_offset(next, stop);
        const int after_scales = offset < stop ? next_offset(offset + 1, stop) : stop;
        const bool on_raw_inputs = raw_input[top] && !is(after_scales, operation::activate);
        if (offset == next && offset < stop && (after_scales > offset + 1 || on_raw_inputs))
            add_channelwise(planned_layer::standardise, after_scales);
        else
            add_channelwise(planned_layer::rescale, offset < stop ? offset + 1 : stop);
    }

    static constexpr bool can_take(const planned_layer& layer, const operation& activate) {
        const bool has_room = layer.kind != planned_layer::standardise &&
                              layer.kind != planned_layer::prelu && layer.kind != planned_layer::clamp &&
                              layer.kind != planned_layer::max_pool && !layer.is_recurrent();
        return has_room && layer.activation.kind == planned_activation::linear &&
               (!activate.activation.is_joint() || activate.shapes[0].last() == layer.output.last());
    }

    /// Two clips in a row are one. Any other second activation needs a layer to carry it.
    constexpr void add_activation() {
        planned_activation wanted = list.operations[next]->activation;
        const planned_layer* before = top > 0 ? &list.layers[top - 1] : nullptr;
        if (before && before->activation.kind == planned_activation::clip &&
            wanted.kind == planned_activation::clip) {
            const auto clipped = [&](double x) {
                return x < wanted.first ? wanted.first : x > wanted.second ? wanted.second : x;
            };
            wanted = {planned_activation::clip, clipped(before->activation.first),
                      clipped(before->activation.second)};
        } else if (!before || !can_take(*before, *list.operations[next])) {
            const bool is_flat =
                list.operations[next]->shapes[0].count == 1 && (!before || before->output.count == 1);
            is_flat&& list.operations[next]->shapes[0].last() <= width_limit ? add_scaling(next)
                                                                             : add_carrier();
        }
        if (!list.found.any()) list.layers[top - 1].activation = wanted;
        ++next;
    }
};

/// The layers of a plan. They point into it.
constexpr layer_list group(const plan& model) {
    layer_list list{};
    list.recurrences = model.recurrences;
    model.in_int8 ? int8_grouping{model, list}.run() : grouping{model, list}.run();
    return list;
}

} // namespace foregone::importer
