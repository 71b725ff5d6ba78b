// The importer is held to ONNX Runtime's outputs elsewhere, so what it reads back is what the file means.
#include <catch.hpp>
#include <foregone/conformance/samples.hpp>
#include <foregone/foregone.hpp>
#include <foregone/host/onnx.hpp>

#include <tuple>

namespace fg = foregone;
using fg::dense, fg::input, fg::network, fg::padding, fg::sequence;

using networks = std::tuple<
    network<input<5>, fg::standardise, dense<6, fg::leaky_relu>, fg::residual<dense<6, fg::elu>>, fg::relu6,
            fg::concatenate<dense<2, fg::gelu_tanh>, fg::hard_swish, fg::softplus>, dense<3, fg::tanh>,
            fg::rescale<>>,
    network<input<5, 4, 2>, fg::conv2d<3, fg::kernel{3, 2}, fg::gelu, fg::same_padding, fg::stride<2, 1>>,
            fg::depthwise2d<2, padding<1>, fg::multiplier<2>>, fg::max_pool<2, fg::stride<1>, padding<1, 0>>,
            fg::average_pool<2, fg::same_padding>, fg::conv2d<2, 1, fg::softmax>>,
    network<input<6, 4>, fg::layer_norm, fg::prelu,
            fg::conv1d<4, 2, fg::silu, fg::groups<2>, fg::dilation<2>, fg::causal_padding>,
            fg::multiply<sequence<>, sequence<fg::global_average_pool, dense<4, fg::hard_sigmoid>>>,
            fg::slice<1, 3>, fg::gru<4, fg::all_steps>, fg::lstm<3>, dense<2, fg::log_softmax>>>;

TEMPLATE_LIST_TEST_CASE("importing a written ONNX file gives the model back", "", networks) {
    const auto model = fg::detail::sample_model<TestType>();
    TestType back;
    CHECK(std::string(fg::import_onnx(back, fg::host::onnx_of(model)).message()) == "no problem");
    CHECK(back == model);
}

TEST_CASE("a classifier's names come back too") {
    constexpr fg::class_list classes{"low", "high"};
    using net = network<input<3>, dense<2, fg::softmax>>;
    const fg::with_names<net, fg::model_names{{}, fg::fingerprint_of(classes)}, classes> model{net::random()};
    fg::named<net, fg::class_table> back;
    REQUIRE(fg::import_onnx(back, fg::host::onnx_of(model)));
    CHECK(back.classes.size() == 2);
    CHECK(back.classes[1] == "high");
}
