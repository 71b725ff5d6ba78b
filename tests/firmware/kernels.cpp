/// The target's kernels against the plain ones, bit for bit, at widths on each side of every block size.

#include "expect.hpp"

#include <foregone/kernels/native.hpp>
#include <foregone/kernels/square_root.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>

#include <board.hpp>

#include <cstring>

namespace fg = foregone;
namespace native = fg::kernels::native;
namespace plain = fg::kernels::plain;

namespace {

fg::random_source source{fg::seed{3}};

/// Many zeros, so that some sums are −0 and some are +0.
template <class T, std::size_t Rows, std::size_t Columns>
[[gnu::noinline]] void fill(fg::matrix<T, Rows, Columns>& values) {
    for (auto& row : values.rows)
        for (T& cell : row) cell = source.uniform<T>(-2, 2) * (source.below(3) == 0 ? 0 : 1);
}

/// Rows past those in use are compared too: a kernel must leave them alone.
template <class Matrix>
void compare(const char* kernel, std::size_t inputs, std::size_t units, const Matrix& before,
             const auto& tuned, const auto& reference) {
    static Matrix actual, expected;
    actual = expected = before;
    tuned(actual.rows);
    reference(expected.rows);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are the point
    if (std::memcmp(&actual, &expected, sizeof before) == 0) return;
    board::print(kernel, " differs for ", inputs, " inputs and ", units, " units");
    ++failures;
}

template <class T, std::size_t Inputs, std::size_t Units, std::size_t Rows = 1>
void check() {
    static fg::matrix<T, Inputs + 1, Units> w;
    static fg::matrix<T, Rows, Inputs> x;
    static fg::matrix<T, Rows, Units> z;
    for (std::size_t turn = 0; turn < 2 * Rows + 20; ++turn) {
        const std::size_t rows = turn % (Rows + 1);
        fill(w), fill(x), fill(z);
        compare(
            "affine", Inputs, Units, z,
            [&](auto& out) { native::affine<Inputs, Units>(x.rows, w.rows, out, rows); },
            [&](auto& out) { plain::affine<Inputs, Units>(x.rows, w.rows, out, rows); });
        const auto product = [](auto left, auto right) { return left * right; };
        compare(
            "map", Inputs, Units, z,
            [&](auto& out) { native::map<Units, true>(out[0].cells, product, out[0].cells, w[0].cells); },
            [&](auto& out) { plain::map<Units>(out[0].cells, product, out[0].cells, w[0].cells); });
        if constexpr (Rows > 1) {
            compare(
                "add_weight_gradient", Inputs, Units, w,
                [&](auto& out) { native::add_weight_gradient<Inputs, Units>(x.rows, z.rows, out, rows); },
                [&](auto& out) { plain::add_weight_gradient<Inputs, Units>(x.rows, z.rows, out, rows); });
            compare(
                "input_gradient", Inputs, Units, x,
                [&](auto& out) { native::input_gradient<Inputs, Units>(z.rows, w.rows, out, rows); },
                [&](auto& out) { plain::input_gradient<Inputs, Units>(z.rows, w.rows, out, rows); });
        }
    }
}

template <class T>
void check_square_root() {
    using pattern = fg::kernels::pattern_of<T>;
    bool equal = true;
    for (int turn = 0; turn < 2000; ++turn) {
        const auto x = __builtin_bit_cast(T, static_cast<pattern>(source.bits()) >> (1 + turn % 12));
        equal = equal && (__builtin_isnan(x) || fg::kernels::sqrt(x) == plain::sqrt(x));
    }
    expect(equal, "the square roots agree");
}

} // namespace

int main() {
    check<float, 1, 16>();
    check<float, 16, 1>();
    check<float, 15, 1>();
    check<float, 61, 1>();
    check<double, 35, 1>();
    check<float, 50, 2>();
    check<float, 23, 3>();
    check<float, 9, 7>();
    check<float, 7, 15>();
    check<float, 3, 341>();
    check<float, 29, 29>();
    check<double, 3, 7>();
    check<float, 3, 1, 9>();
    check<float, 5, 12, 3>();
    check<float, 37, 10, 17>();
    check<float, 10, 69, 9>();
    check<double, 19, 11, 9>();
    check_square_root<float>();
    check_square_root<double>();
    return failures;
}
