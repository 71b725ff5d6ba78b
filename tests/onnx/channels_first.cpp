// A convolutional network from PyTorch is an ordinary one, although it takes its channels first.

#include "../quantize/synthetic.hpp"

#include <catch.hpp>
#include <foregone/foregone.hpp>

#include <cnn_ts17_onnx.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace fg = foregone;

namespace {

constexpr auto model = fg::import_onnx<cnn_ts17_onnx>();
using net = std::remove_const_t<decltype(model)>;

/// Synthetic images whose three channels have the sizes 1, 2 and 3. The targets are the first pixel of each.
auto images() {
    const auto noise = synthetic::rows<40, 192>();
    fg::dataset<float, 40, 192, 3> data{};
    for (std::size_t r = 0; r < 40; ++r) {
        for (std::size_t i = 0; i < 192; ++i) {
            const std::size_t size = 1 + i / 64;
            data.rows[r].inputs[i] = static_cast<float>(noise.rows[r].inputs[i]) * static_cast<float>(size);
        }
        for (std::size_t c = 0; c < 3; ++c) data.rows[r].targets[c] = data.rows[r].inputs[64 * c];
    }
    return data;
}

} // namespace

TEST_CASE("it has the graph that a user would write") {
    using written = fg::network<fg::input<3, 8, 8>, fg::channels_last,
                                fg::conv2d<4, 3, fg::relu, fg::padding<1, 1, 1, 1>>, fg::max_pool<2>,
                                fg::conv2d<4, 3, fg::relu>, fg::dense<3>>;
    STATIC_REQUIRE(std::is_same_v<net::graph, written::graph>);
}

TEST_CASE("it can be fine-tuned, quantised and saved") {
    const auto data = images();
    const auto result = fg::train(model, data, fg::epochs{20});
    REQUIRE(result);
    const auto& tuned = result.model;
    CHECK(fg::loss(tuned, data) < fg::loss(model, data));
    net loaded;
    CHECK(fg::load(loaded, fg::save(tuned)));
    CHECK(loaded(data.rows[0].inputs) == tuned(data.rows[0].inputs));

    const auto small = fg::quantize(loaded, data);
    REQUIRE(small);
    CHECK(fg::quantization_error(loaded, small, data).share_of_range < 0.05);
    fg::int8_model_for<net> stored;
    CHECK(fg::load(stored, fg::save(small)));
    CHECK(stored(data.rows[0].inputs) == small(data.rows[0].inputs));

    // Moving the channels costs neither flash nor memory, and each keeps a range of its own.
    using same_body = fg::int8_model_for<fg::body_of<net>>;
    STATIC_REQUIRE(stored.weight_bytes == same_body::weight_bytes);
    STATIC_REQUIRE(stored.scratch_bytes == same_body::scratch_bytes);
    STATIC_REQUIRE(decltype(stored.input_codings)::period == 3);
    CHECK(small.input_codings[2].high > 2.5F * small.input_codings[0].high);

    const auto& x = data.rows[1].inputs;
    const auto in_integers = fg::integer_only(stored, {.inputs = 10'000, .outputs = 1'000});
    fg::vector<std::int32_t, 192> readings;
    for (std::size_t i = 0; i < 192; ++i) readings[i] = static_cast<std::int32_t>(std::lround(x[i] * 10'000));
    CHECK(std::abs(static_cast<float>(in_integers(readings)[0]) / 1'000 - stored(x)[0]) < 0.01F);
}

TEST_CASE("its int8 form can be bounded") {
    const auto front = synthetic::model<fg::network<fg::input<2, 2>, fg::channels_last, fg::conv1d<1, 2>>>();
    auto data = synthetic::rows<30, 4>();
    for (auto& row : data.rows) row.inputs[2] *= 5, row.inputs[3] *= 5;
    const auto small = fg::quantize(front, data);
    const auto range = fg::bounds(small, fg::box<4>{{0, -1, 2, -4}, {0.25, -0.75, 3, -3}}, fg::budget{50});
    for (const float t : {0.0F, 0.5F, 1.0F})
        CHECK(range[0].contains(static_cast<double>(small({t / 4, -0.75F - t / 4, 2 + t, -3 - t})[0])));
    CHECK(range[0].high - range[0].low < 3);
}
