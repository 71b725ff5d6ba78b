/// Regions with conditions, properties that name inputs, and questions about a data set.

#include "trials.hpp"

#include <foregone/quantize.hpp>
#include <foregone/signal.hpp>

#include "../quantize/synthetic.hpp"
#include <catch.hpp>

#include <cmath>

namespace fg = foregone;
using fg::input_value;
using fg::output;

namespace {

/// |a − b|
constexpr fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>> distance{
    fg::units_by_inputs({{1, -1}, {-1, 1}}, {0, 0}), fg::units_by_inputs({{1, 1}}, {0})};
constexpr fg::box<2> temperatures{{290, 300}, {305, 315}};
constexpr auto warmer = input_value<1> - input_value<0>;
constexpr auto running = temperatures.where(warmer.within(7, 13));

using small = fg::network<fg::input<2>, fg::dense<5, fg::relu>, fg::dense<2>>;

} // namespace

TEST_CASE("conditions keep out the states that cannot occur") {
    STATIC_REQUIRE(fg::prove<distance, temperatures, output<0>.within(6.99, 13.01)>().refuted());
    STATIC_REQUIRE(fg::prove<distance, running, output<0>.within(6.99, 13.01)>());

    constexpr auto failed = fg::prove<distance, running, output<0>.within(6.99, 12.9)>();
    constexpr float rise = failed.counterexample.input[1] - failed.counterexample.input[0];
    STATIC_REQUIRE((failed.refuted() && rise > 12.9F && rise <= 13));
    CHECK(failed == fg::prove(distance, running, output<0>.within(6.99, 12.9)));

    const fg::interval range = fg::bounds(distance, running)[0];
    CHECK((range.low <= 7 && range.low > 6.99 && range.high >= 13 && range.high < 13.01));

    const auto rises = output<0>.rises_with_input(1, 0.01);
    CHECK(fg::prove(distance, running, rises).proved());
    CHECK(fg::prove(distance, temperatures.where(warmer.within(-4, 13)), rises).refuted());
}

TEST_CASE("conditions that leave nothing, or are no numbers, prove nothing") {
    const auto problem_within = [](double low, double high) {
        return fg::prove(distance, temperatures.where(warmer.within(low, high)), output<0>.within(0, 99))
            .problem;
    };
    CHECK(problem_within(13, 7) == fg::proof_problem::empty_region);
    CHECK(problem_within(26, 30) == fg::proof_problem::empty_region);
    CHECK(problem_within(7, std::nan("")) == fg::proof_problem::bad_property);
    CHECK(problem_within(24.9, HUGE_VAL) == fg::proof_problem::none);
    CHECK(problem_within(1, 1.001) == fg::proof_problem::none);
}

TEST_CASE("a bound that is raised by conditions holds inside them, and not outside") {
    fg::random_source random{{1}};
    int outside = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const auto region = fg::proving::converted<float>(trials::box<2>(random));
        const auto sum =
            random.uniform(-1.0, 1.0) * input_value<0> + random.uniform(-1.0, 1.0) * input_value<1>;
        const double middle = sum.weights[0] * region[0].middle() + sum.weights[1] * region[1].middle();
        const fg::proving::conditions<2, 1> limits(sum >= middle);
        const fg::proving::linear_bound<2> plain{{random.uniform(-1.0, 1.0), random.uniform(-1.0, 1.0)}};
        auto raised = plain;
        limits.raise(raised, region);
        const auto x =
            trials::held<float>(region, {random.uniform(region.low[0], region.high[0]), region.low[1]});
        const bool holds = trials::height(raised, x) <= trials::height(plain, x);
        REQUIRE((holds || !limits.admits(x)));
        outside += !holds;
    }
    CHECK(outside > 200);
}

TEST_CASE("conditions and properties of inputs agree with running every pair of readings") {
    fg::random_source random{{2}};
    for (int trial = 0; trial < 10; ++trial) {
        const auto quantized =
            fg::quantize(trials::network<small>(random, -0.3, 0.3), synthetic::rows<32, 2>());
        const auto sensor = fg::integer_only(quantized, fg::scales{.inputs = 200, .outputs = 1000});
        const auto region =
            fg::box<2>{{-20, -30}, {40, 30}}.where((input_value<0> - 2 * input_value<1>).within(-9.5, 20.5));
        fg::interval truth = fg::proving::nothing;
        double most = -HUGE_VAL;
        for (int a = -20; a <= 40; ++a)
            for (int b = -30; b <= 30; ++b)
                if (a - 2 * b >= -9 && a - 2 * b <= 20) {
                    const double y = sensor({a, b})[0];
                    truth = fg::proving::hull(truth, {y, y});
                    most = std::fmax(most, y - 3 * b);
                }
        const fg::budget ample{100'000};
        const auto found = fg::bounds(sensor, region, fg::tightness{0}, ample);
        REQUIRE((found[0].low <= truth.low && found[0].high >= truth.high));
        REQUIRE((found.reached[0].low >= truth.low && found.reached[0].high <= truth.high));
        REQUIRE(found[0].width() <= 1.05 * truth.width() + 1);
        REQUIRE(fg::prove(sensor, region, output<0> <= 3 * input_value<1> + (most + 0.5), ample).proved());
        REQUIRE(fg::prove(sensor, region, output<0> <= 3 * input_value<1> + (most - 0.5), ample).refuted());
    }
}

TEST_CASE("a data set gives its box, and the share of its rows that are stable") {
    // The class is 1 where |a − b| > ½. The rows are 0.5, 0.3, 0.1 and 1.5 from that.
    static constexpr fg::dataset<double, 4, 2, 1> rows{
        {{{0, 0}, {0}}, {{1, 1.2}, {0}}, {{-1, -0.4}, {1}}, {{2, 0}, {1}}}};
    STATIC_REQUIRE(fg::box_of<rows>() == fg::box<2>{{-1, -0.4}, {2, 1.2}});
    STATIC_REQUIRE(fg::stable_share<distance, rows, fg::sensor_noise{0.1}>() == 0.75);
    CHECK(fg::stable_share(distance, rows, fg::sensor_noise{0.1}) == fg::stability{3, 1, 0});
    CHECK(fg::stable_share(distance, rows, fg::sensor_noise{0.01, 0.4}) == fg::stability{2, 2, 0});
    CHECK(fg::stable_share(distance, rows, fg::sensor_noise{-1}).problem == fg::proof_problem::bad_noise);

    auto broken = rows;
    broken.rows[0].inputs[1] = std::nan("");
    CHECK(fg::stable_share(distance, broken, fg::sensor_noise{0.1}) == fg::stability{2, 1, 1});
    CHECK(fg::prove(distance, fg::box_of(broken), fg::same_class).problem == fg::proof_problem::overflow);
}

TEST_CASE("a proof starts behind a front that has no rule") {
    static constexpr auto model =
        fg::with_front<fg::input<2, 1>, fg::features<fg::minimum, fg::maximum>>(distance);
    static constexpr fg::dataset<double, 2, 2, 1> rows{{{{3, 1}, {0}}, {{0, 2}, {0}}}};
    static constexpr auto body = fg::without_front(model);
    constexpr auto features = fg::box_behind_front<model, rows>();
    STATIC_REQUIRE(features == fg::box<2>{{0, 2}, {1, 3}});
    STATIC_REQUIRE(fg::prove<body, features, output<0>.within(0.99, 3.01)>());
}
