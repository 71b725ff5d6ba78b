#pragma once

/// What the targets alone tell about a job: between which losses it moves, and how rare its rarest class is.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/support/real.hpp>
#include <foregone/train/options/class_weights.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>

namespace foregone {

/// Losses here are the sum of one row's terms, on average.
struct target_summary {
    /// The loss of a perfect model. It is above zero where the targets are probabilities.
    double floor = 0;

    /// How much more a model has that ignores its inputs.
    double span = 1;

    /// Whether each target is all or nothing, so that the loss is one of picking classes.
    bool labels = false;

    /// How many times fewer rows the rarest class has than an even share.
    double rarity = 1;

    /// From 1 to 4. A rare class has few rows in a batch, so their noise blurs its boundary. Batches and
    /// patience grow by this factor, and the rate and the penalty fall by its root.
    std::size_t refinement = 1;

    /// How much of the span a `loss` has still to go.
    [[nodiscard]] constexpr double share_left(double loss) const {
        return detail::larger<double>(loss - floor, 0) / span;
    }
};

/// −p·log p, or for a sigmoid that plus the same for 1 − p: one output's part of the entropy.
template <float_network Model>
constexpr double entropy_term(double p) {
    if (p <= 0 || p >= 1) return 0;
    const double own = FOREGONE_UNFUSED(-p * math::log(p));
    return ends_in_softmax<Model> ? own : own - FOREGONE_UNFUSED((1 - p) * math::log(1 - p));
}

/// The weight of each class, scaled so that the rows' mean weight is 1.
template <std::size_t Outputs, std::size_t Given>
constexpr vector<double, classes_for(Outputs)> weights_of_classes(const class_weights<Given>& option,
                                                                  const column_statistics<Outputs>& targets) {
    vector<double, classes_for(Outputs)> shares{}, weights{};
    for (std::size_t c = 0; c < shares.size(); ++c) {
        shares[c] = Outputs > 1 ? targets.mean(c) : c == 1 ? targets.mean(0) : 1 - targets.mean(0);
        weights[c] = option.weight(c, shares[c]);
    }
    const double mean = dot(shares, weights);
    for (double& each : weights) each /= mean > 0 ? mean : 1;
    return weights;
}

/// The mean of each output's targets, with the rows weighted as the `loss` weighs them.
template <std::size_t Outputs>
constexpr vector<double, Outputs> shares_of_outputs(const column_statistics<Outputs>& targets,
                                                    const auto& loss) {
    vector<double, Outputs> shares{};
    for (std::size_t u = 0; u < Outputs; ++u) {
        shares[u] = targets.mean(u);
        if constexpr (requires { loss.weights; })
            shares[u] = FOREGONE_UNFUSED(shares[u] * static_cast<double>(loss.weights[Outputs == 1 ? 1 : u]));
    }
    return shares;
}

/// For a classifier, ignoring the inputs means giving each output its share of so many `rows`. `entropy` is
/// the mean of the rows' own.
template <float_network Model>
constexpr target_summary summarise_classes(const vector<double, Model::outputs>& shares, double entropy,
                                           std::size_t rows) {
    constexpr auto classes = static_cast<double>(ends_in_softmax<Model> ? Model::outputs : 2);
    target_summary summary{.floor = entropy, .span = -entropy, .labels = entropy == 0};
    for (const double share : shares) {
        const double least = ends_in_softmax<Model> ? share : detail::smaller(share, 1 - share);
        summary.span += entropy_term<Model>(share);
        if (summary.labels && least > 0)
            summary.rarity = detail::larger(summary.rarity, 1 / (classes * least));
    }
    // Each step of refinement takes 64 of the rare rows. With fewer, the noise keeps them from being learnt
    // by heart.
    const double rare_rows = static_cast<double>(rows) / (classes * summary.rarity);
    const double wanted = detail::smaller(1 + FOREGONE_UNFUSED(summary.rarity / 4), rare_rows / 64);
    summary.refinement = static_cast<std::size_t>(detail::clamped<double>(wanted, 1, 4));
    // Targets that are all alike have no span, as far as a `float` can tell.
    if (summary.span < 0x1p-24) summary.span = 1;
    return summary;
}

/// For a regressor, it means missing each scaled target by its standard deviation.
template <float_network Model>
constexpr target_summary summarise_numbers(const Model& model,
                                           const column_statistics<Model::outputs>& targets,
                                           const output_loss auto& loss) {
    double span = 0;
    for (std::size_t u = 0; u < Model::outputs; ++u) {
        double miss = math::sqrt(targets.variance(u));
        if constexpr (ends_with_rescale<Model>) {
            const auto unit = static_cast<double>(model.template layer<Model::depth - 1>().scale(u));
            miss = unit == 0 ? 0 : miss / unit;
        }
        span += loss.term(miss, double{0}).value;
    }
    // Constant targets have no span, and a loss over one that is all but zero would overflow.
    return {.span = span > 1e-100_double ? span : 1};
}

} // namespace foregone
