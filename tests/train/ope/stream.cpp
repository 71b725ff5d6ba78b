#include <foregone/train.hpp>
#include <foregone/train/ope/stream.hpp>

#include "../synthetic.hpp"

#include <catch.hpp>

#include <cmath>
#include <cstdio>
#include <limits>

namespace {

using net = fg::network<fg::input<2>, fg::dense<8, fg::tanh>, fg::dense<2>>;

/// A synthetic sensor with a gain that drifts, and noise.
synthetic<2, 2> readings(std::size_t count, double gain) {
    fg::random_source noise{fg::seed{8}};
    return {count, 100, 900, [&](const auto& x) {
                return fg::vector{gain * std::sqrt(x[0]) + noise.uniform(-0.2, 0.2),
                                  gain * x[0] * x[1] / 1000 + 20};
            }};
}

const auto factory = fg::train<net>(readings(200, 1)).model;

auto streamed(const synthetic<2, 2>& data, auto... inertia) {
    fg::ope_stream stream{factory, inertia...};
    for (const auto& row : data.rows)
        if (!stream.add(fg::cast<float>(row.inputs), fg::cast<float>(row.targets)))
            FAIL("a sample was refused");
    return stream;
}

} // namespace

TEST_CASE("without inertia the stream agrees with the batch solve, also after 100,000 samples in float") {
    for (const std::size_t count : {50U, 100'000U}) {
        const auto data = readings(count, 1.3);
        const auto stream = streamed(data, 0.F);
        const auto batch = fg::train(factory, data, fg::ope_prop{}).model;
        const auto model = stream.refitted();
        CHECK(fg::rmse(model, data) < fg::rmse(factory, data) / 4);

        double apart = 0;
        for (const auto& row : data.rows)
            for (std::size_t u = 0; u < 2; ++u)
                apart = std::fmax(apart,
                                  static_cast<double>(std::abs(model(row.inputs)[u] - batch(row.inputs)[u]) /
                                                      factory.layer<3>().scale()[u]));
        INFO("standard deviations apart after " << count << " samples");
        CHECK(apart < 2e-5);
        CHECK(fg::predict_with(factory, stream.solve(), {300, 400}) == model({300, 400}));
    }
}

namespace {

/// A synthetic thermistor, read by a 12-bit converter.
double celsius(double counts) {
    return 1 / (1 / 298.15 + std::log(counts / (4095 - counts)) / 3950) - 273.15;
}

/// The model after `count` samples in [low, high], beside a reference that is good to 0.1 °C.
template <class Model>
Model recalibrated(const Model& model, int count, double low, double high, const auto& truth) {
    fg::ope_stream stream{model};
    fg::random_source random{fg::seed{4}};
    for (int i = 0; i < count; ++i) {
        const double counts = random.uniform(low, high),
                     reference = truth(counts) + random.uniform(-0.1, 0.1);
        if (!stream.add({static_cast<float>(counts)}, {static_cast<float>(reference)}))
            FAIL("a sample was refused");
    }
    return stream.refitted();
}

synthetic<1, 1> whole_range(const auto& truth) {
    return {300, 400, 3700, [&](const auto& x) { return fg::vector{truth(x[0])}; }};
}

double drifted(double counts) { return celsius((counts + 80) / 0.98); }

} // namespace

TEMPLATE_TEST_CASE("samples from part of the range leave the rest about as it was, and a drift is learnt", "",
                   (fg::dense<6, fg::tanh>), (fg::dense<16, fg::relu>)) {
    const auto all = whole_range(celsius), later = whole_range(drifted);
    const auto model = fg::train<fg::network<fg::input<1>, TestType, fg::dense<1>>>(all).model;
    const double before = fg::largest_error(model, all);
    for (const int count : {20, 1000, 100'000}) {
        INFO(count << " samples");
        CHECK(fg::largest_error(recalibrated(model, count, 1950, 2150, celsius), all) < 1.25 * before);
        CHECK(fg::largest_error(recalibrated(model, count, 1600, 2500, celsius), all) < 1.25 * before);
        // The model is at its worst at the ends, and its error there cannot be told from an offset.
        CHECK(fg::largest_error(recalibrated(model, count, 400, 700, celsius), all) < 2.5 * before);
        CHECK(fg::largest_error(recalibrated(model, count, 3400, 3700, celsius), all) < 2.5 * before);

        CHECK(fg::rmse(recalibrated(model, count, 400, 3700, drifted), later) < fg::rmse(model, later) / 4);
    }
}

TEST_CASE("a model that does not know its range is restrained too") {
    const auto all = whole_range(celsius), later = whole_range(drifted);
    const auto model = fg::train<fg::network<fg::input<1>, fg::dense<6, fg::tanh>, fg::dense<1>>>(all).model;
    fg::network<fg::input<1>, fg::rescale<>, fg::dense<6, fg::tanh>, fg::dense<1>, fg::rescale<>> bare;
    bare.layer<0>().scale() = model.layer<0>().scale();
    bare.layer<0>().offset()[0] = -model.layer<0>().offset()[0] * model.layer<0>().scale()[0];
    bare.layer<1>() = model.layer<1>();
    bare.layer<2>() = model.layer<2>();
    bare.layer<3>() = model.layer<3>();
    for (const int count : {20, 100'000}) {
        CHECK(fg::largest_error(recalibrated(bare, count, 1950, 2150, celsius), all) <
              1.5 * fg::largest_error(bare, all));
        CHECK(fg::rmse(recalibrated(bare, count, 400, 3700, drifted), later) < fg::rmse(bare, later) / 4);
    }
}

TEST_CASE("what the samples do not determine stays as it was") {
    fg::ope_stream stream{factory};
    CHECK(stream.refitted() == factory);

    const auto before = factory({500, 500});
    for (int i = 0; i < 3000; ++i) REQUIRE(stream.add({500, 500}, {before[0] + 2, before[1]}));
    const auto model = stream.refitted();
    CHECK(model.layer<2>().inputs_by_units() == factory.layer<2>().inputs_by_units());
    CHECK(std::abs(model({200, 800})[0] - factory({200, 800})[0] - 2) < 1e-3F);
}

TEST_CASE("inertia is a ridge towards the old weights") {
    // From weight 1, samples on y = 3x at x = ±1 move it by Σx·(y − x) / (Σx² + inertia) = 4 / 8.
    static constexpr fg::network<fg::input<1>, fg::dense<1>> old{fg::inputs_by_units({{1}}, {0})};
    constexpr float weight = [] {
        fg::ope_stream stream{old, 6};
        return stream.add({1}, {3}) && stream.add({-1}, {-3}) ? stream.solve().parameters(0, 0) : 0;
    }();
    STATIC_REQUIRE(weight == 1.5F);
}

TEST_CASE("a broken sample is refused and leaves no trace") {
    auto stream = streamed(readings(30, 1.3));
    const auto before = stream.solve();
    CHECK_FALSE(stream.add({std::numeric_limits<float>::quiet_NaN(), 1}, {1, 1}));
    CHECK_FALSE(stream.add({1, 1}, {1, std::numeric_limits<float>::infinity()}));
    CHECK(stream.solve() == before);
    CHECK(stream.samples() == 30);
}
