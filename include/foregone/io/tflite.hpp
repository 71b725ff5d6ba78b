#pragma once

/// `import_tflite`: float and int8 models from TensorFlow Lite (LiteRT) files.
///
/// tflite/ is a front end, which turns bytes into a plan. import/ turns any plan into a model.
///   tflite/flatbuffer   bytes to tables and vectors
///   tflite/tensors      those to constants and codings
///   tflite/operators    an operator to the plan's operations, by arithmetic, windows, layout and idioms
///   tflite/front_end    the walk over the graph

// First, since an error lists each header on the way to its text.
#include <foregone/io/tflite/problems.hpp>

#include <foregone/io/import/compile_time.hpp>
#include <foregone/io/import/run_time.hpp>
#include <foregone/io/tflite/front_end.hpp>
#include <foregone/quantize/predict.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/refusal.hpp>

namespace foregone {

/// The model in a .tflite file, whose type comes from the file too: a `network`, or an `int8_model` that
/// gives the integers of TensorFlow Lite Micro.
template <const auto& File, any_weights... Option>
[[nodiscard]] constexpr auto import_tflite() {
    return importer::imported<tflite::front_end, sizeof...(Option) == 0, File>();
}

/// Fills a model from a file with the same layers. If that fails, the model is left as it was.
template <importer::fillable Model, byte_source File>
[[nodiscard]] constexpr tflite_status import_tflite(Model& model, const File& file) {
    return importer::import_into(model, tflite::front_end<byte_of<File>>{{view_of(file), {}}});
}

constexpr refused import_tflite(const byte_source auto& file) {
    return refuse(error<file_in_round_brackets<decltype(file)>>);
}

} // namespace foregone
