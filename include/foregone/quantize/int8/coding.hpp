#pragma once

/// From real numbers to integer codes, and back.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/int8/m4_encoding.hpp>
#include <foregone/kernels/int8/target.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone {

namespace detail {

/// The nearest integer, halves away from zero.
constexpr std::int32_t nearest(std::floating_point auto x) {
    using real = decltype(x);
    return static_cast<std::int32_t>(FOREGONE_UNFUSED(x) + (x < 0 ? real(-0.5) : real(0.5)));
}

} // namespace detail

template <std::signed_integral Code>
inline constexpr std::int32_t lowest_code = -(1 << (8 * sizeof(Code) - 1));

/// The number of steps from the lowest code to the highest.
template <std::signed_integral Code>
inline constexpr std::int32_t code_span = (1 << 8 * sizeof(Code)) - 1;

/// What the codes of one unit mean: the lowest is `low`, and each next one `step` more. The step is zero for
/// a constant, and may be negative.
template <std::floating_point T>
struct coding {
    T low = 0;
    T step = 0;

    template <std::signed_integral Code>
    [[nodiscard]] FOREGONE_INLINE_FOR_SIZE constexpr T decode(Code code) const {
        return low + FOREGONE_UNFUSED(step * static_cast<T>(code - lowest_code<Code>));
    }

    friend constexpr bool operator==(const coding&, const coding&) = default;
};

/// Turns one input column into 8-bit codes. The offset is subtracted first, which is exact for a column like
/// 10,000,000 ± 50.
template <std::floating_point T>
struct input_coding {
    T low = 0;
    T high = 0;
    T gain = 0; ///< codes per unit of input

    /// The nearest code; it never falls as x rises. A value outside [low, high] saturates, and NaN gives the
    /// lowest code.
    [[nodiscard]] constexpr std::int8_t encode(auto value) const {
        bool ignored = true;
        return encode(value, ignored);
    }

    /// The same, but NaN or an infinity clears `finite`. They fail the test of the range, so a value inside
    /// it pays nothing for that.
    [[nodiscard, gnu::always_inline]] constexpr std::int8_t encode(auto value, bool& finite) const {
        auto inside = static_cast<T>(value);
        if (const bool not_below = inside >= low; !(not_below && inside <= high)) [[unlikely]] {
            if (!math::is_finite(inside)) finite = false;
            inside = not_below ? high : low;
        }
        const T codes = FOREGONE_UNFUSED((inside - low) * gain) + T(0.5);
        return static_cast<std::int8_t>(static_cast<std::int32_t>(codes) + lowest_code<std::int8_t>);
    }

    /// `encode` for each of these columns. They are `spanning`, so `high` has the highest code, or all have
    /// one.
    template <std::size_t Count>
        requires(kernels::int8::encodes_floats && Count >= 4 && std::same_as<T, float>)
    [[gnu::always_inline]] static bool encode_row(const input_coding (&columns)[Count], const float* x,
                                                  std::int8_t* y, auto&... finite) {
        if (!kernels::int8::encode_floats<Count>(columns, x, y)) [[unlikely]] {
            FOREGONE_INT8_UNROLL(1)
            for (std::size_t i = 0; i < Count; ++i) ((finite = finite && math::is_finite(x[i])), ...);
        }
        return true;
    }

    /// The input that each code stands for.
    [[nodiscard]] constexpr coding<double> meaning() const {
        return {static_cast<double>(low), gain > 0 ? 1 / static_cast<double>(gain) : 0};
    }

    /// Spreads the codes over the smallest range of `T` that holds [least, most].
    [[nodiscard]] static constexpr input_coding spanning(double least, double most) {
        input_coding made{static_cast<T>(least), static_cast<T>(most)};
        constexpr T ulp = kernels::float_format<T>::epsilon;
        if (least == most) return made;
        if (static_cast<double>(made.low) > least)
            made.low -= FOREGONE_UNFUSED(math::magnitude(made.low) * ulp);
        if (static_cast<double>(made.high) < most)
            made.high += FOREGONE_UNFUSED(math::magnitude(made.high) * ulp);
        const T span = made.high - made.low;
        if (span < 256 / math::largest<T>) return made;
        made.gain = 255 / span;
        // With 16 binary places in the gain, whole readings are encoded without any rounding on the way, and
        // so get the same codes from integer arithmetic.
        if (span > 2 && span < 65536)
            made.gain = static_cast<T>(detail::nearest(255 * 65536 / static_cast<double>(span))) / 65536;
        return made;
    }

    friend constexpr bool operator==(const input_coding&, const input_coding&) = default;
};

/// The codings of a row of `Width` units. They repeat after `Period`, as the channels of an image do, and a
/// loop over this visits each once.
template <class Coding, std::size_t Width, std::size_t Period = Width>
struct row_codings {
    static constexpr std::size_t period = Period;

    Coding cells[Period]{};

    [[nodiscard]] static constexpr std::size_t size() { return Width; }
    [[nodiscard, gnu::always_inline]] constexpr const Coding& operator[](std::size_t unit) const {
        return cells[Period == Width ? unit : unit % Period];
    }
    [[nodiscard]] constexpr Coding& operator[](std::size_t unit) { return cells[unit % Period]; }

    [[nodiscard]] constexpr Coding* begin() { return cells; }
    [[nodiscard]] constexpr Coding* end() { return cells + Period; }
    [[nodiscard]] constexpr const Coding* begin() const { return cells; }
    [[nodiscard]] constexpr const Coding* end() const { return cells + Period; }

    /// Each value through the coding of its unit, into a `vector` or a workspace. On some targets a
    /// coding has a quicker `encode_row`, which may decline.
    [[gnu::always_inline]] constexpr void encode(const auto* values, auto& codes, auto&... finite) const {
        if constexpr (Width % Period == 0 &&
                      requires { Coding::encode_row(cells, values, +codes.cells, finite...); })
            if (!__builtin_is_constant_evaluated())
                for (std::size_t i = 0; Coding::encode_row(cells, values + i, codes.cells + i, finite...);) {
                    i += Period;
                    if (i == Width) return;
                }
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t i = 0; i < Width; ++i)
            codes.cells[i] = cells[Period == Width ? i : i % Period].encode(values[i], finite...);
    }

    friend constexpr bool operator==(const row_codings&, const row_codings&) = default;
};

} // namespace foregone
