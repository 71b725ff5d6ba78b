#pragma once

/// A linear bound with free parameters, which gradient ascent makes as high as it can, as in α,β-CROWN.
///
/// - Each side of an unstable unit has two lines that hold, and so every *mix* of them holds (α).
/// - A unit whose range was cut to z ≥ low adds a *multiplier* times low − z, which is never positive (β).
///
/// Any values of these give a bound that holds. One round of the ascent is:
///
/// 1. `bound`: back-substitution, which notes the coefficient of every value on its way;
/// 2. `follow`: from the corner where that is lowest, forwards along the lines that it used;
/// 3. `ascend`: those values and coefficients are the gradient of every parameter.
///
/// The values of all relaxations are numbered in one row, the inputs first. What is bounded is any weighted
/// sum of them. The state of the graph is only read: the ranges and lines of units that can be cut are here.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/propagate/relaxed_graph.hpp>
#include <foregone/prove/relax/bounding_lines.hpp>

#include <cstddef>

namespace foregone::proving {

/// It ascends by AdaMax, which squares nothing and so cannot overflow.
struct tuned_parameter {
    double value = 0;
    double momentum = 0;
    double steepest = 0;

    constexpr void ascend(double slope, double rate, double most) {
        momentum = times(0.75, momentum) + times(0.25, slope);
        steepest = larger(times(0.875, steepest), absolute(slope));
        if (steepest > tiny) value = interval{0, most}.nearest_to(value + times(rate, momentum / steepest));
    }
};

template <class Relaxed>
struct dual_bound {
    static constexpr std::size_t inputs = Relaxed::inputs, size = Relaxed::value_count;
    using graph_state = typename Relaxed::state;

    /// The output of a relaxation that `has_choices`.
    struct unit {
        std::size_t source;
        interval range; ///< of its source
        line_choices choices;
        tuned_parameter mixes[2];
        tuned_parameter multipliers[2]; ///< of the low and the high end
        double multiplier_rates[2];     ///< zero for an end that is no cut
        bool is_exact;                  ///< Its first range cannot be narrowed.

        [[nodiscard]] constexpr line side(bool is_above) const {
            const line& usual = choices.usual.sides[is_above];
            const double mix = mixes[is_above].value;
            if (mix == 0) return usual;
            const line& other = choices.other.sides[is_above];
            return {times(1 - mix, usual.slope) + times(mix, other.slope),
                    times(1 - mix, usual.offset) + times(mix, other.offset)};
        }
    };

    double weights[size]; ///< of what is bounded
    std::size_t end;      ///< The weights from here on are zero.
    double coefficients[size];
    double values[size];
    double means[size]; ///< Corners jump about, and their mean nears where the relaxed model is lowest.
    bool is_unread[size];
    unit units[size - inputs];

    [[nodiscard]] constexpr unit& operator[](std::size_t value) { return units[value - inputs]; }

    /// Takes the ranges of a box that has been propagated.
    constexpr void begin(const Relaxed& graph, const graph_state& at) {
        for (bool& each : is_unread) each = false;
        graph.for_each(at, [&]<class Node>(const Node& node, const auto& own) {
            if constexpr (Node::has_choices)
                for (std::size_t u = 0; u < Node::outputs; ++u) {
                    const interval range = own.input_ranges()[u];
                    unit& made = (*this)[Node::start + u] = {};
                    made.source = Node::source_starts[0] + u;
                    made.range = range;
                    made.choices = node.relaxation.choices(u, range);
                    made.is_exact = decltype(node.before)::has_exact_intervals;
                    is_unread[made.source] = Node::continues_layer && node.relaxation.is_constant(u, range);
                }
        });
    }

    constexpr void set_range(const Relaxed& graph, const graph_state& at, std::size_t value, interval range) {
        (*this)[value].range = range;
        graph.for_each(at, [&]<class Node>(const Node& node, const auto& /*own*/) {
            if constexpr (Node::has_choices)
                if (value - Node::start < Node::outputs)
                    (*this)[value].choices = node.relaxation.choices(value - Node::start, range);
        });
    }

    constexpr void clear_weights() {
        for (double& each : weights) each = 0;
        end = 0;
    }
    constexpr void add_weight(std::size_t value, double weight) {
        weights[value] += weight;
        end = larger(end, value + 1);
    }

    /// What back-substitution adds to, and tells of each relaxation that it meets.
    struct tracing_bound : linear_bound<inputs> {
        dual_bound* dual;

        constexpr void meet(std::size_t start, auto& met, const interval* ranges) {
            for (std::size_t u = 0; u < met.last; ++u) {
                if (const double weight = dual->weights[start + u]; weight != 0) {
                    met.cells[u] += weight;
                    this->offset -= own_slack(times(absolute(weight), ranges[u].magnitude()));
                }
                dual->coefficients[start + u] = met.cells[u];
            }
        }

        /// In place of the relaxation's own, if it `has_choices`.
        constexpr void substitute(std::size_t start, auto& met) {
            for (std::size_t u = 0; u < met.last; ++u) {
                const unit& each = (*dual)[start + u];
                const double coefficient = met.cells[u];
                const line side = each.side(coefficient < 0);
                this->offset += times(coefficient, side.offset);
                met.cells[u] = times(coefficient, side.slope);
                const double low = each.multipliers[0].value, high = each.multipliers[1].value;
                if (low + high == 0) continue;
                met.cells[u] += high - low;
                this->offset += times(low, each.range.low) - times(high, each.range.high) -
                                own_slack(times(low + high, 2 * each.range.magnitude()));
            }
        }
    };

    /// It holds wherever every unit is within its range.
    constexpr linear_bound<inputs> bound(const Relaxed& graph, const graph_state& at) {
        dense_coefficients<Relaxed::outputs> none{};
        tracing_bound found{{}, this};
        graph.back_substitute(at, plus<Relaxed::signal>(empty_expression{}, none), found);
        return found;
    }

    /// The inputs among the `values` must have been set.
    constexpr void follow(const Relaxed& graph, const graph_state& at) {
        graph.for_each(at, [&]<class Node>(const Node& node, const auto& own) {
            for (std::size_t u = 0; u < Node::outputs && Node::start < end; ++u)
                if (!is_unread[Node::start + u])
                    values[Node::start + u] = interval{-ceiling<double>, ceiling<double>}.nearest_to(
                        value_of(node, own.constraints, u, coefficients[Node::start + u] < 0));
        });
    }

    /// Takes the values into a running mean of about so many rounds.
    constexpr void average(int rounds) {
        for (std::size_t value = 0; value < end; ++value)
            means[value] += (values[value] - means[value]) / rounds;
    }

    constexpr void ascend(double rate) {
        for (std::size_t value = inputs; value < end; ++value) {
            unit& each = (*this)[value];
            if (!each.choices.is_unstable && each.multiplier_rates[0] + each.multiplier_rates[1] == 0)
                continue;
            const double z = values[each.source];
            if (const double coefficient = coefficients[value];
                each.choices.is_unstable && coefficient != 0) {
                const bool is_above = coefficient < 0;
                const double rise =
                    each.choices.other.sides[is_above].at(z) - each.choices.usual.sides[is_above].at(z);
                each.mixes[is_above].ascend(is_above ? -rise : rise, rate, 1);
            }
            for (std::size_t side = 0; side < 2; ++side)
                if (each.multiplier_rates[side] > 0)
                    each.multipliers[side].ascend(side == 0 ? each.range.low - z : z - each.range.high,
                                                  times(rate, each.multiplier_rates[side]), ceiling<double>);
        }
    }

private:
    /// One output of a relaxation, on its constraint from above or from below.
    template <class Node>
    [[nodiscard]] constexpr double value_of(const Node& node, const auto& known, std::size_t u,
                                            bool is_above) {
        const double* const x = values + Node::source_starts[0];
        if constexpr (Node::has_choices) {
            return (*this)[Node::start + u].side(is_above).at(x[u]);
        } else if constexpr (Node::connects == connectivity::unitwise) {
            return known.lines[u].sides[is_above].at(x[u]);
        } else if constexpr (requires { node.relaxation.product_at(x, u); }) {
            return node.relaxation.product_at(x, u) + known.offsets[u][is_above];
        } else {
            const double sign = is_above ? -1 : 1;
            kernels::local<typename Node::template earlier<sparse_coefficients<Node::outputs>>> storage;
            typename Node::template earlier<sparse_coefficients<Node::outputs>>& before = storage;
            double sum = node.relaxation.substitute(known, lone_coefficient{u, sign}, before);
            if constexpr (Node::is_join)
                sum += weighted_sum(before.first, x) +
                       weighted_sum(before.second, values + Node::source_starts[1]);
            else
                sum += weighted_sum(before, x);
            return times(sign, sum);
        }
    }

    static constexpr double weighted_sum(const auto& factors, const double* x) {
        double sum = 0;
        for (std::size_t i = factors.first; i < factors.last; ++i)
            sum += FOREGONE_UNFUSED(factors.cells[i] * x[i]);
        return sum;
    }
};

} // namespace foregone::proving
