// For libFuzzer: see docs/tflite.md.

#include "any_file.hpp"

#include <cstddef>
#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    any_file::import_tflite({reinterpret_cast<const char*>(data), size});
    return 0;
}
