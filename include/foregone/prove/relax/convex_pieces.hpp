#pragma once

/// One activation over one range of z, from its `activation_rule` alone. A rule is passed as an object only
/// if it is made from a layer's parameters.

#include <foregone/prove/interval.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Rule>
inline constexpr std::size_t knot_count = sizeof(Rule::knots) / sizeof(double);

template <class Rule>
inline constexpr Rule only{};

/// The piece that starts at or holds `z`.
template <class Rule>
constexpr std::size_t piece_at(double z, const Rule& rule = only<Rule>) {
    std::size_t piece = 0;
    while (piece < knot_count<Rule> && rule.knots[piece] <= z) ++piece;
    return piece;
}

template <class Rule>
constexpr bool is_one_line(interval z, const Rule& rule = only<Rule>) {
    if (!Rule::straight) return false;
    const std::size_t piece = piece_at(z.low, rule);
    return piece == knot_count<Rule> || z.high <= rule.knots[piece];
}

/// Widens a range to hold two more numbers.
constexpr void take_in(interval& range, double a, double b) {
    if ((a < b ? a : b) < range.low) range.low = a < b ? a : b;
    if ((a < b ? b : a) > range.high) range.high = a < b ? b : a;
}

/// The function as a few arcs, cut at the knots and the middle. An arc is convex or concave, so it lies in
/// the triangle of its chord and its two end tangents.
template <class Rule>
struct convex_pieces {
    struct point {
        double z;
        double value;
        double slope;
    };
    struct arc {
        point from;
        point to;
    };

    interval domain;
    interval values = nothing;
    interval slopes = nothing;
    double central_slope = 0;
    arc arcs[knot_count<Rule> + 2]{};
    std::size_t count = 0;

    constexpr explicit convex_pieces(interval z, const Rule& rule = only<Rule>) : domain(z) {
        const double middle = z.middle();
        double from = z.low;
        double value = rule.value(from);
        do {
            const std::size_t piece = piece_at(from, rule);
            double to = from < middle ? middle : z.high;
            if (piece < knot_count<Rule>) to = smaller(to, rule.knots[piece]);
            const double next = rule.value(to);
            const arc& added = arcs[count++] = {{from, value, rule.slope(from, value, piece)},
                                                {to, next, rule.slope(to, next, piece)}};
            take_in(values, value, next);
            take_in(slopes, added.from.slope, added.to.slope);
            if (from <= middle) central_slope = added.from.slope;
            from = to;
            value = next;
        } while (from < z.high);
    }

    /// The range of f(z) − slope·z. An arc's extreme is at an end, unless it climbs at one end and falls at
    /// the other. Then the mix of its two tangents that is level bounds it.
    [[nodiscard]] constexpr interval offsets(double slope) const {
        interval found = nothing;
        for (std::size_t k = 0; k < count; ++k) {
            const auto& [from, to] = arcs[k];
            const double start = from.value - FOREGONE_UNFUSED(slope * from.z);
            const double end = to.value - FOREGONE_UNFUSED(slope * to.z);
            take_in(found, start, end);
            if (Rule::straight) continue;
            const double climb = from.slope - slope;
            const double fall = slope - to.slope;
            if (climb * fall > 0) {
                const double share = fall / (climb + fall);
                const double apex = times(share, start + times(climb, to.z - from.z)) + times(1 - share, end);
                take_in(found, apex, apex);
            }
        }
        return found;
    }

    /// Each side takes the slope of the chord or of the central tangent, whichever leaves less area. For ReLU
    /// that is DeepPoly's choice: the chord above, and 0 or z below.
    [[nodiscard]] constexpr bounding_lines lines(double error, double steepest = Rule::steepest) const {
        const double rise = arcs[count - 1].to.value - arcs[0].from.value;
        const double chord = domain.width() > tiny ? slopes.nearest_to(rise / domain.width()) : slopes.low;
        const interval by_chord = offsets(chord);
        const interval by_tangent = offsets(central_slope);
        const double advantage = times(chord - central_slope, domain.middle());
        return bounding_lines::padded(
            by_chord.low + advantage > by_tangent.low ? line{chord, by_chord.low}
                                                      : line{central_slope, by_tangent.low},
            by_chord.high + advantage < by_tangent.high ? line{chord, by_chord.high}
                                                        : line{central_slope, by_tangent.high},
            domain, error + own_slack(values.magnitude() + times(steepest, domain.magnitude())));
    }

    /// The other line of each side has the slope that is farthest from its usual one. The cut is at the knot
    /// nearest to the middle, or without one in the middle.
    [[nodiscard]] constexpr line_choices choices(double error, double steepest = Rule::steepest,
                                                 const Rule& rule = only<Rule>) const {
        line_choices found{lines(error, steepest), {}, false, domain.middle()};
        const auto far_from = [&](line side) {
            return side.slope > slopes.middle() ? slopes.low : slopes.high;
        };
        const double below = far_from(found.usual.sides[0]), above = far_from(found.usual.sides[1]);
        found.other = bounding_lines::padded(
            {below, offsets(below).low}, {above, offsets(above).high}, domain,
            error + own_slack(values.magnitude() + times(steepest, domain.magnitude())));
        double nearest = domain.width();
        for (const double knot : rule.knots)
            if (knot > domain.low && knot < domain.high && absolute(knot - domain.middle()) < nearest) {
                nearest = absolute(knot - domain.middle());
                found.cut = knot;
            }
        found.is_unstable =
            slopes.width() > 0 && found.cut - domain.low > tiny && domain.high - found.cut > tiny;
        const auto chord_to = [&](const point& outer) {
            const double slope = (rule.value(found.cut) - outer.value) / (found.cut - outer.z);
            return line{slope, outer.value - times(slope, outer.z)};
        };
        if (found.is_unstable) {
            found.halves[0] = chord_to(arcs[0].from);
            found.halves[1] = chord_to(arcs[count - 1].to);
        }
        return found;
    }
};

} // namespace foregone::proving
