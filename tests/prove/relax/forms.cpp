/// How tight each form's relaxation is, on cases that can be worked out by hand.

#include "../graphs.hpp"

#include <foregone/prove.hpp>

#include <catch.hpp>

#include <cmath>

namespace fg = foregone;
using fg::output;

namespace {

constexpr fg::budget one_box{1};
constexpr fg::box<2> square{{-1, -1}, {1, 1}};
constexpr auto negated = fg::inputs_by_units({{-1, 0}, {0, -1}}, {0, 0});
constexpr auto subtracted = fg::units_by_inputs({{1, -1}}, {0});

} // namespace

TEST_CASE("copies and sums of zeros round nothing, so limits that are just met are proved") {
    static constexpr fg::network<fg::input<2>, fg::concatenate<fg::sequence<>, fg::relu>> copies{};
    static_assert(fg::prove<copies, square, output<0>.within(-1, 1) && output<3>.within(0, 1), one_box>());
    static constexpr fg::network<fg::input<2>, fg::add<fg::relu, fg::relu>> doubled{};
    static_assert(fg::prove<doubled, square, output<0> >= 0, one_box>());
}

TEST_CASE("a maximum is exact where one input dominates, and under its chord where none does") {
    // max(a, b) − a
    constexpr fg::network<fg::input<2>, fg::concatenate<fg::max_pool<2>, fg::sequence<>>, fg::dense<1>>
        excess{fg::units_by_inputs({{1, -1, 0}}, {0})};
    CHECK(fg::bounds(excess, fg::box<2>{{1, -5}, {9, 1}}, one_box).magnitude() < 1e-5);

    // Constant bounds on the maximum would give −8 to 9.
    const fg::interval found = fg::bounds(excess, fg::box<2>{{0, -5}, {9, 1}}, one_box)[0];
    CHECK(found.low == Approx(0).margin(1e-5));
    CHECK(found.high == Approx(1).margin(1e-5));
}

TEST_CASE("a search splits the inputs that decide a maximum") {
    constexpr fg::network<fg::input<4>, fg::max_pool<2>, fg::dense<1>> contest{subtracted};
    const fg::box<4> region{{0, 0, 0, 0}, {1, 1, 1, 1}};
    CHECK(fg::prove(contest, region, output<0>.rises_with_input(1, 1e-5)).proved());
    CHECK(fg::prove(contest, region, output<0>.falls_with_input(2, 1e-5)).proved());
    CHECK(fg::prove(contest, region, output<0>.rises_with_input(2, 1e-5)).refuted());

    // max(a, b) − max(−a, −b) is a + b.
    constexpr fg::network<
        fg::input<2>,
        fg::concatenate<fg::max_pool<2>, fg::sequence<fg::dense<2>, fg::max_pool<2>>, fg::sequence<>>,
        fg::dense<1>>
        nothing{negated, fg::units_by_inputs({{1, -1, -1, -1}}, {0})};
    CHECK(fg::prove(nothing, square, output<0>.within(-0.1, 0.1), fg::budget{1000}).proved());
}

TEST_CASE("clamps and products prove limits that are just met, and signs") {
    fg::network<fg::input<2>, fg::clamp> held;
    held.layer<0>().parameters(0, 0) = -0.5F;
    held.layer<0>().parameters(1, 0) = 0.25F;
    CHECK(fg::bounds(held, square, one_box)[0] == fg::interval{-0.5, 0.25});
    held.layer<0>().parameters(0, 0) = 1; // above the upper limit
    CHECK(fg::bounds(held, square).problem == fg::proof_problem::overflow);

    const fg::box<2> corner{{0, 0}, {2, 3}};
    CHECK(fg::prove(graphs::lone_product{}, corner, output<1>.within(0, 6.00001), one_box).proved());
    CHECK(fg::prove(graphs::lone_product{}, corner, output<1>.rises_with_input(0, 1e-5), one_box).proved());
    // a·(a − b) is greatest at a corner, and least at a = 1.5, b = 3.
    CHECK(fg::prove(graphs::lone_product{}, corner, (output<0> - output<1>) >= -2.26).proved());
    CHECK(fg::prove(graphs::lone_product{}, corner, (output<0> - output<1>) >= -2.24).refuted());
}

TEST_CASE("the compiler bounds a layer norm to second order, with the bits of a native search") {
    // The outputs add up to zero. Their ranges alone would allow 0.05.
    static constexpr graphs::lone_norm net{};
    constexpr auto near = fg::around({-1.0, 0.0, 2.0}, 0.02);
    static_assert(fg::prove<net, near, (output<0> + output<1> + output<2>).within(-0.003, 0.003), one_box>());
    constexpr auto found = fg::bounds<net, near, fg::budget{3}>();
    CHECK(found == fg::bounds(net, near, fg::budget{3}));
    CHECK(fg::bounds(net, fg::around({0.0, 0.0, 0.0}, 100.0), one_box).magnitude() < 1.5); // √2, and rounding
}

TEST_CASE("the compiler bounds a convolution of 1,024 inputs, and stores no matrix for it") {
    using net = fg::network<fg::input<1024>, convolution<5, fg::relu>, fg::dense<1>>;
    static constexpr net mean_of_sums = [] {
        net made;
        for (std::size_t k = 0; k < 5; ++k) made.written_layer<0>().parameters(k, 0) = 1;
        for (std::size_t i = 0; i < 1020; ++i) made.written_layer<1>().parameters(i, 0) = 1.F / 1020;
        return made;
    }();
    using bounded = fg::proving::bounded_model<net>;
    static_assert(bounded::weight_count == 5 + 1020);
    static_assert(sizeof(bounded) + sizeof(bounded::state) < 256 * net::inputs);

    static constexpr auto region = fg::around(fg::vector<double, 1024>{}, 1.0);
    constexpr auto found = fg::bounds<mean_of_sums, region>();
    CHECK(found[0].low == 0);
    CHECK(found[0].high == Approx(5).margin(1e-3));
    CHECK(found == fg::bounds(mean_of_sums, region));
}
