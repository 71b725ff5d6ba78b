#pragma once

/// The model that training starts from when it is given only a network's type.

#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/layer_set.hpp>
#include <foregone/model/network.hpp>
#include <foregone/train/descent/data_loader.hpp>
#include <foregone/train/setup/data_check.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

namespace foregone {

namespace detail {

/// A column's standard deviation, but no less than what `T` can resolve around its mean, or else rounding
/// would be magnified. It is zero for a constant column.
template <class T>
constexpr double spread(double mean, double deviation) {
    const double resolution = math::magnitude(mean) * static_cast<double>(std::numeric_limits<T>::epsilon());
    if (deviation < static_cast<double>((std::numeric_limits<T>::min)())) return 0;
    return deviation > resolution ? deviation : resolution;
}

} // namespace detail

/// Sets the scaling layers so that the layers between them see mean 0 and variance 1. A constant input is
/// ignored from then on, since nothing can be learnt about it, and a constant target is given exactly. `S` is
/// the scalar type of the data.
template <class S, float_network Model>
constexpr void fit_scaling(Model& model, const column_sums<Model::inputs>& inputs,
                           const column_sums<Model::outputs>& targets) {
    using T = typename Model::scalar;
    auto& front = model.template layer<0>();
    for (std::size_t i = 0; i < Model::inputs; ++i) {
        const double spread = detail::spread<T>(inputs.mean(i), inputs.template deviation<S>(i));
        front.offset()[i] = static_cast<T>(inputs.mean(i));
        front.scale()[i] = static_cast<T>(spread == 0 ? 0 : 1 / spread);
    }
    if constexpr (ends_with_rescale<Model>) {
        auto& back = model.template layer<Model::depth - 1>();
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            // An offset would move a rectifier's floor away from zero. Its bias carries the mean instead, and
            // the scale keeps that below 4, within reach of the optimiser's steps.
            const double offset = std::is_same_v<fitted_activation<Model>, linear> ? targets.mean(u) : 0;
            const double left = (targets.mean(u) - offset) / 4;
            back.offset()[u] = static_cast<T>(offset);
            const double deviation = left == 0
                                         ? targets.template deviation<S>(u)
                                         : math::sqrt(targets.variance(u) + FOREGONE_UNFUSED(left * left));
            back.scale()[u] = static_cast<T>(detail::spread<T>(offset, deviation));
        }
    }
}

/// A regressor builds its curve from the bends of its first layer's units. With zero biases those all lie at
/// the middle of the data, and descent parts them slowly. So, after Nguyen and Widrow, they start evenly
/// spread over it, and a smooth bend is as narrow as its share of the room.
template <class Layer, class T = typename Layer::scalar>
constexpr void spread_bends(Layer& first) {
    constexpr auto units = static_cast<T>(Layer::outputs);
    constexpr bool smooth = !requires { requires Layer::activation::rectifier; };
    constexpr T wanted = T(0.2L) * math::exp(math::log(units) / Layer::inputs);
    for (std::size_t u = 0; u < Layer::outputs; ++u) {
        T squares = 0;
        for (std::size_t i = 0; i < Layer::inputs; ++i)
            squares += FOREGONE_UNFUSED(first.parameters(i, u) * first.parameters(i, u));
        T steepness = math::sqrt(squares);
        if (smooth && steepness > 0) {
            for (std::size_t i = 0; i < Layer::inputs; ++i)
                FOREGONE_UNFLUSHED(first.parameters(i, u) *= wanted / steepness);
            steepness = wanted;
        }
        const T place = FOREGONE_UNFUSED(static_cast<T>(2 * u + 1) / units) - 1;
        first.parameters(Layer::inputs, u) =
            FOREGONE_UNFLUSHED(T(1.6L) * place * (first.parameters(0, u) < 0 ? -steepness : steepness));
    }
}

template <class Model>
concept ends_in_rectifier = requires { requires fitted_activation<Model>::rectifier; };

/// The bias that a new output layer starts with. A rectifier's targets cannot be centred, so it starts at
/// their mean. Otherwise every row would push the hidden units the same way at first, until they are flat.
template <float_network Model, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> output_bias(const Model& model, const data_source auto& data,
                                                const target_code<Model::outputs>& code) {
    vector<T, Model::outputs> bias{};
    if constexpr (ends_in_rectifier<Model>) {
        bias = sample_mean(model, data, code);
        for (T& each : bias) FOREGONE_UNFLUSHED(each = fitted_activation<Model>::value(each));
    }
    return bias;
}

/// Draws the weights. A regressor's output starts quiet, so that its first errors do not scatter the bends.
template <float_network Model, class T>
constexpr void draw_weights(Model& model, seed start, const vector<T, Model::outputs>& bias) {
    constexpr bool regresses = starts_with_standardise<Model> && ends_with_rescale<Model>;
    model.initialise(start);

    if constexpr (regresses && fitted_depth<Model> > 2)
        if constexpr (dense_like<typename Model::template layer_type<1>>)
            spread_bends(model.template layer<1>());

    if constexpr (dense_like<fitted_layer<Model>> && (regresses || ends_in_rectifier<Model>)) {
        auto& output = model.template layer<fitted_depth<Model> - 1>().parameters;
        for (auto& row : output.rows)
            for (T& weight : row) FOREGONE_UNFLUSHED(weight /= 8);
        output[fitted_layer<Model>::inputs] = bias;
    }
}

/// Draws the `Learning` layers anew. Frozen layers keep their weights.
template <layer_set Learning, float_network Model>
constexpr void redraw(Model& model, seed start, const auto& bias) {
    if constexpr (Learning.size() == trainable_layers<Model>.size()) {
        draw_weights(model, start, bias);
    } else {
        auto storage = kernels::make_local([&] { return model; });
        Model& drawn = storage;
        draw_weights(drawn, start, bias);
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            ((Learning.has[I] ? void(model.template layer<I>() = drawn.template layer<I>()) : void()), ...);
        }(std::make_index_sequence<Model::depth>{});
    }
}

} // namespace foregone
