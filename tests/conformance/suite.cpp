#include "faulty.hpp"

#include <catch.hpp>

using faulty::fault, faulty::suite, foregone::conformance_problem;

TEST_CASE("a sound layer passes") { CHECK(suite<fault::none>::all().problem == conformance_problem::none); }

TEST_CASE("each fault is found by its check") {
    CHECK(suite<fault::gradient>::gradients().problem == conformance_problem::parameter_gradient);
    CHECK(suite<fault::backward>::gradients().problem == conformance_problem::input_gradient);
    CHECK(suite<fault::part>::same_bits().problem == conformance_problem::other_part);
    CHECK(suite<fault::step>::same_bits().problem == conformance_problem::other_step);
    CHECK(suite<fault::hidden_number>::save_and_load().problem == conformance_problem::not_restored);
    CHECK(suite<fault::form>::int8().problem == conformance_problem::int8_error);
    CHECK(suite<fault::unshared>::int8().problem == conformance_problem::int8_size);
    CHECK(suite<fault::slight_form>::bounds().problem == conformance_problem::outside_bounds);
}
