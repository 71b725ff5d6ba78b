#pragma once

/// All that a search knows of a model: it can be run at a point, bounded over a box, and asked where to
/// split. Int8 models and differences have their own specialisations.

#include <foregone/model/front.hpp>
#include <foregone/model/network.hpp>
#include <foregone/prove/propagate/lowering.hpp>
#include <foregone/prove/propagate/relaxed_graph.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::proving {

/// Where a range is split: the end of the lower part, and the start of the upper.
struct split_point {
    double below;
    double above;
};

/// The parts share their middle, unless there is no `T` between the ends.
template <class T>
constexpr split_point halve(interval range) {
    const double middle = nearest<T>(range.middle());
    const bool is_inside = middle > range.low && middle < range.high;
    return is_inside ? split_point{middle, middle} : split_point{range.low, range.high};
}

/// The weights that take one output from another.
template <std::size_t Outputs>
constexpr row<Outputs> margin_of(std::size_t winner, std::size_t loser) {
    row<Outputs> weights{};
    weights.cells[winner] = 1;
    weights.cells[loser] = -1;
    return weights;
}

template <class Model>
struct bounded_model;

/// A model of scalar `T` that is one `relaxed_graph`.
template <class Model, class T, class Relaxed>
struct bounded_graph {
    using scalar = T;
    using relaxed = Relaxed;
    static constexpr std::size_t inputs = Model::inputs, outputs = Model::outputs;
    static constexpr std::size_t weight_count = Relaxed::weight_count, value_count = Relaxed::value_count;
    static constexpr steps propagation_cost = Relaxed::propagation_cost,
                           longest_piece = Relaxed::longest_piece;
    static constexpr steps substitution_cost = Relaxed::substitution_cost + 20 * steps{inputs};
    static constexpr steps run_cost = Relaxed::substitution_cost + 25 * steps{value_count};

    struct state {
        subdomain<inputs> domain;
        typename Relaxed::state graph;

        [[nodiscard]] constexpr const interval* ranges() const { return graph.ranges; }
    };

    const Model* model;
    Relaxed graph;

    constexpr bounded_graph(const Model& source, const auto& part_for) : model(&source), graph(part_for) {}

    /// How many categories an input has, or 0 for a number.
    static constexpr std::size_t categories(std::size_t input) { return categories_at<Model>(input); }

    constexpr void begin(state& at, const box<inputs>& region) const {
        at.domain.region = region;
        kernels::reset(at.domain.branching_scores);
        at.domain.norm = graph.norm;
        at.domain.overflow = graph.norm > ceiling<double>;
        Relaxed::restart(at.graph);
    }

    /// False if the budget ran out first.
    template <class Pass = value_pass>
    constexpr bool propagate(state& at, steps& budget, const Pass& pass = {}) const {
        return at.domain.overflow || graph.propagate(at.graph, at.domain, pass, no_reader{}, budget);
    }

    /// Without the short cut that an int8 model takes at a point.
    [[nodiscard]] constexpr const bounded_graph& as_graph() const { return *this; }

    /// `begin` and `propagate` for the gradient at a point.
    constexpr void begin_at(state& at, const vector<scalar, inputs>& x) const {
        for (std::size_t i = 0; i < inputs; ++i)
            at.domain.region.low.cells[i] = at.domain.region.high.cells[i] = static_cast<double>(x.cells[i]);
        begin(at, at.domain.region);
    }
    constexpr bool relax(state& at, steps& budget) const { return propagate(at, budget, point_pass{}); }

    [[nodiscard]] constexpr vector<scalar, outputs> run(const vector<scalar, inputs>& x) const {
        return (*model)(x);
    }

    /// A linear bound that is nowhere above weights·outputs.
    [[nodiscard]] constexpr linear_bound<inputs> lower_bound(const state& at,
                                                             const row<outputs>& weights) const {
        return bound_through(graph, at.graph, weights, 0);
    }

    /// The lead in the values before the last relaxation that makes an output greater, or else infinity.
    [[nodiscard]] constexpr double winning_margin(const state& at, std::size_t winner) const {
        if constexpr (requires { graph.relaxation.winning_margin(interval{}); })
            return graph.relaxation.winning_margin(at.graph.before.ranges[winner]);
        else
            return infinity;
    }

    /// A linear bound that is above zero only where output `winner` is greater than output `loser`.
    [[nodiscard]] constexpr linear_bound<inputs> margin_bound(const state& at, std::size_t winner,
                                                              std::size_t loser) const {
        const row<outputs> weights = margin_of<outputs>(winner, loser);
        if constexpr (requires { graph.relaxation.winning_margin(interval{}); })
            if (const double needed = winning_margin(at, winner); needed < infinity)
                return bound_through(graph.before, at.graph.before, weights, -needed);
        return lower_bound(at, weights);
    }

private:
    static constexpr linear_bound<inputs> bound_through(const auto& list, const auto& at,
                                                        const row<outputs>& weights, double offset) {
        dense_coefficients<outputs> coefficients;
        for (std::size_t u = 0; u < outputs; ++u) coefficients.cells[u] = weights.cells[u];
        linear_bound<inputs> bound{.offset = offset};
        list.back_substitute(at, plus<Relaxed::signal>(empty_expression{}, coefficients), bound);
        return bound;
    }
};

template <class Model>
using float_lowering = lowering<float_arithmetic, typename Model::graph>;

template <float_network Model>
struct bounded_model<Model>
    : bounded_graph<Model, typename Model::scalar,
                    typename float_lowering<Model>::template after<relaxed_input<Model::inputs>>> {
    constexpr explicit bounded_model(const Model& source)
        : bounded_model::bounded_graph(source, [&]<class Signal>(Signal) -> auto& {
              return source.template layer<Signal::value - 1>();
          }) {}

    /// Whether the model treats all of `range` alike.
    static constexpr bool is_point(std::size_t /*input*/, interval range) { return range.low == range.high; }

    /// If splitting cannot help, the lower part is the whole range.
    static constexpr split_point split(std::size_t /*input*/, interval range) {
        return halve<typename Model::scalar>(range);
    }
};

/// A point in the middle of `region` at which the model can be run. A category is a whole number.
template <class Bounded, std::size_t Inputs, class T = typename Bounded::scalar>
constexpr local_row<T, Inputs> centre_in(const Bounded& model, const box<Inputs>& region) {
    local_row<T, Inputs> centre = centre_of<T>(region);
    for (std::size_t i = 0; i < Inputs; ++i)
        if (model.categories(i) > 0) centre.cells[i] = static_cast<T>(static_cast<int>(centre.cells[i]));
    return centre;
}

/// An input of the model within `range`, near to `value`.
template <class Bounded, class T = typename Bounded::scalar>
constexpr T input_near(const Bounded& model, std::size_t input, interval range, double value) {
    const double held = range.nearest_to(value);
    if (std::is_integral_v<T> || model.categories(input) > 0)
        return static_cast<T>(static_cast<std::int32_t>(held + (held < 0 ? -0.5 : 0.5)));
    return static_cast<T>(held);
}

/// Shrinks the range of each category to whole numbers that the model knows. False if that leaves none.
template <std::size_t Inputs>
constexpr bool keep_whole_categories(const auto& model, box<Inputs>& region) {
    for (std::size_t i = 0; i < Inputs; ++i)
        if (const auto count = static_cast<double>(model.categories(i)); count > 0) {
            const auto numbers =
                converted<int>(box<1>{{detail::clamped<double>(region.low[i], 0, count)},
                                      {detail::clamped<double>(region.high[i], -1, count - 1)}});
            region.low[i] = numbers.low[0];
            region.high[i] = numbers.high[0];
            if (region.low[i] > region.high[i]) return false;
        }
    return true;
}

/// Whether running the model once says everything about `region`.
template <class Model, std::size_t Inputs>
constexpr bool is_point(const bounded_model<Model>& model, const box<Inputs>& region) {
    for (std::size_t i = 0; i < Inputs; ++i)
        if (!model.is_point(i, region[i])) return false;
    return true;
}

} // namespace foregone::proving
