#include <foregone/conformance.hpp>

namespace fg = foregone; // NOLINT(misc-unused-alias-decls): the cases use it

struct squared {
    static constexpr float value(float z) { return z * z; }
    static constexpr float slope(float z, float /*a*/) { return 2 * z; }
};

#ifdef ACTIVATION_ONLY_FOR_FLOAT
// expect: only_for_float<squared>
const auto checked = fg::conformance<fg::input<1>, squared>::gradients();
#endif

#ifdef ACTIVATION_WITHOUT_RULE
// expect: specialise activation_rule
const auto checked = fg::conformance<fg::input<1>, squared>::bounds();
#endif

#ifdef WRONG_DESCRIPTION
// expect: at least one unit
const auto checked = fg::conformance<fg::input<1>, fg::dense<0>>::gradients();
#endif
