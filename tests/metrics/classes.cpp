#include <foregone/quantize.hpp>
#include <foregone/train.hpp>

#include "synthetic.hpp"

#include <catch.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace {

using problem = fg::training_problem;

/// Holds a model to scikit-learn's recall, precision, F1, balanced accuracy and AUC.
void check_scores(const fg::vector<double, 5>& expected, const auto&... arguments) {
    const fg::vector<double, 5> found{fg::recall(arguments...), fg::precision(arguments...),
                                      fg::f1(arguments...), fg::balanced_accuracy(arguments...),
                                      fg::auc(arguments...)};
    for (std::size_t i = 0; i < 5; ++i) {
        CAPTURE(i, found[i], expected[i]);
        CHECK(std::abs(found[i] - expected[i]) < 1e-9);
    }
}

constexpr auto binary = noisy_scores<1>(2);
constexpr auto four = noisy_scores<4>(4);
constexpr auto labels = noisy_scores<4>(16, marking::bits);

constexpr char states_csv[] = "x,state\n0.9,ok\n0.8,ok\n0.4,ok\n0.6,fault\n0.2,fault\n0.7,ok\n";
constexpr auto states = fg::read_csv<states_csv, "state">();

constexpr char gears_csv[] = "a,b,c,gear\n1,0,0,-1\n0,1,0,2\n0,1,0,7\n0,0,1,7\n";
constexpr auto gears = fg::read_csv<gears_csv, "gear">();

} // namespace

TEST_CASE("two classes score as in scikit-learn, with one output or two") {
    check_scores({0.6206896552, 0.8181818182, 0.7058823529, 0.7458286986, 0.8403781980}, copier<1>, binary);
    check_scores({0.8709677419, 0.7105263158, 0.7826086957, 0.7458286986, 0.8403781980}, copier<1>, binary,
                 0);
    check_scores({0.7458286986, 0.7643540670, 0.7442455243, 0.7458286986, 0.8403781980}, copier<1>, binary,
                 fg::all_classes{});

    fg::dataset<double, 60, 2, 1, decltype(fg::class_list{0, 1})> two{{}, {0, 1}};
    const auto one_hot = noisy_scores<2>(2);
    for (std::size_t r = 0; r < 60; ++r)
        two.rows[r] = {
            one_hot.rows[r].inputs, {one_hot.rows[r].targets[1]}, fg::argmax(one_hot.rows[r].targets)};
    check_scores({0.8378378378, 0.96875, 0.8985507246, 0.8971797885, 0.9400705053}, copier<2>, two);
}

TEST_CASE("several classes, and several labels, score as in scikit-learn") {
    check_scores({0.7246867168, 0.7456439394, 0.7206228956, 0.7246867168, 0.8753522466}, copier<4>, four);
    check_scores({0.7333333333, 0.9166666667, 0.8148148148, 0.8555555556, 0.9066666667}, copier<4>, four, 2);
    check_scores({0.6682078853, 0.7708967780, 0.7138408145, 0.7410121566, 0.8600601299}, copier<4>, labels);
    check_scores({0.68, 0.6538461538, 0.6666666667, 0.7114285714, 0.8365714286}, copier<4>, labels, 3);
}

TEST_CASE("a class with no rows has no recall, and predicting it costs precision") {
    const auto three = noisy_scores<4>(3);
    check_scores({0.7180701754, 0.5724378882, 0.5541666667, 0.7180701754, 0.8587700869}, copier<4>, three);
    CHECK(std::isnan(fg::recall(copier<4>, three, 3)));
    CHECK(std::isnan(fg::auc(copier<4>, three, 3)));
    CHECK(fg::check_fit(copier<4>, three, 3).problem == problem::class_has_no_rows);
    CHECK(std::isnan(fg::auc(copier<4>, noisy_scores<4>(1))));
}

TEST_CASE("both kinds of brackets give the same bits") {
    CHECK(fg::recall<copier<4>, labels>() == fg::recall(copier<4>, labels));
    CHECK(fg::f1<copier<4>, labels>() == fg::f1(copier<4>, labels));
    CHECK(fg::auc<copier<4>, labels>() == fg::auc(copier<4>, labels));
    STATIC_REQUIRE(fg::auc(copier<1>, binary) == fg::auc<copier<1>, binary>());

    // The smallest budget stops the job at every place where a slice can end.
    const auto rows = fg::detail::scoring_for<fg::auc_accumulator<std::remove_cv_t<decltype(copier<4>)>>>(
        copier<4>, labels);
    CHECK(fg::run_whole(fg::ranking<decltype(rows), 50>{rows}, 1).sums.auc() == fg::auc(copier<4>, labels));
}

TEST_CASE("a class is its name, or its number in the file") {
    STATIC_REQUIRE(fg::recall<copier<1>, states, "fault">() == 0.5);
    CHECK(fg::recall(copier<1>, states, std::string("ok")) == 0.75);
    CHECK(fg::recall(copier<1>, states) == 0.625);
    CHECK(fg::auc(copier<1>, states, "fault") == 7.0 / 8);
    CHECK(fg::check_fit(copier<1>, states, "broken").problem == problem::no_such_class);

    CHECK(fg::recall(copier<3>, gears, 7) == 0.5);
    CHECK(fg::precision(copier<3>, gears, 2) == 0.5);
    CHECK(fg::f1(copier<3>, gears, -1) == 1);
    CHECK(fg::check_fit(copier<3>, gears, 1).problem == problem::no_such_class);
    CHECK(fg::check_fit(copier<4>, labels, 4).problem == problem::no_such_class);
}

TEST_CASE("AUC is the share of pairs in the right order, whatever the size of the blocks") {
    fg::random_source random{fg::seed{3}};
    for (const std::size_t levels : {1U, 2U, 7U, 100'000U}) {
        std::vector<fg::example<double, 1, 1>> rows(300);
        for (auto& row : rows)
            row = {{static_cast<double>(random.below(levels)) - 3}, {random.below(4) == 0 ? 1.0 : 0.0}};
        double right = 0, pairs = 0;
        for (const auto& one : rows)
            for (const auto& other : rows)
                if (one.targets[0] > other.targets[0]) {
                    ++pairs;
                    right += one.inputs[0] > other.inputs[0] ? 1 : one.inputs[0] == other.inputs[0] ? 0.5 : 0;
                }
        const fg::data_view data{rows.data(), rows.size()};
        CHECK(fg::auc(copier<1>, data) == right / pairs);
        CHECK(fg::auc(copier<1>, data, fg::sort_capacity<7>{}) == right / pairs);

        std::vector<double> others;
        for (const auto& row : rows)
            if (row.targets[0] == 0) others.push_back(row.inputs[0]);
        std::sort(others.rbegin(), others.rend());
        const auto level = static_cast<float>(others[(others.size() + 1) / 10 - 1]);
        CHECK(fg::threshold(copier<1>, data, fg::false_alarms{0.1}).level == level);
        CHECK(fg::threshold(copier<1>, data, fg::false_alarms{0.1}, fg::sort_capacity<7>{}).level == level);
    }
}

TEST_CASE("fresh rows pass a threshold at the stated rate") {
    fg::random_source random{fg::seed{4}};
    const auto draw = [&] { return static_cast<double>(random.below(1'000'000)) / 1'000'000; };
    std::vector<fg::example<double, 1, 1>> rows(39);
    double passing = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        for (auto& row : rows) row = {{draw()}, {0}};
        // Scores are uniform, so the share of fresh ones above a level is known.
        passing += 1 - static_cast<double>(fg::threshold(copier<1>, fg::data_view{rows.data(), rows.size()},
                                                         fg::false_alarms{0.05})
                                               .level);
    }
    CHECK(std::abs(passing / 1000 - 0.05) < 0.004); // the standard error is 0.0011
}

TEST_CASE("a threshold raises the alarm, and is an option of the metrics") {
    static constexpr auto low = fg::threshold<copier<1>, states, "fault", fg::false_alarms{0.4}>();
    STATIC_REQUIRE(low(copier<1>({0.69F})) && !low(copier<1>({0.7F})));
    STATIC_REQUIRE(fg::recall<copier<1>, states, low>() == 1);
    CHECK(fg::precision(copier<1>, states, low) == 2.0 / 3);
    CHECK(low(fg::vector{fg::math::not_a_number<float>}));

    const auto refused = fg::threshold(copier<1>, states, "fault");
    CHECK(refused.problem == problem::too_few_rows);
    CHECK(refused(fg::vector{1.0F}));
    CHECK(fg::threshold(copier<1>, states).problem == problem::class_not_chosen);
    CHECK(fg::threshold(copier<1>, binary, fg::false_alarms{5}).problem == problem::bad_false_alarms);
}

TEST_CASE("outputs that are NaN are never right, and have no order") {
    auto broken = copier<1>;
    broken.layer<0>().parameters(0, 0) = fg::math::not_a_number<float>;
    CHECK(fg::balanced_accuracy(broken, binary) == 0);
    CHECK(std::isnan(fg::auc(broken, binary)));
    CHECK(fg::threshold(broken, binary).problem == problem::output_not_finite);
}

TEST_CASE("int8 and integer-only models score as the float model does, where rounding decides nothing") {
    static constexpr auto small = fg::quantize<copier<4>, four>();
    static constexpr fg::scales eighths{.inputs = 8, .outputs = 1000};
    static constexpr auto whole = fg::integer_only<small, eighths>();
    // Each output keeps its order and its ties.
    CHECK(fg::auc(small, four) == fg::auc(copier<4>, four));
    STATIC_REQUIRE(fg::auc<whole, four, eighths, 2>() == fg::auc<copier<4>, four, 2>());
    CHECK(fg::balanced_accuracy(whole, four, eighths) == fg::balanced_accuracy(small, four));
    CHECK(std::abs(fg::rmse(whole, four, eighths) - fg::rmse(copier<4>, four)) < 0.005);

    const auto alarm = fg::threshold(whole, four, 2, fg::false_alarms{0.2}, eighths);
    const auto in_float = fg::threshold(copier<4>, four, 2, fg::false_alarms{0.2});
    CHECK(std::abs(alarm.level - static_cast<int>(1000 * in_float.level)) <= 4);
    CHECK(fg::f1(whole, four, alarm, eighths) == fg::f1(copier<4>, four, in_float));
    CHECK(fg::check_fit(whole, four).problem == problem::not_a_reading);
}
