// Models as TensorFlow converts them from Keras.

#include "agreement.hpp"

#include <tflite_test_files.hpp>

#include <type_traits>

TEST_CASE("a block of MobileNetV3, in int8") {
    CHECK(agrees<keras_mobilenet_int8_tflite>(keras_mobilenet_int8_expected_csv));
}

TEST_CASE("MobileNetV1 with float16 weights") {
    CHECK(agrees<keras_mobilenet_float16_tflite>(keras_mobilenet_float16_expected_csv));
    CHECK(same_at_run_time<keras_mobilenet_float16_tflite>());
}

TEST_CASE("dilation that is written as blocks of a batch") {
    CHECK(agrees<keras_causal_int8_tflite>(keras_causal_int8_expected_csv));
    CHECK(agrees<keras_dilated_float_tflite>(keras_dilated_float_expected_csv));
}

TEST_CASE("layer norm is one layer in float, and keeps each rounding in int8") {
    CHECK(agrees<keras_layer_norm_float_tflite>(keras_layer_norm_float_expected_csv));
    STATIC_REQUIRE(decltype(imported<keras_layer_norm_float_tflite>)::graph::depth == 3);
    CHECK(agrees<keras_layer_norm_int8_tflite>(keras_layer_norm_int8_expected_csv));
}

TEST_CASE("softplus, mish and an exponential output") {
    CHECK(agrees<keras_mish_float_tflite>(keras_mish_float_expected_csv));
    STATIC_REQUIRE(
        std::is_same_v<decltype(imported<keras_mish_float_tflite>)::layer_type<1>::activation, fg::softplus>);
    CHECK(same_at_run_time<keras_mish_float_tflite>());
    CHECK(agrees<keras_mish_int8_tflite>(keras_mish_int8_expected_csv));
}

TEST_CASE("two unsigned inputs and two unsigned outputs") {
    CHECK(agrees<keras_two_heads_uint8_tflite>(keras_two_heads_uint8_expected_csv));
}

TEST_CASE("upsampling") { CHECK(agrees<keras_upsampling_int8_tflite>(keras_upsampling_int8_expected_csv)); }

TEST_CASE("float ends around a residual network in int8") {
    CHECK(agrees<keras_residual_int8_tflite>(keras_residual_int8_expected_csv));
}

TEST_CASE("in place of an index, a model gives its scores") {
    STATIC_REQUIRE(imported<keras_argmax_int8_tflite>.outputs == 4);
}
