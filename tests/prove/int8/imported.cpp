/// Imported int8 models.

#include "../trials.hpp"

#include <foregone/io/tflite.hpp>

#include <catch.hpp>
#include <joins_int8_tflite.hpp>
#include <keras_residual_int8_tflite.hpp>
#include <windows_int8_tflite.hpp>

#include <cmath>

namespace fg = foregone;

#ifndef TRIALS
#define TRIALS 20
#endif

namespace {

/// Boxes from a few codes wide to more than all. The control is a model whose first input is off by two
/// codes.
template <class Model>
void check(const Model& model, int count = TRIALS) {
    fg::random_source random{{1}};
    Model other = model;
    other.input_codings.cells[0].zero_point += 2;
    int noticed = 0;
    for (int trial = 0; trial < count; ++trial) {
        fg::box<Model::inputs> region{};
        const double codes = trials::scale(random, -1.5, 2.5);
        for (std::size_t i = 0; i < Model::inputs; ++i) {
            const auto& coding = model.input_codings[i];
            region.low[i] = static_cast<double>(coding.decode(static_cast<int>(random.below(256)) - 128));
            region.high[i] = region.low[i] + static_cast<double>(coding.scale) *
                                                 (i == 0 ? 1 + codes : random.uniform(0.0, codes));
        }
        REQUIRE(trials::escapes(model, region, random) == 0);
        noticed += trials::escapes(model, region, random, &other) > 0;
    }
    CHECK(noticed > count / 10);
}

template <class Float, class Operation>
using lone = fg::int8_model<
    float,
    fg::int8_network<fg::graph<fg::shape<2>, fg::node<fg::tflite::layer<Float, Operation>, fg::shape<2>, 0>>>,
    1, 1>;

using pair = fg::identity_layer<float, fg::shape<2>, fg::linear>;

} // namespace

TEST_CASE("no output of an imported int8 model escapes") {
    check(fg::import_tflite<joins_int8_tflite>());
    check(fg::import_tflite<windows_int8_tflite>());
    check(fg::import_tflite<keras_residual_int8_tflite>());
}

TEMPLATE_TEST_CASE_SIG("the bounds of an imported softmax hold for every difference of codes", "",
                       ((bool Logarithm), Logarithm), false, true) {
    for (const double scale : {0.003, 0.0625, 0.11, 0.26, 3.0}) {
        lone<pair, fg::tflite::softmax<pair, Logarithm>> model{};
        model.input_codings.cells[0].scale = 1;
        static_cast<fg::affine_coding&>(model.output_codings.cells[0]) =
            Logarithm ? fg::tflite::log_probability : fg::tflite::probability;
        model.core.template layer<0>().into_q5 = fg::tflite::factor::of(scale * 0x1p26);
        for (float code = -128; code < 127; ++code) {
            const fg::interval range = trials::first_range(model, fg::box<2>{{code, 127}, {code + 1, 127}});
            for (const float x : {code, code + 1})
                REQUIRE(range.contains(static_cast<double>(model({x, 127.F})[0])));
        }
    }
}

TEST_CASE("the bounds of an operation with constants agree with running every code") {
    using scaling = fg::network<fg::input<2>, fg::prelu>::layer_type<0>;
    using rule = fg::tflite::parametric_rectifier;
    lone<scaling, fg::tflite::with_constants<scaling, rule>> model{};
    model.input_codings.cells[0].scale = model.output_codings.cells[0].scale = 1;
    auto& layer = model.core.layer<0>();
    static_cast<rule&>(layer) = rule::of({1, 9}, {0.02F, 0}, {0.8F, -30}, {-30});
    layer.constants[0] = -35;
    for (float low = -128; low < 127; low += 17) {
        fg::interval truth = fg::proving::nothing;
        for (float x = low; x <= 127; ++x)
            truth = fg::proving::hull(truth, fg::proving::between(fg::cast<double>(model({x, 0.F}))[0],
                                                                  fg::cast<double>(model({low, 0.F}))[0]));
        CHECK(trials::first_range(model, fg::box<2>{{low, 0}, {127, 0}}) == truth);
    }
    check(model);
}

TEST_CASE("the fixed-point functions of a softmax are as close as the prover takes them to be") {
    double of_exponential = 0;
    double of_logarithm = 0;
    for (std::int32_t a = 0; a < INT32_MAX - 9973; a += 9973) {
        of_exponential = std::fmax(
            of_exponential, std::fabs(fg::tflite::exponential(-a, 5) * 0x1p-31 - std::exp(-a * 0x1p-26)));
        if (a >= 1 << 19)
            of_logarithm = std::fmax(of_logarithm,
                                     std::fabs(fg::tflite::logarithm(a) * 0x1p-26 - std::log(a * 0x1p-19)));
    }
    CHECK(of_exponential < 0x1p-21);
    CHECK(of_logarithm < 0x1p-18);
}
