// For libFuzzer: see docs/import.md. Each input serves as a model's file and as its side file.

#include "../import/any_file.hpp"

#include <foregone/io/onnx.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace fg = foregone;
    const std::string_view file{reinterpret_cast<const char*>(data), size};
    const std::string_view side = file.substr(size > 1024 ? size - 1024 : 0);
    const bool accepted = any_file::import(fg::onnx::front_end<char>{{fg::view_of(file), fg::view_of(side)}});

    using net = fg::network<fg::input<3>, fg::standardise, fg::dense<4, fg::relu>, fg::dense<2, fg::softmax>>;
    net model;
    if (fg::import_onnx(model, file, side) ? !accepted : model != net{}) std::abort();
    return 0;
}
