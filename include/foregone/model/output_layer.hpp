#pragma once

/// The layer that gives a network's outputs.

#include <foregone/model/network.hpp>

namespace foregone {

template <float_network Model>
using last_layer = typename Model::template layer_type<Model::depth - 1>;

template <float_network Model>
using output_activation = typename last_layer<Model>::activation;

} // namespace foregone
