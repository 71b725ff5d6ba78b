#pragma once

/// Cutting samples into overlapping frames, and the spectrum of one.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/square_root.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/signal/fft/transform.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/signal/taper.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>

namespace foregone {

FOREGONE_MISTAKE(frame_does_not_fit,
                 "a frame needs from 2 samples up to as many as the signal has, and a hop of at least 1");

namespace detail {

template <class Entry, class Shape, std::size_t Frame, std::size_t Hop>
using framing_mistake =
    first_mistake_of<unless_sequence<Entry, Shape>,
                     unless<(Frame >= 2 && Frame <= as_sequence<Shape>::positions && Hop > 0),
                            frame_does_not_fit<Entry, Shape>>,
                     unless_transformable<Entry, Frame>>;

/// Only whole frames count. Each gives `PerChannel` numbers for each channel in turn.
template <class Samples, std::size_t Frame, std::size_t Hop, std::size_t PerChannel>
using framed_shape = shape<(Samples::positions - Frame) / Hop + 1, Samples::channels * PerChannel>;

/// The magnitudes of a frame that is tapered, and padded with zeros to a power of two.
template <class T, std::size_t Frame>
struct frame_spectrum : fourier_transform<T, fft_size_for(Frame)> {
    template <std::size_t Stride, class Sample>
    [[gnu::noinline, gnu::flatten]] static constexpr void magnitudes(const Sample* x, T* z) {
        frame_spectrum::run(tapered<T, Sample, Frame, Stride>{x}, [z](std::size_t k, T re, T im) {
            z[k] = kernels::sqrt(FOREGONE_UNFLUSHED(FOREGONE_UNFUSED(re * re) + FOREGONE_UNFUSED(im * im)));
        });
    }
};

} // namespace detail

} // namespace foregone
