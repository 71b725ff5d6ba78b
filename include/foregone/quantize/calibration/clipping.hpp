#pragma once

/// Choosing the range of an input that has outliers, by its effect on the outputs.
///
/// A narrow range clips the far values, and a wide one rounds all the others coarsely. So the range up to
/// each octave of the column is tried, on the float model and a few rows from each bin of the histogram. The
/// one wins that loses the least share of the outputs' variance. An output that only a few rows move, such as
/// a rare class, thus counts at least as much as any other.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/calibration/outliers.hpp>
#include <foregone/quantize/conversion/conversion.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// How many of the rows in a bin are tried. Most of the rounding error is found in the first octave.
constexpr std::size_t rows_to_try(std::size_t octave, std::size_t count) {
    return smaller<std::size_t>(count, octave == 0 ? 24 : 8);
}

/// How often the model runs for a column: on each row that is tried, as it is and then once for each range.
constexpr steps runs_for(const octave_histogram& column) {
    std::size_t rows = 0;
    for (const auto& side : column.counts)
        for (std::size_t octave = 0; octave <= column.farthest; ++octave)
            rows += rows_to_try(octave, side[octave]);
    return static_cast<steps>(rows * (column.farthest + 2));
}

/// Weighted sums over some rows, for one output.
struct output_sums {
    double weight = 0, total = 0, squares = 0;
    double errors[octave_histogram::octaves]{}; ///< squared, with the range up to each octave

    constexpr void add(const output_sums& other) {
        weight += other.weight;
        total += other.total;
        squares += other.squares;
        for (std::size_t k = 0; k < octave_histogram::octaves; ++k) errors[k] += other.errors[k];
    }

    /// The sum of squares about the mean.
    [[nodiscard]] constexpr double variation() const {
        return squares - FOREGONE_UNFUSED(total * (total / weight));
    }
};

/// The job that chooses the range of each input.
template <float_network Model, data_source Data>
struct range_choice {
    using scalar = typename Model::scalar;
    using outputs = vector<double, Model::outputs>;

    /// The first layer that is computed in integers.
    static constexpr std::size_t first = computing_layers<Model>::index_of(0);
    using first_layer = typename Model::template layer_type<first>;

    static constexpr steps run_cost = 200 + calibration<Model, Data>::row_cost + 30 * steps{Model::outputs};
    static constexpr steps row_cost = 50;

    const Model& model;
    const Data& data;
    const observed<Model::inputs>& seen;
    const typename outlier_search<Data>::state& found;

    /// The work on one column.
    struct trial {
        std::size_t row = 0, run = 0;
        std::size_t passed[2][octave_histogram::octaves]{}; ///< rows of each bin
        vector<double, first_layer::outputs> slopes{};      ///< ∂z/∂input, in the first layer
        outputs mean_targets{};

        double weight = 0; ///< how many rows the present one stands for
        outputs exact{};
        bool suspect = false;

        /// A suspect row is an outlier on which the model misses its targets.
        output_sums ordinary[Model::outputs], suspects[Model::outputs];
        std::size_t hits = 0, misses = 0; ///< among the rows that are no outliers
    };

    struct state {
        input_limits<Model::inputs> limits{};
        std::size_t column = 0;
        bool narrowed = false; ///< whether any input has less than its whole range
        trial present{};
    };

    /// What the whole job takes.
    [[nodiscard]] constexpr effort total() const {
        effort sum;
        for (const octave_histogram& column : found.columns)
            if (column.has_outliers())
                sum = sum +
                      static_cast<std::size_t>(2 + runs_for(column)) *
                          workload{run_cost, Model::multiply_accumulates} +
                      workload{row_cost * static_cast<steps>(data.size())};
        return sum;
    }

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.column == Model::inputs; }

    constexpr void advance(state& now, steps budget) const {
        for (trial& at = now.present; budget > 0 && !done(now); budget -= row_cost) {
            const octave_histogram& column = found.columns[now.column];
            const extent whole{seen.low[now.column], seen.high[now.column]};
            if (!column.has_outliers()) {
                now.limits.of[now.column++] = whole;
            } else if (at.row == data.size()) {
                const std::size_t octave = best_octave(at, column);
                now.limits.of[now.column++] = column.up_to(octave, whole);
                now.narrowed = now.narrowed || octave < column.farthest;
                kernels::reset(at);
            } else if (at.run > 0) {
                try_range(at, now.column, column.up_to(at.run - 1, whole));
                budget -= run_cost;
                at.run = at.run > column.farthest ? 0 : at.run + 1;
                at.row += at.run == 0;
            } else if (take_row(at, now.column)) {
                budget -= run_cost;
                at.run = 1;
            } else {
                ++at.row;
            }
        }
    }

private:
    static constexpr bool has_targets = Data::targets == Model::outputs;

    /// Sums of squares of anything smaller cannot overflow.
    static constexpr auto absurd = static_cast<double>(math::largest<float>);

    template <class Activation>
    static constexpr bool ends_in =
        std::is_same_v<typename Model::template layer_type<Model::depth - 1>::activation, Activation>;

    [[nodiscard]] constexpr vector<scalar, first_layer::outputs>
    first_sums(const vector<scalar, Model::inputs>& x) const {
        const vector<scalar, first_layer::inputs> scaled[] = {through_layers<0, first>(model, x)};
        vector<scalar, first_layer::outputs> z[1];
        model.template layer<first>().forward(scaled, z, 1);
        return z[0];
    }

    /// A classifier that gives scores is judged by the probabilities that they stand for.
    [[nodiscard]] constexpr bool gives_scores() const {
        return ends_in<log_softmax> ||
               (ends_in<linear> && !has_targets && data.classes.size() == Model::outputs);
    }

    [[nodiscard]] constexpr outputs outputs_from(const vector<scalar, first_layer::outputs>& z) const {
        vector<scalar, first_layer::outputs> a[] = {z};
        activate<typename first_layer::activation, first_layer::outputs>(a, a, 1);
        vector<scalar, Model::outputs> y = through_layers<first + 1, Model::depth>(model, a[0]);
        if (gives_scores()) softmax::apply<Model::outputs>(y, y);
        outputs held = cast<double>(y);
        for (double& value : held.cells) value = clamped(value, -absurd, absurd);
        return held;
    }

    /// What all rows of a column's trial have in common.
    constexpr void prepare(trial& at, std::size_t i) const {
        vector<scalar, Model::inputs> x;
        for (std::size_t k = 0; k < Model::inputs; ++k)
            x.cells[k] = static_cast<scalar>(
                k != i && found.columns[k].has_outliers() ? found.columns[k].median : seen.low[k]);
        const auto low = cast<double>(first_sums(x));
        x.cells[i] = static_cast<scalar>(seen.high[i]);
        const auto high = cast<double>(first_sums(x));
        for (std::size_t u = 0; u < first_layer::outputs; ++u)
            at.slopes.cells[u] = (high.cells[u] - low.cells[u]) / (seen.high[i] - seen.low[i]);
        if constexpr (has_targets)
            for (std::size_t k = 0; k < few_rows; ++k)
                for (std::size_t u = 0; u < Model::outputs; ++u)
                    at.mean_targets.cells[u] += target(k * data.size() / few_rows, u) / few_rows;
    }

    /// Targets need not mean anything here, so one that is absurd counts as zero.
    [[nodiscard]] constexpr double target(std::size_t row, std::size_t u) const {
        const auto value = static_cast<double>(data.rows[row].targets.cells[u]);
        return math::magnitude(value) < absurd ? value : 0;
    }

    /// Whether the model is nearer to the row's targets than their mean is.
    [[nodiscard]] constexpr bool hits_targets(const trial& at) const {
        double lead = 0;
        if constexpr (has_targets)
            for (std::size_t u = 0; u < Model::outputs; ++u)
                lead += math::magnitude(at.mean_targets.cells[u] - target(at.row, u)) -
                        math::magnitude(at.exact.cells[u] - target(at.row, u));
        return lead > 0;
    }

    /// Whether the present row is one of those that are tried, which are evenly spaced within their bin. If
    /// so, notes what the model makes of it.
    constexpr bool take_row(trial& at, std::size_t i) const {
        if (at.row == 0) prepare(at, i);
        const octave_histogram& column = found.columns[i];
        const auto& inputs = data.rows[at.row].inputs;
        const auto value = static_cast<double>(inputs.cells[i]);
        const std::size_t octave = column.octave_of(value), side = value > column.median;
        const std::size_t count = column.counts[side][octave], tried = rows_to_try(octave, count);
        if (at.passed[side][octave]++ * tried % count >= tried) return false;

        at.weight = static_cast<double>(count) / static_cast<double>(tried);
        at.exact = outputs_from(first_sums(cast<scalar>(inputs)));
        const bool outlying = octave >= octave_histogram::first_outlying, hit = hits_targets(at);
        at.suspect = outlying && !hit;
        if (!outlying) ++(hit ? at.hits : at.misses);
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            output_sums& sums = at.suspect ? at.suspects[u] : at.ordinary[u];
            sums.weight += at.weight;
            sums.total += FOREGONE_UNFUSED(at.weight * at.exact.cells[u]);
            sums.squares += FOREGONE_UNFUSED(at.weight * at.exact.cells[u] * at.exact.cells[u]);
        }
        return true;
    }

    /// A coarse input also coarsens the first layer, where its slope times its step becomes the step of a
    /// unit's z and 127 times that of the unit's weights. In steps of z, the first rounds with a variance of
    /// 1/12, and each weight, times an evenly spread code, with 1/36. Those errors are drawn, alike for each
    /// range.
    constexpr void try_range(trial& at, std::size_t i, extent range) const {
        constexpr double noise = math::sqrt(1 + static_cast<double>(first_layer::inputs) / 3) / 2;
        const double step = range.width() / code_span<std::int8_t>;
        vector<scalar, Model::inputs> x = cast<scalar>(data.rows[at.row].inputs);
        const double inside = clamped(static_cast<double>(x.cells[i]), range.low, range.high);
        const std::int32_t code = step > 0 ? nearest((inside - range.low) / step) : 0;
        x.cells[i] = static_cast<scalar>(range.low + FOREGONE_UNFUSED(step * code));

        auto z = first_sums(x);
        random_source random{{at.row}};
        for (std::size_t u = 0; u < first_layer::outputs; ++u)
            z.cells[u] += static_cast<scalar>(at.slopes.cells[u] * step * random.uniform(-noise, noise));
        const outputs y = outputs_from(z);
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double miss = y.cells[u] - at.exact.cells[u];
            (at.suspect ? at.suspects[u] : at.ordinary[u]).errors[at.run - 1] +=
                FOREGONE_UNFUSED(at.weight * miss * miss);
        }
    }

    /// If the model hits even a third of the targets, they are real. The suspect rows are then glitches, and
    /// nothing on them is worth keeping. The whole range stays unless another halves its loss, which a
    /// sample's luck seldom does.
    [[nodiscard]] constexpr std::size_t best_octave(const trial& at, const octave_histogram& column) const {
        const std::size_t farthest = column.farthest;
        // A probability counts as if it moved on at least one row.
        const bool classifies = gives_scores() || ends_in<softmax> || ends_in<sigmoid>;
        const double least_variation = classifies ? 1 : 0;
        double losses[octave_histogram::octaves]{};
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            output_sums sums = at.ordinary[u];
            if (2 * at.hits <= at.misses) sums.add(at.suspects[u]);
            const double variation = larger(sums.variation(), least_variation);
            // Rounding misplaces a few rows near a border, but clipping can lose a rare class whole. So one
            // that has under 2% of the rows counts fourfold.
            const double importance = classifies && variation < sums.weight / 50 ? 4 : 1;
            for (std::size_t k = 0; k <= farthest; ++k)
                if (sums.errors[k] > 0)
                    losses[k] += importance * sums.errors[k] / larger(variation, sums.errors[k] / 1024);
        }
        // Only the rows near a border between classes come to harm, and a sample may miss them. So the range
        // that holds all but the outliers stays, unless another gains a little.
        const double margin = classifies ? static_cast<double>(Model::outputs) / 1024 : 0;
        std::size_t best = column.last_ordinary();
        for (std::size_t k = 0; k < farthest; ++k)
            if (losses[k] < losses[best] - margin) best = k;
        return losses[best] < losses[farthest] / 2 - margin ? best : farthest;
    }
};

} // namespace foregone::detail
