// What nodes may do, and what is refused because it would change their meaning.

#include "spoiling.hpp"

#include <catch.hpp>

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
    // Broadcasting gives k·x the larger of the two ranks. Past 2, axis 1 is not the one that holds the
    // example.
    const auto softmax_after = [](const string& making) {
        fg::network<fg::input<2>, fg::rescale<fg::softmax>> filled;
        const string graph = input("x", {1, 2}) + making + node("Cast", {"i"}, "k", attribute("to", 1)) +
                             node("Mul", {"x", "k"}, "s") + node("Softmax", {"s"}, "y", attribute("axis", 1));
        return fg::import_onnx(filled, model(graph + output("y"))).problem;
    };
    const auto ones = [](const string& name, std::size_t rank, int number) {
        return tensor(name, std::vector<int>(rank, 1), 7, field(7, number));
    };
    for (const std::size_t rank : {2U, 3U}) {
        const problem expected = rank == 2 ? problem::none : problem::shape_mismatch;
        const string first = integers("first", {0});
        CHECK(softmax_after(ones("i", rank, 2)) == expected);
        CHECK(softmax_after(ones("j", rank - 1, 2) + first + node("Unsqueeze", {"j", "first"}, "i")) ==
              expected);
        CHECK(softmax_after(ones("j", rank + 1, 2) + first + node("Squeeze", {"j", "first"}, "i")) ==
              expected);
        CHECK(softmax_after(ones("j", 0, 2) + integers("s1", std::vector<std::int64_t>(rank, 1)) +
                            node("Reshape", {"j", "s1"}, "i")) == expected);
        CHECK(softmax_after(integers("list", {5, 2}) + ones("at", rank, 1) +
                            node("Gather", {"list", "at"}, "i")) == expected);
    }
    CHECK(softmax_after(ones("j", 3, 2) + node("Flatten", {"j"}, "i")) == problem::none);
    CHECK(softmax_after(ones("j", 3, 2) + node("Squeeze", {"j"}, "i")) == problem::none);
}

TEST_CASE("a matrix of integers is not taken for a list") {
    const string matrix = tensor("m", {2, 2}, 7, field(9, raw<std::int64_t>({1, 2, 3, 4}))) +
                          integers("0", {0}) + integers("1", {1});
    for (const string& part : {node("Gather", {"m", "0"}, "p"), node("Slice", {"m", "0", "1"}, "p"),
                               node("Concat", {"m", "m"}, "p", attribute("axis", -1))})
        CHECK(problem_after(matrix + part + finish()) == problem::unsupported_operands);
}

TEST_CASE("an unsupported operator is named, with its node and byte") {
    const string gelu = node("Gelu", {"h"}, "y", field(3, "line\nbreak"));
    const string file = after_product(gelu);
    const fg::onnx_status status = status_of(file);
    CHECK(status.problem == problem::unsupported_operator);
    CHECK(string{status.op} == "Gelu");
    CHECK(string{status.name} == "line?break");
    CHECK(status.node == 2);
    CHECK(status.byte == file.find(gelu));
    CHECK(string{status.message()}.starts_with("this ONNX operator is not supported"));
    CHECK(problem_after(node("Relu", {"h"}, "y", field(7, "com.example"))) == problem::unsupported_operator);
}

TEST_CASE("what would change an operator's meaning is refused") {
    const fg::onnx_status status =
        status_of(after_product(node("Relu", {"h"}, "y", attribute("threshold", 1.0F))));
    CHECK(status.problem == problem::unsupported_attribute);
    CHECK(string{status.name} == "threshold");

    const string k = floats("k", {2}, {1, 2});
    CHECK(problem_after(node("Elu", {"h"}, "y", attribute("alpha", 2))) == problem::malformed);
    CHECK(problem_after(k + node("Relu", {"h", "k"}, "y")) == problem::unsupported_operands);
    CHECK(problem_after(k + node("Div", {"k", "h"}, "y")) == problem::unsupported_operands);
    CHECK(problem_after(k + node("PRelu", {"h", "k"}, "y")) == problem::unsupported_operands);
    CHECK(problem_after(node("Cast", {"h"}, "y", attribute("to", 7))) == problem::unsupported_type);
    CHECK(problem_after(node("Add", {"h", "nowhere"}, "y")) == problem::malformed);
    CHECK(problem_after(k + node("BatchNormalization", {"h", "k", "k", "k", "k"}, "y",
                                 attribute("training_mode", 1))) == problem::training_mode);
    CHECK(problem_after(tensor("on", {}, 9, field(5, 1)) + node("Dropout", {"h", "", "on"}, "y")) ==
          problem::training_mode);
    CHECK(status_of(after_product(finish(), tensor("w", {2, 2}, 10, field(9, "halfsize")))).problem ==
          problem::unsupported_type);
    CHECK(status_of(after_product(finish(), weights(), 7)).problem == problem::unsupported_type);
    for (const int opset : {6, 29})
        CHECK(status_of(model(input("x", {2}) + output("x"), opset)).problem == problem::unsupported_opset);
}

TEST_CASE("a graph that branches in another way than by a skip connection is refused") {
    CHECK(problem_after(node("Mul", {"h", "h"}, "y")) == problem::branch);
    CHECK(problem_after(node("MatMul", {"h", "x"}, "y")) == problem::branch);
    CHECK(problem_after(node("Max", {"h", "x"}, "y")) == problem::branch);
    CHECK(problem_after(node("Relu", {"h"}, "y") + output("h")) == problem::branch);
    CHECK(problem_after(input("second", {1, 2}) + finish()) == problem::branch);
    CHECK(problem_after(node("ArgMax", {"h"}, "y")) == problem::no_scores);

    const string second_head = node("Relu", {"h"}, "a") + node("ArgMax", {"a"}, "label") + output("label");
    const fg::onnx_status status = status_of(after_product(second_head + node("Tanh", {"h"}, "y")));
    CHECK(status.problem == problem::branch);
    CHECK(string{status.op} == "Relu");
}

TEST_CASE("signals are joined only whole, and one example with itself") {
    const auto joined = [](const string& op, const std::vector<std::int64_t>& left,
                           const std::vector<std::int64_t>& right, const string& axis = "") {
        return status_of(model(input("x", {1, 4}) + integers("l", left) + integers("r", right) +
                               node("Reshape", {"x", "l"}, "a") + node("Reshape", {"x", "r"}, "b") +
                               node(op, {"a", "b"}, "y", axis) + output("y")))
            .problem;
    };
    CHECK(joined("Add", {4}, {1, 1, 4}) == problem::different_network);
    CHECK(joined("Add", {1, 4}, {4, 1}) == problem::shape_mismatch);
    CHECK(joined("Concat", {1, 2, 2}, {1, 2, 2}, attribute("axis", 1)) == problem::different_network);
    CHECK(joined("Concat", {1, 2, 2}, {1, 2, 2}, attribute("axis", 2)) == problem::shape_mismatch);
    CHECK(joined("Concat", {1, 2, 2}, {1, 1, 4}, attribute("axis", 1)) == problem::shape_mismatch);
    CHECK(joined("Concat", {1, 4}, {1, 4, 1}, attribute("axis", 1)) == problem::shape_mismatch);

    const string across = attribute("axis", 1);
    CHECK(problem_after(floats("k", {1, 2}, {1, 2}) + node("Concat", {"h", "k"}, "y", across)) ==
          problem::unsupported_operands);
    CHECK(status_of(model(input("x", {3, 2}) + weights() + node("MatMul", {"x", "w"}, "h") +
                          node("Concat", {"h", "x"}, "y", attribute("axis", 0)) + output("y")))
              .problem == problem::shape_mismatch);
    CHECK(status_of(model(input("x", {1, 8'193}) + node("Concat", {"x", "x"}, "y", across) + output("y")))
              .problem == problem::too_large);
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
    CHECK(elu("Elu", 0, "s", "e") == problem::branch);
    CHECK(elu("Tanh", 0, "e", "s") == problem::branch);
    CHECK(elu("Elu", 1, "e", "s") == problem::unsupported_operands);
    CHECK(problem_after(floats("t", {1, 1, 1}, {0}) + node("Greater", {"h", "t"}, "m") + finish()) ==
          problem::shape_mismatch);
}

TEST_CASE("shapes that mix examples or split one are refused") {
    CHECK(problem_after(node("Softmax", {"h"}, "y", attribute("axis", 0))) == problem::shape_mismatch);
    CHECK(problem_after(floats("k", {3}, {1, 2, 3}) + node("Add", {"h", "k"}, "y")) ==
          problem::shape_mismatch);
    CHECK(problem_after(floats("k", {2, 1}, {1, 2}) + node("Add", {"h", "k"}, "y")) ==
          problem::shape_mismatch);
    CHECK(problem_after(integers("s", {3}) + node("Reshape", {"h", "s"}, "y")) == problem::shape_mismatch);
    const auto on = [](const std::vector<int>& shape, const string& rest) {
        return status_of(model(input("x", shape) + weights() + rest + output("y"))).problem;
    };
    CHECK(on({1, 3}, node("MatMul", {"x", "w"}, "y")) == problem::shape_mismatch);
    CHECK(on({1, 5, 2}, node("MatMul", {"x", "w"}, "y")) == problem::shape_mismatch);
    CHECK(on({1, 2, 2}, node("Softmax", {"x"}, "y")) == problem::shape_mismatch);
    CHECK(on({2, 2}, node("Gemm", {"x", "w", "w"}, "y")) == problem::shape_mismatch);
    CHECK(on({1, 2, 2}, node("Transpose", {"x"}, "y")) == problem::unsupported_operands);
    CHECK(status_of(after_product(finish(), floats("w", {2, 2}, {1, 2, 3}))).problem == problem::malformed);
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
