#pragma once

/// n = c·s over a box of x, in real numbers, where c = x − mean(x), v = ε + mean(c²) and s = 1/√v.
///
/// Let c₀, v₀, s₀ and n₀ be those at the box's centre, δ the distance from there, and d = c − c₀. Then
///
///     v = v₀ + 2·mean(c₀·δ) + q            where 0 ≤ q = mean(d²) ≤ mean(δ²)
///     s = s₀·(1 − (v − v₀)/(2v₀) + e)      where e ≥ 0 is convex in v, so greatest at an end
///     n = n₀ + J·δ + n₀·(e − q/(2v₀)) + d·(s − s₀)
///
/// with the Jacobian J·δ = s₀·(δ − mean(δ) − n₀·mean(n₀·δ)). What follows it is of second order.

#include <foregone/math/elementary.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

template <std::size_t Width>
constexpr double mean_of(const auto& value) {
    double sum = 0;
    for (std::size_t i = 0; i < Width; ++i) sum += value(i);
    return sum / Width;
}

/// The ranges of x − mean(x). Each is exact but for `slack`, since it counts its own x only once.
template <std::size_t Width>
struct centred_box {
    double size = 0; ///< of the largest x
    double slack = 0;
    double middles[Width]{};
    double radii[Width]{};

    constexpr explicit centred_box(const interval* x) {
        for (std::size_t i = 0; i < Width; ++i) size = larger(size, x[i].magnitude());
        slack = own_slack(4 * size);
        const double middle = mean_of<Width>([&](std::size_t i) { return x[i].middle(); });
        const double radius = mean_of<Width>([&](std::size_t i) { return x[i].width() / 2; });
        for (std::size_t i = 0; i < Width; ++i) {
            middles[i] = x[i].middle() - middle;
            radii[i] = times(x[i].width() / 2, 1 - double{2} / Width) + radius + slack;
        }
    }

    constexpr interval operator[](std::size_t i) const {
        return {middles[i] - radii[i], middles[i] + radii[i]};
    }
};

template <std::size_t Width>
struct normalised_box {
    /// No n is larger, since one channel can hold no more than (N − 1)/N of the variance.
    static constexpr double largest = math::sqrt(double{Width - 1}) * (1 + own_error);

    centred_box<Width> c;
    double s0 = 0;
    interval s{};
    interval curvature{}; ///< e − q/(2v₀)

    /// ε is at least 1 / `ceiling`, and the squares of x are under it.
    constexpr normalised_box(const interval* x, double epsilon) : c(x) {
        const auto radius = [&](std::size_t i) { return x[i].width() / 2 + c.slack; };
        const double variance = mean_of<Width>([&](std::size_t i) { return square(c.middles[i]); });
        const double first =
            mean_of<Width>([&](std::size_t i) { return times(2 * absolute(c.middles[i]), radius(i)); });
        const double second = mean_of<Width>([&](std::size_t i) { return square(radius(i)); });
        const double v0 = epsilon + variance;
        // c₀ as computed does not quite add up to zero. Its own slack bounds what that adds to q.
        const double slack =
            times(2 * c.slack, math::sqrt(variance) + math::sqrt(second)) + own_slack(v0 + first + second);

        // The variance is convex, so above its tangent; its root is a norm, so it obeys the triangle
        // inequality; and it is no less than each channel's least share.
        const double by_norm = square(larger<double>(0, math::sqrt(variance) - math::sqrt(second)));
        const double by_channel = mean_of<Width>([&](std::size_t i) { return square(c[i].nearest_to(0)); });
        const double least = larger(larger(variance - first, by_norm), by_channel) - slack;
        const interval v{epsilon + larger<double>(0, least), v0 + first + second + slack};

        s0 = 1 / math::sqrt(v0);
        s = {(1 - own_error) / math::sqrt(v.high), (1 + own_error) / math::sqrt(v.low)};
        const double e = larger(s.high / s0 + (v.low / v0 - 3) / 2, s.low / s0 + (v.high / v0 - 3) / 2);
        curvature = widened({-(second + slack) / (2 * v0), e + slack / (2 * v0)},
                            own_slack(2 * (s.high / s0 + v.high / v0)));
    }

    [[nodiscard]] constexpr double n0(std::size_t i) const { return times(c.middles[i], s0); }

    [[nodiscard]] constexpr interval n(std::size_t i) const {
        return overlap(product_of(c[i], s), {-largest, largest});
    }

    /// n − n₀ − J·δ. The computed c₀ is within its slack of the true one, which is all that d has beyond
    /// δ − mean(δ).
    [[nodiscard]] constexpr interval remainder(std::size_t i) const {
        return widened(scaled(curvature, n0(i)),
                       times(c.radii[i], larger(s.high - s0, s0 - s.low)) + times(c.slack, s0));
    }

private:
    static constexpr double square(double a) { return times(a, a); }
};

} // namespace foregone::proving
