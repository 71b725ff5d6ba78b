#pragma once

/// The types that training gives: the layers that it *fits*, between scaling layers that it only sets.

#include <foregone/data/dataset.hpp>
#include <foregone/layers/scaling.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/model/output_layer.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

template <class Layer, scaling_order Order>
concept plain_scaling = has_form<Layer, forms::scaling> && Layer::order == Order &&
                        std::is_same_v<typename Layer::activation, linear>;

/// The layer that scales the inputs, if there is one. It follows the fixed layers of the front.
template <class Model>
using input_scaling = typename Model::template layer_type<front_depth<Model>>;

template <class Model>
concept starts_with_standardise =
    Model::graph::wires.last_cut(front_depth<Model> + 1) == front_depth<Model> + 1 &&
    plain_scaling<input_scaling<Model>, scaling_order::offset_first>;

template <class Model>
concept ends_with_rescale = Model::depth > 1 && plain_scaling<last_layer<Model>, scaling_order::scale_first>;

/// A closing `rescale` only restores the targets' units, so training measures the loss before it.
template <float_network Model>
inline constexpr std::size_t fitted_depth = Model::depth - (ends_with_rescale<Model> ? 1 : 0);

template <float_network Model>
using fitted_layer = typename Model::template layer_type<fitted_depth<Model> - 1>;

template <float_network Model>
using fitted_activation = typename fitted_layer<Model>::activation;

/// What OPE Prop can solve for: a dense output layer with an element-wise activation.
template <class Model>
concept ope_solvable = elementwise_activation<fitted_activation<Model>> && dense_like<fitted_layer<Model>>;

template <class Model>
concept linear_output =
    float_network<Model> && ope_solvable<Model> && std::is_same_v<fitted_activation<Model>, linear>;

/// f(c·z) = c·f(z) for c > 0, so that scaling the outputs takes nothing from the activation's meaning.
template <class Activation>
concept scale_free = std::is_same_v<Activation, linear> || std::is_same_v<Activation, relu> ||
                     std::is_same_v<Activation, basic_leaky_relu<Activation::leak>>;

namespace detail {

/// Only declared: overload resolution takes a network apart, and the return type puts it together again.
template <class T, class Input, class... Layers>
basic_network<T, Input, Layers..., rescale<>> with_rescale(const basic_network<T, Input, Layers...>&);

template <class Net>
constexpr auto with_scaling() {
    if constexpr (!starts_with_standardise<Net>)
        return with_scaling<typename parts_of<Net>::template with_between<standardise>>();
    else if constexpr (!ends_with_rescale<Net> && scale_free<output_activation<Net>>)
        return with_scaling<decltype(with_rescale(std::declval<Net>()))>();
    else
        return std::type_identity<Net>{};
}

template <class Net, auto Categories>
struct with_one_hot : std::type_identity<Net> {};
template <float_network Net, auto Categories>
    requires(Categories.size() > 0 && Net::well_formed && !takes_categories<Net> &&
             Categories.first_of(Net::inputs) == Categories.size())
struct with_one_hot<Net, Categories>
    : std::type_identity<
          typename parts_of<Net>::template starting_with<typename one_hot_for<Categories>::type>> {};

} // namespace detail

/// `Net` with a `one_hot` for these categories, unless it has one or there are none.
template <class Net, auto Categories>
using with_categories = typename detail::with_one_hot<Net, Categories>::type;

/// The same for the categories that are part of the type of `Data`.
template <class Net, class Data>
using suited_to = with_categories<Net, categories_in_type<std::remove_cvref_t<Data>>>;

/// `Net` with the scaling that lets it take and give raw values.
template <float_network Net>
using scaled = typename decltype(detail::with_scaling<network_of<Net>>())::type;

/// What `train<Net>` makes.
template <float_network Net>
using trained = named<scaled<Net>>;

} // namespace foregone
