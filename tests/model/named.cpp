// However a model was made, data is matched to it by name, or refused.
#include <catch.hpp>
#include <foregone/foregone.hpp>

#include <cmath>
#include <limits>
#include <type_traits>

namespace fg = foregone;
using fg::training_problem;

namespace {

using net = fg::network<fg::input<2>, fg::dense<3, fg::softmax>>;

constexpr char first_csv[] =
    "volts,amps,state\n3,0,idle\n4,0.1,idle\n3,2,run\n4,2.1,run\n3,4,stall\n4,4.2,stall\n";
constexpr char swapped_csv[] = "amps,volts,state\n0,3,idle\n2,3,run\n4,3,stall\n";
constexpr char fewer_csv[] = "Volts,Amps,label\n3,2,RUN\n4,4.1,stall\n";
constexpr char renamed_csv[] = "volts,amps,state\n3,0,off\n3,2,on\n3,4,jam\n";

constexpr auto first = fg::read_csv<first_csv, "state">();
constexpr auto swapped = fg::read_csv<swapped_csv, "state">();
constexpr auto fewer = fg::read_csv<fewer_csv, "label">();
constexpr auto renamed = fg::read_csv<renamed_csv, "state">();
constexpr auto reordered = fg::read_csv<first_csv, "state", fg::class_list{"stall", "idle", "run"}>();

constexpr auto compiled = fg::train<net, first>();
constexpr auto file = fg::save<compiled>();

void check_refusals(const auto& model) {
    CHECK(fg::accuracy(model, first) == 1);
    CHECK(fg::check_fit(model, swapped).problem == training_problem::other_input_columns);
    CHECK(std::isnan(fg::accuracy(model, renamed)));
}

void check_matched_by_name(const auto& model) {
    check_refusals(model);
    CHECK(fg::accuracy(model, fewer) == 1);
    CHECK(fg::accuracy(model, reordered) == 1);
    CHECK(fg::check_fit(model, renamed).problem == training_problem::unknown_class);
    CHECK(model.class_name(model({3, 2})) == "run");
    CHECK(model.class_name(model({3, std::numeric_limits<float>::quiet_NaN()})).empty());
}

} // namespace

TEST_CASE("a model with its classes' text matches them one by one") {
    fg::example<double, 2, 1> rows[6];
    const auto read = fg::read_csv(first_csv, rows, "state");
    const auto native = fg::train<net>(read.data).model;

    check_matched_by_name(compiled);
    check_matched_by_name(native);
    check_matched_by_name(fg::train<net>(first).model);
    check_matched_by_name(fg::train(compiled, fewer, fg::epochs{0}).model);
    check_matched_by_name(fg::train(native, fewer, fg::epochs{0}).model);
    check_matched_by_name(fg::train(fg::without_names(compiled), first, fg::epochs{0}).model);
    check_matched_by_name(fg::load<fg::trained<net>, file>());
    check_matched_by_name(fg::quantize<compiled, first>());
    check_matched_by_name(fg::quantize(native, first));

    std::remove_const_t<decltype(native)> loaded;
    REQUIRE(fg::load(loaded, fg::save(native)));
    check_matched_by_name(loaded);
}

TEST_CASE("a trained<net> has fingerprints, and takes only the same list of classes") {
    const fg::trained<net> converted = compiled;
    fg::trained<net> loaded, passed_on;
    REQUIRE(fg::load(loaded, file));
    REQUIRE(fg::load(passed_on, fg::save(converted)));
    for (const fg::trained<net>& model : {converted, loaded, passed_on}) {
        check_refusals(model);
        check_refusals(fg::quantize(model, first));
        CHECK(fg::check_fit(model, fewer).problem == training_problem::other_classes);
        CHECK(fg::check_fit(model, reordered).problem == training_problem::other_classes);
        CHECK(fg::quantize(model, swapped).problem == fg::quantization_problem::other_input_columns);
        CHECK(fg::train(model, renamed).problem == training_problem::other_classes);
    }
    STATIC_REQUIRE(sizeof converted == converted.weight_bytes);
    STATIC_REQUIRE(sizeof compiled == compiled.weight_bytes);
}

TEST_CASE("two whole numbers stay classes in a file that has only one of them") {
    constexpr char both[] = "amps,state\n0,1\n0.2,1\n2,2\n2.4,2\n", one[] = "amps,state\n0,1\n0.2,1\n";
    fg::example<double, 1, 1> all[4], some[2];
    const auto model =
        fg::train<fg::network<fg::input<1>, fg::dense<1, fg::sigmoid>>>(fg::read_csv(both, all, "state").data)
            .model;
    CHECK(fg::accuracy(model, fg::read_csv(one, some, fg::nth{2}).data) == 1);
}

TEST_CASE("target columns are matched by name too, unless they are chosen by position") {
    constexpr char text[] = "x,low,high\n0,0.5,10.5\n1,1.5,11.5\n2,2.5,12.5\n";
    fg::example<double, 1, 2> rows[3];
    const auto read = [&](auto... columns) {
        return fg::read_csv(text, rows, fg::targets_from{columns...}).data;
    };
    const auto model = fg::train<fg::network<fg::input<1>, fg::dense<2>>>(
                           read(std::string_view("low"), std::string_view("high")))
                           .model;
    CHECK(fg::check_fit(model, read(std::string_view("high"), std::string_view("low"))).problem ==
          training_problem::other_target_columns);
    CHECK(fg::largest_error(model, read(fg::nth{2}, fg::nth{3})) < 1e-4);
}

TEST_CASE("a classifier's outputs name their own class, and are a vector like any other") {
    constexpr auto scores = compiled({3, 0});
    STATIC_REQUIRE(reordered.class_name(scores) == "idle");
    STATIC_REQUIRE(reordered.class_name(fg::vector{1.F, 0.F, 0.F}) == "stall");
    auto twice = compiled({3, 0});
    twice = twice + fg::without_names(compiled)({3, 0});
    CHECK(twice == 2 * scores);
}

TEMPLATE_TEST_CASE("a NaN reading gives no class and no probability", "", fg::linear, fg::relu,
                   fg::leaky_relu, fg::relu6, fg::elu, fg::sigmoid, fg::tanh) {
    using wide = fg::network<fg::input<2>, fg::dense<19, TestType>, fg::dense<3, fg::softmax>>;
    using pair = fg::network<fg::input<2>, fg::dense<3, TestType>, fg::dense<1, fg::sigmoid>>;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const fg::vector<float, 2> x : {fg::vector{nan, 1.F}, fg::vector{1.F, -nan}}) {
        const auto shares = wide::random()(x);
        for (const float share : shares) CHECK(std::isnan(share));
        CHECK(first.class_name(shares).empty());
        CHECK(fg::predicted_class(shares) < 3);
        CHECK(std::isnan(pair::random()(x)[0]));

        fg::matrix<float, 20, 2> batch{};
        batch[3] = x;
        CHECK(std::isnan(wide::random()(batch)(3, 1)));
    }
}
