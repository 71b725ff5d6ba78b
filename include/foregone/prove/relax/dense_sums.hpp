#pragma once

/// Fully connected weighted sums: z = x·W + b in real arithmetic, give or take an error for each unit.
///
/// W is copied to `double`, so that the products run in the library's kernels, both in the compiler and
/// natively.

#include <foregone/kernels/chosen_rows.hpp>
#include <foregone/kernels/dense.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/prove/local_row.hpp>
#include <foregone/prove/relax/coefficients.hpp>
#include <foregone/prove/relax/terms.hpp>
#include <foregone/prove/rounding.hpp>

#include <concepts>
#include <cstddef>

namespace foregone::proving {

template <class Layer>
struct dense_sums_relaxation {
    using sums = sums_of<Layer>;
    using scalar = typename sums::scalar;

    static constexpr connectivity connects = connectivity::dense;
    static constexpr std::size_t inputs = Layer::inputs, outputs = Layer::outputs;
    static constexpr std::size_t weight_count = inputs * outputs;

    /// It rounds, and has few enough units to be run twice for each.
    static constexpr bool runs_corners = std::floating_point<scalar> && outputs <= 4;
    static constexpr steps substitution_cost = 3 * (inputs + outputs) + weight_count / 2;
    static constexpr steps relax_cost = 25 * inputs + 60 * outputs + (runs_corners ? 15 : 3) * weight_count;

    struct constraints {
        double offsets[outputs][2]; ///< The least and the greatest z − x·W.
        double errors[outputs];
    };

    const Layer* layer;
    matrix<double, inputs + 1, outputs> sizes{}; ///< |W|, and the row of zeros that kernels take as a bias
    matrix<double, outputs + 1, inputs> transposed{}; ///< Wᵀ, likewise
    row<outputs> bias{};
    double norm = 0;

    constexpr explicit dense_sums_relaxation(const Layer& source) : layer(&source) {
        for (std::size_t u = 0; u < outputs; ++u) {
            const std::size_t filter = u % sums::filters;
            double sum = 0;
            for (std::size_t i = 0; i <= inputs; ++i) {
                const double value =
                    i < inputs ? sums::weight(source, i, filter) : sums::bias(source, filter);
                if (!is_below(ceiling<scalar>, value)) {
                    norm = infinity;
                    return;
                }
                if (i == inputs) {
                    bias.cells[u] = value;
                } else {
                    transposed.rows[u].cells[i] = value;
                    sum += sizes.rows[i].cells[u] = value < 0 ? -value : value;
                }
            }
            norm = larger(norm, sum);
        }
    }

    /// An input that is always zero adds nothing, and rounds nothing.
    constexpr bool relax(const interval* x, interval* z, constraints& known) const {
        std::size_t live = 0;
        for (std::size_t i = 0; i < inputs; ++i) live += x[i].low != 0 || x[i].high != 0;
        const auto error_of = [&](std::size_t, double size) { return sum_error<scalar>(live, size); };
        return interval_product(x, z, known, bias, error_of) <= ceiling<scalar>;
    }

    /// Rounded sums and products are monotonic, so a unit has its extremes at corners. Running the layer
    /// there leaves no slack, which proves limits that are just met.
    constexpr void exact_ranges(const interval* x, interval* z) const
        requires runs_corners
    {
        for (std::size_t u = 0; u < outputs; ++u) z[u] = {at_corner(x, u, -1), at_corner(x, u, 1)};
    }

    constexpr void relax_change(change kind, const interval* /*x*/, const constraints& values,
                                const interval* dx, interval* dz, constraints& known) const {
        interval_product(dx, dz, known, {},
                         [&](std::size_t u, double) { return added_by(kind, values.errors[u]); });
    }

    template <class After>
    constexpr double substitute(const constraints& known, const After& after,
                                dense_coefficients<inputs>& before) const {
        double offset = 0;
        for (std::size_t u = after.first; u < after.last; ++u)
            offset += FOREGONE_UNFUSED(after.cells[u] * known.offsets[u][after.cells[u] < 0]);
        if constexpr (After::is_sparse)
            add_rows(after, before.cells);
        else
            multiply(after.cells, transposed, before.cells);
        return offset;
    }

    /// x·W for one unit.
    [[nodiscard]] constexpr double product_at(const double* x, std::size_t unit) const {
        return kernels::row_product(x, transposed.rows[unit].cells);
    }

private:
    template <std::size_t Rows, std::size_t Columns>
    static constexpr void multiply(const double (&x)[Rows], const auto& weights, double (&z)[Columns]) {
        if constexpr (Rows > 16 && Columns > 1)
            if (!__builtin_is_constant_evaluated()) return kernels::add_chosen_rows(x, weights.rows, z);
        const row_view<const double> from[1] = {{x}};
        const row_view<double> to[1] = {{z}};
        kernels::affine<Rows, Columns>(from, weights.rows, to, 1);
    }

    /// The product with Wᵀ, from only the rows that have a coefficient. A unit's own bound starts with ±1
    /// times one row, which is exact, and so needs no guard against fusing.
    constexpr void add_rows(const auto& after, double (&sum)[inputs]) const {
        if (after.last == after.first + 1 && absolute(after.cells[after.first]) == 1) {
            const double sign = after.cells[after.first];
            const auto& weights = transposed.rows[after.first].cells;
            for (std::size_t i = 0; i < inputs; ++i) sum[i] = sign * weights[i];
            return;
        }
        for (double& each : sum) each = 0;
        for (std::size_t u = after.first; u < after.last; ++u)
            for (std::size_t i = 0; i < inputs; ++i)
                sum[i] += FOREGONE_UNFUSED(after.cells[u] * transposed.rows[u].cells[i]);
    }

    /// z = x·W + shift in interval arithmetic, by middles and radii. `error_of(unit, size)` is told the total
    /// size of the unit's terms, and the largest such size is returned.
    constexpr double interval_product(const interval* x, interval* z, constraints& known,
                                      const row<outputs>& shift, const auto& error_of) const {
        struct rows {
            double middles[inputs], radii[inputs], magnitudes[inputs];
            double reach[outputs], total[outputs];
        };
        kernels::local<rows> storage;
        auto& [middles, radii, magnitudes, reach, total] = static_cast<rows&>(storage);
        for (std::size_t i = 0; i < inputs; ++i) {
            middles[i] = (x[i].low + x[i].high) / 2;
            radii[i] = (x[i].high - x[i].low) / 2;
            magnitudes[i] = x[i].magnitude();
        }
        multiply(radii, sizes, reach);
        multiply(magnitudes, sizes, total);
        double largest = 0;
        for (std::size_t u = 0; u < outputs; ++u) {
            const double size = total[u] + absolute(shift.cells[u]);
            const double error = known.errors[u] = error_of(u, size);
            const double slack = error + own_slack(size + error);
            const double low = known.offsets[u][0] = shift.cells[u] - slack;
            const double high = known.offsets[u][1] = shift.cells[u] + slack;
            const double centre = product_at(middles, u);
            z[u] = {centre - reach[u] + low, centre + reach[u] + high};
            largest = larger(largest, size);
        }
        return largest;
    }

    /// The unit's value where sign·z is greatest.
    constexpr double at_corner(const interval* x, std::size_t unit, double sign) const {
        const auto& weights = transposed.rows[unit].cells;
        local_row<scalar, inputs> corner;
        scalar z[outputs];
        for (std::size_t i = 0; i < inputs; ++i)
            corner.cells[i] = static_cast<scalar>(sign * weights[i] > 0 ? x[i].high : x[i].low);
        run_layer(*layer, corner.cells, z);
        return static_cast<double>(z[unit]);
    }
};

} // namespace foregone::proving
