#pragma once

/// The guard against overfitting: α·Σ w² joins the sum of the rows' losses, with α set anew in each epoch.
///
/// That is the usual Bayesian estimate, where α is the noise over the variance that a weight is expected to
/// have. The training loss stands in for the noise, and the variance is about 1/d for d inputs. So noisy data
/// meets a strong penalty, and on exact data the penalty fades with the loss. α does not grow with the rows,
/// so the more of them there are, the less it matters. No row has to be held out to choose it.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/real.hpp>
#include <foregone/train/descent/step.hpp>
#include <foregone/train/options/defaults.hpp>
#include <foregone/train/setup/sample.hpp>
#include <foregone/train/setup/target_summary.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// A few rows, or a truth table, say what the model must do. They are no sample that could hold noise. A
/// truth table has 2ⁿ rows of n inputs, each of which takes two values.
template <data_source Data>
constexpr bool is_specification(const Data& data) {
    if (data.size() <= 16) return true;
    if (Data::inputs > 16 || data.size() != std::size_t{1} << Data::inputs % 32) return false;
    for (std::size_t c = 0; c < Data::inputs; ++c) {
        const auto first = data.rows[0].inputs[c];
        auto second = first;
        for (std::size_t r = 1; r < sample_size(data); ++r) {
            const auto value = data.rows[r].inputs[c];
            if (second == first) second = value;
            if (value != first && value != second) return false;
        }
    }
    return true;
}

struct weight_penalty {
    double scale = 0;

    /// The loss that noisy labels would have, had the model not learnt them by heart: Akaike's one for each
    /// parameter, shared among the rows. Beyond 0.05 that would hold back models that are only large.
    double memorised = 0;

    /// For a `Model` whose `First` layer to learn has d inputs. d counts for less as it nears the number of
    /// rows, so that the penalty cannot outweigh them all. It may be what has killed a model, so each of the
    /// job's `deaths` halves it.
    template <class Model, std::size_t First>
    static constexpr weight_penalty of(const data_source auto& data, const target_summary& targets,
                                       std::size_t deaths) {
        if (is_specification(data)) return {};
        const auto d = static_cast<double>(fan_in<typename Model::template layer_type<First>>),
                   rows = static_cast<double>(data.size());
        const double measured =
            targets.labels ? 0.6_double / math::sqrt(static_cast<double>(targets.refinement)) : 2;
        constexpr std::uint64_t free_outputs =
            detail::larger(Model::outputs - (ends_in_softmax<Model> ? 1 : 0), std::size_t{1});
        const auto divisor = static_cast<double>(free_outputs << deaths);
        return {measured * targets.span * d * rows / (rows + d) / divisor,
                targets.labels
                    ? detail::smaller(static_cast<double>(Model::parameter_count) / rows, 0.05_double)
                    : 0};
    }

    /// α, at this `loss` for a row. The lower that is, the more of the noise the model may have fitted, so α
    /// falls a little more slowly than it does. In the first 150 `steps` a high loss is no sign of noise, and
    /// α comes in gradually.
    [[nodiscard]] constexpr double strength(double loss, std::size_t steps,
                                            const target_summary& targets) const {
        const auto left = detail::smaller<double>(targets.share_left(loss + memorised), 1);
        const auto begun = detail::smaller<double>(static_cast<double>(steps) / 150, 1);
        return scale * begun * left / math::sqrt(left + 0.3_double);
    }
};

/// Weights and then a row of biases.
template <class Layer>
concept penalised_layer = weighted_sum_layer<Layer> && parameters_of<Layer>::row_count == Layer::terms + 1;

/// Adds slope·(w − kept·w₀) to the gradient of each weight w, which was w₀ in the `start`.
template <std::size_t Index, penalised_layer Layer, class Optimiser, class T>
constexpr void add_penalty(learning_layer<Index, Layer, Optimiser>& part, const auto& start, T slope,
                           T kept) {
    const auto of_biases = part.gradient.rows[Layer::terms];
    kernels::change_cells(
        part.gradient.rows,
        [=](auto g, auto w, auto w0) {
            return g + FOREGONE_UNFUSED((w - FOREGONE_UNFUSED(w0 * kept)) * slope);
        },
        part.layer.parameters.rows, start.template layer<Index>().parameters.rows);
    part.gradient.rows[Layer::terms] = of_biases;
}

constexpr void add_penalty(auto& /*part*/, const auto& /*start*/, auto /*slope*/, auto /*kept*/) {}

} // namespace foregone
