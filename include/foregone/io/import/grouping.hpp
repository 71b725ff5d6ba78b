#pragma once

/// From a plan's operations to layers.
///
/// 1. Count the readers of each signal, from the output back. What nothing reads is left out.
/// 2. Cut the graph into chains, in which each operation is the only reader of the one before it. A chain
///    starts at a join, or at a signal that is shared. Nothing is folded or fused from one chain to another,
///    so every reader of a signal gets the values that the file meant.
/// 3. Within a chain, fold shifts and scales into the dense layer before them, or else into the one after,
///    and give each activation to the layer before it.
///
/// The exceptions are offsets at either end of the network. Raw inputs and outputs can be far larger than
/// their spread, and only a layer of their own keeps their last digits.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>

#include <utility>

namespace foregone::importer {

/// A layer, as the operations that are folded into it. Those from `first` to `product` act on a dense layer's
/// inputs, and the rest, up to `last`, on its units.
struct planned_layer {
    enum kinds { dense, standardise, rescale, identity, add, concatenate, other } kind;
    int from[2]; ///< The signals that it reads, numbered as in the network. Only a join's may differ.
    int inputs, outputs;
    planned_activation activation;
    int first, product, last;
    location where;

    [[nodiscard]] constexpr bool has_parameters() const { return kind <= rescale; }
};

struct layer_list {
    const operation* operations[plan::capacity]; ///< Chain after chain.
    planned_layer layers[layer_limit];
    int depth;
    plan_fault found;
};

class grouping {
public:
    constexpr grouping(const plan& source, layer_list& target) : model(source), list(target) {}

    constexpr void run() {
        count_readers();
        for (int signal = 1; signal <= model.length && !list.found.any(); ++signal)
            if (uses[signal].readers > 0 && !continues_chain(signal)) group_chain(signal);
        if (list.depth == 0 && !list.found.any()) add_scaling(next);
    }

private:
    const plan& model;
    layer_list& list;

    /// For each of the plan's signals.
    struct use {
        int readers;
        int read_by;     ///< The signal that one of those makes.
        int renumbered;  ///< As a signal of the network, if a chain ends in it.
        bool raw_output; ///< Only joins lie between it and the output.
    } uses[plan::capacity + 1]{};

    /// For each of the network's signals: whether some of the input reaches it through no dense layer.
    bool raw_input[layer_limit + 1]{true};
    int parameters = 0;

    // The chain at hand. Its operations from `next` to `end` are still to be grouped, and read signal `top`.
    int next = 0, end = 0, top = 0;
    bool ends_raw = false;

    constexpr void count_readers() {
        uses[model.output] = {1, 0, 0, true};
        for (int signal = model.output; signal > 0; --signal) {
            const operation& reader = model.maker_of(signal);
            for (int k = 0; k < (reader.is_join() ? 2 : 1) && uses[signal].readers > 0; ++k) {
                use& read = uses[reader.from[k]];
                ++read.readers;
                read.read_by = signal;
                read.raw_output |= reader.is_join() && uses[signal].raw_output;
            }
        }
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
            add_join(head.kind, uses[head.from[1]].renumbered);
        else if (head.kind == operation::activate && uses[head.from[0]].readers > 1)
            add_layer(planned_layer::identity, width(top), next - 1, next);
        while (next < end && !list.found.any()) {
            const int stop = end_of_columnwise(next);
            if (is(stop, operation::product)) {
                if (raw_input[top] && has_offset(next, stop)) add_scaling(stop);
                add_dense(stop);
            } else {
                while (next < stop) add_scaling(stop);
                if (next < end) add_activation();
            }
        }
        uses[signal].renumbered = top;
    }

    [[nodiscard]] constexpr int width(int signal) const {
        return signal == 0 ? model.inputs : list.layers[signal - 1].outputs;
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
    constexpr bool add_layer(planned_layer::kinds kind, int outputs, int product, int last) {
        const bool dense = kind == planned_layer::dense;
        const location where = next < end ? list.operations[dense ? product : next]->where : location{};
        const planned_layer made{kind, {top, top}, width(top), outputs, {}, next, product, last, where};
        next = last;
        if (list.found.any()) return false;
        if (made.has_parameters()) parameters += (dense ? made.inputs + 1 : 2) * outputs;
        if (list.depth == layer_limit || parameters > parameter_limit) {
            list.found = {where, plan_problem::too_large};
            return false;
        }
        list.layers[list.depth++] = made;
        raw_input[list.depth] = raw_input[top] && !dense;
        top = list.depth;
        return true;
    }

    /// The order of a sum makes no difference, so the later signal comes first, as in a `residual`.
    constexpr void add_join(operation::kinds kind, int second) {
        const bool sum = kind == operation::add;
        if (sum && second > top) second = std::exchange(top, second);
        const int outputs = sum ? width(top) : width(top) + width(second);
        if (!add_layer(sum ? planned_layer::add : planned_layer::concatenate, outputs, next, next + 1))
            return;
        list.layers[top - 1].from[1] = second;
        raw_input[top] |= raw_input[second];
    }

    constexpr void add_dense(int product) {
        int last = end_of_columnwise(product + 1);
        const int after_bias = next_offset(product + 1, last) + 1;
        if (last == end && ends_raw && has_offset(after_bias, last)) last = after_bias;
        add_layer(planned_layer::dense, list.operations[product]->operand.last_axis().size, product, last);
    }

    /// Takes one offset, and the scales on one side of it, so that the arithmetic stays the file's own.
    constexpr void add_scaling(int stop) {
        const int offset = next_offset(next, stop);
        const int after_scales = offset < stop ? next_offset(offset + 1, stop) : stop;
        const bool on_raw_inputs = raw_input[top] && !is(after_scales, operation::activate);
        if (offset == next && offset < stop && (after_scales > offset + 1 || on_raw_inputs))
            add_layer(planned_layer::standardise, width(top), next - 1, after_scales);
        else
            add_layer(planned_layer::rescale, width(top), next - 1, offset < stop ? offset + 1 : stop);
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
        } else if (!before || before->kind == planned_layer::standardise ||
                   before->activation.kind != planned_activation::linear) {
            add_scaling(next);
        }
        if (!list.found.any()) list.layers[top - 1].activation = wanted;
        ++next;
    }
};

/// The layers of a plan. They point into it.
constexpr layer_list group(const plan& model) {
    layer_list list{};
    grouping{model, list}.run();
    return list;
}

} // namespace foregone::importer
