// Models from OMLT's tests, MuJoCo Playground's Go1 policy and the ACAS Xu networks, which are not part of
// this repository.

#include "recorded.hpp"

#include <catch.hpp>
#include <foregone/io/onnx.hpp>

#include <acasxu_1_1_onnx.hpp>
#include <gemm_not_transB_onnx.hpp>
#include <gemm_transB_onnx.hpp>
#include <go1_policy_onnx.hpp>
#include <keras_linear_131_relu_onnx.hpp>
#include <keras_linear_131_sigmoid_onnx.hpp>

#include <string>

namespace fg = foregone;

namespace {

std::string contents(const std::string& path) { return read_file(FOREGONE_SHARED_DIR "/" + path); }

template <const auto& File>
double error_of(const std::string& name) {
    return relative_error(fg::import_onnx<File>(), contents(name + ".expected.csv"));
}

} // namespace

TEST_CASE("OMLT's Keras and PyTorch exports match ONNX Runtime") {
    CHECK(error_of<gemm_transB_onnx>("models/omlt/gemm_transB") < 1e-5);
    CHECK(error_of<gemm_not_transB_onnx>("models/omlt/gemm_not_transB") < 1e-5);
    CHECK(error_of<keras_linear_131_relu_onnx>("models/omlt/keras_linear_131_relu") < 1e-5);
    CHECK(error_of<keras_linear_131_sigmoid_onnx>("models/omlt/keras_linear_131_sigmoid") < 1e-5);
}

TEST_CASE("the Go1 policy matches ONNX Runtime") {
    CHECK(error_of<go1_policy_onnx>("models/third_party/go1_policy") < 1e-5);
}

TEST_CASE("ACAS Xu matches ONNX Runtime, and all its networks fill one type") {
    CHECK(error_of<acasxu_1_1_onnx>("acasxu/acasxu_1_1") < 1e-5);

    using hidden = fg::dense<50, fg::relu>;
    using net = fg::network<fg::input<5>, hidden, hidden, hidden, hidden, hidden, hidden, fg::dense<5>>;
    static constexpr net first = fg::import_onnx<acasxu_1_1_onnx>();
    for (const std::string name : {"1_1", "1_7", "1_9", "2_1", "2_7", "3_3", "4_5", "5_3"}) {
        net model;
        CHECK(fg::import_onnx(model, contents("acasxu/acasxu_" + name + ".onnx")));
        CHECK((model == first) == (name == "1_1"));
    }
}
