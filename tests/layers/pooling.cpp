#include <catch.hpp>
#include <foregone/math.hpp>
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

TEST_CASE("padding never wins, and counts in an average only if told, as in PyTorch") {
    using fg::average_pool, fg::padding, fg::stride;
    using image = input<3, 3, 1>;
    STATIC_REQUIRE(network<image, max_pool<3, stride<2>, padding<1>>>{}(
                       {-1, -2, -3, -4, -5, -6, -7, -8, -9}) == fg::vector{-1.F, -2.F, -4.F, -5.F});
    constexpr fg::vector<float, 9> x{1, 2, 3, 4, 5, 6, 7, 8, 9};
    STATIC_REQUIRE(network<image, average_pool<3, stride<2>, padding<1>>>{}(x) ==
                   fg::vector{3.F, 4.F, 6.F, 7.F});
    STATIC_REQUIRE(
        fg::check_near<network<image, average_pool<3, stride<2>, padding<1>, fg::count_padding>>{}(x),
                       fg::vector{1.3333334F, 1.7777778F, 2.6666667F, 3.1111112F}, 1e-6>());
}

TEST_CASE("a global pool leaves one value for each channel") {
    STATIC_REQUIRE(network<input<2, 2, 2>, fg::global_average_pool>{}({1, 8, 2, 7, 4, 5, 3, 6}) ==
                   fg::vector{2.5F, 6.5F});
    STATIC_REQUIRE(network<input<4, 2>, fg::global_max_pool>{}({1, 8, 2, 7, 4, 5, 3, 6}) ==
                   fg::vector{4.F, 8.F});
}
