#include <foregone/graph/compact_tuple.hpp>

#include <boost/hana/fold_left.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/transform.hpp>
#include <catch.hpp>

#include <cstddef>
#include <type_traits>

namespace hana = boost::hana;

namespace {

struct nothing {};
using mixed = foregone::detail::compact_tuple<nothing, int, nothing, nothing, float>;

} // namespace

TEST_CASE("elements without data take no room, and keep their places") {
    constexpr mixed tuple{{}, 3, {}, {}, 0.5F};
    STATIC_REQUIRE(sizeof tuple == sizeof(int) + sizeof(float));
    STATIC_REQUIRE(hana::at_c<1>(tuple) == 3);
    STATIC_REQUIRE(hana::at_c<4>(tuple) == 0.5F);
    STATIC_REQUIRE(std::is_same_v<decltype(hana::at_c<2>(tuple)), const nothing&>);
}

TEST_CASE("Hana's algorithms see every element") {
    mixed tuple;
    hana::for_each(tuple, []<class Element>(Element& each) {
        if constexpr (std::is_arithmetic_v<Element>) each = 7;
    });
    CHECK(hana::at_c<1>(tuple) == 7);
    CHECK(hana::fold_left(tuple, 0, [](int count, auto /*each*/) { return count + 1; }) == 5);

    const auto sizes = hana::transform(tuple, [](auto each) { return sizeof each; });
    CHECK(hana::at_c<3>(sizes) == sizeof(nothing));
    CHECK(hana::at_c<4>(sizes) == sizeof(float));
}
