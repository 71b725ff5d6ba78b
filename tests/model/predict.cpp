#include <catch.hpp>
#include <foregone/model.hpp>

#include <cstddef>

namespace fg = foregone;

namespace {

/// Each output is the sum of a window of 100 inputs, in plain loops, so the whole layer takes Clang several
/// times the steps that it allows one constant expression.
template <class T, std::size_t Inputs>
struct moving_sum_layer {
    using scalar = T;
    using activation = fg::tanh;
    static constexpr std::size_t inputs = Inputs, outputs = Inputs - 99, multiply_accumulates = 100 * outputs;

    static constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) {
        for (std::size_t u = first; u < last; ++u) {
            z[u] = 0;
            for (std::size_t k = 0; k < 100; ++k) z[u] += x[u + k];
        }
    }
    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) forward_part(x[r], z[r], 0, outputs);
    }
};

struct moving_sum {
    template <class T, std::size_t Inputs>
    using layer = moving_sum_layer<T, Inputs>;
};

using net = fg::network<fg::input<2499>, moving_sum, fg::max_pool<60>, fg::residual<fg::dense<40, fg::relu>>,
                        fg::dense<3, fg::softmax>>;
constexpr net model = net::random();
constexpr auto x = [] {
    fg::vector<double, net::inputs> row{};
    fg::random_source random{fg::seed{2}};
    for (double& cell : row) cell = random.uniform(-0.1, 0.1);
    return row;
}();

FOREGONE_PREDICT(staged, model, x);

} // namespace

TEST_CASE("the compiler's slices give the bits of a call") {
    STATIC_REQUIRE(fg::slices<fg::detail::inference_job<model, x>>::count() > 4);
    constexpr auto y = fg::predict<model, x>();
    STATIC_REQUIRE(y == staged);
    CHECK(y == model(x));
    CHECK(y == fg::predict(model, x));
    for (const fg::steps budget : {1, 37, 5000})
        CHECK(fg::run_whole(fg::inference_of(model, x), budget).y == y);
}
