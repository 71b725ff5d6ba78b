#pragma once

/// A small Fourier transform as a straight-line program, which the compiler writes.
///
/// It runs the split-radix algorithm on symbols instead of numbers, and lists each operation that this would
/// do. A symbol knows its sign, and whether it is zero. So negations and products with 0, 1 and i cost
/// nothing, and real inputs halve the work without an algorithm of their own. codelet.hpp runs the result.

#include <cstddef>

namespace foregone::detail {

/// Operation n sets value n, from the values `a` and `b`, or by loading input or twiddle factor `a`.
struct fft_operation {
    enum kind_type : int { sum, difference, product, load_input, load_twiddle };

    kind_type kind;
    std::size_t a, b;
};

/// The transform of `Size` real inputs, or else of complex ones, each of which but the first is multiplied by
/// a twiddle factor. Those have their real and imaginary parts side by side, and the upper half of their
/// outputs is conjugated.
template <std::size_t Size, bool Real>
class fft_program {
public:
    /// The first values are constants: cos(2π·j/`turn`), from 1 down to 0.
    static constexpr std::size_t turn = Size < 4 ? 4 : Size, constants = turn / 4 + 1;
    static constexpr std::size_t bins = Real ? Size / 2 + 1 : Size;

    /// At most 4·log₂ n operations for each input, and 10 to load and twiddle it.
    fft_operation operations[(4 * 6 + 10) * Size]{};
    std::size_t length = 0;
    std::size_t real_parts[bins]{}, imaginary_parts[bins]{};

    constexpr fft_program() {
        complex_symbol spectrum[Size]{};
        transform(Size, 0, 1, spectrum);
        for (std::size_t k = 0; k < bins; ++k) {
            real_parts[k] = output(spectrum[k].re);
            imaginary_parts[k] = output(!Real && k >= Size / 2 ? -spectrum[k].im : spectrum[k].im);
        }
    }

private:
    using kind_type = fft_operation::kind_type;
    static constexpr std::size_t zero = constants - 1;

    /// sign·value, where the sign may be 0.
    struct symbol {
        std::size_t value = zero;
        int sign = 0;
        constexpr symbol operator-() const { return {value, -sign}; }
    };

    struct complex_symbol {
        symbol re, im;
        constexpr complex_symbol operator-() const { return {-re, -im}; }
        [[nodiscard]] constexpr complex_symbol conjugate() const { return {re, -im}; }
        [[nodiscard]] constexpr complex_symbol times_i() const { return {-im, re}; }
    };

    constexpr symbol append(kind_type kind, std::size_t a, std::size_t b = 0, int sign = 1) {
        const fft_operation& last = operations[length == 0 ? 0 : length - 1];
        if (length == 0 || last.kind != kind || last.a != a || last.b != b)
            operations[length++] = {kind, a, b};
        return {constants + length - 1, sign};
    }

    constexpr symbol add(symbol a, symbol b) {
        if (a.sign == 0 || b.sign == 0) return a.sign == 0 ? b : a;
        if (a.sign == b.sign) return append(fft_operation::sum, a.value, b.value, a.sign);
        return append(fft_operation::difference, (a.sign > 0 ? a : b).value, (a.sign > 0 ? b : a).value);
    }
    constexpr complex_symbol add(complex_symbol a, complex_symbol b) {
        return {add(a.re, b.re), add(a.im, b.im)};
    }

    constexpr symbol multiply(symbol a, symbol factor) {
        return a.sign == 0 ? a : append(fft_operation::product, a.value, factor.value, a.sign * factor.sign);
    }
    constexpr complex_symbol multiply(complex_symbol a, complex_symbol factor) {
        const complex_symbol by_real{multiply(a.re, factor.re), multiply(a.im, factor.re)};
        return add(by_real, complex_symbol{multiply(a.re, factor.im), multiply(a.im, factor.im)}.times_i());
    }

    /// a·exp(−2πi·j/turn)
    constexpr complex_symbol rotate(complex_symbol a, std::size_t j) {
        for (; j >= turn / 4; j -= turn / 4) a = -a.times_i();
        if (j == 0) return a;
        const symbol cosine{j, 1}, sine{turn / 4 - j, 1};
        if (8 * j != turn) return multiply(a, {cosine, -sine});
        return {multiply(add(a.re, a.im), cosine), multiply(add(a.im, -a.re), cosine)};
    }

    constexpr complex_symbol load(std::size_t n) {
        if (Real) return {append(fft_operation::load_input, n), {}};
        const complex_symbol input{append(fft_operation::load_input, 2 * n),
                                   append(fft_operation::load_input, 2 * n + 1)};
        if (n == 0) return input;
        return multiply(input, {append(fft_operation::load_twiddle, 2 * n - 2),
                                append(fft_operation::load_twiddle, 2 * n - 1)});
    }

    /// Of `n` inputs, `stride` apart: the even ones in one transform, and the odd ones in two.
    constexpr void transform(std::size_t n, std::size_t first, std::size_t stride, complex_symbol* x) {
        if (n <= 2) {
            const complex_symbol a = load(first), b = n == 2 ? load(first + stride) : complex_symbol{};
            x[0] = add(a, b);
            x[n - 1] = add(a, -b);
            return;
        }
        const std::size_t quarter = n / 4;
        transform(n / 2, first, 2 * stride, x);
        transform(quarter, first + stride, 4 * stride, x + 2 * quarter);
        transform(quarter, first + 3 * stride, 4 * stride, x + 3 * quarter);
        const auto butterfly = [&](std::size_t k, complex_symbol odd) {
            const complex_symbol even = x[k];
            x[k] = add(even, odd);
            x[k + n / 2] = add(even, -odd);
        };
        // A real signal has X[n − k] = conj X[k], which gives the bins that the loop leaves out.
        const std::size_t last = Real ? n / 8 : quarter - 1;
        for (std::size_t k = 0; k <= last; ++k) {
            const complex_symbol a = rotate(x[k + 2 * quarter], k * turn / n);
            const complex_symbol b = rotate(x[k + 3 * quarter], 3 * k * turn / n);
            butterfly(k, add(a, b));
            if (!Real || 8 * k != n) butterfly(k + quarter, add(b, -a).times_i());
        }
        for (std::size_t k = 0; Real && k < n; ++k)
            if (k % quarter > last || (8 * (k % quarter) == n && k / quarter % 2 == 1))
                x[k] = x[n - k].conjugate();
    }

    /// Nothing else reads an output, so a difference can be turned round to change its sign.
    constexpr std::size_t output(symbol part) {
        if (part.sign >= 0) return part.value;
        fft_operation& last = operations[part.value - constants];
        if (last.kind != fft_operation::difference)
            return append(fft_operation::difference, zero, part.value).value;
        last = {last.kind, last.b, last.a};
        return part.value;
    }
};

template <std::size_t Size, bool Real>
inline constexpr fft_program<Size, Real> fft_program_for{};

} // namespace foregone::detail
