#pragma once

/// Sampling an element-wise activation, of which nothing is known but its values.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/quantize/int8/coding.hpp>

#include <cstdint>

namespace foregone::detail {

/// The function at `Count` evenly spaced points. The first and the last stand for all that lies beyond them,
/// so they take the values at the ends of the domain. Outside that, the function might not be defined.
template <class T, class Activation, std::int32_t Count>
struct sampled_function {
    static constexpr std::int32_t last = Count - 1;

    double middle;
    double step;
    double values[Count]{};
    value_range range; ///< of the values

    constexpr sampled_function(value_range domain, double centre, double spacing)
        : middle(centre), step(spacing) {
        for (std::int32_t k = 0; k <= last; ++k) {
            const double z = k == 0      ? domain.low
                             : k == last ? domain.high
                                         : clamped(point(k), domain.low, domain.high);
            const double value = values[k] = static_cast<double>(Activation::value(static_cast<T>(z)));
            if (k == 0 || value < range.low) range.low = value;
            if (k == 0 || value > range.high) range.high = value;
        }
    }

    [[nodiscard]] constexpr double point(std::int32_t k) const {
        return middle + FOREGONE_UNFUSED(step * (k - last / double{2}));
    }
};

/// The domain without the stretch at each end over which the function stays within half an 8-bit step. It
/// zooms in, so that it finds the steep part of tanh in a domain that is thousands wide. GELU and its kin
/// dip and come back before they rise, which two samples may straddle, so it also looks into the last gap.
template <class T, class Activation>
constexpr value_range steep_part(value_range domain) {
    constexpr std::int32_t last = 127;
    constexpr int most_zooms = 5; // each by up to `last`, which together outreach the precision of a float
    value_range part = domain;
    for (int zoom = 0; zoom < most_zooms; ++zoom) {
        const sampled_function<T, Activation, last + 1> sampled{domain, part.middle(), part.width() / last};
        const auto is_near = [&](double value, std::int32_t end) {
            return math::magnitude(value - sampled.values[end]) <
                   sampled.range.width() / (2 * code_span<std::int8_t>);
        };
        std::int32_t from = 0, to = last;
        while (from + 1 < last && is_near(sampled.values[from + 1], 0)) ++from;
        while (to - 1 > from && is_near(sampled.values[to - 1], last)) --to;
        const bool fills_the_view = to - from > last / 2;
        const auto hides_a_dip = [&](std::int32_t k, std::int32_t end) {
            const value_range gap{sampled.point(k), sampled.point(k + 1)};
            const value_range closer =
                sampled_function<T, Activation, last + 1>{gap, gap.middle(), gap.width() / last}.range;
            return !is_near(closer.low, end) || !is_near(closer.high, end);
        };
        if (!fills_the_view && from > 0 && hides_a_dip(from - 1, 0)) --from;
        if (!fills_the_view && to < last && hides_a_dip(to, last)) ++to;
        part = {sampled.point(from), sampled.point(to)};
        if (fills_the_view) break;
    }
    return part;
}

} // namespace foregone::detail
