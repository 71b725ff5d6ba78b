#pragma once

/// Quantising, saving and loading, with problems as errors.

#include <foregone/anomaly/quantize.hpp>
#include <foregone/host/files.hpp>
#include <foregone/host/provenance.hpp>
#include <foregone/io/load.hpp>
#include <foregone/io/save.hpp>
#include <foregone/quantize/quantize.hpp>

#include <memory>
#include <string>

namespace foregone::host {

/// The int8 form of a float model or a detector.
template <class Model, data_source Data>
[[nodiscard]] auto quantize(const Model& model, const Data& data) {
    auto quantized = foregone::quantize(model, data);
    if (!quantized) detail::fail_at(detail::source_of(data), quantized.row, 0, quantized.message());
    return quantized;
}

/// Writes a weights file, with the model's names. A result that is false, as of `integer_only` or
/// `make_detector`, is an error.
template <storable_model Model>
void save(const Model& model, const file_name& path) {
    detail::ensure_made(model, path);
    const std::unique_ptr<const weights_file<saved_size<Model>>> file(new auto(foregone::save(model)));
    if (!*file) fail(path, file->status.message());
    write_file({reinterpret_cast<const char*>(file->data()), file->size()}, path);
}

/// The model in a weights file, with its names.
template <storable_model Model>
[[nodiscard]] named<weights_format::bare<Model>, class_table> load(const file_name& path) {
    named<weights_format::bare<Model>, class_table> model;
    const std::string bytes = read_file(path);
    if (const load_status status = foregone::load(model, bytes.data(), bytes.size()); !status)
        fail(path, status.message());
    return model;
}

} // namespace foregone::host
