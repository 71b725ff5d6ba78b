#pragma once

/// Checking the model and the data that a call in angle brackets is given, before anything reads them.

#include <foregone/data/mistakes.hpp>
#include <foregone/model/front.hpp>
#include <foregone/support/refusal.hpp>

#include <type_traits>

namespace foregone {

namespace detail {

template <class Model>
struct written_input : std::type_identity<shape<Model::inputs>> {};
template <class Model>
    requires(has_front<Model> && !float_network<Model>)
struct written_input<Model> : written_input<front_of<Model>> {};
template <float_network Model>
struct written_input<Model> : std::type_identity<typename Model::graph::template signal_shape<0>> {};

template <class Model, class Data>
struct width_rule {
    using wanted = typename written_input<Model>::type;
    static constexpr bool of_samples = (wanted::rank == 2 && wanted::channels == Data::inputs) ||
                                       requires(const Data& data) { data.sample_rate; };
    using type = unless<
        Model::inputs == Data::inputs,
        std::conditional_t<of_samples, samples_are_not_windows<wanted>,
                           inputs_do_not_fit<network_inputs<Model::inputs>, input_columns<Data::inputs>>>>;
};
template <class Model, class Data>
    requires requires { Data::channels; }
struct width_rule<Model, Data> {
    using wanted = typename written_input<Model>::type;
    using type =
        unless<Model::inputs == Data::inputs && (wanted::rank != 2 || wanted::channels == Data::channels),
               windows_do_not_fit<wanted, window_samples<Data::length>, window_channels<Data::channels>>>;
};

template <class Model, class Data>
using unless_same_width = typename width_rule<Model, Data>::type;

} // namespace detail

/// Of a model that takes a sequence. A flat `input<N>` is one channel.
template <class Model, class Input = typename detail::written_input<Model>::type>
inline constexpr std::size_t channels_of = Input::rank == 1 ? 1 : Input::channels;

/// The `error` for a model and data that differ in their inputs, or `nullptr`.
template <class Model, class Data>
constexpr auto width_mistake() {
    if constexpr (std::is_void_v<detail::unless_same_width<Model, Data>>)
        return nullptr;
    else
        return error<detail::unless_same_width<Model, Data>>;
}

/// The `error` for the first mistake, or `nullptr`. `Suitable` says whether the caller can use such a model.
template <const auto& Model, const auto& Data, bool Suitable>
constexpr auto model_or_data_mistake() {
    using given = std::remove_cvref_t<decltype(Model)>;
    if constexpr (any_refused<decltype(Data)> || ill_formed<given>)
        return error<refused>;
    else if constexpr (a_mistake<decltype(argument_mistake<Model>())>)
        return argument_mistake<Model>();
    else if constexpr (!Suitable)
        return error<model_comes_first<given>>;
    else
        return data_mistake<Data>();
}

} // namespace foregone
