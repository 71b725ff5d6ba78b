#pragma once

/// The default learning rate for a start that has already learnt something. Adam moves every weight by about
/// its rate however small the gradient is, so the rate that suits random weights would scatter good ones.

#include <foregone/data/dataset.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/targets.hpp>
#include <foregone/train/setup/sample.hpp>
#include <foregone/train/trained.hpp>

#include <boost/hana/for_each.hpp>

#include <cstddef>

namespace foregone {

/// The loss for each row of the sample, of a model that knows nothing. That gives all classes the same
/// probability, or gives the mean of the targets. A closing `rescale` remembers how far the targets of
/// earlier training spread, and knowing nothing misses by no less, however alike the present rows are.
template <float_network Model, loss_function Loss, class T = typename Model::scalar>
constexpr T baseline_loss(const Model& model, const data_source auto& data,
                          const target_encoding<Model::outputs>& encoding, const Loss& loss) {
    constexpr auto outputs = static_cast<T>(Model::outputs);
    if constexpr (logit_loss<Loss>) {
        return ends_in_softmax<Model> ? math::log(outputs) : outputs * math::log(T{2});
    } else {
        const std::size_t size = target_sample_size<Model>(data);
        const vector<T, Model::outputs> mean = sample_mean(model, data, encoding);
        T of_mean = 0, of_unit_miss = 0;
        for (std::size_t r = 0; r < size; ++r) {
            const auto y = sample_targets(model, data, encoding, r);
            for (std::size_t u = 0; u < Model::outputs; ++u) {
                of_mean += loss.term(mean[u], y[u]).value;
                if constexpr (ends_with_rescale<Model>) of_unit_miss += loss.term(y[u] + 1, y[u]).value;
            }
        }
        return (of_mean > of_unit_miss ? of_mean : of_unit_miss) / static_cast<T>(size);
    }
}

/// The mean of |θ| over the trainable layers.
template <float_network Model, class T = typename Model::scalar>
constexpr T mean_parameter(const Model& model) {
    T sum = 0;
    std::size_t count = 0;
    boost::hana::for_each(model.layers, [&]<class Layer>(const Layer& each) {
        if constexpr (trainable_layer<Layer>) {
            for (const auto& row : each.parameters.rows)
                for (const T theta : row.cells) sum += theta < 0 ? -theta : theta;
            count += parameters_in<Layer>;
        }
    });
    return sum / static_cast<T>(count);
}

/// The factor on the default rate: the share of the `baseline` loss that the start has still to remove, and
/// at least a hundredth. Drawn parameters are about 0.25 in size, for a layer of some 16 inputs. Larger ones
/// have further to go, and raise it in proportion.
template <float_network Model, class T>
constexpr T fine_tuning_factor(const Model& start, T loss, T baseline) {
    constexpr T least = T(0.01L), drawn_parameter = T(0.25);
    if (!(loss < baseline)) return 1;
    const T left = detail::clamped(loss / baseline, least, T{1});
    return detail::clamped(left * mean_parameter(start) / drawn_parameter, left, T{1});
}

} // namespace foregone
