#pragma once

/// From a graph's outputs to the model's one row, in their order.
///
/// A model gives real numbers, so an output that is a class is left to the caller's `argmax`. If the other
/// outputs tell the class, it is left out, and otherwise its scores take its place. Scores that are listed
/// twice, as a tensor and as a map, are given once.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/onnx/operators/context.hpp>
#include <foregone/io/onnx/operators/selection.hpp>

namespace foregone::onnx {

struct output_list {
    int places[importer::port_limit];
    int count;
};

/// The signals that the real outputs are worked out from in whole.
struct signals_given {
    bool has[plan::capacity + 1]{};
    bool any = false;

    constexpr signals_given(auto& node, const output_list& outputs) {
        const plan& model = node.graph.model;
        for (int k = 0; k < outputs.count; ++k)
            if (const value& y = node.graph.values[outputs.places[k]]; y.kind == value::signal) {
                has[y.source] |= node.build.covers_signal(node.cells_of(y));
                any = true;
            }
        for (int signal = model.length; signal > 0; --signal) {
            const operation& own = model.maker_of(signal);
            if (!has[signal] || own.kind == operation::copy) continue;
            has[own.from[0]] = has[own.from[own.is_join()]] = true;
        }
    }
};

/// The signal from which some scores come by steps that keep their order.
constexpr int before_softmax(const plan& model, int signal) {
    while (signal > 0 && (model.maker_of(signal).kind == operation::quantise ||
                          model.maker_of(signal).activation.is_joint()))
        signal = model.maker_of(signal).from[0];
    return signal;
}

constexpr bool same_cells(const view& one, const view& other) {
    const tensor a = one.cells.merged(), b = other.cells.merged();
    bool same = one.signal == other.signal && a.offset == b.offset && a.rank == b.rank;
    for (int d = 0; d < a.rank; ++d) same = same && a.axes[d] == b.axes[d];
    return same;
}

/// Gives the number of the model's outputs.
constexpr int join_outputs(auto& node, const output_list& outputs) {
    const signals_given real{node, outputs};
    view given[importer::port_limit]{};
    int count = 0, width = 0;
    for (int k = 0; k < outputs.count && node.require(); ++k) {
        const value& y = node.graph.values[outputs.places[k]];
        node.file.found.name = node.build.where.name = y.name;
        node.keeps_examples(y.before_batch == 0);
        view cells{y.source, y.shape, y.cells, y.coding};
        if (y.kind == value::label &&
            (y.has_scores_beside ? real.any : real.has[before_softmax(node.graph.model, y.source)]))
            continue;
        if (y.kind != value::label) cells = node.cells_of(as_signal(node, y));
        node.require(cells.signal >= 0, onnx_problem::unsupported_type);
        bool is_new = true;
        for (int before = 0; before < count; ++before) is_new = is_new && !same_cells(given[before], cells);
        if (!is_new || !node.require()) continue;
        node.graph.model.doubles |= y.type == float64;
        node.build.output(given[count++] = cells);
        width += volume(cells.shape);
    }
    node.require(count > 0, onnx_problem::malformed);
    return width;
}

} // namespace foregone::onnx
