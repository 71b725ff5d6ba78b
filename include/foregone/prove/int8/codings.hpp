#pragma once

/// The two ends of an integer-only model. What lies between them is an int8 model's core.

#include <foregone/prove/int8/layers.hpp>
#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/quantize/int8/fixed_point.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

/// The product is rounded down, and the dropped bits take a little more off it.
template <std::size_t Width>
struct reading_steps {
    static constexpr std::size_t width = Width;
    const row_codings<reading_coding, Width>* codings;

    [[nodiscard]] constexpr bool is_sound(std::size_t u) const {
        const reading_coding& column = (*codings)[u];
        if (column.gain < 0 || column.drop > 31) return false;
        const std::int64_t product = std::int64_t{column.span >> column.drop} * column.gain;
        return std::int64_t{column.low} + column.span <= INT32_MAX && product <= INT32_MAX &&
               product + std::int64_t{column.start} * (1 << 15) <= INT32_MAX;
    }
    [[nodiscard]] constexpr ramp ramp_of(std::size_t u) const {
        const reading_coding& column = (*codings)[u];
        const double block = std::uint32_t{1} << column.drop;
        const double slope = column.gain / (block * 0x1p21);
        const double first = column.start / 64.0 - 0.5;
        const double last = first + times(slope, column.span);
        return {{slope, first - times(slope, column.low)},
                {all_codes<std::int8_t>.nearest_to(first), all_codes<std::int8_t>.nearest_to(last)},
                0.5 + times(slope, block - 1)};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval x) const {
        const auto [low, high] = integers_in(x);
        return between((*codings)[u].encode(low), (*codings)[u].encode(high));
    }
};

template <class Code, std::size_t Width>
struct scaling_steps {
    static constexpr std::size_t width = Width;
    static constexpr double unit = double{1} / (1 << scaled_coding::places);
    const row_codings<scaled_coding, Width>* codings;

    [[nodiscard]] constexpr bool is_sound(std::size_t u) const {
        const line exact = ramp_of(u).exact;
        return between(exact.at(all_codes<Code>.low), exact.at(all_codes<Code>.high)).magnitude() <
               double{INT32_MAX} + 0.25;
    }
    [[nodiscard]] constexpr ramp ramp_of(std::size_t u) const {
        const double low = static_cast<double>((*codings)[u].low) * unit;
        const double step = static_cast<double>((*codings)[u].step) * unit;
        return {{step, low - times(step, lowest_code<Code>)}, anything, 0.5 + own_slack(absolute(low))};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval codes) const {
        const auto [first, last] = integers_in(codes);
        return between((*codings)[u].decode(static_cast<Code>(first)),
                       (*codings)[u].decode(static_cast<Code>(last)));
    }
};

} // namespace foregone::proving
