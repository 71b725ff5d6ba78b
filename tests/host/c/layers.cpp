#include "../../layers/networks.hpp"
#include "compilers.hpp"

#include <catch.hpp>

TEMPLATE_LIST_TEST_CASE("every layer and activation has the library's bits in C", "", conforming::all) {
    const scratch_folder here{"c_layers"};
    CHECK_IN_C(TestType::in_c(strictly()));
}
