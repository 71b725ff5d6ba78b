// From a file to a model, through both kinds of brackets, for each kind of layer.

#include "recorded.hpp"

#include <catch.hpp>
#include <foregone/io.hpp>

#include <actor_critic_dyn_onnx.hpp>
#include <convnext_ts11_onnx.hpp>
#include <lenet_onnx.hpp>
#include <lenet_qdq_onnx.hpp>
#include <mobilenet_v3_qu8_onnx.hpp>
#include <scaled_image_dyn_onnx.hpp>
#include <sk_logistic_onnx.hpp>
#include <weight_norm_dyn_onnx.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <type_traits>

namespace fg = foregone;

namespace {

template <const auto& File>
constexpr auto model = fg::import_onnx<File>();

template <const auto& File>
using type_of = std::remove_const_t<decltype(model<File>)>;

template <const auto& File>
std::string checked_by_round_brackets(const std::string& name) {
    type_of<File> filled;
    CHECK(fg::import_onnx(filled, File).problem == fg::onnx_problem::none);
    CHECK((filled == model<File>));
    return read_file(GRAPHS_DIR + name + ".expected.csv");
}

template <const auto& File>
double error_of(const std::string& name) {
    return relative_error(model<File>, checked_by_round_brackets<File>(name));
}

template <const auto& File>
double codes_off(const std::string& name) {
    constexpr std::size_t inputs = type_of<File>::inputs;
    double most = 0;
    for (const auto& row : read_table(checked_by_round_brackets<File>(name))) {
        fg::vector<double, inputs> x;
        std::copy_n(row.begin(), inputs, x.begin());
        for (std::size_t u = 0; const float y : model<File>(x)) {
            const auto step = static_cast<double>(model<File>.output_codings[u].scale);
            most = std::max(most, std::abs(static_cast<double>(y) - row[inputs + u++]) / step);
        }
    }
    return most;
}

} // namespace

TEST_CASE("float graphs match ONNX Runtime") {
    CHECK(error_of<lenet_onnx>("lenet") < 1e-5);
    CHECK(error_of<actor_critic_dyn_onnx>("actor_critic_dyn") < 1e-5);
    CHECK(error_of<convnext_ts11_onnx>("convnext_ts11") < 1e-5);
    CHECK(error_of<scaled_image_dyn_onnx>("scaled_image_dyn") < 1e-5);
    CHECK(error_of<weight_norm_dyn_onnx>("weight_norm_dyn") < 1e-5);
}

TEST_CASE("an image is scaled after its channels are moved last, and so with a few numbers") {
    STATIC_REQUIRE(fg::only_reorders<type_of<scaled_image_dyn_onnx>>);
    STATIC_REQUIRE(sizeof model<scaled_image_dyn_onnx>.layer<1>().parameters == sizeof(float) * 2 * 3);
}

TEST_CASE("a logistic regression is one dense layer, with its classes") {
    STATIC_REQUIRE(std::is_same_v<fg::network_of<type_of<sk_logistic_onnx>>,
                                  fg::network<fg::input<4>, fg::dense<3, fg::softmax>>>);
    CHECK(error_of<sk_logistic_onnx>("sk_logistic") < 1e-5);
    CHECK(std::string{model<sk_logistic_onnx>.class_name(fg::vector{0.F, 0.F, 1.F})} == "c");
}

TEST_CASE("QuantizeLinear pairs give an int8 model, within two codes of ONNX Runtime") {
    STATIC_REQUIRE(fg::quantized_model<type_of<lenet_qdq_onnx>>);
    CHECK(codes_off<lenet_qdq_onnx>("lenet_qdq") < 2.01);
    CHECK(codes_off<mobilenet_v3_qu8_onnx>("mobilenet_v3_qu8") < 2.01);
}
