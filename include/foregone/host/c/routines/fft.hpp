#pragma once

/// signal/fft/ in C. The library's compiler runs the split-radix algorithm on symbols, and keeps the list of
/// operations. This runs the same algorithm on the numbers, which does those operations in a few lines.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/signal/fft/transform.hpp>

#include <concepts>
#include <cstddef>

namespace foregone::host::c99 {

inline constexpr char real_part_routines[] = R"(
typedef real amplitude;

typedef real part;

static inline part part_of(amplitude x) { return x; }

static inline part no_part(void) { return 0; }

static inline amplitude amplitude_of(part a) { return a; }

static inline part negated(part a) { return -a; }

static inline part plus(part a, part b) { return a + b; }

static inline part times(part a, part factor) { return a * factor; })";

inline constexpr char integer_part_routines[] = R"(
typedef int32_t amplitude;

/* sign * value. A product is rounded down, so it matters on which side of it a sign is taken. */
struct signed_part { int32_t value; int sign; };

typedef struct signed_part part;

static inline part with_sign(int32_t value, int sign) {
    const part made = {value, sign};
    return made;
}

static inline part part_of(amplitude x) { return with_sign(x, 1); }

static inline part no_part(void) { return with_sign(0, 0); }

static inline amplitude amplitude_of(part a) { return a.sign * a.value; }

static inline part negated(part a) { return with_sign(a.value, -a.sign); }

static part plus(part a, part b) {
    if (a.sign == 0 || b.sign == 0) return a.sign == 0 ? b : a;
    return a.sign == b.sign ? with_sign(a.value + b.value, a.sign) : part_of(amplitude_of(a) + amplitude_of(b));
}

/* A factor of 1 is 2^15. */
static part times(part a, part factor) {
    return with_sign((a.value >> 15) * factor.value + ((a.value & 0x7fff) * factor.value >> 15), a.sign * factor.sign);
})";

inline constexpr char transform_routines[] = R"(
struct pair { part re, im; };

static inline struct pair pair_of(part re, part im) {
    const struct pair made = {re, im};
    return made;
}

static inline struct pair pair_sum(struct pair a, struct pair b) {
    return pair_of(plus(a.re, b.re), plus(a.im, b.im));
}

static inline struct pair opposite(struct pair a) { return pair_of(negated(a.re), negated(a.im)); }

static inline struct pair times_i(struct pair a) { return pair_of(negated(a.im), a.re); }

static inline struct pair pair_product(struct pair a, part re, part im) {
    return pair_sum(pair_of(times(a.re, re), times(a.im, re)), times_i(pair_of(times(a.re, im), times(a.im, im))));
}

/* a exp(-2 pi i j / 32) */
static inline struct pair rotated(struct pair a, int j) {
    for (; j >= 8; j -= 8) a = opposite(times_i(a));
    const part cosine = part_of(READ(cosines_32[j])), sine = part_of(READ(cosines_32[8 - j]));
    if (j != 4) return j == 0 ? a : pair_product(a, cosine, negated(sine));
    return pair_of(times(plus(a.re, a.im), cosine), times(plus(a.im, negated(a.re)), cosine));
}

static inline void butterfly(struct pair* low, struct pair* high, struct pair odd) {
    *high = pair_sum(*low, opposite(odd));
    *low = pair_sum(*low, odd);
}

/* Of up to 32 inputs: the even ones in one transform, and the odd ones in two. A real signal's bins mirror. */
static void split_radix(int n, const struct pair* x, int stride, struct pair* y, int is_real) {
    const int quarter = n / 4, last = is_real ? n / 8 : quarter - 1;
    if (n <= 2) {
        y[0] = x[0];
        if (n == 2) butterfly(y, y + 1, x[stride]);
        return;
    }
    split_radix(n / 2, x, 2 * stride, y, is_real);
    split_radix(quarter, x + stride, 4 * stride, y + 2 * quarter, is_real);
    split_radix(quarter, x + 3 * stride, 4 * stride, y + 3 * quarter, is_real);
    for (int k = 0, j = 0; k <= last; ++k, j += 32 / n) {
        const struct pair a = rotated(y[k + 2 * quarter], j), b = rotated(y[k + 3 * quarter], 3 * j);
        butterfly(y + k, y + k + 2 * quarter, pair_sum(a, b));
        if (!is_real || j != 4) butterfly(y + k + quarter, y + k + 3 * quarter, times_i(pair_sum(b, opposite(a))));
    }
    for (int k = 1; is_real && k < n; ++k)
        if (k % quarter > last || (8 * (k % quarter) == n && k / quarter % 2 == 1))
            y[k] = pair_of(y[n - k].re, negated(y[n - k].im));
}

/* Of n real samples. Bin k goes to bins[k * spacing], with its imaginary part behind it. */
static void short_transform(int n, const amplitude* x, int stride, amplitude* bins, int spacing) {
    struct pair given[32], made[32];
    for (int i = 0; i < n; ++i) given[i] = pair_of(part_of(x[i * stride]), no_part());
    split_radix(n, given, 1, made, 1);
    for (int k = 0; k <= n / 2; ++k) {
        bins[k * spacing] = amplitude_of(made[k].re);
        bins[k * spacing + 1] = amplitude_of(made[k].im);
    }
}

/* Makes one transform of `radix` shorter ones, whose bins lie side by side. */
static void combine(int size, int radix, const amplitude* cosines, const amplitude* x, amplitude* bins, int spacing) {
    const int step = size / radix;
    struct pair given[16], made[16];
    short_transform(radix, x, 2, bins, step * spacing);
    for (int k = 1; k <= step / 2; ++k) {
        x += 2 * radix;
        for (int r = 0; r < radix; ++r) {
            const part cosine = part_of(READ(cosines[k * r]));
            const part sine = part_of(-READ(cosines[(k * r + size / 4 * 3) % size]));
            given[r] = pair_of(part_of(x[2 * r]), part_of(x[2 * r + 1]));
            if (r > 0) given[r] = pair_product(given[r], cosine, sine);
        }
        split_radix(radix, given, 1, made, 0);
        for (int r = 0; r < radix; ++r) {
            amplitude* const bin = bins + (r < radix / 2 ? r * step + k : (radix - r) * step - k) * spacing;
            bin[0] = amplitude_of(made[r].re);
            bin[1] = amplitude_of(r < radix / 2 ? made[r].im : negated(made[r].im));
        }
    }
})";

/// The statement that transforms `Size` samples of `x`, as `short_transform` does.
template <class V, std::size_t Size>
string transform(source_file& file, const string& x, const piece& stride, const string& bins,
                 const piece& spacing) {
    using plan = foregone::detail::fourier_transform<V, Size>;
    const auto cosines = [&](std::size_t turn, std::size_t count) {
        return file.array("cosines_" + literal(turn), count, [=](std::size_t j) {
            return foregone::detail::as_factor<V>(math::cos_of_turn(j, turn));
        });
    };
    cosines(32, 32 / 4 + 1);
    file.add(std::floating_point<V> ? real_part_routines : integer_part_routines);
    file.add(transform_routines);
    if constexpr (plan::radix == 1) {
        return fill("short_transform($1, $2, $3, $4, $5);", {Size, x, stride, bins, spacing});
    } else {
        static_assert(plan::radix <= 16);
        const string each = transform<V, plan::part>(
            file, "x + r * stride", fill("$1 * stride", {plan::radix}), "parts + 2 * r", 2 * plan::radix);
        file.add(fill(R"(
        static void transform_$1(const amplitude* x, int stride, amplitude* bins, int spacing) {
            amplitude parts[$2];
            for (int r = 0; r < $3; ++r) $4
            combine($1, $3, $5, parts, bins, spacing);
        })",
                      {Size, Size + 2 * plan::radix, plan::radix, each, cosines(Size, Size)}));
        return fill("transform_$1($2, $3, $4, $5);", {Size, x, stride, bins, spacing});
    }
}

} // namespace foregone::host::c99
