#include <foregone/foregone.hpp>

#include <catch.hpp>

namespace fg = foregone;
using fg::output;

namespace {

constexpr fg::budget one_box{1};
constexpr fg::box<2> square{{-1, -1}, {1, 1}};
constexpr auto negated = fg::inputs_by_units({{-1, 0}, {0, -1}}, {0, 0});

constexpr fg::dataset<double, 4, 2, 1> truth_table{
    {{{0, 0}, {0}}, {{0, 1}, {1}}, {{1, 0}, {1}}, {{1, 1}, {0}}}};
using net = fg::network<fg::input<2>, fg::dense<6, fg::tanh>, fg::residual<fg::dense<6, fg::relu>>,
                        fg::max_pool<2>, fg::dense<1, fg::sigmoid>>;
constexpr auto exclusive_or = fg::train<net, truth_table, fg::epochs{60}, fg::adam{0.05}>();

static_assert(fg::prove<exclusive_or, fg::around({0.0, 1.0}, 0.1), fg::predicts(1)>());
static_assert(fg::prove<exclusive_or, fg::around({1.0, 1.0}, 0.1), fg::predicts(0)>());

} // namespace

TEST_CASE("what two branches have in common cancels in one box") {
    constexpr fg::network<fg::input<2>, fg::residual<fg::dense<2>>> plain{negated};
    CHECK(fg::bounds(plain, square, one_box).magnitude() < 1e-6);

    // At the fork, and not only at the input: h − h for a tanh that no line fits.
    constexpr fg::network<fg::input<2>, fg::tanh, fg::residual<fg::dense<2>>> hidden{negated};
    CHECK(fg::bounds(hidden, square, one_box).magnitude() < 1e-6);

    // h, −h, h, h + h, then 2h − h and h − h: each skip ends inside the next.
    constexpr fg::network<fg::input<2>, fg::tanh, fg::dense<2>, fg::dense<2>, fg::reading<fg::addition, 1, 3>,
                          fg::reading<fg::addition, 3, 1>, fg::reading<fg::addition, 1, 4>>
        crossing{negated, negated};
    CHECK(fg::bounds(crossing, square, one_box).magnitude() < 1e-5);
    CHECK(fg::prove(crossing, square, output<0>.rises_with_input(0, 1e-4), one_box).proved());
    CHECK(fg::largest_difference(plain, crossing, square, one_box) < 1e-5);
}

TEST_CASE("a native search through a trained graph gives the compiler's bits") {
    constexpr auto range = fg::bounds<exclusive_or, square>();
    const volatile double zero = 0;
    auto region = square;
    region.low[0] += zero;
    CHECK(range.boxes > 1);
    CHECK(fg::bounds(exclusive_or, region) == range);
}
