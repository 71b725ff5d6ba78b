// Real exports: each gives the type that a user would write, and ONNX Runtime's outputs.

#include "recorded.hpp"

#include <catch.hpp>
#include <foregone/io/onnx.hpp>
#include <foregone/model.hpp>

#include <onnx_test_files.hpp>

#include <limits>
#include <string_view>
#include <type_traits>
#include <vector>

namespace fg = foregone;
using fg::dense;
using fg::input;
using fg::network;
using fg::reading;

namespace {

template <class Expected, const auto&... Files>
void check_import(const char* recorded) {
    static constexpr auto model = fg::import_onnx<Files...>();
    STATIC_REQUIRE(std::is_same_v<fg::network_of<decltype(model)>, Expected>);
    CHECK(relative_error(model, recorded) < (sizeof(typename Expected::scalar) == 4 ? 1e-5 : 1e-12));

    Expected filled;
    CHECK(fg::import_onnx(filled, Files...).problem == fg::onnx_problem::none);
    CHECK((filled == model));
}

constexpr double open_end = static_cast<double>(std::numeric_limits<float>::max());

} // namespace

TEST_CASE("PyTorch's weights come from the side file") {
    using sine = network<input<1>, dense<16, fg::relu>, dense<16, fg::relu>, dense<1>>;
    check_import<sine, torch_sine_onnx, torch_sine_onnx_data>(torch_sine_expected_csv);
}

TEST_CASE("PyTorch's activations keep their parameters, with either exporter") {
    using net = network<input<3>, fg::standardise, dense<5, fg::relu6>, dense<4, fg::leaky_relu>,
                        dense<4, fg::basic_elu<0.3>>, dense<4, fg::clip<-0.2, 0.3>>,
                        dense<4, fg::clip<-0.1, open_end>>, dense<4, fg::clip<-open_end, 0.2>>,
                        dense<2, fg::sigmoid>, fg::rescale<>>;
    check_import<net, torch_activations_onnx>(torch_activations_expected_csv);
    check_import<net, torchscript_activations_onnx>(torchscript_activations_expected_csv);
}

TEST_CASE("batch normalisation folds away, before or after an activation") {
    using net =
        network<input<6>, fg::standardise, dense<5, fg::relu>, dense<4, fg::tanh>, dense<3, fg::log_softmax>>;
    check_import<net, torch_batch_norm_onnx>(torch_batch_norm_expected_csv);
    check_import<net, torchscript_batch_norm_onnx>(torchscript_batch_norm_expected_csv);
    check_import<network<input<4>, dense<8, fg::tanh>, dense<3, fg::log_softmax>>, torchscript_iris_onnx>(
        torchscript_iris_expected_csv);
}

TEST_CASE("a file of doubles gives a network of doubles") {
    check_import<fg::basic_network<double, input<3>, dense<4, fg::tanh>, dense<1>>, torch_double_onnx>(
        torch_double_expected_csv);
    check_import<fg::basic_network<double, input<3>, fg::standardise, dense<4, fg::relu>, dense<1>>,
                 sklearn_double_onnx>(sklearn_double_expected_csv);
    check_import<
        fg::basic_network<double, input<3>, fg::standardise, dense<4, fg::relu>, dense<2, fg::softmax>>,
        sklearn_two_double_onnx>(sklearn_two_double_expected_csv);
}

TEST_CASE("unit dimensions and computed shapes leave no trace") {
    check_import<network<input<3>, dense<4, fg::relu>, dense<2, fg::softmax>>, torchscript_unit_dim_onnx>(
        torchscript_unit_dim_expected_csv);
    check_import<network<input<3>, dense<4, fg::relu>, dense<2>>, keras_tf_unit_dim_onnx>(
        keras_tf_unit_dim_expected_csv);
}

TEST_CASE("Keras gives the same layers on either back end") {
    using classifier =
        network<input<6>, fg::rescale<>, dense<5, fg::relu>, dense<4, fg::tanh>, dense<3, fg::softmax>>;
    check_import<classifier, keras_classifier_onnx>(keras_classifier_expected_csv);
    check_import<classifier, keras_tf_classifier_onnx>(keras_tf_classifier_expected_csv);

    const auto with = []<class... Front>(Front...) {
        return network<input<3>, Front..., dense<5, fg::relu6>, dense<4, fg::basic_leaky_relu<0.2>>,
                       dense<4, fg::elu>, dense<4, fg::basic_elu<0.5>>, dense<4, fg::basic_leaky_relu<0.1>>,
                       dense<4, fg::clip<0.0, 2.0>>, dense<4, fg::sigmoid>, dense<3, fg::log_softmax>>{};
    };
    check_import<decltype(with(fg::standardise{})), keras_activations_onnx>(keras_activations_expected_csv);
    check_import<decltype(with()), keras_tf_activations_onnx>(keras_tf_activations_expected_csv);
}

TEST_CASE("scikit-learn's classifiers give one probability for each class") {
    check_import<network<input<4>, fg::standardise, dense<8, fg::relu>, dense<3, fg::softmax>>,
                 sklearn_iris_onnx>(sklearn_iris_expected_csv);
    check_import<network<input<3>, fg::rescale<>, dense<4, fg::sigmoid>, dense<3, fg::softmax>>,
                 sklearn_three_classes_zipmap_onnx>(sklearn_three_classes_zipmap_expected_csv);
    check_import<network<input<3>, fg::standardise, dense<4, fg::relu>, dense<2, fg::softmax>>,
                 sklearn_two_classes_onnx>(sklearn_two_classes_expected_csv);
    check_import<network<input<3>, fg::standardise, dense<4, fg::tanh>, dense<2, fg::softmax>>,
                 sklearn_two_classes_zipmap_onnx>(sklearn_two_classes_zipmap_expected_csv);
}

TEST_CASE("a scale without an offset folds into the first layer") {
    check_import<network<input<3>, dense<4, fg::relu>, dense<2>>, sklearn_regressor_onnx>(
        sklearn_regressor_expected_csv);
}

TEST_CASE("inputs like 10,000,000 ± 50 keep their information") {
    check_import<network<input<2>, fg::standardise, dense<2>>, large_offset_onnx>(large_offset_expected_csv);
}

TEST_CASE("Gemm takes every attribute and bias shape, with the weights on either side") {
    check_import<network<input<3>, dense<4, fg::tanh>, dense<2>, dense<3>, dense<4, fg::relu>, dense<2>>,
                 gemm_forms_onnx>(gemm_forms_expected_csv);
}

TEST_CASE("a fixed batch is left out, and the old Softmax runs over all later dimensions") {
    check_import<network<input<6>, fg::standardise, fg::rescale<fg::relu>, dense<6, fg::softmax>>,
                 fixed_batch_opset_9_onnx>(fixed_batch_opset_9_expected_csv);
}

TEST_CASE("exact identities are dropped, and an offset on the outputs is kept apart") {
    check_import<network<input<3>, dense<4, fg::relu>, dense<4, fg::basic_elu<0.25>>,
                         fg::rescale<fg::basic_leaky_relu<0.3>>, dense<1>, fg::rescale<>>,
                 identities_opset_23_onnx>(identities_opset_23_expected_csv);
}

TEST_CASE("PyTorch's skip connection is the graph of a residual block") {
    using net = network<input<2>, dense<2, fg::relu>, reading<fg::addition, 1, 2>>;
    check_import<net, residual_onnx>(residual_expected_csv);

    using block = network<input<2>, fg::residual<dense<2, fg::relu>>>;
    STATIC_REQUIRE(std::is_same_v<net::graph, block::graph>);
    network<input<2>, fg::add<fg::sequence<>, dense<2, fg::relu>>> other_order;
    CHECK(fg::import_onnx(other_order, residual_onnx));
    CHECK(relative_error(other_order, residual_expected_csv) < 1e-5);
    network<input<2>, dense<2, fg::relu>, reading<fg::addition, 1, 1>> other_wires;
    CHECK(fg::import_onnx(other_wires, residual_onnx).problem == fg::onnx_problem::different_network);
}

TEST_CASE("skip connections may cross") {
    using skip = reading<fg::addition, 1, 3>;
    using net =
        network<input<3>, dense<4, fg::relu>, dense<4, fg::tanh>, dense<4>, fg::sequence<skip, fg::relu>,
                dense<4>, reading<fg::addition, 1, 4>, dense<2, fg::softmax>>;
    check_import<net, crossing_skips_onnx>(crossing_skips_expected_csv);
}

TEST_CASE("branches whose nodes alternate in the file are each folded, and then concatenated") {
    using net = network<input<3>, dense<2, fg::relu>, reading<dense<4, fg::sigmoid>, 2>,
                        reading<fg::concatenation, 2, 3>, reading<fg::concatenation, 1, 2>, dense<2>>;
    check_import<net, concatenated_onnx>(concatenated_expected_csv);
}

TEST_CASE("nothing folds or fuses across a signal that has another reader") {
    // z = dense(x), s = z − dense(relu(norm(z))), u = tanh(s)·W + s/2, y = u + u
    using net = network<input<3>, dense<4>, fg::standardise, fg::rescale<fg::relu>, dense<4>,
                        reading<fg::addition, 1, 4>, reading<fg::tanh, 1>, dense<4>,
                        reading<fg::rescale<>, 3>, reading<fg::addition, 1, 2>, reading<fg::addition, 1, 1>>;
    check_import<net, shared_signals_onnx>(shared_signals_expected_csv);
}

TEST_CASE("the bytes may come in any array or contiguous container") {
    static constexpr std::string_view file{torch_sine_onnx, sizeof torch_sine_onnx - 1};
    static constexpr std::string_view side{torch_sine_onnx_data, sizeof torch_sine_onnx_data - 1};
    constexpr auto model = fg::import_onnx<torch_sine_onnx, torch_sine_onnx_data>();
    STATIC_REQUIRE(fg::import_onnx<file, side>() == model);

    std::remove_const_t<decltype(model)> filled;
    using bytes = std::vector<unsigned char>;
    CHECK(fg::import_onnx(filled, bytes(file.begin(), file.end()), bytes(side.begin(), side.end())));
    CHECK((filled == model));
}

TEST_CASE("round brackets work in a constant expression, and into another scalar type") {
    constexpr auto model = [] {
        fg::basic_network<double, input<2>, fg::standardise, dense<2>> filled;
        return fg::import_onnx(filled, large_offset_onnx) ? filled : decltype(filled){};
    }();
    CHECK(relative_error(model, large_offset_expected_csv) < 1e-5);
}
