#include "same_rows.hpp"

#include <foregone/data.hpp>

#include <catch.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace fg = foregone;

namespace {

// x counts the samples, so that a window shows where it came from.
constexpr char log_csv[] = "take,person,x,y,state\n"
                           "0,ann,0,9,rest\n0,ann,1,8,rest\n0,ann,2,7,rest\n0,ann,3,6,rest\n"
                           "1,ann,4,5,rest\n1,ann,5,4,rest\n1,ann,6,3,rest\n"
                           "1,ann,7,2,walk\n1,ann,8,1,walk\n1,ann,9,0,walk\n"
                           "1,bob,10,1,walk\n1,bob,11,2,walk\n1,bob,12,3,walk\n"
                           "2,bob,13,4,rest\n2,bob,14,5,rest\n";
constexpr auto takes = fg::read_csv<log_csv, "state", fg::recordings{"person", "take"}>();

constexpr auto clips = fg::windows<takes, 3, fg::hop{1}, fg::drop_short>();
static_assert(clips.size() == 5 && clips.short_recordings == 1 && clips.channels == 2);
static_assert(clips.rows[1].inputs == fg::vector<double, 6>{1, 8, 2, 7, 3, 6});
static_assert(clips.rows[2].inputs[0] == 4 && clips.rows[3].inputs[0] == 7 && clips.rows[4].inputs[0] == 10);
static_assert(clips.classes[clips.rows[3].label] == "walk");

constexpr auto padded = fg::windows<takes, 3, fg::pad_short>();
static_assert(padded.size() == 5 && padded.rows[4].inputs == fg::vector<double, 6>{13, 4, 14, 5, 0, 0});

static_assert(fg::inputs_at(padded, 4).cells[3] == 5 && fg::inputs_at(padded, 4).cells[4] == 0);

constexpr auto people = fg::split<padded, fg::holding_out{"Bob"}>();
static_assert(people.train.size() == 3 && people.test.size() == 2 && people.test.rows[0].inputs[0] == 10);
static_assert(fg::split<takes, fg::holding_out{"ann"}>().test.size() == 10);

// The first window overlaps the second, and so is in neither part.
constexpr auto second = fg::split<clips, fg::every_nth{9, 1}>();
static_assert(second.train.size() == 3 && second.train.rows[0].inputs[0] == 4);

// A quantity, though its values are whole, two samples after the window's last.
constexpr auto series = fg::read_csv<log_csv, "y", fg::inputs_from{"x"}>();
constexpr auto forecasts = fg::windows<series, 4, fg::hop{1}, fg::ahead{2}>();
static_assert(forecasts.size() == 10 && forecasts.rows[0].targets[0] == 4 &&
              forecasts.rows[9].targets[0] == 5);
constexpr auto future = fg::split<forecasts>();
static_assert(future.test.size() == 2 && future.test.rows[0].inputs[0] == 8 && future.train.size() == 3);

// Rows that a split has taken out leave gaps, which no window spans.
constexpr auto thinned = fg::split<series, fg::every_nth{5}>();
constexpr auto unbroken = fg::windows<thinned.train, 3, fg::hop{1}, fg::ahead{0}>();
static_assert(unbroken.size() == 6 && unbroken.rows[2].inputs == fg::vector<double, 3>{5, 6, 7});

constexpr auto mirrored = fg::autoencoding<clips>();
static_assert(mirrored.size() == 5 && mirrored.classes.size() == 0 &&
              mirrored.rows[1].targets == fg::vector<double, 6>{1, 8, 2, 7, 3, 6});
static_assert(fg::split<mirrored, fg::holding_out{"bob"}>().test.rows[0].targets[2] == 11);

using sample = fg::example<double, 1, 1>;

/// Runs of random lengths. Each sample holds its own number.
std::vector<sample> random_samples(fg::random_source& random, std::uint32_t groups) {
    std::vector<sample> all;
    for (std::uint32_t run = 0; run < 24; ++run)
        for (std::size_t left = 1 + random.below(90); left > 0; --left)
            all.push_back(
                {{static_cast<double>(all.size())}, {static_cast<double>(run)}, run % 3, run / 2 % groups});
    return all;
}

std::set<double> samples_in(const auto& windows) {
    std::set<double> seen;
    for (std::size_t r = 0; r < windows.size(); ++r)
        for (const double x : windows.rows[r].inputs) seen.insert(x);
    return seen;
}

fg::csv_problem problem_in(const std::vector<double>& column) {
    std::string text = "x,state\n";
    for (const double x : column) text += std::to_string(std::lround(x)) + ",on\n";
    std::vector<sample> rows(column.size());
    return fg::read_csv(text, rows, "state").problem;
}

} // namespace

TEST_CASE("round brackets place and split windows as the compiler does") {
    fg::window_place places[5], parted[5], too_few[4];
    const auto made = fg::windows<3>(takes, places, fg::drop_short, fg::hop{1});
    CHECK(same_rows(made.data, clips));
    const auto parts = fg::split(made.data, parted, fg::every_nth{9, 1});
    CHECK(same_rows(parts.train, second.train));
    CHECK(same_rows(parts.test, second.test));
    CHECK_FALSE(fg::split(made.data, parted, fg::holding_out{"ann", "bobb"}));
    CHECK_FALSE(fg::split(made.data, places));

    const auto refused = fg::windows<3>(takes, places);
    CHECK(refused.problem == fg::window_problem::short_recording);
    CHECK((refused.row == 14 && refused.samples == 2 && refused.data.size() == 0));
    CHECK(fg::windows<3>(takes, too_few, fg::pad_short).problem == fg::window_problem::no_room);
    CHECK(fg::windows<3>(takes, places, fg::hop{0}).problem == fg::window_problem::no_hop);
    CHECK(fg::windows<3>(takes, places, fg::ahead{SIZE_MAX}, fg::pad_short).problem ==
          fg::window_problem::no_windows);
}

TEST_CASE("no window spans the rows of the other part of a split") {
    sample rows[15];
    fg::window_place places[15];
    const auto parts = fg::split(series, rows, fg::every_nth{5});
    CHECK(same_rows(fg::windows<3>(parts.train, places, fg::hop{1}, fg::ahead{0}).data, unbroken));
    CHECK(fg::windows<2>(parts.test, places, fg::ahead{0}).problem == fg::window_problem::short_recording);
}

TEST_CASE("no window crosses the end of a file, or a row that was dropped") {
    const std::string_view texts[] = {"take,x,y\n0,1,a\n0,2,a\n0,3,a\n",
                                      "take,x,y\n0,4,a\n0,5,a\n0,?,a\n0,7,a\n0,8,a\n"};
    sample rows[8];
    fg::window_place places[8];
    const auto read = fg::read_csv(texts, rows, "y", fg::recordings{"take"}, fg::drop_missing{"?"});
    const auto made = fg::windows<2>(read.data, places, fg::hop{1});
    REQUIRE(made.data.size() == 4);
    for (std::size_t r = 0; r < 4; ++r) CHECK(made.data.rows[r].inputs[1] == made.data.rows[r].inputs[0] + 1);
}

TEST_CASE("windows fill each run, and no split has a sample on both sides") {
    fg::random_source random{fg::seed{14}};
    for (std::uint32_t trial = 0; trial < 30; ++trial) {
        const std::vector<sample> all = random_samples(random, 1 + trial % 3 * 5);
        const fg::data_view samples{all.data(), all.size(), fg::class_list{"a", "b", "c"}};
        const std::size_t hop = 1 + random.below(10);
        std::vector<fg::window_place> places(all.size()), parted(all.size());
        const auto windows = fg::windows<8>(samples, places, fg::hop{hop}, fg::drop_short).data;

        std::vector<double> expected, found;
        for (std::size_t at = 0, start = 0; at + 8 <= all.size(); ++at) {
            if (all[at].targets != all[start].targets) start = at;
            if ((at - start) % hop == 0 && all[at + 7].targets == all[at].targets)
                expected.push_back(all[at].inputs[0]);
        }
        for (std::size_t r = 0; r < windows.size(); ++r) found.push_back(windows.rows[r].inputs[0]);
        CHECK(found == expected);

        const auto check = [&](const auto& parts) {
            REQUIRE(parts);
            std::set<double> trained = samples_in(parts.train), tested = samples_in(parts.test);
            const std::size_t count = tested.size();
            trained.merge(tested);
            CHECK((count > 0 && tested.empty()));
        };
        check(fg::split(windows, parted, fg::stratified{0.05}));
        check(fg::split(windows, parted, fg::by_time{}));
        const auto usual = fg::split(windows, parted);
        check(usual);
        std::set<std::size_t> classes;
        for (std::size_t r = 0; r < usual.test.size(); ++r) classes.insert(usual.test.rows[r].label);
        CHECK(classes.size() == 3);
    }
}

TEST_CASE("a signal that clips is read, and the same value as a marker is not") {
    fg::random_source random{fg::seed{2}};
    for (const double rail : {32767.0, 2047.0}) {
        std::vector<double> quiet(2000);
        for (double& x : quiet) x = rail / 2000 * (static_cast<double>(random.below(101)) - 50);
        std::vector<double> struck = quiet, marked = quiet;
        for (std::size_t at = 100; at < 2000; at += 400) {
            marked[at] = rail;
            for (std::size_t k = 0; k < 8; ++k)
                struck[at + k] =
                    std::fmin(rail, struck[at + k] + (k == 0 ? 2 : 0.1 * std::pow(-0.8, k)) * rail);
        }
        CHECK(problem_in(struck) == fg::csv_problem::none);
        CHECK(problem_in(marked) == fg::csv_problem::undeclared_marker);
    }
}
