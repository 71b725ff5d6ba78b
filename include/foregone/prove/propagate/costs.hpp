#pragma once

/// What bound propagation takes, worked out from types alone. The default budgets and the limits of angle
/// brackets rest on this.

#include <foregone/prove/relax/relaxation.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

template <std::size_t Inputs>
struct input_costs {
    static constexpr std::size_t value_count = Inputs, weight_count = 0;
    static constexpr steps substitution_cost = 5 * Inputs, propagation_cost = 4 * Inputs, longest_piece = 0;

    /// Of a slope's share in the minimum and the scores.
    static constexpr steps slope_cost = 15;

    static constexpr steps sparse_cost(std::size_t span) {
        return (5 + slope_cost) * static_cast<steps>(smaller(span, Inputs));
    }
};

/// The weights that a relaxation copies or checks when it is made.
template <class Relaxation>
inline constexpr std::size_t weights_in = 0;
template <class Relaxation>
    requires requires { Relaxation::weight_count; }
inline constexpr std::size_t weights_in<Relaxation> = Relaxation::weight_count;

/// The totals up to one relaxation. They count other branches too, which back-substitution may skip.
template <class Before, class Relaxation>
struct graph_costs {
    static constexpr std::size_t value_count =
        Before::value_count + inner_values<Relaxation> + Relaxation::outputs;
    static constexpr std::size_t weight_count = Before::weight_count + weights_in<Relaxation>;
    static constexpr steps units = Relaxation::outputs, call_cost = 8, slope_cost = Before::slope_cost;

    /// Of substituting for `span` neighbouring outputs, in this relaxation alone.
    static constexpr steps own_sparse_cost(std::size_t span) {
        if constexpr (Relaxation::connects == connectivity::dense)
            return static_cast<steps>(3 * Relaxation::inputs * span);
        else
            return call_cost + Relaxation::substitution_cost *
                                   static_cast<steps>(span + (units_at_once<Relaxation> - 1)) / units;
    }

    /// The same all the way back, with the minimum and the scores.
    static constexpr steps sparse_cost(std::size_t span) {
        span = smaller(span, Relaxation::outputs);
        if constexpr (Relaxation::connects == connectivity::dense)
            return own_sparse_cost(span) + Before::substitution_cost + slope_cost * steps{Before::inputs};
        else if constexpr (Relaxation::connects == connectivity::sparse)
            return own_sparse_cost(span) + Before::sparse_cost(Relaxation::receptive_field(span));
        else
            return own_sparse_cost(span) + Before::sparse_cost(span);
    }

    /// Of a bound on all outputs, and of both bounds on one.
    static constexpr steps substitution_cost =
        Before::substitution_cost + call_cost + Relaxation::substitution_cost;
    static constexpr steps tightening_cost =
        Relaxation::connects == connectivity::unitwise ? 0 : 2 * (60 + sparse_cost(1));

    static constexpr steps propagation_cost =
        Before::propagation_cost + Relaxation::relax_cost + units * tightening_cost;

    /// The most work that no slice can end in.
    static constexpr steps longest_piece =
        larger(larger(Before::longest_piece, tightening_cost),
               Relaxation::relax_cost / (relaxes_by_unit<Relaxation> ? steps{relaxed_parts<Relaxation>} : 1));
};

} // namespace foregone::proving
