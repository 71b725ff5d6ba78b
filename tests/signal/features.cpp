#include "samples.hpp"

#include <foregone/conformance.hpp>
#include <foregone/signal.hpp>

#include <catch.hpp>

#include <cmath>
#include <cstdint>

namespace fg = foregone;

namespace {

using everything = fg::features<fg::mean, fg::standard_deviation, fg::rms, fg::minimum, fg::maximum,
                                fg::zero_crossings, fg::bands<6>>;
using of_two_channels = fg::network<fg::input<64, 2>, everything>;

// NumPy's statistics. The bands add up scipy.signal.periodogram(x, window="hann", nfft=64) / 64 between the
// bins 0, 3, 4, 7, 12, 20 and 33.
constexpr double of_64[] = {-70.421875, 625.713238, 629.663638, -1200,      1309,       7,
                            11.5162667, 11.685855,  11.2189793, 10.7915689, 10.3225871, 10.5190442,
                            17.03125,   557.548371, 557.808435, -1140,      1128,       13,
                            11.3323818, 11.2776551, 11.1196972, 10.4431663, 9.88501004, 10.265307};
constexpr double of_50[] = {16.7,       644.908094, 645.124283, -1200,      1309,       5,
                            11.5707889, 11.7677469, 11.6899844, 10.9320597, 10.7811268, 10.8043983,
                            89.58,      588.789337, 595.564824, -1140,      1128,       9,
                            11.3166695, 11.3710565, 11.6658464, 10.7695793, 10.1836497, 10.32495};

} // namespace

TEST_CASE("features are NumPy's and SciPy's, for a window of any length") {
    CHECK(distance(of_two_channels{}(synthetic_samples<float, 128>()), of_64) < 1e-6);
    CHECK(
        distance(fg::basic_network<double, fg::input<50, 2>, everything>{}(synthetic_samples<double, 100>()),
                 of_50) < 1e-8);
}

TEST_CASE("16-bit samples give the bits of the same numbers as floats") {
    constexpr auto evaluated = of_two_channels{}(synthetic_samples<float, 128>());
    auto samples = synthetic_samples<std::int16_t, 128>();
    CHECK(of_two_channels{}(samples) == evaluated);
}

TEST_CASE("a stuck sensor has no spread, and a NaN stays in its channel") {
    fg::vector<float, 128> x;
    for (float& sample : x) sample = 9.81F;
    x[21] = fg::math::not_a_number<float>;
    const auto y = of_two_channels{}(x);
    CHECK(y[0] == 9.81F);
    CHECK(y[1] == 0);
    CHECK(std::abs(y[6] + 40 * std::log(2.0F)) < 1e-5F);
    for (std::size_t u = 12; u < 24; ++u) CHECK(std::isnan(y[u]) == (u != 17));
}

TEST_CASE("features conform") {
    using checks = fg::conformance<fg::input<64, 2>, everything, fg::dense<3>>;
    CHECK(checks::same_bits());
    CHECK(checks::save_and_load());
    CHECK(checks::int8());
}
