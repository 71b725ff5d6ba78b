#pragma once

/// Choosing the range of an input that has outliers, by its effect on the outputs. A narrow range clips the
/// far values, and a wide one rounds all the others coarsely. For each coding with outliers:
///
/// 1. Pick a few evenly spaced rows from each bin of its histogram.
/// 2. Run the float model on each, and note whether it meets the row's targets.
/// 3. Run it again for the range up to each octave, as a `coarse_input`, and add up the errors.
/// 4. Keep the range that loses least, as `range_losses` judges.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/model/compiler_memory.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/calibration/coarse_input.hpp>
#include <foregone/quantize/calibration/outliers.hpp>
#include <foregone/quantize/calibration/range_loss.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// How many of the rows in a bin are tried. Most of the rounding error is found in the first octave.
constexpr std::size_t rows_to_try(std::size_t octave, std::size_t count) {
    return smaller<std::size_t>(count, octave == 0 ? 24 : 8);
}

/// How often the model runs for a coding: twice for the slopes, and on each row that is tried, as it is and
/// then once for each range.
constexpr std::size_t runs_for(const octave_histogram& histogram) {
    std::size_t rows = 0;
    for (const auto& side : histogram.counts)
        for (std::size_t octave = 0; octave <= histogram.farthest; ++octave)
            rows += rows_to_try(octave, side[octave]);
    return 2 + rows * (histogram.farthest + 2);
}

template <float_network Model, data_source Data>
struct range_choice {
    using scalar = typename Model::scalar;
    using outputs = vector<double, Model::outputs>;

    static constexpr std::size_t period = input_period<Model>, repeats = Model::inputs / period;
    static constexpr steps row_cost = 40 + 10 * steps{repeats};
    static constexpr steps run_cost =
        180 + calibration<Model, Data>::row_cost + 20 * steps{repeats} + 30 * steps{Model::outputs};

    const Model& model;
    const Data& data;
    const input_statistics<Model>& seen;
    const typename outlier_search<Data, period>::state& found;

    /// The work on one coding.
    struct trial {
        coarse_input<Model> coarse;
        outputs mean_targets{};
        std::size_t passed[2][octave_histogram::octaves]{}; ///< rows of each bin
        range_losses<Model::outputs> losses;

        // The present row.
        std::size_t row = 0, run = 0;
        double weight = 0; ///< how many rows it stands for
        outputs exact{};
        bool suspect = false;

        constexpr output_sums& sums(std::size_t u) {
            return suspect ? losses.suspects[u] : losses.ordinary[u];
        }
    };

    struct state {
        input_limits<period> limits{};
        std::size_t coding = 0;
        bool narrowed = false; ///< whether any input has less than its whole range
        trial present{};
    };

    [[nodiscard]] constexpr effort total() const {
        effort sum;
        for (const octave_histogram& histogram : found.histograms)
            if (histogram.has_outliers())
                sum = sum + runs_for(histogram) * workload{run_cost, Model::multiply_accumulates} +
                      data.size() * workload{row_cost};
        return sum;
    }

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] static constexpr bool done(const state& now) { return now.coding == period; }

    constexpr void advance(state& now, steps budget) const {
        for (trial& at = now.present; budget > 0 && !done(now); budget -= row_cost) {
            const octave_histogram& histogram = found.histograms[now.coding];
            const value_range whole = seen.range(now.coding);
            if (!histogram.has_outliers()) {
                now.limits.of[now.coding++] = whole;
            } else if (at.row == data.size()) {
                const std::size_t octave = at.losses.best_octave(histogram, kind_of_outputs());
                now.limits.of[now.coding++] = histogram.up_to(octave, whole);
                now.narrowed = now.narrowed || octave < histogram.farthest;
                kernels::reset(at);
            } else if (at.run > 0) {
                try_range(at, histogram.up_to(at.run - 1, whole));
                budget -= run_cost;
                at.run = at.run > histogram.farthest ? 0 : at.run + 1;
                at.row += at.run == 0;
            } else if (take_row(at, now.coding)) {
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

    /// A classifier that gives scores is judged by the probabilities that they stand for.
    [[nodiscard]] constexpr bool gives_scores() const {
        return ends_in<log_softmax> ||
               (ends_in<linear> && !has_targets && data.classes.size() == Model::outputs);
    }

    [[nodiscard]] constexpr output_kind kind_of_outputs() const {
        return gives_scores() || ends_in<softmax> || ends_in<sigmoid> ? output_kind::probabilities
                                                                      : output_kind::quantities;
    }

    [[nodiscard]] constexpr outputs judged(vector<scalar, Model::outputs> y) const {
        if (gives_scores()) softmax::apply<Model::outputs>(y, y);
        outputs held = cast<double>(y);
        for (double& value : held.cells) value = clamped(value, -absurd, absurd);
        return held;
    }

    /// Targets need not mean anything here, so one that is absurd counts as zero.
    [[nodiscard]] constexpr double target(std::size_t row, std::size_t u) const {
        const auto value = static_cast<double>(data.rows[row].targets.cells[u]);
        return math::magnitude(value) < absurd ? value : 0;
    }

    /// What all rows of a trial have in common.
    constexpr void prepare(trial& at, std::size_t coding) const {
        vector<scalar, Model::inputs> ordinary;
        for (std::size_t i = 0; i < Model::inputs; ++i) {
            const octave_histogram& other = found.histograms[i % period];
            ordinary.cells[i] =
                static_cast<scalar>(other.has_outliers() ? other.median : seen.low[i % period]);
        }
        at.coarse.choose(model, coding, seen.range(coding), ordinary);
        if constexpr (has_targets)
            for (std::size_t k = 0; k < small_sample; ++k)
                for (std::size_t u = 0; u < Model::outputs; ++u)
                    at.mean_targets.cells[u] += target(k * data.size() / small_sample, u) / small_sample;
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

    /// Steps 1 and 2. False if the present row is not picked.
    constexpr bool take_row(trial& at, std::size_t coding) const {
        if (at.row == 0) prepare(at, coding);
        const octave_histogram& histogram = found.histograms[coding];
        const auto& inputs = data.rows[at.row].inputs;
        const double value = histogram.farthest_in<period>(inputs, coding);
        const std::size_t octave = histogram.octave_of(value), side = value > histogram.median;
        const std::size_t count = histogram.counts[side][octave], tried = rows_to_try(octave, count);
        if (at.passed[side][octave]++ * tried % count >= tried) return false;

        at.weight = static_cast<double>(count) / static_cast<double>(tried);
        at.exact = judged(model(inputs));
        const bool outlying = octave >= octave_histogram::first_outlying, hit = hits_targets(at);
        at.suspect = outlying && !hit;
        if (!outlying) ++(hit ? at.losses.hits : at.losses.misses);
        for (std::size_t u = 0; u < Model::outputs; ++u) at.sums(u).add_value(at.exact.cells[u], at.weight);
        return true;
    }

    /// Step 3.
    constexpr void try_range(trial& at, value_range range) const {
        const outputs y =
            judged(at.coarse(model, cast<scalar>(data.rows[at.row].inputs), range, seed{at.row}));
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const double miss = y.cells[u] - at.exact.cells[u];
            at.sums(u).errors[at.run - 1] += FOREGONE_UNFUSED(at.weight * miss * miss);
        }
    }
};

} // namespace foregone::detail
