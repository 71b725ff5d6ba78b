#pragma once

/// Imports a file whose type nobody knows, through any front end, for the fuzzers and their seeded stand-ins.

#include "evaluate.hpp"

#include <foregone/io/import/run_time.hpp>

#include <cmath>
#include <cstddef>
#include <cstdlib>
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
    if (layer.output.last() != int{Units} ||
        (weights.type == importer::encoding::float64) != (sizeof(Stored) == 8))
        return true;
    const importer::layer_reader<fg::dense_layer<float, 1, Units, fg::linear>, Stored, char, const char*>
        reader{files, list, layer, files[weights.file].first};
    const auto folded = fg::run_whole(reader, 100);
    importer::plan_fault found = folded.found;
    for (int r = 0; r < 2; ++r) {
        fg::vector<float, Units> row{};
        reader.read_row(folded, r, row, found);
        for (const float number : row)
            if (!std::isfinite(number)) std::abort();
    }
    return !found.any();
}

/// Whether a layer reads earlier signals, of the sizes that it needs.
inline bool joins_up(const importer::plan& model, const importer::layer_list& list, int index) {
    const planned_layer& layer = list.layers[index];
    const auto has_size = [&](int k) {
        const int signal = layer.from[k];
        return signal <= index && volume(layer.shapes[k]) ==
                                      (signal == 0 ? model.inputs : volume(list.layers[signal - 1].output));
    };
    return has_size(0) && has_size(1) && volume(layer.output) > 0 &&
           volume(layer.output) <= importer::signal_limit;
}

/// Roughly, the products that it takes to run a plan.
inline double work_of(const importer::plan& model) {
    double work = model.inputs;
    for (int signal = 1; signal <= model.output; ++signal) {
        const importer::operation& own = model.maker_of(signal);
        work += static_cast<double>(volume(own.output)) * own.shapes[0].last() *
                static_cast<double>(own.down.size * own.across.size);
    }
    return work;
}

/// Plans the file, runs the plan if it is small, checks that its layers join up, and reads some rows of those
/// that have up to five units.
template <importer::front_end Reader>
bool import(const Reader& reader) {
    const auto read = fg::run_whole(reader, 1'000);
    if (!importer::status_of(reader, read, {})) return false;
    const importer::layer_list list = importer::group(read.model);
    if (!importer::status_of(reader, read, list.found)) return false;
    const importer::ports& outputs = read.model.output_ports;
    if (list.depth == 0 || volume(list.layers[list.depth - 1].output) != outputs.at[outputs.count - 1].end)
        std::abort();
    if (work_of(read.model) < 20'000)
        evaluation::evaluate(read.model, reader.files,
                             evaluation::row(static_cast<std::size_t>(read.model.inputs)));

    bool accepted = true;
    for (int l = 0; l < list.depth; ++l) {
        const planned_layer& layer = list.layers[l];
        if (!joins_up(read.model, list, l)) std::abort();
        if (!layer.has_parameters() || read.model.in_int8) continue;
        [&]<std::size_t... Units>(std::index_sequence<Units...>) {
            ((accepted &= read_rows<float, Units>(reader.files, list, layer) &&
                          read_rows<double, Units>(reader.files, list, layer)),
             ...);
        }(std::index_sequence<1, 2, 3, 4, 5>{});
    }
    return accepted;
}

} // namespace any_file
