#pragma once

/// What int8 models cost the constant evaluator.

#include <foregone/graph/graph.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/slicing.hpp>

namespace foregone {

namespace detail {

/// Of one term. Finding its source takes some calls.
template <class Layer>
inline constexpr steps int8_term_cost = has_sources<Layer> ? 20 : 6;

/// Of encoding an input or decoding an output; and at most, of turning a sum into a code.
inline constexpr steps coding_cost = 40;

template <class Input, class... Nodes>
constexpr steps int8_terms_cost(graph<Input, Nodes...>) {
    return (
        (steps{Nodes::layer::outputs} * (steps{Nodes::layer::terms} * int8_term_cost<typename Nodes::layer> +
                                         (has_sources<typename Nodes::layer> ? coding_cost : 0))) +
        ...);
}

template <class Model>
concept around_int8_core = requires(const Model& model) {
    int8_terms_cost(typename Model::network::graph{});
    model.core;
};

} // namespace detail

template <detail::around_int8_core Model>
inline constexpr steps forward_cost<Model> = 200 + detail::int8_terms_cost(typename Model::network::graph{}) +
                                             detail::coding_cost * steps{Model::inputs + Model::outputs};

} // namespace foregone
