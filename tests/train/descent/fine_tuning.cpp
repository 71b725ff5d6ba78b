#include <foregone/data.hpp>
#include <foregone/train.hpp>

#include "../synthetic.hpp"

#include <catch.hpp>
#include <digits_csv.hpp>

#include <vector>

TEST_CASE("fine-tuning keeps what a classifier knows, and learns a shift") {
    std::vector<fg::example<double, 64, 1>> rows(1800), dealt(1800);
    const auto read = fg::read_csv(digits_csv, rows, "digit");
    auto parts = fg::split(read.data, dealt, fg::every_nth{5});
    using net = fg::network<fg::input<64>, fg::dense<32, fg::relu>, fg::dense<10, fg::softmax>>;
    const auto model = fg::train<net>(read.data, fg::epochs{10}).model;
    REQUIRE(fg::accuracy(model, parts.test) > 0.99);

    parts.train.count = 200;
    CHECK(fg::accuracy(fg::train(model, parts.train).model, parts.test) > 0.99);

    for (auto& row : dealt)
        for (double& pixel : row.inputs) pixel /= 8;
    const double at_full_rate =
        fg::accuracy(fg::train(model, parts.train, fg::adam{0.03}, fg::linear_decay{}).model, parts.test);
    REQUIRE(at_full_rate > fg::accuracy(model, parts.test) + 0.2);
    CHECK(fg::accuracy(fg::train(model, parts.train).model, parts.test) > at_full_rate - 0.02);
}

TEST_CASE("a start that knows nothing gets the full rate") {
    const synthetic<3> bowl{100, -1, 1, [](auto& x) { return x[0] * x[0] + x[1] + 3; }};
    const auto start = fg::network<fg::input<3>, fg::dense<12, fg::relu>, fg::dense<1>>::random();
    const fg::epochs length{20};
    CHECK(fg::train(start, bowl, length).model ==
          fg::train(start, bowl, length, fg::adam{0.03}, fg::linear_decay{}).model);
}

TEST_CASE("a good guess at large weights is carried all the way") {
    const synthetic<2> plane{200, 0, 1, [](auto& x) { return 30 * x[0] + 5 * x[1]; }};
    const fg::network<fg::input<2>, fg::dense<1>> guess{fg::inputs_by_units({{28}, {3}}, {0})};
    CHECK(fg::r_squared(fg::train(guess, plane).model, plane) > 0.999);
}
