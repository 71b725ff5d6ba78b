#pragma once

/// How a front end adds a recurrent layer to its plan.
///
/// The operation gives all that a file could ask for: h after each step, and an LSTM's last c. Grouping
/// narrows the layer to what is read.

#include <foregone/io/import/builder.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/planned_recurrence.hpp>

namespace foregone::importer {

/// Each is a (positions, units). A GRU has no `last_cell`.
struct recurrence_outputs {
    view all_steps, last_step, last_cell;
};

/// Along a (length, channels). The `first` state is h and then c; or zeros, if it has no axes.
constexpr recurrence_outputs recur(builder& build, const planned_recurrence& cell, view x,
                                   const view& first = {}) {
    plan& model = build.model;
    const int length = x.shape.at[0], channels = x.shape.last(), units = cell.units;
    if (!build.agree(x.shape.count == 2 && units > 0) ||
        !build.fits(channels <= width_limit && units <= width_limit / cell.gates &&
                    model.recurrence_count < layer_limit))
        return {};
    const integers shape{2, {length + (cell.is_lstm() ? 1 : 0), units}};
    operation next{.kind = first.shape.count > 0 ? operation::recur_from : operation::recur,
                   .from = {build.in_order(x).signal},
                   .operand = tensor::packed(encoding::immediate, 0, shape),
                   .shapes = {x.shape},
                   .recurrence = model.recurrence_count};
    if (next.is_join()) next.from[1] = build.in_order(first).signal;
    model.recurrences[model.recurrence_count++] = cell;

    const view all = build.add_operation(next, shape), steps = build.in_order(build.slice(all, 0, 0, length));
    return {steps, build.slice(steps, 0, length - 1, 1), build.slice(all, 0, shape.at[0] - 1, 1)};
}

} // namespace foregone::importer
