/// Each kind of layer and activation, against the float model.

#include "../synthetic.hpp"

#include <foregone/quantize.hpp>

#include <catch.hpp>

#include <cmath>
#include <memory>

namespace fg = foregone;

namespace {

constexpr auto data = synthetic::rows<200, 4>();

template <class Model>
fg::deviation error_of(const Model& model) {
    const auto made = fg::quantize(model, data);
    REQUIRE(made);
    return fg::quantization_error(model, made, data);
}

/// A user's activation that rises and falls, and is flat at both ends.
struct bump {
    template <class T>
    static constexpr T value(T z) {
        return 1 / (1 + 4 * z * z);
    }
    template <class T>
    static constexpr T slope(T z, T a) {
        return -8 * z * a * a;
    }
};

/// A user's layer: the differences of neighbouring inputs.
template <class T, std::size_t Inputs>
struct difference_layer {
    using scalar = T;
    using activation = fg::relu;
    static constexpr std::size_t inputs = Inputs, outputs = Inputs - 1, multiply_accumulates = Inputs;

    fg::matrix<T, 1, 1> parameters{};

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) z[r][u] = x[r][u + 1] - x[r][u];
    }
    constexpr void backward(const auto&, const auto&, auto&, std::size_t) const {}
};

struct differences {
    template <class T, std::size_t Inputs>
    using layer = difference_layer<T, Inputs>;
};

} // namespace

template <class T, std::size_t Inputs>
struct fg::affine_form<difference_layer<T, Inputs>> {
    static constexpr fg::vector<double, Inputs + 1> unit(const difference_layer<T, Inputs>&, std::size_t u) {
        fg::vector<double, Inputs + 1> terms{};
        terms[u] = -1;
        terms[u + 1] = 1;
        return terms;
    }
};

TEMPLATE_TEST_CASE("every activation works in a hidden layer and in the last", "", fg::linear, fg::relu,
                   fg::leaky_relu, (fg::clip<-0.5, 0.25>), fg::elu, fg::sigmoid, fg::tanh, fg::softmax,
                   fg::log_softmax, bump) {
    using net = fg::network<fg::input<4>, fg::dense<6, TestType>, fg::dense<6, TestType>>;
    const net model = synthetic::model<net>();
    float least = 1e9F, most = -1e9F;
    for (const auto& row : data.rows)
        for (const float y : model(row.inputs)) {
            least = std::min(least, y);
            most = std::max(most, y);
        }
    CHECK(error_of(model).largest < 0.025 * static_cast<double>(most - least));
}

TEST_CASE("scaling layers stand anywhere, with any activation and any sign, in double") {
    using net =
        fg::basic_network<double, fg::input<4>, fg::rescale<fg::tanh>, fg::dense<3>, fg::standardise,
                          fg::rescale<fg::relu>, fg::rescale<>, fg::dense<3>, fg::rescale<fg::softmax>>;
    net model = synthetic::model<net>();
    model.layer<0>().scale() = {2, -1, 0, 0.5};
    model.layer<2>().offset() = {0.1, -0.2, 0};
    model.layer<2>().scale() = {-1000, 0.001, 1};
    model.layer<3>().offset() = {200, 0, 0.1};
    model.layer<4>().scale() = {0.001, -1000, 1};
    model.layer<6>().scale() = {1, -2, 3};
    CHECK(error_of(model).largest < 0.015);
    STATIC_REQUIRE(decltype(fg::quantize(model, data).core)::depth == 5);

    CHECK(error_of(fg::network<fg::input<4>, fg::standardise>{}).largest < 0.005);
}

TEST_CASE("a user's layer joins through affine_form") {
    CHECK(error_of(synthetic::model<fg::network<fg::input<4>, differences, fg::dense<2>>>()).share_of_range <
          0.01);
}

TEST_CASE("a table spends its entries where the function is steep") {
    using net = fg::network<fg::input<4>, fg::dense<6, fg::tanh>, fg::dense<6, fg::tanh>>;
    net model = synthetic::model<net>();
    model.layer<0>().parameters(0, 0) = 150;
    const auto layer = fg::quantize(model, data).core.layer<0>();
    for (std::int32_t level = -512; level < 511; ++level)
        REQUIRE(std::abs(layer.activation(level + 1) - layer.activation(level)) <= 1);
    CHECK(layer.activation(-512) == -128);
    CHECK(layer.activation(511) == 127);
}

TEMPLATE_TEST_CASE("a table keeps a dip that lies between two samples", "", fg::gelu, fg::silu,
                   fg::hard_swish) {
    for (double high = 0.5; high < 30; high += 0.125)
        for (const double low : {-20., -127., -400., -1000.}) {
            CAPTURE(low, high);
            const auto steep = fg::detail::steep_part<float, TestType>({low, high});
            REQUIRE(steep.low < -1.5);
        }
}

TEST_CASE("integer softmax and its logarithm follow the C library's, for any spread of scores") {
    constexpr std::size_t width = 10;
    constexpr std::uint8_t input_shift = 8;
    const double nats_per_level = std::log(2.0) / 64 / (1 << input_shift);
    fg::random_source random{{3}};
    for (int trial = 0; trial < 640; ++trial) {
        std::int32_t levels[width];
        for (std::int32_t& level : levels) level = static_cast<std::int32_t>(random.bits()) >> trial % 32;
        const double top = *std::max_element(levels, levels + width);
        double logs[width], sum = 0;
        for (std::size_t u = 0; u < width; ++u) sum += std::exp(logs[u] = (levels[u] - top) * nats_per_level);

        std::int16_t log_codes[width], codes[width];
        fg::int8_log_softmax<std::int16_t>{input_shift, 0}.apply(levels, log_codes);
        fg::int8_softmax<std::int16_t>{input_shift}.apply(levels, codes);
        for (std::size_t u = 0; u < width; ++u) {
            REQUIRE(std::abs((codes[u] + 32768) / 65535.0 - std::exp(logs[u]) / sum) < 0.003);
            const double ticks = std::max((logs[u] - std::log(sum)) * 64 / std::log(2.0), -65535.0);
            REQUIRE(std::abs(log_codes[u] - 32767 - ticks) < 1.6);
        }
    }
}

TEST_CASE("the widest layer, with every weight alike, neither overflows nor loses its weights") {
    constexpr std::size_t width = fg::widest_int8_layer;
    const auto mean = std::make_unique<fg::network<fg::input<width>, fg::dense<1>>>();
    const auto ramps = std::make_unique<fg::dataset<double, 9, width, 1>>();
    for (std::size_t i = 0; i < width; ++i) {
        mean->layer<0>().parameters(i, 0) = 1.F / width;
        for (std::size_t r = 0; r < 9; ++r) ramps->rows[r].inputs[i] = static_cast<double>(r);
    }
    CHECK(fg::quantization_error(*mean, fg::quantize(*mean, *ramps), *ramps).share_of_range < 0.02);
}
