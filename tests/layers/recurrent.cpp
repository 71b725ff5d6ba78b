#include <catch.hpp>
#include <foregone/conformance.hpp>
#include <foregone/math.hpp>
#include <foregone/quantize/predict.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace fg = foregone;
using fg::all_steps, fg::input, fg::network;

namespace {

/// Parameter number n is (7·n mod 11 − 5) / 8, as it was in PyTorch for the expected values.
template <class Layer>
constexpr auto with_known_weights = [] {
    network<input<3, 2>, Layer> model;
    int n = 0;
    for (auto& row : model.template written_layer<0>().parameters.rows)
        for (float& parameter : row) parameter = static_cast<float>(7 * n++ % 11 - 5) / 8;
    return model;
}();

constexpr fg::vector x{0.5F, -1.F, 2.F, 0.25F, -0.75F, 1.5F};

/// Synthetic sequences of noise. The target is the sign of the first sample.
std::vector<fg::example<float, 12, 1>> sequences(std::size_t count, fg::seed start) {
    std::vector<fg::example<float, 12, 1>> rows(count);
    fg::random_source random{start};
    for (auto& row : rows) {
        for (float& sample : row.inputs) sample = random.uniform(-1.F, 1.F);
        row.label = random.below(2);
        row.targets[0] = static_cast<float>(row.label);
        row.inputs[0] = row.label == 1 ? 0.5F : -0.5F;
    }
    return rows;
}

} // namespace

TEST_CASE("a GRU and an LSTM give PyTorch's outputs") {
    constexpr fg::vector of_gru{-0.0360917F, 0.4219256F, -0.0519627F, 0.1038114F, -0.2284781F, -0.1306046F};
    constexpr fg::vector of_lstm{0.0670787F, 0.0322848F, 0.1490439F, -0.1658089F, 0.2091966F, -0.0243106F};
    STATIC_REQUIRE(fg::check_near<with_known_weights<fg::gru<2, all_steps>>(x), of_gru, 5e-7>());
    STATIC_REQUIRE(fg::check_near<with_known_weights<fg::lstm<2, all_steps>>(x), of_lstm, 5e-7>());
    STATIC_REQUIRE(
        fg::check_near<with_known_weights<fg::lstm<2>>(x), fg::vector{of_lstm[4], of_lstm[5]}, 5e-7>());
}

TEST_CASE("the gates are close to tanh, and never leave its range") {
    for (int k = -20'000; k <= 20'000; ++k) {
        const float z = static_cast<float>(k) / 1000;
        const double exact = std::tanh(static_cast<double>(z));
        REQUIRE(std::abs(static_cast<double>(fg::math::gate_tanh(z)) - exact) < 6e-7);
        REQUIRE(std::abs(static_cast<double>(fg::math::gate_sigmoid(2 * z)) - (1 + exact) / 2) < 3.5e-7);
        REQUIRE(std::abs(fg::math::gate_tanh(z)) < 1);
        REQUIRE(std::abs(fg::fixed_point_gates::tanh(k * 32) / 32768.0 - std::tanh(k / 1024.0)) < 5e-4);
    }
    constexpr float largest = std::numeric_limits<float>::max(), at_the_end = fg::math::gate_tanh(largest);
    CHECK(fg::math::gate_tanh(fg::kernels::opaque(largest)) == at_the_end);
    CHECK(std::isnan(fg::math::gate_tanh(NAN)));
}

TEST_CASE("stacked layers conform") {
    using suite = fg::conformance<input<4, 2>, fg::gru<3, all_steps>, fg::lstm<2>>;
    for (const auto check : {suite::gradients, suite::same_bits, suite::save_and_load, suite::int8}) {
        const fg::conformance_status status = check();
        INFO(status.message() << ": " << status.measured << " against " << status.expected);
        CHECK(bool(status));
    }
}

TEST_CASE("a gradient reaches the state that a layer is given, and comes from its last c") {
    using sequence = fg::sequence<fg::slice<0, 6>, fg::reshape<3, 2>>;
    using join = fg::recurrent<fg::lstm_cell, 2, fg::all_steps_and_cell>;
    CHECK(bool(fg::conformance<input<10>, fg::branches<join, sequence, fg::slice<6, 10>>>::gradients()));
}

TEST_CASE("the compiler scores a window that is nearly as long as a row may be") {
    using net = network<input<256, 3>, fg::lstm<16>, fg::dense<1>>;
    static_assert(fg::forward_cost<net> > fg::most_steps_for_a_row * 9 / 10);
    static constexpr net model = net::random(fg::seed{1});
    static constexpr fg::dataset<float, 1, net::inputs, 1> data{{{{}, {1}}}};
    constexpr auto error = fg::rmse<model, data>();
    CHECK(error == fg::rmse(model, data));
}

TEST_CASE("it learns to remember, and still does in int8, a step at a time") {
    const auto rows = sequences(96, fg::seed{1}), others = sequences(100, fg::seed{2});
    const fg::data_view data{rows.data(), rows.size()}, unseen{others.data(), others.size()};
    const auto result = fg::train<network<input<12, 1>, fg::gru<4>, fg::dense<1, fg::sigmoid>>>(
        data, fg::epochs{60}, fg::adam{0.03});
    REQUIRE(result);
    const auto quantized = fg::quantize(result.model, data);
    REQUIRE(quantized);
    CHECK(fg::accuracy(result.model, unseen) >= 0.98);
    CHECK(fg::accuracy(quantized, unseen) >= 0.98);

    decltype(quantized)::state memory;
    fg::vector<float, 1> last{};
    for (const float sample : others[0].inputs) last = quantized.step(memory, {sample});
    CHECK(last == quantized(others[0].inputs));

    // With the least budget, each slice of `predict` takes one position.
    const auto& x = others[0].inputs;
    CHECK(fg::run_whole(fg::inference_of(result.model, x), 1).y == result.model(x));
    CHECK(fg::outputs_from(quantized, x, fg::run_whole(fg::inference_of(quantized, x), 1).y) == last);
}
