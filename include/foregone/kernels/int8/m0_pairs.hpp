#pragma once

/// Convolutions on cores with only Thumb-1, two positions at a time.
///
/// Their inputs a and b share a word, as a + 2¹⁶·b, so one product serves both. It is added to a sum that
/// wraps around, and its upper half, rounded, to a second one. That is B, and the first less 2¹⁶·B is A. A
/// multiply-accumulate then takes 2.75 instructions instead of 3.5.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/kernels/int8/patches.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

/// Whether a convolution is done so. Its pairs take four bytes of stack for each term.
template <std::size_t Terms, std::size_t Filters>
inline constexpr bool pairs_positions =
    native_format<Terms> == format::excess && Terms >= 4 && Terms <= 640 && Filters >= 4;

template <std::size_t Terms>
class position_pair {
    static constexpr std::size_t tiled = Terms / 4 * 4, rest = Terms % 4;

    std::int32_t words_[Terms];
    std::int32_t starts_[2]; ///< −128·Σ x, which cancels the 128 that `format::excess` adds to each weight

public:
    /// The patch of the first position, and then that of the second.
    template <std::size_t Position, class Window>
    [[gnu::always_inline]] void take(std::size_t row, std::size_t column, const std::int8_t* x,
                                     const std::int8_t* pad) {
        std::int32_t total = 0;
        for_runs<Window>(
            row, column, x, pad,
            [&](auto count, std::size_t term, const std::int8_t* codes) FOREGONE_INT8_INLINE {
                constexpr std::size_t length = decltype(count)::value;
                std::int32_t* words = words_ + term;
                asm(""
                    : "+r"(words)); // Offsets from the stack pointer would be too large for one instruction.
                FOREGONE_INT8_UNROLL(8)
                for (std::size_t i = 0; i < length; ++i) {
                    const std::int32_t code = +codes[i];
                    words[i] = Position == 0 ? code : words[i] + code * 65536;
                    total -= code;
                }
            });
        for (std::size_t i = tiled; i < Terms; ++i)
            total += Position == 0 ? words_[i] : (words_[i] + 0x8000) >> 16;
        starts_[Position] = 128 * total;
    }

    /// If there is no `second` position, its outputs are left out.
    template <std::size_t Filters>
    [[gnu::always_inline]] void multiply(const dense_weights<Terms, Filters>& weights, const auto& finish,
                                         std::size_t output, bool second) const {
        const auto finish_unit = [&](std::size_t f, std::int32_t first_sum,
                                     std::int32_t second_sum) FOREGONE_INT8_INLINE {
            const std::int8_t* const w =
                weights.bytes + weights.rest_of(f) - (f < weights.tiled_units ? tiled : 0);
            for (std::size_t i = f < weights.tiled_units ? tiled : 0; i < Terms; ++i) {
                const std::int32_t product = w[i] * words_[i], low = static_cast<std::int16_t>(product);
                first_sum += low, second_sum += (product - low) >> 16;
            }
            auto finish_filter = for_filters<std::int32_t>(finish, f);
            const std::int32_t start = start_of<std::int32_t>(finish, f);
            finish_filter(output + f, wrapping_sum(start, first_sum));
            if (second) finish_filter(output + Filters + f, wrapping_sum(start, second_sum));
        };
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t f = 0; f < Filters / 4 * 4; f += 2) {
            std::uint32_t all[2], upper[2];
            two_units(weights.bytes + f / 4 * 4 * Terms + f % 4, all, upper);
            FOREGONE_INT8_EACH
            for (std::size_t k = 0; k < 2; ++k)
                finish_unit(f + k, static_cast<std::int32_t>(all[k] - (upper[k] << 16)) + starts_[0],
                            static_cast<std::int32_t>(upper[k]) + starts_[1]);
        }
        FOREGONE_INT8_PRAGMA(GCC unroll 1)
        for (std::size_t f = Filters / 4 * 4; f < Filters; ++f) finish_unit(f, 0, 0);
    }

private:
    [[gnu::always_inline]] void two_units([[maybe_unused]] const std::int8_t* w,
                                          [[maybe_unused]] std::uint32_t (&all)[2],
                                          [[maybe_unused]] std::uint32_t (&upper)[2]) const {
#ifdef FOREGONE_INT8_M0
        const std::int32_t *next = words_, *end = words_ + tiled;
        // ASRS leaves the bit that rounds in the carry. Until the end, the registers of `all` hold a word and
        // a product.
#define FOREGONE_ONE_INPUT(place)                                                                            \
    "ldmia %[next]!, {%[a]}\n"                                                                               \
    "ldrb %[b], [%[w], #" #place                                                                             \
    "]\n     muls %[b], %[a]\n add ip, %[b]\n asrs %[b], #16\n adcs %[c], %[b]\n"                            \
    "ldrb %[b], [%[w], #" #place                                                                             \
    " + 1]\n muls %[b], %[a]\n add lr, %[b]\n asrs %[b], #16\n adcs %[d], %[b]\n"
        // clang-format off
#define FOREGONE_TWO_UNITS(inputs, bytes)                                                                    \
    asm(".syntax unified\n movs %[c], #0\n movs %[d], #0\n mov ip, %[c]\n mov lr, %[c]\n"                    \
        "1:\n" FOREGONE_ONE_INPUT(0) FOREGONE_ONE_INPUT(4) FOREGONE_ONE_INPUT(8) FOREGONE_ONE_INPUT(12) inputs \
        "adds %[w], #" #bytes "\n cmp %[next], %[end]\n bne 1b\n mov %[a], ip\n mov %[b], lr"                \
        : [w] "+l"(w), [next] "+l"(next), [end] "+l"(end), [a] "=l"(all[0]), [b] "=l"(all[1]),               \
          [c] "=l"(upper[0]), [d] "=l"(upper[1])                                                             \
        :                                                                                                    \
        : "ip", "lr", "cc", "memory")
        if constexpr (tiled % 8 == 0)
            FOREGONE_TWO_UNITS(FOREGONE_ONE_INPUT(16) FOREGONE_ONE_INPUT(20) FOREGONE_ONE_INPUT(24) FOREGONE_ONE_INPUT(28), 32);
        else
            FOREGONE_TWO_UNITS("", 16);
        // clang-format on
#undef FOREGONE_ONE_INPUT
#undef FOREGONE_TWO_UNITS
#endif
    }
};

template <class Window, std::size_t Terms, std::size_t Filters>
[[gnu::always_inline]] inline void convolve_in_pairs(const dense_weights<Terms, Filters>& weights,
                                                     const std::int8_t* x, const std::int8_t* pad,
                                                     const auto& finish) {
    position_pair<Terms> pair;
    std::size_t row = 0, column = 0;
    const auto move_on = [&]() FOREGONE_INT8_INLINE {
        if (++column == Window::columns) column = 0, ++row;
    };
    for (std::size_t position = 0; position < Window::positions; position += 2, move_on()) {
        const bool second = Window::positions % 2 == 0 || position + 1 < Window::positions;
        pair.template take<0, Window>(row, column, x, pad);
        if (second) move_on();
        pair.template take<1, Window>(row, column, x, pad);
        in_rows<2 * Filters>(finish, position * Filters, second ? 2 * Filters : Filters,
                             [&](const auto& stage, std::size_t output)
                                 FOREGONE_INT8_INLINE { pair.multiply(weights, stage, output, second); });
    }
}

} // namespace foregone::kernels::int8
