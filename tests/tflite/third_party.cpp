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
#include <trained_lstm_expected_csv.hpp>
#include <trained_lstm_tflite.hpp>

TEST_CASE("keyword spotting, in the evaluator too") {
    CHECK(agrees<kws_tflite>(kws_expected_csv));
    STATIC_REQUIRE(in_evaluator<kws_tflite, kws_expected_csv>::agrees);
    STATIC_REQUIRE(imported<kws_tflite>.multiply_accumulates == 2'656'768);
}

TEST_CASE("anomaly detection") {
    CHECK(agrees<ad_tflite>(ad_expected_csv));
    CHECK(same_at_run_time<ad_tflite>());
}

TEST_CASE("an LSTM, in the evaluator too") {
    CHECK(agrees<trained_lstm_tflite>(trained_lstm_expected_csv));
    CHECK(same_at_run_time<trained_lstm_tflite>());

    // A synthetic digit 1: an upright stroke.
    static constexpr auto stroke = [] {
        fg::vector<float, std::size_t{28} * 28> image{};
        for (std::size_t row = 4; row < 24; ++row) image[row * 28 + 13] = image[row * 28 + 14] = 1;
        return image;
    }();
    constexpr auto y = fg::predict<imported<trained_lstm_tflite>, stroke>();
    STATIC_REQUIRE(y[1] > 0.5F);
    CHECK(y == imported<trained_lstm_tflite>(stroke));
}

TEST_CASE("TFLite Micro's examples") {
    CHECK(agrees<hello_world_float_tflite>(hello_world_float_expected_csv));
    CHECK(agrees<hello_world_int8_tflite>(hello_world_int8_expected_csv));
    CHECK(agrees<micro_speech_quantized_tflite>(micro_speech_quantized_expected_csv));
}
