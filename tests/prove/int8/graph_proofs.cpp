#include "../graphs.hpp"
#include "../trials.hpp"

#include <foregone/quantize.hpp>

#include "../../quantize/synthetic.hpp"
#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

TEMPLATE_TEST_CASE("no output of an int8 graph, or of its error, escapes", "", graphs::residuals<float>,
                   graphs::side_by_side, graphs::crossing, graphs::sliding, graphs::image, graphs::padded,
                   graphs::gated, graphs::lone_norm) {
    constexpr std::size_t inputs = TestType::inputs;
    const auto samples = synthetic::rows<32, inputs>();
    fg::random_source random{{1}};
    for (int trial = 0; trial < 40; ++trial) {
        const auto net = trials::network<TestType>(random, -0.5, 0.3);
        const auto quantized = fg::quantize(net, samples);
        REQUIRE(quantized);
        const auto inside = fg::around(samples.rows[random.below(32)].inputs, trials::scale(random, -2.5, 0));
        REQUIRE(trials::escapes(quantized, trials::box<inputs>(random), random) == 0);
        REQUIRE(trials::escapes(quantized, inside, random) == 0);
        REQUIRE(trials::escapes(fg::difference{quantized, net}, inside, random) == 0);
    }
}

TEST_CASE("the bounds of an int8 graph agree with running every pair of codes") {
    fg::random_source random{{2}};
    for (int trial = 0; trial < 4; ++trial) {
        const auto quantized =
            fg::quantize(trials::network<graphs::side_by_side>(random, -0.3, 0.3), synthetic::rows<32, 2>());
        const auto region = fg::around({random.uniform(-0.8, 0.8), random.uniform(-0.8, 0.8)}, 0.1);
        const auto first = quantized.encode(region.low);
        const auto last = quantized.encode(region.high);
        fg::interval truth = fg::proving::nothing;
        for (auto a = int{first[0]}; a <= last[0]; ++a)
            for (auto b = int{first[1]}; b <= last[1]; ++b) {
                const auto y =
                    fg::cast<double>(quantized.decode(quantized.core(fg::vector<std::int8_t, 2>{a, b})));
                truth = {std::fmin(truth.low, y[0]), std::fmax(truth.high, y[0])};
            }
        REQUIRE(fg::bounds(quantized, region, fg::tightness{0}, fg::budget{100'000})[0] == truth);
    }
}

TEST_CASE("the compiler bounds an int8 graph with the bits of a native search") {
    using net =
        fg::network<fg::input<2>, fg::dense<4, fg::relu>, fg::residual<fg::dense<4>>, fg::max_pool<2>>;
    static constexpr auto model = synthetic::model<net>();
    static constexpr auto samples = synthetic::rows<32, 2>();
    static constexpr auto quantized = fg::quantize<model, samples>();
    constexpr fg::box<2> region{{-1, -1}, {1, 1}};
    constexpr auto found = fg::bounds<quantized, region, fg::budget{4}>();
    CHECK(found == fg::bounds(quantized, region, fg::budget{4}));
}
