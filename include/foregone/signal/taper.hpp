#pragma once

/// The periodic Hann window, which fades a stretch of signal in and out so that its ends add no frequencies.

#include <foregone/math/trigonometric.hpp>
#include <foregone/signal/arithmetic.hpp>

#include <cstddef>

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

} // namespace foregone::detail
