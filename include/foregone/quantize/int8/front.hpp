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
    has_front<Network> ? front_of<Network>::scratch_bytes + Network::inputs * sizeof(Value) : 0;

/// Codings that take the inputs of the front.
template <class Network, class Codings>
struct codings_behind : Codings {
    using Codings::operator=;

    template <class Value>
    constexpr void encode(const Value* values, auto& codes,
                          auto&... finite) const {
        using front = front_of<Network>;
        if constexpr (requires { this->cells[0].span; }) { // Readings stay integers.
            Value expanded[front::outputs];
            first_of_front<Network>::expand(values, +expanded, Value{0});
            Codings::encode(+expanded, codes);
        } else {
            vector<typename front::scalar, front::inputs> x;
            for (std::size_t i = 0; i < front::inputs; ++i)
                x.cells[i] = static_cast<typename front::scalar>(values[i]);
            const auto features = front{}(x);
            Codings::encode(+features.cells, codes, finite...);
        }
    }
};

template <class Coding, class Network, std::size_t Period,
          class Plain = row_codings<Coding, Network::inputs, Period>>
using input_codings_of = std::conditional_t<has_front<Network>, codings_behind<Network, Plain>, Plain>;

} // namespace foregone
