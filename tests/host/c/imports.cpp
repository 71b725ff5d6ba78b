#include "compilers.hpp"

#include <catch.hpp>
#include <cells_int8_tflite.hpp>
#include <cnn_qs8_onnx.hpp>
#include <foregone/io.hpp>
#include <functions_dyn_onnx.hpp>
#include <joins_int8_tflite.hpp>
#include <layout_int8_tflite.hpp>
#include <lstm_with_state_onnx.hpp>
#include <windows_int8_tflite.hpp>

namespace fg = foregone;

TEST_CASE("each operation of an imported int8 model has TensorFlow Lite's integers in C") {
    const scratch_folder here{"c_tflite"};
    CHECK_IN_C(strictly()(fg::import_tflite<cells_int8_tflite>()));
    CHECK_IN_C(strictly()(fg::import_tflite<joins_int8_tflite>()));
    CHECK_IN_C(strictly()(fg::import_tflite<layout_int8_tflite>()));
    CHECK_IN_C(strictly<std::uint8_t>()(fg::import_tflite<windows_int8_tflite>()));
}

TEST_CASE("what only ONNX files have: channels first, plain functions, and a state as an input") {
    const scratch_folder here{"c_onnx"};
    CHECK_IN_C(strictly()(fg::import_onnx<cnn_qs8_onnx>()));
    CHECK_IN_C(strictly()(fg::import_onnx<functions_dyn_onnx>()));
    CHECK_IN_C(strictly()(fg::import_onnx<lstm_with_state_onnx>()));
}
