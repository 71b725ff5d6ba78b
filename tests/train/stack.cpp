// Large models on a thread whose stack is far smaller than they are.
#include <foregone/train.hpp>

#include "synthetic.hpp"

#include <catch.hpp>
#include <small_stack.hpp>

namespace {

/// Row r has input r and target r on, and nothing else.
template <std::size_t Inputs, std::size_t Targets>
synthetic<Inputs, Targets> one_hot_rows() {
    synthetic<Inputs, Targets> data{4, 0, 0, [](auto&) { return fg::vector<double, Targets>{}; }};
    for (std::size_t r = 0; r < data.size(); ++r) data.rows[r].inputs[r] = data.rows[r].targets[r] = 1;
    return data;
}

} // namespace

TEST_CASE("descent and scoring need no stack for the model, a tile of rows, or the counts") {
    using net = fg::network<fg::input<40>, fg::dense<4000, fg::relu>, fg::dense<48, fg::relu>,
                            fg::dense<300, fg::softmax>>;
    const auto data = one_hot_rows<40, 300>();
    const auto first = on_small_stack([&] { return fg::train<net>(data, fg::adam{0.001}, fg::epochs{6}); });
    REQUIRE(*first);
    const auto second = on_small_stack(
        [&] { return fg::train(first->model, data, fg::epochs{2}, fg::frozen<0>{}, fg::restarts{1}); });
    REQUIRE(*second);
    CHECK(second->model.layer<1>() == first->model.layer<1>());

    CHECK(*on_small_stack([&] { return fg::accuracy(first->model, data); }) == 1);
    CHECK((*on_small_stack([&] { return fg::confusion(first->model, data); }))(3, 3) == 1);
}

TEST_CASE("OPE Prop needs no stack for its equations") {
    using net = fg::network<fg::input<300>, fg::dense<300>>;
    const auto data = one_hot_rows<300, 300>();
    const auto result = on_small_stack([&] { return fg::train<net>(data, fg::ope_prop{1e-9}); });
    REQUIRE(*result);
    CHECK(fg::largest_error(result->model, data) < 1e-4);
}
