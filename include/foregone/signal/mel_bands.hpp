#pragma once

/// A spectrum summed in triangular bands that are evenly spaced in mel = 1127·ln(1 + Hz/700), as by
/// `tf.signal.linear_to_mel_weight_matrix`; and the logarithm that usually follows.

#include <foregone/graph/shape.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/signal/fft/transform.hpp>
#include <foregone/signal/sequence.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

FOREGONE_MISTAKE(bad_mel_bands,
                 "ask for at least one mel band, from 0 Hz or more up to half the sample rate at most");
FOREGONE_MISTAKE(not_a_spectrum, "mel_bands takes the spectrogram of one channel");

namespace detail {

struct mel_range {
    std::size_t sample_rate, bands;
    double lowest, highest;

    [[nodiscard]] constexpr bool valid() const {
        return bands > 0 && lowest >= 0 && lowest < highest &&
               2 * highest <= static_cast<double>(sample_rate);
    }
};

/// Most of speech lies below this.
constexpr double default_highest_hz(std::size_t sample_rate) {
    return smaller<double>(4000, static_cast<double>(sample_rate) / 2);
}

/// Between two neighbouring peaks, one triangle falls as the next rises. So a bin needs only one weight: that
/// share of it goes to the upper band, and the rest to the lower.
template <class T, std::size_t Bins, mel_range Range>
struct mel_filters {
    static constexpr steps cost = 6 * steps{Bins + Range.bands};

    /// The first bin above a frequency.
    static constexpr std::size_t bin_above(double hz) {
        return static_cast<std::size_t>(hz * (2 * (Bins - 1)) / Range.sample_rate) + 1;
    }
    static constexpr std::size_t first = bin_above(Range.lowest),
                                 end = larger(first, smaller(bin_above(Range.highest), Bins));

    T shares[larger<std::size_t>(end - first, 1)]{};
    std::uint16_t bins_between[Range.bands + 1]{};

    constexpr mel_filters() {
        const double low = math::log1p(Range.lowest / 700), high = math::log1p(Range.highest / 700);
        for (std::size_t k = first; k < end; ++k) {
            const double hz = static_cast<double>(k) * Range.sample_rate / (2 * (Bins - 1));
            const double place = (math::log1p(hz / 700) - low) / (high - low) * (Range.bands + 1);
            const std::size_t gap = smaller(static_cast<std::size_t>(place), Range.bands);
            shares[k - first] = static_cast<T>(clamped<double>(place - static_cast<double>(gap), 0, 1));
            ++bins_between[gap];
        }
    }

    constexpr void apply(const auto* spectrum, T* z) const {
        const T* share = shares;
        spectrum += first;
        T rising = 0;
        for (std::size_t gap = 0; gap <= Range.bands; ++gap) {
            T falling = rising;
            rising = 0;
            for (const T* const stop = share + bins_between[gap]; share != stop; ++share, ++spectrum) {
                const T whole = static_cast<T>(*spectrum), part = FOREGONE_UNFUSED(whole * *share);
                FOREGONE_UNFLUSHED(rising += part);
                FOREGONE_UNFLUSHED(falling += whole - part);
            }
            if (gap > 0) z[gap - 1] = falling;
        }
    }
};

template <class T, std::size_t Bins, mel_range Range>
inline constexpr mel_filters<T, Bins, Range> mel_filters_for{};

/// What keeps the logarithm of silence finite.
template <class T>
inline constexpr T magnitude_floor = T(1e-6L);

} // namespace detail

template <class T, class Spectra, detail::mel_range Range>
struct mel_bands_layer : detail::signal_layer<T, Spectra, with_channels<Spectra, Range.bands>> {
    using self = mel_bands_layer;
    static constexpr auto& triangles = detail::mel_filters_for<T, Spectra::channels, Range>;

    static constexpr char name[] = "mel_bands";
    static constexpr double settings[3] = {Range.sample_rate, Range.lowest, Range.highest};
    static constexpr bool positionwise = true;
    static constexpr std::size_t sample_rate = Range.sample_rate, outputs_per_part = Range.bands;
    static constexpr steps forward_steps = steps{Spectra::positions} * triangles.cost;

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, self::outputs);
    }

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t at = first / Range.bands; at < last / Range.bands; ++at)
            triangles.apply(x.cells + at * Spectra::channels, z.cells + at * Range.bands);
    }
};

/// `Bands` bands between two frequencies in Hz, of a `spectrogram` of samples that come `SampleRate` a
/// second.
template <std::size_t SampleRate, std::size_t Bands = 40, real Lowest = 20,
          real Highest = detail::default_highest_hz(SampleRate)>
struct mel_bands {
    static constexpr bool fixed = true;
    static constexpr detail::mel_range range{SampleRate, Bands, Lowest.value, Highest.value};

    template <class Shape>
    using mistake =
        first_mistake_of<unless<range.valid(), bad_mel_bands<mel_bands>>,
                         unless<detail::fft_size_for(2 * Shape::channels - 2) == 2 * Shape::channels - 2,
                                not_a_spectrum<Shape>>>;

    template <class T, class Shape>
    using layer = mel_bands_layer<T, Shape, range>;
};

template <class T, class Shape>
struct log_magnitude_layer : detail::signal_layer<T, Shape, Shape> {
    using self = log_magnitude_layer;

    static constexpr char name[] = "log_magnitude";
    static constexpr bool positionwise = true;
    static constexpr steps forward_steps = 25 * steps{Shape::size};

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, Shape::size);
    }

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u)
            z.cells[u] = math::log(math::magnitude(static_cast<T>(x.cells[u])) + detail::magnitude_floor<T>);
    }
};

/// ln(|x| + 10⁻⁶) of each cell.
struct log_magnitude {
    static constexpr bool fixed = true;

    template <class T, class Shape>
    using layer = log_magnitude_layer<T, Shape>;
};

} // namespace foregone
