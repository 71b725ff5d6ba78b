#pragma once

/// What the layers on sequences of samples share.

#include <foregone/graph/shape.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_a_sequence, "this layer takes samples as input<length> or input<length, channels>; put a "
                                 "reshape in front of it");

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

/// `forward_part` for a layer whose outputs come in groups, which `make(group, cells)` works out.
template <class T, std::size_t Width>
constexpr void set_in_groups(T* z, std::size_t first, std::size_t last, const auto& make) {
    for (std::size_t group = first / Width; group * Width < last; ++group) {
        T cells[Width];
        make(group, +cells);
        for (std::size_t u = larger(first, group * Width); u < smaller(last, (group + 1) * Width); ++u)
            z[u] = cells[u - group * Width];
    }
}

} // namespace detail

} // namespace foregone
