#pragma once

/// The int8 kernel for 32-bit cores with nothing but a plain multiplier: RISC-V, and the Cortex-M3. It makes
/// four sums from three products.
///
/// In `format::words`, the weights a, b, c and d of four units are the bytes of one word, which is the number
/// a + 2⁸·b + 2¹⁶·c + 2²⁴·d. With capitals for their sums, and modulo 2³², three parts of it add up to
///
///     all   = A + 2⁸·B + 2¹⁶·upper
///     upper = C + 2⁸·D
///     odd   = B + 2¹⁶·D
///
/// A and C are below 2²³, so 24 bits of each will do. The first two give A + 2⁸·B and the third 16 bits of B,
/// which leaves A, and so B. With that the third gives 16 bits of D, and the second C and D in the same way.

#include <foregone/kernels/int8/arithmetic.hpp>
#include <foregone/kernels/int8/plain.hpp>
#include <foregone/kernels/int8/repeat.hpp>
#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

template <std::size_t Inputs>
struct word_kernel : plain_kernel<Inputs> {
    using plain_kernel<Inputs>::x;
    static constexpr std::size_t tiled = Inputs / 4 * 4, spans = (tiled + longest_span - 1) / longest_span;

    /// How many blocks of units share each load of an input.
#ifdef __riscv
    static constexpr std::size_t blocks = for_size ? 1 : 4;
#else
    static constexpr std::size_t blocks = 1;
#endif

    /// −128·Σ x of each span, which cancels the 128 that the format adds to a, b and c.
    std::uint32_t starts[spans];

    [[gnu::always_inline]] explicit word_kernel(const std::int8_t* inputs) : plain_kernel<Inputs>{inputs} {
        for (std::size_t s = 0; s < spans; ++s) {
            std::int32_t total = 0;
            const std::size_t length = length_of(s);
            FOREGONE_INT8_UNROLL(32)
            for (std::size_t i = 0; i != length; ++i) total -= inputs[s * longest_span + i];
            starts[s] = 128 * wrapping(total);
        }
    }

    template <std::size_t Blocks, std::size_t Units>
    [[gnu::always_inline]] void tiles(block_sums (&sums)[Blocks],
                                      const dense_weights<Inputs, Units, format::words>& weights,
                                      std::size_t at) const {
        using word [[gnu::may_alias]] = std::int32_t;
        const auto* w = reinterpret_cast<const word*>(weights.bytes + at);
        const std::int8_t* next = x;
        FOREGONE_INT8_EACH
        for (block_sums& block : sums) block = {};
        for (std::size_t s = 0; s < spans; ++s) {
            struct {
                std::uint32_t all, upper, odd;
            } parts[Blocks];
            FOREGONE_INT8_EACH
            for (auto& part : parts) part = {0x10101 * starts[s], starts[s], starts[s]};

            constexpr std::size_t turn = for_size || tiled % 8 != 0 || Blocks > 2 ? 4 : 8;
            for (const std::int8_t* const end = next + length_of(s); next != end; next += turn, w += turn) {
                asm volatile("" : "+r"(next), "+r"(w)); // or the optimiser would hoist loads, and spill them
                FOREGONE_INT8_EACH
                for (std::size_t i = 0; i < turn; ++i) {
                    const std::int32_t input = +next[i];
                    FOREGONE_INT8_EACH
                    for (std::size_t b = 0; b < Blocks; ++b) {
                        const std::int32_t four = w[b * Inputs + i];
                        auto& [all, upper, odd] = parts[b];
                        add(all, wrapping(four) * wrapping(input));
                        add(upper, wrapping((four >> 16) * input));
                        add(odd, odd_product(four, input));
                    }
                }
            }

            FOREGONE_INT8_EACH
            for (std::size_t b = 0; b < Blocks; ++b) {
                const auto [all, upper, odd] = parts[b];
                const auto [first, second] = split(all - (upper << 16), odd << 16);
                const auto [third, fourth] = split(upper, odd - wrapping(second));
                const std::int32_t found[] = {first, second, third, fourth};
                FOREGONE_INT8_EACH
                for (std::size_t k = 0; k < 4; ++k) sums[b].of[k] += found[k];
            }
        }
    }

    /// The units that fill no block, which share each load of an input.
    template <std::size_t Rows>
    [[nodiscard, gnu::always_inline]] block_sums rows(const std::int8_t* w) const {
        std::uint32_t sums[4]{};
        const std::int8_t* next = x;
        asm volatile("" : "+r"(next)); // or the inputs that the constructor read would be kept on the stack
        repeat<Inputs, 16>([&]() FOREGONE_INT8_INLINE {
            const std::int32_t input = +*next++;
            FOREGONE_INT8_EACH
            for (std::size_t r = 0; r < Rows; ++r) add(sums[r], wrapping(w[r * Inputs] * input));
            ++w;
        });
        return __builtin_bit_cast(block_sums, sums);
    }

private:
    static constexpr std::size_t length_of(std::size_t span) {
        return span + 1 < spans ? longest_span : tiled - span * longest_span;
    }

    /// It keeps the optimiser from gathering the products of a turn, for which there are no registers.
    [[gnu::always_inline]] static void add(std::uint32_t& sum, std::uint32_t product) {
#ifdef __riscv
        asm volatile("add %0, %1, %2" : "=r"(sum) : "r"(sum), "r"(product));
#else
        sum += product;
        asm volatile("" : "+r"(sum));
#endif
    }

    /// (b + 2¹⁶·d)·input
    [[gnu::always_inline]] static std::uint32_t odd_product(std::int32_t four, std::int32_t input) {
#ifdef __riscv // The upper half of a long product comes shifted for nothing.
        asm("mulh %0, %1, %2" : "=r"(four) : "r"(four & ~0xff00ff), "r"(input << 24));
        return wrapping(four);
#else
        std::int32_t mask = ~0xff00;
        asm("" : "+r"(mask)); // From a register, it can be applied in the same instruction as the shift.
        return wrapping((four >> 8 & mask) * input);
#endif
    }

    struct two_sums {
        std::int32_t low, high;
    };

    /// From low + 2⁸·high, and 2¹⁶·high.
    [[gnu::always_inline]] static two_sums split(std::uint32_t both, std::uint32_t high_bits) {
        const std::int32_t low = static_cast<std::int32_t>((both << 8) - high_bits) >> 8;
        return {low, static_cast<std::int32_t>(both - wrapping(low)) >> 8};
    }
};

} // namespace foregone::kernels::int8
