#pragma once

/// What bound propagation can bound. A pass says how each relaxation is to relax, and steps back through the
/// graph along with it.

#include <foregone/prove/relax/relaxation.hpp>

#include <type_traits>

namespace foregone::proving {

/// The numbers that the code computes.
struct value_pass {
    /// The ranges must hold the real function too, and so cannot come from running the code.
    bool includes_real_function = false;

    [[nodiscard]] constexpr value_pass before() const { return *this; }

    constexpr bool relax(const auto& relaxation, const auto& x, auto& at, auto... unit) const {
        if constexpr (requires {
                          relaxation.relax_with_real_function(unit..., x, at.ranges, at.constraints);
                      })
            if (includes_real_function)
                return relaxation.relax_with_real_function(unit..., x, at.ranges, at.constraints);
        if (!relaxation.relax(unit..., x, at.ranges, at.constraints)) return false;
        if constexpr (requires { relaxation.exact_ranges(x, at.ranges); })
            if (!includes_real_function) relaxation.exact_ranges(x, at.ranges);
        return true;
    }
};

/// The same at one point, where no range needs tightening, and the slopes of a linear bound are a gradient.
struct point_pass {
    [[nodiscard]] constexpr point_pass before() const { return *this; }

    static constexpr bool relax(const auto& relaxation, const auto& x, auto& at, auto... unit) {
        return value_pass{.includes_real_function = true}.relax(relaxation, x, at, unit...);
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
        const auto relax_change = [&] {
            return relaxation.relax_change(unit..., kind, values.input_ranges(), values.constraints, dx,
                                           at.ranges, at.constraints);
        };
        if constexpr (std::is_void_v<decltype(relax_change())>)
            return relax_change(), true;
        else
            return relax_change();
    }
};

} // namespace foregone::proving
