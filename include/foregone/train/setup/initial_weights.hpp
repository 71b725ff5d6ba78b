#pragma once

/// The weights that training draws for a new model.
///
/// 1. Each layer draws its own, at the scale that suits its activation.
/// 2. A regressor spreads the units of its first layer evenly over the data.
/// 3. A regressor's output starts small, so that its first errors do not undo that. A rectifier starts at the
///    targets' mean.

#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/model/network.hpp>
#include <foregone/train/setup/sample.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// Nguyen and Widrow's initialisation. A regressor builds its function from the places where its first
/// layer's units turn, at z = 0. With zero biases those all lie at the middle of the data, and descent parts
/// them slowly.
///
/// Standardised inputs reach about ±√3, so the places are spread evenly just within that, over ±1.6. A smooth
/// unit is also made as steep as its share of the room asks. Theirs is 0.7·units^(1/inputs) for inputs within
/// ±1, which would be 0.4 here; half of that lets neighbours overlap.
template <class Layer, class T = typename Layer::scalar>
constexpr void nguyen_widrow(Layer& first) {
    constexpr auto units = static_cast<T>(Layer::outputs);
    constexpr bool smooth = !requires { requires Layer::activation::rectifier; };
    constexpr T reach = T(1.6L);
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
            FOREGONE_UNFLUSHED(reach * place * (first.parameters(0, u) < 0 ? -steepness : steepness));
    }
}

template <class Model>
concept ends_in_rectifier = requires { requires fitted_activation<Model>::rectifier; };

/// The bias that a new output layer starts with. A rectifier's targets cannot be centred, so it starts at
/// their mean. Otherwise every row would push the hidden units the same way at first, until they are flat.
template <float_network Model, class T = typename Model::scalar>
constexpr vector<T, Model::outputs> output_bias(const Model& model, const data_source auto& data,
                                                const target_encoding<Model::outputs>& encoding) {
    vector<T, Model::outputs> bias{};
    if constexpr (ends_in_rectifier<Model>) {
        bias = sample_mean(model, data, encoding);
        for (T& each : bias) FOREGONE_UNFLUSHED(each = fitted_activation<Model>::value(each));
    }
    return bias;
}

/// Makes the z of layer `Index` start near `wanted`. A dense layer takes that as its bias, and keeps an
/// eighth of its drawn weights. A join or a pooling layer hands it back to the linear layers that it reads;
/// of two that are added, the second gets zero if the first has taken it. False if no layer could.
template <std::size_t Index, float_network Model, class T, std::size_t Width>
constexpr bool start_near(Model& model, const vector<T, Width>& wanted) {
    using Layer = typename Model::template layer_type<Index>;
    constexpr bool reaches_output =
        Index + 1 == fitted_depth<Model> || std::is_same_v<typename Layer::activation, linear>;
    if constexpr (reaches_output && dense_like<Layer>) {
        auto& parameters = model.template layer<Index>().parameters;
        for (auto& row : parameters.rows)
            for (T& weight : row) FOREGONE_UNFLUSHED(weight /= 8);
        parameters[Layer::inputs] = wanted;
        return true;
    } else if constexpr (reaches_output && has_sources<Layer> && !has_parameters<Layer>) {
        constexpr auto& wires = Model::graph::wires;
        constexpr bool adds = join_layer<Layer> && Layer::terms > 1;
        bool taken = false;
        const auto start_input = [&]<std::size_t Signal>(layer_index<Signal>, std::size_t first_source) {
            vector<T, wires.size(Signal)> inputs{};
            for (std::size_t u = 0; u < Width && !(adds && taken); ++u)
                for (std::size_t term = 0; term < Layer::terms; ++term)
                    if (const std::size_t at = Layer::source(u, term) - first_source; at < inputs.size())
                        inputs[at] = wanted[u];
            if constexpr (Signal > 0) taken = start_near<Signal - 1>(model, inputs) || taken;
        };
        start_input(layer_index<wires.layers[Index].from[0]>{}, 0);
        if constexpr (join_layer<Layer>)
            start_input(layer_index<wires.layers[Index].from[1]>{}, Layer::inputs);
        return taken;
    } else {
        return false;
    }
}

template <float_network Model, class T>
constexpr void draw_weights(Model& model, seed start, const vector<T, Model::outputs>& bias) {
    constexpr bool regresses = starts_with_standardise<Model> && ends_with_rescale<Model>;
    model.initialise(start);
    if constexpr (constexpr std::size_t first = front_depth<Model> + 1;
                  regresses && fitted_depth<Model> > first + 1)
        if constexpr (dense_like<typename Model::template layer_type<first>>)
            nguyen_widrow(model.template layer<first>());
    if constexpr (ends_in_rectifier<Model> || (regresses && dense_like<fitted_layer<Model>>))
        start_near<fitted_depth<Model> - 1>(model, bias);
}

/// For a classifier that has just been drawn, and will be trained until it settles.
///
/// Its output starts at the classes' `shares`. Otherwise the rows of a common class would all push the hidden
/// units the same way at first, until they are flat.
///
/// Drawn weights that no row corrects are noise on other rows. So the first layer keeps only a quarter of
/// them, and the last a half. A rare class needs the variety of the whole draw, which it gets from a `rarity`
/// of 8.
template <layer_set Learning, float_network Model, class T = typename Model::scalar>
constexpr void start_from_shares(Model& model, const vector<double, Model::outputs>& shares, double rarity) {
    constexpr std::size_t first = Learning.first(), last = fitted_depth<Model> - 1;
    const auto kept = static_cast<T>(detail::clamped<double>(rarity / 8, 0.25, 1));
    const auto shrink = [](auto& layer, T factor) {
        kernels::change_cells(layer.parameters.rows,
                              [=](auto weight) { return FOREGONE_UNFUSED(weight * factor); });
    };
    if constexpr (first != last && weighted_sum_layer<typename Model::template layer_type<first>>)
        shrink(model.template layer<first>(), kept);
    if constexpr (Learning.has[last] && dense_like<fitted_layer<Model>>) {
        shrink(model.template layer<last>(), math::sqrt(kept));
        for (std::size_t u = 0; u < Model::outputs; ++u) {
            // An absent class would have a bias of −∞.
            const auto share = detail::clamped<double>(shares[u], 0x1p-14, 1 - 0x1p-14);
            const double odds =
                ends_in_softmax<Model> ? FOREGONE_UNFUSED(share * Model::outputs) : share / (1 - share);
            model.template layer<last>().parameters(fitted_layer<Model>::inputs, u) =
                static_cast<T>(math::log(odds));
        }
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
