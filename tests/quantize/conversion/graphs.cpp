/// Joins, maxima and shared weights, against the float model. The data is synthetic.

#include "../../convolution.hpp"
#include "../synthetic.hpp"

#include <foregone/foregone.hpp>

#include <catch.hpp>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace fg = foregone;
using fg::dense, fg::input, fg::max_pool, fg::network, fg::relu, fg::sequence;

namespace {

/// The largest error on rows that calibration has seen, as a share of the range of all outputs.
template <class Model, class Data>
double error_of(const Model& model, const Data& data) {
    const auto made = fg::quantize(model, data);
    REQUIRE(made);
    float least = 1e30F, most = -1e30F;
    for (const auto& row : data.rows)
        for (const float y : model(row.inputs)) {
            least = std::min(least, y);
            most = std::max(most, y);
        }
    return fg::quantization_error(model, made, data).largest / static_cast<double>(most - least);
}

/// Each of three channels has a scale and an offset of its own.
template <std::size_t Inputs>
auto uneven_rows() {
    auto data = synthetic::rows<100, Inputs>();
    for (auto& row : data.rows)
        for (std::size_t i = 0; i < Inputs; ++i)
            row.inputs[i] = row.inputs[i] / static_cast<double>(1 + i % 3) + static_cast<double>(i % 3) / 4;
    return data;
}

template <class Net>
constexpr auto drawn = synthetic::model<Net>();
template <std::size_t Inputs>
constexpr auto few_rows = synthetic::rows<6, Inputs>();

using skips = network<input<6>, dense<5, relu>, fg::residual<dense<7, fg::tanh>, dense<5>>, relu, dense<2>>;
using ends_in_join = network<input<6>, fg::residual<dense<6, relu>>>;
using side_by_side = network<input<6>, fg::concatenate<dense<3, relu>, sequence<>, max_pool<2>>, dense<2>>;
using flat_pool = network<input<6>, dense<8, relu>, max_pool<2>, dense<2>>;
using pooled_signal = network<input<8, 3>, convolution<3, relu, 2>, max_pool<2>, fg::tanh, convolution<2>>;
using pooled_image = network<input<4, 4, 3>, fg::standardise, max_pool<2>, dense<2>>;
using ends_in_maximum = network<input<8, 3>, convolution<2, fg::linear, 4>, max_pool<3, fg::stride<2>>>;
using only_pools = network<input<6, 3>, max_pool<2>, fg::rescale<>>;
using shared_softmax = network<input<6>, convolution<2, fg::softmax, 2>>;
using shared_log_softmax = network<input<6>, convolution<2, fg::log_softmax>>;
using shared_branches =
    network<input<6, 3>,
            fg::concatenate<fg::residual<convolution<1, relu, 3>>, convolution<1, fg::linear, 2>>,
            convolution<3>>;
using adds_itself = network<input<6>, fg::add<sequence<>, fg::rescale<>>, fg::sigmoid>;
using ends_in_earlier_signal = network<input<6>, dense<4>, dense<3>, fg::reading<fg::rescale<>, 2>>;

} // namespace

TEMPLATE_TEST_CASE("a graph stays close to its float model", "", skips, ends_in_join, side_by_side, flat_pool,
                   pooled_signal, pooled_image, ends_in_maximum, only_pools, shared_softmax,
                   shared_log_softmax, shared_branches, adds_itself, ends_in_earlier_signal) {
    const auto data = uneven_rows<TestType::inputs>();
    for (std::uint64_t seed = 1; seed <= 5; ++seed)
        CHECK(error_of(synthetic::model<TestType>(seed), data) < 0.025);
}

TEMPLATE_TEST_CASE("both kinds of brackets give a graph the same bits", "", skips, side_by_side,
                   pooled_signal, pooled_image) {
    constexpr auto& model = drawn<TestType>;
    constexpr auto& data = few_rows<TestType::inputs>;
    static constexpr auto compiled = fg::quantize<drawn<TestType>, few_rows<TestType::inputs>>();
    const auto made = fg::quantize(model, data);
    CHECK(made == compiled);
    constexpr auto foreseen = compiled(data.rows[0].inputs);
    CHECK(made(data.rows[0].inputs) == foreseen);
}

TEST_CASE("a maximum passes on the largest code of each channel") {
    const auto made = fg::quantize(network<input<2, 2, 2>, max_pool<2>>{}, synthetic::rows<9, 8>());
    CHECK(made.core({-7, -128, 5, -100, 4, -101, -128, -128}) == fg::vector<std::int8_t, 2>{5, -100});
    CHECK(made.core.template layer<0>().name == std::string_view{"max_pool"});
    CHECK(made.core.template layer<0>().settings[0] == 2);
}

TEST_CASE("scaling before a maximum may turn a column round") {
    network<input<1, 3>, fg::standardise, max_pool<1>> single;
    single.layer<0>().scale() = {-1, 2, -3};
    CHECK(error_of(single, uneven_rows<3>()) < 0.01);

    network<input<4>, fg::standardise, max_pool<2>> pairs;
    pairs.layer<0>().scale() = {-1, 2, -3, -2};
    CHECK(error_of(pairs, uneven_rows<4>()) < 0.01);
}

TEST_CASE("shared weights stay shared") {
    using net = network<input<1024>, convolution<5, relu>>;
    const auto made = fg::quantize(drawn<net>, few_rows<1024>);
    STATIC_REQUIRE(net::weight_bytes == 24);
    STATIC_REQUIRE(decltype(made.core)::weight_bytes == 12);
    STATIC_REQUIRE(decltype(made)::weight_bytes == 12 + 3 * sizeof(float) + 2 * sizeof(float));
    CHECK(made.input_codings[1000] == made.input_codings[0]);
    CHECK(error_of(drawn<net>, few_rows<1024>) < 0.01);
}

TEST_CASE("a trained graph keeps its answers, the numbers of its layers, and its answers in integers") {
    using net = network<input<8>, convolution<3, relu, 2>, max_pool<2>, dense<6, relu>,
                        fg::residual<dense<6, relu>>, dense<1>>;
    auto data = synthetic::rows<200, 8>();
    for (auto& row : data.rows) row.targets[0] = row.inputs[fg::argmax(row.inputs)];
    const auto model = fg::train<net>(data, fg::epochs{20}).model;
    CHECK(error_of(model, data) < 0.03);

    const auto made = fg::quantize(model, data);
    CHECK(made.written_layer<0>().name == std::string_view{"convolution"});
    CHECK(made.written_layer<1>().name == std::string_view{"max_pool"});
    CHECK(made.written_layer<4>().outputs == 1);

    const auto sensor = fg::integer_only(made, {.inputs = 1000, .outputs = 1000});
    const int reading = sensor({100, -200, 300, 0, 900, -50, 20, 400})[0];
    CHECK(std::abs(reading - 1000 * static_cast<double>(
                                        model({0.1F, -0.2F, 0.3F, 0, 0.9F, -0.05F, 0.02F, 0.4F})[0])) < 30);
}
