#include <catch.hpp>
#include <foregone/model.hpp>

#include <cmath>

namespace fg = foregone;
using fg::input, fg::max_pool, fg::network;

TEST_CASE("a row is pooled in windows, and what fills none is left out") {
    STATIC_REQUIRE(network<input<5>, max_pool<2>>{}({1, 3, -2, -4, 9}) == fg::vector{3.F, -2.F});
    STATIC_REQUIRE(network<input<5>, max_pool<3, fg::stride<1>>>{}({1, 3, -2, -4, 9}) ==
                   fg::vector{3.F, 3.F, 9.F});
}

TEST_CASE("channels are pooled apart") {
    STATIC_REQUIRE(network<input<4, 2>, max_pool<2>>{}({1, 8, 2, 7, 4, 5, 3, 6}) ==
                   fg::vector{2.F, 8.F, 4.F, 6.F});
}

TEST_CASE("an image is pooled in squares") {
    constexpr network<input<2, 4, 1>, max_pool<2>> pool;
    STATIC_REQUIRE(pool({1, 2, 8, 3, /**/ 5, 4, 6, 7}) == fg::vector{5.F, 8.F});
}

TEST_CASE("a NaN is never lost") {
    const network<input<3>, max_pool<3>> pool;
    for (std::size_t at = 0; at < 3; ++at) {
        fg::vector x{1.F, 3.F, 2.F};
        x[at] = NAN;
        CHECK(std::isnan(pool(x)[0]));
    }
}
