#include "synthetic.hpp"

#include <foregone/quantize.hpp>

#include <catch.hpp>

#include <array>
#include <cmath>

namespace fg = foregone;

namespace {

/// A 12-bit converter, a counter far from zero, a switch, and a signed 32-bit reading.
constexpr double centres[] = {2048, 2'000'000'000, 0.5, 0}, spreads[] = {2047, 50, 0.5, 2'000'000'000};

constexpr auto data = [] {
    auto rows = synthetic::rows<100, 4>();
    for (auto& row : rows.rows)
        for (std::size_t i = 0; i < 4; ++i)
            row.inputs[i] = fg::detail::nearest(centres[i] + spreads[i] * row.inputs[i]);
    return rows;
}();

constexpr auto model = [] {
    auto net = synthetic::model<
        fg::basic_network<double, fg::input<4>, fg::standardise, fg::dense<8, fg::relu>, fg::dense<3>>>(4);
    for (std::size_t i = 0; i < 4; ++i) {
        net.layer<0>().offset()[i] = centres[i];
        net.layer<0>().scale()[i] = 1 / spreads[i];
    }
    return net;
}();

constexpr auto quantized = fg::quantize<model, data>();
constexpr auto sensor = fg::integer_only<quantized, fg::scales{.outputs = 10'000}>();

} // namespace

TEST_CASE("raw readings give the float model's outputs as scaled integers") {
    for (const auto& row : data.rows) {
        const auto y = sensor(fg::cast<std::int32_t>(row.inputs));
        for (std::size_t u = 0; u < 3; ++u) REQUIRE(std::abs(y[u] - 10'000 * model(row.inputs)[u]) < 250);
    }
}

TEST_CASE(
    "from the same codes, the integer outputs are the rounded float ones, and the class is the largest") {
    std::size_t classes_seen = 0;
    for (const auto& row : data.rows) {
        const auto readings = fg::cast<std::int32_t>(row.inputs);
        const auto y = quantized.decode(quantized.core(sensor.encode(readings)));
        for (std::size_t u = 0; u < 3; ++u) REQUIRE(std::abs(sensor(readings)[u] - 10'000 * y[u]) < 0.501);
        REQUIRE(sensor.classify(readings) == fg::argmax(y));
        classes_seen |= 1U << fg::argmax(y);
    }
    CHECK((classes_seen & (classes_seen - 1)) != 0);
}

TEST_CASE("a single scaled output stands for class 1 above half its scale") {
    using net = fg::network<fg::input<1>, fg::dense<1, fg::sigmoid>>;
    constexpr fg::dataset<double, 2, 1, 1> range{{{{-4}, {0}}, {{4}, {0}}}};
    const auto alarm =
        fg::integer_only(fg::quantize(net{fg::inputs_by_units({{1}}, {0})}, range), {.outputs = 1000});
    CHECK(alarm.class_in(alarm({-1})) == 0);
    CHECK(alarm.class_in(alarm({1})) == 1);
    CHECK(alarm.class_in(fg::vector<std::int32_t, 1>{500}) == alarm.no_class);
}

TEST_CASE("readings of any integer type saturate") {
    constexpr auto high = sensor.encode(std::array<std::uint64_t, 4>{5000, UINT64_MAX, 2, 1ULL << 32});
    constexpr auto low = sensor.encode(std::array<std::int64_t, 4>{-1, 0, INT64_MIN, INT32_MIN});
    STATIC_REQUIRE(high == fg::vector<std::int8_t, 4>{127, 127, 127, 127});
    STATIC_REQUIRE(low == fg::vector<std::int8_t, 4>{-128, -128, -128, -128});
    STATIC_REQUIRE(sensor(std::array<std::uint8_t, 4>{200, 0, 1, 7}) == sensor({200, 0, 1, 7}));
}

TEST_CASE(
    "a reading gets its float's code if the range is whole and under 65536 wide, and else one beside it") {
    fg::random_source random{{9}};
    for (int trial = 0; trial < 600; ++trial) {
        const bool whole = trial % 2 == 0;
        const double scale = whole ? 1 : std::pow(10.0, trial % 5 - 1);
        const double span = std::exp2(random.uniform(-4.0, 22.0)), low = random.uniform(-2.0, 1.0) * span;
        const auto column = whole ? fg::input_coding<float>::spanning(std::floor(low), std::ceil(low + span))
                                  : fg::input_coding<float>::spanning(low / scale, (low + span) / scale);
        const auto coding = fg::reading_coding::of(column, scale);
        const int allowed = whole && column.high - column.low < 65536 ? 0 : 1;
        int worst = 0;
        for (int draw = 0; draw < 200; ++draw) {
            const auto x = static_cast<std::int32_t>(low + random.uniform(-0.1 * span - 2, 1.1 * span + 2));
            worst = std::max(worst, std::abs(coding.encode(x) - column.encode(x / scale)));
        }
        REQUIRE(worst <= allowed);
    }
}

TEST_CASE("a classifier's outputs are compared by value, although each has a scale of its own") {
    static constexpr fg::network<fg::input<1>, fg::dense<2>> lines{
        fg::inputs_by_units({{0.01, 0.1}}, {0.4, 0})};
    static constexpr fg::dataset<double, 2, 1, 1> ends{{{{0}, {0}}, {{10}, {0}}}};
    static constexpr auto small = fg::quantize<lines, ends>();
    STATIC_REQUIRE(fg::integer_only<small>().classify({4}) == 0);
    STATIC_REQUIRE(fg::integer_only<small>().classify({5}) == 1);
}

TEST_CASE("a single output means the second class above one half") {
    static constexpr fg::network<fg::input<1>, fg::dense<1>> tenth{fg::inputs_by_units({{0.1}}, {0.02})};
    static constexpr fg::dataset<double, 2, 1, 1> ends{{{{0}, {0}}, {{10}, {0}}}};
    static constexpr auto small = fg::quantize<tenth, ends>();
    STATIC_REQUIRE(fg::integer_only<small>().classify({4}) == 0);
    STATIC_REQUIRE(fg::integer_only<small>().classify({5}) == 1);
}

TEST_CASE("at run time a scale that does not fit is a fault with its column") {
    CHECK(fg::integer_only(quantized, {.outputs = 10'000}) == sensor);
    CHECK(fg::integer_only(quantized, {.outputs = 0}).problem == fg::scaling_problem::bad_scale);
    CHECK(fg::integer_only(quantized, {.outputs = 1e9}).problem == fg::scaling_problem::output_too_large);
    const auto doubled = fg::integer_only(quantized, {.inputs = 2});
    CHECK(doubled.problem == fg::scaling_problem::input_too_large);
    CHECK(doubled.column == 2);
}
