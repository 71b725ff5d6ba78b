#pragma once

/// The model that training starts from when it is given only a network's type.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/network.hpp>
#include <foregone/train/survey.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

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
            // An offset would move a rectifier's floor away from zero.
            const double offset = std::is_same_v<fitted_activation<Model>, linear> ? targets.mean(u) : 0;
            const double left = targets.mean(u) - offset;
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

/// Draws the weights. A regressor's output starts quiet, so that its first errors do not scatter the bends.
/// An output that is flat somewhere might be flat on every row and never learn, so it starts around 0.5,
/// where a ReLU and a ReLU6 are both alive.
template <float_network Model>
constexpr void draw_weights(Model& model, seed start) {
    using T = typename Model::scalar;
    constexpr bool regresses = starts_with_standardise<Model> && ends_with_rescale<Model>;
    constexpr bool may_die = requires { requires fitted_activation<Model>::rectifier; };
    model.initialise(start);

    if constexpr (regresses && fitted_depth<Model> > 2)
        if constexpr (dense_like<typename Model::template layer_type<1>>)
            spread_bends(model.template layer<1>());

    if constexpr (dense_like<fitted_layer<Model>> && (regresses || may_die)) {
        auto& output = model.template layer<fitted_depth<Model> - 1>().parameters;
        for (auto& row : output.rows)
            for (T& weight : row) FOREGONE_UNFLUSHED(weight /= 8);
        for (T& bias : output[fitted_layer<Model>::inputs]) bias = may_die ? T(0.5) : 0;
    }
}

} // namespace foregone
