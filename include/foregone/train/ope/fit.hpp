#pragma once

/// OPE Prop's condition, Σ (a(p) − y)·a′(p)·∂p/∂θ = 0, solved for all of an output unit's parameters at once.
///
/// With the slopes a′ held at their present values the condition is a least-squares problem, and for a ReLU
/// it is exactly the published system. So this is the Gauss-Newton method with a backtracking line search:
///
/// 1. A *pass* over the data measures the squared error of the present weights, and sets up that problem.
/// 2. If they are the best of this attempt, they are accepted, and the problem's solution is the next step.
///    Otherwise the last step is halved. So the loss never rises.
/// 3. Passes repeat until nothing is left to gain: for a ReLU, until the active rows settle.
/// 4. A unit that is flat on the rows that matter cannot leave that state, so a second attempt starts from
///    zero.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/least_squares.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/descent/divergence.hpp>
#include <foregone/train/ope/formulas.hpp>
#include <foregone/train/setup/scaled_targets.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// Unknowns come bias first, so that the solver centres the other columns. A layer keeps its bias last.
template <class Layer>
constexpr std::size_t parameter_row(std::size_t unknown) {
    return unknown == 0 ? Layer::inputs : unknown - 1;
}

template <ope_solvable Model, data_source Data>
struct ope_fit {
    using T = typename Model::scalar;
    using output = fitted_layer<Model>;
    using activation = typename output::activation;
    static constexpr std::size_t last = fitted_depth<Model> - 1;
    static constexpr std::size_t unknowns = output::inputs + 1;

    /// Linear units all weigh the rows alike, so they share one factorisation. Others are fitted one by one.
    static constexpr bool is_linear = std::is_same_v<activation, linear>;
    static constexpr std::size_t together = is_linear ? output::outputs : 1;

    static constexpr auto precision = static_cast<double>(kernels::float_format<T>::epsilon);
    /// A gain, or an error, within this many roundings is noise.
    static constexpr double noise_margin = 16;

    /// A step that is no better at 2⁻¹² of its length is given up.
    static constexpr std::size_t most_halvings = 12;

    /// A row is rotated into each row of a triangle, at four steps a cell and twelve more for the rotation.
    static constexpr steps rotation_cost = steps{unknowns * (2 * unknowns + 4 * together + 12)};
    static constexpr steps row_cost = 2 * forward_cost<Model> + rotation_cost;

    const Data& data;
    const target_encoding<Model::outputs>& encoding;
    double ridge;
    std::size_t most_passes;

    using weights = matrix<double, unknowns, together>;

    struct state {
        std::size_t unit = 0;     ///< the first of those being fitted
        std::size_t position = 0; ///< in a pass: the rows, and then the columns to check
        std::size_t passes = 0, halvings = 0;
        std::size_t all_passes = 0; ///< of every unit and attempt
        bool from_zero = false;
        double objective = 0, target_squares = 0;
        least_squares<double, unknowns, together> problem;

        weights accepted{}; ///< the best of this attempt
        weights step{};     ///< the way from there to the weights on trial
        double accepted_objective = 0;
        weights best{};
        double best_objective = 0;
    };

    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.unit == output::outputs || most_passes == 0;
    }

    constexpr void advance(Model& model, state& now, steps budget) const {
        const std::size_t rows = data.size();
        while (budget > 0 && !done(now)) {
            if (now.position == 0) begin_pass(model, now);
            if (now.position < rows) {
                add_row(model, now, data.rows[now.position++]);
                budget -= row_cost;
            } else if (now.position < rows + unknowns) {
                const bool rotated = now.problem.drop_if_dependent(now.position++ - rows, precision);
                budget -= rotated ? rotation_cost : 4 * steps{unknowns};
            } else {
                end_pass(model, now);
                budget -= steps{unknowns * together *
                                (unknowns + 40)}; // back-substitution, and copying each weight
            }
        }
    }

private:
    static constexpr weights read(const Model& model, std::size_t unit) {
        weights values;
        for (std::size_t i = 0; i < unknowns; ++i)
            for (std::size_t s = 0; s < together; ++s)
                values(i, s) = static_cast<double>(
                    model.template layer<last>().parameters(parameter_row<output>(i), unit + s));
        return values;
    }

    /// Weights too large to run are cut down, and then lose their trial like any other bad step.
    static constexpr void write(Model& model, std::size_t unit, const auto& values) {
        constexpr auto limit = static_cast<double>(divergence_limit<T>);
        for (std::size_t i = 0; i < unknowns; ++i)
            for (std::size_t s = 0; s < together; ++s)
                model.template layer<last>().parameters(parameter_row<output>(i), unit + s) =
                    static_cast<T>(detail::clamped(values(i, s), -limit, limit));
    }

    /// The unknowns are the change in the weights, so the ridge pulls them towards minus the weights.
    constexpr void begin_pass(const Model& model, state& now) const {
        kernels::reset(now.problem);
        now.objective = now.target_squares = 0;
        if (ridge == 0) return;
        auto storage = kernels::make_local([&] { return read(model, now.unit); });
        const weights& present = storage;
        for (std::size_t i = 1; i < unknowns; ++i) {
            now.problem.pull(i, ridge, -1 * present[i]);
            now.objective += FOREGONE_UNFUSED(ridge * dot(present[i], present[i]));
        }
    }

    constexpr void add_row(const Model& model, state& now, const auto& row) const {
        const auto y = fitted_targets(model, encoding, row);
        const auto features = through_layers<0, last>(model, cast<T>(row.inputs));
        const auto [z, a] = evaluate(model.template layer<last>(), features);

        typename decltype(now.problem)::equation equation;
        const T slope = row_slope(z[now.unit], a[now.unit], now);
        equation[0] = static_cast<double>(slope);
        for (std::size_t i = 1; i < unknowns; ++i)
            equation.cells[i] =
                FOREGONE_UNFUSED(equation.cells[0] * static_cast<double>(features.cells[i - 1]));
        for (std::size_t s = 0; s < together; ++s) {
            const auto target = static_cast<double>(y[now.unit + s]);
            const double miss = equation[unknowns + s] = target - static_cast<double>(a[now.unit + s]);
            now.objective += FOREGONE_UNFUSED(miss * miss);
            now.target_squares += FOREGONE_UNFUSED(target * target);
        }
        const bool on_kink = std::is_same_v<activation, relu> && z[now.unit] == 0;
        if (slope != 0) now.problem.add(equation, on_kink ? 0.5 : 1);
    }

    /// On a ReLU's kink, the published row weight is half that of an active row. At zero weights every row is
    /// on the kink, so the second attempt opens with a straight-line fit; so it does for any flat activation.
    static constexpr T row_slope(T z, T a, const state& now) {
        if constexpr (std::is_same_v<activation, relu>) return ope::row_weight(z) > 0 ? 1 : 0;
        const T slope = activation::slope(z, a);
        if (slope == 0 && now.from_zero && now.passes == 0) return 1;
        // A step is the miss over the slope, so a smaller slope would ask for a weight beyond
        // `divergence_limit`.
        return math::magnitude(slope) < T(0x1p-40) ? 0 : slope;
    }

    constexpr void end_pass(Model& model, state& now) const {
        const bool opening = now.passes++ == 0;
        bool settled = now.passes > most_passes;
        now.position = 0;
        ++now.all_passes;
        if (opening || now.accepted_objective > now.objective) {
            kernels::rebuild(now.accepted, [&] { return read(model, now.unit); });
            now.accepted_objective = now.objective;
            kernels::rebuild(now.step, [&] { return now.problem.solve(); });
            now.halvings = 0;
            if ((opening && !now.from_zero) || now.best_objective > now.objective) {
                now.best = now.accepted;
                now.best_objective = now.objective;
            }
            settled = settled || now.problem.explained() <= now.objective * precision * noise_margin;
        } else {
            for (auto& row : now.step.rows) row = 0.5 * row;
            settled = settled || is_linear || ++now.halvings > most_halvings;
        }

        const bool exact =
            now.best_objective <= now.target_squares * precision * precision * (is_linear ? 0 : noise_margin);
        if (!settled && !exact)
            return write(model, now.unit,
                         [&](auto i, auto s) { return now.accepted(i, s) + now.step(i, s); });

        now.passes = 0;
        now.from_zero = !now.from_zero && !is_linear && !exact;
        write(model, now.unit, [&](auto i, auto s) { return now.from_zero ? 0 : now.best(i, s); });
        if (now.from_zero) return;
        now.unit += together;
    }
};

} // namespace foregone
