#pragma once

/// Importing by an ordinary function, into a model whose type is known.

#include <foregone/io/onnx/chain.hpp>
#include <foregone/io/onnx/context.hpp>
#include <foregone/io/onnx/labels.hpp>
#include <foregone/io/onnx/parameters.hpp>
#include <foregone/io/onnx/planning.hpp>
#include <foregone/io/onnx/status.hpp>
#include <foregone/io/onnx/types.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <utility>

namespace foregone::onnx {

/// Reads every row of a layer, and keeps them only if told to.
template <class Layer>
constexpr fault read_rows(const auto& reader, Layer& layer, bool keep) {
    const auto lines = run_whole(reader);
    fault found = lines.found;
    vector<typename Layer::scalar, Layer::outputs> row{};
    for (int r = 0; r < reader.rows; ++r) {
        reader.read_row(lines, r, row, found);
        if (keep) layer.parameters.rows[r] = row;
    }
    return found;
}

template <class Byte, class Layer>
constexpr fault read_layer(const trace<Byte>& graph, std::size_t index, Layer& layer, bool keep) {
    const layer_plan& wanted = graph.model.layers[index];
    const reals weights = weights_of(graph.model, wanted);
    const auto read_as = [&]<class Stored>(Stored) {
        const layer_reader<Layer, Stored, Byte, const Byte*> reader{graph.file, graph.model, wanted,
                                                                    graph.file.bytes_of(weights)};
        return read_rows(reader, layer, keep);
    };
    return weights.doubles ? read_as(double{}) : read_as(float{});
}

/// The first of the file's layers that differs from the model's, or that the model lacks.
template <class Model, std::size_t... Index>
constexpr fault first_difference(const plan& wanted, std::index_sequence<Index...>) {
    const bool fits[] = {int{Index} < wanted.depth && matches<typename Model::template layer_type<Index>>(
                                                          wanted.layers[Index % layer_limit])...,
                         false};
    int same = 0;
    while (fits[same]) ++same;
    if (same == wanted.depth && same == int{Model::depth}) return {};
    const layer_plan& layer = wanted.layers[same < wanted.depth ? same : same - 1];
    const int at = layer.kind == layer_plan::dense ? layer.product : layer.first;
    fault found = at < wanted.length ? wanted.operations[at].place : fault{};
    found.problem = onnx_problem::different_network;
    return found;
}

template <class Model, class Byte, std::size_t... Index>
constexpr fault fill(Model& model, const planning<Byte>& work, std::index_sequence<Index...> layers) {
    const auto walk = run_whole(work);
    fault found = walk.file.failed() ? walk.file.found : first_difference<Model>(walk.model, layers);
    const class_table labels = read_labels(walk.file, walk.model);
    const model_names names{{}, fingerprint_of(labels)};
    if (found.problem == onnx_problem::none && !names_of(model).agree_with(names))
        found = {onnx_problem::other_classes, walk.model.labels.message.begin, 0, {}, {}};
    // A dry run comes first, so that a bad weight in the last layer does not leave the first overwritten.
    for (int run = 0; run < 2 && found.problem == onnx_problem::none; ++run)
        found = first_of({read_layer<Byte>(walk, Index, model.template layer<Index>(), run == 1)...});
    if (found.problem == onnx_problem::none) learn_names(model, names, labels);
    return found;
}

} // namespace foregone::onnx

namespace foregone {

/// Fills a model from an ONNX file with the same layers, and from its side file if it has one. If that fails,
/// the model is left as it was.
template <float_network Model, byte_source File, byte_source... SideFile>
    requires(sizeof...(SideFile) <= 1)
[[nodiscard]] constexpr onnx_status import_onnx(Model& model, const File& file,
                                                const SideFile&... side_file) {
    const onnx::planning work{view_of(file), view_of(side_file)...};
    return onnx::describe(onnx::fill(model, work, std::make_index_sequence<Model::depth>{}), work.main.first);
}

} // namespace foregone
