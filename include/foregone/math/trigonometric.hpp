#pragma once

/// sin and cos, of scalars.
///
/// 1. Write |x| as q·π/2 + r, with |r| ≤ π/4. This is Payne and Hanek's reduction: the significand of x is
///    multiplied, in integers, by just those bits of 2/π that neither give whole turns nor vanish. So it is
///    as accurate at 10³⁰⁸ as at 1.
/// 2. Take the sine or the cosine of r from its Taylor series, as q says.

#include <foregone/kernels/float_format.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/series.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone::math {

template <std::floating_point T>
inline constexpr T pi = T(3.14159265358979323846L);

namespace detail {

/// 2/π in binary, from 64 places before the point.
inline constexpr std::uint32_t two_over_pi[] = {
    0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
    0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
    0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
    0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D,
    0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046};

/// π/4 · 2⁶⁴
inline constexpr std::uint64_t quarter_pi_bits = 0xC90FDAA22168C235;

/// quadrant·π/2 + head + tail, where the tail is what rounding took from the head.
template <class T>
struct reduced_angle {
    unsigned quadrant;
    T head, tail;
};

/// The upper half of a product, less up to 2.
constexpr std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t low = UINT32_MAX;
    return (a >> 32) * (b >> 32) + ((a >> 32) * (b & low) >> 32) + ((a & low) * (b >> 32) >> 32);
}

/// x·2/π modulo 4, in fixed point with two bits before the point, most significant word first. The closest
/// that a float comes to a multiple of π/2 cancels 30 bits of it, and a double 62.
template <class T>
struct quarter_turns {
    static constexpr int length = 3 * sizeof(T) / 4;
    std::uint32_t words[length + 2]{};

    constexpr explicit quarter_turns(T x) {
        using format = kernels::float_format<T>;
        const auto bits = __builtin_bit_cast(kernels::pattern_of<T>, x);
        const std::uint64_t significand = bits % format::unit + format::unit;
        const int start = static_cast<int>(bits >> format::point) - format::bias - format::point + 62;
        for (int half = 0; half < length / 3; ++half) {
            std::uint64_t carry = 0;
            for (int w = length - 1; w >= half; --w) {
                const std::uint32_t* const pair = two_over_pi + start / 32 + w;
                const auto factor =
                    static_cast<std::uint32_t>((std::uint64_t{pair[0]} << 32 | pair[1]) >> (32 - start % 32));
                carry += (significand >> 32 * half & UINT32_MAX) * factor + words[w - half];
                words[w - half] = static_cast<std::uint32_t>(carry);
                carry >>= 32;
            }
        }
    }
};

/// For a finite x that is not negative.
template <class T>
constexpr reduced_angle<T> reduced(T x) {
    using format = kernels::float_format<T>;
    using pattern = kernels::pattern_of<T>;
    if (x <= pi<T> / 4) return {0, x, 0};

    quarter_turns<T> turns{x};
    const unsigned quadrant = ((turns.words[0] >> 29) + 1) / 2;
    const bool negative = (turns.words[0] >> 29) % 2 == 1;
    for (int w = 0; negative && w < turns.length; ++w) turns.words[w] = ~turns.words[w];
    turns.words[0] &= UINT32_MAX >> 2;

    int skipped = 0;
    while (turns.words[skipped] == 0) ++skipped;
    const std::uint32_t* const top = turns.words + skipped;
    std::uint64_t fraction = std::uint64_t{top[0]} << 32 | top[1];
    int zeros = 0;
    while (fraction << zeros >> 63 == 0) ++zeros;
    fraction = fraction << zeros | std::uint64_t{top[2]} << zeros >> 32;

    // The angle is digits·2^(−61 − zeros − 32·skipped). Each of its two parts converts exactly.
    const std::uint64_t digits = high_product(fraction, quarter_pi_bits);
    constexpr int rest = 63 - format::point, kept = rest < format::point ? rest : format::point;
    const auto exponent = static_cast<pattern>(format::bias + rest - 61 - zeros - 32 * skipped);
    const T unit = __builtin_bit_cast(T, (negative ? format::sign : 0) | exponent << format::point);
    const T upper = FOREGONE_UNFUSED(static_cast<T>(static_cast<pattern>(digits >> rest)) * unit);
    const auto next_digits = static_cast<pattern>(digits << (64 - rest) >> (64 - kept));
    const T lower = FOREGONE_UNFUSED(static_cast<T>(next_digits) * (unit / T(pattern{1} << kept)));
    const T head = FOREGONE_UNFUSED(upper + lower);
    return {quadrant, head, lower - FOREGONE_UNFUSED(head - upper)};
}

/// The terms of Taylor's series from the power `First` on, highest first: ±1/n! for every other n. What is
/// left out is below a twentieth of the last place at π/4.
template <class T, std::size_t First, class = std::make_index_sequence<sizeof(T)>>
struct taylor;

template <class T, std::size_t First, std::size_t... K>
struct taylor<T, First, std::index_sequence<K...>> {
    static constexpr T term(std::size_t power) {
        double factorial = 1;
        for (std::size_t n = 2; n <= power; ++n) factorial *= static_cast<double>(n);
        return static_cast<T>((power % 4 < 2 ? 1 : -1) / factorial);
    }
    static constexpr T terms[sizeof...(K)] = {term(First + 2 * (sizeof...(K) - 1 - K))...};
};

/// The sine of an angle that is `ahead` quadrants further on.
template <class T>
constexpr T sine_of(reduced_angle<T> angle, unsigned ahead) {
    const unsigned quadrant = angle.quadrant + ahead;
    const T r = angle.head, square = FOREGONE_UNFUSED(r * r), half_square = FOREGONE_UNFUSED(square / 2);
    T value;
    if (quadrant % 2 == 0) {
        value = r + (FOREGONE_UNFUSED(r * square * (polynomial<taylor<T, 3>::terms>::at(square))) +
                     FOREGONE_UNFUSED(angle.tail * (1 - half_square)));
    } else {
        const T rough = FOREGONE_UNFUSED(1 - half_square), lost = FOREGONE_UNFUSED(1 - rough) - half_square;
        value = rough +
                (lost + (FOREGONE_UNFUSED(square * square * (polynomial<taylor<T, 4>::terms>::at(square))) -
                         FOREGONE_UNFUSED(angle.tail * r)));
    }
    return quadrant % 4 < 2 ? value : -value;
}

} // namespace detail

/// sin x, for x in radians. It is NaN at infinity.
template <std::floating_point T>
constexpr T sin(T x) {
    if (!is_finite(x)) return not_a_number<T>;
    return x == 0 ? x : detail::sine_of(detail::reduced(magnitude(x)), x < 0 ? 2 : 0);
}

template <std::floating_point T>
constexpr T cos(T x) {
    return is_finite(x) ? detail::sine_of(detail::reduced(magnitude(x)), 1) : not_a_number<T>;
}

/// cos(2π·k/n). The quadrant is found in integers, so that zeros and symmetries are exact.
constexpr double cos_of_turn(std::size_t k, std::size_t n) {
    const std::size_t quarters = 4 * (k % n), quadrant = (2 * quarters + n) / (2 * n);
    const double beyond = static_cast<double>(quarters) - static_cast<double>(quadrant * n);
    return 0 +
           detail::sine_of<double>({static_cast<unsigned>(quadrant),
                                    FOREGONE_UNFUSED(beyond / static_cast<double>(2 * n) * pi<double>), 0},
                                   1);
}

/// sin(2π·k/n)
constexpr double sin_of_turn(std::size_t k, std::size_t n) { return cos_of_turn(4 * (k % n) + 3 * n, 4 * n); }

} // namespace foregone::math
