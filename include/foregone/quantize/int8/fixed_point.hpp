#pragma once

/// The integer forms of `input_coding` and `coding`: from whole-number readings to codes, and from codes to
/// scaled integers. Only making them takes floating point.

#include <foregone/kernels/int8/arithmetic.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/quantize/int8/coding.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace foregone {

namespace detail {

/// Whether value·scale rounds to a 32-bit integer in either direction.
constexpr bool fits_32_bits(double value, double scale) {
    return math::magnitude(value) <= INT32_MAX / scale;
}

constexpr std::int32_t round_down(double x) {
    const auto whole = static_cast<std::int32_t>(x);
    return whole > x ? whole - 1 : whole;
}

[[gnu::always_inline]] constexpr std::int32_t saturated_reading(std::integral auto x) {
    return std::cmp_less(+x, INT32_MIN)      ? INT32_MIN
           : std::cmp_greater(+x, INT32_MAX) ? INT32_MAX
                                             : static_cast<std::int32_t>(+x);
}

} // namespace detail

/// code = (clamp(x − low, 0, span) >> drop)·gain + start, in fixed point. The offset goes first and
/// exactly, so a reading like 2,000,000,000 ± 50 loses nothing.
struct reading_coding {
    std::int32_t low = 0;
    std::uint32_t span = 0;
    std::int32_t gain = 0;  ///< in 2⁻²¹ of a code
    std::int16_t start = 0; ///< in 2⁻⁶ of a code; it holds the half that rounds
    std::uint8_t drop = 0;  ///< low bits that are left out, so that the product fits 32 bits

    [[nodiscard, gnu::always_inline]] constexpr std::int8_t encode(std::integral auto x) const {
        const std::int32_t reading = detail::saturated_reading(x);
        // Below `low` the difference wraps around, so one comparison finds both ways out of the range.
        std::uint32_t above = static_cast<std::uint32_t>(reading) - static_cast<std::uint32_t>(low);
        if (above > span) [[unlikely]]
            above = reading < low ? 0 : span;
        const std::int32_t code = static_cast<std::int32_t>(above >> drop) * gain + start * (1 << 15);
        return static_cast<std::int8_t>(kernels::int8::saturate<8, 21>(code));
    }

    /// For readings that are `scale` times the column's values. Their range must fit 32 bits.
    template <class T>
    [[nodiscard]] static constexpr reading_coding of(const input_coding<T>& column, double scale) {
        const double least = FOREGONE_UNFUSED(static_cast<double>(column.low) * scale);
        const double most = FOREGONE_UNFUSED(static_cast<double>(column.high) * scale);
        const double slope = static_cast<double>(column.gain) / scale;
        reading_coding made{detail::round_down(least)};
        made.span = static_cast<std::uint32_t>(-std::int64_t{detail::round_down(-most)} - made.low);
        while (made.span >> made.drop > UINT16_MAX) ++made.drop;

        // A range narrower than one reading holds at most one, the middle one; its neighbours only have to
        // saturate.
        const double middle = detail::nearest((least + most) / 2);
        const auto capped = detail::smaller<double>(slope, 256);
        const auto at_middle = detail::clamped<double>(FOREGONE_UNFUSED((middle - least) * slope), 0, 255);
        const double at_low = at_middle - FOREGONE_UNFUSED((middle - made.low) * capped);
        made.gain = detail::nearest(capped * (1 << made.drop) * (1 << 21));
        made.start = static_cast<std::int16_t>(detail::nearest((at_low - 128 + 0.5) * 64));
        return made;
    }

    friend constexpr bool operator==(const reading_coding&, const reading_coding&) = default;
};

/// What the codes of one output mean, in 2⁻³⁰ of the scaled unit.
struct scaled_coding {
    static constexpr int places = 30;

    std::int64_t low = 0;
    std::int64_t step = 0;

    template <std::signed_integral Code>
    [[nodiscard]] constexpr std::int64_t exact(Code code) const {
        return low + step * (code - lowest_code<Code>);
    }

    template <std::signed_integral Code>
    [[nodiscard]] constexpr std::int32_t decode(Code code) const {
        return static_cast<std::int32_t>((exact(code) + (1 << (places - 1))) >> places);
    }

    /// Every scaled value must fit 32 bits.
    template <class T>
    [[nodiscard]] static constexpr scaled_coding of(const coding<T>& output, double scale) {
        return {fixed(static_cast<double>(output.low), scale),
                fixed(static_cast<double>(output.step), scale)};
    }

    [[nodiscard]] static constexpr std::int64_t fixed(double value, double scale) {
        return static_cast<std::int64_t>(value * scale * (1 << places));
    }

    friend constexpr bool operator==(const scaled_coding&, const scaled_coding&) = default;
};

} // namespace foregone
