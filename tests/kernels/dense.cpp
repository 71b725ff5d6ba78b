#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/dense.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>

#include <catch.hpp>

#include <limits>

namespace fg = foregone;
namespace kernels = fg::kernels;

namespace {

template <class T, std::size_t Rows, std::size_t Inputs, std::size_t Units>
struct operands {
    fg::matrix<T, Rows, Inputs> x, dx;
    fg::matrix<T, Rows, Units> z, dz;
    fg::matrix<T, Inputs + 1, Units> weights, gradient;

    /// Fills everything at random, and runs the three products on the first `rows` rows.
    constexpr operands(bool plain, std::size_t rows) {
        fg::random_source random{fg::seed{}};
        const auto fill = [&](auto& table) {
            for (auto& row : table.rows)
                for (T& cell : row.cells) cell = random.uniform<T>(-1, 1) / 3;
        };
        fill(x), fill(dx), fill(z), fill(dz), fill(weights), fill(gradient);
        for (std::size_t r = 1; r < Rows; r += 3) dz.rows[r].cells[0] = 0; // as behind a ReLU
        if (plain) {
            kernels::plain::affine<Inputs, Units>(x.rows, weights.rows, z.rows, rows);
            kernels::plain::add_weight_gradient<Inputs, Units>(x.rows, dz.rows, gradient.rows, rows);
            kernels::plain::input_gradient<Inputs, Units>(dz.rows, weights.rows, dx.rows, rows);
        } else {
            kernels::affine<Inputs, Units>(x.rows, weights.rows, z.rows, rows);
            kernels::add_weight_gradient<Inputs, Units>(x.rows, dz.rows, gradient.rows, rows);
            kernels::input_gradient<Inputs, Units>(dz.rows, weights.rows, dx.rows, rows);
        }
    }

    bool operator==(const operands&) const = default;
};

template <class T, std::size_t Rows, std::size_t Inputs, std::size_t Units, std::size_t Used = Rows>
bool equals_plain() {
    static constexpr operands<T, Rows, Inputs, Units> evaluated{false, Used};
    return evaluated == operands<T, Rows, Inputs, Units>{true, Used};
}

} // namespace

TEST_CASE("the evaluator's kernels give the bits of the plain ones") {
    CHECK(equals_plain<float, 1, 1, 1>());
    CHECK(equals_plain<double, 4, 2, 2>());
    CHECK(equals_plain<float, 5, 4, 8>());
    CHECK(equals_plain<double, 5, 7, 3>());
    CHECK(equals_plain<float, 6, 5, 10, 4>());
    CHECK(equals_plain<float, 9, 3, 4>());
    CHECK(equals_plain<float, 1, 520, 2>());
    CHECK(equals_plain<float, 2, 257, 3>());
    CHECK(equals_plain<float, 2, 257, 4>());
    CHECK(equals_plain<float, 2, 256, 3>());
    CHECK(equals_plain<float, 2, 3, 260>());
    CHECK(equals_plain<float, 260, 2, 3>());
}

TEMPLATE_TEST_CASE("bounded agrees with itself at compile time and at run time", "", float, double) {
    using limits = std::numeric_limits<TestType>;
    constexpr auto within_two = [](TestType cell) {
        const fg::vector<TestType, 3> rows[] = {{0, 1, -1}, {1, cell, 0}, {9, 9, 9}};
        return kernels::bounded<3>(rows, 2, TestType{2});
    };
    static constexpr TestType cells[] = {
        1.75, -1.75, -0.0, 2, -2, -3, limits::infinity(), limits::quiet_NaN()};
    constexpr auto evaluated = [&] {
        fg::vector<bool, std::size(cells)> verdicts{};
        for (std::size_t i = 0; i < verdicts.size(); ++i) verdicts[i] = within_two(cells[i]);
        return verdicts;
    }();
    for (std::size_t i = 0; i < std::size(cells); ++i) {
        CHECK(evaluated[i] == (i < 3));
        CHECK(within_two(cells[i]) == (i < 3));
    }
}
