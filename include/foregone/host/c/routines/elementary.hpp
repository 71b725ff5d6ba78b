#pragma once

/// math/ in C, operation for operation, for a `real` that is `float` or `double`. The constants are the
/// library's own.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/math/elementary.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace foregone::host::c99 {

inline constexpr char real_routines[] = R"(
union real_and_bits { real number; real_bits bits; };

static inline real_bits bits_of(real x) {
    union real_and_bits both;
    both.number = x;
    return both.bits;
}

static inline real from_bits(real_bits bits) {
    union real_and_bits both;
    both.bits = bits;
    return both.number;
}

/* 2 to the power of exponent - exponent_bias. */
static inline real from_exponent(int exponent) { return from_bits((real_bits)exponent << fraction_bits); }

static inline real infinite(void) { return from_exponent(2 * exponent_bias + 1); }

static inline real not_a_number(void) { return from_bits(bits_of(infinite()) | implicit_bit / 2); }

static inline int is_finite(real x) { return bits_of(x) << 1 < bits_of(infinite()) << 1; }

static inline int is_nan(real x) { return bits_of(x) << 1 > bits_of(infinite()) << 1; }

static inline real magnitude(real x) { return from_bits(bits_of(x) << 1 >> 1); }

static inline real held_within(real x, real low, real high) {
    return x < low ? low : x > high ? high : x;
}

/* A NaN wins, so that it is never lost. */
static inline real larger_real(real a, real b) { return b <= a || is_nan(a) ? a : b; })";

inline constexpr char elementary_routines[] = R"(
/* The highest power comes first. */
static inline real polynomial(const real* coefficients, int count, real x) {
    real sum = READ(coefficients[0]);
    UNROLL
    for (int k = 1; k < count; ++k) sum = sum * x + READ(coefficients[k]);
    return sum;
}

/* exp(r) - 1 - r, for |r| up to ln(2) / 2. */
static inline real exp_curve(real r) { return r * r * polynomial(exp_series, exp_terms, r); }

/* The integer nearest to x + offset, which the addition leaves in the lowest bits. */
static inline int rounded_exponent(real x, int offset) {
    return (int)(bits_of(x + (rounder + (real)offset)) & 0xfff);
}

/* exp(n ln 2 + r). 2^n may not be a normal number, but its two halves are. */
static real finite_exp(real x) {
    const real held = x < exp_lowest ? exp_lowest : x;
    const int exponents = rounded_exponent(held * log2_e, 2 * exponent_bias);
    const real n = (real)(exponents - 2 * exponent_bias), r = held - n * ln2_head - n * ln2_tail;
    return (1 + (r + exp_curve(r))) * from_exponent(exponents / 2) * from_exponent((exponents + 1) / 2);
}

static real real_exp(real x) { return x <= exp_highest ? finite_exp(x) : x > 0 ? infinite() : x; }

/* exp(x) - 1, for an x below 0. */
static real negative_expm1(real x) {
    const real held = x > -exp_saturated ? x : -exp_saturated;
    const int exponent = rounded_exponent(held * log2_e, exponent_bias - 1);
    const real n = (real)(exponent - (exponent_bias - 1)), half_power = from_exponent(exponent);
    const real head = held - n * ln2_head, tail = n * ln2_tail;
    const real half = half_power - (real)0.5 + half_power * head + half_power * (exp_curve(head - tail) - tail);
    return x < -(real)0x1p-60 ? half + half : x;
}

static real real_tanh(real x) {
    const real size = magnitude(x), held = size < exp_saturated ? size : exp_saturated;
    if (!(size >= (real)0.625)) return x + x * (x * x) * polynomial(tanh_series, tanh_terms, x * x);
    const int exponent = rounded_exponent(held * (2 * log2_e), exponent_bias);
    const real r = held + held - (real)(exponent - exponent_bias) * ln_2, power = from_exponent(exponent);
    const real result = 1 - 2 / (power + 1 + power * (r + exp_curve(r)));
    return x < 0 ? -result : result;
}

/* ln(x) + correction, with x = 2^n (1 + f) and ln(1 + f) = 2 atanh(s). */
static real log_of_positive(real x, real correction) {
    const int is_tiny = x < from_exponent(1);
    const real_bits moved = bits_of(is_tiny ? x * (real)0x1p64 : x) + (bits_of(1) - bits_of(root_of_half));
    const real n = (real)((int)(moved >> fraction_bits) - exponent_bias - 64 * is_tiny);
    const real f = from_bits(moved % implicit_bit + bits_of(root_of_half)) - 1, s = f / (2 + f);
    const real shortfall = f - s * s * polynomial(log_series, log_terms, s * s);
    return n * ln2_head + (f - (s * shortfall - (n * ln2_tail + correction)));
}

static real real_log(real x) {
    return x > 0 ? (is_finite(x) ? log_of_positive(x, 0) : x) : x == 0 ? -infinite() : not_a_number();
}

/* ln(1 + x), for an x from 0 to 1. */
static real small_log1p(real x) {
    return x > 0 ? log_of_positive(1 + x, (x - (1 + x - 1)) / (1 + x)) : x;
}

/* Correctly rounded: Newton's method comes within one last place, and an exact remainder settles that. */
static real real_sqrt(real given) {
    const int is_tiny = given < from_exponent(1);
    const real_bits whole = bits_of(is_tiny ? given * (real)0x1p64 : given), one = bits_of(1);
    const real_bits fraction = (whole - one) % (2 * implicit_bit);
    const real reduced = from_bits(one + fraction);
    real root = (real)0.5426 + reduced * ((real)0.5027 - reduced * (real)0.0348);
    if (!(given > 0 && is_finite(given))) return given < 0 ? not_a_number() : given;
    for (unsigned turn = 0; turn < sizeof(real) / 2; ++turn) root = (root + reduced / root) / 2;
    const real_bits square = (fraction < implicit_bit ? fraction + implicit_bit : 2 * fraction) << fraction_bits;
    real_bits digits = bits_of(root) - one + implicit_bit;
    const signed_bits rest = (signed_bits)(square - digits * digits), step = (signed_bits)digits;
    digits += (real_bits)((rest > step) - (rest <= -step));
    root = from_bits((whole - fraction + one) / 2 - implicit_bit + digits);
    return is_tiny ? root * (real)0x1p-32 : root;
}

/* The standard normal distribution function. The square of the head of t is exact. */
static real normal_cdf(real x) {
    const real t = magnitude(x) < normal_highest ? magnitude(x) : normal_highest;
    const real head = t + halver - halver, r = (head - t) * (head + t) * (real)0.5, divisor = 1 + t;
    const real left_out = r + exp_curve(r) - (t - (divisor - 1)) / divisor;
    const real u = t / (t + 3), p = u * polynomial(normal_series, normal_terms, u - (real)0.5);
    const real bell = finite_exp(head * head * -(real)0.5);
    const real tail = (bell + bell * (p + (left_out + left_out * p))) / (divisor + divisor);
    return x < 0 ? tail : x >= 0 ? 1 - tail : x;
})";

template <class T>
void add_constant(source_file& file, const string& name, T value, const string& type = "real") {
    file.add(fill("static const $1 $2 = $3;", {type, name, value}));
}

/// `real`, and what can be read from its bits.
template <std::floating_point T>
void add_reals(source_file& file) {
    using format = kernels::float_format<T>;
    file.add(fill("typedef $1 real;\n\ntypedef u$2 real_bits;\n\ntypedef $2 signed_bits;",
                  {type_name<T>(), type_name<kernels::signed_bits_of<T>>()}));
    add_constant(file, "fraction_bits", format::point, "int");
    add_constant(file, "exponent_bias", format::bias, "int");
    add_constant(file, "implicit_bit", format::unit, "real_bits");
    file.add(real_routines);
}

template <std::floating_point T>
void add_elementary_functions(source_file& file) {
    using series = math::detail::series<T>;
    const auto add_series = [&](const string& name, const auto& coefficients) {
        file.array(name + "_series", std::size(coefficients), [&](std::size_t k) { return coefficients[k]; });
        add_constant(file, name + "_terms", std::size(coefficients), "int");
    };
    add_reals<T>(file);
    add_series("exp", series::exp);
    add_series("tanh", series::tanh);
    add_series("log", series::log);
    add_series("normal", series::normal);
    add_constant(file, "rounder", math::detail::rounder<T, 0>);
    add_constant(file, "halver", math::detail::halver<T>);
    add_constant(file, "log2_e", math::detail::log2_e<T>);
    add_constant(file, "ln_2", T(0.6931471805599453L));
    add_constant(file, "root_of_half", T(0.7071067811865476L));
    add_constant(file, "ln2_head", series::ln2_head);
    add_constant(file, "ln2_tail", series::ln2_tail);
    add_constant(file, "exp_lowest", series::exp_lowest);
    add_constant(file, "exp_highest", series::exp_highest);
    add_constant(file, "exp_saturated", series::saturated);
    add_constant(file, "normal_highest", series::normal_highest);
    file.add(elementary_routines);
}

} // namespace foregone::host::c99
