#pragma once

/// `forms::normalisation` at one position: z = gain·n + shift.
///
/// A unit lies between two planes that are parallel to its tangent at the centre of the box. Where the
/// variance varies so much that those are farther apart than the ends of its range, it gets the range
/// instead.

#include <foregone/prove/relax/coefficients.hpp>
#include <foregone/prove/relax/normalised_box.hpp>
#include <foregone/prove/relax/relaxation.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

/// The numbers of a layer, and how its code rounds.
template <class Layer>
struct normaliser_of {
    using scalar = typename Layer::scalar;
    static constexpr interval limits = anything; ///< of the code's n

    static constexpr double epsilon(const Layer& /*layer*/) { return static_cast<double>(Layer::epsilon); }
    static constexpr double gain(const Layer& layer, std::size_t c) {
        return static_cast<double>(layer.weight(0, c));
    }
    static constexpr double shift(const Layer& layer, std::size_t c) {
        return static_cast<double>(layer.bias(c));
    }

    /// How far the code's n may be from a true one of size `n`, for inputs up to `size` and a scale up to
    /// `s`. A mean that is off by Δ takes Δ from every c, and adds Δ² to the variance. The other roundings
    /// are relative: N + 5 in the variance, which the root halves, and four more.
    static constexpr double error(double n, double size, double s) {
        const double drift = times(sum_error<scalar>(Layer::filters, size), s);
        const double moved = drift + times(n, drift < 1 ? drift * drift / 2 : 1);
        return moved + sum_error<scalar>(Layer::filters / 2 + 6, n + moved);
    }
};

template <class Layer>
struct normalisation_relaxation {
    using numbers = normaliser_of<Layer>;
    using scalar = typename numbers::scalar;
    static constexpr std::size_t width = Layer::filters, inputs = width, outputs = width;

    static constexpr connectivity connects = connectivity::dense;
    static constexpr std::size_t weight_count = 2 * width;
    static constexpr steps substitution_cost = 15 * width, relax_cost = 1500 + 450 * width;

    struct constraints {
        double s0;
        double n0[width];
        double gains[width];      ///< of the tangent, or 0 for a unit that has only its range
        double offsets[width][2]; ///< The least and the greatest z − gain·J·x.
        double errors[width];
    };

    const Layer* layer;
    double norm = 1; ///< see `norm_within`

    constexpr explicit normalisation_relaxation(const Layer& given) : layer(&given) {
        if (!is_below(ceiling<scalar>, numbers::epsilon(given)) ||
            numbers::epsilon(given) < 1 / ceiling<scalar>)
            norm = infinity;
        for (std::size_t c = 0; c < width; ++c)
            if (!is_below(ceiling<scalar>, numbers::gain(given, c)) ||
                !is_below(ceiling<scalar>, numbers::shift(given, c)))
                norm = infinity;
    }

    static constexpr double norm_within(const constraints& known) {
        double most = 0;
        for (const double gain : known.gains) most = larger(most, absolute(gain));
        return most * known.s0 * row_sum;
    }

    constexpr bool relax(const interval* x, interval* z, constraints& known) const {
        for (std::size_t i = 0; i < width; ++i)
            if (4 * x[i].magnitude() * x[i].magnitude() > ceiling<scalar> / width) return false;
        const normalised_box<width> box{x, numbers::epsilon(*layer)};
        known.s0 = box.s0;
        for (std::size_t i = 0; i < width; ++i) known.n0[i] = box.n0(i);
        const double mean = mean_of<width>([&](std::size_t i) { return x[i].middle(); });
        const double stretch =
            mean_of<width>([&](std::size_t i) { return times(known.n0[i], x[i].middle()); });

        for (std::size_t i = 0; i < width; ++i) {
            const double gain = numbers::gain(*layer, i), shift = numbers::shift(*layer, i);
            const interval n = box.n(i), remainder = box.remainder(i);
            const double n_error = numbers::error(n.magnitude(), box.c.size, box.s.high);
            const double size = times(absolute(gain), n.magnitude() + n_error) + absolute(shift);
            if (size > ceiling<scalar>) return false;
            known.errors[i] = times(absolute(gain), n_error) + sum_error<scalar>(1, size);

            const auto finished = [&](interval part, double slack) {
                const interval product = scaled(part, gain);
                return widened({product.low + shift, product.high + shift},
                               sum_error<scalar>(1, size) + own_slack(size) + slack);
            };
            interval offsets = z[i] = finished(overlap(widened(n, n_error), numbers::limits), 0);
            const bool is_nearly_linear = remainder.width() < n.width();
            if (is_nearly_linear) {
                const double start =
                    known.n0[i] - times(box.s0, x[i].middle() - mean - times(known.n0[i], stretch));
                const double slack = own_slack(times(2 * row_sum * absolute(gain), box.s0 * box.c.size));
                offsets = finished(widened({start + remainder.low, start + remainder.high}, n_error), slack);
            }
            known.gains[i] = is_nearly_linear ? gain : 0;
            known.offsets[i][0] = offsets.low;
            known.offsets[i][1] = offsets.high;
        }
        return true;
    }

    /// A change in n is s·(dc − n·mean(n·dc)), for some s and n within their ranges. It gets only its range.
    constexpr void relax_change(change kind, const interval* x, const constraints& values, const interval* dx,
                                interval* dz, constraints& known) const {
        const normalised_box<width> box{x, numbers::epsilon(*layer)};
        const centred_box<width> dc{dx};
        interval stretch{0, 0};
        for (std::size_t i = 0; i < width; ++i) {
            const interval term = product_of(box.n(i), dc[i]);
            stretch = {stretch.low + term.low / width, stretch.high + term.high / width};
        }
        known = {};
        for (std::size_t i = 0; i < width; ++i) {
            const interval along = product_of(box.n(i), stretch);
            const interval rest =
                widened({dc[i].low - along.high, dc[i].high - along.low}, times(width, dc.slack));
            const interval exact = scaled(product_of(rest, box.s), numbers::gain(*layer, i));
            const double error = added_by(kind, values.errors[i]);
            dz[i] = widened(exact, error + own_slack(exact.magnitude() + error));
            known.offsets[i][0] = dz[i].low;
            known.offsets[i][1] = dz[i].high;
        }
    }

    /// J is symmetric, so the coefficients go through it as a change does.
    static constexpr double substitute(const constraints& known, const auto& after,
                                       dense_coefficients<width>& before) {
        double offset = 0;
        double total = 0;
        double stretch = 0;
        before.set_zero();
        for (std::size_t u = after.first; u < after.last; ++u) {
            offset += FOREGONE_UNFUSED(after.cells[u] * known.offsets[u][after.cells[u] < 0]);
            total += before.cells[u] = FOREGONE_UNFUSED(after.cells[u] * known.gains[u]);
            stretch += FOREGONE_UNFUSED(before.cells[u] * known.n0[u]);
        }
        for (std::size_t u = 0; u < width; ++u)
            before.cells[u] = FOREGONE_UNFUSED(
                known.s0 * (before.cells[u] - (total + FOREGONE_UNFUSED(known.n0[u] * stretch)) / width));
        return offset;
    }

private:
    /// The sizes in a row of J / s add up to no more: 1 for δ, 1 for its mean, and |n|·mean|n| for the rest.
    static constexpr double row_sum = 3 + normalised_box<width>::largest;
};

} // namespace foregone::proving
