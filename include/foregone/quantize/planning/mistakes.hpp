#pragma once

/// Finding what cannot be quantised. Each search gives an error for its caller to `refuse`, since refusing
/// here would add the search's own calls to the message.

#include <foregone/data/arguments.hpp>
#include <foregone/data/sample_rate.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/conversion/grids.hpp>
#include <foregone/quantize/planning/plan.hpp>
#include <foregone/quantize/problems.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::detail {

template <const auto& Value>
using type_of = std::remove_cvref_t<decltype(Value)>;

template <class Layer>
concept recurs_from_zeros =
    has_form<Layer, forms::recurrent> && !join_layer<Layer> && !Layer::gives::with_cell;

template <class Layer>
concept has_int8_form = has_affine_form<Layer> || recurs_from_zeros<Layer> ||
                        ((has_filters<Layer> || has_form<Layer, forms::product> || maximum_layer<Layer>) &&
                         !stateful_layer<Layer>);

template <class Layer>
concept has_int8_activation = requires { typename activation_plan<Layer, std::int8_t>::type; };

template <class Node, class Where, class Layer = typename Node::layer,
          class Activation = typename Layer::activation>
using int8_layer_mistake = first_mistake_of<
    unless<has_int8_form<Layer>, no_int8_form_of_layer<Where, Layer>>,
    unless<has_int8_activation<Layer>, no_int8_form_of_activation<Where, Activation>>,
    unless<!maximum_layer<Layer> || (!join_layer<Layer> && std::is_same_v<Activation, linear>),
           maximum_is_not_plain<Where, Layer>>,
    unless<!join_layer<Layer> || filters_of<Layer>::count == Layer::outputs || filters_keep_channels<Node>,
           join_hides_channels<Where, Layer>>,
    unless<maximum_layer<Layer> || recurs_from_zeros<Layer> || filters_of<Layer>::terms <= widest_int8_layer,
           too_wide_for_int8<Where, given_count<filters_of<Layer>::terms>>>,
    unless<!has_form<Layer, forms::normalisation> || filters_of<Layer>::count <= widest_int8_layer,
           too_wide_for_int8<Where, given_count<filters_of<Layer>::count>>>,
    unless<elementwise_activation<Activation> || Layer::outputs <= widest_int8_softmax,
           softmax_too_wide_for_int8<Where, given_count<Layer::outputs>>>>;

template <class Graph, std::size_t Index, std::size_t Number = layer_facts<Graph>::numbered.size(Index)>
using place_of_layer = std::conditional_t<layer_facts<Graph>::numbered.has[Index], in_layer<Number>,
                                          before_written_layer<Number>>;

template <class Graph, std::size_t... Index>
constexpr auto int8_graph_mistake(std::index_sequence<Index...>) {
    return error<first_mistake_of<
        int8_layer_mistake<typename Graph::template node_type<Index>, place_of_layer<Graph, Index>>...>>;
}

/// In the types of a model and its data.
template <class Model, class Data>
constexpr auto quantization_mistake() {
    if constexpr (a_mistake<decltype(width_mistake<Model, Data>())>)
        return width_mistake<Model, Data>();
    else if constexpr (has_front<Model>)
        return int8_graph_mistake<typename body_of<Model>::graph>(
            std::make_index_sequence<body_of<Model>::depth>{});
    else
        return int8_graph_mistake<typename Model::graph>(std::make_index_sequence<Model::depth>{});
}

/// Whether the data's inputs are, as far as names can tell, those that the model was trained on.
template <class Model>
constexpr bool has_inputs_of(const Model& model, const data_source auto& data) {
    return names_of(model).inputs.agree_with(column_names_of(data).inputs) &&
           has_categories(data, categories_of<Model>);
}

/// What only angle brackets allow, or can see.
template <const auto& Model, const auto& Data>
constexpr auto compiled_arguments_mistake() {
    if constexpr (!float_network<type_of<Model>> && !a_mistake<decltype(argument_mistake<Model>())>)
        return error<not_a_float_network<type_of<Model>>>;
    else if constexpr (constexpr auto mistake = model_or_data_mistake<Model, Data, true>();
                       a_mistake<decltype(mistake)>)
        return mistake;
    else if constexpr (!has_rate_of<type_of<Model>>(Data))
        return error<problem<quantization_problem::other_sample_rate,
                             model_rate<sample_rate_for<type_of<Model>>>, data_rate<sample_rate_of(Data)>>>;
    else
        return error<unless<Model.inputs != Data.inputs || has_inputs_of(Model, Data),
                            problem<quantization_problem::other_input_columns, input_columns<Data.inputs>>>>;
}

} // namespace foregone::detail
