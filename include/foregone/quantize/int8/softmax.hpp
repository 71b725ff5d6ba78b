#pragma once

/// Softmax and its logarithm in integers, in base 2:
///
/// 1. Each score's distance below the top one is rounded to an exponent: a fixed-point number of halvings.
/// 2. Its fraction looks up a power of two, and its whole part shifts that.
/// 3. Softmax divides the powers by their sum. Its logarithm adds the sum's to each exponent instead.

#include <foregone/quantize/int8/coding.hpp>
#include <foregone/support/real.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

namespace detail {

/// An exponent has six binary places, so one step of it is log(2) / 64 in a score.
inline constexpr std::uint32_t exponent_one = 64;
inline constexpr double exponent_step = 0.6931471805599453_double / exponent_one;

/// 2^(15 − exponent), for the exponents below one. As a template it is computed only where it is used.
template <class Entry>
inline constexpr auto powers = [] {
    struct {
        Entry of[exponent_one];
    } table{};
    double power = 1 << 15;
    for (Entry& entry : table.of) {
        entry = static_cast<Entry>(nearest(power));
        power *= 0.9892280131939755_double; // 2^(−1/64)
    }
    return table;
}();

/// How far each level is below the top one.
template <std::size_t Width, class Entry = std::uint16_t>
struct distances {
    std::int32_t top;
    int input_shift;

    constexpr distances(const std::int32_t (&levels)[Width], int bits) : top(levels[0]), input_shift(bits) {
        for (std::size_t u = 1; u < Width; ++u) top = larger(top, levels[u]);
    }

    /// Rounded to the nearest. The difference of two levels may need all 32 bits.
    [[nodiscard]] constexpr std::uint32_t exponent(std::int32_t level) const {
        const std::uint32_t halves =
            (static_cast<std::uint32_t>(top) - static_cast<std::uint32_t>(level)) >> (input_shift - 1);
        return halves - halves / 2;
    }

    /// 2¹⁵·exp(score − top score)
    [[nodiscard]] static constexpr std::uint32_t power(std::uint32_t exponent) {
        const std::uint32_t fraction = powers<Entry>.of[exponent % exponent_one];
        return fraction >> smaller<std::uint32_t>(exponent / exponent_one, 31);
    }
};

} // namespace detail

/// The lowest code is probability 0 and the highest is 1.
template <class Code>
struct int8_softmax {
    using code = Code;
    static constexpr int level_bits = 32;

    std::uint8_t input_shift = 1; ///< a step of the exponent is 2^input_shift levels

    /// Overwrites the levels.
    template <std::size_t Width>
    constexpr void apply(std::int32_t (&levels)[Width], code* y) const {
        const detail::distances below{levels, input_shift};
        std::uint32_t sum = 0;
        for (std::int32_t& level : levels) {
            const std::uint32_t power = below.power(below.exponent(level));
            level = static_cast<std::int32_t>(power);
            sum += power;
        }
        constexpr int places = 32 - 8 * sizeof(code);
        const std::uint32_t reciprocal = (std::uint32_t{code_span<code>} << places) / sum;
        for (std::size_t u = 0; u < Width; ++u) {
            const std::uint32_t share =
                static_cast<std::uint32_t>(levels[u]) * reciprocal + (1U << (places - 1));
            y[u] = static_cast<code>(static_cast<std::int32_t>(share >> places) + lowest_code<code>);
        }
    }

    friend constexpr bool operator==(const int8_softmax&, const int8_softmax&) = default;
};

/// The highest code is 0, the logarithm of certainty.
template <class Code>
struct int8_log_softmax {
    using code = Code;
    static constexpr int level_bits = 32;

    std::uint8_t input_shift = 1;  ///< a step of the exponent is 2^input_shift levels
    std::uint8_t output_shift = 0; ///< a step between codes is 2^output_shift of those

    template <std::size_t Width>
    constexpr void apply(const std::int32_t (&levels)[Width], code* y) const {
        const detail::distances below{levels, input_shift};
        std::uint32_t sum = 0;
        for (const std::int32_t level : levels) sum += below.power(below.exponent(level));
        const std::uint32_t offset = logarithm(sum) + (1U << output_shift) / 2;
        for (std::size_t u = 0; u < Width; ++u) {
            const auto steps = detail::smaller<std::uint32_t>(
                (below.exponent(levels[u]) + offset) >> output_shift, code_span<code>);
            y[u] = static_cast<code>(~lowest_code<code> - static_cast<std::int32_t>(steps));
        }
    }

    friend constexpr bool operator==(const int8_log_softmax&, const int8_log_softmax&) = default;

private:
    /// log₂(sum / 2¹⁵) as an exponent. Squaring a number doubles its logarithm, so each squaring yields one
    /// bit.
    static constexpr std::uint32_t logarithm(std::uint32_t sum) {
        std::uint32_t halves = 0;
        for (; sum >= 1U << 16; sum /= 2) ++halves;
        for (std::uint32_t known = 1; known <= detail::exponent_one; known *= 2) {
            sum = sum * sum >> 15;
            halves = 2 * halves + (sum >> 16);
            sum >>= sum >> 16;
        }
        return halves - halves / 2;
    }
};

/// Either of those, over the channels of each position.
template <class Activation, std::size_t Channels>
struct int8_at_each_position : Activation {
    static constexpr std::size_t channels = Channels;

    template <std::size_t Width>
    constexpr void apply(const std::int32_t (&levels)[Width], typename Activation::code* y) const {
        for (std::size_t start = 0; start < Width; start += Channels) {
            std::int32_t own[Channels];
            for (std::size_t c = 0; c < Channels; ++c) own[c] = levels[start + c];
            Activation::apply(own, y + start);
        }
    }
};

} // namespace foregone
