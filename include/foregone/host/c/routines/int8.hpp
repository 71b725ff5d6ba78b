#pragma once

/// quantize/int8/ in C. Whatever may pass 16 bits has a type of 32, so the width of `int` plays no part.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/quantize/int8/softmax.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::host::c99 {

inline constexpr char integer_routines[] = R"(
static inline int32_t saturated(int32_t x, int32_t low, int32_t high) {
    return x < low ? low : x > high ? high : x;
}

static inline int32_t narrowed(int64_t x, int32_t low, int32_t high) {
    return x < low ? low : x > high ? high : (int32_t)x;
}

static inline int8_t larger_code(int8_t a, int8_t b) { return b > a ? b : a; })";

inline constexpr char int8_routines[] = R"(
/* Quantising has made sure that this cannot overflow. */
static inline int32_t scaled_sum(int32_t sum, uint16_t multiplier, int32_t bias) {
    return sum * (int32_t)multiplier + bias;
}

/* In a signed integer of so many bits. */
static inline int32_t level_of(int32_t scaled, int shift, int bits) {
    return saturated(scaled >> shift, -((int32_t)1 << (bits - 1)), ((int32_t)1 << (bits - 1)) - 1);
}

static int32_t top_level(const int32_t* levels, int count) {
    int32_t top = levels[0];
    for (int u = 1; u < count; ++u) top = levels[u] > top ? levels[u] : top;
    return top;
}

/* How far a level is below the top one, in 64ths of a halving. */
static uint32_t halvings_below(int32_t top, int32_t level, int shift) {
    const uint32_t halves = ((uint32_t)top - (uint32_t)level) >> (shift - 1);
    return halves - halves / 2;
}

/* 2^15, halved so often. */
static uint32_t halved(uint32_t exponent) {
    return exponent < 64 * 16 ? (uint32_t)READ(powers_of_half[exponent % 64]) >> exponent / 64 : 0;
}

/* The least number whose square is at least this, found bit by bit. */
static uint32_t root_rounded_up(uint64_t square) {
    uint32_t below = 0;
    for (uint32_t bit = UINT32_C(1) << 30; bit != 0; bit /= 2)
        if ((uint64_t)(below | bit) * (below | bit) < square) below |= bit;
    return below + 1;
}

/* log2(sum / 2^15) in 64ths. Squaring a number doubles its logarithm, so each squaring yields one bit. */
static uint32_t halvings_in(uint32_t sum) {
    uint32_t halves = 0;
    for (; sum >> 16 != 0; sum /= 2) ++halves;
    for (int known = 1; known <= 64; known *= 2) {
        sum = sum * sum >> 15;
        halves = 2 * halves + (sum >> 16);
        sum >>= sum >> 16;
    }
    return halves - halves / 2;
})";

/// For codes of the type $1, which span $2 from $3 up, and leave $4 of 32 bits.
inline constexpr char int8_softmax_routines[] = R"(
static void softmax_to_$1(int32_t* levels, $1* y, int count, int shift) {
    const int32_t top = top_level(levels, count);
    uint32_t sum = 0;
    for (int u = 0; u < count; ++u) {
        levels[u] = (int32_t)halved(halvings_below(top, levels[u], shift));
        sum += (uint32_t)levels[u];
    }
    const uint32_t share = (UINT32_C($2) << $4) / sum, half = UINT32_C(1) << ($4 - 1);
    for (int u = 0; u < count; ++u) y[u] = ($1)((int32_t)(((uint32_t)levels[u] * share + half) >> $4) + $3);
}

static void log_softmax_to_$1(const int32_t* levels, $1* y, int count, int shift, int output_shift) {
    const int32_t top = top_level(levels, count);
    uint32_t sum = 0;
    for (int u = 0; u < count; ++u) sum += halved(halvings_below(top, levels[u], shift));
    const uint32_t offset = halvings_in(sum) + (UINT32_C(1) << output_shift) / 2;
    for (int u = 0; u < count; ++u) {
        const uint32_t steps = (halvings_below(top, levels[u], shift) + offset) >> output_shift;
        y[u] = ($1)(steps < $2 ? (int32_t)($2 - steps) + $3 : $3);
    }
})";

template <class Code>
void add_int8_routines(source_file& file) {
    file.add(integer_routines);
    file.array("powers_of_half", foregone::detail::exponent_one,
               [](std::size_t k) { return foregone::detail::powers<std::uint16_t>.of[k]; });
    file.add(int8_routines);
    file.add(fill(int8_softmax_routines,
                  {type_name<Code>(), code_span<Code>, lowest_code<Code>, 32 - 8 * sizeof(Code)}));
}

} // namespace foregone::host::c99
