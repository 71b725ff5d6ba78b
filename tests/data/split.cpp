#include "same_rows.hpp"

#include <catch.hpp>
#include <foregone/data.hpp>
#include <iris_csv.hpp>

#include <cmath>
#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

namespace fg = foregone;

namespace {

template <const auto& Data>
constexpr std::size_t count_of(std::size_t label) {
    std::size_t count = 0;
    for (const auto& row : Data.rows) count += row.label == label;
    return count;
}

constexpr auto iris = fg::read_csv<iris_csv, "species">();
constexpr auto parts = fg::split<iris, fg::stratified{0.2, fg::seed{5}}>();
static_assert(count_of<parts.test>(0) == 10 && count_of<parts.test>(1) == 10 &&
              count_of<parts.test>(2) == 10);
static_assert(parts.train.size() == 120 && parts.train.classes[2] == "virginica");

constexpr auto fifths = fg::split<iris, fg::every_nth{5}>();
static_assert(fifths.test.size() == 30 && fifths.test.rows[1].inputs == iris.rows[9].inputs);
static_assert(fifths.train.rows[4].inputs == iris.rows[5].inputs);
static_assert(fg::split<iris, fg::every_nth{7, 0}>().test.rows[21].inputs == iris.rows[147].inputs);

// Two files with a category, gaps and groups. The last row of each take is the one held out.
constexpr char monday_csv[] = "take,x,gear,y\n7,1,low,0.5\n7,-200,low,1\n7,3,?,2\n7,90,high,3\n";
constexpr char tuesday_csv[] = "y,gear,x,take\n4,low,5,b\n?,low,6,b\n5,high,-200,b\n6,high,7,b\n7,high,?,b\n";
constexpr fg::fill_missing gaps{-200, "?"};
constexpr auto days = fg::read_csv<fg::files<monday_csv, tuesday_csv>, "y", gaps, fg::recordings{"take"}>();
static_assert(days.size() == 8 && days.missing.filled_cells == 4 && days.missing.dropped_rows == 1);
static_assert(days.categories.name(1, 0) == "high" && days.rows[0].group == 7);
static_assert(days.rows[2].inputs[1] == 0 && days.rows[1].inputs[0] > 21);

constexpr auto ends = fg::split<days, fg::by_time{0.25}>();
static_assert(ends.test.size() == 2 && ends.test.rows[0].inputs[0] == 90 && ends.test.categories.size() == 2);
static_assert(ends.train.rows[1].inputs[0] == 4 && ends.test.rows[1].inputs[0] == 4); // of 1, 3, 5 and 7
static_assert(ends.train.rows[2].inputs[1] == 1);
static_assert(ends.train.missing.filled_cells == 3 && ends.test.missing.filled_cells == 1);
static_assert(fg::split<days, fg::by_time{0.25, 1}>().train.size() == 4);
static_assert(fg::split<days, fg::by_group{}>().test.size() == 4);

constexpr char later_csv[] = "x,gear,y\n?,low,1\n";
constexpr auto later = fg::read_csv<later_csv, "y", gaps, days.categories, fg::fill_values<ends.train>()>();
static_assert(later.rows[0].inputs == fg::vector{4.0, 1.0});

constexpr auto by_file = fg::read_csv<fg::files<monday_csv, tuesday_csv, monday_csv>, fg::inputs_from{"y"},
                                      gaps, fg::file_classes{"walk", "idle", "walk"}>();
static_assert(by_file.size() == 13 && by_file.classes.size() == 2 && by_file.rows[4].label == 0 &&
              by_file.rows[12].label == 1 && by_file.rows[12].group == 2);

} // namespace

TEST_CASE("round brackets give the same parts, if they have storage of their own") {
    std::vector<fg::example<double, 4, 1>> rows(fg::most_rows_in(iris_csv));
    const auto read = fg::read_csv(iris_csv, rows, "species");
    std::vector<fg::example<double, 4, 1>> storage(150);
    const auto views = fg::split(read.data, storage, fg::stratified{0.2, fg::seed{5}});
    REQUIRE(views);
    CHECK(same_rows(views.train, parts.train));
    CHECK(same_rows(views.test, parts.test));
    CHECK(!fg::split(read.data, rows));
    storage.pop_back();
    CHECK(!fg::split(read.data, storage));
}

TEST_CASE("a stratified split assigns every row once, and each class in proportion") {
    fg::random_source random{fg::seed{2}};
    for (std::uint64_t trial = 0; trial < 200; ++trial) {
        std::vector<fg::example<double, 1, 1>> rows(20 + random.below(200));
        std::vector<fg::example<double, 1, 1>> storage(rows.size());
        const double share = random.uniform(0.1, 0.9);
        double due[7]{};
        for (std::size_t r = 0; r < rows.size(); ++r) {
            rows[r] = {{r}, {0}, random.below(1 + random.below(7))};
            due[rows[r].label] += share;
        }
        const auto views =
            fg::split(fg::data_view{rows.data(), rows.size()}, storage, fg::stratified{share, {trial}});
        REQUIRE(std::abs(static_cast<double>(views.test.size()) - share * static_cast<double>(rows.size())) <=
                0.5);
        for (std::size_t r = 0; r < views.test.size(); ++r) due[views.test.rows[r].label] -= 1;
        for (const double rest : due) REQUIRE(std::abs(rest) < 1);
        std::set<double> assigned;
        for (const auto& row : storage) assigned.insert(row.inputs[0]);
        REQUIRE(assigned.size() == rows.size());
    }
}

TEST_CASE("the seed decides which rows are held out, and each has its chance") {
    fg::example<double, 1, 1> rows[10];
    fg::example<double, 1, 1> storage[10];
    int held[10]{};
    for (std::size_t r = 0; r < 10; ++r) rows[r] = {{r}, {0}};
    for (std::uint64_t trial = 0; trial < 1000; ++trial) {
        const auto views = fg::split(fg::data_view{rows, 10}, storage, fg::stratified{0.3, {trial}});
        for (std::size_t r = 0; r < 3; ++r) ++held[static_cast<int>(views.test.rows[r].inputs[0])];
    }
    for (const int times : held) CHECK(std::abs(times - 300) < 60); // four standard deviations
}

TEST_CASE("parts and mirrored data keep the names of the inputs") {
    static constexpr char text[] = "x,y,z\n1,2,3\n4,5,6\n";
    static constexpr auto data = fg::read_csv<text, "z">();
    constexpr std::uint32_t names = data.input_names.fingerprint;
    STATIC_REQUIRE(names != 0);
    STATIC_REQUIRE(fg::split<data, fg::every_nth{2}>().test.input_names.fingerprint == names);
    STATIC_REQUIRE(fg::autoencoding<data>().input_names.fingerprint == names);
}

TEST_CASE("round brackets fill and split several files as the compiler does") {
    const std::string_view texts[] = {monday_csv, tuesday_csv};
    fg::example<double, 2, 1> rows[8], storage[8];
    const auto read = fg::read_csv(texts, rows, "y", gaps, fg::recordings{"take"});
    CHECK(same_rows(read.data, days));
    const auto views = fg::split(read.data, storage, fg::by_time{0.25});
    CHECK(same_rows(views.train, ends.train));
    CHECK(same_rows(views.test, ends.test));
    CHECK(views.test.categorical.names == days.categories.fingerprint());
}

TEST_CASE("a split by group parts no group, and leaves each class in both parts") {
    fg::random_source random{fg::seed{3}};
    for (const std::uint32_t groups : {20U, 50U, 400U, 5000U}) {
        std::vector<fg::example<double, 1, 1>> rows(std::size_t{20} * groups), storage(rows.size());
        for (auto& row : rows) {
            const std::uint32_t group = random.below(groups);
            row = {{0}, {0}, group % 3, group * group};
        }
        const fg::data_view data{rows.data(), rows.size(), fg::class_list{"a", "b", "c"}};
        const auto views = fg::split(data, storage, fg::by_group{0.25, {groups}});
        std::set<std::size_t> held, classes[2];
        for (std::size_t r = 0; r < views.test.size(); ++r) {
            held.insert(views.test.rows[r].group);
            classes[0].insert(views.test.rows[r].label);
        }
        for (std::size_t r = 0; r < views.train.size(); ++r) {
            REQUIRE(!held.contains(views.train.rows[r].group));
            classes[1].insert(views.train.rows[r].label);
        }
        CHECK(classes[0].size() + classes[1].size() == 6);
        CHECK(views.train.size() + views.test.size() == rows.size());
        CHECK(std::abs(static_cast<double>(views.test.size()) / groups / 20 - 0.25) < 1.5 / groups + 0.01);
    }
}
