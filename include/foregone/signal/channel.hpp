#pragma once

/// One channel of a window, as the statistics read it.

#include <foregone/kernels/square_root.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <cstddef>
#include <utility>

namespace foregone::detail {

/// Sums in the order of the samples. The constant evaluator pays for each turn of a loop, so there a turn is
/// a fold over many.
template <class T, std::size_t Length, std::size_t Stride>
struct channel_sums {
    /// Σ (x − centre)ᵖ, for a `Power` of 1 or 2.
    template <int Power>
    static constexpr T about(const auto* x, T centre) {
        T sum = 0;
        std::size_t n = 0;
        if constexpr (Length >= block)
            if (__builtin_is_constant_evaluated())
                for (; n + block <= Length; n += block)
                    sum = add_block<Power>(sum, x + n * Stride, centre, std::make_index_sequence<block>{});
        for (; n < Length; ++n) {
            const T deviation = static_cast<T>(x[n * Stride]) - centre;
            FOREGONE_UNFLUSHED(sum += Power == 1 ? deviation : FOREGONE_UNFUSED(deviation * deviation));
        }
        return sum;
    }

private:
    static constexpr std::size_t block = 32;

    template <int Power, std::size_t... N>
    static constexpr T add_block(T sum, const auto* x, T centre, std::index_sequence<N...>) {
        if constexpr (Power == 1)
            return (sum + ... + (static_cast<T>(x[N * Stride]) - centre));
        else
            return add_squares(sum, (static_cast<T>(x[N * Stride]) - centre)...);
    }
    static constexpr T add_squares(T sum, auto... deviations) {
        return (sum + ... + (deviations * deviations));
    }
};

/// `Length` samples, `Stride` apart, and their moments in `T`. Summing distances from the first sample, and
/// then from the mean, keeps a large offset such as gravity from costing digits.
template <class T, class Sample, std::size_t Length, std::size_t Stride>
struct float_channel {
    static constexpr std::size_t length = Length, stride = Stride;

    const Sample* x;
    T mean = 0, variance = 0;

    /// Only so many `moments` are worked out.
    constexpr float_channel(const Sample* samples, int moments) : x(samples) {
        using sums = channel_sums<T, Length, Stride>;
        const auto first = static_cast<T>(x[0]);
        if (moments > 0) mean = first + FOREGONE_UNFUSED(sums::template about<1>(x, first) / T{Length});
        if (moments > 1) variance = FOREGONE_UNFUSED(sums::template about<2>(x, mean) / T{Length});
    }

    [[nodiscard]] constexpr T deviation() const { return kernels::sqrt(variance); }
    [[nodiscard]] constexpr T root_mean_square() const {
        return kernels::sqrt(variance + FOREGONE_UNFUSED(mean * mean));
    }

    /// A sample or a count as a feature.
    static constexpr T from_sample(Sample sample) { return static_cast<T>(sample); }
    static constexpr T from_count(std::size_t count) { return static_cast<T>(count); }
};

} // namespace foregone::detail
