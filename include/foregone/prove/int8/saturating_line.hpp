#pragma once

/// Most of what an int8 model does to a unit is a line that is rounded, and held within limits. Such a
/// mapping never turns back, so it gets its exact range from the model's own code, run at both ends.

#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/relax/convex_pieces.hpp>
#include <foregone/prove/rules.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

template <class Code>
inline constexpr interval all_codes{lowest_code<Code>, lowest_code<Code> + code_span<Code>};

struct integer_range {
    std::int32_t low;
    std::int32_t high;
};

/// The first and last integer in a range that holds one, and fits 32 bits.
constexpr integer_range integers_in(interval range) {
    const auto low = static_cast<std::int32_t>(range.low);
    const auto high = static_cast<std::int32_t>(range.high);
    return {low + (low < range.low ? 1 : 0), high - (high > range.high ? 1 : 0)};
}

/// The output is within `error` of `exact`, held within `limits`.
struct saturating_line {
    line exact;
    interval limits;
    double error;

    /// Where the limits matter, it is `clip<0, 1>` in other units.
    [[nodiscard]] constexpr bounding_lines over(interval z) const {
        const double slack = own_slack(times(absolute(exact.slope), z.magnitude()) + absolute(exact.offset));
        const interval free = widened(between(exact.at(z.low), exact.at(z.high)), slack);
        if (limits.low <= free.low && free.high <= limits.high)
            return bounding_lines::padded(exact, exact, z, error + slack);

        const double span = limits.width();
        const interval t{(free.low - limits.low) / span, (free.high - limits.low) / span};
        const bounding_lines unit = convex_pieces<activation_rule<clip<0.0, 1.0>, double>>(t).lines(0);
        const auto restore = [&](line side) {
            return line{times(side.slope, exact.slope),
                        limits.low + times(side.slope, exact.offset - limits.low) + times(side.offset, span)};
        };
        return bounding_lines::padded(restore(unit.sides[0]), restore(unit.sides[1]), z,
                                      error + 2 * slack + own_slack(4 * limits.magnitude()));
    }
};

/// A `Mapping` gives the `line_of` each unit and the range of its `results`, and says whether its arithmetic
/// `cannot_overflow`. Its parameters repeat after `period` units.
template <class Mapping>
struct saturating_line_relaxation : unitwise_relaxation<Mapping::width> {
    static constexpr steps relax_cost = 150 * Mapping::width;
    static constexpr steps unit_cost = 500;

    Mapping mapping;
    double norm = 0;

    constexpr explicit saturating_line_relaxation(const auto& part) : mapping{&part} {
        for (std::size_t u = 0; u < Mapping::period; ++u)
            norm = mapping.cannot_overflow(u) ? larger(norm, absolute(mapping.line_of(u).exact.slope))
                                              : infinity;
    }

    [[nodiscard]] constexpr bool is_constant(std::size_t unit, interval z) const {
        return mapping.results(unit, z).width() == 0;
    }
    [[nodiscard]] constexpr bool is_unstable(std::size_t unit, interval z) const {
        return !is_constant(unit, z);
    }

    constexpr bool relax(std::size_t u, const interval* z, interval* y, auto& known) const {
        const saturating_line fitted = mapping.line_of(u);
        y[u] = mapping.results(u, z[u]);
        known.lines[u] =
            y[u].width() <= 2 * fitted.error ? bounding_lines::constant(y[u]) : fitted.over(z[u]);
        return true;
    }
};

} // namespace foregone::proving
