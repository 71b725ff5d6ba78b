#include "samples.hpp"

#include <foregone/conformance.hpp>
#include <foregone/signal.hpp>

#include <catch.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>

namespace fg = foregone;

namespace {

// Positions 1, 20 and 39 of scipy.signal.sosfilt, for butter and iirnotch, with zi = sosfilt_zi·x[0].
constexpr double low_2[] = {-1197.30883, -1136.74649, 309.342916, 385.897798, -260.30827, -142.793932};
constexpr double low_5[] = {-1199.56059, -1139.46877, 414.514477, 387.008941, -116.435805, 10.1071758};
constexpr double high_3[] = {129.855537, 156.98953, 852.616459, 790.851924, 41.6234278, -93.833394};
constexpr double band_1[] = {18.3216506, 22.1500552, 355.18778, 227.885958, 572.373143, 376.377307};
constexpr double band_3[] = {29.197277, 35.2982006, 12.5587027, 27.7732104, 684.167166, 588.214957};
constexpr double band_4[] = {0.0245509471, 0.0296809958, 2.34737334, 26.633442, -140.5482, -67.92405};
constexpr double hum[] = {-1088.23203, -1004.87753, 757.726409, 736.597878, 173.402875, 159.851507};

template <class Filter>
fg::vector<float, 6> some_outputs() {
    auto x = synthetic_samples<std::int16_t, 80>();
    const auto y = fg::network<fg::input<40, 2>, Filter>{}(x);
    return {y[2], y[3], y[40], y[41], y[78], y[79]};
}

} // namespace

TEST_CASE("filters are SciPy's") {
    CHECK(distance(some_outputs<fg::low_pass<100, 5>>(), low_2, 1000) < 1e-6);
    CHECK(distance(some_outputs<fg::low_pass<100, 12.5, 5>>(), low_5, 1000) < 1e-6);
    CHECK(distance(some_outputs<fg::high_pass<100, 0.5, 3>>(), high_3, 1000) < 1e-6);
    CHECK(distance(some_outputs<fg::band_pass<100, 3, 8>>(), band_1, 1000) < 1e-6);
    CHECK(distance(some_outputs<fg::band_pass<100, 2, 30, 3>>(), band_3, 1000) < 1e-6);
    CHECK(distance(some_outputs<fg::band_pass<100, 20, 24, 4>>(), band_4, 1000) < 1e-6);
    CHECK(distance(some_outputs<fg::notch<100, 25, 4>>(), hum, 1000) < 1e-6);
}

TEST_CASE("in float, a cutoff of 2 Hz at 48 kHz still passes half the power") {
    using layer = fg::network<fg::input<1, 1>, fg::low_pass<48000, 2, 4>>::layer_type<0>;
    layer::state memory;
    float peak = 0;
    for (int n = 0; n < 4 * 48000; ++n) {
        const fg::vector<float, 1> x{std::sin(2 * std::numbers::pi * n / 24000)};
        fg::vector<float, 1> z{};
        layer::step(memory, x, z);
        if (n > 3 * 48000) peak = std::fmax(peak, z[0]);
    }
    CHECK(std::abs(peak * peak - 0.5F) < 1e-3F);
}

TEST_CASE("filters conform") {
    using checks = fg::conformance<fg::input<1, 3>, fg::low_pass<100, 5>, fg::dense<2>>;
    CHECK(checks::same_bits());
    CHECK(checks::int8());
}
