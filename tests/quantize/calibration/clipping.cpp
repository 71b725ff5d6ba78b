/// Outliers in the calibration rows. The data is synthetic, and each model is scored on rows that it has not
/// seen.

#include "../../convolution.hpp"
#include "../synthetic.hpp"

#include <foregone/foregone.hpp>

#include <catch.hpp>

#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace fg = foregone;

namespace {

using row = fg::example<double, 3, 1>;
using rows = std::vector<row>;

using classifier =
    fg::network<fg::input<3>, fg::dense<12, fg::relu>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>;
using regressor = fg::network<fg::input<3>, fg::dense<12, fg::relu>, fg::dense<1>>;

constexpr fg::class_list names{"low", "high", "fault"};
auto labelled(const rows& all) { return fg::data_view{all.data(), all.size(), names}; }
auto measured(const rows& all) { return fg::data_view{all.data(), all.size()}; }

/// The answers depend on the first two inputs only. `change` may then rewrite a row.
rows draw(std::size_t count, std::uint64_t seed,
          const std::function<void(row&, fg::random_source&)>& change = nullptr) {
    fg::random_source random{{seed}};
    rows all(count);
    for (row& each : all) {
        each.inputs = {random.uniform(15.0, 35.0), random.uniform(0.0, 1.0), random.uniform(950.0, 1050.0)};
        const double level = each.targets[0] = (each.inputs[0] - 15) / 20 + each.inputs[1];
        each.label = level > 1.4 ? 2 : level > 0.8 ? 1 : 0;
        if (change) change(each, random);
    }
    return all;
}

std::vector<std::pair<const char*, rows>> with_glitches(const rows& clean) {
    std::vector<std::pair<const char*, rows>> cases;
    const auto add = [&](const char* name) -> rows& { return cases.emplace_back(name, clean).second; };
    add("one")[7].inputs[0] = 65535;
    add("negative, in the first row")[0].inputs[1] = -999;
    add("only ten times the range")[7].inputs[0] = 255;
    add("near the end of float")[7].inputs[0] = 1e30;
    add("in an input that only hidden units feel")[7].inputs[2] = 0;
    add("a whole row")[7].inputs = {65535, 65535, 65535};
    rows& many = add("in one row of twenty, on both sides");
    for (std::size_t r = 0; r < many.size(); r += 20) many[r].inputs[r % 3] = r % 40 == 0 ? 32767 : -32768;
    return cases;
}

} // namespace

TEST_CASE("glitches cost a classifier less than one point") {
    const rows clean = draw(600, 1), fresh = draw(2000, 2);
    const auto model = fg::train<classifier>(labelled(clean)).model;
    const double exact = fg::accuracy(model, labelled(fresh));
    REQUIRE(exact > 0.9);
    for (const auto& [name, spoilt] : with_glitches(clean)) {
        INFO(name);
        CHECK(fg::accuracy(fg::quantize(model, labelled(spoilt)), labelled(fresh)) > exact - 0.01);
    }

    SECTION("also if it gives scores, and no probabilities") {
        fg::network<fg::input<3>, fg::standardise, fg::dense<12, fg::relu>, fg::dense<8, fg::relu>,
                    fg::dense<3>>
            scores;
        scores.layer<0>() = model.layer<0>();
        scores.layer<1>() = model.layer<1>();
        scores.layer<2>() = model.layer<2>();
        scores.layer<3>().parameters = model.layer<3>().parameters;
        for (const auto& [name, spoilt] : with_glitches(clean)) {
            INFO(name);
            CHECK(fg::accuracy(fg::quantize(scores, labelled(spoilt)), labelled(fresh)) > exact - 0.01);
        }
    }
}

TEST_CASE("glitches cost a regressor less than a hundredth of its range") {
    const rows clean = draw(600, 3), fresh = draw(2000, 4);
    const auto model = fg::train<regressor>(measured(clean)).model;
    for (const auto& [name, spoilt] : with_glitches(clean)) {
        INFO(name);
        CHECK(fg::quantization_error(model, fg::quantize(model, measured(spoilt)), measured(fresh)).rms <
              0.02);
    }
}

TEST_CASE("a column that spans five decades keeps the resolution that its classes need") {
    const auto decades = [](row& each, fg::random_source& random) {
        each.inputs[0] = std::pow(10, random.uniform(0.0, 5.0));
        each.label = each.inputs[0] > 2000 ? 2 : each.inputs[0] > 150 ? 1 : 0;
    };
    const rows known = draw(1000, 5, decades), fresh = draw(2000, 6, decades);
    const auto model = fg::train<classifier>(labelled(known), fg::epochs{200}).model;
    const double exact = fg::accuracy(model, labelled(fresh));
    REQUIRE(exact > 0.95);
    CHECK(fg::accuracy(fg::quantize(model, labelled(known)), labelled(fresh)) > exact - 0.01);
}

TEST_CASE("a rare class that only large values show is kept, beside a glitch") {
    const auto two_classes = [](row& each, fg::random_source&) { each.label = each.inputs[1] > 0.5 ? 1 : 0; };
    const auto surge = [](row& each, fg::random_source& random) {
        each.inputs[0] = random.uniform(600.0, 2000.0);
        each.label = 2;
    };
    rows known = draw(1000, 7, two_classes);
    for (const row& each : draw(12, 8, surge)) known.push_back(each);
    const auto model = fg::train<classifier>(labelled(known), fg::epochs{150}).model;
    known[3].inputs[1] = 9999;
    const auto made = fg::quantize(model, labelled(known));

    const rows common = draw(2000, 9, two_classes), rare = draw(200, 10, surge);
    REQUIRE(fg::accuracy(model, labelled(rare)) > 0.85);
    CHECK(fg::accuracy(made, labelled(rare)) > fg::accuracy(model, labelled(rare)) - 0.01);
    CHECK(fg::accuracy(made, labelled(common)) > fg::accuracy(model, labelled(common)) - 0.01);
}

namespace {

/// y = x₀ + x₁, on rows in [−1, 1] but for one.
constexpr fg::network<fg::input<2>, fg::dense<1>> sum{fg::inputs_by_units({{1}, {1}}, {0})};

constexpr auto with_spike(double target_of_spike, double share_of_targets = 1) {
    auto data = synthetic::rows<200, 2>();
    for (auto& each : data.rows) each.targets[0] = share_of_targets * (each.inputs[0] + each.inputs[1]);
    data.rows[50] = {{500, 0}, {target_of_spike}};
    return data;
}

constexpr auto real_spike = with_spike(500), glitch = with_spike(0.5), without_targets = with_spike(0, 0);
FOREGONE_QUANTIZE(in_stages, sum, glitch);

} // namespace

TEST_CASE("a regressor's rare large value is kept, unless the targets show it to be a glitch") {
    CHECK(std::abs(fg::quantize(sum, real_spike)({500, 0})[0] - 500) < 2);
    CHECK(std::abs(fg::quantize(sum, without_targets)({500, 0})[0] - 500) < 2);
    CHECK(std::abs(fg::quantize(sum, glitch)({0.3F, 0.4F})[0] - 0.7F) < 0.02F);
}

TEST_CASE("a glitch in a column that is otherwise constant is clipped") {
    auto data = glitch;
    for (auto& each : data.rows) {
        if (each.inputs[0] < 500) each.inputs[0] = 0;
        each.targets[0] = each.inputs[1];
    }
    CHECK(std::abs(fg::quantize(sum, data)({0, 0.4F})[0] - 0.4F) < 0.02F);
}

TEST_CASE("both kinds of brackets clip alike, and a proof covers what is clipped") {
    static constexpr auto clipped = fg::quantize<sum, glitch>();
    STATIC_REQUIRE(clipped.input_codings[0].high < 3);
    STATIC_REQUIRE(clipped == in_stages);
    CHECK(fg::quantize(sum, glitch) == clipped);

    const auto range = fg::bounds(clipped, fg::box<2>{{-500, -1}, {500, 1}})[0];
    for (const float x : {-500.F, -1.F, 0.F, 1.F, 2.F, 500.F})
        for (const float other : {-1.F, 1.F}) {
            const auto y = static_cast<double>(clipped({x, other})[0]);
            CHECK((range.low <= y && y <= range.high));
        }
}

TEST_CASE("columns without outliers keep their whole range") {
    const auto data = synthetic::rows<200, 2>();
    const auto made = fg::quantize(sum, data);
    for (const auto& each : data.rows)
        for (std::size_t i = 0; i < 2; ++i)
            CHECK((static_cast<double>(made.input_codings[i].low) <= each.inputs[i] &&
                   each.inputs[i] <= static_cast<double>(made.input_codings[i].high)));
}

namespace {

using skipping = fg::network<fg::input<6>, fg::residual<fg::dense<6, fg::relu>>, fg::dense<1>>;
using pooling = fg::network<fg::input<6>, fg::concatenate<fg::max_pool<2>, fg::dense<2>>, fg::dense<1>>;
using sliding = fg::network<fg::input<3, 2>, convolution<2, fg::linear, 2>, fg::dense<1>>;

} // namespace

TEMPLATE_TEST_CASE("in a graph too, a glitch is clipped and a real spike is kept", "", skipping, pooling,
                   sliding) {
    const auto model = synthetic::model<TestType>();
    auto clean = synthetic::rows<200, 6>();
    for (auto& each : clean.rows) each.targets[0] = static_cast<double>(model(each.inputs)[0]);
    const double usual = fg::quantization_error(model, fg::quantize(model, clean), clean).rms;

    for (std::size_t i = 0; i < 6; ++i) {
        INFO(i);
        auto spoilt = clean;
        spoilt.rows[7].inputs[i] = 5000;
        CHECK(fg::quantization_error(model, fg::quantize(model, spoilt), clean).rms < 4 * usual);

        spoilt.rows[7].targets[0] = static_cast<double>(model(spoilt.rows[7].inputs)[0]);
        CHECK(fg::quantize(model, spoilt).input_codings[i].high == 5000);
    }
}
