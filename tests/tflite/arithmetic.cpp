// The expected values are what the functions of TFLite Micro and of gemmlowp gave.

#include <catch.hpp>
#include <foregone/quantize/tflite/coding.hpp>
#include <foregone/quantize/tflite/elementary.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>

#include <cstdint>

namespace tflite = foregone::tflite;

namespace {

/// Of a function of 5000 numbers of all sizes, each with its place among them.
std::uint32_t checksum(const auto& function) {
    std::uint32_t sum = 0, bits = 1;
    for (int i = 0; i < 5000; ++i) {
        bits = bits * 1'664'525 + 1'013'904'223;
        sum = sum * 31 +
              static_cast<std::uint32_t>(function(static_cast<std::int32_t>(bits >> (1 + i % 24)), i));
    }
    return sum;
}

} // namespace

TEST_CASE("a real factor is a multiplier and a shift") {
    CHECK(tflite::factor::of(0.3) == tflite::factor{1288490189, -1});
    CHECK(tflite::factor::of(1) == tflite::factor{1073741824, 1});
    CHECK(tflite::factor::of(0.99999999999) == tflite::factor{1073741824, 1});
    CHECK(tflite::factor::of(123.456) == tflite::factor{2071247978, 7});
    CHECK(tflite::factor::of(3e-10) == tflite::factor{1383505806, -31});
    CHECK(tflite::factor::of(1e-11) == tflite::factor{0, 0});
}

TEST_CASE("rescaling rounds halves up, and then away from zero") {
    CHECK(tflite::rescale(5, 1073741824, 0) == 3);
    CHECK(tflite::rescale(-5, 1073741824, 0) == -2);
    CHECK(tflite::rescale(5, 1073741824, -1) == 2);
    CHECK(tflite::rescale(-6, 1073741824, -1) == -2);
    CHECK(tflite::rescale(-5, 1073741824, -1) == -1);
    CHECK(tflite::rescale(1000, 1288490189, 3) == 4800);
    CHECK(tflite::rescale(INT32_MIN, 2147483647, -31) == -1);
}

TEST_CASE("the elementary functions give the same bits") {
    CHECK(checksum([](int a, int) { return tflite::exponential(-a, 5); }) == 3135792456U);
    CHECK(checksum([](int a, int i) { return tflite::logistic(i % 2 == 1 ? a : -a); }) == 1601943805U);
    CHECK(checksum([](int a, int i) { return tflite::hyperbolic_tangent(i % 2 == 1 ? a : -a); }) ==
          1761520183U);
    CHECK(checksum([](int a, int) { return tflite::logarithm(a | 1 << 19); }) == 36769416U);
    CHECK(checksum([](int, int i) { return tflite::inverse_square_root(1 + i % 255); }) == 279559099U);
}

TEST_CASE("a coding rounds halves away from zero, and saturates") {
    constexpr foregone::affine_coding codes{0.5F, 3};
    CHECK((codes.encode(0.25) == 4 && codes.encode(-0.25) == 2 && codes.encode(0.24999999F) == 3));
    CHECK((codes.encode(1e30) == 127 && codes.encode(-66) == -128 && codes.decode(-1) == -2));
}
