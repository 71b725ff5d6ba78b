// Files from MLPerf Tiny and from TFLite Micro's examples.

#include "agreement.hpp"

#include <ad_expected_csv.hpp>
#include <ad_tflite.hpp>
#include <hello_world_float_expected_csv.hpp>
#include <hello_world_float_tflite.hpp>
#include <hello_world_int8_expected_csv.hpp>
#include <hello_world_int8_tflite.hpp>
#include <kws_expected_csv.hpp>
#include <kws_tflite.hpp>
#include <micro_speech_quantized_expected_csv.hpp>
#include <micro_speech_quantized_tflite.hpp>

TEST_CASE("keyword spotting, in the evaluator too") {
    CHECK(agrees<kws_tflite>(kws_expected_csv));
    STATIC_REQUIRE(in_evaluator<kws_tflite, kws_expected_csv>::agrees);
    STATIC_REQUIRE(imported<kws_tflite>.multiply_accumulates == 2'656'768);
}

TEST_CASE("anomaly detection") {
    CHECK(agrees<ad_tflite>(ad_expected_csv));
    CHECK(same_at_run_time<ad_tflite>());
}

TEST_CASE("TFLite Micro's examples") {
    CHECK(agrees<hello_world_float_tflite>(hello_world_float_expected_csv));
    CHECK(agrees<hello_world_int8_tflite>(hello_world_int8_expected_csv));
    CHECK(agrees<micro_speech_quantized_tflite>(micro_speech_quantized_expected_csv));
}
