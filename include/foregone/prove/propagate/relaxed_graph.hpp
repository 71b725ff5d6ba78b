#pragma once

/// Bound propagation by back-substitution, as in CROWN and DeepPoly.
///
/// A model is lowered to a list of relaxations, in running order. For one box of inputs, each in turn:
///
/// 1. *relaxes*: the ranges of its inputs give linear constraints, and first ranges for its outputs;
/// 2. *tightens* those ranges, unless it is unit-wise. It takes one output, substitutes the constraints for
///    it, then theirs for what that leaves, and so on back to the model's inputs. The result is a linear
///    bound, in which paths that cancel have cancelled, and whose minimum is at a corner of the box;
/// 3. adds to the *branching scores* of the inputs that move an unstable unit, one that is not linear over
///    its range.
///
/// After that, the same back-substitution bounds any weighted sum of the model's outputs.
///
/// The list is nested, `relaxed_graph<Before, …>`, and so is its state: a step back is then one member
/// access, which the compiler evaluates several times faster than an access to a tuple.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/propagate/costs.hpp>
#include <foregone/prove/propagate/linear_bound.hpp>
#include <foregone/prove/propagate/passes.hpp>
#include <foregone/prove/propagate/relaxed_input.hpp>
#include <foregone/prove/propagate/skip_connections.hpp>
#include <foregone/prove/propagate/tightening.hpp>
#include <foregone/prove/relax/coefficients.hpp>
#include <foregone/prove/relax/relaxation.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

/// Stands for the relaxation that reads a row, if that is not the next one.
struct no_reader {};

/// Sparse coefficients stay so until they meet a dense relaxation.
template <connectivity Connects, class Given, std::size_t Width, std::size_t... Second>
struct input_coefficients : std::conditional<Connects == connectivity::dense, dense_coefficients<Width>,
                                             typename Given::template resized<Width>> {};
template <connectivity Connects, class Given, std::size_t Width, std::size_t Second>
struct input_coefficients<Connects, Given, Width, Second>
    : std::type_identity<joined_coefficients<typename Given::template resized<Width>,
                                             typename Given::template resized<Second>>> {};

/// A list with one more relaxation, which reads the signals `From` and works on signal `Signal`. A layer
/// takes several, such as its sums and then its activation. Each later one reads `Signal` itself, so a
/// signal's number always means the last relaxation so far that has it.
template <class Before, class Relaxation, std::size_t Signal, std::size_t... From>
struct relaxed_graph : graph_costs<Before, Relaxation> {
    using costs = graph_costs<Before, Relaxation>;
    static constexpr connectivity connects = Relaxation::connects;
    static constexpr std::size_t inputs = Before::inputs, outputs = Relaxation::outputs, signal = Signal;
    static constexpr bool is_join = sizeof...(From) > 1;

    /// Until two units have met, each is free to take any value in its range.
    static constexpr bool is_unitwise = Before::is_unitwise && connects == connectivity::unitwise;
    static constexpr bool has_exact_intervals = Before::is_unitwise && !is_join;

    template <std::size_t Wanted>
    static constexpr std::size_t width_of = Wanted == Signal ? outputs : Before::template width_of<Wanted>;

    /// Where the outputs start, and those that it reads, in one row of all values.
    static constexpr std::size_t start = costs::value_count - outputs;
    template <std::size_t Wanted>
    static constexpr std::size_t start_of = Wanted == Signal ? start : Before::template start_of<Wanted>;
    static constexpr std::size_t source_starts[sizeof...(From)] = {Before::template start_of<From>...};

    static constexpr bool has_choices = requires(const Relaxation& each) { each.choices(0, interval{}); };
    static constexpr bool continues_layer = Before::signal == Signal; ///< Nothing else reads what it reads.

    /// The coefficients of what it reads.
    template <class Given>
    using earlier = typename input_coefficients<connects, Given, Before::template width_of<From>...>::type;

    struct state {
        typename Before::state before;
        typename Relaxation::constraints constraints;
        interval ranges[outputs];
        std::size_t relaxed_units;
        bool is_relaxed;
        std::size_t tightened_units;

        template <std::size_t Wanted>
        [[nodiscard]] constexpr const interval* ranges_of() const {
            if constexpr (Wanted == Signal)
                return ranges;
            else
                return before.template ranges_of<Wanted>();
        }

        [[nodiscard]] constexpr auto input_ranges() const {
            using view = std::conditional_t<is_join, joined_ranges<Relaxation::inputs>, const interval*>;
            return view{before.template ranges_of<From>()...};
        }
    };

    Before before;
    Relaxation relaxation;

    /// The most that back-substitution can multiply coefficients by; infinite if that is too much.
    double norm;

    /// `part_for` gives the part of the model that makes a signal.
    constexpr explicit relaxed_graph(const auto& part_for)
        : before(part_for), relaxation(part_for(std::integral_constant<std::size_t, Signal>{})),
          norm(before.norm <= ceiling<double> && relaxation.norm <= ceiling<double>
                   ? before.norm * larger<double>(1, relaxation.norm)
                   : infinity) {}

    static constexpr void restart(state& at) {
        Before::restart(at.before);
        at.relaxed_units = at.tightened_units = 0;
        at.is_relaxed = false;
    }

    /// `visit(list, state)` for each list that ends in a relaxation, in running order.
    constexpr void for_each(const state& at, const auto& visit) const {
        before.for_each(at.before, visit);
        visit(*this, at);
    }

    /// Works towards the ranges of every relaxation, and says whether it has them all, or has met overflow.
    template <class Pass>
    constexpr bool propagate(state& at, subdomain<inputs>& domain, const Pass& pass, const auto& reader,
                             steps& budget) const {
        if (!at.is_relaxed) {
            if (!before.propagate(at.before, domain, pass.before(), reader_of_before(), budget)) return false;
            if (!domain.overflow && !relax(at, domain.overflow, pass, budget)) return false;
            if constexpr (requires { relaxation.norm_within(at.constraints); })
                if (!domain.overflow) {
                    domain.norm *= larger<double>(1, relaxation.norm_within(at.constraints));
                    domain.overflow = domain.norm > ceiling<double>;
                }
            if (domain.overflow) return true;
            at.is_relaxed = true;
        }
        if constexpr (connects != connectivity::unitwise && !std::is_same_v<Pass, point_pass>)
            for (; at.tightened_units < outputs; ++at.tightened_units) {
                if (budget <= 0) return false;
                budget -= larger(costs::tightening_cost, tighten_next(at, domain, pass, reader));
            }
        return true;
    }

    /// Adds to `bound` a linear bound of `expression`, whose coefficients it uses up.
    template <class Expression, class Bound>
    constexpr void back_substitute(const state& at, const Expression& expression, Bound& bound) const {
        using given = std::remove_reference_t<decltype(expression.coefficients)>;
        if constexpr (Expression::signal == Signal && given::is_sparse)
            bound.sparse_work +=
                costs::own_sparse_cost(expression.coefficients.last - expression.coefficients.first);
        if constexpr (Expression::signal == Signal && traces<Bound>)
            bound.meet(start, expression.coefficients, at.ranges);

        if constexpr (Expression::signal != Signal) { // This is on another branch.
            before.back_substitute(at.before, expression, bound);
        } else if constexpr (connects == connectivity::unitwise) {
            if constexpr (traces<Bound> && has_choices)
                bound.substitute(start, expression.coefficients);
            else
                bound.offset += relaxation.substitute(at.constraints, expression.coefficients);
            before.back_substitute(at.before, plus<From...>(expression.rest, expression.coefficients), bound);
        } else {
            kernels::local<earlier<given>> storage;
            earlier<given>& read = storage;
            bound.offset += relaxation.substitute(at.constraints, expression.coefficients, read);
            before.back_substitute(at.before, plus<From...>(expression.rest, read), bound);
        }
    }

private:
    [[nodiscard]] constexpr decltype(auto) reader_of_before() const {
        if constexpr (((From == Before::signal) && ...))
            return (relaxation);
        else
            return no_reader{};
    }

    /// False if the budget ran out first.
    constexpr bool relax(state& at, bool& overflow, const auto& pass, steps& budget) const {
        const auto x = at.input_ranges();
        if constexpr (relaxes_by_unit<Relaxation>) {
            for (; at.relaxed_units < relaxed_parts<Relaxation> && !overflow; ++at.relaxed_units) {
                if (budget <= 0) return false;
                overflow = !pass.relax(relaxation, x, at, at.relaxed_units);
                if constexpr (inner_values<Relaxation> > 0)
                    budget -= Relaxation::cost_of(at.relaxed_units);
                else
                    budget -= relaxation.unit_cost;
            }
        } else {
            if (budget <= 0) return false;
            budget -= Relaxation::relax_cost;
            overflow = !pass.relax(relaxation, x, at);
        }
        for (std::size_t u = 0; u < outputs && !overflow; ++u)
            overflow = at.ranges[u].magnitude() > ceiling<double>;
        return true;
    }

    /// A maximum or a product knows its own unstable units. For sums, the activation that reads them does.
    template <class Pass>
    constexpr steps tighten_next(state& at, subdomain<inputs>& domain, const Pass& /*pass*/,
                                 const auto& reader) const {
        const std::size_t unit = at.tightened_units;
        if constexpr (requires { at.constraints.units[unit].is_unstable; })
            return at.constraints.units[unit].is_unstable
                       ? tighten(*this, at, domain, unit, unstable_unit_score)
                       : 0;
        else if constexpr (std::is_same_v<Pass, value_pass> &&
                           requires { reader.is_unstable(unit, interval{}); })
            return tighten_for(reader, *this, at, domain, unit);
        else
            return tighten(*this, at, domain, unit, other_unit_score);
    }
};

} // namespace foregone::proving
