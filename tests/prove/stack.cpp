// Quantising and proving large models, on a thread whose stack is far smaller than they are.
#include <foregone/prove.hpp>
#include <foregone/quantize.hpp>

#include <catch.hpp>
#include <small_stack.hpp>

#include <memory>
#include <vector>

namespace fg = foregone;

namespace {

constexpr std::size_t width = 2000, units = 300;
using net = fg::network<fg::input<width>, fg::dense<units, fg::relu>, fg::dense<1>>;

/// The mean of all inputs, if that is positive.
std::unique_ptr<net> mean_of_inputs() {
    auto model = std::make_unique<net>();
    for (std::size_t u = 0; u < units; ++u) {
        for (std::size_t i = 0; i < width; ++i) model->layer<0>().parameters(i, u) = 1.F / width;
        model->layer<1>().parameters(u, 0) = 1.F / units;
    }
    return model;
}

} // namespace

TEST_CASE("quantising needs no stack for the model") {
    const auto model = mean_of_inputs();
    std::vector<fg::example<double, width, 1>> rows(5);
    for (std::size_t r = 0; r < rows.size(); ++r)
        for (double& x : rows[r].inputs) x = rows[r].targets[0] = static_cast<double>(r);
    rows[1].inputs[0] = 65535; // so that every job runs
    const fg::data_view data{rows.data(), rows.size()};

    const auto made = on_small_stack([&] { return fg::quantize(*model, data); });
    REQUIRE(*made);
    CHECK((*made)(rows[3].inputs)[0] == Approx(3).margin(0.05));
    const auto sensor = on_small_stack([&] { return fg::integer_only(*made); });
    REQUIRE(*sensor);
    CHECK((*sensor)(fg::cast<int>(rows[3].inputs))[0] == 3);
}

TEST_CASE("proving needs no stack for the model or the boxes") {
    const auto model = mean_of_inputs();
    const auto region = fg::around(fg::vector<double, width>{}, 1.0);
    const auto range = on_small_stack([&] { return fg::bounds(*model, region, fg::budget{1}); });
    CHECK((*range)[0].high == Approx(1).margin(0.01));
    CHECK(*on_small_stack([&] { return fg::prove(*model, region, fg::output<0> <= 1.01, fg::budget{1}); }));

    // The usual line below each unit is its input, which needs tuning down to zero.
    auto lopsided = region;
    lopsided.high[0] = 2;
    const auto tuned =
        on_small_stack([&] { return fg::prove(*model, lopsided, fg::output<0> >= -0.01, fg::budget{9}); });
    CHECK(tuned->proved());
}
