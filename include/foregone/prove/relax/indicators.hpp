#pragma once

/// Inputs that pass through, and the indicators of categories. The search keeps the range of a category
/// between whole numbers, so an indicator is 0 outside it, 1 if it holds nothing else, and otherwise either.

#include <foregone/prove/relax/bounding_planes.hpp>

#include <cstddef>

namespace foregone::proving {

template <class Layer>
struct indicators_relaxation : planar_relaxation<Layer> {
    using constraints = typename planar_relaxation<Layer>::constraints;
    static constexpr std::size_t outputs = Layer::outputs;
    static constexpr steps unit_cost = 60;
    static constexpr steps relax_cost = unit_cost * steps{outputs};
    static constexpr steps substitution_cost = 14 * outputs;
    static constexpr double norm = 1;

    constexpr explicit indicators_relaxation(const auto& /*layer*/) {}

    static constexpr bool relax(std::size_t u, const auto& x, interval* z, constraints& known) {
        const interval from = x[Layer::source(u, 0)];
        const double own = Layer::category(u);
        const bool possible = from.low <= own && own <= from.high,
                   certain = possible && from.low == from.high;
        bound(u, from, {static_cast<double>(certain), static_cast<double>(possible)}, z, known);
        return true;
    }

    /// A category is held fixed while another input changes.
    static constexpr void relax_change(std::size_t u, change /*kind*/, const auto& /*x*/,
                                       const constraints& /*values*/, const auto& dx, interval* dz,
                                       constraints& known) {
        bound(u, dx[Layer::source(u, 0)], {0, 0}, dz, known);
    }

private:
    static constexpr void bound(std::size_t u, interval input, interval indicator, interval* z,
                                constraints& known) {
        const bool passes = Layer::category(u) < 0;
        z[u] = passes ? input : indicator;
        known.units[u] = bounding_planes::of(passes ? bounding_lines::padded({1, 0}, {1, 0}, input, 0)
                                                    : bounding_lines::constant(indicator),
                                             Layer::source(u, 0), Layer::source(u, 0));
    }
};

} // namespace foregone::proving
