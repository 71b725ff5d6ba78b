#include "synthetic.hpp"
#include "textbook.hpp"

#include <foregone/quantize.hpp>

#include <catch.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace fg = foregone;

namespace {

using net = fg::network<fg::input<5>, fg::standardise, fg::dense<9, fg::relu>, fg::dense<6, fg::tanh>,
                        fg::dense<2>, fg::rescale<>>;
constexpr auto model = synthetic::model<net>();
constexpr auto data = synthetic::rows<900, 5>();
constexpr auto quantized = fg::quantize<model, data>();

FOREGONE_QUANTIZE(in_stages, model, data);

using data_type = std::remove_const_t<decltype(data)>;

/// The farthest that sum·multiplier + bias can get from zero, from the weights alone.
template <class Layer>
std::int64_t reach(const Layer& layer) {
    std::int64_t farthest = 0;
    for (std::size_t u = 0; u < Layer::outputs; ++u) {
        std::int64_t least = 0, most = 0;
        for (std::size_t i = 0; i < Layer::inputs; ++i) {
            const std::int64_t weight = layer.weight(i, u);
            least += std::min(-128 * weight, 127 * weight);
            most += std::max(-128 * weight, 127 * weight);
        }
        for (const std::int64_t sum : {least, most})
            farthest = std::max({farthest, std::abs(sum * layer.multipliers[u]),
                                 std::abs(sum * layer.multipliers[u] + layer.biases[u])});
    }
    return farthest;
}

} // namespace

TEST_CASE("angle and round brackets give the same model") {
    STATIC_REQUIRE(fg::slices<fg::detail::calibrating<model, data>>::count() > 1);
    STATIC_REQUIRE(fg::slices<fg::detail::converting<model, data>>::count() > 1);
    const auto made = fg::quantize(model, data);
    REQUIRE(made);
    CHECK(made == quantized);
    CHECK(made == in_stages);
    CHECK(fg::quantize(synthetic::model<net>(2), data) != quantized);
}

TEST_CASE("the error against the float model is a constant") {
    static constexpr auto fresh = synthetic::rows<50, 5>(2);
    constexpr fg::deviation error = fg::quantization_error<model, quantized, fresh>();
    STATIC_REQUIRE(error.share_of_range < 0.02);

    double largest = 0, squares = 0;
    for (const auto& row : fresh.rows)
        for (std::size_t u = 0; u < 2; ++u) {
            const double miss =
                static_cast<double>(quantized(row.inputs)[u]) - static_cast<double>(model(row.inputs)[u]);
            largest = std::max(largest, std::abs(miss));
            squares += miss * miss;
        }
    CHECK(error.largest == largest);
    CHECK(std::abs(error.rms - std::sqrt(squares / 100)) < 1e-12);
    CHECK(fg::quantization_error(model, quantized, fresh).largest == largest);

    const auto unrelated = fg::quantization_error(synthetic::model<net>(2), quantized, fresh);
    CHECK(unrelated.share_of_range > 0.3);
    CHECK(unrelated.changed_classes > 0.1);
}

TEST_CASE("a quantised model states its budgets") {
    STATIC_REQUIRE(quantized.multiply_accumulates == 5 * 9 + 9 * 6 + 6 * 2);
    STATIC_REQUIRE(quantized.weight_bytes == sizeof quantized);
    STATIC_REQUIRE(quantized.core.scratch_bytes == 9 + 6);
    STATIC_REQUIRE(quantized.scratch_bytes == 5 + 9 + 6 + 2 * 2);
    STATIC_REQUIRE(std::is_trivially_copyable_v<decltype(quantized)>);
}

TEST_CASE("a quantised model takes the inputs that a float model takes") {
    static constexpr float raw[] = {0, 1, 0, -1, 0};
    constexpr auto y = quantized({0, 1, 0, -1, 0});
    STATIC_REQUIRE(quantized(raw) == y);
    STATIC_REQUIRE(quantized(std::span{raw}) == y);
    STATIC_REQUIRE(quantized(std::array{0, 1, 0, -1, 0}) == y);
    STATIC_REQUIRE(quantized(fg::vector{0.0, 1.0, 0.0, -1.0, 0.0}) == y);
    STATIC_REQUIRE(quantized(fg::matrix<float, 2, 5>{{1, 1, 1, 1, 1}, {0, 1, 0, -1, 0}})[1] == y);
    STATIC_REQUIRE(quantized.core({1, 2, 3, 4, 5}) ==
                   quantized.core(std::array<std::int8_t, 5>{1, 2, 3, 4, 5}));
}

TEST_CASE("inputs outside the calibrated range saturate") {
    const auto& column = quantized.input_codings[0];
    for (const float x : {column.high, 1.5F, 3e38F}) CHECK(column.encode(x) == 127);
    for (const float x : {column.low, -1.5F, -3e38F}) CHECK(column.encode(x) == -128);
    STATIC_REQUIRE(quantized({3e38F, 0, 0, 0, 0}) == quantized({2, 0, 0, 0, 0}));
}

TEST_CASE("an input that is NaN or infinite makes every output NaN") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (const float broken : {nan, -nan, infinity, -infinity})
        for (std::size_t i = 0; i < 5; ++i) {
            fg::matrix<float, 2, 5> batch{};
            batch(0, i) = broken;
            const auto y = quantized(batch);
            CHECK((std::isnan(y(0, 0)) && std::isnan(y(0, 1))));
            CHECK(y[1] == quantized({0, 0, 0, 0, 0}));
        }
    STATIC_REQUIRE(fg::math::is_nan(quantized({0, nan, 0, 0, 0})[1]));
    STATIC_REQUIRE(fg::math::is_nan(quantized({0, 0, 0, 0, -infinity})[0]));
}

TEST_CASE("the documented arithmetic is what runs") {
    const textbook::network plain{quantized.core};
    for (const auto& row : data.rows) {
        const auto codes = quantized.encode(row.inputs);
        REQUIRE(quantized.decode(plain(codes)) == quantized(row.inputs));
    }
}

TEST_CASE("no weights, however lopsided, can make an accumulator overflow") {
    fg::random_source random{{5}};
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        net wild = synthetic::model<net>(trial);
        const auto stretch = [&](auto& layer) {
            for (auto& row : layer.parameters.rows)
                for (float& weight : row)
                    weight *= std::pow(10.F, random.uniform(-1.F, 1.F) * static_cast<float>(trial % 10));
        };
        stretch(wild.layer<1>());
        stretch(wild.layer<2>());
        stretch(wild.layer<3>());
        const auto made = fg::quantize(wild, synthetic::rows<3, 5>(trial));
        REQUIRE(made);
        CHECK(reach(made.core.layer<0>()) <= INT32_MAX);
        CHECK(reach(made.core.layer<1>()) <= INT32_MAX);
        CHECK(reach(made.core.layer<2>()) <= INT32_MAX);
    }
}

TEST_CASE("the overflow check refuses a unit that could overflow") {
    auto layer = quantized.core.layer<0>();
    layer.multipliers[0] = 32768;
    layer.biases[0] = 0;
    CHECK(layer.cannot_overflow(0, 511));
    CHECK_FALSE(layer.cannot_overflow(0, 512));
}

TEST_CASE("columns of very different scale, far from zero or constant keep their precision") {
    constexpr double centres[] = {1e7, 0, -3e-9, 42, 5e11}, spreads[] = {50, 1e-6, 1e-10, 0, 1e11};
    net scaled = model;
    data_type raw = data;
    for (std::size_t i = 0; i < 5; ++i) {
        scaled.layer<0>().offset()[i] = static_cast<float>(centres[i]);
        scaled.layer<0>().scale()[i] = spreads[i] > 0 ? static_cast<float>(1 / spreads[i]) : 0;
        for (auto& row : raw.rows) row.inputs[i] = centres[i] + spreads[i] * row.inputs[i];
    }
    scaled.layer<4>().scale() = {-1e6F, 1e-6F};
    scaled.layer<4>().offset() = {3e8F, 0};
    CHECK(fg::quantization_error(scaled, fg::quantize(scaled, raw), raw).share_of_range < 0.02);
}

TEST_CASE("dead units, zero weights and constant data give the float model's constants") {
    net dead = model;
    for (float& bias : dead.layer<1>().parameters.rows[5]) bias = -100;
    data_type constant = data;
    for (auto& row : constant.rows) row.inputs = data.rows[0].inputs;

    CHECK(fg::quantization_error(dead, fg::quantize(dead, data), data).largest < 2e-3);
    CHECK(fg::quantization_error(model, fg::quantize(model, constant), constant).largest < 2e-2);
    static constexpr net zero{};
    STATIC_REQUIRE(fg::quantize<zero, data>()({1, 2, 3, 4, 5}) == fg::vector{0.F, 0.F});
}

TEST_CASE("at run time a value that is not finite is a fault with its row") {
    data_type holed = data;
    holed.rows[40].inputs[2] = std::nan("");
    const auto made = fg::quantize(model, holed);
    CHECK(made.problem == fg::quantization_problem::not_finite);
    CHECK(made.row == 41);
    CHECK(std::isnan(made({0, 0, 0, 0, 0})[0]));
    CHECK(std::isinf(fg::quantization_error(model, made, data).largest));

    net broken = model;
    broken.layer<3>().parameters(0, 1) = std::nanf("");
    CHECK(fg::quantize(broken, data).problem == fg::quantization_problem::not_finite);
}
