#pragma once

/// `log_softmax` is one relaxation, and `softmax` is that followed by an exponential.

#include <foregone/math/elementary.hpp>
#include <foregone/prove/relax/activation.hpp>
#include <foregone/prove/relax/coefficients.hpp>

#include <cstddef>

namespace foregone::proving {

/// eᶻ for z ≤ 0. Its ulps are for the numerator and the division of `softmax`: 2.5.
struct exponential;

} // namespace foregone::proving

template <class T>
struct foregone::activation_rule<foregone::proving::exponential, T> {
    static constexpr interval limits{0, 1};
    static constexpr double knots[] = {0};
    static constexpr double steepest = 1;
    static constexpr bool straight = false;
    static constexpr double ulps = 8;

    static constexpr double value(double z) { return math::exp(z); }
    static constexpr double slope(double, double a, std::size_t) { return a; }
};

namespace foregone::proving {

/// e to plus or minus this is still 2³⁰ away from the `ceiling` and the `underflow` of `float`.
inline constexpr double largest_exponent = 64;

template <class T, std::size_t Width>
struct exponential_relaxation : activation_relaxation<T, Width, exponential> {
    using activation_relaxation<T, Width, exponential>::activation_relaxation;

    /// A margin in z over any other unit that ensures a greater output: twice the 8 ulps of each of the two,
    /// and infinite near underflow. It lets outputs be compared by their scores, where the normalising term
    /// cancels.
    static constexpr double winning_margin(interval z) {
        return z.low > -largest_exponent ? 32 * ulp<T> + 4 * own_error : infinity;
    }
};

/// aᵢ = zᵢ − L(z), where L = log Σ exp zⱼ. L is convex, with the probabilities p as its gradient, so it is
/// held between a tangent plane and a parallel one.
template <class T, std::size_t Width>
struct log_softmax_relaxation {
    static constexpr std::size_t inputs = Width;
    static constexpr std::size_t outputs = Width;
    static constexpr connectivity connects = connectivity::dense;
    static constexpr steps substitution_cost = 12 * Width;
    static constexpr steps relax_cost = (500 + 55 * Width) * Width;
    static constexpr double norm = 2; ///< 1 for zᵢ, and 1 for the probabilities

    struct constraints {
        double gradient[Width];
        interval remainder; ///< L − gradient·z
        double errors[Width];
    };

    constexpr explicit log_softmax_relaxation(const auto& /*layer*/) {}

    /// How far the code in `T` may be from a true output of this size.
    static constexpr double error(double size) { return times(ulp<T>, 2 * size + (2 * Width + 16)); }

    static constexpr double substitute(const constraints& known, const auto& after,
                                       dense_coefficients<Width>& before) {
        double total = 0;
        double offset = 0;
        for (std::size_t u = after.first; u < after.last; ++u) {
            total += after.cells[u];
            offset -= times(absolute(after.cells[u]), known.errors[u]);
        }
        for (std::size_t u = 0; u < Width; ++u) before.cells[u] = -times(total, known.gradient[u]);
        for (std::size_t u = after.first; u < after.last; ++u) before.cells[u] += after.cells[u];
        return offset - times(total, total < 0 ? known.remainder.low : known.remainder.high);
    }

    /// With d = z − centre, the gap above the tangent is log Σ pⱼ·exp(dⱼ − p·d), and a sum of convex terms is
    /// greatest at their ends. Since Σ pⱼ·(dⱼ − p·d) is zero, subtracting it leaves only second-order terms.
    static constexpr bool relax(const interval* z, interval* a, constraints& known) {
        const double slack = own_slack(4 * size_of(z) + Width);
        double top = -infinity;
        for (std::size_t u = 0; u < Width; ++u) top = larger(top, z[u].middle());
        double sum = 0;
        for (std::size_t u = 0; u < Width; ++u) sum += known.gradient[u] = math::exp(z[u].middle() - top);
        double tangent = top + math::log(sum);
        double drift = 0;
        for (std::size_t u = 0; u < Width; ++u) {
            const double p = known.gradient[u] /= sum;
            tangent -= times(p, z[u].middle());
            drift += times(p, z[u].width() / 2);
        }
        double growth = 1;
        double widest = 0;
        for (std::size_t u = 0; u < Width; ++u) {
            const double p = known.gradient[u];
            const double stray = times(1 - 2 * p, z[u].width() / 2) + drift + slack;
            if (stray < largest_exponent) growth += times(p, math::expm1(stray) - stray);
            widest = larger(widest, stray);

            const interval exact = exact_range(z, u);
            a[u] = {exact.low - error(-exact.low) - slack,
                    smaller<double>(0, exact.high + error(-exact.high) + slack)};
            known.errors[u] = error(-exact.low) + 2 * slack;
        }
        known.remainder =
            widened({tangent, tangent + (widest < largest_exponent ? math::log(growth) : widest)}, slack);
        return true;
    }

    /// A change in L is p·dz for the probabilities p somewhere in z's ranges.
    static constexpr void relax_change(change kind, const interval* z, const constraints& values,
                                       const interval* dz, interval* da, constraints& known) {
        const double slack = own_slack(4 * size_of(z) + Width);
        interval mean{0, 0};
        double stray = own_slack(4 * size_of(dz));
        for (std::size_t u = 0; u < Width; ++u) {
            const interval logs = widened(exact_range(z, u), slack);
            const interval p{math::exp(logs.low), math::exp(smaller<double>(0, logs.high))};
            const interval term = scaled(dz[u], known.gradient[u] = p.middle());
            mean = {mean.low + term.low, mean.high + term.high};
            stray += times(p.width() / 2 + own_error, dz[u].magnitude());
        }
        known.remainder = {-stray, stray};
        for (std::size_t u = 0; u < Width; ++u) {
            known.errors[u] = added_by(kind, values.errors[u]) + own_slack(4 * size_of(dz) + stray);
            da[u] = widened({dz[u].low - mean.high, dz[u].high - mean.low}, stray + known.errors[u]);
        }
    }

private:
    static constexpr double size_of(const interval* z) {
        double size = 0;
        for (std::size_t u = 0; u < Width; ++u) size = larger(size, z[u].magnitude());
        return size;
    }

    static constexpr double log_sum(const auto& score) {
        double top = score(0);
        for (std::size_t j = 1; j < Width; ++j) top = larger(top, score(j));
        double sum = 0;
        for (std::size_t j = 0; j < Width; ++j) sum += math::exp(score(j) - top);
        return top + math::log(sum);
    }

    /// An output is least where its own score is least and every other is greatest.
    static constexpr interval exact_range(const interval* z, std::size_t u) {
        return {-log_sum([&](std::size_t j) { return j == u ? 0 : z[j].high - z[u].low; }),
                -log_sum([&](std::size_t j) { return j == u ? 0 : z[j].low - z[u].high; })};
    }
};

} // namespace foregone::proving
