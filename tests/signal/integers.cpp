#include "motion.hpp"

#include <catch.hpp>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <random>

namespace fg = foregone;

namespace {

using layer = motion::net::layer_type<0>;

/// The integer features against those in double, as a share of what each may be off by: 0.02 of a reading
/// and 10⁻⁴ of the standard deviation, or 0.02 in the logarithm of a band.
template <class Reading>
double worst_error(const fg::vector<Reading, motion::inputs>& x) {
    std::int32_t found[layer::outputs];
    layer::forward_in_integers(x.data(), +found);
    const auto exact = fg::basic_network<double, fg::input<motion::length, 2>, motion::statistics>{}(x);
    double worst = 0;
    for (std::size_t u = 0; u < layer::outputs; ++u) {
        const fg::integer_unit unit = layer::unit_of(u, 1);
        const double allowed = u % 10 < 6 ? 0.02 + 1e-4 * exact[u / 10 * 10 + 1] : 0.02;
        worst = std::fmax(worst, std::abs(found[u] / unit.counts + unit.zero - exact[u]) / allowed);
    }
    return worst;
}

} // namespace

TEST_CASE("integer features follow the real ones, from a few counts to 24 bits") {
    for (std::size_t number = 0; number < 50; ++number) CHECK(worst_error(motion::window(number)) <= 1);

    std::mt19937 random{3};
    for (int bits = 1; bits <= 24; ++bits) {
        fg::vector<std::int32_t, motion::inputs> x;
        for (std::int32_t& each : x) each = static_cast<std::int32_t>(random() >> (32 - bits)) - (1 << 23);
        CAPTURE(bits);
        CHECK(worst_error(x) <= 1);
    }
}

TEST_CASE("full scale does not overflow, and what is beyond 32 bits saturates") {
    fg::vector<std::int16_t, motion::inputs> square;
    fg::vector<std::int64_t, motion::inputs> huge;
    for (std::size_t i = 0; i < motion::inputs; ++i) {
        square[i] = i / 2 % (i % 2 == 0 ? 2 : 20) < (i % 2 == 0 ? 1 : 10) ? INT16_MAX : INT16_MIN;
        huge[i] = i % 2 == 1 ? 7 : i % 4 == 0 ? INT64_MAX : INT64_MIN;
    }
    CHECK(worst_error(square) <= 1);

    std::int32_t found[layer::outputs];
    layer::forward_in_integers(huge.data(), +found);
    CHECK(found[1] == INT32_MAX);
    CHECK(found[11] == 0);         // The second channel is constant,
    CHECK(found[16] == INT32_MIN); // so its bands are below all others.
}

TEST_CASE("an integer-only model has the codes of its int8 model, give or take one") {
    const double counts = GENERATE(1, 16384);
    auto data = motion::windows<64>(static_cast<float>(counts));
    const auto quantized = fg::quantize(motion::net::random(), data);
    const auto sensor = fg::integer_only(quantized, {.inputs = counts});
    REQUIRE(sensor);
    int different = 0, furthest = 0;
    for (std::size_t r = 0; r < 64; ++r) {
        const auto wanted = quantized.encode(data.rows[r].inputs), found = sensor.encode(motion::window(r));
        for (std::size_t u = 0; u < layer::outputs; ++u) {
            different += found[u] != wanted[u] ? 1 : 0;
            furthest = std::max(furthest, std::abs(found[u] - wanted[u]));
        }
    }
    CHECK(furthest <= 1);
    CHECK(different < 64 * 20 / 30);
}
