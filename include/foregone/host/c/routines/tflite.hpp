#pragma once

/// quantize/tflite/ in C, which explains the formats and the constants.

namespace foregone::host::c99 {

inline constexpr char tflite_routines[] = R"(
/* a b / 2^31, with halves rounded up. */
static inline int32_t high_product(int32_t a, int32_t b) {
    return (int32_t)(((int64_t)a * b + (INT32_C(1) << 30)) >> 31);
}

/* x / 2^bits, with halves rounded away from zero. */
static inline int32_t rounding_shift(int32_t x, int bits) {
    const int32_t mask = (int32_t)((UINT32_C(1) << bits) - 1);
    return (x >> bits) + ((x & mask) > (mask >> 1) + (x < 0));
}

static inline int32_t wrapping_shift(int32_t x, int bits) { return (int32_t)((uint32_t)x << bits); }

static inline int32_t wrapping_sum(int32_t a, int32_t b) { return (int32_t)((uint32_t)a + (uint32_t)b); }

static int32_t saturating_shift(int32_t x, int bits) {
    return narrowed(x * (INT64_C(1) << bits), INT32_MIN, INT32_MAX);
}

/* x multiplier 2^(shift - 31), rounded twice as TensorFlow Lite Micro rounds it. */
static inline int32_t rescaled(int32_t x, int32_t multiplier, int shift) {
    return shift >= 0 ? high_product(wrapping_shift(x, shift), multiplier)
                      : rounding_shift(high_product(x, multiplier), -shift);
}

static inline int8_t code_within(int32_t level, int zero_point, int low, int high) {
    return (int8_t)(saturated(level, low - zero_point, high - zero_point) + zero_point);
}

/* With halves rounded away from zero. */
static int32_t rounded_quotient(int32_t sum, int32_t count) {
    return (sum > 0 ? sum + count / 2 : sum - count / 2) / count;
}

/* Of -1, -2, -4 and so on quarters. */
static const int32_t exp_of_quarters[7] IN_FLASH = {1672461947, 1302514674, 790015084, 290630308, 39332535, 720401, 242};

/* exp(a) in Q0, for an a up to 0 in Q5: a series around -1/8, times a constant for each bit of the quarters. */
static int32_t fixed_exp(int32_t a) {
    const int32_t exp_of_minus_eighth = 1895147668, third = 715827883, quarter = INT32_C(1) << 24;
    const int32_t r = (a & (quarter - 1)) - quarter, x = 32 * r + (INT32_C(1) << 28), square = high_product(x, x);
    const int32_t higher = high_product(square, x) + rounding_shift(high_product(square, square), 2);
    const int32_t series = x + rounding_shift(square + high_product(higher, third), 1);
    int32_t result = wrapping_sum(exp_of_minus_eighth, high_product(exp_of_minus_eighth, series));
    if (a == 0) return INT32_MAX;
    for (int32_t quarters = (r - a) / quarter, bit = 0; quarters != 0; quarters /= 2, ++bit)
        if (quarters % 2 == 1) result = high_product(result, READ(exp_of_quarters[bit]));
    return result;
}

/* 1 / (1 + a) in Q0, by three steps of Newton's division. */
static int32_t fixed_reciprocal(int32_t a) {
    const int32_t one = INT32_C(1) << 29, d = a / 2 + 2 * one;
    int32_t x = 1515870810 + high_product(d, -1010580540);
    for (int step = 0; step < 3; ++step) x += saturating_shift(high_product(x, one - high_product(d, x)), 2);
    return saturating_shift(x, 1);
}

/* How often an x above 0 can be doubled. */
static int headroom(int32_t x) {
    int bits = 0;
    for (; x >> 30 == 0; x *= 2) ++bits;
    return bits;
}

/* From Q12 to Q5, by a ratio of two cubics around the fourth root of 1/2. */
static int32_t fixed_log(int32_t a) {
    const int32_t half_root = 1518500250, centre = 1805811301, log_of_2 = 1488522236;
    const int own = headroom(a), scaled = headroom(high_product(a, half_root));
    const int32_t r_own = saturating_shift(high_product(wrapping_shift(a, own), half_root), 1);
    const int32_t r_scaled = saturating_shift(a, scaled), r = r_own < r_scaled ? r_own : r_scaled;
    const int32_t doublings = (own < scaled ? 45 - 4 * own : 47 - 4 * scaled) * (INT32_C(1) << 23);
    const int32_t middle = (int32_t)(((int64_t)r + centre + 1) / 2), q = 2 * (r - centre), square = high_product(q, q);
    const int32_t upper = high_product(q, r) + high_product(high_product(q, square), 117049297);
    const int32_t factor = 1057819769 + q + high_product(127690142, square);
    const int32_t lower = high_product(middle, factor) + high_product(638450708, q);
    const int32_t ratio = high_product(rounding_shift(upper, 6), fixed_reciprocal(lower));
    return saturating_shift(high_product(doublings, log_of_2) + ratio, 1);
}

/* The factor brings a difference of codes into Q5, if that is within the radius. */
struct scores { int32_t multiplier, radius; int shift; int8_t top; };

static int32_t score_power(const struct scores* all, int8_t code) {
    return all->top - code > all->radius ? 0 : fixed_exp(rescaled(code - all->top, all->multiplier, all->shift));
}

/* Finds the top code, and gives the sum of the powers in Q12. */
static int32_t sum_of_powers(struct scores* all, const int8_t* x, int count) {
    int32_t sum = 0;
    for (int c = 0; c < count; ++c) all->top = larger_code(all->top, x[c]);
    for (int c = 0; c < count; ++c) sum += rounding_shift(score_power(all, x[c]), 12);
    return sum;
}

static void tflite_softmax(const int8_t* x, int8_t* y, int count, int32_t multiplier, int shift, int32_t radius) {
    struct scores all = {multiplier, radius, shift, INT8_MIN};
    const int32_t sum = sum_of_powers(&all, x, count);
    const int doublings = 11 - headroom(sum);
    const int32_t share = fixed_reciprocal(2 * (wrapping_shift(sum, headroom(sum)) - (INT32_C(1) << 30)));
    for (int c = 0; c < count; ++c) {
        const int32_t own = high_product(share, score_power(&all, x[c]));
        y[c] = code_within(doublings > 8 ? 0 : rounding_shift(own, doublings + 23), INT8_MIN, INT8_MIN, INT8_MAX);
    }
}

static void tflite_log_softmax(const int8_t* x, int8_t* y, int count, int32_t multiplier, int shift, int32_t radius) {
    struct scores all = {multiplier, radius, shift, INT8_MIN};
    const int32_t log_of_sum = fixed_log(sum_of_powers(&all, x, count)), lowest = -(INT32_C(16) << 26);
    for (int c = 0; c < count; ++c) {
        const int32_t below = all.top - x[c] > radius ? lowest : rescaled(x[c] - all.top, multiplier, shift);
        y[c] = code_within(rounding_shift(saturated(below, lowest, 0) - log_of_sum, 22), INT8_MAX, INT8_MIN, INT8_MAX);
    }
})";

} // namespace foregone::host::c99
