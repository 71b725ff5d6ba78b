#include <catch.hpp>
#include <foregone/model.hpp>

namespace fg = foregone;
using fg::concatenate, fg::input, fg::network, fg::sequence;

TEST_CASE("flat branches follow one another") {
    using net = network<input<2>, concatenate<fg::dense<1>, sequence<>>>;
    STATIC_REQUIRE(net{fg::inputs_by_units({{2}, {3}}, {1})}({10, 100}) == fg::vector{321.F, 10.F, 100.F});
}

TEST_CASE("signals with positions are joined by channel") {
    constexpr network<input<2, 2>, concatenate<sequence<>, fg::relu>> model;
    STATIC_REQUIRE(model({1, -2, -3, 4}) == fg::vector{1.F, -2.F, 1.F, 0.F, -3.F, 4.F, 0.F, 4.F});
}
