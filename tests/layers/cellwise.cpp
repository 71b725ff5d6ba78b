/// The layers that move cells, or work on each where it is.

#include <catch.hpp>
#include <foregone/math.hpp>
#include <foregone/model.hpp>
#include <foregone/train.hpp>

namespace fg = foregone;
using fg::input, fg::network, fg::sequence, fg::slice;

namespace {

using grid = input<2, 3>;
constexpr fg::vector<float, 6> x{1, 2, 6, -4, 0, 1};

} // namespace

TEST_CASE("slices and permutations pick cells") {
    STATIC_REQUIRE(network<grid, slice<1, 3>>{}(x) == fg::vector{2.F, 6.F, 0.F, 1.F});
    STATIC_REQUIRE(network<grid, slice<1, 2, 0>>{}(x) == fg::vector{-4.F, 0.F, 1.F});
    STATIC_REQUIRE(network<grid, fg::flatten, slice<2, 4>>{}(x) == fg::vector{6.F, -4.F});
    STATIC_REQUIRE(network<grid, fg::permute<1, 0>>{}(x) == fg::vector{1.F, -4.F, 2.F, 0.F, 6.F, 1.F});
}

TEST_CASE("a reshape is no layer, and each branch has its own") {
    using net =
        network<input<6>,
                fg::concatenate<sequence<fg::reshape<3, 2>, fg::global_max_pool, fg::flatten>, slice<0, 1>>>;
    STATIC_REQUIRE(net::depth == 3);
    STATIC_REQUIRE(net{}(x) == fg::vector{6.F, 2.F, 1.F});
}

TEST_CASE("a smaller branch is repeated over positions or over channels") {
    STATIC_REQUIRE(network<grid, fg::multiply<sequence<>, fg::global_max_pool>>{}(x) ==
                   fg::vector{1.F, 4.F, 36.F, -4.F, 0.F, 6.F});
    STATIC_REQUIRE(network<grid, fg::add<slice<0, 1>, sequence<>>>{}(x) ==
                   fg::vector{2.F, 3.F, 7.F, -8.F, -4.F, -3.F});
}

TEST_CASE("layer norm is PyTorch's") {
    static constexpr auto model = [] {
        network<grid, fg::layer_norm> made;
        made.written_layer<0>().parameters = {{1, -2, 0.5}, {0, 1, 2}};
        return made;
    }();
    constexpr fg::vector expected{-0.9258191F, 1.9258192F, 2.6943643F, -1.3887286F, 0.0741809F, 2.4629095F};
    STATIC_REQUIRE(fg::check_near<model(x), expected, 1e-6>());
}

TEST_CASE("PReLU and a clamp have numbers for each channel") {
    auto leaky = network<input<3, 2>, fg::prelu>::random();
    leaky.written_layer<0>().parameters(0, 0) = -2;
    CHECK(leaky({-1, -2, 6, -4, 0, 1}) == fg::vector{2.F, -0.5F, 6.F, -1.F, 0.F, 1.F});

    network<grid, fg::clamp> held;
    CHECK(held(x) == x);
    held.layer<0>().parameters = {{-1, 1, 0}, {0, 3, 2}};
    CHECK(held(x) == fg::vector{0.F, 2.F, 2.F, -1.F, 1.F, 1.F});
}

TEST_CASE("dropout drops its share, and keeps the mean") {
    fg::vector<double, 4000> row;
    for (double& cell : row) cell = 3;
    fg::random_source random{fg::seed{1}};
    fg::dropout<0.25>::layer<double, fg::shape<4000>>::perturb(row, random);
    int dropped = 0;
    for (const double cell : row) dropped += cell == 0 ? 1 : cell == 4 ? 0 : 4000;
    CHECK((dropped > 900 && dropped < 1100)); // 1000 ± 27
}

// With y = w·x for an x that is dropped half of the time and else doubled, the expected squared error from
// the target x is x²·((w − 1)² + w²). That is least at w = ½; without dropout it would be at 1.
TEST_CASE("only training drops, and its gradient goes through the same cells") {
    static constexpr auto line = [] {
        fg::dataset<double, 64, 1, 1> data{};
        for (std::size_t r = 0; r < data.size(); ++r)
            data.rows[r].inputs[0] = data.rows[r].targets[0] = r % 2 == 0 ? 1 : -1;
        return data;
    }();
    using net = network<input<1>, fg::dense<1>, fg::dropout<0.5>, fg::dense<1>>;
    const auto result = fg::train<net>(line, fg::epochs{400}, fg::adam{0.01});
    REQUIRE(result);
    const auto& model = result.model;
    CHECK(model({1}) == model({1}));
    const float slope = (model({1})[0] - model({-1})[0]) / 2;
    CHECK((slope > 0.45F && slope < 0.55F));
}

// With one row and given weights there is nothing to shuffle or to draw, so only dropout can see the seed.
TEST_CASE("dropout follows the seed of training") {
    static constexpr fg::dataset<double, 1, 1, 1> point{{{{1}, {1}}}};
    constexpr auto start = network<input<1>, fg::dense<1>, fg::dropout<0.5>, fg::dense<1>>::random();
    const auto with = [&](fg::seed chosen) {
        return fg::train(start, point, fg::epochs{40}, fg::adam{0.01}, chosen).model;
    };
    CHECK(with({2}) == with({2}));
    CHECK(with({2}) != with({3}));
}
