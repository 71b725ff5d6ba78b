#pragma once

/// Where a window lies as it slides over a signal. Convolutions and pools share this geometry, in float and
/// in int8.

#include <foregone/graph/shape.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// A window along one axis: `size` taps that are `dilation` apart, with padding `before` and `after` the
/// signal.
struct window_axis {
    std::size_t size = 1, stride = 1, dilation = 1, before = 0, after = 0;

    [[nodiscard]] constexpr std::size_t span() const { return (size - 1) * dilation + 1; }

    [[nodiscard]] constexpr bool fits(std::size_t length) const {
        return size > 0 && stride > 0 && dilation > 0 && span() <= before + length + after;
    }

    /// Where an output's window begins. Before the signal does, it wraps around.
    [[nodiscard, gnu::always_inline]] constexpr std::size_t first(std::size_t output) const {
        return output * stride - before;
    }

    /// Positions at the end that fill no window are left out.
    [[nodiscard]] constexpr std::size_t outputs(std::size_t length) const {
        return (before + length + after - span()) / stride + 1;
    }

    /// Pads so that there is an output for every `stride` positions. An odd cell goes at the end, as in
    /// TensorFlow.
    [[nodiscard]] constexpr window_axis same(std::size_t length) const {
        const std::size_t needed = (length - 1) / stride * stride + span();
        const std::size_t total = needed > length ? needed - length : 0;
        return {size, stride, dilation, total / 2, total - total / 2};
    }

    /// Without the padding at the end that no window reaches, so that equal layers have one type.
    [[nodiscard]] constexpr window_axis trimmed(std::size_t length) const {
        const std::size_t reach = (outputs(length) - 1) * stride + span();
        return {size, stride, size > 1 ? dilation : 1, before,
                reach > before + length ? reach - before - length : 0};
    }

    friend constexpr bool operator==(const window_axis&, const window_axis&) = default;
};

namespace detail {

template <std::size_t... Values>
inline constexpr double listed[sizeof...(Values)] = {Values...};

} // namespace detail

/// A flat row counts as one channel.
template <class Shape>
using with_positions = std::conditional_t<Shape::rank == 1, shape<Shape::size, 1>, Shape>;

/// A window on a `<height, width, channels>`, or on a `<length, channels>`, which has a height of 1.
///
/// Taps and positions count row by row. All of the padding is one more position, behind the last.
template <class Shape, window_axis Down, window_axis Across>
struct sliding_window {
    using input_shape = with_positions<Shape>;
    static constexpr window_axis down = Down, across = Across;
    static constexpr std::size_t height = Shape::rank == 3 ? Shape::sizes[0] : 1;
    static constexpr std::size_t width = Shape::sizes[Shape::rank == 3 ? 1 : 0],
                                 channels = input_shape::channels;
    static constexpr std::size_t rows = Down.outputs(height), columns = Across.outputs(width);

    static constexpr std::size_t positions = rows * columns; ///< of the output
    static constexpr std::size_t taps = Down.size * Across.size;
    static constexpr std::size_t padding = height * width;
    static constexpr bool padded = Down.before + Down.after + Across.before + Across.after > 0;

    /// Whether the cells under the window lie one after another, and so need no copy to be a row.
    static constexpr bool contiguous =
        !padded && Across.dilation == 1 && (Down.size == 1 || (Down.dilation == 1 && Across.size == width));

    template <std::size_t Channels>
    using output_shape = std::conditional_t<
        Shape::rank == 3, shape<rows, columns, Channels>,
        std::conditional_t<Shape::rank == 1 && Channels == 1, shape<columns>, shape<columns, Channels>>>;

    /// What tells this window from others in a weights file, beside the shapes.
    static constexpr auto& settings = []() -> auto& {
        constexpr window_axis plain{Across.size, Across.stride};
        if constexpr (Across == plain && Down == (Shape::rank == 3 ? plain : window_axis{}))
            return detail::listed<Across.size, Across.stride>;
        else
            return detail::listed<Down.size, Down.stride, Down.dilation, Down.before, Across.size,
                                  Across.stride, Across.dilation, Across.before>;
    }();

    /// The input position under one tap. Before the signal begins, a coordinate wraps around.
    static constexpr std::size_t under(std::size_t position, std::size_t tap) {
        const std::size_t y = top(position) + tap / Across.size * Down.dilation;
        const std::size_t x = left(position) + tap % Across.size * Across.dilation;
        return y < height && x < width ? y * width + x : padding;
    }

    /// Calls `visit` with the same for each tap in turn, which takes no division.
    [[gnu::always_inline]] static constexpr void for_taps(std::size_t position, const auto& visit) {
        for_taps(position / columns, position % columns, visit);
    }
    [[gnu::always_inline]] static constexpr void for_taps(std::size_t row, std::size_t column,
                                                          const auto& visit) {
        const std::size_t start = column * Across.stride - Across.before;
        for (std::size_t j = 0, y = row * Down.stride - Down.before; j < Down.size; ++j, y += Down.dilation)
            for (std::size_t k = 0, x = start; k < Across.size; ++k, x += Across.dilation)
                visit(!padded || (y < height && x < width) ? y * width + x : padding);
    }

    /// Points `first` at the channels under each tap, or at `pad`.
    template <class Cell>
    [[gnu::always_inline]] static constexpr void point(Cell* (&first)[taps], std::size_t position,
                                                       Cell* cells, Cell* pad) {
        std::size_t tap = 0;
        for_taps(position, [&](std::size_t at) __attribute__((always_inline)) {
            first[tap++] = padded && at == padding ? pad : cells + at * channels;
        });
    }

    /// Whether the window of the output in this row and column has no tap on padding.
    [[gnu::always_inline]] static constexpr bool is_inside(std::size_t row, std::size_t column) {
        return !padded || (Down.span() <= height && Down.first(row) <= height - Down.span() &&
                           Across.span() <= width && Across.first(column) <= width - Across.span());
    }

    /// How many taps are not on padding.
    static constexpr std::size_t taps_inside(std::size_t position) {
        std::size_t count = 0;
        for (std::size_t tap = 0; tap < taps; ++tap) count += under(position, tap) != padding ? 1 : 0;
        return count;
    }

private:
    static constexpr std::size_t top(std::size_t position) {
        return position / columns * Down.stride - Down.before;
    }
    static constexpr std::size_t left(std::size_t position) {
        return position % columns * Across.stride - Across.before;
    }
};

/// The inputs of a convolution whose channels and `Filters` are cut into `Groups`. A filter reads the
/// channels of its own group under each tap in turn.
template <class Window, std::size_t Filters, std::size_t Groups>
struct convolution_geometry {
    using window = Window;
    static constexpr std::size_t filters = Filters, groups = Groups;
    static constexpr std::size_t inputs = Window::input_shape::size, outputs = Window::positions * Filters;
    static constexpr std::size_t group_channels = Window::channels / Groups;
    static constexpr std::size_t terms = Window::taps * group_channels;

    /// Each filter reads the channel that has its number.
    static constexpr bool channelwise = Groups == Filters && group_channels == 1;

    [[gnu::always_inline]] static constexpr std::size_t first_channel(std::size_t filter) {
        return filter / (Filters / Groups) * group_channels;
    }

    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return Window::under(output / Filters, term / group_channels) * Window::channels +
               first_channel(output % Filters) + term % group_channels;
    }
};

} // namespace foregone
