#pragma once

/// A few rows, spread evenly over the data, that stand for all of it where a rough figure will do.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/train/setup/scaled_targets.hpp>

#include <cstddef>

namespace foregone {

/// The mean of 32 rows is within about a sixth of a standard deviation, for the price of a batch or two.
constexpr std::size_t sample_size(const data_source auto& data) {
    return data.size() < 32 ? data.size() : 32;
}

/// A sample of the targets is taken inside one slice, so it has some 2048 numbers at most, but two rows at
/// least.
template <float_network Model>
constexpr std::size_t target_sample_size(const data_source auto& data) {
    return detail::smaller(sample_size(data), 2 + 2048 / Model::outputs);
}

/// The targets of one row of that sample, as the fitted layers should give them.
template <float_network Model, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> sample_targets(const Model& model, const data_source auto& data,
                                                   const target_encoding<Model::outputs>& encoding,
                                                   std::size_t row) {
    return fitted_targets(model, encoding, data.rows[row * data.size() / target_sample_size<Model>(data)]);
}

template <float_network Model, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> sample_mean(const Model& model, const data_source auto& data,
                                                const target_encoding<Model::outputs>& encoding) {
    vector<T, Model::outputs> mean{};
    const std::size_t size = target_sample_size<Model>(data);
    for (std::size_t r = 0; r < size; ++r) {
        const auto y = sample_targets(model, data, encoding, r);
        for (std::size_t u = 0; u < Model::outputs; ++u) FOREGONE_UNFLUSHED(mean.cells[u] += y.cells[u]);
    }
    for (T& sum : mean) FOREGONE_UNFLUSHED(sum /= static_cast<T>(size));
    return mean;
}

} // namespace foregone
