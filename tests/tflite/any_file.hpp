#pragma once

/// All that can be done with a .tflite file whose type nobody knows, for the fuzzer and its seeded stand-in.

#include "../import/any_file.hpp"

#include <foregone/io/tflite.hpp>

#include <keras_dense_int8_tflite.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

namespace any_file {

namespace tflite = fg::tflite;

/// Reads the filters of a layer if they have so many terms, and rescales the extreme sums.
template <std::size_t Terms>
void read_filters(importer::int8_reader<char>& reader) {
    const int filters = reader.layer.output.last();
    if (reader.list.main_of(reader.layer).period() != filters * int{Terms}) return;
    tflite::weighted_sums<fg::kernels::int8::dense_weights<Terms, 1>> sums;
    reader.read_ends(sums);
    for (int f = 0; f < filters; ++f) {
        reader.read_filter(sums, 0, static_cast<std::size_t>(f), reader.files[0].first);
        for (const std::int32_t sum : {INT32_MIN, INT32_MAX}) static_cast<void>(sums.code_of(0, sum));
    }
}

/// Reads a rule, with one constant if the layer has any, and runs it on the extreme codes.
template <class Rule>
void read_rule(importer::int8_reader<char>& reader) {
    struct one_channel {
        enum : std::size_t { filters = 1 };
    };
    tflite::with_constants<one_channel, Rule> rule;
    reader.layer.is_join() ? reader.read(static_cast<Rule&>(rule)) : reader.read(rule);
    for (const int a : {INT8_MIN, INT8_MAX})
        for (const int b : {INT8_MIN, INT8_MAX}) static_cast<void>(rule(a, b));
}

inline void read_int8_layer(importer::int8_reader<char> reader) {
    using three_cells = fg::identity_layer<float, fg::shape<3>, fg::linear>;
    const planned_layer& layer = reader.layer;
    const auto read_and_run = [&](auto operation) {
        const std::int8_t x[] = {INT8_MIN, INT8_MAX - 1, INT8_MAX};
        std::int8_t y[3];
        reader.read(operation);
        operation.run(x, y);
    };
    if (layer.has_weights()) {
        [&]<std::size_t... Terms>(std::index_sequence<Terms...>) {
            (read_filters<Terms>(reader), ...);
        }(std::index_sequence<4, 6, 8, 9, 18, 36>{});
    } else if (layer.activation.is_joint()) {
        read_and_run(tflite::softmax<three_cells, false>{});
        read_and_run(tflite::softmax<three_cells, true>{});
    } else if (layer.kind == planned_layer::identity) {
        read_and_run(tflite::table<three_cells>{});
    } else if (layer.is_join() || layer.has_parameters()) {
        read_rule<tflite::addition>(reader);
        read_rule<tflite::squared_difference>(reader);
        read_rule<tflite::parametric_rectifier>(reader);
    }
}

/// Whether the file fills a model of the type of keras_dense_int8.tflite, which then runs.
inline bool import_tflite(std::string_view file) {
    const tflite::front_end<char> reader{{fg::view_of(file), {}}};
    const bool accepted = import(reader);
    if (accepted) {
        const auto read = fg::run_whole(reader);
        const importer::layer_list list = importer::group(read.model);
        for (int l = 0; l < list.depth && read.model.in_int8; ++l)
            read_int8_layer({reader.files, list, list.layers[l], false});
    }

    using net = decltype(fg::import_tflite<keras_dense_int8_tflite>());
    net model{};
    const bool filled = static_cast<bool>(fg::import_tflite(model, file));
    if (filled ? !accepted : model != net{}) std::abort();
    if (filled) static_cast<void>(model(fg::vector<float, net::inputs>{}));
    return filled;
}

} // namespace any_file
