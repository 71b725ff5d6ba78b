/// Convolutions against the sum that defines them, with their geometry written out as numbers.

#include <catch.hpp>
#include <foregone/math.hpp>
#include <foregone/model.hpp>
#include <foregone/train.hpp>

#include <cmath>

namespace fg = foregone;
using fg::conv1d, fg::conv2d, fg::input, fg::kernel, fg::network, fg::stride;

namespace {

struct axis {
    int length, outputs, size, stride, dilation, before;
};

/// With weights in Keras's order: (height, width, a group's channels, filters).
template <class Net>
void check_against_definition(axis down, axis across, int channels, int filters, int groups) {
    auto model = Net::random(fg::seed{3});
    auto& parameters = model.template written_layer<0>().parameters;
    fg::random_source random{fg::seed{4}};
    for (float& bias : parameters[parameters.row_count - 1]) bias = random.uniform(-1.F, 1.F);
    fg::vector<float, Net::inputs> x;
    for (float& cell : x) cell = random.uniform(-1.F, 1.F);
    const auto y = model(x);
    REQUIRE(int{Net::outputs} == down.outputs * across.outputs * filters);

    const auto at = [](const auto& row, int index) {
        return static_cast<double>(row[static_cast<std::size_t>(index)]);
    };
    const int each = channels / groups;
    for (int u = 0; u < int{Net::outputs}; ++u) {
        const int f = u % filters, column = u / filters % across.outputs, row = u / filters / across.outputs;
        double sum = at(parameters[parameters.row_count - 1], f);
        for (int term = 0; term < down.size * across.size * each; ++term) {
            const int i = row * down.stride + term / each / across.size * down.dilation - down.before;
            const int j =
                column * across.stride + term / each % across.size * across.dilation - across.before;
            if (i >= 0 && i < down.length && j >= 0 && j < across.length)
                sum +=
                    at(parameters[static_cast<std::size_t>(term)], f) *
                    at(x, (i * across.length + j) * channels + f / (filters / groups) * each + term % each);
        }
        CHECK(std::abs(at(y, u) - sum) < 1e-5);
    }
}

constexpr axis no_height{1, 1, 1, 1, 1, 0};

/// Synthetic strokes in a 4 by 4 picture: upright ones are class 1, and level ones class 0.
constexpr auto strokes = [] {
    fg::dataset<double, 16, 16, 1> data{};
    for (std::size_t r = 0; r < data.size(); ++r) {
        const std::size_t line = r / 2 % 4, start = r / 8;
        for (std::size_t k = start; k < start + 3; ++k)
            data.rows[r].inputs[r % 2 == 1 ? 4 * k + line : 4 * line + k] = 200;
        data.rows[r].targets[0] = static_cast<double>(r % 2);
    }
    return data;
}();

} // namespace

TEST_CASE("filters are not mirrored") {
    constexpr auto difference = [] {
        network<input<4>, conv1d<1, 2>> model;
        model.written_layer<0>().parameters = {{-1}, {1}, {0.5}};
        return model;
    }();
    STATIC_REQUIRE(difference({1, 4, 9, 16}) == fg::vector{3.5F, 5.5F, 7.5F});
}

TEST_CASE("a convolution pads nothing unless told") {
    check_against_definition<network<input<9, 8, 3>, conv2d<5, kernel{4, 3}, stride<2, 1>>>>(
        {9, 3, 4, 2, 1, 0}, {8, 6, 3, 1, 1, 0}, 3, 5, 1);
}

TEST_CASE("same padding puts an odd cell at the end") {
    check_against_definition<network<input<8, 7, 2>, conv2d<9, 3, fg::same_padding, stride<2>>>>(
        {8, 4, 3, 2, 1, 0}, {7, 4, 3, 2, 1, 1}, 2, 9, 1);
}

TEST_CASE("causal padding is all in front, and 37 positions are more than one tile") {
    check_against_definition<network<input<37, 2>, conv1d<1, 8, fg::causal_padding, fg::dilation<2>>>>(
        no_height, {37, 37, 8, 1, 2, 14}, 2, 1, 1);
}

TEST_CASE("groups do not see each other") {
    check_against_definition<network<input<5, 4, 4>, conv2d<6, 2, fg::groups<2>, fg::padding<1, 0, 0, 3>>>>(
        {5, 5, 2, 1, 1, 1}, {4, 6, 2, 1, 1, 0}, 4, 6, 2);
    check_against_definition<network<input<6, 3>, fg::depthwise1d<3, fg::multiplier<2>, fg::padding<1>>>>(
        no_height, {6, 6, 3, 1, 1, 1}, 3, 6, 3);
}

TEST_CASE("a softmax is over the channels of each position") {
    constexpr network<input<2, 3>, fg::softmax> model;
    constexpr fg::vector from_pytorch{0.0065733F, 0.0178680F, 0.9755587F, 0.0049017F, 0.2676232F, 0.7274752F};
    STATIC_REQUIRE(fg::check_near<model({1, 2, 6, -4, 0, 1}), from_pytorch, 2e-7>());
    STATIC_REQUIRE(std::is_same_v<network<input<5, 1>, conv1d<3, 2, fg::softmax>>::layer_type<0>::activation,
                                  fg::at_each_position<fg::softmax, 3>>);
}

TEST_CASE("the compiler trains a tiny one, with the bits of run time") {
    using net =
        network<input<4, 4, 1>, conv2d<3, 2, fg::relu>, fg::global_max_pool, fg::dense<1, fg::sigmoid>>;
    static constexpr auto model = fg::train<net, strokes, fg::epochs{25}, fg::adam{0.05}>();
    STATIC_REQUIRE(fg::accuracy<model, strokes>() == 1);
    CHECK(fg::train<net>(strokes, fg::epochs{25}, fg::adam{0.05}).model == model);

    // One scale serves the one channel: 3 pixels in 16 are 200.
    STATIC_REQUIRE(fg::check_near<model.layer<0>().offset(), fg::vector{37.5F}, 1e-5>());
    CHECK(std::abs(1 / model.layer<0>().scale()[0] - std::sqrt(7500 - 37.5F * 37.5F)) < 1e-4F);
}
