#pragma once

/// All that can go wrong in making, checking or calling an int8 model.

#include <foregone/support/problems.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

FOREGONE_MISTAKE(inputs_are_not_codes,
                 "a core takes int8_t codes; encode the inputs first, or call the quantised model itself");
FOREGONE_MISTAKE(readings_are_not_integers, "an integer-only model takes integer readings; call the "
                                            "quantised model itself with floating-point inputs");

} // namespace foregone
