#pragma once

/// Recursive filters, for each channel of a sequence.
///
/// A biquad runs here as a state-variable filter: two integrators in a loop, whose three taps are the
/// high-pass, band-pass and low-pass outputs. That is the same transfer function as the usual five
/// coefficients give. But those crowd around 1 and 2 at a low cutoff, where a `float` cannot tell them apart.
///
/// A filter starts as if its first sample had always been there, so an offset causes no transient.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/signal/filter_design.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <utility>

namespace foregone {

namespace detail {

template <class T>
struct integrators {
    T band = 0, low = 0;
};

template <class T, filter_request Request, std::size_t Index>
struct filter_section {
    static constexpr analogue_section design = section_of(Request, Index);
    static constexpr double loop = design.first_order ? 1 : design.damping + design.frequency;
    static constexpr T frequency = static_cast<T>(design.frequency), gain = static_cast<T>(design.gain);
    static constexpr T feedback = static_cast<T>(loop),
                       share = static_cast<T>(1 / (1 + design.frequency * loop));

    /// Each integrator follows the trapezoidal rule, adding half of its input before its tap and half after.
    static constexpr T step(integrators<T>& held, bool started, T x) {
        if (!started) held.low = x;
        const T high = FOREGONE_UNFUSED(
            (design.first_order ? x - held.low : x - held.low - FOREGONE_UNFUSED(feedback * held.band)) *
            share);
        const T band = design.first_order ? high : integrate(held.band, high);
        const T low = integrate(held.low, band);
        if constexpr (Request.kind == filter_kind::low_pass) return low;
        if constexpr (Request.kind == filter_kind::high_pass) return high;
        return Request.kind == filter_kind::band_pass ? FOREGONE_UNFUSED(gain * band)
                                                      : FOREGONE_UNFLUSHED(x - FOREGONE_UNFUSED(gain * band));
    }

private:
    static constexpr T integrate(T& held, T x) {
        const T half = FOREGONE_UNFUSED(frequency * x), tap = FOREGONE_UNFLUSHED(held + half);
        held = FOREGONE_UNFLUSHED(tap + half);
        return tap;
    }
};

} // namespace detail

template <class T, class Shape, detail::filter_request Request,
          class = std::make_index_sequence<Request.sections()>>
struct filter_layer;

template <class T, class Shape, detail::filter_request Request, std::size_t... Section>
struct filter_layer<T, Shape, Request, std::index_sequence<Section...>>
    : detail::signal_layer<T, Shape, Shape> {
    static constexpr char name[] = "filter";
    static constexpr double settings[5] = {static_cast<int>(Request.kind), Request.sample_rate, Request.order,
                                           Request.first, Request.second};
    static constexpr std::size_t sample_rate = Request.sample_rate;
    static constexpr steps forward_steps = steps{Shape::size} * (10 + 22 * steps{sizeof...(Section)});

    struct state {
        detail::integrators<T> held[Shape::channels][sizeof...(Section)]{};
        bool started = false;
    };

    static constexpr void step(state& memory, const auto& x, auto& z) {
        for (std::size_t c = 0; c < Shape::channels; ++c)
            z.cells[c] = filter(memory.held[c], memory.started, static_cast<T>(x.cells[c]));
        memory.started = true;
    }

    /// A channel at a time, so that its integrators stay in registers.
    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t c = 0; c < Shape::channels; ++c) {
                detail::integrators<T> held[sizeof...(Section)];
                z[r].cells[c] = filter(held, false, static_cast<T>(x[r].cells[c]));
                for (std::size_t at = c + Shape::channels; at < Shape::size; at += Shape::channels)
                    z[r].cells[at] = filter(held, true, static_cast<T>(x[r].cells[at]));
            }
    }

private:
    FOREGONE_INLINE static constexpr T filter(auto& held, bool started, T value) {
        return ((value = detail::filter_section<T, Request, Section>::step(held[Section], started, value)),
                ...);
    }
};

FOREGONE_MISTAKE(bad_filter, "a filter's frequencies and width lie above 0 and below half the sample rate, "
                             "the lower first, and its order is from 1 to 16");

namespace detail {

template <class Entry, filter_request Request>
struct filter_entry {
    static constexpr bool fixed = true;

    /// A flat row could be many samples or many channels.
    template <class Shape>
    using mistake = first_mistake_of<unless<Request.valid(), bad_filter<Entry>>,
                                     unless<Shape::rank == 2, not_a_sequence<Entry, Shape>>>;

    template <class T, class Shape>
    using layer = filter_layer<T, Shape, Request>;
};

} // namespace detail

/// Butterworth filters, which pass half the power at each frequency that is given in Hz. `low_pass<100, 5.0>`
/// is one biquad, for 100 samples a second.
template <std::size_t SampleRate, real Cutoff, std::size_t Order = 2>
struct low_pass : detail::filter_entry<low_pass<SampleRate, Cutoff, Order>,
                                       detail::filter_request{detail::filter_kind::low_pass, SampleRate,
                                                              Order, Cutoff.value}> {};

template <std::size_t SampleRate, real Cutoff, std::size_t Order = 2>
struct high_pass : detail::filter_entry<high_pass<SampleRate, Cutoff, Order>,
                                        detail::filter_request{detail::filter_kind::high_pass, SampleRate,
                                                               Order, Cutoff.value}> {};

/// `Order` is that of each edge, and the number of biquads.
template <std::size_t SampleRate, real Low, real High, std::size_t Order = 1>
struct band_pass : detail::filter_entry<band_pass<SampleRate, Low, High, Order>,
                                        detail::filter_request{detail::filter_kind::band_pass, SampleRate,
                                                               Order, Low.value, High.value}> {};

/// Takes one frequency out, such as the hum of the mains. The notch is `Centre / Quality` wide.
template <std::size_t SampleRate, real Centre, real Quality = 30>
struct notch : detail::filter_entry<notch<SampleRate, Centre, Quality>,
                                    detail::filter_request{detail::filter_kind::notch, SampleRate, 2,
                                                           Centre.value, Quality.value}> {};

} // namespace foregone
