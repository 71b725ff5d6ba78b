#pragma once

/// Most steps of an int8 model are a line that is rounded, and held within limits.

#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/convex_pieces.hpp>
#include <foregone/prove/rules.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

struct whole_range {
    std::int32_t low;
    std::int32_t high;
};

/// The first and last integer in a range that holds one, and fits 32 bits.
constexpr whole_range integers_in(interval range) {
    const auto low = static_cast<std::int32_t>(range.low);
    const auto high = static_cast<std::int32_t>(range.high);
    return {low + (low < range.low ? 1 : 0), high - (high > range.high ? 1 : 0)};
}

/// The output is within `error` of `exact`, held within `limits`.
struct ramp {
    line exact;
    interval limits;
    double error;

    /// Where the limits matter, it is `clip<0, 1>` in other units.
    [[nodiscard]] constexpr band over(interval z) const {
        const double slack = own_slack(times(absolute(exact.slope), z.magnitude()) + absolute(exact.offset));
        const interval free = widened(between(exact.at(z.low), exact.at(z.high)), slack);
        if (limits.low <= free.low && free.high <= limits.high)
            return band::padded(exact, exact, z, error + slack);

        const double span = limits.width();
        const interval t{(free.low - limits.low) / span, (free.high - limits.low) / span};
        const band unit = curve<activation_rule<clip<0.0, 1.0>, double>>(t).enclosure(0);
        const auto restore = [&](line side) {
            return line{times(side.slope, exact.slope),
                        limits.low + times(side.slope, exact.offset - limits.low) + times(side.offset, span)};
        };
        return band::padded(restore(unit.sides[0]), restore(unit.sides[1]), z,
                            error + 2 * slack + own_slack(4 * limits.magnitude()));
    }
};

/// `Steps` gives each unit's `ramp_of`, and the range of its `results`.
template <class Steps>
struct ramp_stage : unitwise_stage<Steps::width> {
    static constexpr std::size_t relax_cost = 150 * Steps::width;
    static constexpr steps unit_cost = 500;

    Steps described;
    double gain = 0;

    constexpr explicit ramp_stage(const auto& part) : described{&part} {
        for (std::size_t u = 0; u < Steps::width; ++u)
            gain =
                described.is_sound(u) ? larger(gain, absolute(described.ramp_of(u).exact.slope)) : infinity;
    }

    [[nodiscard]] constexpr bool is_level(std::size_t unit, interval z) const {
        return described.results(unit, z).width() == 0;
    }
    [[nodiscard]] constexpr bool bends(std::size_t unit, interval z) const { return !is_level(unit, z); }

    constexpr bool relax(std::size_t u, const interval* z, interval* y, auto& relaxed) const {
        const ramp shape = described.ramp_of(u);
        y[u] = described.results(u, z[u]);
        relaxed.bands[u] = y[u].width() <= 2 * shape.error ? band::level(y[u]) : shape.over(z[u]);
        return true;
    }
};

} // namespace foregone::proving
