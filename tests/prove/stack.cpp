// Quantising and proving large models, on a thread whose stack is far smaller than they are.
#include <foregone/prove.hpp>
#include <foregone/quantize.hpp>

#include <catch.hpp>
#include <small_stack.hpp>

#include <memory>
#include <vector>

namespace fg = foregone;

namespace {

/// The mean of all inputs, if that is positive.
template <std::size_t Width, std::size_t Units>
auto mean_of_inputs() {
    auto model = std::make_unique<fg::network<fg::input<Width>, fg::dense<Units, fg::relu>, fg::dense<1>>>();
    for (std::size_t u = 0; u < Units; ++u) {
        for (std::size_t i = 0; i < Width; ++i) model->template layer<0>().parameters(i, u) = 1.F / Width;
        model->template layer<1>().parameters(u, 0) = 1.F / Units;
    }
    return model;
}

/// The compiler keeps rows of this length on its heap too.
constexpr auto last_of_many = [] {
    fg::network<fg::input<2100>, fg::dense<1, fg::relu>> model{};
    model.layer<0>().parameters(2099, 0) = 2;
    return model;
}();
constexpr auto doubled = fg::bounds<last_of_many, fg::around(fg::vector<double, 2100>{}, 1), fg::budget{1}>();
static_assert(doubled[0] == fg::interval{0, 2} && doubled.reached[0] == doubled[0]);

} // namespace

TEST_CASE("quantising needs no stack for the model") {
    constexpr std::size_t width = 2000;
    const auto model = mean_of_inputs<width, 300>();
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
    constexpr std::size_t width = 32'000; // Two rows of them would fill the stack.
    const auto model = mean_of_inputs<width, 20>();
    const auto region = fg::around(fg::vector<double, width>{}, 1.0);
    const auto range = on_small_stack([&] { return fg::bounds(*model, region, fg::budget{1}); });
    CHECK((*range)[0].high == Approx(1).margin(0.01));
    CHECK(*on_small_stack([&] { return fg::prove(*model, region, fg::output<0> <= 1.01, fg::budget{1}); }));

    // With one unit subtracted, intervals fall short, and the line below the others needs tuning towards
    // zero.
    model->layer<1>().parameters(0, 0) *= -1;
    auto lopsided = region;
    lopsided.high[0] = 2;
    const auto tuned = on_small_stack([&] { return fg::prove(*model, lopsided, fg::output<0> >= -0.04); });
    CHECK(tuned->proved());
    CHECK(tuned->boxes >
          1); // The compiler could not afford a second, but this default is not the compiler's.

    const auto ordered = region.where(fg::input_value<0> <= fg::input_value<1>);
    const auto falls = on_small_stack(
        [&] { return fg::prove(*model, ordered, fg::output<0>.falls_with_input(2, 1e-5), fg::budget{1}); });
    REQUIRE(falls->refuted());
    CHECK(falls->baseline.input[2] < falls->counterexample.input[2]);
    CHECK(falls->baseline.output[0] < falls->counterexample.output[0]);
}
