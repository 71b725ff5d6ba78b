// The front end on many exports. Their plans are run as they are, which needs no type for each.

#include "../import/any_file.hpp"
#include "recorded.hpp"
#include "spoiling.hpp"

#include <catch.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <random>
#include <string>

using namespace spoiling;
namespace importer = fg::importer;

namespace {

string graph(const string& name) { return read_file(GRAPHS_DIR + name + ".onnx"); }

/// The largest difference from ONNX Runtime: as a share of the largest output, or in int8 as a number of
/// codes.
double error_of(const string& name) {
    const string file = graph(name);
    const auto reader = reader_of(file);
    const auto read = fg::run_whole(reader);
    REQUIRE(read.found().problem == problem::none);
    REQUIRE(importer::group(read.model).found.problem == importer::plan_problem::none);
    const importer::ports& ports = read.model.output_ports;
    double error = 0, largest = 0;
    for (const auto& row : read_table(read_file(GRAPHS_DIR + name + ".expected.csv"))) {
        const auto first_output = row.begin() + read.model.inputs;
        const auto y = evaluation::evaluate(read.model, reader.files, {row.begin(), first_output});
        REQUIRE(static_cast<std::ptrdiff_t>(y.size()) == row.end() - first_output);
        for (int u = 0; const double given : y) {
            const double step =
                read.model.in_int8 ? static_cast<double>(ports.at[ports.holding(u)].coding.scale) : 1;
            const double wanted = first_output[u++], difference = std::abs(given - wanted) / step;
            error = std::isnan(difference) ? HUGE_VAL : std::max(error, difference);
            largest = std::max(largest, std::abs(wanted));
        }
    }
    REQUIRE(largest > 0);
    return read.model.in_int8 ? error : error / largest;
}

void check_within(double tolerance, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        INFO(name);
        CHECK(error_of(name) < tolerance);
    }
}

/// How many of a file's layers pass a test.
int count_layers(const string& file, auto test) {
    const auto read = fg::run_whole(reader_of(file));
    REQUIRE(read.found().problem == problem::none);
    const importer::layer_list list = importer::group(read.model);
    return static_cast<int>(std::count_if(list.layers, list.layers + list.depth, test));
}

int depth_of(const string& file) {
    return count_layers(file, [](const auto&) { return true; });
}

int with_activation(const string& file, importer::planned_activation::kinds kind) {
    return count_layers(file, [&](const auto& layer) { return layer.activation.kind == kind; });
}

} // namespace

TEST_CASE("convolutional networks match ONNX Runtime") {
    check_within(1e-5, {"conv1d_activity",
                        "convnext_dyn",
                        "convnext_ts11",
                        "depthwise_separable",
                        "lenet",
                        "mobilenet_v2_dyn",
                        "mobilenet_v3_ts7",
                        "nhwc",
                        "norms_dyn",
                        "pixel_shuffle_ts11",
                        "resnet",
                        "resnet_dyn",
                        "resnet_ts11",
                        "scaled_image_dyn",
                        "shufflenet_dyn",
                        "shufflenet_ts11",
                        "squeeze_excite",
                        "squeezenet_ts19",
                        "tcn",
                        "tcn_dyn",
                        "tcn_ts11",
                        "unet_dyn",
                        "unet_ts9",
                        "weight_norm_dyn",
                        "weight_norm_ts13"});
}

TEST_CASE("so do dense ones with several heads, parts of their outputs, and any function of a cell") {
    check_within(1e-5, {"actor_critic", "actor_critic_dyn", "actor_critic_ts11", "attention_pool_ts11",
                        "clamp_each_dyn", "dueling_ts11", "first_column_dyn", "functions_dyn", "gaussian_dyn",
                        "logits_dyn", "matlab_opset_6", "mlp_gelu_silu_layernorm"});
}

TEST_CASE("so do scikit-learn's linear models") {
    check_within(1e-5, {"sk_logistic", "sk_logistic2", "sk_pca", "sk_ridge2", "sk_svc2"});
}

TEST_CASE("a fixed batch is left out") {
    check_within(1e-5, {"actor_critic_batch3", "cnn_batch3", "gaussian_batch3", "kws_batch3"});
}

TEST_CASE("quantised graphs are rounded where ONNX Runtime rounds them") {
    check_within(1.01, {"cnn_qs8", "fake_quantised_ts13", "lenet_qdq", "logits_qs8", "mobilenet_v2_qs8",
                        "mobilenet_v3_qu8", "unet_qu8"});
}

TEST_CASE("what is written out gives the same layers as its operator") {
    for (const string name : {"actor_critic", "convnext", "tcn"})
        CHECK(depth_of(graph(name + "_ts11")) == depth_of(graph(name + "_dyn")));
    CHECK(with_activation(graph("mobilenet_v3_ts7"), importer::planned_activation::hard_swish) == 2);
    CHECK(with_activation(graph("nhwc"), importer::planned_activation::hard_swish) == 1);
    CHECK(depth_of(graph("nhwc")) == 7); // Neither its transpositions nor its padding is a layer.
}

TEST_CASE("a near miss of GELU is not taken for it") {
    const auto with = [](float cubed, float added) {
        return after_product(floats("a", {}, {cubed}) + floats("b", {}, {0.7978846F}) +
                             floats("c", {}, {added}) + floats("3", {}, {3}) + node("Pow", {"h", "3"}, "p") +
                             node("Mul", {"a", "p"}, "q") + node("Add", {"q", "h"}, "r") +
                             node("Mul", {"r", "b"}, "s") + node("Tanh", {"s"}, "t") +
                             node("Add", {"t", "c"}, "u") + node("Mul", {"u", "h"}, "y"));
    };
    CHECK(with_activation(with(0.044715F, 1), importer::planned_activation::gelu_tanh) == 1);
    CHECK(with_activation(with(0.0447F, 1), importer::planned_activation::gelu_tanh) == 0);
    CHECK(with_activation(with(0.044715F, 1.001F), importer::planned_activation::gelu_tanh) == 0);
}

TEST_CASE("a convolution over all of its input is a dense layer") {
    fg::network<fg::input<2>, fg::dense<1>> filled;
    CHECK(fg::import_onnx(filled, graph("dense_as_conv")));
    CHECK(filled({10, 100})[0] == 321);
}

TEST_CASE("a class is given as its scores, unless the other outputs tell it") {
    const string label = node("ArgMax", {"h"}, "label", attribute("axis", 1));
    net filled;
    CHECK(fg::import_onnx(filled, after_product(label + node("Identity", {"label"}, "y"))));
    CHECK(filled({1, 10}) == fg::vector{31.0F, 42.0F});

    CHECK(depth_of(after_product(label + output("label") + node("Softmax", {"h"}, "y"))) == 1);
    fg::network<fg::input<2>, fg::dense<2>, fg::reading<fg::concatenation, 1, 2>> two_heads;
    CHECK(fg::import_onnx(two_heads, after_product(label + output("label") + node("Identity", {"x"}, "y"))));
    CHECK(two_heads({1, 10}) == fg::vector{31.0F, 42.0F, 1.0F, 10.0F});
}

TEST_CASE("damaged graphs are refused or give a sound model") {
    std::mt19937 random{7};
    int accepted = 0;
    for (const char* name :
         {"actor_critic_batch3", "fake_quantised_ts13", "nhwc", "shufflenet_ts11", "tcn_ts11", "unet_dyn"}) {
        const string original = graph(name);
        for (int trial = 0; trial < 100; ++trial) {
            string file = original;
            file[random() % file.size()] = static_cast<char>(trial % 2 == 0 ? random() : random() % 4);
            accepted += any_file::import(reader_of(file)) ? 1 : 0;
        }
    }
    CHECK(accepted > 60); // A changed weight is still a weight.
    CHECK(accepted < 540);
}
