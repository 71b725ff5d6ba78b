#pragma once

/// Mel-frequency cepstral coefficients, as `tf.signal` makes them. For each frame:
///
/// 1. the magnitudes of its spectrum (frames.hpp),
/// 2. summed in mel bands, and their logarithms (mel_bands.hpp),
/// 3. and the first few terms of the cosine transform of those.
///
/// It is one layer, so that only one frame's spectrum is ever in memory.

#include <foregone/kernels/dense.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/trigonometric.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/signal/frames.hpp>
#include <foregone/signal/mel_bands.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// The defaults are those of MLPerf Tiny's keyword spotting, which also has `divide_by_peak`.
struct mfcc_options {
    std::size_t frame = 0; ///< in samples; 30 ms unless given
    std::size_t hop = 0;   ///< two thirds of a frame unless given
    std::size_t bands = 40;
    std::size_t coefficients = 10;
    double lowest_hz = 20;
    double highest_hz = 0; ///< 4000 unless given, or half the sample rate if that is less

    /// Divides the clip by its largest sample, if that is above zero, so that loudness does not matter.
    bool divide_by_peak = false;
};

FOREGONE_MISTAKE(too_many_coefficients, "mfcc gives from one coefficient up to as many as it has bands");

namespace detail {

constexpr mfcc_options with_defaults(mfcc_options options, std::size_t sample_rate) {
    if (options.frame == 0) options.frame = sample_rate * 30 / 1000;
    if (options.hop == 0) options.hop = options.frame * 2 / 3;
    if (options.highest_hz == 0) options.highest_hz = default_highest_hz(sample_rate);
    return options;
}

/// √(2/N)·cos(π·k·(n + ½)/N), as the weights of a dense layer without a bias.
template <class T, std::size_t Bands, std::size_t Coefficients>
inline constexpr auto cosine_transform = [] {
    matrix<T, Bands + 1, Coefficients> weights{};
    const double scale = math::sqrt(2 / double{Bands});
    for (std::size_t n = 0; n < Bands; ++n)
        for (std::size_t k = 0; k < Coefficients; ++k)
            weights.rows[n].cells[k] =
                2 * n < Bands ? static_cast<T>(scale * math::cos_of_turn(k * (2 * n + 1), 4 * Bands))
                : k % 2 == 0  ? weights.rows[Bands - 1 - n].cells[k]
                              : -weights.rows[Bands - 1 - n].cells[k];
    return weights;
}();

/// A frame can be worked out on its own, unless it depends on the peak of the whole clip.
template <class Base, mfcc_options Options>
struct frame_by_frame : Base {
    static constexpr std::size_t frame_length = Options.frame, frame_hop = Options.hop;
};

template <class T, class Samples, mfcc_options Options,
          class Base = signal_layer<T, Samples,
                                    framed_shape<Samples, Options.frame, Options.hop, Options.coefficients>>>
using mfcc_base = std::conditional_t<Options.divide_by_peak, Base, frame_by_frame<Base, Options>>;

} // namespace detail

template <class T, class Samples, std::size_t SampleRate, mfcc_options Options>
struct mfcc_layer : detail::mfcc_base<T, Samples, Options> {
private:
    static constexpr std::size_t channels = Samples::channels, bands = Options.bands,
                                 coefficients = Options.coefficients;
    using spectrum = detail::frame_spectrum<T, Options.frame>;
    static constexpr auto& triangles =
        detail::mel_filters_for<T, spectrum::bins,
                                detail::mel_range{SampleRate, bands, Options.lowest_hz, Options.highest_hz}>;

public:
    using self = mfcc_layer;

    static constexpr char name[] = "mfcc";
    static constexpr double settings[7] = {
        SampleRate,        Options.frame,      Options.hop,           bands,
        Options.lowest_hz, Options.highest_hz, Options.divide_by_peak};
    static constexpr std::size_t sample_rate = SampleRate;
    static constexpr std::size_t frames = self::output_shape::positions,
                                 outputs_per_part = channels * coefficients;
    static constexpr std::size_t scratch_bytes =
        spectrum::scratch_bytes + (spectrum::bins + bands) * sizeof(T);
    static constexpr steps forward_steps =
        steps{frames * channels} *
        (spectrum::cost + 12 * steps{spectrum::bins} + triangles.cost + steps{bands * (25 + coefficients)});

    static constexpr void forward_frame(const auto* samples, T* z)
        requires(!Options.divide_by_peak)
    {
        for (std::size_t c = 0; c < channels; ++c) cepstrum(samples + c, 1, z + c * coefficients);
    }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, self::outputs);
    }

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        const T divisor = Options.divide_by_peak ? peak_of(+x.cells) : 1;
        for (std::size_t f = first / outputs_per_part; f < last / outputs_per_part; ++f)
            for (std::size_t c = 0; c < channels; ++c)
                cepstrum(x.cells + f * Options.hop * channels + c, divisor,
                         z.cells + f * outputs_per_part + c * coefficients);
    }

private:
    static constexpr T peak_of(const auto* x) {
        auto peak = x[0];
        for (std::size_t n = 1; n < Samples::size; ++n) peak = FOREGONE_UNFLUSHED(x[n]) > peak ? x[n] : peak;
        return peak > 0 ? static_cast<T>(peak) : 1;
    }

    /// All is linear up to the logarithm, so the bands are divided instead of a copy of the samples.
    static constexpr void cepstrum(const auto* x, T divisor, T* z) {
        T magnitudes[spectrum::bins];
        spectrum::template magnitudes<channels>(x, +magnitudes);
        vector<T, bands> levels[1];
        triangles.apply(+magnitudes, +levels[0].cells);
        for (T& level : levels[0].cells)
            level =
                math::log((Options.divide_by_peak ? level / divisor : level) + detail::magnitude_floor<T>);
        row_view<T> result[] = {{z}};
        kernels::affine<bands, coefficients>(levels, detail::cosine_transform<T, bands, coefficients>.rows,
                                             result, 1);
    }
};

/// `mfcc<16000>`, for samples that come so many a second, or `mfcc<16000, mfcc_options{.coefficients = 13}>`.
template <std::size_t SampleRate, mfcc_options Options = mfcc_options{}>
struct mfcc {
    static constexpr bool fixed = true;
    static constexpr mfcc_options all = detail::with_defaults(Options, SampleRate);

    template <class Shape>
    using mistake = first_mistake_of<
        unless<detail::mel_range{SampleRate, all.bands, all.lowest_hz, all.highest_hz}.valid(),
               bad_mel_bands<mfcc>>,
        unless<(all.coefficients > 0 && all.coefficients <= all.bands), too_many_coefficients<mfcc>>,
        detail::framing_mistake<mfcc, Shape, all.frame, all.hop>>;

    template <class T, class Shape>
    using layer = mfcc_layer<T, detail::as_sequence<Shape>, SampleRate, all>;
};

} // namespace foregone
