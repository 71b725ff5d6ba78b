#pragma once

/// One channel of a window of readings, for cores without an FPU. It is used like a `float_channel`, and its
/// statistics count 2⁻⁷ of a reading.
///
/// A distance from the mean is Length·x − Σx, which is exact. The distances then share one exponent, which
/// gives the largest 15 bits. So a quiet window is as accurate as a loud one, and a product fits the 32 bits
/// that a Cortex-M0 multiplies in.

#include <foregone/math/ordering.hpp>
#include <foregone/signal/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::detail {

inline constexpr int reading_places = 7, logarithm_places = 12;

constexpr int bit_width_of(auto value) {
    int width = 0;
    for (; value != 0; value >>= 1) ++width;
    return width;
}

/// √x, rounded down, a bit at a time.
constexpr std::uint64_t integer_root(std::uint64_t x) {
    std::uint64_t root = 0;
    for (std::uint64_t bit = std::uint64_t{1} << 62; bit != 0; bit >>= 2) {
        const bool fits = x >= root + bit;
        if (fits) x -= root + bit;
        root = root / 2 + (fits ? bit : 0);
    }
    return root;
}

/// log₂ x in 2⁻¹², for an x above 0. Squaring a number doubles its logarithm, which moves the next bit of
/// that before the point.
constexpr std::int32_t integer_log2(std::uint64_t x) {
    std::int32_t log = 63;
    for (; x >> 56 == 0; x <<= 8) log -= 8;
    for (; x >> 63 == 0; x <<= 1) --log;
    auto significand = static_cast<std::uint32_t>(x >> 48);
    for (int place = 0; place < logarithm_places; ++place) {
        significand = significand * significand >> 15;
        const std::uint32_t bit = significand >> 16;
        log = 2 * log + static_cast<std::int32_t>(bit);
        significand >>= bit;
    }
    return log;
}

template <class Sample, std::size_t Length, std::size_t Stride>
class integer_channel {
    using wide = std::conditional_t < sizeof(Sample) <= 2 && Length<(1 << 15), std::int32_t, std::int64_t>;

    wide sum_ = 0;
    int up_ = 0, down_ = 0;

    static constexpr std::int32_t saturated(auto value) {
        return std::cmp_less(+value, -INT32_MAX)     ? -INT32_MAX
               : std::cmp_greater(+value, INT32_MAX) ? INT32_MAX
                                                     : static_cast<std::int32_t>(value);
    }
    [[nodiscard]] constexpr wide exact_distance(Sample sample) const {
        return saturated(sample) * wide{Length} - sum_;
    }

    /// total / Length as a statistic, rounded to the nearest.
    static constexpr std::int64_t averaged(std::uint64_t total) {
        return static_cast<std::int64_t>((total / Length << reading_places) +
                                         ((total % Length << reading_places) + Length / 2) / Length);
    }

public:
    static constexpr std::size_t length = Length, stride = Stride;

    const Sample* x;
    std::int32_t mean = 0;
    std::uint64_t squares = 0; ///< of the distances

    constexpr integer_channel(const Sample* samples, int moments) : x(samples) {
        if (moments == 0) return;
        Sample least = x[0], most = x[0];
        for (std::size_t at = 0; at < Length * Stride; at += Stride) {
            sum_ += saturated(x[at]);
            least = smaller(least, x[at]);
            most = larger(most, x[at]);
        }
        mean = saturated(sum_ < 0 ? -averaged(static_cast<std::uint64_t>(-sum_))
                                  : averaged(static_cast<std::uint64_t>(sum_)));
        if (moments == 1) return;
        const int excess =
            bit_width_of(larger<wide>(exact_distance(most), -exact_distance(least))) - factor_places;
        up_ = larger(-excess, 0);
        down_ = larger(excess, 0);
        for (std::size_t n = 0; n < Length; ++n)
            squares += static_cast<std::uint32_t>(distance(n) * distance(n));
    }

    /// Of a sample from the mean, in 2^`exponent()` / Length of a reading.
    [[nodiscard]] constexpr std::int32_t distance(std::size_t n) const {
        const Sample sample = x[n * Stride];
        if (sizeof(wide) > 4 && down_ + factor_places > 31)
            return static_cast<std::int32_t>(exact_distance(sample) >> down_);
        // It fits 32 bits, so it does no harm that its terms wrap.
        const auto wrapped = static_cast<std::uint32_t>(saturated(sample)) * std::uint32_t{Length} -
                             static_cast<std::uint32_t>(sum_);
        return static_cast<std::int32_t>(wrapped) << up_ >> down_;
    }
    [[nodiscard]] constexpr int exponent() const { return down_ - up_; }

    /// The root is taken with 8 bits to spare.
    [[nodiscard]] constexpr std::int32_t deviation() const {
        const std::uint64_t root = integer_root(squares / Length << 2 * 8) << down_ >> up_;
        return saturated((averaged(root) + (1 << 7)) >> 8);
    }
    [[nodiscard]] constexpr std::int32_t root_mean_square() const {
        const std::int64_t spread = deviation();
        return saturated(
            integer_root(static_cast<std::uint64_t>(std::int64_t{mean} * mean + spread * spread)));
    }

    static constexpr std::int32_t from_sample(Sample sample) {
        return saturated(std::int64_t{saturated(sample)} * (1 << reading_places));
    }
    static constexpr std::int32_t from_count(std::size_t count) { return static_cast<std::int32_t>(count); }
};

} // namespace foregone::detail
