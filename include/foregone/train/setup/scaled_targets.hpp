#pragma once

/// The targets as the layers before a closing `rescale` should give them.

#include <foregone/data/dataset.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// Raw targets as the fitted layers should give them. The offset comes off before they are rounded to `T`.
template <class T, float_network Model, class S>
constexpr vector<T, Model::outputs> before_rescale(const Model& model, vector<S, Model::outputs> raw) {
    if constexpr (ends_with_rescale<Model>) {
        const auto& units = model.template layer<Model::depth - 1>();
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            const auto scale = static_cast<S>(units.scale(u));
            raw[u] = scale == 0 ? 0 : (raw[u] - static_cast<S>(units.offset(u))) / scale;
        }
    }
    return cast<T>(raw);
}

/// What the fitted layers of `model` should give for a row of data.
template <float_network Model, class S, std::size_t Targets, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> fitted_targets(const Model& model,
                                                   const target_encoding<Model::outputs>& encoding,
                                                   const example<S, Model::inputs, Targets>& row) {
    vector<std::conditional_t<ends_with_rescale<Model>, std::common_type_t<S, T>, T>, Model::outputs> raw;
    encoding.write(row, raw);
    if constexpr (ends_with_rescale<Model>)
        return before_rescale<T>(model, raw);
    else
        return raw;
}

} // namespace foregone
