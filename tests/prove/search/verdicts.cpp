#include "../graphs.hpp"
#include "../trials.hpp"

#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

#ifndef TRIALS
#define TRIALS 500
#endif

namespace {

using trials::kinked;
using trials::odd;
using trials::smooth;

using one_input = fg::network<fg::input<1>, fg::dense<5, fg::tanh>, fg::dense<5, fg::elu>, fg::dense<1>>;
using one_step = fg::network<fg::input<1, 1>, fg::gru<2>>;

template <class T, std::size_t Inputs>
bool is_inside(const fg::box<Inputs>& region, const fg::vector<T, Inputs>& x) {
    return x == trials::held<T>(region, fg::cast<double>(x));
}

} // namespace

TEST_CASE("a property that holds in real numbers and fails in float is refuted") {
    const auto result = fg::prove(trials::cancelling, trials::up_to_a_tenth, trials::true_of_real_numbers);
    REQUIRE(result.refuted());
    CHECK(trials::cancelling(result.counterexample.input)[0] > 0.10001F);
}

TEMPLATE_TEST_CASE("bounds and verdicts agree with running every float in a range", "", one_input, one_step) {
    fg::random_source random{{3}};
    for (int trial = 0; trial < TRIALS / 25; ++trial) {
        const auto net = trials::network<TestType>(random);
        const float first = random.uniform(-2.0F, 2.0F);
        float last = first;
        fg::interval truth = fg::proving::nothing;
        for (int k = 0; k < 400; ++k) {
            last = k == 0 ? first : std::nextafter(last, 9.0F);
            const auto y = static_cast<double>(net({last})[0]);
            truth = {std::fmin(truth.low, y), std::fmax(truth.high, y)};
        }
        const fg::box<1> region{{first}, {last}};
        const fg::budget ample{10'000};
        const fg::interval rough = fg::bounds(net, region, fg::budget{1})[0];
        REQUIRE((rough.low <= truth.low && rough.high >= truth.high));
        REQUIRE(fg::bounds(net, region, fg::tightness{0}, ample)[0] == truth);
        REQUIRE(fg::prove(net, region, fg::output<0> <= truth.high, ample).proved());
        REQUIRE(fg::prove(net, region, fg::output<0> > truth.low, ample).refuted());
    }
}

TEST_CASE("a property that fails at a known input is never proved, and a counterexample really fails") {
    fg::random_source random{{4}};
    int verdicts[3]{};
    for (int trial = 0; trial < TRIALS / 2; ++trial) {
        const auto net = trials::network<odd>(random);
        const auto region = trials::box<2>(random);
        const auto points = trials::probes(net, region, random);
        const auto near = fg::cast<double>(net(points[random.below(points.size())]));
        const double gap = trials::scale(random, -7, 0);
        const double cap = near[0] + gap;
        const double lead = near[1] - 2 * near[2] - gap;
        const auto holds = [&](const auto& x) {
            const auto y = fg::cast<double>(net(x));
            return (y[0] <= cap || y[1] > y[2]) && !(y[1] - 2 * y[2] < lead && y[0] >= y[1]);
        };
        using fg::output;
        const auto result = fg::prove(net, region,
                                      (output<0> <= cap || output<1> > output<2>) &&
                                          !(output<1> - 2 * output<2> < lead && output<0> >= output<1>),
                                      fg::budget{30});
        ++verdicts[static_cast<int>(result.verdict)];
        if (result.refuted()) {
            REQUIRE(is_inside(region, result.counterexample.input));
            REQUIRE_FALSE(holds(result.counterexample.input));
        }
        if (result.proved())
            for (const auto& x : points) REQUIRE(holds(x));
    }
    CHECK(verdicts[static_cast<int>(fg::verdict::proved)] > TRIALS / 10);
    CHECK(verdicts[static_cast<int>(fg::verdict::refuted)] > TRIALS / 20);
}

TEST_CASE("a class is stable only if every probe has it, ties included") {
    fg::random_source random{{5}};
    int proved = 0;
    for (int trial = 0; trial < TRIALS / 2; ++trial) {
        auto net = trials::network<smooth<float>>(random, 0, 0.7);
        if (trial % 2 == 0) // Two scores a few ulps apart, which softmax may round to a tie.
            for (auto& row : net.layer<4>().parameters.rows) row[1] = row[0] + random.uniform(0.0F, 1e-7F);
        const auto region = trials::box<2>(random);
        const auto points = trials::probes(net, region, random);
        const std::size_t label = fg::argmax(net(points[0]));
        const auto result = fg::prove(net, region, fg::predicts(label), fg::budget{10});
        if (result.refuted()) REQUIRE(fg::argmax(net(result.counterexample.input)) != label);
        if (!result.proved()) continue;
        ++proved;
        for (const auto& x : points) REQUIRE(fg::argmax(net(x)) == label);
    }
    CHECK(proved > TRIALS / 10);
}

TEMPLATE_TEST_CASE("a rising output drops by no more than the tolerance", "", kinked, graphs::side_by_side) {
    fg::random_source random{{6}};
    int proved = 0;
    int refuted = 0;
    for (int trial = 0; trial < TRIALS / 4; ++trial) {
        const auto net = trials::network<TestType>(random, -0.3, 0.3);
        const auto region = trials::box<2>(random);
        const double tolerance = trials::scale(random, -7, -2);
        const auto result =
            fg::prove(net, region, fg::output<1>.rises_with_input(0, tolerance), fg::budget{12});
        if (result.refuted()) {
            ++refuted;
            const auto& before = result.baseline.input;
            const auto& after = result.counterexample.input;
            REQUIRE((is_inside(region, before) && is_inside(region, after)));
            REQUIRE((before[0] < after[0] && before[1] == after[1]));
            REQUIRE(static_cast<double>(net(before)[1]) - static_cast<double>(net(after)[1]) > tolerance);
        }
        if (!result.proved()) continue;
        ++proved;
        for (const double other : {region.low[1], region[1].middle(), region.high[1]}) {
            double peak = -HUGE_VAL;
            for (int k = 0; k <= 40; ++k) {
                const auto x =
                    trials::held<float>(region, {region.low[0] + k * region[0].width() / 40, other});
                const auto y = static_cast<double>(net(x)[1]);
                peak = std::fmax(peak, y);
                REQUIRE(peak - y <= tolerance);
            }
        }
    }
    CHECK(proved > TRIALS / 20);
    CHECK(refuted > TRIALS / 100);
}
