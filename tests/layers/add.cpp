#include <catch.hpp>
#include <foregone/model.hpp>

namespace fg = foregone;
using fg::dense, fg::input, fg::network;

namespace {

constexpr auto swapped = fg::inputs_by_units({{0, 1}, {1, 0}}, {10, -20});

} // namespace

TEST_CASE("a residual block adds its input to its output") {
    STATIC_REQUIRE(network<input<2>, fg::residual<dense<2>>>{swapped}({1, 2}) == fg::vector{13.F, -17.F});
}

TEST_CASE("an activation after a block takes the sum") {
    STATIC_REQUIRE(network<input<2>, fg::residual<dense<2>>, fg::relu>{swapped}({1, 2}) ==
                   fg::vector{13.F, 0.F});
}

TEST_CASE("any number of branches are added") {
    using net = network<input<2>, fg::add<dense<2>, dense<2, fg::relu>, fg::sequence<>>>;
    STATIC_REQUIRE(net{swapped, swapped}({1, 2}) == fg::vector{25.F, -17.F});
}
