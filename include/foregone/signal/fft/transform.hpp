#pragma once

/// The Fourier transform of a real signal whose length is a power of two, by Cooley and Tukey's method.
///
/// 1. Deal the samples out into `radix` shorter signals, and transform each in the same way. The shortest,
///    of up to 32 samples, are one codelet.
/// 2. For each bin of theirs up to the middle, one complex codelet turns their `radix` values into as many
///    bins of the whole. The other half of a real signal's spectrum mirrors these.
///
/// So 512 samples take two passes, and nothing is reordered. Samples are read through `x[n]` and bins handed
/// to a function, which lets a taper before and a magnitude after happen in registers.

#include <foregone/kernels/lanes.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/trigonometric.hpp>
#include <foregone/signal/arithmetic.hpp>
#include <foregone/signal/fft/codelet.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone {

/// A longer one's tables would be more than a compiler evaluates at once.
inline constexpr std::size_t longest_transform = 8192;

FOREGONE_MISTAKE(
    transform_too_long,
    "one Fourier transform takes up to 8192 samples; cut a longer signal into frames with spectrogram");

} // namespace foregone

namespace foregone::detail {

template <class Entry, std::size_t Samples>
using unless_transformable =
    unless<(Samples <= longest_transform), transform_too_long<Entry, given_count<Samples>>>;

/// The length of the transform that holds so many samples.
constexpr std::size_t fft_size_for(std::size_t samples) {
    std::size_t size = 2;
    while (size < samples) size *= 2;
    return size;
}

constexpr std::size_t log2_of(std::size_t power) { return power <= 1 ? 0 : 1 + log2_of(power / 2); }

/// exp(−2πi·k·r/Size) for each k and r from 1.
template <class V, std::size_t Size, std::size_t Radix>
struct twiddle_table {
    V rows[Size / Radix / 2][2 * (Radix - 1)]{};

    constexpr twiddle_table() {
        for (std::size_t k = 1; k <= Size / Radix / 2; ++k)
            for (std::size_t r = 1; r < Radix; ++r) {
                rows[k - 1][2 * r - 2] = as_factor<V>(math::cos_of_turn(k * r, Size));
                rows[k - 1][2 * r - 1] = as_factor<V>(-math::sin_of_turn(k * r, Size));
            }
    }
};

template <class V, std::size_t Size, std::size_t Radix>
inline constexpr twiddle_table<V, Size, Radix> twiddles{};

/// `V` is `float`, `double` or `std::int32_t`, in which the samples' sizes must add up to less than 2³⁰.
template <class V, std::size_t Size>
struct fourier_transform {
    /// 32 real or 16 complex values are as many as a Cortex-M4 has registers.
    static constexpr std::size_t radix = Size <= 32     ? 1
                                         : Size == 1024 ? 8
                                                        : clamped<std::size_t>(Size / 32, 4, 16);
    static constexpr std::size_t part = Size / radix, bins = Size / 2 + 1;

    static constexpr std::size_t scratch_bytes = [] {
        if constexpr (radix == 1)
            return std::size_t{0};
        else
            return (Size + 2 * radix) * sizeof(V) + fourier_transform<V, part>::scratch_bytes;
    }();

    /// With a few statements in `x[n]` and in `put`.
    static constexpr steps cost = steps{Size} * (12 + 2 * steps{log2_of(Size)});

    /// Calls `put(k, re, im)` for each k up to `Size / 2`, in no order, and for some twice.
    template <std::size_t Stride = 1>
    FOREGONE_INLINE static constexpr void run(const auto x, const auto& put, std::size_t first = 0) {
        if constexpr (radix == 1) {
            codelet_for<Size, true>::template run<Stride, 1, V>(x, first, nullptr, 0, put);
        } else {
            V parts[(part / 2 + 1) * 2 * radix];
            for (std::size_t r = 0; r < radix; ++r)
                fourier_transform<V, part>::template run<Stride * radix>(x, interleaved{parts + 2 * r},
                                                                         first + r * Stride);
            codelet_for<radix, true>::template run<2, part, V>(+parts, 0, nullptr, 0, put); // Bin 0 is real.
            for (std::size_t k = 1; k <= part / 2; ++k)
                codelet_for<radix, false>::template run<1, part>(
                    parts + 2 * radix * k, 0, +twiddles<V, Size, radix>.rows[k - 1], k, put);
        }
    }

private:
    /// Bin k of each part lies beside bin k of the next.
    struct interleaved {
        V* cells;
        FOREGONE_INLINE constexpr void operator()(std::size_t k, V re, V im) const {
            cells[2 * radix * k] = re;
            cells[2 * radix * k + 1] = im;
        }
    };
};

} // namespace foregone::detail
