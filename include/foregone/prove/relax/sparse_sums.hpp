#pragma once

/// Weighted sums of a few inputs each: convolutions, additions and copies. The weights are read from the
/// layer, so shared ones stay shared, and nothing larger than a row is stored.
///
/// A term on padding is a constant. In float it is zero, and in int8 it joins the bias, which is exact.

#include <foregone/prove/relax/terms.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class Layer>
struct sparse_sums_relaxation : sparse_relaxation<Layer> {
    using base = sparse_relaxation<Layer>;
    using base::longest_sum_ratio;
    using base::outputs;
    using base::source;
    using base::terms;
    using sums = sums_of<Layer>;
    using scalar = typename sums::scalar;

    static constexpr bool is_padded = padded_layer<typename sums::layout>;

    /// The terms of a mean have one weight, which may take as long to work out as the sum does.
    static constexpr bool is_mean = has_form<Layer, forms::means>;
    static constexpr std::size_t weight_count = terms * sums::filters;
    static constexpr steps window_cost = windowed_layer<typename sums::layout> ? 20 : 0; ///< of each `source`
    static constexpr steps unit_cost = 80 + (45 + (is_padded ? 2 : 1) * window_cost) * terms;
    static constexpr steps relax_cost = unit_cost * steps{outputs};
    static constexpr steps substitution_cost = (5 + (22 + window_cost) * terms) * outputs;

    struct constraints {
        double offsets[outputs][2]; ///< The least and the greatest z − Σ weight·x.
        double errors[outputs];
    };

    const Layer* layer;
    double norm = terms <= most_values ? 0 : infinity; ///< `sum_error` does not hold for longer sums

    constexpr explicit sparse_sums_relaxation(const Layer& given) : layer(&given) {
        for (std::size_t filter = 0; filter < sums::filters; ++filter) {
            double sum = is_below(ceiling<scalar>, sums::bias(given, filter)) ? 0 : infinity;
            for (std::size_t k = 0; k < (is_mean ? 1 : terms) && sum < infinity; ++k) {
                const double weight = sums::weight(given, k, filter);
                sum = is_below(ceiling<scalar>, weight) ? sum + absolute(weight) : infinity;
            }
            norm = larger(norm, is_mean ? sum * terms : sum);
        }
    }

    /// Rounding is monotonic, so each end of the range needs to allow only for the error at its own corner.
    constexpr bool relax(std::size_t u, const auto& x, interval* z, constraints& known) const {
        double bias = sums::bias(*layer, u % sums::filters);
        if constexpr (is_padded && std::is_integral_v<scalar>)
            for (std::size_t k = 0; k < terms; ++k)
                if (const std::size_t input = source(u, k); input >= Layer::inputs)
                    bias +=
                        sums::weight(*layer, k, u % sums::filters) * sums::pad(*layer, input - Layer::inputs);
        const auto [lowest, highest, largest] = corner_sums(u, x, bias);
        if (largest.size > ceiling<scalar>) return false;
        z[u] = {lowest.value - lowest.slack(), highest.value + highest.slack()};
        set_offsets(known, u, bias, largest.size, known.errors[u] = largest.error());
        return true;
    }

    constexpr void relax_change(std::size_t u, change kind, const auto& /*x*/, const constraints& values,
                                const auto& dx, interval* dz, constraints& known) const {
        const auto [lowest, highest, largest] = corner_sums(u, dx, 0);
        set_offsets(known, u, 0, largest.size, added_by(kind, values.errors[u]));
        dz[u] = {lowest.value + known.offsets[u][0], highest.value + known.offsets[u][1]};
    }

    constexpr double substitute(const constraints& known, const auto& after, auto& before) const {
        double offset = 0;
        before.set_zero();
        for (std::size_t u = after.first; u < after.last; ++u) {
            const double coefficient = after.cells[u];
            if (coefficient == 0) continue;
            offset += FOREGONE_UNFUSED(coefficient * known.offsets[u][coefficient < 0]);
            double weight = 0;
            for (std::size_t k = 0; k < terms; ++k) {
                if (!is_mean || k == 0) weight = sums::weight(*layer, k, u % sums::filters);
                if (const std::size_t input = source(u, k); !is_padded || input < Layer::inputs)
                    before.add(input, FOREGONE_UNFUSED(coefficient * weight));
            }
        }
        return offset;
    }

private:
    /// One unit's sum at one point. A term that is zero rounds nothing, and neither does a lone ±x.
    struct rounded_sum {
        double value;
        double size;
        std::size_t live_terms = 0;
        bool is_exact = size == 0;

        constexpr void add(double weight, double x) {
            if (weight == 0 || x == 0) return;
            const double product = FOREGONE_UNFUSED(weight * x);
            value += product;
            size += product < 0 ? -product : product;
            is_exact = ++live_terms == 1 && is_exact && (weight == 1 || weight == -1);
        }
        [[nodiscard]] constexpr double error() const {
            return is_exact ? 0 : sum_error<scalar>(live_terms, size);
        }
        [[nodiscard]] constexpr double slack() const {
            return is_exact ? 0 : error() + times(longest_sum_ratio, own_slack(size));
        }
    };

    /// Where the sum is least, where it is greatest, and where every term is largest in size.
    struct corners {
        rounded_sum lowest, highest, largest;
    };

    [[nodiscard]] constexpr corners corner_sums(std::size_t u, const auto& x, double bias) const {
        const rounded_sum start{bias, absolute(bias)};
        corners found{start, start, start};
        double weight = 0;
        for (std::size_t k = 0; k < terms; ++k) {
            if (!is_mean || k == 0) weight = sums::weight(*layer, k, u % sums::filters);
            const std::size_t input = source(u, k);
            if (is_padded && input >= Layer::inputs) continue;
            const interval range = x[input];
            found.lowest.add(weight, weight < 0 ? range.high : range.low);
            found.highest.add(weight, weight < 0 ? range.low : range.high);
            found.largest.add(weight, range.magnitude());
        }
        return found;
    }

    static constexpr void set_offsets(constraints& known, std::size_t u, double bias, double size,
                                      double error) {
        const double slack = error + times(longest_sum_ratio, own_slack(size + error));
        known.offsets[u][0] = bias - slack;
        known.offsets[u][1] = bias + slack;
    }
};

} // namespace foregone::proving
