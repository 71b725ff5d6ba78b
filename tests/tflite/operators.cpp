// Each file has an output for each of some operators and their options; data/README.md lists them.

#include "agreement.hpp"

#include <foregone/io.hpp>

#include <tflite_test_files.hpp>

namespace {

template <const auto& File, const auto& Expected>
void check_codes() {
    CHECK(agrees<File>(Expected));
    CHECK(in_evaluator<File, Expected>::agrees);
    CHECK(same_at_run_time<File>());

    std::remove_const_t<decltype(imported<File>)> loaded;
    CHECK(fg::load(loaded, fg::save(imported<File>)));
    CHECK((loaded == imported<File>));
}

} // namespace

TEST_CASE("convolutions, pools and reductions give TFLite Micro's codes") {
    check_codes<windows_int8_tflite, windows_int8_expected_csv>();
}

TEST_CASE("so do activations, for every code") { check_codes<cells_int8_tflite, cells_int8_expected_csv>(); }

TEST_CASE("so do operators on two tensors, and dense layers") {
    check_codes<joins_int8_tflite, joins_int8_expected_csv>();
}

TEST_CASE("so do operators that move codes") {
    CHECK(agrees<layout_int8_tflite>(layout_int8_expected_csv));
    CHECK(agrees<sums_int8_tflite>(sums_int8_expected_csv));
}

TEST_CASE("so does a product with a constant matrix, which may be transposed") {
    CHECK(agrees<matmul_int8_tflite>(matmul_int8_expected_csv));
}

TEST_CASE("windows give TensorFlow's floats") {
    CHECK(agrees<windows_float_tflite>(windows_float_expected_csv));
}
