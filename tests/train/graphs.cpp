// Each ability of training, on networks that are not a chain of dense layers.
#include <foregone/train.hpp>

#include "synthetic.hpp"

#include <catch.hpp>

#include <cmath>

using fg::dense, fg::input, fg::max_pool, fg::relu, fg::residual;

namespace {

constexpr auto wave = [](auto& x) { return 5 + x[0] + x[1] * x[2] - std::fmax(x[2], x[3]); };
const synthetic<4> rows{120, -1, 1, wave}, held_out{40, -1, 1, wave, fg::seed{2}};
const synthetic<4> drifted{60, -1, 1, [](auto& x) { return wave(x) + 0.5; }, fg::seed{3}};

/// Written layers: 0 pool, 1 dense, 2 and 3 in the block, 4 the output.
using forked = fg::network<input<4>, fg::concatenate<max_pool<2>, dense<6, fg::tanh>>,
                           residual<dense<6, relu>, dense<8>>, dense<1>>;
using ends_in_join = fg::network<input<4>, fg::add<fg::sequence<dense<8, relu>, dense<1>>, dense<1>>>;
using ends_in_pool = fg::network<input<4>, dense<8, relu>, dense<2>, max_pool<2>>;

} // namespace

TEMPLATE_TEST_CASE("a graph trains, stops early, restarts and is fine-tuned", "", forked, ends_in_join,
                   ends_in_pool) {
    const auto first = fg::train<TestType>(rows);
    REQUIRE(first);
    CHECK(fg::r_squared(first.model, held_out) > 0.9);
    CHECK(fg::rmse(first.model, held_out) == Approx(std::sqrt(fg::loss(first.model, held_out))));
    CHECK(fg::largest_error(first.model, held_out) > fg::rmse(first.model, held_out));

    double lowest = 1e9;
    const auto note = [&](fg::progress now) { lowest = std::fmin(lowest, now.validation_loss); };
    const auto best =
        fg::train<TestType>(rows, fg::early_stopping{held_out, 3}, fg::restarts{2}, fg::on_epoch{note});
    REQUIRE(best);
    const auto unit = static_cast<double>(best.model.template layer<best.model.depth - 1>().scale()[0]);
    CHECK(fg::loss(best.model, held_out) == Approx(lowest * unit * unit).epsilon(1e-3));

    const auto tuned = fg::train(first.model, drifted, fg::frozen<1>{});
    CHECK(tuned.model.template written_layer<1>() == first.model.template written_layer<1>());
    CHECK(fg::rmse(tuned.model, drifted) < 0.25);
}

TEST_CASE("OPE Prop refits the output of a graph") {
    const auto model = fg::train<forked>(rows).model;
    const auto solved = fg::train(model, drifted, fg::ope_prop{});
    REQUIRE(solved);
    CHECK(solved.model.written_layer<3>() == model.written_layer<3>());
    CHECK(fg::rmse(solved.model, drifted) < 0.1);

    fg::ope_stream stream{model};
    for (const auto& row : drifted.rows)
        REQUIRE(stream.add(fg::cast<float>(row.inputs), fg::cast<float>(row.targets)));
    CHECK(fg::rmse(stream.refitted(), drifted) < 0.1);
    CHECK(fg::predict_with(model, stream.solve(), {1, 0, 1, 0}) == stream.refitted()({1, 0, 1, 0}));
}

TEST_CASE("a graph that is dead is drawn again, or else reported") {
    CHECK(fg::r_squared(fg::train(ends_in_pool{}, rows).model, rows) > 0.5);
    CHECK(fg::train(ends_in_pool{}, rows, fg::sgd{}).problem == fg::training_problem::dead_output);
}

TEST_CASE("a skip connection keeps a dead block from being an error") {
    const auto result = fg::train(ends_in_join{}, rows, fg::sgd{0.1}, fg::epochs{30});
    REQUIRE(result);
    CHECK(fg::r_squared(result.model, rows) > 0.7);
}

TEST_CASE("a ReLU output learns behind a join or a pool") {
    const synthetic<4> high{100, -1, 1, [](auto& x) { return 500 + x[0] - x[1]; }};
    using joined = fg::network<input<4>, fg::add<fg::sequence<dense<8, relu>, dense<1>>, dense<1>>, relu>;
    using pooled = fg::network<input<4>, dense<8, relu>, dense<2>, max_pool<2>, relu>;
    using plain = fg::network<input<4>, dense<8, relu>, dense<1, relu>>;
    const double chain = fg::rmse(fg::train<plain>(high).model, high);
    CHECK(fg::rmse(fg::train<joined>(high).model, high) < 3 * chain);
    CHECK(fg::rmse(fg::train<pooled>(high).model, high) < 3 * chain);
}

TEST_CASE("the compiler trains and scores a classifier that ends in a pool") {
    using net = fg::network<input<2>, dense<6, fg::tanh>, dense<2>, max_pool<2>, fg::sigmoid>;
    static constexpr auto model = fg::train<net, xor_table, fg::epochs{60}>();
    constexpr auto losses = fg::loss_history<net, xor_table, fg::epochs{60}>();
    STATIC_REQUIRE(losses[59] < losses[0] / 2);
    STATIC_REQUIRE(fg::accuracy<model, xor_table>() == 1);
    STATIC_REQUIRE(fg::confusion<model, xor_table>()(1, 1) == 2);
    CHECK(fg::train<net>(xor_table, fg::epochs{60}).model == model);
}

TEST_CASE("a network with nothing to train can be scored") {
    constexpr fg::network<input<2>, max_pool<2>> either{};
    STATIC_REQUIRE(fg::accuracy(either, xor_table) == 0.75);
    STATIC_REQUIRE(fg::loss(either, xor_table) == 0.25);
    STATIC_REQUIRE(
        fg::backpropagate(either, fg::matrix<float, 1, 2>{{1, 4}}, fg::matrix<float, 1, 1>{{2}}).loss == 4);
}

TEST_CASE("a layer needs no backward beside one that learns") {
    const synthetic<4> bowl{60, -1, 1, [](auto& x) { return x[0] * x[0] + x[1]; }};
    using net = fg::network<input<4>, fg::concatenate<dense<2>, squares>, dense<1>>;
    CHECK(fg::r_squared(fg::train<net>(bowl).model, bowl) > 0.999);
}
