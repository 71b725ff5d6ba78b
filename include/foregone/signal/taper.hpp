#pragma once

/// The periodic Hann window, which fades a stretch of signal in and out so that its ends add no frequencies.

#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/trigonometric.hpp>
#include <foregone/signal/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::detail {

/// ½ − ½ cos(2π·n/Length)
template <class V, std::size_t Length>
struct hann_table {
    V cells[Length]{};

    constexpr hann_table() {
        for (std::size_t n = 0; n <= Length / 2; ++n)
            cells[n] = cells[(Length - n) % Length] = as_factor<V>((1 - math::cos_of_turn(n, Length)) / 2);
    }
};

template <class V, std::size_t Length>
inline constexpr hann_table<V, Length> hann{};

/// Samples as a transform reads them: less their `mean` if they are `Centred`, tapered, and then zeros.
template <class T, class Sample, std::size_t Length, std::size_t Stride, bool Centred = false>
struct tapered {
    const Sample* x;
    T mean = 0;

    FOREGONE_INLINE constexpr T operator[](std::size_t n) const {
        constexpr auto& taper = hann<T, Length>.cells;
        return n < Length ? FOREGONE_UNFUSED((Centred ? static_cast<T>(x[n * Stride]) - mean
                                                      : static_cast<T>(x[n * Stride])) *
                                             taper[n])
                          : 0;
    }
};

/// The same of an `integer_channel`, times 2¹⁵/`Size`, which keeps their transform within 30 bits.
template <class Channel, std::size_t Size>
struct tapered_distances {
    static constexpr std::size_t length = std::remove_cvref_t<Channel>::length;
    Channel channel;

    constexpr std::int32_t operator[](std::size_t n) const {
        return n < length ? channel.distance(n) * hann<std::int32_t, length>.cells[n] / std::int32_t{Size}
                          : 0;
    }
};

} // namespace foregone::detail
