#pragma once

/// The int8 kernel in plain C++, for the constant evaluator and short rows. It reads every format.

#include <foregone/kernels/int8/weights.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::kernels::int8 {

/// The sums of a block of four units.
struct block_sums {
    std::int32_t of[4];
};

/// A kernel is made for one row of inputs, and sums whole tiles and plain runs of weights against it.
template <std::size_t Inputs>
struct plain_kernel {
    const std::int8_t* x;

    /// How many blocks of units `tiles` can take at once.
    static constexpr std::size_t blocks = 1;

    /// The tiles that start at `bytes[at]`.
    template <std::size_t Units, format Format>
    constexpr void tiles(block_sums (&into)[1], const dense_weights<Inputs, Units, Format>& weights,
                         std::size_t at) const {
        using layout = dense_weights<Inputs, Units, Format>;
        constexpr std::size_t b = layout::place(1, 0), c = layout::place(2, 0), d = layout::place(3, 0);
        constexpr std::size_t places[] = {0, layout::place(0, 1), layout::place(0, 2), layout::place(0, 3)};
        const auto& w = weights.bytes;
        std::int32_t sums[4]{};
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t i = 0; i < Inputs / 4 * 4; i += 4, at += 16) {
            const int x0 = +x[i], x1 = +x[i + 1], x2 = +x[i + 2], x3 = +x[i + 3];
            FOREGONE_INT8_UNROLL(4)
            for (std::size_t k = 0, j = 0; k < 4; ++k) {
                j = at + places[k];
                if (Format == format::excess || (Format == format::words && k < 3))
                    sums[k] += (w[j] ^ -128) * x0 + (w[j + b] ^ -128) * x1 + (w[j + c] ^ -128) * x2 +
                               (w[j + d] ^ -128) * x3;
                else
                    sums[k] += w[j] * x0 + w[j + b] * x1 + w[j + c] * x2 + w[j + d] * x3;
                if constexpr (Format == format::paired)
                    if (k % 2 == 0) // a negative weight borrowed 1 from its partner
                        sums[k + 1] +=
                            (w[j] < 0) * x0 + (w[j + b] < 0) * x1 + (w[j + c] < 0) * x2 + (w[j + d] < 0) * x3;
            }
        }
        into[0] = {{sums[0], sums[1], sums[2], sums[3]}};
    }

    /// Σ w[i − First]·x[i], from input `First` on.
    template <std::size_t First>
    [[nodiscard]] constexpr std::int32_t run(const std::int8_t* w) const {
        std::int32_t sum = 0;
        std::size_t i = 0;
        const std::int8_t* const v = x + First;
        // The evaluator pays by the statement.
        if (__builtin_is_constant_evaluated())
            for (; i + 4 <= Inputs - First; i += 4)
                sum += w[i] * v[i] + w[i + 1] * v[i + 1] + w[i + 2] * v[i + 2] + w[i + 3] * v[i + 3];
        // NOLINTNEXTLINE(bugprone-branch-clone): it does not read the pragmas
        if constexpr (First < Inputs && Inputs - First < 4) {
            FOREGONE_INT8_EACH
            for (; i < Inputs - First; ++i) sum += w[i] * v[i];
        } else if constexpr (First < Inputs) {
#if !defined(__SSE2__) && !defined(__ARM_NEON)
            FOREGONE_INT8_UNROLL(8)
#endif
            for (; i < Inputs - First; ++i) sum += w[i] * v[i];
        }
        return sum;
    }
};

} // namespace foregone::kernels::int8
