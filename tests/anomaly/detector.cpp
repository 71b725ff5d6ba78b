#include <foregone/data.hpp>
#include <foregone/io.hpp>
#include <foregone/stream.hpp>

#include "detectors.hpp"

#include <catch.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace fg = foregone;
using pump::in_float, pump::in_int8, pump::in_integers, pump::normal, pump::thousandths;

namespace {

fg::vector<std::int32_t, 5> as_readings(const pump::readings& x) {
    fg::vector<std::int32_t, 5> readings;
    for (std::size_t c = 0; c < 5; ++c) readings[c] = static_cast<std::int32_t>(std::lround(1000 * x[c]));
    return readings;
}

/// Gives the first column back, and 7 for the second.
constexpr fg::network<fg::input<2>, fg::dense<2>> first_only{fg::inputs_by_units({{1, 0}, {0, 0}}, {0, 7})};

constexpr char states_csv[] = "a,b,state\n1,6,ok\n2,8,ok\n3,6,ok\n4,8,ok\n2,12,fault\n3,7.5,fault\n";
constexpr auto states = fg::read_csv<states_csv, "state">();
constexpr auto ok = fg::normal_rows<states, "ok">();
constexpr auto watcher = fg::make_detector<first_only, ok, fg::false_alarms{0.2}>();

FOREGONE_QUANTIZE(staged, in_float, normal);

} // namespace

TEST_CASE("the score is the mean squared error, in standard deviations of the normal rows") {
    // The second column has a standard deviation of 1.
    STATIC_REQUIRE(watcher({2, 10}) == fg::anomaly_verdict<float>{4.5F, true});
    STATIC_REQUIRE(watcher({2, 8}) == fg::anomaly_verdict<float>{0.5F, false});
    CHECK(watcher({2, fg::math::not_a_number<float>}).anomalous);
    CHECK(watcher({2, 1e30F}).anomalous);
}

TEST_CASE("any change in a constant column is an anomaly") {
    static constexpr fg::dataset<double, 3, 2, 2> steady{
        {{{1, 7}, {1, 7}}, {{2, 7}, {2, 7}}, {{3, 7}, {3, 7}}}};
    const auto made = fg::make_detector(first_only, steady, fg::false_alarms{0.5});
    CHECK(!made({2.5F, 7}).anomalous);
    CHECK(made({2.5F, 7.01F}).score > 1000);
}

TEST_CASE("both kinds of brackets give the same detectors") {
    const auto made = fg::make_detector(pump::autoencoder, normal, fg::false_alarms{0.1});
    const auto small = fg::quantize(made, normal);
    CHECK(made == in_float);
    CHECK(small == in_int8);
    CHECK(fg::integer_only(small, thousandths) == in_integers);
    STATIC_REQUIRE(staged == in_int8);
}

TEST_CASE("a fault in any one column is found, whatever its units, and however far out of range") {
    const pump::readings calm{1500, 200'000, 4, 0.9, 60}, deviations{100, 12'700, 0.5, 0.14, 5};
    for (std::size_t c = 0; c < 5; ++c)
        for (const double off : {0.0, 1.0, -1.0, 100.0}) {
            pump::readings x = calm;
            x[c] += off * deviations[c];
            CAPTURE(c, off);
            CHECK(in_float(x).anomalous == (off != 0));
            CHECK(in_int8(x).anomalous == (off != 0));
            CHECK(in_integers(as_readings(x)).anomalous == (off != 0));
        }
    // Each input is clipped to the edge of its range, where the two would look normal together.
    const pump::readings racing{1500 + 100 * 50, 200'000 + 9000 * 50, 4, 0.9 + 0.1 * 50, 60 + 3 * 50};
    CHECK(in_int8(racing).score > 100);
    CHECK(in_integers({INT32_MIN, INT32_MAX, INT32_MAX, INT32_MIN, INT32_MAX}).score > 2'000'000'000);
}

TEST_CASE("integers give the scores of int8") {
    decltype(in_integers)::workspace room;
    std::size_t same = 0;
    for (const pump::row& row : pump::log<100>(fg::seed{2}).rows) {
        const double expected = 1e6 * static_cast<double>(in_int8(row.inputs).score);
        same += std::abs(in_integers(as_readings(row.inputs), room).score - expected) < 2 + 1e-3 * expected;
    }
    CHECK(same >= 95); // A reading of over 16 bits may round to the next code.
}

TEST_CASE("fresh normal rows raise alarms at the stated rate, also in int8 and integers") {
    constexpr std::uint64_t trials = 300;
    std::vector<pump::row> seen(78), fresh(60);
    fg::vector<double, 3> rates{};
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
        pump::fill(seen, fg::seed{2 * trial});
        pump::fill(fresh, fg::seed{2 * trial + 1});
        const fg::data_view rows{seen.data(), seen.size()}, others{fresh.data(), fresh.size()};
        const auto made = fg::make_detector(pump::autoencoder, rows, fg::false_alarms{0.05});
        const auto small = fg::quantize(made, rows);
        rates[0] += fg::alarm_rate(made, others) / trials;
        rates[1] += fg::alarm_rate(small, others) / trials;
        rates[2] += fg::alarm_rate(fg::integer_only(small, thousandths), others, thousandths) / trials;
    }
    // k / (n + 1), with a standard error of 0.0026 at most.
    CHECK(std::abs(rates[0] - 3.0 / 79) < 0.008);
    CHECK(std::abs(rates[1] - 2.0 / 40) < 0.008);
    CHECK(std::abs(rates[2] - 2.0 / 40) < 0.008);
}

TEST_CASE("metrics take the class that is the anomaly") {
    STATIC_REQUIRE(fg::recall<watcher, states, "fault">() == 0.5);
    CHECK(fg::precision(watcher, states, "fault") == 1);
    CHECK(fg::auc(watcher, states, "fault") == 0.5);
    CHECK(fg::alarm_rate(watcher, states) == 1.0 / 6);
    CHECK(fg::check_fit(watcher, states).problem == fg::training_problem::class_not_chosen);

    static constexpr auto flags = fg::read_csv<states_csv, "state", fg::class_list{"ok", "fault"}>();
    CHECK(fg::recall(watcher, flags, "fault") == 0.5);
    const fg::dataset<double, 2, 2, 1> numbers{{{{2, 12}, {1}}, {{2, 7}, {0}}}};
    CHECK(fg::accuracy(watcher, numbers) == 1);

    fg::example<double, 2, 2> room[4];
    CHECK(fg::normal_rows(states, room, "ok").rows[3].targets == fg::vector{4.0, 8.0});
}

TEST_CASE("a detector that could not be made says why, and calls every row anomalous") {
    const auto too_few = fg::make_detector(pump::autoencoder, normal);
    CHECK(too_few.problem == fg::training_problem::too_few_rows);
    CHECK(too_few(normal.rows[0].inputs).anomalous);

    for (const std::size_t row : {10U, 11U}) {
        auto spoilt = normal;
        spoilt.rows[row].inputs[0] = fg::math::not_a_number<double>;
        const auto small = fg::quantize(in_float, spoilt);
        CHECK((!small && small.row == row + 1));
        CHECK(small(normal.rows[0].inputs).anomalous);
    }
    const auto whole = fg::integer_only(in_int8, {.inputs = 1e6});
    CHECK((whole.problem == fg::scaling_problem::input_too_large && whole.column == 2));
    CHECK(whole({0, 0, 0, 0, 0}).anomalous);
}

TEST_CASE("each kind of detector is saved and loaded, and is no plain model") {
    const auto round_trip = []<class Detector>(const Detector& saved) {
        Detector loaded;
        const auto file = fg::save(saved);
        REQUIRE(fg::load(loaded, file));
        CHECK(loaded == saved);
        CHECK(fg::load(loaded.autoencoder, file).problem == fg::load_problem::other_scalar);
    };
    round_trip(in_float);
    round_trip(in_int8);
    round_trip(in_integers);

    static constexpr auto file = fg::save<watcher>();
    static constexpr auto named = fg::load<fg::detector_for<decltype(first_only)>, file>();
    STATIC_REQUIRE(named == watcher);
}

TEST_CASE("a detector of windows watches a stream") {
    static constexpr char log_csv[] =
        "a,b,state\n1,6,ok\n2,8,ok\n1,7,ok\n9,9,fault\n2,6,ok\n1,8,ok\n2,7,ok\n";
    static constexpr auto log = fg::read_csv<log_csv, "state">();
    static constexpr auto calm = fg::normal_rows<log, "ok">();
    constexpr auto clips = fg::autoencoding(fg::windows<calm, 2, fg::hop{1}>());
    STATIC_REQUIRE(clips.size() == 4); // None spans the fault.

    using usual = fg::network<fg::input<2, 2>, fg::dense<4>>;
    const usual means{fg::inputs_by_units(fg::matrix<float, 4, 4>{}, fg::vector{1.5F, 7.F, 1.5F, 7.F})};
    const auto detector = fg::make_detector(means, clips, fg::false_alarms{0.2});
    fg::stream live{detector};
    CHECK(!live.push(1, 7));
    CHECK(!live.push(2, 7).value_or(fg::anomaly_verdict<float>{}).anomalous);
    CHECK(live.push(2, 30).value_or(fg::anomaly_verdict<float>{0, false}).anomalous);
}
