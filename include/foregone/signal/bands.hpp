#pragma once

/// How a channel's variance is spread over frequency.
///
/// 1. Take the mean away, fade the window in and out (taper.hpp), and pad it with zeros to a power of two.
/// 2. Add up the power of the transform's bins in each band, scaled so that the bands of a steady signal
///    add up to its variance.
/// 3. Take the logarithm, above a floor that hides rounding.

#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/signal/channel.hpp>
#include <foregone/signal/fft/transform.hpp>
#include <foregone/signal/integer_channel.hpp>
#include <foregone/signal/statistics.hpp>
#include <foregone/signal/taper.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace detail {

/// Band b starts at bin (Size/2)^((b + 1) / (Count + 1)), rounded, but the first at 0. Each has at least one
/// bin.
template <std::size_t Size, std::size_t Count>
struct band_edges {
    std::size_t starts[Count + 1]{};

    constexpr band_edges() {
        for (std::size_t b = 1; b < Count; ++b) {
            const double ideal =
                math::exp(math::log(double{Size} / 2) * static_cast<double>(b + 1) / (Count + 1));
            starts[b] = larger(static_cast<std::size_t>(2 * ideal + 1) / 2,
                               larger(starts[b - 1], std::size_t{1}) + 1);
        }
        starts[Count] = Size / 2 + 1;
    }
};

} // namespace detail

/// ln max(power + 2⁻²⁴·variance, 2⁻⁴⁰) in each of `Count` bands, from the lowest frequencies up to half the
/// sample rate. Their edges are evenly spaced on a logarithmic scale.
template <std::size_t Count>
struct bands : detail::statistic<7, 2> {
    static constexpr std::size_t count = Count,
                                 shortest =
                                     detail::larger<std::size_t>(detail::fft_size_for(2 * Count) / 2 + 1, 3);
    static constexpr std::size_t longest = longest_transform;
    static constexpr int relative_floor = 24, absolute_floor = 40;

    template <std::size_t Length>
    static constexpr std::size_t size = detail::fft_size_for(Length);
    template <std::size_t Length>
    static constexpr detail::band_edges<size<Length>, Count> edges{};

    /// Each bin stands for its mirror image too, and the squares of the taper add up to ⅜ of its length.
    template <std::size_t Length>
    static constexpr double power_scale = 2 / (double{size<Length>} * double{Length} * 3 / 8);

    template <class V>
    using power_in = std::conditional_t<std::is_integral_v<V>, std::uint64_t, V>;

    template <class V, std::size_t Length>
    static constexpr std::size_t scratch_bytes = detail::fourier_transform<V, size<Length>>::scratch_bytes +
                                                 (size<Length> / 2 + 1) * sizeof(power_in<V>);
    template <std::size_t Length>
    static constexpr steps cost =
        detail::fourier_transform<float, size<Length>>::cost + steps{size<Length>} + 40 * steps{Count};

    template <class T, class Sample, std::size_t Length, std::size_t Stride>
    static constexpr void of(const detail::float_channel<T, Sample, Length, Stride>& channel, T* z) {
        T sums[Count];
        add_up<T, Length>(detail::tapered<T, Sample, Length, Stride, true>{channel.x, channel.mean}, sums);
        const T floor = FOREGONE_UNFUSED(channel.variance / T{1 << relative_floor});
        constexpr T least = 1 / T{1LL << absolute_floor};
        for (std::size_t b = 0; b < Count; ++b)
            z[b] = math::log(detail::larger(
                FOREGONE_UNFUSED(sums[b] * static_cast<T>(power_scale<Length>)) + floor, least));
    }

    /// In integers it is log₂ of the unscaled power, and a constant channel gives the lowest number. The int8
    /// coding that follows holds it at the absolute floor.
    template <class Sample, std::size_t Length, std::size_t Stride>
    static constexpr void of(const detail::integer_channel<Sample, Length, Stride>& channel,
                             std::int32_t* z) {
        std::uint64_t sums[Count];
        add_up<std::int32_t, Length>(detail::tapered_distances<decltype(channel), size<Length>>{channel},
                                     sums);
        // The variance in the units of the sums is squares·(2¹⁵/size)² / (Length·power_scale).
        const std::uint64_t floor =
            channel.squares * (3 << (2 * detail::factor_places - 4 - relative_floor)) / size<Length>;
        for (std::size_t b = 0; b < Count; ++b)
            z[b] = floor == 0 ? INT32_MIN
                              : detail::integer_log2(sums[b] + floor) +
                                    2 * channel.exponent() * (1 << detail::logarithm_places);
    }

    template <std::size_t Length>
    static constexpr integer_unit unit(double scale) {
        const double amplitude =
            double{size<Length>} / (scale * double{Length} * (1 << detail::factor_places));
        return {(1 << detail::logarithm_places) / math::log(double{2}),
                math::log(power_scale<Length> * amplitude * amplitude)};
    }

private:
    template <class V, std::size_t Length, class Power = power_in<V>>
    FOREGONE_FLATTEN static constexpr void add_up(const auto& samples, Power (&sums)[Count]) {
        constexpr std::size_t last = size<Length> / 2;
        Power power[last + 1];
        detail::fourier_transform<V, size<Length>>::run(samples, [cells = +power](std::size_t k, V re, V im) {
            if constexpr (std::is_integral_v<V>)
                cells[k] = static_cast<Power>(std::int64_t{re} * re + std::int64_t{im} * im);
            else
                cells[k] = FOREGONE_UNFLUSHED(FOREGONE_UNFUSED(re * re) + FOREGONE_UNFUSED(im * im));
        });
        for (std::size_t k = 0; k <= last; k += last) { // These two are their own mirror images.
            power[k] /= 2;
            if constexpr (std::is_floating_point_v<V>) power[k] = FOREGONE_UNFUSED(power[k]);
        }
        for (std::size_t b = 0; b < Count; ++b) {
            Power sum = 0;
            for (std::size_t k = edges<Length>.starts[b], end = edges<Length>.starts[b + 1]; k < end; ++k)
                FOREGONE_UNFLUSHED(sum += power[k]);
            sums[b] = sum;
        }
    }
};

} // namespace foregone
