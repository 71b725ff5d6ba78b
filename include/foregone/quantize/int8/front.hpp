#pragma once

/// An int8 model keeps the front of its float model (model/front.hpp), and runs it before it encodes the
/// inputs. A front has no parameters, so only the types tell of it.

#include <foregone/math/vector.hpp>
#include <foregone/model/front.hpp>
#include <foregone/quantize/int8/coding.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The `Network` of a model that has a `Front`. On its own it still goes from codes to codes.
template <class Front, class Network>
struct behind : Network {
    using front = Front;
    using Network::operator=;
};

/// How many inputs the model around a `Network` takes.
template <class Network>
inline constexpr std::size_t inputs_before = Network::inputs;
template <class Front, class Network>
inline constexpr std::size_t inputs_before<behind<Front, Network>> = Front::inputs;

/// The stack that the front takes, where its outputs are `Value`s.
template <class Network, class Value>
inline constexpr std::size_t front_bytes =
    has_front<Network> && !only_reorders<Network>
        ? front_of<Network>::scratch_bytes + Network::inputs * sizeof(Value)
        : 0;
template <has_integer_front Network, class Value>
inline constexpr std::size_t front_bytes<Network, Value> =
    first_of_front<Network>::template scratch_bytes_in<Value> + Network::inputs * sizeof(Value);

namespace detail {

/// A `fixed_row` that lives elsewhere.
template <class Value, std::size_t Length>
struct fixed_view : row_view<const Value> {
    static constexpr std::size_t extent = Length;
};

} // namespace detail

/// Codings that take the inputs of the front.
template <class Network, class Codings>
struct codings_behind : Codings {
    using Codings::operator=;

    template <class Value>
    constexpr void encode(const Value* values, auto& codes, auto&... finite) const {
        using front = front_of<Network>;
        constexpr bool stays_in_integers = requires { this->cells[0].span; };
        if constexpr (only_reorders<Network>) {
            for (std::size_t i = 0; i < front::outputs; ++i)
                codes.cells[i] = (*this)[i].encode(values[first_of_front<Network>::source(i, 0)], finite...);
        } else if constexpr (stays_in_integers && has_integer_front<Network>) {
            std::int32_t features[front::outputs];
            first_of_front<Network>::forward_in_integers(values, +features);
            Codings::encode(+features, codes);
        } else if constexpr (stays_in_integers) {
            Value expanded[front::outputs];
            if constexpr (takes_categories<Network>)
                first_of_front<Network>::expand(values, +expanded, Value{0});
            Codings::encode(+expanded, codes);
        } else {
            const auto features = front{}(detail::fixed_view<Value, front::inputs>{{values}});
            encode_features(+features.cells, codes, finite...);
        }
    }

    /// What the front gave.
    constexpr void encode_features(const auto* features, auto& codes, auto&... finite) const {
        Codings::encode(features, codes, finite...);
    }
};

template <class Network, class Codings>
using behind_any_front = std::conditional_t<has_front<Network>, codings_behind<Network, Codings>, Codings>;

template <class Coding, class Network, std::size_t Period>
using input_codings_of = behind_any_front<Network, row_codings<Coding, Network::inputs, Period>>;

} // namespace foregone
