#pragma once

/// The pools of one row at run time, with all the channels of a position at once. Their layers say what each
/// output is.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/native.hpp>
#include <foregone/kernels/signal_taps.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>

namespace foregone::kernels {

template <class Window, class T>
FOREGONE_FLATTEN void max_pool(const T* x, T* z) {
    // NOLINTNEXTLINE(misc-redundant-expression): a NaN stays
    const auto larger = [](auto best, auto next) { return next <= best ? best : best == best ? next : best; };
    for (std::size_t p = 0; p < Window::positions; ++p, z += Window::channels) {
        const signal_taps<Window> taps{p};
        native::fold_rows<Window::channels>(z, taps.on(x).first, larger, taps.size(), taps.on(x));
    }
}

template <class Window, bool CountsPadding, class T>
FOREGONE_FLATTEN void average_pool(const T* x, T* z) {
    for (std::size_t p = 0; p < Window::positions; ++p, z += Window::channels) {
        const signal_taps<Window> taps{p};
        const T share = 1 / static_cast<T>(CountsPadding ? Window::taps : taps.count());
        native::fold_rows<Window::channels>(
            z, +zeros<T, Window::channels>,
            [share](auto sum, auto next) { return sum + opaque(next * share); }, taps.size(), taps.on(x));
    }
}

} // namespace foregone::kernels
