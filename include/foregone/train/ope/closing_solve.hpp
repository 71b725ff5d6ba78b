#pragma once

/// Whether, and with what ridge, gradient descent is followed by least squares for the output layer.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/ope/fit.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// By default, a new regressor ends with the exact output layer for the hidden layers that descent has found.
/// Options that ask for anything but least squares rule that out. So does a wide layer, since the work for a
/// row and the state both grow with the square of its inputs.
template <class Model, class Settings>
concept ends_with_least_squares =
    linear_output<Model> && std::is_same_v<typename Settings::loss_type, mean_squared_error> &&
    Settings::learning.has[fitted_depth<Model> - 1] && Settings::default_method &&
    !Settings::decays_weights && !Settings::validates && (fitted_layer<Model>::inputs <= 128);

/// The solve is worth its work on small data. With many rows, descent has had the steps to get as near.
inline constexpr steps most_closing_work = 12'000'000;

/// A linear layer is solved by one pass, and a second confirms it. The ridge is a millionth for each row: too
/// little to bias the fit, but it keeps nearly dependent units from taking huge weights.
template <class Model, data_source Data>
constexpr ope_fit<Model, Data> closing_solve(const Data& data,
                                             const target_encoding<Model::outputs>& encoding) {
    const bool small =
        2 * ope_fit<Model, Data>::row_cost * static_cast<steps>(data.size()) <= most_closing_work;
    return {data, encoding, FOREGONE_UNFUSED(1e-6_double * static_cast<double>(data.size())),
            small ? 1U : 0U};
}

/// After a `descent` that has settled, the ridge gains that one's penalty, so both minimise the same sum. The
/// solve then only adds digits, which noise of over 2% of the variance would drown. A model with no hidden
/// layer is always solved, since descent is slow along inputs that nearly depend on each other.
template <class Model, class Data>
constexpr ope_fit<Model, Data> after_settling(ope_fit<Model, Data> solve, const auto& descent) {
    const auto loss = descent.best_run.loss.value;
    solve.ridge += FOREGONE_UNFUSED(descent.penalty_at(loss));
    if (trainable_layers<Model>.size() > 1 &&
        descent.targets.share_left(descent.row_loss(loss)) > 0.02_double)
        solve.most_passes = 0;
    return solve;
}

} // namespace foregone
