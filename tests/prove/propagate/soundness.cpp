#include "../graphs.hpp"
#include "../trials.hpp"

#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

#ifndef TRIALS
#define TRIALS 500
#endif

TEMPLATE_TEST_CASE("no output or change escapes the bounds of a random chain", "", trials::relu_net,
                   trials::smooth<float>, trials::smooth<double>, trials::kinked, trials::odd) {
    CHECK(trials::failures<TestType>(TRIALS, 1) == 0);
}

TEMPLATE_TEST_CASE("no output or change escapes the bounds of a random graph", "", graphs::residuals<float>,
                   graphs::residuals<double>, graphs::side_by_side, graphs::crossing, graphs::sliding,
                   graphs::image, graphs::padded, graphs::either) {
    CHECK(trials::failures<TestType>(TRIALS / 2, 1) == 0);
}

TEMPLATE_TEST_CASE("no output or change escapes the bounds of products, clamps, norms and gates", "",
                   graphs::gated, graphs::normalised, graphs::lone_product, graphs::lone_prelu,
                   graphs::lone_norm, graphs::lone_gates) {
    CHECK(trials::failures<TestType>(TRIALS / 2, 1) == 0);
}

TEMPLATE_TEST_CASE("no output or change escapes the bounds of a recurrent layer", "", graphs::lone_gru,
                   graphs::lone_lstm, graphs::continued) {
    CHECK(trials::failures<TestType>(TRIALS / 2, 1) == 0);
}

TEST_CASE("rounding errors do not grow along a sequence") {
    const auto net = fg::network<fg::input<60, 1>, fg::gru<4>>::random({1});
    const auto width = [&](double radius) {
        return trials::first_range(net, fg::around(fg::vector<double, 60>{}, radius)).width();
    };
    CHECK((width(0) > 0 && width(0) < 1e-4 && width(0.01) < 0.1));
}

TEST_CASE("no output escapes a layer norm whose inputs are far from zero and close together") {
    fg::random_source random{{3}};
    for (int trial = 0; trial < TRIALS; ++trial) {
        const double offset = trials::scale(random, -2, 6), spread = trials::scale(random, -5, 1);
        fg::vector<double, 3> centre{};
        for (double& x : centre) x = offset + random.uniform(-spread, spread);
        const auto region = fg::around(centre, spread * trials::scale(random, -4, 0));
        const auto net = trials::network<graphs::lone_norm>(random);
        REQUIRE(trials::escapes(net, region, random) + trials::change_escapes(net, region, random) == 0);
    }
}

TEST_CASE("no output escapes when weights are huge or near underflow") {
    fg::random_source random{{2}};
    for (int trial = 0; trial < TRIALS / 2; ++trial) {
        const auto region = trials::box<2>(random);
        REQUIRE(trials::escapes(trials::network<trials::kinked>(random, -25, 5), region, random) == 0);
        REQUIRE(trials::escapes(trials::network<trials::smooth<float>>(random, -25, 8), region, random) == 0);
        REQUIRE(trials::escapes(trials::network<graphs::crossing>(random, -25, 5), region, random) == 0);
    }
}

TEST_CASE("shrinking a box keeps every point at which a linear bound is not above zero") {
    fg::random_source random{{7}};
    int shrunk = 0;
    for (int trial = 0; trial < TRIALS; ++trial) {
        const auto whole = fg::proving::converted<float>(trials::box<2>(random));
        const fg::vector<double, 2> drawn{random.uniform(whole.low[0], whole.high[0]), whole.low[1]};
        const auto x = trials::held<float>(whole, drawn);
        // A bound through x. The products are exact, and the offset is rounded downward.
        fg::proving::linear_bound<2> through{{random.uniform(-1.0F, 1.0F), random.uniform(0.0F, 1.0F)}};
        const auto wide = fg::cast<double>(x);
        through.offset =
            std::nextafter(-(through.slopes[0] * wide[0] + through.slopes[1] * wide[1]), -HUGE_VAL);
        auto region = whole;
        REQUIRE(through.shrink<float>(region));
        REQUIRE(x == trials::held<float>(region, wide));
        shrunk += region != whole;
    }
    CHECK(shrunk > TRIALS / 2);
}
