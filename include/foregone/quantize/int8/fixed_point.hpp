#pragma once

/// The integer forms of `input_coding` and `coding`: from whole-number readings to codes, and from codes to
/// scaled integers. Only making them takes floating point.

#include <foregone/kernels/int8/arithmetic.hpp>
#include <foregone/kernels/int8/m4_encoding.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/quantize/int8/coding.hpp>

#include <concepts>
#include <cstddef>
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

/// code = clamp((x − low) >> drop, 0, span)·gain + start, in fixed point. The offset goes first and
/// exactly, so a reading like 2,000,000,000 ± 50 loses nothing.
struct reading_coding {
    static constexpr int gain_places = 22, start_places = 6;

    std::int32_t low = 0;
    std::int32_t gain = 0;
    std::int32_t start = 0; ///< It holds the half that rounds.
    std::uint16_t span = 0;
    std::uint8_t drop = 0;      ///< low bits that are left out, so that the product fits 32 bits
    std::uint8_t all_short = 0; ///< 1 if every column of the model `is_short`

    [[nodiscard, gnu::always_inline]] constexpr std::int8_t encode(std::integral auto x) const {
        const std::int32_t reading = detail::saturated_reading(x);
        // Below `low` the difference wraps around, so one comparison finds both ways out of the range.
        using kernels::int8::wrapping;
        std::uint32_t above = (wrapping(reading) - wrapping(low)) >> drop;
        if (above >= span) [[unlikely]]
            above = reading < low ? 0 : span;
        const std::uint32_t code = above * wrapping(gain) + (wrapping(start) << (gain_places - start_places));
        return static_cast<std::int8_t>(
            kernels::int8::saturate<8, gain_places>(static_cast<std::int32_t>(code)));
    }

    /// Whether 16 bits hold the range, and saturating the code does the work of the clamp.
    [[nodiscard]] constexpr bool is_short() const {
        return drop == 0 && span <= INT16_MAX && INT16_MIN <= low && low <= INT16_MAX &&
               (gain == 0 || (gain <= 256 << gain_places && encode(INT32_MIN) == INT8_MIN &&
                              encode(INT32_MAX) == INT8_MAX));
    }

    /// `encode` for each of these columns, or false.
    template <std::size_t Count>
        requires(kernels::int8::encodes_readings && Count >= 3)
    [[gnu::always_inline]] static bool encode_row(const reading_coding (&columns)[Count],
                                                  const std::integral auto* x, std::int8_t* y) {
        static_assert(sizeof(reading_coding) == 16);
        if (columns[0].all_short == 0) return false;
        kernels::int8::encode_readings<Count>(columns, x, y,
                                              [](auto one) { return detail::saturated_reading(one); });
        return true;
    }

    /// For readings that are `scale` times the column's values. Their range must fit 32 bits.
    template <class T>
    [[nodiscard]] static constexpr reading_coding of(const input_coding<T>& column, double scale) {
        const double least = FOREGONE_UNFUSED(static_cast<double>(column.low) * scale);
        const double most = FOREGONE_UNFUSED(static_cast<double>(column.high) * scale);
        const double slope = static_cast<double>(column.gain) / scale;
        reading_coding made{detail::round_down(least)};
        auto span = static_cast<std::uint32_t>(-std::int64_t{detail::round_down(-most)} - made.low);
        for (; span > UINT16_MAX; span /= 2) ++made.drop;
        made.span = static_cast<std::uint16_t>(span);

        // A range narrower than one reading holds at most one, the middle one; its neighbours only have to
        // saturate.
        const double middle = detail::nearest((least + most) / 2);
        const auto capped = detail::smaller<double>(slope, 256);
        const auto at_middle = detail::clamped<double>(FOREGONE_UNFUSED((middle - least) * slope), 0, 255);
        const double at_low = at_middle - FOREGONE_UNFUSED((middle - made.low) * capped);
        made.gain = 2 * detail::nearest(capped * (1 << made.drop) * (1 << (gain_places - 1)));
        made.start = detail::nearest((at_low - 128 + 0.5) * (1 << start_places));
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
