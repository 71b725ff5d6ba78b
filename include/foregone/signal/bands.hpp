#pragma once

/// How a channel's variance is spread over frequency.
///
/// 1. Take the mean away, fade the window in and out (taper.hpp), and pad it with zeros to a power of two.
/// 2. Add up the power of the transform's bins in each band, scaled so that the bands of a steady signal add up
///    to its variance.
/// 3. Take the logarithm, above a floor that hides rounding.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/signal/fft/transform.hpp>
#include <foregone/signal/statistics.hpp>
#include <foregone/signal/taper.hpp>

#include <cstddef>

namespace foregone {

namespace detail {

/// Band b starts at bin (Size/2)^((b + 1) / (Count + 1)), rounded, but the first at 0. Each has at least one bin.
template <std::size_t Size, std::size_t Count>
struct band_edges {
    std::size_t starts[Count + 1]{};

    constexpr band_edges() {
        for (std::size_t b = 1; b < Count; ++b) {
            const double ideal = math::exp(math::log(double{Size} / 2) * static_cast<double>(b + 1) / (Count + 1));
            starts[b] = larger(static_cast<std::size_t>(2 * ideal + 1) / 2, larger(starts[b - 1], std::size_t{1}) + 1);
        }
        starts[Count] = Size / 2 + 1;
    }
};

template <class T, class Sample, std::size_t Length, std::size_t Stride>
struct centred_and_tapered {
    const Sample* x;
    T mean;

    FOREGONE_INLINE constexpr T operator[](std::size_t n) const {
        return n < Length ? FOREGONE_UNFUSED((static_cast<T>(x[n * Stride]) - mean) * (hann<T, Length>.cells[n])) : 0;
    }
};

} // namespace detail

/// ln(power + 2⁻²⁴·variance + 2⁻⁴⁰) in each of `Count` bands, from the lowest frequencies up to half the sample
/// rate. Their edges are evenly spaced on a logarithmic scale.
template <std::size_t Count>
struct bands : detail::statistic<7, 2> {
    static constexpr std::size_t count = Count, shortest = detail::larger<std::size_t>(detail::fft_size_for(2 * Count) / 2 + 1, 3);
    static constexpr int relative_floor = 24, absolute_floor = 40;

    template <std::size_t Length>
    static constexpr std::size_t size = detail::fft_size_for(Length);
    template <std::size_t Length>
    static constexpr detail::band_edges<size<Length>, Count> edges{};

    /// Each bin stands for its mirror image too, and the squares of the taper add up to ⅜ of its length.
    template <std::size_t Length>
    static constexpr double power_scale = 2 / (double{size<Length>} * double{Length} * 3 / 8);

    template <class T, std::size_t Length>
    static constexpr std::size_t scratch_bytes = detail::real_fft<T, size<Length>>::scratch_bytes + (size<Length> / 2 + 1) * sizeof(T);
    template <std::size_t Length>
    static constexpr steps cost = detail::real_fft<float, size<Length>>::cost + steps{size<Length>} + 40 * steps{Count};

    template <class T, class Sample, std::size_t Length, std::size_t Stride>
    static constexpr void of(const detail::float_channel<T, Sample, Length, Stride>& channel, T* z) {
        constexpr std::size_t last = size<Length> / 2;
        T power[last + 1];
        detail::real_fft<T, size<Length>>::run(
            detail::centred_and_tapered<T, Sample, Length, Stride>{channel.x, channel.mean},
            [cells = +power](std::size_t k, T re, T im) { cells[k] = FOREGONE_UNFLUSHED(FOREGONE_UNFUSED(re * re) + FOREGONE_UNFUSED(im * im)); });
        power[0] /= 2; // These two are their own mirror images.
        power[last] /= 2;
        const T floor = FOREGONE_UNFUSED(channel.variance / T{1 << relative_floor}) + 1 / T{1LL << absolute_floor};
        for (std::size_t b = 0; b < Count; ++b) {
            T sum = 0;
            for (std::size_t k = edges<Length>.starts[b], end = edges<Length>.starts[b + 1]; k < end; ++k)
                FOREGONE_UNFLUSHED(sum += power[k]);
            z[b] = math::log(FOREGONE_UNFUSED(sum * static_cast<T>(power_scale<Length>)) + floor);
        }
    }
};

} // namespace foregone
