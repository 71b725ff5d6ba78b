#include "../trials.hpp"

#include <foregone/quantize.hpp>

#include "../../quantize/synthetic.hpp"
#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

#ifndef TRIALS
#define TRIALS 150
#endif

namespace {

using regressor = fg::network<fg::input<2>, fg::standardise, fg::dense<5, fg::relu>, fg::dense<5, fg::tanh>,
                              fg::dense<2>, fg::rescale<>>;
using classifier =
    fg::network<fg::input<2>, fg::dense<5, fg::basic_leaky_relu<-0.5>>, fg::dense<3, fg::softmax>>;
using joint = fg::network<fg::input<2>, fg::dense<4, fg::softmax>, fg::dense<3, fg::log_softmax>>;
using one_input = fg::network<fg::input<1>, fg::dense<5, fg::relu>, fg::dense<1>>;

constexpr auto samples = synthetic::rows<32, 2>();
constexpr auto line_samples = synthetic::rows<32, 1>();
constexpr auto small = synthetic::model<one_input>(4);
constexpr auto small_int8 = fg::quantize<small, line_samples>();

} // namespace

TEMPLATE_TEST_CASE("no output of an int8 model, or of its error, escapes", "", regressor, classifier, joint) {
    fg::random_source random{{1}};
    for (int trial = 0; trial < TRIALS; ++trial) {
        const auto net = trials::network<TestType>(random, -0.5, 0.7);
        const auto quantized = fg::quantize(net, samples);
        REQUIRE(quantized);
        REQUIRE(trials::escapes(quantized, trials::box<2>(random), random) == 0);
        const auto inside = fg::around({random.uniform(-1.0, 1.0), 0.3}, trials::scale(random, -2.5, 0));
        REQUIRE(trials::escapes(quantized, inside, random) == 0);
        REQUIRE(trials::escapes(fg::difference{quantized, net}, inside, random) == 0);
    }
}

TEST_CASE("nothing escapes a softmax of scores that lie within a few steps of the exponent, where their "
          "rounding tells most") {
    using close = fg::network<fg::input<2>, fg::dense<4, fg::softmax>>;
    fg::random_source random{{4}};
    for (int trial = 0; trial < 2 * TRIALS; ++trial) {
        const auto quantized = fg::quantize(trials::network<close>(random, -2, -1), samples);
        const auto few_codes = fg::around({random.uniform(-0.8, 0.8), random.uniform(-0.8, 0.8)}, 0.005);
        REQUIRE(trials::escapes(quantized, few_codes, random) == 0);
    }
}

TEST_CASE("bounds and verdicts agree with running every pair of codes") {
    fg::random_source random{{2}};
    for (int trial = 0; trial < TRIALS / 30; ++trial) {
        const auto quantized = fg::quantize(trials::network<classifier>(random, 0, 0.5), samples);
        const auto region = fg::around({random.uniform(-1.0, 1.0), random.uniform(-1.0, 1.0)}, 0.15);
        const auto first = quantized.encode(region.low);
        const auto last = quantized.encode(region.high);
        fg::interval truth = fg::proving::nothing;
        unsigned classes = 0;
        for (auto a = int{first[0]}; a <= last[0]; ++a)
            for (auto b = int{first[1]}; b <= last[1]; ++b) {
                const auto y =
                    fg::cast<double>(quantized.decode(quantized.core(fg::vector<std::int8_t, 2>{a, b})));
                truth = {std::fmin(truth.low, y[0]), std::fmax(truth.high, y[0])};
                classes |= 1U << fg::argmax(y);
            }
        const fg::budget ample{100'000};
        REQUIRE(fg::bounds(quantized, region, fg::tightness{0}, ample)[0] == truth);
        REQUIRE(fg::prove(quantized, region, fg::output<0> <= truth.high, ample).proved());
        REQUIRE(fg::prove(quantized, region, fg::output<0> > truth.low, ample).refuted());
        const bool is_stable = (classes & (classes - 1)) == 0;
        REQUIRE(fg::prove(quantized, region, fg::same_class, ample).verdict ==
                (is_stable ? fg::verdict::proved : fg::verdict::refuted));
    }
}

TEST_CASE("the largest difference from the float model is bounded, and closely") {
    constexpr fg::box<1> region{{-0.9}, {0.9}};
    double seen = 0;
    for (int k = -45'000; k <= 45'000; ++k) {
        const float x = static_cast<float>(k) / 50'000;
        seen = std::fmax(seen, std::fabs(static_cast<double>(small_int8({x})[0] - small({x})[0])));
    }
    constexpr double quick = fg::largest_difference<small_int8, small, region>();
    const double close = fg::largest_difference(small_int8, small, region, fg::budget{5000});
    CHECK(quick == fg::largest_difference(small_int8, small, region));
    CHECK((seen <= close && close <= 1.02 * seen));
    CHECK((seen <= quick && quick <= 3 * seen));

    const fg::difference error{small_int8, small};
    CHECK(fg::prove(error, region, fg::output<0>.within(-close, close), fg::budget{5000}).proved());
    CHECK(
        fg::prove(error, region, fg::output<0>.within(-0.9 * seen, 0.9 * seen), fg::budget{5000}).refuted());
}

TEST_CASE("an int8 model saturates, so a vast box is bounded at compile time") {
    constexpr auto vast = fg::bounds<small_int8, fg::box<1>{{-1e30}, {1e30}}>();
    static_assert(fg::prove<small_int8, fg::box<1>{{-1e30}, {1e30}},
                            fg::output<0>.within(vast[0].low, vast[0].high)>());
    CHECK(vast[0].width() < 1.1 * fg::bounds(small, fg::box<1>{{-1}, {1}})[0].width());
}

TEST_CASE("a layer that takes more than a slice is cut between its units") {
    // Its table falls and rises, so each unit reads every entry.
    using net = fg::network<fg::input<1>, fg::dense<160, fg::basic_leaky_relu<-0.5>>>;
    static constexpr auto level = [] {
        net made;
        for (float& weight : made.layer<0>().parameters[0]) weight = 1;
        return made;
    }();
    static constexpr fg::dataset<double, 2, 1, 1> ends{{{{-1}, {0}}, {{1}, {0}}}};
    static constexpr auto wide = fg::quantize<level, ends>();
    constexpr auto found = fg::bounds<wide, fg::box<1>{{-1}, {1}}, fg::budget{1}>();
    CHECK(found == fg::bounds(wide, fg::box<1>{{-1}, {1}}, fg::budget{1}));
}

TEST_CASE("an integer-only model agrees with running every reading") {
    fg::random_source random{{3}};
    for (int trial = 0; trial < TRIALS / 3; ++trial) {
        const fg::scales scales{trials::scale(random, 0, 6), trials::scale(random, 0, 5)};
        const auto quantized = fg::quantize(trials::network<one_input>(random, -0.5, 0.5), line_samples);
        const auto sensor = fg::integer_only(quantized, scales);
        REQUIRE(sensor);
        const double first = std::floor(random.uniform(-1.3, 1.0) * scales.inputs);
        const double last = first + random.below(1500);
        REQUIRE(trials::escapes(sensor, fg::box<1>{{first}, {std::floor(first + scales.inputs)}}, random) ==
                0);
        REQUIRE(trials::escapes(sensor, fg::box<1>{{first}, {last}}, random) == 0);

        fg::interval truth = fg::proving::nothing;
        for (auto x = static_cast<std::int32_t>(first); x <= last; ++x) {
            const double y = sensor({x})[0];
            truth = {std::fmin(truth.low, y), std::fmax(truth.high, y)};
        }
        const fg::box<1> region{{first - 0.9}, {last + 0.9}};
        const fg::budget ample{10'000};
        REQUIRE(fg::bounds(sensor, region, fg::tightness{0}, ample)[0] == truth);
        REQUIRE(fg::prove(sensor, region, fg::output<0>.within(truth.low, truth.high), ample).proved());
        const auto strict = fg::prove(sensor, region, fg::output<0> < truth.high, ample);
        REQUIRE((strict.refuted() && sensor(strict.counterexample.input)[0] == truth.high));
    }
}

TEST_CASE("readings may span all 32 bits, and a box must hold one") {
    static constexpr auto sensor = fg::integer_only<small_int8, fg::scales{100, 1000}>();
    constexpr auto all = fg::bounds<sensor, fg::box<1>{{INT32_MIN}, {INT32_MAX}}>();
    CHECK((all[0].contains(sensor({INT32_MIN})[0]) && all[0].contains(sensor({INT32_MAX})[0]) &&
           all.magnitude() < 1e4));
    CHECK(fg::bounds(sensor, fg::box<1>{{0}, {0x1p31}}).problem == fg::proof_problem::overflow);
    CHECK(fg::bounds(sensor, fg::box<1>{{0.2}, {0.8}}).problem == fg::proof_problem::inverted_box);
}

TEST_CASE("a failed quantisation is never proved") {
    auto broken = small;
    broken.layer<0>().parameters(0, 0) = NAN;
    const auto quantized = fg::quantize(broken, line_samples);
    CHECK(fg::prove(quantized, fg::box<1>{{0}, {1}}, fg::output<0> <= 1e9).problem ==
          fg::proof_problem::overflow);
}
