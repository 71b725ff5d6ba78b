#pragma once

/// GRU and LSTM. Each direction is a layer, and the backward one reads and gives its sequence reversed.

#include <foregone/io/import/planned_recurrence.hpp>
#include <foregone/io/import/recurrent.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/selection.hpp>

#include <cstdint>

namespace foregone::onnx {

using importer::planned_recurrence;

struct recurrent_input {
    enum { sequence, weights, recurrent_weights, biases, lengths, first_h, first_c, peepholes };
};

/// Refuses, by its name, each option that would change the equations.
constexpr void require_plain_cell(auto& node, bool is_lstm, int directions, int length) {
    auto& file = node.file;
    const auto refuse_unless = [&](bool plain, const auto& attribute) {
        node.require(plain, onnx_problem::unsupported_recurrence,
                     file.find(node.attribute.find(attribute), tag(1)).body);
    };
    refuse_unless(node.attribute.find("clip").end == 0, "clip");
    if (is_lstm)
        refuse_unless(node.attribute.integer("input_forget", 0) == 0, "input_forget");
    else
        refuse_unless(node.attribute.integer("linear_before_reset", 0) != 0, "linear_before_reset");

    // The first of each direction's activations is that of its gates. Neither default takes an argument.
    const int each_direction = is_lstm ? 3 : 2;
    int count = 0;
    bool usual = true;
    span names = node.attribute.find("activations");
    for (field each{}; file.take(names, each);)
        if (each.tag == tag(9))
            usual &= count++ % each_direction == 0 ? file.equal(each.body, "Sigmoid")
                                                   : file.equal(each.body, "Tanh");
    refuse_unless(usual && (count == 0 || count == directions * each_direction), "activations");
    node.attribute.ignore("activation_alpha", "activation_beta", "output_sequence");

    const value &lengths = node.input(recurrent_input::lengths),
                &peepholes = node.input(recurrent_input::peepholes);
    bool whole = lengths.kind == value::absent || lengths.kind == value::sizes;
    for (int i = 0; i < lengths.list.count; ++i) whole &= lengths.list.at[i] == length;
    node.require(whole, onnx_problem::unsupported_recurrence, lengths.name);
    node.require(peepholes.kind == value::absent || node.holds_zeros(peepholes),
                 onnx_problem::unsupported_recurrence, peepholes.name);
}

/// The matrix of a gate, which starts at element `first` of a constant.
constexpr importer::gate_weights gate_in(auto& node, const value& all, int first, int units, int inputs) {
    const value* k = &all;
    while (k->kind == value::pieces && node.file.spend(100)) {
        const integers& places = k->list;
        k = &node.graph.values[places.at[0]];
        for (int p = 1; p < places.count && first >= volume(k->shape); ++p)
            first -= volume(k->shape), k = &node.graph.values[places.at[p]];
    }
    const int size = units * inputs;
    tensor gates = k->cells;
    if (!node.require(k->is_plain() && first % size == 0 && volume(k->shape) % size == 0 &&
                          gates.reshape({3, {volume(k->shape) / size, units, inputs}}),
                      onnx_problem::unsupported_recurrence, all.name))
        return {};
    return {gates.type, gates.file, gates.position(first), gates.axes[1].stride, gates.axes[2].stride};
}

/// ONNX has the gates of a GRU as z, r, n and those of an LSTM as i, o, f, g.
constexpr planned_recurrence cell_of(auto& node, int gates, int units, int channels, int direction) {
    constexpr int places[2][4] = {{1, 0, 2}, {0, 2, 3, 1}};
    planned_recurrence cell{gates, units, 0, {}};
    for (int g = 0; g < gates && node.require(); ++g) {
        const auto read = [&](int input, int group, int inputs) {
            const int gate = group * gates + places[cell.is_lstm()][g];
            return gate_in(node, node.input(input), gate * units * inputs, units, inputs);
        };
        cell.weights[cell.of_input][g] = read(recurrent_input::weights, direction, channels);
        cell.weights[cell.of_state][g] = read(recurrent_input::recurrent_weights, direction, units);
        if (node.input(recurrent_input::biases).kind == value::absent) continue;
        cell.weights[cell.input_bias][g] = read(recurrent_input::biases, 2 * direction, 1);
        cell.weights[cell.state_bias][g] = read(recurrent_input::biases, 2 * direction + 1, 1);
    }
    return cell;
}

/// The first states as a (directions, sequences, cells of h and c); or nothing, if they are all zeros.
constexpr view first_states(auto& node, bool is_lstm, const integers& shape, bool batch_first) {
    const auto is_zero = [&](const value& k) { return k.kind == value::absent || node.holds_zeros(k); };
    if (is_zero(node.input(recurrent_input::first_h)) && is_zero(node.input(recurrent_input::first_c)))
        return {};
    view all{};
    for (int k = 0; k < (is_lstm ? 2 : 1); ++k) {
        value given = node.input(recurrent_input::first_h + k);
        if (is_zero(given)) given = floats({encoding::immediate, 0, 0, 1, {{volume(shape), 0}}}, shape);
        if (!node.require_shape(given.shape == shape)) return {};
        given = as_signal(node, given);

        node.keeps_examples(node.graph.batch == 1 || node.batch_axis(given) == (batch_first ? 0 : 1));
        all = joined(node, all, node.signal_in_any_layout(given), 2);
    }
    return batch_first ? node.build.transpose(all, {3, {1, 0, 2}}) : all;
}

/// Gives its outputs in turn: h after each step, the last h, and the last c.
constexpr value recurrent(auto& node, int gates, const auto& give) {
    importer::builder& build = node.build;
    const value& x = node.input();
    const bool is_lstm = gates == planned_recurrence::lstm_gates,
               batch_first = node.attribute.integer("layout", 0) != 0;
    const int way = node.attribute.choice("direction", "forward", "reverse", "bidirectional");
    const int directions = way == 2 ? 2 : 1, batch = batch_first ? 0 : 1,
              outputs = node.attribute.of.output_count;
    const int length = x.shape.at[1 - batch], channels = x.shape.last(),
              units = node.input(recurrent_input::recurrent_weights).shape.last();
    require_plain_cell(node, is_lstm, directions, length);
    const view all = node.signal_in_any_layout(x);
    if (!build.fits(units <= importer::width_limit / gates && channels <= importer::width_limit))
        return node.require(), value{};
    const value& biases = node.input(recurrent_input::biases);
    node.require_shape(
        x.shape.count == 3 && units > 0 && node.attribute.integer("hidden_size", units) == units &&
        node.input(recurrent_input::weights).shape == integers{3, {directions, gates * units, channels}} &&
        node.input(recurrent_input::recurrent_weights).shape ==
            integers{3, {directions, gates * units, units}} &&
        (biases.kind == value::absent || biases.shape == integers{2, {directions, 2 * gates * units}}));
    node.require(outputs > 0 && outputs <= (is_lstm ? 3 : 2), onnx_problem::malformed);
    if (!node.keeps_examples(node.graph.batch == 1 || node.batch_axis(x) == batch)) return {};

    integers state_shape{3, {directions, directions, units}};
    state_shape.at[batch] = x.shape.at[batch];
    const view first = first_states(node, is_lstm, state_shape, batch_first);
    const int sequences = all.shape.at[batch];
    const auto in_time = [&](const view& sequence, bool backwards) {
        return backwards ? build.in_order(build.slice(sequence, 0, length - 1, length, -1)) : sequence;
    };

    // Each of these is a (positions, sequences · directions · units).
    view made[3]{};
    for (int run = 0; run < sequences * directions && node.require(node.file.spend(6 * builder_cost));
         ++run) {
        const int sequence = run / directions, direction = run % directions;
        const bool backwards = way == 1 || direction == 1;
        const view own = build.reshape(build.slice(all, batch, sequence, 1), {2, {length, channels}});
        const importer::recurrence_outputs y = importer::recur(
            build, cell_of(node, gates, units, channels, direction), in_time(own, backwards),
            first.shape.count == 0 ? first
                                   : build.slice(build.slice(first, 0, direction, 1), 1, sequence, 1));
        const view parts[3] = {in_time(y.all_steps, backwards), y.last_step, y.last_cell};
        for (int k = 0; k < outputs; ++k) made[k] = joined(node, made[k], parts[k], 1);
    }

    value last{};
    for (int k = 0; k < outputs && node.require(); ++k) {
        if (k > 0) give(k - 1, last);
        const view y =
            k == 0 ? build.transpose(build.reshape(made[k], {4, {length, sequences, directions, units}}),
                                     batch_first ? integers{4, {1, 0, 2, 3}} : integers{4, {0, 2, 1, 3}})
                   : build.transpose(build.reshape(made[k], {3, {sequences, directions, units}}),
                                     {3, {batch, 1 - batch, 2}});
        last = node.result(x, y, batch_first ? 0 : y.shape.count - 2);
    }
    return last;
}

} // namespace foregone::onnx
