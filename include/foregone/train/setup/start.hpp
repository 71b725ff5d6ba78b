#pragma once

/// What training starts from: a model, or only a network's type.

#include <foregone/model/network.hpp>
#include <foregone/train/trained.hpp>

#include <type_traits>

namespace foregone {

/// Stands in for a start model when only the network's type is given.
template <float_network Net>
struct from_scratch {};

/// Whether training draws the weights and fits the scaling itself.
template <class Start>
inline constexpr bool starts_fresh = false;
template <class Net>
inline constexpr bool starts_fresh<from_scratch<Net>> = true;

namespace detail {

template <float_network Model>
network_of<Model> network_from(const Model&);
template <class Net>
scaled<Net> network_from(from_scratch<Net>);

} // namespace detail

/// The network that is trained.
template <class Start>
using model_from = decltype(detail::network_from(std::declval<const Start&>()));

template <class Start>
concept training_start = starts_fresh<Start> || float_network<Start>;

} // namespace foregone
