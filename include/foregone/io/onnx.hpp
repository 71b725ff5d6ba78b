#pragma once

/// `import_onnx`: networks from PyTorch, Keras, scikit-learn and MATLAB.
///
/// onnx/ is a front end, which turns bytes into a plan. import/ turns any plan into a model.
///   onnx/format/      bytes to protobuf's fields, and those to tensors and nodes
///   onnx/operators/   a node to the plan's operations
///   onnx/front_end    the walk over the graph
///   import/plan       what a plan is, and the steps from there

// First, because Clang prints the chain of includes that leads to an error.
#include <foregone/io/onnx/problems.hpp>

#include <foregone/io/import/compile_time.hpp>
#include <foregone/io/import/run_time.hpp>
#include <foregone/io/onnx/front_end.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/refusal.hpp>

namespace foregone {

/// The model in an ONNX file, whose type comes from the file too: a `basic_network` or an `int8_model`, with
/// a classifier's labels. If the exporter put the weights in a side file, name that second.
template <const auto& File, any_weights... Option>
[[nodiscard]] constexpr auto import_onnx() {
    return importer::imported<onnx::front_end, sizeof...(Option) == 0, File>();
}

template <const auto& File, const auto& SideFile, any_weights... Option>
[[nodiscard]] constexpr auto import_onnx() {
    return importer::imported<onnx::front_end, sizeof...(Option) == 0, File, SideFile>();
}

/// Fills a model from an ONNX file with the same layers, and from its side file if it has one. If that fails,
/// the model is left as it was.
template <importer::fillable Model, byte_source File, byte_source... SideFile>
    requires(sizeof...(SideFile) <= 1)
[[nodiscard]] constexpr onnx_status import_onnx(Model& model, const File& file,
                                                const SideFile&... side_file) {
    return importer::import_into(model,
                                 onnx::front_end<byte_of<File>>{{view_of(file), view_of(side_file)...}});
}

constexpr refused import_onnx(const byte_source auto& file, const byte_source auto&... /*side_file*/) {
    return refuse(error<file_in_round_brackets<decltype(file)>>);
}

} // namespace foregone
