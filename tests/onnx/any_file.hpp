#pragma once

/// Imports a file whose type nobody knows, for the fuzzer and its seeded stand-in.

#include <foregone/io/onnx.hpp>

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace any_file {

namespace fg = foregone;
namespace onnx = fg::onnx;

/// Reads a layer if it has this many units. Whatever is accepted must be finite.
template <class Stored, std::size_t Units>
bool read_rows(const onnx::trace<char>& graph, const onnx::layer_plan& layer) {
    const onnx::reals weights = onnx::weights_of(graph.model, layer);
    if (layer.units != int{Units} || weights.doubles != (sizeof(Stored) == 8)) return true;
    const onnx::layer_reader<fg::dense_layer<float, 1, Units, fg::linear>, Stored, char, const char*> reader{
        graph.file, graph.model, layer, graph.file.bytes_of(weights)};
    const auto lines = fg::run_whole(reader, 100);
    onnx::fault found = lines.found;
    for (int r = 0; r < (layer.kind == onnx::layer_plan::dense ? layer.inputs + 1 : 2); ++r) {
        fg::vector<float, Units> row{};
        reader.read_row(lines, r, row, found);
        for (const float number : row)
            if (!std::isfinite(number)) std::abort();
    }
    return static_cast<bool>(onnx::describe(found, graph.file.bytes));
}

/// Plans the file, checks that its layers join up, and reads those of up to five units.
inline bool import(std::string_view file, std::string_view side) {
    const onnx::planning work{fg::view_of(file), fg::view_of(side)};
    const auto graph = fg::run_whole(work, 1'000);
    if (!onnx::describe(graph.file.found, graph.file.bytes)) return false;
    if (graph.model.depth == 0) std::abort();

    bool accepted = true;
    for (int l = 0, width = graph.model.inputs; l < graph.model.depth; ++l) {
        const onnx::layer_plan& layer = graph.model.layers[l];
        if (layer.inputs != width || width < 1 || layer.units < 1) std::abort();
        width = layer.units;
        [&]<std::size_t... Units>(std::index_sequence<Units...>) {
            ((accepted &= read_rows<float, Units>(graph, layer) && read_rows<double, Units>(graph, layer)),
             ...);
        }(std::index_sequence<1, 2, 3, 4, 5>{});
    }
    return accepted;
}

} // namespace any_file
