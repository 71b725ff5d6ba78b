#include "same_rows.hpp"

#include <catch.hpp>
#include <foregone/data.hpp>
#include <iris_csv.hpp>

#include <cmath>
#include <cstdint>
#include <set>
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
