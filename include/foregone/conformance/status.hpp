#pragma once

#include <foregone/support/problems.hpp>

namespace foregone {

enum class conformance_problem {
    none,
    parameter_gradient,
    input_gradient,
    other_bits,
    other_part,
    other_step,
    not_restored,
    int8_error,
    int8_size,
    outside_bounds,
    loose_bounds,
    c_not_built,
    other_bits_in_c,
};

FOREGONE_PROBLEM(conformance_problem::parameter_gradient, "add_gradient disagrees with finite differences");
FOREGONE_PROBLEM(conformance_problem::input_gradient, "backward disagrees with finite differences");
FOREGONE_PROBLEM(
    conformance_problem::other_bits,
    "run time gives other bits than the compiler; wrap each product that feeds a sum in FOREGONE_UNFUSED");
FOREGONE_PROBLEM(conformance_problem::other_part, "forward_part gives other bits than forward");
FOREGONE_PROBLEM(conformance_problem::other_step, "a step from a new state gives other bits than forward");
FOREGONE_PROBLEM(conformance_problem::not_restored,
                 "a loaded model differs from the saved one; keep every number in parameters");
FOREGONE_PROBLEM(conformance_problem::int8_error,
                 "int8 is far from float; check that the form describes forward");
FOREGONE_PROBLEM(conformance_problem::int8_size,
                 "int8 takes more bytes than float; declare the filters that outputs share");
FOREGONE_PROBLEM(conformance_problem::outside_bounds, "an output lies outside its proved bounds; check that "
                                                      "the form and the activation's rule describe the code");
FOREGONE_PROBLEM(conformance_problem::loose_bounds, "the proved bounds of a tiny box are wide");
FOREGONE_PROBLEM(conformance_problem::c_not_built, "the C source did not compile, or its program failed");
FOREGONE_PROBLEM(conformance_problem::other_bits_in_c,
                 "the C source gives other bits; start each sum from its bias, and add the terms in order");

/// True if a check passed.
struct [[nodiscard]] conformance_status {
    conformance_problem problem = conformance_problem::none;
    double measured = 0; ///< the figure that was wrong, where there is one
    double expected = 0; ///< or its limit

    constexpr explicit operator bool() const { return problem == conformance_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

} // namespace foregone
