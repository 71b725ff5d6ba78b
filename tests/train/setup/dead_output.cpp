#include <foregone/train.hpp>

#include "../synthetic.hpp"

#include <catch.hpp>

#include <cmath>

namespace {

template <class... Layers>
using net = fg::network<fg::input<3>, Layers...>;
using one_relu = fg::dense<1, fg::relu>;
using narrow = net<one_relu, fg::dense<1, fg::relu6>, one_relu, fg::dense<1>>;

const synthetic<3> plane{100, 0, 1, [](auto& x) { return 1 + x[0] - x[1]; }};

double worst_r_squared(const auto& data, std::uint64_t seeds, auto train) {
    double worst = 1;
    for (std::uint64_t number = 1; number <= seeds; ++number) {
        const auto result = train(fg::seed{number});
        REQUIRE(result);
        worst = std::fmin(worst, fg::r_squared(result.model, data));
    }
    return worst;
}

} // namespace

TEST_CASE("a ReLU output learns a target that is zero in most rows") {
    const synthetic<3> overflow{3000, 0, 1, [](auto& x) { return std::fmax(0, x[0] + x[1] - 1.7); }};
    using deep = net<fg::dense<32, fg::relu>, fg::dense<32, fg::relu>, one_relu>;
    CHECK(worst_r_squared(overflow, 20, [&](fg::seed seed) { return fg::train<deep>(overflow, seed); }) >
          0.9);
}

TEST_CASE("a clamped output learns targets that lie far from its floor") {
    const synthetic<3> high{100, 0, 1, [](auto& x) { return 5 + 0.5 * x[0] * x[1] - 0.3 * x[2]; }};
    using capped = net<fg::dense<8, fg::relu>, fg::dense<1, fg::relu6>>;
    CHECK(worst_r_squared(high, 10, [&](fg::seed seed) { return fg::train<capped>(high, seed); }) > 0.95);
}

TEST_CASE("drawn weights that die are drawn again") {
    CHECK(worst_r_squared(plane, 20, [](fg::seed seed) { return fg::train<narrow>(plane, seed); }) > 0.9);
    CHECK(worst_r_squared(plane, 20, [](fg::seed seed) { return fg::train(narrow::random(seed), plane); }) >
          0.1);
}

TEST_CASE("a dead model whose weights cannot be drawn again is an error") {
    using small = net<one_relu, fg::dense<1>>;
    const small dead{fg::units_by_inputs({{1, 1, 1}}, {-9}), fg::units_by_inputs({{1}}, {0})};
    for (const fg::training_status status : {fg::training_status{fg::train(dead, plane)},
                                             fg::training_status{fg::train(dead, plane, fg::ope_prop{})},
                                             fg::training_status{fg::train(small{}, plane, fg::sgd{})}})
        CHECK((status.problem == fg::training_problem::dead_output && status.column == 1));
    CHECK(fg::r_squared(fg::train(dead, plane, fg::restarts{}).model, plane) > 0.9);
    CHECK(fg::train(dead, plane, fg::epochs{0}));
}

TEST_CASE("a constant is no error where nothing would beat it") {
    CHECK(fg::train<fg::network<fg::input<2>, fg::dense<1, fg::sigmoid>>>(xor_table));
    CHECK(fg::train<narrow>(synthetic<3>{50, 0, 1, [](auto&) { return 2.0; }}));

    fg::random_source random{fg::seed{4}};
    const auto noise = [&](auto&) { return random.uniform(-0.01, 0.01); };
    CHECK(fg::train<narrow>(synthetic<3>{50, 1, 1, noise}));
    CHECK(fg::train<net<fg::dense<8, fg::relu>, one_relu>>(synthetic<3>{200, 0, 1, noise}));
}

TEST_CASE("the compiler draws again with the same bits") {
    static constexpr auto start = fg::network<fg::input<2>, fg::dense<4, fg::relu>, fg::dense<1>>{};
    constexpr auto model = fg::train<start, xor_table, fg::epochs{40}>();
    CHECK(fg::train(start, xor_table, fg::epochs{40}).model == model);
    CHECK(fg::rmse(model, xor_table) < 0.45);
}
