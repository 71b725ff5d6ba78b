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

/// The range of a line over some `values`.
constexpr interval image_of(line image, interval values) {
    return widened(between(image.at(values.low), image.at(values.high)),
                   own_slack(times(absolute(image.slope), values.magnitude()) + absolute(image.offset)));
}

/// The output is within `error` of `exact`, held within `limits`.
struct saturating_line {
    line exact;
    interval limits;
    double error;

    [[nodiscard]] constexpr double at(double z) const { return limits.nearest_to(exact.at(z)); }

    /// Where the limits matter, it is `clip<0, 1>` in other units. The `usual` lines are always there.
    template <bool WithChoices = false>
    [[nodiscard]] constexpr line_choices over(interval z) const {
        const double slack = own_slack(times(absolute(exact.slope), z.magnitude()) + absolute(exact.offset));
        const interval free = widened(between(exact.at(z.low), exact.at(z.high)), slack);
        if (limits.low <= free.low && free.high <= limits.high)
            return only(bounding_lines::padded(exact, exact, z, error + slack));
        if (limits.width() == 0) return only(bounding_lines::constant(widened(limits, error)));

        const double span = limits.width();
        const convex_pieces<activation_rule<clip<0.0, 1.0>, double>> arcs(
            {(free.low - limits.low) / span, (free.high - limits.low) / span});
        const auto restore = [&](line side) {
            return line{times(side.slope, exact.slope),
                        limits.low + times(side.slope, exact.offset - limits.low) + times(side.offset, span)};
        };
        const auto restore_both = [&](const bounding_lines& unit) {
            return bounding_lines::padded(restore(unit.sides[0]), restore(unit.sides[1]), z,
                                          error + 2 * slack + own_slack(4 * limits.magnitude()));
        };
        if constexpr (WithChoices)
            if (const line_choices unit = arcs.choices(0); unit.is_unstable && absolute(exact.slope) > tiny) {
                const double cut = (limits.low + times(unit.cut, span) - exact.offset) / exact.slope;
                const bool falls = exact.slope < 0;
                // Within a rounding of the end, a cut would gain nothing.
                return {restore_both(unit.usual),
                        restore_both(unit.other),
                        times(smaller(cut - z.low, z.high - cut), absolute(exact.slope)) > error,
                        cut,
                        {restore(unit.halves[falls]), restore(unit.halves[!falls])}};
            }
        return only(restore_both(arcs.lines(0)));
    }

    /// The slopes that the function has within `z`.
    [[nodiscard]] constexpr interval slopes(interval z) const {
        const interval free = image_of(exact, z);
        if (free.high < limits.low || free.low > limits.high) return {0, 0};
        const bool is_free = limits.low <= free.low && free.high <= limits.high;
        return widened(between(exact.slope, is_free ? exact.slope : 0), own_slack(absolute(exact.slope)));
    }

    /// Holds both the function and the output, if that too stays within the limits.
    [[nodiscard]] constexpr interval range(interval z) const {
        const double size = times(absolute(exact.slope), z.magnitude()) + absolute(exact.offset) + error;
        return overlap(widened(between(at(z.low), at(z.high)), error + own_slack(size)), limits);
    }

    /// The same for outputs that are whole numbers.
    [[nodiscard]] constexpr interval whole_range(interval z) const {
        const auto [low, high] = integers_in(range(z));
        return between(low, high);
    }

    static constexpr line_choices only(const bounding_lines& lines) { return {lines, lines}; }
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
            y[u].width() <= 2 * fitted.error ? bounding_lines::constant(y[u]) : fitted.over(z[u]).usual;
        return true;
    }

    [[nodiscard]] constexpr line_choices choices(std::size_t u, interval z) const {
        const saturating_line fitted = mapping.line_of(u);
        const interval y = mapping.results(u, z);
        return y.width() <= 2 * fitted.error ? saturating_line::only(bounding_lines::constant(y))
                                             : fitted.template over<true>(z);
    }

    /// The real function of an int8 model is its lines, held within their limits and not rounded.
    constexpr bool relax_with_real_function(std::size_t u, const interval* z, interval* y,
                                            auto& known) const {
        const saturating_line fitted = mapping.line_of(u);
        y[u] = is_encoding ? mapping.results(u, z[u]) : fitted.range(z[u]);
        known.lines[u] = fitted.over(z[u]).usual;
        return true;
    }

    /// That function starts from the codes. They do not round on the way: the moving input takes its code
    /// through no more than so many steps, and the others keep theirs.
    constexpr void relax_change(std::size_t u, change kind, const interval* z, const auto& /*values*/,
                                const interval* dz, interval* dy, auto& known) const {
        const saturating_line fitted = mapping.line_of(u);
        if constexpr (is_encoding) {
            const double line_rise = times(fitted.exact.slope, dz[u].high) + 2 * fitted.error;
            const double codes =
                dz[u].low > 0 ? smaller<double>(line_rise + own_slack(line_rise), code_span<std::int8_t>) : 0;
            known.lines[u] = bounding_lines::constant(dy[u] = {codes, codes});
        } else {
            known.lines[u] =
                bounding_lines::of_product(fitted.slopes(z[u]), dz[u], added_by(kind, fitted.error));
            dy[u] = known.lines[u].over(dz[u]);
        }
    }

private:
    static constexpr bool is_encoding = requires { Mapping::encodes_inputs; };
};

} // namespace foregone::proving
