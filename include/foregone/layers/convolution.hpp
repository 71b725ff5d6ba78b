#pragma once

/// Convolutions in one and two dimensions, of which the depthwise ones have a group for each channel.

#include <foregone/graph/window.hpp>
#include <foregone/kernels/convolution.hpp>
#include <foregone/layers/random_weights.hpp>
#include <foregone/layers/window_options.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/mistakes.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// z = x·W + b at each position of a window, where x is what lies under it. As in every framework, the
/// filters are not mirrored.
template <std::floating_point T, class Window, std::size_t Filters, std::size_t Groups, activation Activation>
struct convolution_layer {
    using self = convolution_layer;
    using scalar = T;
    using activation = Activation;
    using geometry = convolution_geometry<Window, Filters, Groups>;
    using input_shape = typename Window::input_shape;
    using output_shape = typename Window::template output_shape<Filters>;
    template <class Other>
    using with_activation = convolution_layer<T, Window, Filters, Groups, Other>;

    static constexpr char name[] = "convolution";
    static constexpr auto& settings = Window::settings;
    static constexpr std::size_t inputs = geometry::inputs, outputs = geometry::outputs;
    static constexpr std::size_t terms = geometry::terms, filters = Filters;
    static constexpr std::size_t multiply_accumulates = terms * outputs;
    static constexpr std::size_t scratch_bytes = kernels::convolution<T, geometry>::scratch_bytes;

    /// A row of weights for each tap and input channel, then the bias: Keras's order.
    matrix<T, terms + 1, Filters> parameters{};

    constexpr void initialise(random_source& random) {
        for (std::size_t row = 0; row <= terms; ++row) initialise_row(random, row);
    }

    constexpr void initialise_row(random_source& random, std::size_t row) {
        detail::draw_row<Activation, terms, Window::taps * Filters / Groups>(parameters.rows[row], random,
                                                                             row);
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) products::forward(x[r].cells, parameters.rows, z[r].cells);
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const {
        for (std::size_t start = first - first % Filters; start < last; start += Filters)
            products::forward_filters(x.cells, parameters.rows, z.cells + start, start / Filters,
                                      first > start ? first - start : 0,
                                      last - start < Filters ? last - start : Filters);
    }

    /// One position, from the cells under its taps.
    FOREGONE_INLINE constexpr void forward_patch(const T* patch, T* z) const {
        using alone =
            sliding_window<shape<Window::taps, Window::channels>, window_axis{}, window_axis{Window::taps}>;
        kernels::convolution<T, convolution_geometry<alone, Filters, Groups>>::forward(patch, parameters.rows,
                                                                                       z);
    }

    constexpr void add_gradient(const auto& x, const auto& dz, matrix<T, terms + 1, Filters>& gradient,
                                std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) products::add_gradient(x[r].cells, dz[r].cells, gradient.rows);
    }

    constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r) {
            for (std::size_t i = 0; i < inputs; ++i) dx[r].cells[i] = 0;
            products::add_input_gradient(dz[r].cells, parameters.rows, dx[r].cells);
        }
    }

    using form = forms::weighted_sums;
    static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return geometry::source(output, term);
    }
    [[nodiscard]] constexpr T weight(std::size_t term, std::size_t filter) const {
        return parameters.rows[term].cells[filter];
    }
    [[nodiscard]] constexpr T bias(std::size_t filter) const { return weight(terms, filter); }

    friend constexpr bool operator==(const convolution_layer&, const convolution_layer&) = default;

private:
    using products = kernels::convolution<T, geometry>;
};

FOREGONE_MISTAKE(groups_do_not_divide,
                 "the groups of a convolution must divide its filters and its channels");

namespace detail {

inline constexpr unsigned filter_options =
    stride_option | padding_option | dilation_option | activation_option;

/// A `Depthwise` one takes its filters and groups from the channels.
template <class Entry, std::size_t Axes, bool Depthwise, std::size_t Filters, kernel Size, class... Options>
struct convolution_entry {
    template <class Shape>
    struct on : window_of<Entry, with_positions<Shape>, Axes, Size,
                          filter_options | (Depthwise ? multiplier_option : groups_option), Options...> {
        static constexpr std::size_t channels = on::input_shape::channels;
        static constexpr std::size_t filters = Depthwise ? channels * on::settings.multiplier : Filters;
        static constexpr std::size_t groups = Depthwise ? channels : on::settings.groups;
        static constexpr bool divides = groups > 0 && channels % groups == 0 && filters % groups == 0;
    };

    template <class Shape>
    using mistake = first_mistake_of<typename on<Shape>::mistake,
                                     unless<(on<Shape>::filters > 0), layer_has_no_units<Entry>>,
                                     unless<on<Shape>::divides, groups_do_not_divide<Entry, Shape>>>;

    template <class T, class Shape, class On = on<Shape>, class Window = typename On::template window<>>
    using layer =
        convolution_layer<T, Window, On::filters, On::groups,
                          activation_on<typename On::activation, shape<Window::positions, On::filters>>>;
};

} // namespace detail

/// The options are an activation, `stride`, `dilation`, `groups` and a padding. Without one, nothing is
/// padded.
template <std::size_t Filters, kernel Size, class... Options>
struct conv1d
    : detail::convolution_entry<conv1d<Filters, Size, Options...>, 1, false, Filters, Size, Options...> {};

template <std::size_t Filters, kernel Size, class... Options>
struct conv2d
    : detail::convolution_entry<conv2d<Filters, Size, Options...>, 2, false, Filters, Size, Options...> {};

/// Filters each channel on its own. It takes a `multiplier` in place of `groups`.
template <kernel Size, class... Options>
struct depthwise1d : detail::convolution_entry<depthwise1d<Size, Options...>, 1, true, 0, Size, Options...> {
};

template <kernel Size, class... Options>
struct depthwise2d : detail::convolution_entry<depthwise2d<Size, Options...>, 2, true, 0, Size, Options...> {
};

} // namespace foregone
