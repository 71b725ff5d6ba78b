// A model with categories on its whole way: from the file to proofs about its integer-only form.

#include <catch.hpp>
#include <foregone/foregone.hpp>

#include <cmath>
#include <cstdint>
#include <limits>

namespace fg = foregone;

namespace {

// y = x + 4 for low, x - 2 for mid and x + 1 for high: no line through the categories' numbers fits.
constexpr char text[] =
    "x,gear,y\n0,low,4\n1,mid,-1\n2,high,3\n3,low,7\n4,mid,2\n5,high,6\n6,mid,4\n7,low,11\n";
constexpr auto data = fg::read_csv<text, "y">();

using net = fg::network<fg::input<2>, fg::dense<1>>;
constexpr auto model = fg::train<net, data, fg::epochs{2}>();
constexpr float high = 0, low = fg::category<model, 1, "low">(), mid = fg::category(model, 1, "MID");
static_assert(low == 1 && mid == 2 && fg::category(model, 1, "reverse") == -1);
static_assert(fg::check_near<model({2.5F, low})[0], 6.5, 1e-3>());
static_assert(fg::check_near<model({2.5F, mid})[0], 0.5, 1e-3>());
static_assert(fg::rmse<model, data>() < 1e-3);

using written = fg::network<fg::input<2>, fg::one_hot<fg::categories{1, "high", "low", "mid"}>, fg::dense<1>>;
constexpr auto file = fg::save<model>();
constexpr auto loaded = fg::load_trained<net, file>();
static_assert(loaded == model && fg::categories_of<decltype(loaded)>.name(1, 2) == "mid");

// The calibration rows lack a category.
constexpr char few_text[] = "x,gear,y\n0,low,4\n7,mid,5\n";
constexpr auto few = fg::read_csv<few_text, "y", data.categories>();
constexpr auto int8 = fg::quantize<model, few>();
constexpr auto sensor = fg::integer_only<int8, fg::scales{10, 100}>();
static_assert(fg::check_near<int8({2.5F, high})[0], 3.5, 0.1>());
static_assert(fg::check_near<sensor({25, 0})[0], 350.0, 10.0>());
static_assert(sensor({25, 3})[0] == sensor.no_output && sensor.classify({25, -1}) == sensor.no_class);

constexpr fg::box<2> any_gear{{0, -5}, {7, 5}};
static_assert(fg::prove<model, any_gear, fg::output<0>.within(-2.01, 11.01)>());

} // namespace

TEST_CASE("one_hot gives each category an input, and NaN for any other number") {
    using layer = fg::one_hot<fg::categories{2, "u", "v"}, fg::categories{0, "a", "b", "c"}>::layer<float, 4>;
    CHECK(fg::evaluate(layer{}, {1, 7, 0, -2}).a == fg::vector<float, 7>{0, 1, 0, 7, 1, 0, -2});
    CHECK(model(fg::matrix{{2.5F, low}, {2.5F, mid}})[1] == model({2.5F, mid}));
    for (const float unknown : {-1.0F, 3.0F, 0.5F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
        CHECK(std::isnan(model({1, unknown})[0]));
        CHECK(std::isnan(int8({1, unknown})[0]));
    }
}

TEST_CASE("round brackets give the same models, and check the categories") {
    using enum fg::training_problem;
    fg::example<double, 2, 1> rows[8];
    const auto read = fg::read_csv(text, rows, "y");
    CHECK(fg::train<net>(data, fg::epochs{2}).model == model);
    CHECK(fg::train<written>(read.data, fg::epochs{2}).model == model);
    CHECK(fg::train<net>(read.data).problem == needs_one_hot);
    CHECK(fg::quantize(model, few) == int8);
    CHECK(fg::rmse(sensor, data, fg::scales{10, 100}) < 0.1);

    rows[2].inputs[1] = 3;
    CHECK(fg::train<written>(fg::data_view{rows, 8}).problem == unknown_category);
    const auto other = fg::read_csv("x,gear,y\n0,low,4\n1,mid,-1\n2,mid,0\n", rows, "y");
    CHECK(fg::train<written>(other.data).problem == other_categories);
    CHECK(!fg::quantize(model, other.data));
}

TEST_CASE("a weights file holds the categories") {
    using reordered =
        fg::network<fg::input<2>, fg::one_hot<fg::categories{1, "low", "mid", "high"}>, fg::dense<1>>;
    fg::trained<written> same;
    fg::trained<reordered> other;
    CHECK((fg::load(same, file) && same == model));
    CHECK(fg::load(other, file).problem == fg::load_problem::other_categories);

    fg::int8_model_for<fg::trained<written>> same_int8;
    fg::int8_model_for<fg::trained<reordered>> other_int8;
    CHECK((fg::load(same_int8, fg::save(int8)) && same_int8 == int8));
    CHECK(fg::load(other_int8, fg::save(int8)).problem == fg::load_problem::other_categories);
}

TEST_CASE("a proof covers the categories in its box, and nothing between them") {
    const auto check = [](const auto& proved, const fg::box<2>& region, double unit) {
        CHECK(fg::prove(proved, region, fg::output<0>.within(-2.2 * unit, 11.2 * unit)));
        const auto refuted = fg::prove(proved, region, fg::output<0>.within(-1.5 * unit, 11.2 * unit));
        CHECK((refuted.refuted() && refuted.counterexample.input[1] == 2));
    };
    check(model, any_gear, 1);
    check(int8, any_gear, 1);
    check(sensor, {{0, 0}, {70, 2}}, 100);

    const auto without_mid = fg::bounds(model, fg::box<2>{{0, 0}, {7, 1.5}});
    CHECK((without_mid && without_mid[0].low > 0.5 && without_mid[0].low <= 1.001));
    CHECK(fg::prove(model, fg::box<2>{{0, 0.2}, {7, 0.8}}, fg::output<0> > 0).problem ==
          fg::proof_problem::inverted_box);
    CHECK(fg::prove(model, any_gear, fg::output<0>.rises_with_input(0, 1e-3)));
    CHECK(fg::prove(model, any_gear, fg::output<0>.rises_with_input(1, 1e-3)).problem ==
          fg::proof_problem::bad_property);
    CHECK(fg::bounds(fg::difference{int8, model}, any_gear).magnitude() < 0.5);
}
