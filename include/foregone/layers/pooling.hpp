#pragma once

/// Layers that sum up each channel within a window. They work on a sequence or on an image, whichever they
/// are given.

#include <foregone/graph/shape.hpp>
#include <foregone/graph/window.hpp>
#include <foregone/kernels/pooling.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/layers/window_options.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

template <class T, class Window>
struct pool {
    using scalar = T;
    using geometry = convolution_geometry<Window, Window::channels, Window::channels>;
    using input_shape = typename Window::input_shape;
    using output_shape = typename Window::template output_shape<Window::channels>;

    static constexpr auto& settings = Window::settings;
    static constexpr std::size_t inputs = geometry::inputs, outputs = geometry::outputs;
    static constexpr std::size_t terms = Window::taps, multiply_accumulates = 0;

protected:
    static constexpr std::size_t channels = Window::channels;

    /// Calls `visit(input)` for each cell of an output's window that is not padding.
    [[gnu::always_inline]] static constexpr void for_inputs(std::size_t output, const auto& visit) {
        Window::for_taps(output / channels, [&](std::size_t at) {
            if (!Window::padded || at != Window::padding) visit(at * channels + output % channels);
        });
    }
};

} // namespace detail

/// The largest value. Padding never wins.
template <class T, class Window>
struct max_pool_layer : detail::pool<T, Window> {
    using self = max_pool_layer;
    using activation = linear;
    static constexpr char name[] = "max_pool";

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u) z.cells[u] = x.cells[largest_in_window(x, u)];
    }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            if (__builtin_is_constant_evaluated())
                forward_part(x[r], z[r], 0, self::outputs);
            else
                kernels::max_pool<Window>(+x[r].cells, +z[r].cells);
    }

    /// Only the largest input of a window moves its output.
    static constexpr void backward(const auto& x, const auto& dz, auto& dx, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            for (std::size_t i = 0; i < self::inputs; ++i) dx[r].cells[i] = 0;
            for (std::size_t u = 0; u < self::outputs; ++u)
                FOREGONE_UNFLUSHED(dx[r].cells[largest_in_window(x[r], u)] += dz[r].cells[u]);
        }
    }

    /// A tap on padding repeats another, which changes no maximum.
    using form = forms::maximum;
    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        std::size_t input = self::geometry::source(output, term);
        while (input >= self::inputs) input = self::geometry::source(output, ++term % self::terms);
        return input;
    }

private:
    /// The first input that no other is above. A NaN counts as the largest, so that it is never lost.
    static constexpr std::size_t largest_in_window(const auto& x, std::size_t output) {
        std::size_t best = self::inputs;
        self::for_inputs(output, [&](std::size_t at) {
            if (best == self::inputs ||
                (!(FOREGONE_UNFLUSHED(x.cells[at]) <= x.cells[best]) && !math::is_nan(x.cells[best])))
                best = at;
        });
        return best;
    }
};

/// The mean, as Σ x·(1 / n). The n leaves padding out, unless it `CountsPadding`.
template <class T, class Window, bool CountsPadding, activation Activation>
struct average_pool_layer : detail::pool<T, Window> {
    using self = average_pool_layer;
    using activation = Activation;
    template <class Other>
    using with_activation = average_pool_layer<T, Window, CountsPadding, Other>;

    static constexpr bool counts_padding = CountsPadding;
    static constexpr const char* name = CountsPadding ? "average_pool_with_zeros" : "average_pool";

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u) {
            const T share = weight(0, u);
            T sum = 0;
            self::for_inputs(
                u, [&](std::size_t at) { FOREGONE_UNFLUSHED(sum += FOREGONE_UNFUSED(x.cells[at] * share)); });
            z.cells[u] = sum;
        }
    }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            if (__builtin_is_constant_evaluated())
                forward_part(x[r], z[r], 0, self::outputs);
            else
                kernels::average_pool<Window, CountsPadding>(+x[r].cells, +z[r].cells);
    }

    static constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            for (std::size_t i = 0; i < self::inputs; ++i) dx[r].cells[i] = 0;
            for (std::size_t u = 0; u < self::outputs; ++u) {
                const T part = FOREGONE_UNFUSED(dz[r].cells[u] * weight(0, u));
                self::for_inputs(u, [&](std::size_t at) { FOREGONE_UNFLUSHED(dx[r].cells[at] += part); });
            }
        }
    }

    /// Where n differs from one position to the next, each output is a filter of its own.
    using form = forms::means;
    static constexpr bool evenly = CountsPadding || !Window::padded;
    static constexpr std::size_t filters = evenly ? Window::channels : self::outputs;
    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return self::geometry::source(output, term);
    }
    static constexpr T weight(std::size_t /*term*/, std::size_t filter) {
        return 1 / static_cast<T>(evenly ? Window::taps : Window::taps_inside(filter / Window::channels));
    }
    static constexpr T bias(std::size_t /*filter*/) { return 0; }
};

FOREGONE_MISTAKE(window_on_padding,
                 "each window of a pool must hold some of the signal; pad it by less than its size");

namespace detail {

template <class Entry, unsigned Allowed, kernel Size, class... Options>
struct pool_entry {
    template <class Shape>
    using on = window_of<Entry, Shape, with_positions<Shape>::rank - 1, Size, Allowed, Options...>;

    static constexpr bool counts_padding = (std::is_same_v<Options, count_padding> || ...);

    static constexpr bool holds_signal(window_axis axis) {
        return counts_padding || larger(axis.before, axis.after) < axis.size;
    }

    template <class Shape>
    using mistake =
        first_mistake_of<typename on<Shape>::mistake, unless<holds_signal(on<Shape>::settings.down) &&
                                                                 holds_signal(on<Shape>::settings.across),
                                                             window_on_padding<Entry>>>;
};

/// A pool whose one window is the whole signal.
template <class Entry, template <kernel, class...> class Pool>
struct global_pool {
    template <class Shape, class Seen = with_positions<Shape>>
    using pool_of =
        Pool<Seen::rank == 3 ? kernel{Seen::sizes[0], Seen::sizes[1]} : kernel{Seen::sizes[0]}, stride<1>>;

    template <class Shape>
    using mistake = unless<(Shape::rank <= 3), wrong_number_of_axes<Entry, Shape>>;

    template <class T, class Shape>
    using layer = typename pool_of<Shape>::template layer<T, Shape>;
};

} // namespace detail

/// The options are `stride`, which is the size unless given, and a padding.
template <kernel Size, class... Options>
struct max_pool : detail::pool_entry<max_pool<Size, Options...>,
                                     detail::stride_option | detail::padding_option, Size, Options...> {
    template <class T, class Shape>
    using layer = max_pool_layer<T, typename max_pool::template on<Shape>::template window<>>;
};

/// It takes `count_padding` too.
template <kernel Size, class... Options>
struct average_pool
    : detail::pool_entry<average_pool<Size, Options...>,
                         detail::stride_option | detail::padding_option | detail::count_padding_option, Size,
                         Options...> {
    template <class T, class Shape,
              class Window = typename average_pool::template on<Shape>::template window<>>
    using layer = average_pool_layer<T, Window, average_pool::counts_padding && Window::padded, linear>;
};

/// One value for each channel.
struct global_average_pool : detail::global_pool<global_average_pool, average_pool> {};
struct global_max_pool : detail::global_pool<global_max_pool, max_pool> {};

} // namespace foregone
