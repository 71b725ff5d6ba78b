#pragma once

/// The kinds of model that a weights file can hold.

#include <foregone/anomaly/detector.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/int8/network.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone {

namespace weights_format {

/// `Scalar` is the word that tells the kinds apart. `Ends` are the counts of input and output codings.
template <class Model, class Graph, std::uint32_t Scalar, std::size_t... Ends>
struct kind {
    using model = Model;
    using graph = Graph;
    static constexpr std::uint32_t scalar = Scalar;
    static constexpr bool in_int8 = sizeof...(Ends) > 0;

    static constexpr void put_ends([[maybe_unused]] auto& put) { (put(std::uint32_t{Ends}), ...); }
};

template <class T>
inline constexpr std::uint32_t int8_kind = sizeof(T) + 1;
inline constexpr std::uint32_t integer_kind = 3, detector_mark = 16;

template <class T, class... Description, class Model = basic_network<T, Description...>>
kind<Model, typename Model::graph, sizeof(T)> deduce_kind(const basic_network<T, Description...>&);

template <class T, class Core, std::size_t... Ends>
kind<int8_model<T, Core, Ends...>, typename Core::graph, int8_kind<T>, Ends...>
deduce_kind(const int8_model<T, Core, Ends...>&);

template <class Core, std::size_t... Ends>
kind<integer_model<Core, Ends...>, typename Core::graph, integer_kind, Ends...>
deduce_kind(const integer_model<Core, Ends...>&);

template <class Graph>
kind<int8_network<Graph>, Graph, 1, 0, 0> deduce_kind(const int8_network<Graph>&);

/// A detector's file is that of its autoencoder, with a mark added to the scalar and more parameters at the
/// end.
template <class Autoencoder,
          class Inner = decltype(weights_format::deduce_kind(std::declval<const Autoencoder&>()))>
struct detector_kind : Inner {
    using model = detector<Autoencoder>;
    static constexpr std::uint32_t scalar = Inner::scalar + detector_mark;
};

template <class Autoencoder>
detector_kind<Autoencoder> deduce_kind(const detector<Autoencoder>&);

template <class Model>
using kind_of = decltype(weights_format::deduce_kind(std::declval<const Model&>()));

/// A model without the names or the report that a derived type adds.
template <class Model>
using bare = typename kind_of<Model>::model;

} // namespace weights_format

/// A float, int8 or integer-only model, the `core` of one, or a detector.
template <class Model>
concept storable_model = requires { typename weights_format::kind_of<Model>; };

FOREGONE_MISTAKE(
    not_storable,
    "a weights file holds a network, or what train, make_detector, quantize or integer_only made of one");

} // namespace foregone
