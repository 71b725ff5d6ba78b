#pragma once

#include <foregone/math/matrix.hpp>

#include <cstddef>
#include <utility>

namespace foregone {

/// How to read a flat row of numbers: `shape<32, 32, 3>` is 32 by 32 positions, each with its 3 channels side
/// by side. It is only a label for the compiler; every signal is still one row.
template <std::size_t... Sizes>
struct shape {
    static constexpr std::size_t rank = sizeof...(Sizes);
    static constexpr std::size_t sizes[rank] = {Sizes...};
    static constexpr std::size_t size = (Sizes * ...);
    static constexpr std::size_t channels = sizes[rank - 1];
    static constexpr std::size_t positions = size / channels;
};

namespace detail {

template <class Shape, std::size_t Channels, std::size_t... Axis>
shape<Shape::sizes[Axis]..., Channels> replace_channels(std::index_sequence<Axis...>);

} // namespace detail

/// The same positions with another number of channels.
template <class Shape, std::size_t Channels>
using with_channels =
    decltype(detail::replace_channels<Shape, Channels>(std::make_index_sequence<Shape::rank - 1>{}));

} // namespace foregone
