/// Int8 against float, layer by layer; and int8 models in monotonicity, recurrent layers and unit splits.

#include "../trials.hpp"

#include <foregone/quantize.hpp>

#include "../../quantize/synthetic.hpp"
#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

#ifndef TRIALS
#define TRIALS 100
#endif

namespace {

using regressor = fg::network<fg::input<3>, fg::standardise, fg::dense<5, fg::relu>, fg::dense<4, fg::gelu>,
                              fg::dense<2>, fg::rescale<>>;
using classifier = fg::network<fg::input<3, 1>, fg::conv1d<2, 2, fg::relu, fg::same_padding>, fg::flatten,
                               fg::dense<3, fg::softmax>>;

constexpr auto samples = synthetic::rows<32, 3>();

/// Calls `visit` with both ends of what each code of each input stands for in a box.
void for_all_codes(const auto& quantized, const fg::box<3>& region, const auto& visit) {
    std::vector<float> stops[3];
    for (std::size_t i = 0; i < 3; ++i) {
        const auto& coding = quantized.input_codings[i];
        for (int code = 0; code < 255; ++code)
            for (const float part : {0.499F, 0.501F})
                if (const float x = coding.low + (static_cast<float>(code) + part) / coding.gain;
                    region[i].contains(static_cast<double>(x)))
                    stops[i].push_back(x);
    }
    for (const float a : stops[0])
        for (const float b : stops[1])
            for (const float c : stops[2]) visit(fg::vector<float, 3>{a, b, c});
}

fg::box<3> some_codes(fg::random_source& random) {
    return fg::around(samples.rows[random.below(32)].inputs, 0.04);
}

} // namespace

TEMPLATE_TEST_CASE("no error of an int8 model escapes the bounds that go layer by layer", "", regressor,
                   classifier) {
    fg::random_source random{{1}};
    int narrower = 0;
    int escaped_a_third = 0;
    for (int trial = 0; trial < TRIALS; ++trial) {
        const auto net = trials::network<TestType>(random, -0.5, 0.5);
        const auto quantized = fg::quantize(net, samples);
        REQUIRE(quantized);

        // A wrong pair has the same types, and its bounds must hold too.
        const fg::difference error{quantized, trial % 4 == 0 ? trials::network<TestType>(random) : net};
        STATIC_REQUIRE(fg::proving::bounded_model<std::remove_const_t<decltype(error)>>::paired::cost > 0);
        const auto inside = fg::around(samples.rows[random.below(32)].inputs, trials::scale(random, -2.5, 0));
        REQUIRE(trials::escapes(error, inside, random) +
                    trials::escapes(error, trials::box<3>(random), random) ==
                0);
        if (trial % 4 != 1) continue;

        const auto region = some_codes(random);
        const fg::interval range = trials::first_range(error, region);
        fg::interval truth = fg::proving::nothing;
        for_all_codes(quantized, region, [&](const auto& x) {
            const auto y = static_cast<double>(error(x)[0]);
            truth = fg::proving::hull(truth, {y, y});
        });
        REQUIRE((range.low <= truth.low && range.high >= truth.high));
        escaped_a_third += truth.width() > range.width() / 3;
        const auto all = fg::box_of(samples);
        narrower += trials::first_range(error, all).width() < trials::first_range(net, all).width() / 2;
    }
    CHECK(escaped_a_third > TRIALS / 16);
    CHECK(narrower > TRIALS / 16);
}

TEST_CASE(
    "the compiler goes layer by layer, and through a recurrent layer, with the bits of a native search") {
    static constexpr auto net = synthetic::model<classifier>();
    static constexpr auto quantized = fg::quantize<net, samples>();
    constexpr auto region = fg::box_of<samples>();
    constexpr double found = fg::largest_difference<quantized, net, region, fg::budget{2}>();
    CHECK(found == fg::largest_difference(quantized, net, region, fg::budget{2}));

    static constexpr auto recurrent = synthetic::model<fg::network<fg::input<3, 1>, fg::lstm<2>>>();
    constexpr auto ranges = fg::bounds<recurrent, region, fg::budget{1}>();
    CHECK(ranges == fg::bounds(recurrent, region, fg::budget{1}));
}

TEST_CASE("the monotonicity of an int8 model agrees with running every code") {
    fg::random_source random{{2}};
    int proved_closely = 0;
    int refuted = 0;
    for (int trial = 0; trial < TRIALS / 2; ++trial) {
        const auto quantized = fg::quantize(trials::network<regressor>(random, -0.3, 0.2), samples);
        auto region = fg::around(samples.rows[random.below(32)].inputs, 0.01);
        region.low[2] = -1;
        region.high[2] = 1;
        double drop = 0;
        double peak = 0;
        float last = 2;
        for_all_codes(quantized, region, [&](const auto& x) {
            const auto y = static_cast<double>(quantized(x)[0]);
            peak = x[2] < last ? y : std::fmax(peak, y);
            drop = std::fmax(drop, peak - y);
            last = x[2];
        });
        const auto within = [&](double tolerance) {
            return fg::prove(quantized, region, fg::output<0>.rises_with_input(2, tolerance),
                             fg::budget{100});
        };
        const auto too_close = within(0.999 * drop);
        REQUIRE((drop == 0 || !too_close.proved()));
        refuted += too_close.refuted();
        proved_closely +=
            within(fg::bounds(quantized, fg::box_of(samples), fg::budget{20})[0].width() / 8).proved();
    }
    CHECK(proved_closely > TRIALS / 10);
    CHECK(refuted > TRIALS / 20);
}

TEMPLATE_TEST_CASE("no output of an int8 recurrent layer escapes", "", (fg::gru<2, fg::all_steps>),
                   fg::lstm<2>) {
    using net = fg::network<fg::input<3, 1>, TestType>;
    fg::random_source random{{3}};
    int noticed = 0;
    for (int trial = 0; trial < TRIALS; ++trial) {
        const auto quantized = fg::quantize(trials::network<net>(random, -0.5, 0.7), samples);
        REQUIRE(quantized);
        const auto inside = fg::around(samples.rows[random.below(32)].inputs, trials::scale(random, -2.2, 0));
        REQUIRE(trials::escapes(quantized, inside, random) +
                    trials::escapes(quantized, trials::box<3>(random), random) ==
                0);

        auto other = quantized; // Its h is off by a hundredth.
        other.core.template layer<0>().centres[0] += 328;
        noticed += trials::escapes(quantized, inside, random, &other) > 0;
        if (trial % 20 != 0) continue;

        const auto region = some_codes(random);
        const fg::interval range = trials::first_range(quantized, region);
        for_all_codes(quantized, region, [&](const auto& x) {
            if (!range.contains(static_cast<double>(quantized(x)[0]))) FAIL("an output escapes");
        });
    }
    CHECK(noticed > TRIALS / 5);
}

TEST_CASE("splitting the units of an int8 model agrees with running every code") {
    using net = fg::network<fg::input<12>, fg::dense<8, fg::relu>, fg::dense<1>>;
    const auto rows = synthetic::rows<32, 12>();
    fg::random_source random{{5}};
    for (int trial = 0; trial < TRIALS / 20; ++trial) {
        const auto quantized = fg::quantize(trials::network<net>(random, 0, 0), rows);
        fg::box<12> region{};
        for (std::size_t i = 0; i < 12; ++i) { // Two codes each.
            const auto codes = quantized.input_codings[i].meaning();
            region.low[i] = codes.low + codes.step * (100 + random.below(50));
            region.high[i] = region.low[i] + codes.step;
        }
        double most = -HUGE_VAL;
        for (unsigned corner = 0; corner < 1U << 12; ++corner) {
            auto x = region.low;
            for (std::size_t i = 0; i < 12; ++i)
                x[i] = ((corner >> i & 1) != 0 ? region.high : region.low)[i];
            most = std::fmax(most, static_cast<double>(quantized(x)[0]));
        }
        REQUIRE(fg::prove(quantized, region, fg::output<0> <= most, fg::budget{1'000'000}).proved());
        REQUIRE(fg::prove(quantized, region, fg::output<0> < most, fg::budget{1'000'000}).refuted());
    }
}

TEST_CASE("the gates of a recurrent layer stay well within what the prover allows") {
    using gates = fg::fixed_point_gates;
    double of_integers = 0;
    double of_floats = 0;
    for (int z = -20 * gates::one; z <= 20 * gates::one; z += 3) {
        const double real = static_cast<double>(z) / gates::one, sigmoid = 1 / (1 + std::exp(-real));
        of_integers =
            std::fmax(of_integers, std::fmax(std::fabs(gates::tanh(z) - std::tanh(real) * gates::one),
                                             std::fabs(gates::sigmoid(z) - sigmoid * gates::one)));
        const auto x = static_cast<float>(real);
        of_floats = std::fmax(
            of_floats, std::fmax(std::fabs(static_cast<double>(fg::math::gate_tanh(x)) - std::tanh(real)),
                                 std::fabs(static_cast<double>(fg::math::gate_sigmoid(x)) - sigmoid)));
    }
    CHECK((of_integers > 8 && of_integers < 14.4));
    CHECK(of_floats < 8 * fg::proving::ulp<float>);
}
