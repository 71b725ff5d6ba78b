#pragma once

/// signal/channel.hpp and integer_channel.hpp in C. A channel's samples are `stride` apart.

namespace foregone::host::c99 {

/// For samples of the type $1.
inline constexpr char statistic_routines[] = R"(
/* The first sample that no other is beyond, or the first NaN. */
static $1 extreme_$1(const $1* x, int length, int stride, int largest) {
    $1 best = x[0];
    for (int at = stride; at < length * stride$2; at += stride)
        if (!(largest ? x[at] <= best : x[at] >= best)) best = x[at];
    return best;
}

static int crossings_$1(const $1* x, int length, int stride) {
    int count = 0;
    for (int at = stride; at < length * stride; at += stride) count += ($3x[at] < 0) != ($3x[at - stride] < 0);
    return count;
})";

inline constexpr char moment_routines[] = R"(
/* Summing distances from the first sample keeps a large offset from costing digits. */
static real mean_$1(const $1* x, int length, int stride) {
    real sum = 0;
    for (int n = 0; n < length; ++n) sum += (real)x[n * stride] - (real)x[0];
    return (real)x[0] + sum / (real)length;
}

static real variance_$1(const $1* x, int length, int stride, real mean) {
    real sum = 0;
    for (int n = 0; n < length; ++n) sum += ((real)x[n * stride] - mean) * ((real)x[n * stride] - mean);
    return sum / (real)length;
})";

inline constexpr char integer_moment_routines[] = R"(
/* Its statistics count 2^-7 of a reading. The distances from the mean are shifted to have 15 bits. */
struct channel { const $1* x; int length, stride, up, down; int64_t sum; uint64_t squares; };

static inline int32_t symmetric(int64_t x) { return narrowed(x, -INT32_MAX, INT32_MAX); }

static uint64_t integer_root(uint64_t x) {
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 62; bit != 0; bit >>= 2) {
        const int fits = x >= root + bit;
        if (fits) x -= root + bit;
        root = root / 2 + (fits ? bit : 0);
    }
    return root;
}

/* In 2^-12, for an x above 0. Squaring a number doubles its logarithm. */
static int32_t integer_log2(uint64_t x) {
    int32_t logarithm = 63;
    for (; x >> 63 == 0; x <<= 1) --logarithm;
    uint32_t significand = (uint32_t)(x >> 48);
    for (int place = 0; place < 12; ++place) {
        significand = significand * significand >> 15;
        logarithm = 2 * logarithm + (int32_t)(significand >> 16);
        significand >>= significand >> 16;
    }
    return logarithm;
}

static int64_t averaged(uint64_t total, uint64_t length) {
    return (int64_t)((total / length << 7) + ((total % length << 7) + length / 2) / length);
}

static int64_t exact_distance(const struct channel* of, int n) {
    return (int64_t)symmetric(of->x[n * of->stride]) * of->length - of->sum;
}

static int32_t distance_at(const struct channel* of, int n) {
    return (int32_t)(exact_distance(of, n) * (INT32_C(1) << of->up) >> of->down);
}

static struct channel channel_of(const $1* x, int length, int stride) {
    struct channel made = {x, length, stride, 15, 0, 0, 0};
    uint64_t sizes = 0;
    for (int n = 0; n < length; ++n) made.sum += symmetric(x[n * stride]);
    for (int n = 0; n < length; ++n) {
        const int64_t distance = exact_distance(&made, n);
        sizes |= (uint64_t)(distance < 0 ? -distance : distance);
    }
    for (; sizes != 0 && made.up > 0; sizes >>= 1) --made.up;
    for (; sizes != 0; sizes >>= 1) ++made.down;
    for (int n = 0; n < length; ++n) made.squares += (uint32_t)(distance_at(&made, n) * distance_at(&made, n));
    return made;
}

static int32_t integer_mean(const struct channel* of) {
    const int64_t size = averaged((uint64_t)(of->sum < 0 ? -of->sum : of->sum), (uint64_t)of->length);
    return symmetric(of->sum < 0 ? -size : size);
}

/* The root is taken with 8 bits to spare. */
static int32_t integer_deviation(const struct channel* of) {
    const uint64_t root = integer_root(of->squares / (uint64_t)of->length << 16) << of->down >> of->up;
    return symmetric((averaged(root, (uint64_t)of->length) + 128) >> 8);
}

static int32_t integer_rms(const struct channel* of) {
    const int64_t mean = integer_mean(of), deviation = integer_deviation(of);
    return symmetric((int64_t)integer_root((uint64_t)(mean * mean + deviation * deviation)));
})";

} // namespace foregone::host::c99
