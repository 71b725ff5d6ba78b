#pragma once

/// The taps of a sliding window that are on the signal, and not on padding. They always make a rectangle, so
/// a walk over them tests nothing.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/plain.hpp>

#include <cstddef>

namespace foregone::kernels {

/// What a tap reads on padding.
template <class T, std::size_t Channels>
inline constexpr T zeros[Channels]{};

template <class Window>
class signal_taps {
    /// Along one axis: `count` taps from `first` on, of which that one is `at` this place of the signal.
    struct range {
        std::size_t first, count, at;
    } down_, across_;

    template <auto Axis, std::size_t Length>
    FOREGONE_INLINE static constexpr range along(std::size_t output) {
        // Places count the padding too.
        constexpr std::size_t stop = Axis.before + Length, span = Axis.span();
        const std::size_t start = output * Axis.stride;
        std::size_t first = 0, end = Axis.size;
        if (Axis.before > 0 && start < Axis.before) first = (Axis.before - start - 1) / Axis.dilation + 1;
        if (Axis.after > 0 && start + span > stop)
            end = start < stop ? (stop - start - 1) / Axis.dilation + 1 : 0;
        if (first >= end) return {};
        return {first, end - first, start + first * Axis.dilation - Axis.before};
    }

public:
    FOREGONE_INLINE constexpr explicit signal_taps(std::size_t position)
        : down_(along<Window::down, Window::height>(position / Window::columns)),
          across_(along<Window::across, Window::width>(position % Window::columns)) {}

    [[nodiscard]] FOREGONE_INLINE constexpr std::size_t count() const { return down_.count * across_.count; }
    [[nodiscard]] FOREGONE_INLINE constexpr plain::grid_size size() const {
        return {down_.count, across_.count};
    }

    /// The channels of `x` under each.
    template <class T>
    [[nodiscard]] FOREGONE_INLINE constexpr plain::grid_rows<T> on(const T* x) const {
        return {x + first_cell(), next_row, next_column};
    }

    /// Their rows of a matrix that has one for every tap.
    template <class T>
    [[nodiscard]] FOREGONE_INLINE constexpr plain::grid_rows<T> among(const T* rows,
                                                                      std::size_t width) const {
        return {rows + first_tap() * width, Window::across.size * width, width};
    }

    /// Calls `visit(tap, cell)` for each, in order, with the first input under it.
    FOREGONE_INLINE constexpr void for_each(const auto& visit) const {
        std::size_t tap = first_tap(), cell = first_cell();
        for (std::size_t j = down_.count; j > 0; --j, tap += Window::across.size, cell += next_row)
            for (std::size_t k = 0; k < across_.count; ++k) visit(tap + k, cell + k * next_column);
    }

private:
    static constexpr std::size_t next_column = Window::across.dilation * Window::channels,
                                 next_row = Window::down.dilation * Window::width * Window::channels;

    [[nodiscard]] FOREGONE_INLINE constexpr std::size_t first_tap() const {
        return down_.first * Window::across.size + across_.first;
    }
    [[nodiscard]] FOREGONE_INLINE constexpr std::size_t first_cell() const {
        return (down_.at * Window::width + across_.at) * Window::channels;
    }
};

} // namespace foregone::kernels
