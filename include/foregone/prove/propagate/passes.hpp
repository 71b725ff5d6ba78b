#pragma once

/// What bound propagation can bound. A pass says how each relaxation is to relax, and steps back through the
/// graph along with it.

#include <foregone/prove/relax/relaxation.hpp>

namespace foregone::proving {

/// The numbers that the code computes.
struct value_pass {
    /// The ranges must hold the real function too, and so cannot come from running the code.
    bool includes_real_function = false;

    [[nodiscard]] constexpr value_pass before() const { return *this; }

    constexpr bool relax(const auto& relaxation, const auto& x, auto& at, auto... unit) const {
        if (!relaxation.relax(unit..., x, at.ranges, at.constraints)) return false;
        if constexpr (requires { relaxation.exact_ranges(x, at.ranges); })
            if (!includes_real_function) relaxation.exact_ranges(x, at.ranges);
        return true;
    }
};

/// A change in them, after a pass that bounded the `values` and included the real function.
template <class State>
struct change_pass {
    const State& values;
    change kind;

    [[nodiscard]] constexpr auto before() const {
        return change_pass<decltype(values.before)>{values.before, kind};
    }

    constexpr bool relax(const auto& relaxation, const auto& dx, auto& at, auto... unit) const {
        relaxation.relax_change(unit..., kind, values.input_ranges(), values.constraints, dx, at.ranges,
                                at.constraints);
        return true;
    }
};

} // namespace foregone::proving
