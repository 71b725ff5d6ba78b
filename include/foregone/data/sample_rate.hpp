#pragma once

/// Samples a second: of data that knows it, as that of a WAV file does, and of a model with a layer that
/// does. Zero stands for unknown, which agrees with any rate.

#include <foregone/model/front.hpp>

#include <cstddef>
#include <initializer_list>
#include <utility>

namespace foregone {

template <class Source>
constexpr std::size_t sample_rate_of(const Source& source) {
    if constexpr (requires { source.sample_rate; })
        return source.sample_rate;
    else
        return 0;
}

namespace detail {

template <class Layer>
inline constexpr std::size_t rate_of_layer = 0;
template <class Layer>
    requires requires { Layer::sample_rate; }
inline constexpr std::size_t rate_of_layer<Layer> = Layer::sample_rate;

template <class Net, std::size_t... I>
constexpr std::size_t first_rate(std::index_sequence<I...>) {
    for (const std::size_t rate : {std::size_t{0}, rate_of_layer<typename Net::template layer_type<I>>...})
        if (rate != 0) return rate;
    return 0;
}

} // namespace detail

/// The rate that the first layer which states one was designed for.
template <class Model>
inline constexpr std::size_t sample_rate_for =
    detail::first_rate<front_of<Model>>(std::make_index_sequence<front_depth<Model>>{});
template <float_network Model>
inline constexpr std::size_t sample_rate_for<Model> =
    detail::first_rate<Model>(std::make_index_sequence<Model::depth>{});

constexpr bool rates_agree(std::size_t one, std::size_t other) {
    return one == 0 || other == 0 || one == other;
}

/// Rows that have been through a front say what that found.
template <class Model, class Data>
constexpr bool has_rate_of(const Data& data) {
    if constexpr (requires { data.at_other_rate; })
        return !data.at_other_rate;
    else
        return rates_agree(sample_rate_for<Model>, sample_rate_of(data));
}

template <std::size_t>
struct model_rate;
template <std::size_t>
struct data_rate;

} // namespace foregone
