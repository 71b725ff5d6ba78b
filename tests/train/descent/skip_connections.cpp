#include <catch.hpp>
#include <foregone/data.hpp>
#include <foregone/train.hpp>

#include <cmath>
#include <cstddef>

namespace fg = foregone;
using fg::dense, fg::input, fg::relu, fg::residual;

namespace {

/// Synthetic pairs of channels. The class says whether the first peaks higher than the second.
constexpr auto peaks = [] {
    fg::dataset<double, 48, 8, 1> data{};
    fg::random_source random{fg::seed{1}};
    for (std::size_t r = 0; r < data.size(); ++r) {
        for (double& x : data.rows[r].inputs) x = random.uniform(0.0, 1.0);
        data.rows[r].inputs[2 * std::size_t{random.below(4)} + r % 2] = 3;
        data.rows[r].targets[0] = r % 2 == 0;
    }
    return data;
}();

using net =
    fg::network<input<4, 2>, fg::concatenate<fg::max_pool<2>, fg::sequence<fg::tanh, fg::max_pool<2>>>,
                dense<6, relu>, residual<dense<4, fg::tanh>, dense<6>>, relu, dense<1>, fg::sigmoid>;
constexpr auto model = fg::train<net, peaks, fg::epochs{8}>();

} // namespace

TEST_CASE("a signal with two readers gets both gradients") {
    // y = b·h + h with h = a·x, so ∂y/∂a = (b + 1)·x and ∂y/∂b = h.
    using tiny = fg::basic_network<double, input<1>, dense<1>, residual<dense<1>>>;
    constexpr tiny line{fg::inputs_by_units({{2}}, {0}), fg::inputs_by_units({{3}}, {0})};
    constexpr auto found = fg::backpropagate(line, fg::matrix{{5.0}}, fg::matrix{{39.5}});
    STATIC_REQUIRE(found.loss == 0.25);
    STATIC_REQUIRE(found.gradient.written_layer<0>().parameters == fg::matrix{{20.0}, {4.0}});
    STATIC_REQUIRE(found.gradient.written_layer<1>().parameters == fg::matrix{{10.0}, {1.0}});
}

TEST_CASE("a graph trains to the same bits in both kinds of brackets") {
    STATIC_REQUIRE(fg::accuracy<model, peaks>() == 1);
    CHECK(fg::train<net>(peaks, fg::epochs{8}).model == model);
}

TEST_CASE("frozen counts as written_layer does, also inside a block") {
    const auto tuned = fg::train(model, peaks, fg::frozen<2, 3>{}, fg::epochs{2}).model;
    CHECK(tuned.written_layer<2>() == model.written_layer<2>());
    CHECK(tuned.written_layer<3>() == model.written_layer<3>());
    CHECK(tuned.written_layer<4>() != model.written_layer<4>());
    CHECK(tuned.written_layer<5>() != model.written_layer<5>());
}

TEST_CASE("a regressor may end in a join") {
    fg::dataset<double, 60, 1, 1> curve{};
    for (std::size_t r = 0; r < curve.size(); ++r) {
        const double x = static_cast<double>(r) / 10;
        curve.rows[r] = {{x}, {3 * x + std::sin(x)}};
    }
    const auto result = fg::train<fg::network<input<1>, residual<dense<8, fg::tanh>, dense<1>>>>(curve);
    REQUIRE(result);
    CHECK(fg::r_squared(result.model, curve) > 0.999);
    CHECK(std::abs(std::sqrt(fg::loss(result.model, curve)) - fg::rmse(result.model, curve)) < 1e-5);
}
