#pragma once

/// The scaling layers of a new model, from the statistics of its data.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/metrics/column_statistics.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

/// A column's standard deviation, but no less than what `T` can resolve around its mean, or else rounding
/// would be magnified. It is zero for a constant column.
template <class T>
constexpr double spread(double mean, double deviation) {
    const double resolution = math::magnitude(mean) * static_cast<double>(kernels::float_format<T>::epsilon);
    if (deviation < static_cast<double>(kernels::float_format<T>::smallest_normal)) return 0;
    return deviation > resolution ? deviation : resolution;
}

} // namespace detail

/// Sets the scaling layers so that the layers between them see mean 0 and variance 1. A constant input is
/// ignored from then on, since nothing can be learnt about it, and a constant target is given exactly. `S` is
/// the scalar type of the data. The indicator of a category is only centred, since scaling would magnify a
/// rare one, and make an input with many outweigh the others.
template <class S, float_network Model>
constexpr void fit_scaling(Model& model, const column_statistics<body_inputs<Model>>& input_columns,
                           const column_statistics<Model::outputs>& target_columns) {
    using T = typename Model::scalar;
    auto& front = model.template layer<front_depth<Model>>();
    const auto inputs = input_columns.template by_channel<input_scaling<Model>::filters>();
    for (std::size_t i = 0; i < front.filters; ++i) {
        const double spread = detail::spread<T>(inputs.mean(i), inputs.template deviation<S>(i));
        front.offset()[i] = static_cast<T>(inputs.mean(i));
        front.scale()[i] = static_cast<T>(spread == 0 ? 0 : is_indicator<Model>(i) ? 1 : 1 / spread);
    }
    if constexpr (ends_with_rescale<Model>) {
        auto& back = model.template layer<Model::depth - 1>();
        const auto targets = target_columns.template by_channel<last_layer<Model>::filters>();
        for (std::size_t u = 0; u < back.filters; ++u) {
            // An offset would move a rectifier's floor away from zero. Its bias carries the mean instead, and
            // the scale keeps that below 4, within reach of the optimiser's steps.
            const double offset = std::is_same_v<fitted_activation<Model>, linear> ? targets.mean(u) : 0;
            const double mean_share = (targets.mean(u) - offset) / 4;
            back.offset()[u] = static_cast<T>(offset);
            const double deviation =
                mean_share == 0 ? targets.template deviation<S>(u)
                                : math::sqrt(targets.variance(u) + FOREGONE_UNFUSED(mean_share * mean_share));
            back.scale()[u] = static_cast<T>(detail::spread<T>(offset, deviation));
        }
    }
}

} // namespace foregone
