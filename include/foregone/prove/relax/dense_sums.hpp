#pragma once

#include <foregone/kernels/plain.hpp>
#include <foregone/layers/dense.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/prove/rules.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// z = x·W + b in real arithmetic, give or take an error for each unit. Its two matrices are dense layers in
/// `double`, so that its products run in the library's kernels, both in the compiler and natively.
template <std::size_t Inputs, std::size_t Units>
struct affine_map {
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t outputs = Units;
    static constexpr bool mixes = true;
    static constexpr std::size_t weight_count = Inputs * Units; ///< all are stored, however few the layer has
    static constexpr std::size_t pull_cost = 3 * (Inputs + Units) + Inputs * Units / 2;
    static constexpr std::size_t relax_cost = 25 * Inputs + 60 * Units + 3 * Inputs * Units;

    struct relaxation {
        double offsets[Units][2]; ///< The least and the greatest z − x·W.
        double errors[Units];
    };

    dense_layer<double, Inputs, Units, linear> sizes; ///< |W|
    dense_layer<double, Units, Inputs, linear> transposed;
    row<Units> bias{};
    double gain = 0;

    /// `parameter(Inputs, unit)` is the bias.
    constexpr affine_map(const auto& parameter, double limit) {
        for (std::size_t u = 0; u < Units; ++u) {
            double sum = 0;
            for (std::size_t i = 0; i <= Inputs; ++i) {
                const double value = parameter(i, u);
                if (!is_below(limit, value)) {
                    gain = infinity;
                    return;
                }
                if (i == Inputs) {
                    bias.cells[u] = value;
                } else {
                    transposed.parameters.rows[u].cells[i] = value;
                    sum += sizes.parameters.rows[i].cells[u] = value < 0 ? -value : value;
                }
            }
            gain = larger(gain, sum);
        }
    }

    constexpr double pull(const relaxation& relaxed, const row<Units>& after, row<Inputs>& before) const {
        double offset = 0;
        for (std::size_t u = 0; u < Units; ++u)
            offset += FOREGONE_UNFUSED(after.cells[u] * relaxed.offsets[u][after.cells[u] < 0]);
        multiply(transposed, after, before);
        return offset;
    }

    /// `pull` for a weight of `sign` on one unit, where the product is a row of the matrix.
    constexpr double pull_unit(const relaxation& relaxed, std::size_t unit, double sign,
                               row<Inputs>& before) const {
        const auto& column = transposed.parameters.rows[unit].cells;
        for (std::size_t i = 0; i < Inputs; ++i) before.cells[i] = sign * column[i];
        return sign * relaxed.offsets[unit][sign < 0];
    }

    constexpr void relax_change(const interval* /*x*/, const relaxation& values, const interval* dx,
                                interval* dz, relaxation& relaxed, bool rounded) const {
        spread(dx, dz, relaxed, {}, [&](std::size_t u, double) { return rounded ? values.errors[u] : 0; });
    }

    /// Interval arithmetic. `error_of(unit, size)` is told the total size of the unit's terms, and the
    /// largest such size is returned.
    constexpr double spread(const interval* x, interval* z, relaxation& relaxed, const row<Units>& shift,
                            const auto& error_of) const {
        row<Inputs> middles[1];
        row<Inputs> radii;
        row<Inputs> magnitudes;
        for (std::size_t i = 0; i < Inputs; ++i) {
            middles[0].cells[i] = (x[i].low + x[i].high) / 2;
            radii.cells[i] = (x[i].high - x[i].low) / 2;
            magnitudes.cells[i] = x[i].magnitude();
        }
        row<Units> centre[1];
        row<Units> reach;
        row<Units> total;
        kernels::plain::input_gradient<Units, Inputs>(middles, transposed.parameters.rows, centre, 1);
        multiply(sizes, radii, reach);
        multiply(sizes, magnitudes, total);
        double largest = 0;
        for (std::size_t u = 0; u < Units; ++u) {
            const double size = total.cells[u] + absolute(shift.cells[u]);
            const double error = relaxed.errors[u] = error_of(u, size);
            const double slack = error + own_slack(size + error);
            const double low = relaxed.offsets[u][0] = shift.cells[u] - slack;
            const double high = relaxed.offsets[u][1] = shift.cells[u] + slack;
            z[u] = {centre[0].cells[u] - reach.cells[u] + low, centre[0].cells[u] + reach.cells[u] + high};
            largest = larger(largest, size);
        }
        return largest;
    }

    static constexpr void multiply(const auto& layer, const auto& x, auto& z) {
        const row_view<const typename std::remove_cvref_t<decltype(x)>::value_type> from[1] = {{x.cells}};
        const row_view<typename std::remove_cvref_t<decltype(z)>::value_type> to[1] = {{z.cells}};
        layer.forward(from, to, 1);
    }
};

/// A layer that has a `layer_rule`, without its activation.
template <class Layer>
struct affine_stage : affine_map<Layer::inputs, Layer::outputs> {
    using map = affine_map<Layer::inputs, Layer::outputs>;
    using scalar = typename Layer::scalar;

    /// Few enough units to run the layer twice for each.
    static constexpr bool narrow = Layer::outputs <= 4;
    static constexpr std::size_t relax_cost =
        map::relax_cost + (narrow ? 12 * Layer::inputs * Layer::outputs : 0);

    const Layer* layer;

    constexpr explicit affine_stage(const Layer& source)
        : map(
              [&](std::size_t i, std::size_t u) {
                  using rule = layer_rule<Layer>;
                  return static_cast<double>(i < Layer::inputs ? rule::weight(source, i, u)
                                                               : rule::bias(source, u));
              },
              ceiling<scalar>),
          layer(&source) {}

    /// An input that is always zero adds nothing, and rounds nothing.
    constexpr bool relax(const interval* x, interval* z, typename map::relaxation& relaxed,
                         bool sharp) const {
        std::size_t live = 0;
        for (std::size_t i = 0; i < Layer::inputs; ++i) live += x[i].low != 0 || x[i].high != 0;
        const auto error_of = [&](std::size_t, double size) { return sum_error<scalar>(live, size); };
        if (this->spread(x, z, relaxed, this->bias, error_of) > ceiling<scalar>) return false;
        if constexpr (narrow)
            for (std::size_t u = 0; sharp && u < Layer::outputs; ++u)
                z[u] = {extreme(x, u, -1), extreme(x, u, 1)};
        return true;
    }

private:
    /// Rounded sums and products are monotonic, so a unit has its extremes at corners. Running the layer
    /// there leaves no slack, which proves limits that are just met.
    constexpr double extreme(const interval* x, std::size_t unit, double sign) const {
        const auto& column = this->transposed.parameters.rows[unit].cells;
        vector<scalar, Layer::inputs> corner;
        vector<scalar, Layer::outputs> z;
        for (std::size_t i = 0; i < Layer::inputs; ++i)
            corner.cells[i] = static_cast<scalar>(sign * column[i] > 0 ? x[i].high : x[i].low);
        map::multiply(*layer, corner, z);
        return static_cast<double>(z.cells[unit]);
    }
};

} // namespace foregone::proving
