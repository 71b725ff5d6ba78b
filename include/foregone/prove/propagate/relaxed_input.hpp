#pragma once

#include <foregone/prove/propagate/costs.hpp>
#include <foregone/prove/propagate/linear_bound.hpp>
#include <foregone/prove/propagate/skip_connections.hpp>
#include <foregone/prove/propagate/tightening.hpp>

#include <cstddef>

namespace foregone::proving {

/// A bound that wants to hear of each relaxation on the way, as that of a `dual_bound` does.
template <class Bound>
concept traces = requires(const Bound& bound) { bound.dual; };

/// Where a `relaxed_graph` starts: signal 0.
template <std::size_t Inputs>
struct relaxed_input : input_costs<Inputs> {
    static constexpr std::size_t inputs = Inputs, outputs = Inputs, signal = 0;
    static constexpr bool is_unitwise = true, has_exact_intervals = true;
    static constexpr double norm = 1;

    template <std::size_t>
    static constexpr std::size_t width_of = Inputs;
    template <std::size_t>
    static constexpr std::size_t start_of = 0;

    struct state {
        interval ranges[Inputs];

        template <std::size_t>
        [[nodiscard]] constexpr const interval* ranges_of() const {
            return ranges;
        }
    };

    constexpr explicit relaxed_input(const auto& /*part_for*/) {}

    static constexpr void restart(state& /*at*/) {}
    static constexpr void for_each(const state& /*at*/, const auto& /*visit*/) {}

    static constexpr bool propagate(state& at, subdomain<Inputs>& domain, const auto&, const auto&, steps&) {
        for (std::size_t i = 0; i < Inputs; ++i) at.ranges[i] = domain.region[i];
        return true;
    }

    template <class Coefficients, class Bound>
    static constexpr void
    back_substitute(const state& at, const linear_expression<0, Coefficients>& expression, Bound& bound) {
        if constexpr (traces<Bound>) bound.meet(0, expression.coefficients, at.ranges);
        const Coefficients& slopes = expression.coefficients;
        for (std::size_t i = slopes.first; i < slopes.last; ++i) bound.slopes.cells[i] = slopes.cells[i];
        if constexpr (Coefficients::is_sparse) {
            bound.first = slopes.first;
            bound.last = slopes.last;
            bound.sparse_work += relaxed_input::sparse_cost(slopes.last - slopes.first);
        }
    }
};

} // namespace foregone::proving
