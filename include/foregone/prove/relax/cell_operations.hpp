#pragma once

/// The constraints for each operation of a `cell_program` that reads one or two others.

#include <foregone/prove/relax/activation.hpp>
#include <foregone/prove/relax/cell_program.hpp>
#include <foregone/prove/relax/product.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// The numbers of a recurrent layer, and how its code rounds. The terms of a sum are the channels, and then
/// the units of the hidden state; `reads` is as in a `cell_program`.
template <class Layer>
struct recurrence_of {
    using layout = Layer;
    using scalar = typename Layer::scalar;
    static constexpr std::size_t channels = Layer::input_shape::channels;
    static constexpr std::size_t skipped =
        Layer::cell::needs_only_sum ? 0 : 1; ///< the first bias, between the weights

    static constexpr double largest_sum = ceiling<scalar>;
    static constexpr double hidden_error = 0, clip_error = 0;

    /// In `float` the gates are rational functions within 6·10⁻⁷, which is 5 ulps of 1.
    static constexpr double gate_error = 16 * ulp<scalar>;

    static constexpr double weight(const Layer& layer, std::size_t term, std::size_t sum) {
        return static_cast<double>(layer.parameters.rows[term < channels ? term : term + skipped].cells[sum]);
    }
    static constexpr double bias(const Layer& layer, std::size_t reads, std::size_t sum) {
        return static_cast<double>(
            layer.parameters.rows[reads == 1 ? channels : Layer::terms + skipped].cells[sum]);
    }
    static constexpr double sum_rounding(std::size_t terms, double size) {
        return sum_error<scalar>(terms, size);
    }
    static constexpr double product_rounding(double size) { return sum_error<scalar>(0, size); }
};

/// A value within a recurrent layer: its range, and its constraints.
struct bounded_value {
    interval range;
    bounding_planes planes;
};

template <class Layer>
struct cell_operations {
    using numbers = recurrence_of<Layer>;
    using scalar = typename numbers::scalar;
    using kind = cell_program::kind;

    /// Of the values `left` and `right`, among these `ranges`.
    static constexpr bounded_value relax(kind does, std::size_t left, std::size_t right,
                                         const interval* ranges) {
        if (does == kind::times) {
            const product_term term{{left, right}};
            const interval exact = term.range(ranges);
            const double error = numbers::product_rounding(exact.magnitude());
            return {widened(exact, error + own_slack(exact.magnitude())), term.planes(ranges, error, 1)};
        }
        if (does > kind::times)
            return with_curve(does, [&]<class Rule>(Rule, double error) {
                const convex_pieces<Rule> arcs(ranges[left]);
                bounded_value found{
                    overlap(widened(arcs.values, error + own_slack(arcs.values.magnitude())), Rule::limits),
                    bounding_planes::of(arcs.lines(error), left, left)};
                found.planes.error = error;
                return found;
            });
        const double size = linear(does, left, right, ranges, 0).range.magnitude();
        const double error = does == kind::state    ? 0
                             : does == kind::hidden ? numbers::hidden_error
                                                    : sum_error<scalar>(0, size);
        return linear(does, left, right, ranges, error);
    }

    /// Of a change in them. `added` is what this operation adds to it.
    static constexpr bounded_value relax_change(kind does, std::size_t left, std::size_t right,
                                                const interval* ranges, const interval* changes,
                                                double added) {
        if (does < kind::times) return linear(does, left, right, changes, added);
        if (does > kind::times)
            return with_curve(does, [&]<class Rule>(Rule, double /*error*/) {
                const interval slopes = widened(convex_pieces<Rule>(ranges[left]).slopes, own_slack(1));
                const bounding_lines lines = bounding_lines::of_product(slopes, changes[left], added);
                return bounded_value{lines.over(changes[left]), bounding_planes::of(lines, left, left)};
            });
        bounded_value found{};
        found.planes = product_term{{left, right}}.change_planes(ranges, changes, found.range, added, 1);
        return found;
    }

    /// (1 − gate)·a + gate·b is linear in the gate, and between 0 and 1 it rises with a and b.
    static constexpr interval blend(interval a, interval gate, interval b, double error) {
        if (gate.low < 0 || gate.high > 1) return anything;
        const auto at = [&](double share) {
            return interval{times(1 - share, a.low) + times(share, b.low),
                            times(1 - share, a.high) + times(share, b.high)};
        };
        return widened(hull(at(gate.low), at(gate.high)),
                       error + own_slack(a.magnitude() + b.magnitude() + error));
    }

private:
    /// A sum, a difference, or a copy of the left value.
    static constexpr bounded_value linear(kind does, std::size_t left, std::size_t right,
                                          const interval* ranges, double error) {
        const double sign = does == kind::add ? 1 : does == kind::subtract ? -1 : 0;
        const interval other = scaled(ranges[right], sign);
        const double gap = error + own_slack(ranges[left].magnitude() + other.magnitude() + error);
        bounded_value found{widened({ranges[left].low + other.low, ranges[left].high + other.high}, gap),
                            bounding_planes::parallel(1, left, sign, right, 0, gap)};
        found.planes.error = error;
        return found;
    }

    /// `use(rule, error of the code)`.
    static constexpr bounded_value with_curve(kind does, const auto& use) {
        if constexpr (constexpr double limit = Layer::cell::limit; limit > 0)
            if (does == kind::clip)
                return use(activation_rule<clip<-limit, limit>,
                                           std::conditional_t<std::is_integral_v<scalar>, double, scalar>>{},
                           numbers::clip_error);
        if (does == kind::tanh) return use(activation_rule<tanh, double>{}, numbers::gate_error);
        return use(activation_rule<sigmoid, double>{}, numbers::gate_error);
    }
};

} // namespace foregone::proving
