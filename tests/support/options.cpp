#include <catch.hpp>
#include <foregone/support/options.hpp>

namespace fg = foregone;

TEST_CASE("an option is picked by its type, or else the default is") {
    STATIC_REQUIRE(fg::pick<fg::exactly<int>>('a', 2, 0.5, 7) == 2);
    STATIC_REQUIRE(fg::pick<fg::exactly<int>>('a', 0.5, 7) == 7);
    STATIC_REQUIRE(fg::times_given<fg::exactly<int>, char, const int, int> == 2);
}
