#include "../convolution.hpp"
#include "synthetic.hpp"

#include <foregone/quantize.hpp>

#include <catch.hpp>

#include <limits>

namespace fg = foregone;

namespace {

using net =
    fg::network<fg::input<8, 2>, convolution<3, fg::relu, 2>, fg::max_pool<2>, fg::dense<5, fg::softmax>,
                fg::residual<fg::dense<5, fg::tanh>>, fg::dense<3, fg::softmax>>;
constexpr auto model = synthetic::model<net>();
constexpr auto data = synthetic::rows<8, net::inputs>();
constexpr auto quantized = fg::quantize<model, data>();
constexpr auto sensor = fg::integer_only<quantized, fg::scales{.inputs = 100, .outputs = 1000}>();
constexpr auto core = quantized.core;

constexpr auto x = data.rows[3].inputs;
constexpr auto codes = quantized.encode(x);
constexpr int readings[] = {1, -20, 30, 90, 0, 7, -99, 500, 4, 4, 60, -60, 12, 0, -3, 77};
constexpr float holed[net::inputs] = {0, std::numeric_limits<float>::infinity()};

FOREGONE_PREDICT(in_stages, quantized, x);

/// Its one layer takes more steps than a slice has. Its weights are made by hand, since quantising them
/// would take longer than the test.
using wide_layer = convolution_layer<float, fg::shape<400>, 100, 1, fg::softmax>;
using wide_sums =
    fg::int8_layer<fg::kernels::int8::filter_weights<wide_layer>, fg::int8_softmax<std::int16_t>>;
constexpr auto wide = [] {
    fg::int8_network<
        fg::graph<fg::shape<400>, fg::node<fg::quantized_layer<wide_layer, wide_sums>, fg::shape<301>, 0>>>
        made;
    int weights[100];
    for (int k = 0; k < 100; ++k) weights[k] = k % 7 - 3;
    made.layer<0>().weights.set(0, weights);
    made.layer<0>().multipliers[0] = 1;
    return made;
}();
constexpr auto ramp = [] {
    fg::vector<std::int8_t, 400> all;
    for (std::size_t i = 0; i < 400; ++i) all[i] = static_cast<std::int8_t>(i * i % 101);
    return all;
}();

} // namespace

TEST_CASE("predict gives what a call gives") {
    STATIC_REQUIRE(fg::predict<quantized, x>() == quantized(x));
    STATIC_REQUIRE(in_stages == quantized(x));
    STATIC_REQUIRE(fg::predict<sensor, readings>() == sensor(readings));
    STATIC_REQUIRE(fg::predict<core, codes>() == core(codes));
    STATIC_REQUIRE(fg::math::is_nan(fg::predict<quantized, holed>()[2]));
}

TEST_CASE("a slice may end after any output") {
    const auto job = fg::inference_of(quantized, x);
    CHECK(fg::outputs_from(quantized, x, fg::run_whole(job, 1).y) == quantized(x));

    STATIC_REQUIRE(fg::slices<fg::detail::inference_job<wide, ramp>>::count() > 1);
    CHECK(fg::predict<wide, ramp>() == wide(ramp));
}

TEST_CASE("a call may use the caller's workspace") {
    decltype(quantized)::workspace room{};
    CHECK(quantized(x, room) == quantized(x));
    CHECK(sensor(readings, room) == sensor(readings));
    CHECK(sensor.classify(readings, room) == sensor.classify(readings));

    for (std::size_t i = 0; i < codes.size(); ++i) room.inputs()[i] = codes[i];
    decltype(core(codes)) y{};
    core(room, y);
    CHECK(y == core(codes));

    const fg::with_names<std::remove_const_t<decltype(sensor)>, fg::model_names{{1}}> named{sensor};
    CHECK(named(readings, room) == sensor(readings));
}
