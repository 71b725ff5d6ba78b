#pragma once

/// The magnitude of the short-time Fourier transform, as `abs(tf.signal.stft(x, frame, hop))`.

#include <foregone/signal/frames.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone {

template <class T, class Samples, std::size_t Frame, std::size_t Hop,
          class Spectrum = detail::frame_spectrum<T, Frame>>
struct spectrogram_layer
    : detail::signal_layer<T, Samples, detail::framed_shape<Samples, Frame, Hop, Spectrum::bins>> {
    using self = spectrogram_layer;

    static constexpr char name[] = "spectrogram";
    static constexpr double settings[2] = {Frame, Hop};
    static constexpr std::size_t frame_length = Frame, frame_hop = Hop;
    static constexpr std::size_t frames = self::output_shape::positions,
                                 outputs_per_part = self::output_shape::channels;
    static constexpr std::size_t scratch_bytes = Spectrum::scratch_bytes;
    static constexpr steps forward_steps =
        steps{frames * Samples::channels} * (Spectrum::cost + 12 * steps{Spectrum::bins});

    static constexpr void forward_frame(const auto* samples, T* z) {
        for (std::size_t c = 0; c < Samples::channels; ++c)
            Spectrum::template magnitudes<Samples::channels>(samples + c, z + c * Spectrum::bins);
    }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, self::outputs);
    }

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t f = first / outputs_per_part; f < last / outputs_per_part; ++f)
            forward_frame(x.cells + f * Hop * Samples::channels, z.cells + f * outputs_per_part);
    }
};

/// Frames of `Frame` samples, `Hop` apart.
template <std::size_t Frame, std::size_t Hop = Frame / 2>
struct spectrogram {
    static constexpr bool fixed = true;

    template <class Shape>
    using mistake = detail::framing_mistake<spectrogram, Shape, Frame, Hop>;

    template <class T, class Shape>
    using layer = spectrogram_layer<T, detail::as_sequence<Shape>, Frame, Hop>;
};

} // namespace foregone
