// What nodes may do, and what is refused because it would change their meaning.

#include "spoiling.hpp"

#include <catch.hpp>
#include <small_stack.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

using namespace spoiling;

TEST_CASE("an integer that is cast to float is a constant, but not a matrix of weights") {
    const string three = integers("i", {-3}) + node("Cast", {"i"}, "k", attribute("to", 1));
    net filled;
    CHECK(fg::import_onnx(filled, after_product(three + node("Mul", {"h", "k"}, "y"))));
    CHECK(filled({1, 10}) == fg::vector{-93.0F, -126.0F});
    const string as_matrix =
        integers("s", {1, 1}) + node("Reshape", {"k", "s"}, "m") + node("MatMul", {"x", "m"}, "y");
    CHECK(status_of(model(input("x", {1, 1}) + three + as_matrix + output("y"))).problem ==
          problem::unsupported_operands);
}

TEST_CASE("an integer that is cast to float keeps its rank, however it was made") {
    // Broadcasting gives k·x the larger of the two ranks. Past 2, axis 1 has one element, so each probability
    // is 1.
    const auto is_over_both = [](const string& making) {
        fg::network<fg::input<2>, fg::rescale<fg::softmax>> filled;
        const string graph = input("x", {1, 2}) + making + node("Cast", {"i"}, "k", attribute("to", 1)) +
                             node("Mul", {"x", "k"}, "s") + node("Softmax", {"s"}, "y", attribute("axis", 1));
        const problem found = fg::import_onnx(filled, model(graph + output("y"))).problem;
        CHECK((found == problem::none || found == problem::different_network));
        return found == problem::none;
    };
    const auto ones = [](const string& name, std::size_t rank, int number) {
        return tensor(name, std::vector<int>(rank, 1), 7, field(7, number));
    };
    for (const std::size_t rank : {2U, 3U}) {
        const string first = integers("first", {0});
        for (const string& making :
             {ones("i", rank, 2), ones("j", rank - 1, 2) + first + node("Unsqueeze", {"j", "first"}, "i"),
              ones("j", rank + 1, 2) + first + node("Squeeze", {"j", "first"}, "i"),
              ones("j", 0, 2) + integers("s1", std::vector<std::int64_t>(rank, 1)) +
                  node("Reshape", {"j", "s1"}, "i"),
              integers("list", {5, 2}) + ones("at", rank, 1) + node("Gather", {"list", "at"}, "i")})
            CHECK(is_over_both(making) == (rank == 2));
    }
    CHECK(is_over_both(ones("j", 3, 2) + node("Flatten", {"j"}, "i")));
    CHECK(is_over_both(ones("j", 3, 2) + node("Squeeze", {"j"}, "i")));
}

TEST_CASE("sizes may pass through floats, but are not divided there") {
    const string as_floats = node("Shape", {"h"}, "s") + node("Cast", {"s"}, "f", attribute("to", 1));
    const string back = node("Cast", {"g"}, "i", attribute("to", 7)) + node("Reshape", {"h", "i"}, "y");
    CHECK(problem_after(as_floats + integers("1", {1}) + integers("2", {2}) +
                        node("Slice", {"f", "1", "2"}, "g") + back) == problem::none);
    CHECK(problem_after(as_floats + node("Div", {"f", "f"}, "g") + back) == problem::unsupported_operands);
}

TEST_CASE("an unsupported operator is named, with its node and byte") {
    const string sine = node("Sin", {"h"}, "y", field(3, "line\nbreak"));
    const string file = after_product(sine);
    const fg::onnx_status status = status_of(file);
    CHECK(status.problem == problem::unsupported_operator);
    CHECK(string{status.op} == "Sin");
    CHECK(string{status.name} == "line?break");
    CHECK(status.node == 2);
    CHECK(status.byte == file.find(sine));
    CHECK(string{status.message()}.starts_with("these ONNX operators are not supported"));
    CHECK(problem_after(node("Relu", {"h"}, "y", field(7, "com.example"))) == problem::unsupported_operator);
}

TEST_CASE("every missing operator is listed once, and before any other problem") {
    const fg::onnx_status status = status_of(
        after_product(node("MatMul", {"h", "x"}, "a") + node("TopK", {"a"}, "b") + node("Relu", {"b"}, "c") +
                      node("Einsum", {"c"}, "d") + node("TopK", {"d"}, "y")));
    CHECK(status.problem == problem::unsupported_operator);
    CHECK(string{status.op} == "TopK, Einsum");
    CHECK(status.node == 3);

    const string outside_gelu = node("Erf", {"h"}, "a") + node("Relu", {"a"}, "b") + node("Sin", {"b"}, "y");
    CHECK(string{status_of(after_product(outside_gelu)).op} == "Erf, Sin");
}

TEST_CASE("what would change an operator's meaning is refused") {
    const fg::onnx_status status =
        status_of(after_product(node("Relu", {"h"}, "y", attribute("threshold", 1.0F))));
    CHECK(status.problem == problem::unsupported_attribute);
    CHECK(string{status.name} == "threshold");

    const string k = floats("k", {2}, {1, 2});
    CHECK(problem_after(node("Elu", {"h"}, "y", attribute("alpha", 2))) == problem::malformed);
    CHECK(problem_after(k + node("Relu", {"h", "k"}, "y")) == problem::unsupported_operands);
    CHECK(problem_after(k + node("Pow", {"k", "h"}, "y")) == problem::unsupported_operands);
    CHECK(problem_after(node("MatMul", {"h", "x"}, "y")) == problem::unsupported_operands);
    CHECK(problem_after(node("Cast", {"h"}, "y", attribute("to", 7))) == problem::unsupported_type);
    CHECK(problem_after(node("Add", {"h", "nowhere"}, "y")) == problem::malformed);
    CHECK(problem_after(k + node("BatchNormalization", {"h", "k", "k", "k", "k"}, "y",
                                 attribute("training_mode", 1))) == problem::training_mode);
    CHECK(problem_after(tensor("on", {}, 9, field(5, 1)) + node("Dropout", {"h", "", "on"}, "y")) ==
          problem::training_mode);
    CHECK(status_of(after_product(finish(), tensor("w", {2, 2}, 10, field(9, "halfsize")))).problem ==
          problem::unsupported_type);
    CHECK(status_of(after_product(finish(), weights(), 7)).problem == problem::unsupported_type);
    for (const int opset : {5, 29})
        CHECK(status_of(model(input("x", {2}) + output("x"), opset)).problem == problem::unsupported_opset);
}

TEST_CASE("near misses of the two branching idioms are not taken for them") {
    const auto two_classes = [](const string& activation, float one) {
        fg::network<fg::input<2>, fg::dense<2, fg::softmax>> filled;
        const string rest = floats("one", {}, {one}) + node(activation, {"h"}, "p") +
                            node("Sub", {"one", "p"}, "q") +
                            node("Concat", {"q", "p"}, "y", attribute("axis", 1));
        return fg::import_onnx(filled, after_product(rest, floats("w", {2, 1}, {1, 2}))).problem;
    };
    CHECK(two_classes("Sigmoid", 1) == problem::none);
    CHECK(two_classes("Sigmoid", 2) == problem::different_network);
    CHECK(two_classes("Tanh", 1) == problem::different_network);

    const auto elu = [](const string& activation, float threshold, const string& above, const string& below) {
        return problem_after(floats("t", {}, {threshold}) + floats("a", {}, {0.5F}) +
                             node("Greater", {"h", "t"}, "m") + node(activation, {"h"}, "e") +
                             node("Mul", {"e", "a"}, "s") + node("Where", {"m", above, below}, "y"));
    };
    CHECK(elu("Elu", 0, "e", "s") == problem::different_network);
    CHECK(elu("Elu", 0, "s", "e") == problem::unsupported_operator);
    CHECK(elu("Tanh", 0, "e", "s") == problem::unsupported_operator);
    CHECK(elu("Elu", 1, "e", "s") == problem::unsupported_operator);
}

TEST_CASE("shapes that do not fit are refused") {
    const auto mismatch = [](const string& rest) { return problem_after(rest) == problem::shape_mismatch; };
    CHECK(mismatch(floats("k", {3}, {1, 2, 3}) + node("Add", {"h", "k"}, "y")));
    CHECK(mismatch(integers("s", {3}) + node("Reshape", {"h", "s"}, "y")));
    CHECK(mismatch(floats("k", {3, 1}, {1, 2, 3}) + node("MatMul", {"h", "k"}, "y")));
    CHECK(mismatch(integers("i", {2}) + node("Gather", {"h", "i"}, "y", attribute("axis", 1))));
    CHECK(mismatch(node("Softmax", {"h"}, "y", attribute("axis", 2))));
    CHECK(mismatch(node("Transpose", {"h"}, "t") + node("Concat", {"h", "t"}, "y", attribute("axis", 1))));
    CHECK(status_of(after_product(finish(), floats("w", {2, 2}, {1, 2, 3}))).problem == problem::malformed);
}

TEST_CASE("a first axis that some operator works along is no batch") {
    const auto over = [](int axis) {
        return model(input("x", {2, 2}) + node("Softmax", {"x"}, "y", attribute("axis", axis)) + output("y"));
    };
    CHECK(inputs_of(over(1)) == 2);
    CHECK(inputs_of(over(0)) == 4);

    const auto with = [](const string& rest) {
        return inputs_of(model(input("x", {2, 2}) + rest + output("y")));
    };
    CHECK(with(floats("k", {1, 2}, {1, 2}) + node("Add", {"x", "k"}, "y")) == 2);
    CHECK(with(floats("k", {2, 1}, {1, 2}) + node("Add", {"x", "k"}, "y")) == 4);
    CHECK(with(node("Transpose", {"x"}, "y")) == 4);
    CHECK(with(node("ReduceMean", {"x"}, "y")) == 4);
    CHECK(with(node("Concat", {"x", "x"}, "y", attribute("axis", 0))) == 4);
    CHECK(with(integers("i", {1}) + node("Gather", {"x", "i"}, "y")) == 4);
    CHECK(with(input("z", {3, 2}) + node("Relu", {"z"}, "y")) == 10);
}

TEST_CASE("a window needs the size of its image") {
    const auto on = [](const std::vector<int>& shape) {
        return status_of(model(input("x", shape) + node("GlobalMaxPool", {"x"}, "y") + output("y"))).problem;
    };
    CHECK(on({0, 2, 3, 3}) == problem::different_network);
    CHECK(on({1, 2, 0, 0}) == problem::open_size);
}

TEST_CASE("a number that is not finite, or would make one, is found") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const string file = after_product(finish(), floats("w", {2, 2}, {1, 2, infinity, 4}));
    const fg::onnx_status status = status_of(file);
    CHECK(status.problem == problem::not_finite);
    CHECK(string{status.name} == "w");
    CHECK(status.byte == file.find(raw<float>({infinity})));

    CHECK(problem_after(floats("k", {2}, {1, -infinity}) + node("Add", {"h", "k"}, "y")) ==
          problem::not_finite);
    CHECK(problem_after(floats("k", {2}, {1, 0}) + node("Div", {"h", "k"}, "y")) == problem::not_finite);
    CHECK(problem_after(floats("k", {}, {3e38F}) + node("Mul", {"h", "k"}, "y")) == problem::not_finite);
    CHECK(problem_after(floats("k", {2}, {1, -1}) + floats("0", {2}, {0, 0}) +
                        node("BatchNormalization", {"h", "k", "0", "0", "k"}, "y")) == problem::not_finite);
    CHECK(problem_after(node("Elu", {"h"}, "y", attribute("alpha", infinity))) == problem::not_finite);
    CHECK(status_of(after_product(finish(), doubles("w", {2, 2}, {1, 2, 3, 1e60}), 11)).problem ==
          problem::not_finite);
}

TEST_CASE("a file with other layers does not fill the model") {
    CHECK(problem_after(node("Relu", {"h"}, "y")) == problem::different_network);
    const fg::onnx_status deeper = status_of(after_product(node("MatMul", {"h", "w"}, "y")));
    CHECK(deeper.problem == problem::different_network);
    CHECK(deeper.node == 2);

    fg::network<fg::input<2>, fg::dense<2, fg::leaky_relu>> leaky;
    CHECK(fg::import_onnx(leaky, after_product(node("LeakyRelu", {"h"}, "y"))));
    CHECK(!fg::import_onnx(leaky, after_product(node("LeakyRelu", {"h"}, "y", attribute("alpha", 0.02F)))));
}

TEST_CASE("the statistics that Keras's exporter loses are not taken for inputs") {
    const auto status_with = [](const string& variance) {
        return status_of(after_product(input(variance, {1, 2}) + node("Sqrt", {variance}, "s") +
                                       node("Div", {"h", "s"}, "y")));
    };
    const fg::onnx_status status = status_with("sequential_1/normalization_1/Sqrt/x:0");
    CHECK(status.problem == problem::lost_constant);
    CHECK(string{status.name} == "sequential_1/normalization_1/Sqrt/x:0");
    CHECK(status_with("v").problem == problem::different_network);
}

TEST_CASE("a weight of -128 is taken for -127 only where that moves no output far") {
    // With a scale of 1 for inputs and weights, each such weight moves an output by up to 255 / scale codes.
    const auto problem_of = [](const std::vector<std::int8_t>& codes, float scale) {
        const string zero = tensor("0", {}, 3, field(9, raw<std::int8_t>({0})));
        const auto rounded = [](const string& from, const string& by, const string& to) {
            return node("QuantizeLinear", {from, by, "0"}, to + "q") +
                   node("DequantizeLinear", {to + "q", by, "0"}, to);
        };
        const string file = model(input("x", {1, 3}) + zero + floats("1", {}, {1}) +
                                  floats("s", {}, {scale}) + tensor("q", {3, 1}, 3, field(9, raw(codes))) +
                                  rounded("x", "1", "r") + node("DequantizeLinear", {"q", "1", "0"}, "w") +
                                  node("MatMul", {"r", "w"}, "h") + rounded("h", "s", "y") + output("y"));
        const auto reader = reader_of(file);
        const auto read = fg::run_whole(reader);
        REQUIRE(!read.found().any());
        const fg::importer::layer_list list = fg::importer::group(read.model);
        fg::importer::int8_reader<char> layer{reader.files, list, list.layers[0], read.model.rounds_freely};
        fg::tflite::weighted_sums<fg::kernels::int8::dense_weights<3, 1>> sums;
        layer.read(sums);
        CHECK((layer.found.any() || sums.weight(0, 0) == -127));
        return layer.found.problem;
    };
    using enum fg::importer::plan_problem;
    CHECK(problem_of({-128, 5, 127}, 100) == none);
    CHECK(problem_of({-128, -128, 127}, 100) == unsupported_weights);
    CHECK(problem_of({-128, -128, 127}, 300) == none);
    CHECK(problem_of({-128, -128, -128}, 300) == unsupported_weights);
}

TEST_CASE("on a host, importing needs little stack") {
    const string file = after_product(finish());
    net filled;
    CHECK(*on_small_stack([&] { return static_cast<bool>(fg::import_onnx(filled, file)); }));
}
