#pragma once

/// OPE Prop for samples that arrive one at a time, as on a device that recalibrates itself.

#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/float_format.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/least_squares.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/train/descent/divergence.hpp>
#include <foregone/train/errors/mistakes.hpp>
#include <foregone/train/ope/fit.hpp>
#include <foregone/train/setup/scaled_targets.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// For a model that does not end in a linear dense layer, all there is to it is one error.
template <class Model>
struct ope_stream {
    constexpr explicit ope_stream(const Model& /*model*/, double /*inertia*/ = 0) {
        refuse(error<ope_stream_cannot_solve<Model>>);
    }
    static constexpr bool add(const vector<double, Model::inputs>&, const vector<double, Model::outputs>&) {
        return false;
    }
    static constexpr refused samples{}, solve{}, refitted{};
};

/// Refits a model's linear output layer. The model stays where it is, in flash say, and must outlive this.
/// Memory is fixed, and a sample costs one inference and some 2·n² operations for an output layer with n
/// inputs.
///
/// It solves for the change in the weights. Least squares alone would buy a slightly better fit to samples
/// from part of the range with any change at all to the rest. So it approaches that solution in a few steps,
/// and each step also pays for how much it changes the outputs' shape across the whole range, as much as for
/// missing the samples. That is iterated Tikhonov regularisation. Of a change that the samples see s times as
/// strongly as the whole range does, it learns the share 1 − (1 + s)^−rounds: nearly all for s = 1, and
/// little for a small s, however many samples there are. An offset is free, and is learnt from a single
/// point.
template <linear_output Model>
struct ope_stream<Model> {
    using scalar = typename Model::scalar;
    using output_layer = fitted_layer<Model>;
    using input_row = vector<scalar, Model::inputs>;
    using output_row = vector<scalar, Model::outputs>;

    constexpr explicit ope_stream(const Model& model) : model_(&model) {}

    /// Plain least squares instead. `inertia` holds each weight to its old value, as that many samples would.
    constexpr ope_stream(const Model& model, scalar inertia) : model_(&model), regularised_(false) {
        for (std::size_t i = 1; i < unknowns && inertia > 0; ++i) settled_.pull(i, inertia, {});
    }
    explicit ope_stream(const Model&&, scalar = 0) = delete;

    /// Takes in raw inputs and the outputs that they should give. False, with nothing changed, if a value is
    /// not finite or is absurdly large.
    [[nodiscard]] constexpr bool add(const input_row& x, const output_row& y) {
        const auto features = through_layers<0, last>(*model_, x);
        const auto given = evaluate(model_->template layer<last>(), features).z;
        const output_row wanted = before_rescale<scalar>(*model_, y);

        equation row[] = {equation_of(features)};
        for (std::size_t u = 0; u < Model::outputs; ++u) row[0][unknowns + u] = wanted[u] - given[u];
        if (!kernels::bounded<unknowns + Model::outputs>(row, 1, divergence_limit<scalar>)) return false;

        recent_.add(row[0]);
        if (const std::size_t turn = ++samples_ % block; turn < unknowns) recent_.move_row_to(settled_, turn);
        return true;
    }

    [[nodiscard]] constexpr std::size_t samples() const { return samples_; }

    /// The best output layer for the samples so far. It takes as long as some 30·n + 50 samples.
    [[nodiscard]] constexpr output_layer solve() const {
        const solver whole_range = regularised_ ? shape_of_range() : solver{};
        weights change{};
        for (std::size_t round = 0; round < (regularised_ ? rounds : 1); ++round)
            change = step_from(change, whole_range);

        output_layer refitted = model_->template layer<last>();
        for (std::size_t i = 0; i < unknowns; ++i) {
            auto& weights = refitted.parameters[parameter_row<output_layer>(i)];
            weights = weights + change[i];
        }
        return refitted;
    }

    /// A copy of the whole model with that layer, to run or to save.
    [[nodiscard]] constexpr Model refitted() const {
        Model copy = *model_;
        copy.template layer<last>() = solve();
        return copy;
    }

private:
    static constexpr std::size_t last = fitted_depth<Model> - 1;
    static constexpr std::size_t unknowns = output_layer::inputs + 1;
    using solver = least_squares<scalar, unknowns, Model::outputs>;
    using equation = typename solver::equation;
    using weights = matrix<scalar, unknowns, Model::outputs>;

    /// They leave 2⁻⁸ of a drift that the samples see everywhere.
    static constexpr std::size_t rounds = 8;

    /// Training leaves each input's mean and standard deviation in the first layer.
    static constexpr bool knows_range = starts_with_standardise<Model>;

    /// One sample among millions is lost in rounding. So samples collect in `recent_`, and move on to
    /// `settled_` a block at a time, one row of the factor with each sample, which keeps the time per sample
    /// bounded. A block of 1024 shares the digits of a million samples evenly between the two.
    static constexpr std::size_t block = unknowns < 512 ? 1024 : 2 * unknowns;

    const Model* model_;
    solver recent_, settled_;
    std::size_t samples_ = 0;
    bool regularised_ = true;

    static constexpr equation equation_of(const vector<scalar, unknowns - 1>& features) {
        equation row{};
        row[0] = 1;
        for (std::size_t i = 1; i < unknowns; ++i) row[i] = features[i - 1];
        return row;
    }

    /// Row i of a factor, as an equation whose weight is its pivot.
    static constexpr equation row_of(const solver& problem, std::size_t i) {
        equation row = problem.upper[i];
        row[i] = 1;
        return row;
    }

    /// The features at random inputs, which together weigh as much as the samples. Each input is even within
    /// ±√3 standard deviations, which has the variance that it had in training. Row 0 of the factor takes the
    /// features' means, so the other rows measure a change of shape alone.
    [[nodiscard]] constexpr solver shape_of_range() const {
        solver shape;
        if constexpr (knows_range) {
            constexpr std::size_t points =
                4 * unknowns + 32; // several for each unknown, and enough for a small layer
            constexpr scalar reach = math::sqrt(scalar{3});
            random_source random{seed{}};
            for (std::size_t point = 0; point < points; ++point) {
                vector<scalar, body_inputs<Model>> x;
                for (std::size_t i = 0; i < x.size(); ++i) {
                    const scalar width = is_indicator<Model>(i) ? scalar{0.5} : reach;
                    x[i] = model_->template layer<front_depth<Model>>().scale(i) == 0
                               ? 0
                               : random.uniform(-width, width);
                }
                shape.add(equation_of(through_layers<front_depth<Model> + 1, last>(*model_, x)),
                          static_cast<scalar>(samples_) / points);
            }
        }
        return shape;
    }

    /// What a change of one weight costs besides, as a share of a hidden unit's mean sum of squares. Where
    /// the range is known, 2⁻¹⁶ only restrains units that its points miss. Where it is not, 1/16 has to stand
    /// in for it. Raw inputs share no scale, and get none.
    [[nodiscard]] constexpr scalar ridge() const {
        constexpr scalar share = knows_range ? scalar{1} / 65'536 : last > 0 ? scalar{1} / 16 : 0;
        scalar squares = 0;
        for (std::size_t i = 0; i < unknowns; ++i) {
            const equation settled = row_of(settled_, i), recent = row_of(recent_, i);
            for (std::size_t k = 1; k < unknowns; ++k)
                squares += FOREGONE_UNFUSED(settled_.pivots[i] * settled[k] * settled[k]) +
                           FOREGONE_UNFUSED(recent_.pivots[i] * recent[k] * recent[k]);
        }
        return regularised_ ? share * squares / (unknowns - 1) : 0;
    }

    /// The change that fits the samples best while it stays near the one `before`.
    [[nodiscard]] constexpr weights step_from(const weights& before, const solver& whole_range) const {
        solver all;
        const scalar pull = ridge();
        for (std::size_t i = 1; i < unknowns; ++i) all.pull(i, pull, before[i]);
        for (std::size_t i = 0; i < unknowns; ++i) {
            all.add(row_of(settled_, i), settled_.pivots[i], i);
            all.add(row_of(recent_, i), recent_.pivots[i], i);
        }
        for (std::size_t i = 1; i < unknowns; ++i) {
            equation row = row_of(whole_range, i);
            for (std::size_t k = i; k < unknowns; ++k)
                for (std::size_t u = 0; u < Model::outputs; ++u)
                    row[unknowns + u] += FOREGONE_UNFUSED(row[k] * before(k, u));
            all.add(row, whole_range.pivots[i], i);
        }
        for (std::size_t i = 0; i < unknowns; ++i)
            all.drop_if_dependent(i, kernels::float_format<scalar>::epsilon);
        return all.solve();
    }
};

template <class Model, class... Inertia>
ope_stream(const Model&, Inertia...) -> ope_stream<Model>;

/// What `model` gives with `output` in place of its output layer. Only that layer need be in RAM.
template <linear_output Model>
[[nodiscard]] constexpr vector<typename Model::scalar, Model::outputs>
predict_with(const Model& model, const fitted_layer<Model>& output,
             const vector<typename Model::scalar, Model::inputs>& x) {
    constexpr std::size_t last = fitted_depth<Model> - 1;
    return through_layers<last + 1, Model::depth>(model,
                                                  evaluate(output, through_layers<0, last>(model, x)).a);
}

} // namespace foregone
