#pragma once

/// Judging the ranges that were tried for an input. A range's loss is the share of each output's variance
/// that its errors make up, summed over the outputs. An output that only a few rows move, such as a rare
/// class, thus counts at least as much as any other.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/calibration/histogram.hpp>

#include <cstddef>

namespace foregone::detail {

/// Weighted sums over some rows, for one output.
struct output_sums {
    double weight = 0, total = 0, squares = 0;
    double errors[octave_histogram::octaves]{}; ///< squared, with the range up to each octave

    constexpr void add_value(double value, double rows) {
        weight += rows;
        total += FOREGONE_UNFUSED(rows * value);
        squares += FOREGONE_UNFUSED(rows * value * value);
    }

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

enum class output_kind { quantities, probabilities };

template <std::size_t Outputs>
struct range_losses {
    /// A suspect row is an outlier on which the model misses its targets.
    output_sums ordinary[Outputs], suspects[Outputs];
    std::size_t hits = 0, misses = 0; ///< among the rows that are no outliers

    /// The whole range stays unless another halves its loss, which a sample's luck seldom does.
    [[nodiscard]] constexpr std::size_t best_octave(const octave_histogram& histogram,
                                                    output_kind kind) const {
        const std::size_t farthest = histogram.farthest;
        double losses[octave_histogram::octaves]{};
        for (std::size_t u = 0; u < Outputs; ++u) add_losses(losses, u, kind);

        // Only the rows near a border between classes come to harm, and a sample may miss them. So the range
        // that holds all but the outliers stays, unless another gains a little.
        const double margin = kind == output_kind::probabilities ? double{Outputs} * negligible_share : 0;
        std::size_t best = histogram.last_ordinary();
        for (std::size_t k = 0; k < farthest; ++k)
            if (losses[k] < losses[best] - margin) best = k;
        return losses[best] < losses[farthest] / 2 - margin ? best : farthest;
    }

private:
    /// Of a variance: an error of 1/32 of the standard deviation.
    static constexpr double negligible_share = double{1} / (32 * 32);

    /// Rounding misplaces a few rows near a border, but clipping can lose a rare class whole. So one that has
    /// under one row in 50 counts fourfold.
    static constexpr double rows_per_rare_row = 50, weight_of_rare_class = 4;

    constexpr void add_losses(double (&losses)[octave_histogram::octaves], std::size_t u,
                              output_kind kind) const {
        // If the model hits even a third of the targets, they are real. The suspect rows are then glitches,
        // and nothing on them is worth keeping.
        output_sums sums = ordinary[u];
        if (2 * hits <= misses) sums.add(suspects[u]);

        // A probability counts as if it moved on at least one row. No other output's loss passes a limit,
        // though it may never move at all.
        const bool is_probability = kind == output_kind::probabilities;
        const auto variation = larger<double>(sums.variation(), is_probability ? 1 : 0);
        const bool is_rare = is_probability && variation < sums.weight / rows_per_rare_row;
        for (std::size_t k = 0; k < octave_histogram::octaves; ++k)
            if (sums.errors[k] > 0)
                losses[k] += (is_rare ? weight_of_rare_class : 1) * sums.errors[k] /
                             larger(variation, sums.errors[k] * negligible_share);
    }
};

} // namespace foregone::detail
