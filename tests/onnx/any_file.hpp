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
namespace importer = fg::importer;
using importer::planned_layer;

/// Reads a layer if it has this many units. Whatever is accepted must be finite.
template <class Stored, std::size_t Units>
bool read_rows(const importer::file_pair<char>& files, const importer::layer_list& list,
               const planned_layer& layer) {
    const importer::tensor weights = importer::weights_of(list, layer);
    if (volume(layer.output) != int{Units} ||
        (weights.type == importer::encoding::float64) != (sizeof(Stored) == 8))
        return true;
    const importer::layer_reader<fg::dense_layer<float, 1, Units, fg::linear>, Stored, char, const char*>
        reader{files, list, layer, files[weights.file].first};
    const auto folded = fg::run_whole(reader, 100);
    importer::plan_fault found = folded.found;
    for (int r = 0; r < (layer.kind == planned_layer::dense ? volume(layer.shapes[0]) + 1 : 2); ++r) {
        fg::vector<float, Units> row{};
        reader.read_row(folded, r, row, found);
        for (const float number : row)
            if (!std::isfinite(number)) std::abort();
    }
    return !found.any();
}

/// Whether a layer reads earlier signals, of the widths that it needs.
inline bool joins_up(const importer::plan& model, const importer::layer_list& list, int index) {
    const planned_layer& layer = list.layers[index];
    const auto width = [&](int signal) {
        return signal == 0 ? model.inputs : volume(list.layers[signal - 1].output);
    };
    if (layer.from[0] > index || layer.from[1] > index || volume(layer.shapes[0]) != width(layer.from[0]))
        return false;
    if (volume(layer.shapes[0]) < 1 || volume(layer.output) < 1 ||
        volume(layer.output) > importer::width_limit)
        return false;
    if (layer.kind == planned_layer::dense)
        return importer::weights_of(list, layer).axes[0].size == volume(layer.shapes[0]);
    return volume(layer.output) ==
           width(layer.from[1]) + (layer.kind == planned_layer::concatenate ? volume(layer.shapes[0]) : 0);
}

/// Plans the file, checks that its layers join up, and reads those of up to five units.
inline bool import(std::string_view file, std::string_view side) {
    const fg::onnx::front_end<char> reader{{fg::view_of(file), fg::view_of(side)}};
    const auto read = fg::run_whole(reader, 1'000);
    if (!importer::status_of(reader, read, {})) return false;
    const importer::layer_list list = importer::group(read.model);
    if (!importer::status_of(reader, read, list.found)) return false;
    if (list.depth == 0 || volume(list.layers[list.depth - 1].output) != read.output_width) std::abort();

    bool accepted = true;
    for (int l = 0; l < list.depth; ++l) {
        const planned_layer& layer = list.layers[l];
        if (!joins_up(read.model, list, l)) std::abort();
        if (!layer.has_parameters()) continue;
        [&]<std::size_t... Units>(std::index_sequence<Units...>) {
            ((accepted &= read_rows<float, Units>(reader.files, list, layer) &&
                          read_rows<double, Units>(reader.files, list, layer)),
             ...);
        }(std::index_sequence<1, 2, 3, 4, 5>{});
    }
    return accepted;
}

} // namespace any_file
