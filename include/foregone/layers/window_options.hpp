#pragma once

/// What a user says of a convolution or a pool, and the `sliding_window` that follows from it. Where an
/// option takes several numbers, the height comes before the width, and one number stands for all.

#include <foregone/graph/shape.hpp>
#include <foregone/graph/window.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// `3` is 3 taps on each axis, and `kernel{10, 4}` is 10 high and 4 wide.
struct kernel {
    std::size_t height, width;
    bool square = false;

    constexpr kernel(std::size_t size) : height(size), width(size), square(true) {}
    constexpr kernel(std::size_t high, std::size_t wide) : height(high), width(wide) {}
};

FOREGONE_MISTAKE(option_outside_layer,
                 "an option goes inside its layer, as in conv2d<8, 3, relu, stride<2>>");

namespace detail {

/// One bit each, so that a layer can say which it takes.
enum window_option : unsigned {
    stride_option = 1,
    padding_option = 2,
    dilation_option = 4,
    groups_option = 8,
    multiplier_option = 16,
    activation_option = 32,
    count_padding_option = 64,
    unknown_option = 128,
};

struct window_settings {
    std::size_t axes;
    window_axis down, across;
    std::size_t groups = 1, multiplier = 1;
    enum { as_written, same, causal } padding = as_written;
    unsigned given = 0;
    bool valid = true;

    template <std::size_t... Values>
    constexpr void set(std::size_t window_axis::* member) {
        constexpr std::size_t values[] = {Values..., 0};
        valid = valid && (sizeof...(Values) == 1 || sizeof...(Values) == axes);
        if (axes == 2) down.*member = values[0];
        across.*member = values[sizeof...(Values) == 2 ? 1 : 0];
    }
};

template <window_option Kind>
struct option_of_window {
    static constexpr window_option window_option_kind = Kind;
    static constexpr void apply(window_settings& /*settings*/) {}

    /// If it is listed as an entry.
    template <class Shape>
    using mistake = option_outside_layer<Shape>;
};

} // namespace detail

/// How far a window moves between outputs.
template <std::size_t... Steps>
struct stride : detail::option_of_window<detail::stride_option> {
    static constexpr void apply(auto& settings) { settings.template set<Steps...>(&window_axis::stride); }
};

/// How far apart its taps are.
template <std::size_t... Steps>
struct dilation : detail::option_of_window<detail::dilation_option> {
    static constexpr void apply(auto& settings) { settings.template set<Steps...>(&window_axis::dilation); }
};

/// Positions to add: one number for all sides, or one for each axis, or those before and after on each axis.
template <std::size_t... Sizes>
struct padding : detail::option_of_window<detail::padding_option> {
    static constexpr void apply(auto& settings) {
        constexpr std::size_t count = sizeof...(Sizes), sizes[] = {Sizes..., 0, 0, 0, 0};
        if (count == 2 * settings.axes) {
            if (settings.axes == 2) settings.down.before = sizes[0], settings.down.after = sizes[1];
            settings.across.before = sizes[count == 4 ? 2 : 0];
            settings.across.after = sizes[count == 4 ? 3 : 1];
        } else {
            settings.template set<Sizes...>(&window_axis::before);
            settings.template set<Sizes...>(&window_axis::after);
        }
    }
};

using valid_padding = padding<0>;

/// As many outputs as inputs, divided by the stride.
struct same_padding : detail::option_of_window<detail::padding_option> {
    static constexpr void apply(auto& settings) { settings.padding = settings.same; }
};

/// The same, with all the padding in front, so that no output of a sequence sees a later input.
struct causal_padding : detail::option_of_window<detail::padding_option> {
    static constexpr void apply(auto& settings) {
        settings.padding = settings.causal;
        settings.valid = settings.valid && settings.axes == 1;
    }
};

/// Cuts a convolution's channels and filters into so many groups, which do not see each other.
template <std::size_t Count>
struct groups : detail::option_of_window<detail::groups_option> {
    static constexpr void apply(auto& settings) { settings.groups = Count; }
};

/// The filters that a depthwise convolution has for each channel.
template <std::size_t Count>
struct multiplier : detail::option_of_window<detail::multiplier_option> {
    static constexpr void apply(auto& settings) { settings.multiplier = Count; }
};

/// Padding counts as zeros in an average, as in PyTorch. Otherwise it is left out, as in TensorFlow.
struct count_padding : detail::option_of_window<detail::count_padding_option> {};

FOREGONE_MISTAKE(wrong_window_option, "this layer takes each of its options once, with one number or one for "
                                      "each axis; docs/layers.md lists them");
FOREGONE_MISTAKE(wrong_number_of_axes,
                 "a 1-D layer reads a <length, channels>, and a 2-D one a <height, width, "
                 "channels>; give the input that shape, or put a reshape in front");
FOREGONE_MISTAKE(window_does_not_fit,
                 "a window, its stride and its dilation are at least 1, and it must fit "
                 "into the shape before it, whose channels come last; make it smaller, or add same_padding");

namespace detail {

template <class... Options>
struct activation_among : std::type_identity<linear> {};
template <class First, class... Others>
struct activation_among<First, Others...>
    : std::conditional_t<activation<First>, std::type_identity<First>, activation_among<Others...>> {};

/// The `Options` of an `Entry`, which takes those that are `Allowed`, on a shape with so many `Axes`.
template <class Entry, class Shape, std::size_t Axes, kernel Size, unsigned Allowed, class... Options>
struct window_of {
    using input_shape = with_positions<Shape>;
    using activation = typename activation_among<Options...>::type;
    static constexpr std::size_t height = Axes == 2 ? input_shape::sizes[0] : 1;
    static constexpr std::size_t width = input_shape::sizes[input_shape::rank - 2];

    template <class Option>
    static constexpr void add(window_settings& so_far) {
        unsigned kind = foregone::activation<Option> ? activation_option : unknown_option;
        if constexpr (requires { Option::window_option_kind; }) {
            kind = Option::window_option_kind;
            Option::apply(so_far);
        }
        so_far.valid = so_far.valid && (kind & Allowed & ~so_far.given) != 0;
        so_far.given |= kind;
    }

    static constexpr window_settings settings = [] {
        window_settings all{Axes, {Axes == 2 ? Size.height : 1}, {Size.width}};
        all.valid = Axes == 2 || Size.square;
        // A layer without filters is a pool, whose windows do not overlap unless it is told so.
        if (!(Allowed & activation_option))
            all.down.stride = all.down.size, all.across.stride = all.across.size;
        (add<Options>(all), ...);
        if (all.padding == all.causal) all.across.before = all.across.span() - 1;
        if (all.padding == all.same && all.down.stride * all.across.stride > 0)
            all.down = all.down.same(height), all.across = all.across.same(width);
        return all;
    }();

    using mistake = first_mistake_of<
        unless<input_shape::rank == Axes + 1 && Axes <= 2, wrong_number_of_axes<Entry, Shape>>,
        unless<settings.valid, wrong_window_option<Entry>>,
        unless<settings.down.fits(height) && settings.across.fits(width), window_does_not_fit<Entry, Shape>>>;

    /// If there is no mistake.
    template <class Itself = window_of>
    using window =
        sliding_window<Shape, Itself::settings.down.trimmed(height), Itself::settings.across.trimmed(width)>;
};

} // namespace detail
} // namespace foregone
