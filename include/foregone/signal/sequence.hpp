#pragma once

/// What the layers on sequences of samples share.

#include <foregone/graph/shape.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_a_sequence, "this layer takes a sequence of samples; give it input<length, channels>");

namespace detail {

/// A flat row is the samples of one channel.
template <class Shape>
using as_sequence = std::conditional_t<Shape::rank == 1, shape<Shape::size, 1>, Shape>;

template <class Entry, class Shape>
using unless_sequence = unless<(Shape::rank <= 2), not_a_sequence<Entry, Shape>>;

template <class Number, std::size_t Count>
constexpr Number largest_of(const Number (&numbers)[Count]) {
    Number most = numbers[0];
    for (const Number each : numbers) most = larger(most, each);
    return most;
}

/// What every layer here declares. None has anything to learn.
template <class T, class InputShape, class OutputShape>
struct signal_layer {
    using scalar = T;
    using activation = linear;
    using input_shape = InputShape;
    using output_shape = OutputShape;

    static constexpr bool numbered = false, takes_integers = true, comes_first = true;
    static constexpr std::size_t inputs = InputShape::size, outputs = OutputShape::size;
    static constexpr std::size_t multiply_accumulates = 0;
};

} // namespace detail

} // namespace foregone
