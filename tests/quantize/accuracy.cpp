/// Trained models on held-out data. They are trained at run time, which gives the same bits for less.

#include "synthetic.hpp"

#include <foregone/foregone.hpp>

#include <catch.hpp>
#include <digits_csv.hpp>
#include <iris_csv.hpp>

#include <cmath>
#include <cstdio>

namespace fg = foregone;

namespace {

constexpr auto iris = fg::read_csv<iris_csv, "species">();
constexpr auto iris_parts = fg::split<iris>();
constexpr auto digits = fg::read_csv<digits_csv, "digit">();
constexpr auto digits_parts = fg::split<digits>();

/// With a multiplier of unlimited width, each unit's heaviest weight would be ±127.
template <class Layer>
int lightest_peak(const Layer& layer) {
    int lightest = 127;
    for (std::size_t u = 0; u < Layer::outputs; ++u) {
        int peak = 0;
        for (std::size_t i = 0; i < Layer::inputs; ++i) peak = std::max(peak, std::abs(layer.weight(i, u)));
        lightest = std::min(lightest, peak);
    }
    return lightest;
}

/// The same error in the scores moves a probability most where that is far from 0 and 1.
void print_by_certainty(const char* name, const auto& model, const auto& quantized, const auto& data) {
    int counts[2]{};
    float misses[2]{};
    for (const auto& row : data.rows) {
        const auto exact = model(row.inputs);
        const std::size_t top = fg::argmax(exact), unsure = exact[top] < 0.95F ? 1 : 0;
        ++counts[unsure];
        misses[unsure] = std::fmax(misses[unsure], std::fabs(quantized(row.inputs)[top] - exact[top]));
    }
    std::printf("  %s rows: %d above 95%% are off by at most %.4f, and %d others by %.4f\n", name, counts[0],
                static_cast<double>(misses[0]), counts[1], static_cast<double>(misses[1]));
    CHECK(misses[0] < 0.025F);
}

template <class Net>
void check_classifier(const char* name, const auto& train, const auto& test, std::size_t epochs) {
    const auto trained = fg::train<Net>(train, fg::epochs{epochs});
    const auto made = fg::quantize(trained.model, train);
    REQUIRE((trained && made));
    const double exact = fg::accuracy(trained.model, test), rounded = fg::accuracy(made, test);
    const fg::deviation error = fg::quantization_error(trained.model, made, test);
    std::printf("%s: float %.4f, int8 %.4f, probabilities off by at most %.4f, rms %.4f\n", name, exact,
                rounded, error.largest, error.rms);
    print_by_certainty("calibration", trained.model, made, train);
    print_by_certainty("held-out", trained.model, made, test);
    const int peak =
        std::min(lightest_peak(made.core.template layer<0>()), lightest_peak(made.core.template layer<1>()));
    std::printf("%s: every unit's heaviest weight is at least %d\n", name, peak);
    CHECK(peak >= 124);
    CHECK(exact > 0.9);
    CHECK(rounded >= exact - 0.01);
}

template <std::size_t Rows>
fg::dataset<double, Rows, 1, 1> sine_wave() {
    fg::dataset<double, Rows, 1, 1> wave{};
    for (std::size_t r = 0; r < Rows; ++r) {
        wave.rows[r].inputs[0] = 6.283185307179586 * static_cast<double>(r) / (Rows - 1);
        wave.rows[r].targets[0] = std::sin(wave.rows[r].inputs[0]);
    }
    return wave;
}

} // namespace

TEST_CASE("Iris is within one point of float") {
    check_classifier<fg::network<fg::input<4>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>>(
        "iris", iris_parts.train, iris_parts.test, 200);
}

TEST_CASE("digits are within one point of float") {
    check_classifier<fg::network<fg::input<64>, fg::dense<32, fg::relu>, fg::dense<10, fg::softmax>>>(
        "digits", digits_parts.train, digits_parts.test, 20);
}

TEST_CASE("the multipliers of a layer of 784 inputs leave its weights nearly all their bits") {
    using net = fg::network<fg::input<784>, fg::dense<30, fg::relu>, fg::dense<1>>;
    const int peak =
        lightest_peak(fg::quantize(synthetic::model<net>(), synthetic::rows<100, 784>()).core.layer<0>());
    std::printf("784 inputs: every unit's heaviest weight is at least %d\n", peak);
    CHECK(peak >= 120);
}

TEMPLATE_TEST_CASE("a sine regressor is within 2% of its range, of the float model and of the sine", "",
                   fg::relu, fg::tanh) {
    using net = fg::network<fg::input<1>, fg::dense<16, TestType>, fg::dense<16, TestType>, fg::dense<1>>;
    const auto coarse = sine_wave<256>();
    const auto fine = sine_wave<2000>();
    const auto trained = fg::train<net>(coarse, fg::epochs{1000});
    const auto made = fg::quantize(trained.model, coarse);
    const double from_float = fg::quantization_error(trained.model, made, fine).share_of_range;
    const double from_sine = fg::largest_error(made, fine) / 2;
    std::printf("sine, %s: %.4f of the range from float, %.4f from the sine (float %.4f)\n", TestType::name,
                from_float, from_sine, fg::largest_error(trained.model, fine) / 2);
    CHECK(from_float < 0.02);
    CHECK(from_sine < 0.02);
}

TEST_CASE("a classifier keeps its class names, at no cost in size, and the compiler can score it") {
    using net = fg::network<fg::input<4>, fg::dense<3, fg::softmax>>;
    static constexpr auto model = fg::train<net, iris_parts.test, fg::adam{0.1}, fg::epochs{20}>();
    static constexpr auto quantized = fg::quantize<model, iris_parts.train>();
    constexpr auto sensor = fg::integer_only<quantized, fg::scales{.inputs = 10}>();
    STATIC_REQUIRE(fg::accuracy<quantized, iris_parts.test>() > 0.8);
    STATIC_REQUIRE(quantized.class_name(quantized({5.1F, 3.5F, 1.4F, 0.2F})) == "setosa");
    STATIC_REQUIRE(sensor.classes[sensor.classify({77, 30, 61, 23})] == "virginica");
    STATIC_REQUIRE(sensor.class_name(sensor({77, 30, 61, 23})) == "virginica");
    STATIC_REQUIRE(sizeof quantized == quantized.weight_bytes);

    // It keeps the names of its inputs too.
    auto other = iris_parts.test;
    ++other.input_names.fingerprint;
    CHECK(fg::check_fit(quantized, other).problem == fg::training_problem::other_input_columns);
    CHECK(fg::quantize(model, other).problem == fg::quantization_problem::other_input_columns);
    CHECK(std::isinf(fg::quantization_error(model, quantized, other).largest));
}
