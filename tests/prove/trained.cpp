/// Models that the compiler trains, and then proves things about, with no flags.

#include <foregone/foregone.hpp>

#include <catch.hpp>
#include <iris_csv.hpp>

#include <cmath>

namespace fg = foregone;

namespace {

constexpr fg::dataset<double, 4, 2, 1> truth_table{
    {{{0, 0}, {0}}, {{0, 1}, {1}}, {{1, 0}, {1}}, {{1, 1}, {0}}}};
constexpr auto exclusive_or =
    fg::train<fg::network<fg::input<2>, fg::dense<4, fg::tanh>, fg::dense<1, fg::sigmoid>>, truth_table>();

static_assert(fg::prove<exclusive_or, fg::around({0.0, 0.0}, 0.1), fg::predicts(0)>());
static_assert(fg::prove<exclusive_or, fg::around({0.0, 1.0}, 0.1), fg::predicts(1)>());
static_assert(fg::prove<exclusive_or, fg::around({1.0, 0.0}, 0.1), fg::predicts(1)>());
static_assert(fg::prove<exclusive_or, fg::around({1.0, 1.0}, 0.1), fg::predicts(0)>());

/// Synthetic: x·(x − 1)·(x + 1), which turns twice.
constexpr auto cubic = [] {
    fg::dataset<double, 16, 1, 1> data{};
    double x = -1.125;
    for (auto& row : data.rows) {
        row = {{x}, {x * (x - 1) * (x + 1)}};
        x += 0.15;
    }
    return data;
}();
using regressor_net =
    fg::network<fg::input<1>, fg::dense<16, fg::tanh>, fg::dense<16, fg::tanh>, fg::dense<1>>;
constexpr auto regressor = fg::train<regressor_net, cubic, fg::epochs{60}, fg::adam{0.03}>();
constexpr fg::box<1> domain{{-1.1}, {1.1}};
constexpr auto range = fg::bounds<regressor, domain, fg::tightness{0.01}>();

constexpr auto iris = fg::read_csv<iris_csv, "species">();
constexpr auto flowers =
    fg::train<fg::network<fg::input<4>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>, iris,
              fg::epochs{20}>();

/// The first versicolor in the file, with each length off by up to 1 mm.
constexpr auto measured = fg::around({7.0, 3.2, 4.7, 1.4}, 0.1);
constexpr auto stable = fg::prove<flowers, measured, fg::same_class>();
static_assert(stable);

constexpr auto careless = fg::around({7.0, 3.2, 4.7, 1.4}, 0.6);
constexpr auto unstable = fg::prove<flowers, careless, fg::same_class>();

} // namespace

TEST_CASE("a regressor's range is within 1% of the truth") {
    fg::interval truth = fg::proving::nothing;
    for (int k = -11'000; k <= 11'000; ++k) {
        const auto y = static_cast<double>(regressor({static_cast<float>(k) / 10'000})[0]);
        truth = {std::fmin(truth.low, y), std::fmax(truth.high, y)};
    }
    CHECK(range.problem == fg::proof_problem::none);
    CHECK((range[0].low <= truth.low && range[0].high >= truth.high));
    CHECK(range[0].width() <= 1.01 * truth.width());
}

TEST_CASE("too much noise changes the class") {
    REQUIRE(unstable.refuted());
    CHECK(fg::argmax(flowers(unstable.counterexample.input)) !=
          fg::argmax(flowers({7.0F, 3.2F, 4.7F, 1.4F})));
}

TEST_CASE("a native search gives the compiler's bits") {
    const volatile double zero = 0;
    auto region = domain;
    region.low[0] += zero;
    CHECK(fg::bounds(regressor, region, fg::tightness{0.01}) == range);

    auto noisy = careless;
    noisy.low[0] += zero;
    CHECK(fg::prove(flowers, noisy, fg::same_class) == unstable);
}
