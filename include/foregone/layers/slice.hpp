#pragma once

/// Layers that only pick and move cells.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// A view of a row, as NumPy has it: cell (i, j, …) of this `Shape` is cell Offset + i·Strides₀ + j·Strides₁
/// + … of the row. That covers slicing, transposing, reversing and, with a stride of 0, repeating.
template <class Shape, std::ptrdiff_t Offset, std::ptrdiff_t... Strides>
struct strided_view {
    using output_shape = Shape;
    static constexpr std::ptrdiff_t strides[Shape::rank] = {Strides...};
    static constexpr double settings[1 + Shape::rank] = {Offset, Strides...};

    [[gnu::always_inline]] static constexpr std::size_t source(std::size_t output) {
        std::ptrdiff_t at = Offset;
        for (std::size_t axis = Shape::rank; axis-- > 0; output /= Shape::sizes[axis])
            at += static_cast<std::ptrdiff_t>(output % Shape::sizes[axis]) * strides[axis];
        return static_cast<std::size_t>(at);
    }

    /// Whether a move along any axis but the last keeps to the same one of the input's channels.
    static constexpr bool keeps(std::size_t channels) {
        for (std::size_t axis = 0; axis + 1 < Shape::rank; ++axis)
            if (Shape::sizes[axis] > 1 && strides[axis] % static_cast<std::ptrdiff_t>(channels) != 0)
                return false;
        return true;
    }
};

/// A copy of a `strided_view` of its input.
template <class T, class Shape, class View, activation Activation = linear>
struct strided_copy_layer {
    using self = strided_copy_layer;
    using scalar = T;
    using activation = Activation;
    using output_shape = typename View::output_shape;
    using input_shape = Shape;
    template <class Other>
    using with_activation = strided_copy_layer<T, Shape, View, Other>;

    static constexpr char name[] = "strided_copy";
    static constexpr auto& settings = View::settings;
    static constexpr bool numbered = false;
    static constexpr bool takes_lanes = true;
    static constexpr bool only_moves = true;
    static constexpr std::size_t inputs = Shape::size, outputs = output_shape::size;
    static constexpr std::size_t multiply_accumulates = 0;
    static constexpr bool picks_last_position =
        outputs == Shape::channels && output_shape::channels == outputs &&
        View::source(0) == inputs - outputs && View::source(outputs - 1) == inputs - 1;

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u) z.cells[u] = x.cells[View::source(u)];
    }

    /// A position at a time, since `source` divides.
    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        constexpr std::size_t channels = output_shape::channels;
        constexpr std::ptrdiff_t step = View::strides[output_shape::rank - 1];
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; u += channels) {
                const auto* const first = x[r].cells + View::source(u);
                if constexpr (step == 1)
                    kernels::copy<channels>(z[r].cells + u, first);
                else
                    for (std::size_t c = 0; c < channels; ++c)
                        z[r].cells[u + c] = first[static_cast<std::ptrdiff_t>(c) * step];
            }
    }

    static constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            for (std::size_t i = 0; i < inputs; ++i) dx[r].cells[i] = 0;
            for (std::size_t u = 0; u < outputs; ++u)
                FOREGONE_UNFLUSHED(dx[r].cells[View::source(u)] += dz[r].cells[u]);
        }
    }

    /// Where it mixes the channels up, each output is a filter of its own.
    using form = forms::weighted_sums;
    static constexpr std::size_t terms = 1,
                                 filters = View::keeps(Shape::channels) ? output_shape::channels : outputs;
    static constexpr std::size_t source(std::size_t output, std::size_t /*term*/) {
        return View::source(output);
    }
    static constexpr T weight(std::size_t /*term*/, std::size_t /*filter*/) { return 1; }
    static constexpr T bias(std::size_t /*filter*/) { return 0; }
};

/// Any view, as importers write it.
template <class Shape, std::ptrdiff_t Offset, std::ptrdiff_t... Strides>
struct strided_copy {
    template <class T, class Input>
    using layer = strided_copy_layer<T, Input, strided_view<Shape, Offset, Strides...>>;
};

namespace detail {

/// The cells between neighbours on an axis.
template <class Shape>
constexpr std::ptrdiff_t stride_of(std::size_t axis) {
    std::size_t cells = 1;
    while (++axis < Shape::rank) cells *= Shape::sizes[axis];
    return static_cast<std::ptrdiff_t>(cells);
}

template <class Shape, std::size_t First, std::size_t End, std::size_t Cut, std::size_t... Axis>
strided_view<shape<(Axis == Cut ? End - First : Shape::sizes[Axis])...>,
             std::ptrdiff_t{First} * stride_of<Shape>(Cut), stride_of<Shape>(Axis)...>
    sliced(std::index_sequence<Axis...>);

} // namespace detail

FOREGONE_MISTAKE(slice_does_not_fit,
                 "slice<first, end> needs first < end, and an end within its axis, which is "
                 "the last one unless a third number says otherwise");
FOREGONE_MISTAKE(not_a_permutation, "permute lists each axis of the shape before it once, counting from 0");

/// From `First` up to, but without, `End`: of the channels, or else of another `Axis`.
template <std::size_t First, std::size_t End, std::size_t... Axis>
    requires(sizeof...(Axis) <= 1)
struct slice {
    template <class Shape>
    static constexpr std::size_t axis = sizeof...(Axis) == 0 ? Shape::rank - 1 : (Axis + ... + 0);

    template <class Shape>
    using mistake =
        unless<(First < End && axis<Shape> < Shape::rank && End <= Shape::sizes[axis<Shape> % Shape::rank]),
               slice_does_not_fit<slice, Shape>>;

    template <class T, class Shape>
    using layer = strided_copy_layer<T, Shape,
                                     decltype(detail::sliced<Shape, First, End, axis<Shape>>(
                                         std::make_index_sequence<Shape::rank>{}))>;
};

/// The channels of the last position: what a causal model knows once it has seen a whole sequence.
struct last_position {
    template <class T, class Shape>
    using layer =
        strided_copy_layer<T, Shape, strided_view<shape<Shape::channels>, Shape::size - Shape::channels, 1>>;
};

/// The input's axes in this order. `permute<1, 2, 0>` turns PyTorch's channels-first images into
/// channels-last.
template <std::size_t... Axes>
struct permute {
    template <class Shape>
    using mistake =
        unless<sizeof...(Axes) == Shape::rank && ((1U << Axes % 32) | ... | 0) + 1 == 1U << Shape::rank,
               not_a_permutation<permute, Shape>>;

    template <class T, class Shape>
    using layer =
        strided_copy_layer<T, Shape,
                           strided_view<shape<Shape::sizes[Axes]...>, 0, detail::stride_of<Shape>(Axes)...>>;
};

/// First in a network, it takes a (channels, length) or a (channels, height, width), as PyTorch has them. It
/// is a part of the front (model/front.hpp), so an int8 model moves the inputs while it encodes them.
struct channels_last {
    static constexpr bool fixed = true;

    template <class Shape>
    using order = std::conditional_t<Shape::rank == 2, permute<1, 0>, permute<1, 2, 0>>;
    template <class Shape>
    using mistake = typename order<Shape>::template mistake<Shape>;
    template <class T, class Shape>
    using layer = typename order<Shape>::template layer<T, Shape>;
};

} // namespace foregone
