/// Every layer and activation of the library passes the suite.

#include "networks.hpp"

#include <catch.hpp>

TEMPLATE_LIST_TEST_CASE("the layers conform", "", conforming::all) {
    const foregone::conformance_status status = TestType::all();
    INFO(status.message() << ": " << status.measured << " against " << status.expected);
    CHECK(bool(status));
}
