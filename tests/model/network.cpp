#include <foregone/model.hpp>

#include <catch.hpp>

#include <array>
#include <span>
#include <vector>

namespace fg = foregone;

namespace {

using net = fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>>;

/// The exact solution of XOR.
constexpr net exact{fg::inputs_by_units({{1, 1}, {1, 1}}, {0, -1}), fg::units_by_inputs({{1, -2}}, {0})};

} // namespace

TEST_CASE("a network states its sizes") {
    STATIC_REQUIRE(net::inputs == 2);
    STATIC_REQUIRE(net::outputs == 1);
    STATIC_REQUIRE(net::multiply_accumulates == 6);
    STATIC_REQUIRE(net::weight_bytes == 9 * sizeof(float));
    STATIC_REQUIRE(sizeof(net) == net::weight_bytes);
    STATIC_REQUIRE(std::is_trivially_copyable_v<net>);
}

TEST_CASE("inputs come from any row of fixed length") {
    static constexpr float raw[] = {0, 1};
    STATIC_REQUIRE(exact({1, 1})[0] == 0);
    STATIC_REQUIRE(exact(raw)[0] == 1);
    STATIC_REQUIRE(exact(std::span{raw})[0] == 1);
    STATIC_REQUIRE(exact(std::array{1.F, 0.F})[0] == 1);
    STATIC_REQUIRE(exact(fg::vector{1.0, 0.0})[0] == 1);
    CHECK(exact(std::array{1, 0})[0] == 1);
}

TEST_CASE("a batch has one example in each row") {
    constexpr fg::matrix<float, 4, 2> rows{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    STATIC_REQUIRE(exact(rows) == fg::matrix<float, 4, 1>{{0}, {1}, {1}, {0}});
}

TEST_CASE("a deep, wide network gives the same bits at compile time and at run time") {
    using deep = fg::network<fg::input<3>, fg::standardise, fg::dense<300, fg::elu>, fg::dense<5, fg::tanh>,
                             fg::dense<7, fg::leaky_relu>, fg::rescale<fg::relu6>, fg::dense<3, fg::softmax>>;
    static constexpr auto model = deep::random(fg::seed{7});
    constexpr auto seen = model({0.5F, -1, 2});
    CHECK(model({0.5F, -1, 2}) == seen);
    CHECK(deep::random(fg::seed{7}) == model);
    CHECK(deep::random(fg::seed{8}) != model);
}

TEST_CASE("weights drawn in slices are those drawn at once") {
    using large = fg::network<fg::input<300>, fg::standardise, fg::dense<100, fg::relu>, fg::dense<2>>;
    static constexpr auto model = large::random<fg::seed{3}>();
    STATIC_REQUIRE(fg::slices<fg::detail::initialisation_of<large, fg::seed{3}>>::count() > 1);
    CHECK(model == large::random(fg::seed{3}));
}

TEST_CASE("a batch may have a number of rows that is known at run time") {
    const std::vector<std::array<float, 2>> x{{0, 0}, {0, 1}, {1, 1}};
    std::vector<std::array<float, 1>> y(x.size());
    exact.infer(x.data(), y.data(), x.size());
    CHECK(y == std::vector<std::array<float, 1>>{{0}, {1}, {0}});
}

TEST_CASE("a single unit with many inputs takes each of them once") {
    constexpr std::size_t width = 43;
    fg::network<fg::input<width>, fg::dense<1>> model;
    std::array<float, width> x{};
    for (std::size_t i = 0; i < width; ++i)
        model.layer<0>().parameters(i, 0) = x[i] = static_cast<float>(i + 1);
    model.layer<0>().parameters(width, 0) = 0.5F;
    CHECK(model(x)[0] == 43 * 44 * 87 / 6.0F + 0.5F); // the sum of the first 43 squares
}
