#include <foregone/prove.hpp>

#include <catch.hpp>

#include <cmath>
#include <limits>
#include <string_view>

namespace fg = foregone;
using fg::output;

namespace {

/// |x₀ − x₁| and x₀ + x₁, for inputs that are not negative.
using pair_net = fg::network<fg::input<2>, fg::dense<3, fg::relu>, fg::dense<2>>;
constexpr pair_net pair{fg::units_by_inputs({{1, -1}, {-1, 1}, {1, 1}}, {0, 0, 0}),
                        fg::units_by_inputs({{1, 1, 0}, {0, 0, 1}}, {0, 0})};
constexpr fg::box<2> unit{{0, 0}, {1, 1}};

using line_net = fg::network<fg::input<1>, fg::dense<1>>;
constexpr line_net identity{fg::inputs_by_units({{1}}, {0})};

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr auto anything_goes = output<0> <= 1e60;

} // namespace

TEST_CASE("bounds are within the asked share of the truth") {
    constexpr auto found = fg::bounds(pair, fg::box<2>{{0, 0}, {1, 1}});
    static_assert(found == fg::bounds<pair, unit>());
    CHECK(found.problem == fg::proof_problem::none);
    CHECK((found[0].low <= 0 && found[0].high >= 1 && found[0].width() <= 1.01));
    CHECK(found[1] == fg::interval{0, 2});
}

TEST_CASE("paths that cancel do so in one box, where intervals would give ±1") {
    constexpr fg::network<fg::input<1>, fg::dense<2, fg::relu>, fg::dense<1>> twice{
        fg::inputs_by_units({{1, 1}}, {1, 1}), fg::inputs_by_units({{1}, {-1}}, {0})};
    CHECK(fg::bounds(twice, fg::box<1>{{0}, {1}}, fg::budget{1}).magnitude() < 1e-5);
}

TEST_CASE("limits that are just met are proved, and strict ones refuted") {
    static_assert(fg::prove<pair, unit, output<1>.within(0, 2)>());
    constexpr auto strict = fg::prove<pair, unit, (output<1> < 2)>();
    static_assert(strict.refuted() && strict.counterexample.input == fg::vector{1.0F, 1.0F});

    fg::network<fg::input<1>, fg::dense<1, fg::sigmoid>, fg::rescale<>> percent;
    percent.layer<0>() = fg::inputs_by_units({{50}}, {0});
    percent.layer<1>().scale()[0] = 100;
    CHECK(fg::prove(percent, fg::box<1>{{-1e6}, {1e6}}, output<0>.within(0, 100)).boxes == 1);
}

TEST_CASE("inequalities join with and, or and not") {
    CHECK(fg::prove(pair, unit, output<0> <= output<1> + 0.01 && 2.01 - output<1> >= output<0>).proved());
    CHECK(fg::prove(pair, unit, output<0> < 0.6 || output<1> * 2 > 1).proved());
    CHECK(fg::prove(pair, unit, !(output<0> >= 0.6 && output<1> <= 0.5)).proved());

    const auto result = fg::prove(pair, unit, output<0> < 0.5 || output<1> > 0.6);
    REQUIRE(result.refuted());
    const auto y = pair(result.counterexample.input);
    CHECK(y == result.counterexample.output);
    CHECK((y[0] >= 0.5F && y[1] <= 0.6F));
}

TEST_CASE("classes follow predicted_class") {
    CHECK(fg::prove(pair, fg::around({0.5, 0.5}, 0.4), fg::same_class).proved());
    CHECK(fg::prove(pair, fg::around({0.5, 0.5}, {0.4, 0.1}), fg::predicts(1)).proved());
    CHECK(fg::around({0.5, 1.0}, {0.25}) == fg::box<2>{{0.25, 0.75}, {0.75, 1.25}});
    CHECK(fg::prove(pair, unit, fg::predicts(1)).refuted()); // A tie goes to the first.
    CHECK(fg::prove(pair, unit, fg::predicts(2)).problem == fg::proof_problem::bad_property);
    CHECK(fg::prove(identity, fg::box<1>{{0}, {0.5}}, fg::predicts(0)).proved());
    CHECK(fg::prove(identity, fg::box<1>{{0.5}, {1}}, fg::predicts(1)).refuted());
    CHECK(fg::prove(identity, fg::box<1>{{0.6}, {1}}, !fg::predicts(0)).proved());
}

TEST_CASE("monotonicity") {
    static_assert(fg::prove<pair, unit, output<1>.rises_with_input(0, 1e-5)>());
    CHECK(fg::prove(pair, fg::box<2>{{0, 0.6}, {0.5, 1}}, output<0>.falls_with_input(0, 1e-5)).proved());
    CHECK(fg::prove(pair, unit, output<0>.rises_with_input(0, 1e-5)).refuted());
    CHECK_FALSE(fg::prove(pair, unit, output<1>.rises_with_input(0, 1e-9), fg::budget{20}).proved());
    CHECK(fg::prove(pair, unit, output<1>.rises_with_input(0, -1)).problem ==
          fg::proof_problem::bad_property);
    CHECK(fg::prove(pair, unit, output<1>.rises_with_input(2, 1)).problem == fg::proof_problem::bad_property);
}

TEST_CASE("a box means its numbers as the model would be given them") {
    CHECK(fg::bounds(identity, fg::box<1>{{0.1}, {0.7}})[0] ==
          fg::interval{static_cast<double>(0.1F), static_cast<double>(0.7F)});

    // As a double this is the midpoint of two floats, and rounds down. As a float literal it rounds up.
    const fg::box<1> tie{{1}, {1.000000059604644775390625000001}};
    CHECK(fg::bounds(identity, tie)[0].contains(static_cast<double>(1.000000059604644775390625000001F)));
}

TEST_CASE("an inverted box, overflow and NaN are never proved") {
    const auto verdict_on = [](const line_net& net, const fg::box<1>& region) {
        CHECK(fg::bounds(net, region)[0] == fg::interval{-infinity, infinity});
        const auto result = fg::prove(net, region, anything_goes);
        CHECK(result.verdict == fg::verdict::unknown);
        return result.problem;
    };
    CHECK(verdict_on(identity, {{1}, {0}}) == fg::proof_problem::inverted_box);
    CHECK(verdict_on(identity, {{0}, {not_a_number}}) == fg::proof_problem::inverted_box);
    CHECK(verdict_on(identity, {{0}, {infinity}}) == fg::proof_problem::overflow);
    CHECK(verdict_on(identity, {{0}, {1e39}}) == fg::proof_problem::overflow);
    CHECK(verdict_on(line_net{fg::inputs_by_units({{1e30}}, {0})}, {{0}, {1e30}}) ==
          fg::proof_problem::overflow);
    CHECK(verdict_on(line_net{fg::inputs_by_units({{not_a_number}}, {0})}, {{0}, {0}}) ==
          fg::proof_problem::overflow);
    CHECK(verdict_on(line_net{fg::inputs_by_units({{1}}, {infinity})}, {{0}, {1}}) ==
          fg::proof_problem::overflow);
    CHECK(fg::prove(identity, fg::box<1>{{0}, {1}}, output<0> <= not_a_number).problem ==
          fg::proof_problem::bad_property);

    // The sum cancels in real numbers and tanh would hide the rest, but the code gives NaN.
    static constexpr fg::network<fg::input<2>, fg::dense<1, fg::tanh>> hidden{
        fg::units_by_inputs({{1e30, -1e30}}, {0})};
    constexpr auto result =
        fg::prove<hidden, fg::box<2>{{1e30, 1e30}, {1e30, 1e30}}, output<0>.within(-1, 1)>();
    CHECK(result.problem == fg::proof_problem::overflow);
    const volatile float huge = 1e30F;
    CHECK(std::isnan(hidden({huge, huge})[0]));
}

TEST_CASE("an infinite limit is no limit") {
    CHECK(fg::prove(pair, unit, output<1>.within(0, infinity)).proved());
    CHECK(fg::prove(pair, unit, output<1> >= infinity).refuted());
}

TEST_CASE("unknown says how far the bounds got") {
    const auto result =
        fg::prove(pair, unit, output<0> <= output<1> + 1e-3 && output<0> <= 1.001, fg::budget{1});
    CHECK(result.verdict == fg::verdict::unknown);
    CHECK(result.problem == fg::proof_problem::budget);
    CHECK(result.boxes == 1);
    CHECK(result.shortfall > 0);
}

TEST_CASE("the answer does not depend on how the work is sliced") {
    const auto net = pair_net::random({3});
    const auto job = fg::proving::search_job(net, fg::around({0.0, 0.0}, 2.0), fg::proving::output_ranges{},
                                             fg::tightness{1e-4}, fg::budget{300});
    const auto whole = job.answer(fg::run_whole(job));
    CHECK(whole.boxes > 5);
    for (const fg::steps budget : {1, 700, 20'000}) CHECK(job.answer(fg::run_whole(job, budget)) == whole);
}

TEST_CASE("a result is true on success, and otherwise has a problem and a message") {
    const auto refuted = fg::prove(pair, unit, output<1> <= 1.5);
    CHECK((!refuted && refuted.problem == fg::proof_problem::refuted));
    CHECK(std::string_view{refuted.message()} ==
          "refuted: the model fails the property at the counterexample");

    const auto loose = fg::bounds(pair, unit, fg::tightness{0}, fg::budget{1});
    CHECK((!loose && loose[0].contains(1) && fg::bounds(pair, unit)));
    CHECK(std::string_view{loose.message()}.starts_with("unknown: the budget ran out"));
}

TEST_CASE("the compiler takes the widest softmax that it allows") {
    static constexpr auto wide = fg::network<fg::input<2>, fg::dense<100, fg::softmax>>::random();
    constexpr auto found = fg::bounds<wide, unit, fg::budget{1}>();
    CHECK(found == fg::bounds(wide, unit, fg::budget{1}));
}
