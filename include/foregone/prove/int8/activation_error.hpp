#pragma once

/// The error of an activation f, against the levels and any table that stand for it (see layer_errors.hpp).
///
/// With ẑ the image of the integer sum, it is the sum of two parts:
///
/// 1. f(ẑ) − f(z), which is the error of the sum times some slope of f;
/// 2. the image of the code less f(ẑ). That depends on the integer sum alone, so it is small however wide the
///    box is: half a code, until the levels saturate. It is bounded piece by piece along the levels.

#include <foregone/prove/int8/layer_errors.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// The rule of a layer without an activation.
struct identity_rule {
    static constexpr double knots[] = {0};
    static constexpr double steepest = 1;
    static constexpr bool straight = true;

    static constexpr double value(double z) { return z; }
    static constexpr double slope(double /*z*/, double /*value*/, std::size_t /*piece*/) { return 1; }
};

/// `Sums` is the float node that f reads, and `F` that of f, or the same. `Q` is the table, or else the
/// `Levels`.
template <class Rule, class F, class Sums, class Q, class Levels>
struct activation_error : unitwise_error<F::outputs> {
    using unitwise_error<F::outputs>::unitwise_error;
    static constexpr bool has_table = !std::is_same_v<Q, Levels>;
    static constexpr int levels_per_piece = 16;
    static constexpr steps unit_cost = has_table ? 60'000 : 2000,
                           relax_cost = (has_table ? 20'000 : 1500) * steps{F::outputs};

    constexpr void relax(std::size_t u, const auto& both, const auto& earlier, const interval* dz,
                         interval* da, auto& known) const {
        const saturating_line fitted = both.template int8<Levels>().mapping.line_of(u);
        const interval sums = both.template int8_state<Levels>().before.ranges[u];
        const interval images = image_of(earlier.images[u], sums);
        const convex_pieces<Rule> arcs(hull(images, both.template float_state<Sums>().ranges[u]));
        const auto code = [&](double level) {
            if constexpr (has_table)
                return static_cast<double>(both.template int8<Q>().table.entries(u)[static_cast<int>(level)]);
            else
                return level;
        };

        line& image = known.images[u] = {0, 0};
        interval rest = anything;
        if (absolute(fitted.exact.slope) > 0x1p-60) {
            const double scale = earlier.images[u].slope / fitted.exact.slope;
            const line meaning{scale, earlier.images[u].offset - times(scale, fitted.exact.offset)};
            const auto [lowest, highest] = fitted.limits;
            if (const double span = code(highest) - code(lowest); span != 0)
                image.slope = (Rule::value(meaning.at(highest)) - Rule::value(meaning.at(lowest))) / span;
            image.offset = Rule::value(meaning.at(lowest)) - times(image.slope, code(lowest));
            const interval levels = image_of(fitted.exact, sums);
            const double size = times(absolute(scale), levels.magnitude() + fitted.limits.magnitude() +
                                                           2 * absolute(fitted.exact.offset)) +
                                absolute(earlier.images[u].offset);
            rest = widened(
                less(distance(fitted, levels, meaning, image.slope, code), {-image.offset, -image.offset}),
                own_slack(4 * (times(Rule::steepest, size) + arcs.values.magnitude())));
        }
        const interval codes = image_of(image, both.template int8_state<Q>().ranges[u]);
        rest = overlap(rest, widened(less(codes, arcs.values),
                                     own_slack(times(Rule::steepest, arcs.domain.magnitude()))));
        if constexpr (!std::is_same_v<F, Sums>)
            rest = widened(rest, both.template float_state<F>().constraints.errors[u]);
        this->set(u, widened(arcs.slopes, own_slack(Rule::steepest)), dz, rest, da, known);
        da[u] = overlap(da[u], less(codes, both.template float_state<F>().ranges[u]));
    }

private:
    /// The range of step·code − f(meaning) over some `levels`, which are not yet rounded or held within
    /// limits.
    static constexpr interval distance(const saturating_line& fitted, interval levels, line meaning,
                                       double step, const auto& code) {
        const auto [lowest, highest] = fitted.limits;
        interval found = nothing;
        for (double from = levels.low; found.low > found.high || from < levels.high;) {
            const bool is_held = from < lowest || from >= highest;
            const double to = smaller(levels.high, from < lowest ? lowest
                                                   : is_held     ? infinity
                                                   : has_table   ? smaller(from + levels_per_piece, highest)
                                                                 : highest);
            const convex_pieces<Rule> arcs(between(meaning.at(from), meaning.at(to)));

            // Both are measured from a line that follows the codes.
            const double rise = is_held ? 0 : arcs.central_slope;
            const line along{times(rise, meaning.slope), times(rise, meaning.offset)};
            const interval reached = saturating_line{{1, 0}, fitted.limits, fitted.error}.range({from, to});
            interval codes = nothing;
            if constexpr (has_table) {
                const auto [first, last] = integers_in(reached);
                for (int level = first; level <= last; ++level) {
                    const double height = times(step, code(level)) - along.at(level);
                    codes = hull(codes, {height, height});
                }
                codes = widened(codes, times(absolute(along.slope), fitted.error));
            } else {
                codes = widened(between(times(step, fitted.limits.nearest_to(from)) - along.at(from),
                                        times(step, fitted.limits.nearest_to(to)) - along.at(to)),
                                is_held && fitted.error < 1 ? 0 : times(absolute(step), fitted.error));
            }
            found = hull(found, less(codes, arcs.offsets(rise)));
            from = to;
        }
        return widened(found, own_slack(times(absolute(step), fitted.limits.magnitude())));
    }
};

} // namespace foregone::proving
