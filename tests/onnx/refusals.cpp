// Files that must not be imported, through the round-bracket form. errors.cpp pins the compile errors.

#include "any_file.hpp"
#include "writer.hpp"

#include <catch.hpp>
#include <foregone/io/onnx.hpp>

#include <onnx_test_files.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace fg = foregone;
using namespace writer;
using problem = fg::onnx_problem;

namespace {

using net = fg::network<fg::input<2>, fg::dense<2>>;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// A refusal must leave the model as it was.
fg::onnx_status status_of(const string& file, const string& side = "") {
    net model = net::random();
    const fg::onnx_status status = fg::import_onnx(model, file, side);
    if (!status && model != net::random()) FAIL("a refused file changed the model");
    return status;
}

string weights() { return floats("w", {2, 2}, {1, 2, 3, 4}); }

/// A model that computes h = x·w, and then y in some way.
string after_product(const string& rest, const string& w = weights(), int type = 1) {
    return model(input("x", {1, 2}, type) + w + node("MatMul", {"x", "w"}, "h") + rest + output("y"));
}

problem problem_after(const string& rest) { return status_of(after_product(rest)).problem; }

string finish() { return node("Identity", {"h"}, "y"); }

template <std::size_t Size>
string whole(const char (&file)[Size]) {
    return {file, Size - 1};
}

} // namespace

TEST_CASE("the model that the other cases spoil is accepted, however its weights are stored") {
    const string tag = varint(4 << 3 | 5);
    const string unpacked =
        tag + raw<float>({1}) + tag + raw<float>({2}) + tag + raw<float>({3}) + tag + raw<float>({4});
    const string numbers = raw<float>({1, 2, 3, 4});
    for (const string& data : {field(9, numbers), field(4, numbers), unpacked, in_side_file("a.data", "3")}) {
        net filled;
        CHECK(
            fg::import_onnx(filled, after_product(finish(), tensor("w", {2, 2}, 1, data)), "pad" + numbers));
        CHECK(filled({1, 10}) == fg::vector{31.0F, 42.0F});
    }
}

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

TEST_CASE("the fields of a message may come in any order") {
    const string w = field(5, field(9, raw<float>({1, 2, 3, 4})) + field(1, 2) + field(8, "w") + field(2, 1) +
                                  field(1, 2));
    const string product = field(1, field(4, "MatMul") + field(1, "x") + field(2, "y") + field(1, "w"));
    std::vector<string> fields{field(1, 10), field(2, "producer"), field(8, field(2, 20) + field(1, "")),
                               field(7, output("y") + product + w + input("x", {1, 2}))};
    std::ranges::sort(fields);
    do {
        net filled;
        CHECK(fg::import_onnx(filled, fields[0] + fields[1] + fields[2] + fields[3]));
        CHECK(filled({1, 10}) == fg::vector{31.0F, 42.0F});
    } while (std::ranges::next_permutation(fields).found);
}

TEST_CASE("a file may import only ai.onnx.ml, if it uses nothing else") {
    const auto file_of = [](const string& only_node) {
        return field(1, 10) + field(7, input("x", {1, 2}) + only_node + output("y")) +
               field(8, field(1, "ai.onnx.ml") + field(2, 1));
    };
    const auto list = [](const string& name, const std::vector<float>& numbers) {
        return field(5, field(1, name) + field(7, raw(numbers)) + field(20, 6));
    };
    const string domain = field(7, "ai.onnx.ml");
    fg::network<fg::input<2>, fg::standardise> filled;
    CHECK(fg::import_onnx(filled, file_of(node("Scaler", {"x"}, "y",
                                               domain + list("offset", {1, 2}) + list("scale", {3, 4})))));
    CHECK(filled({2, 10}) == fg::vector{3.0F, 32.0F});
    CHECK(status_of(file_of(node("SVMRegressor", {"x"}, "y", domain))).problem ==
          problem::unsupported_operator);
    CHECK(status_of(file_of(node("Softmax", {"x"}, "y"))).problem == problem::truncated);
}

TEST_CASE("a tensor's length in the side file must be that of its shape") {
    const auto with_length = [](const string& length) {
        const string w = tensor("w", {2, 2}, 1, in_side_file("a", "0") + side_entry("length", length));
        return status_of(after_product(finish(), w), string(16, 0));
    };
    CHECK(with_length("16"));
    for (const char* length : {"12", "32", "-16"}) CHECK(with_length(length).problem == problem::malformed);
    CHECK(string{with_length("12").name} == "w");

    const string unused_bytes = tensor("w", {2, 2}, 1, in_side_file("a", "0")) +
                                tensor("b", {3}, 2, in_side_file("a", "16") + side_entry("length", "3"));
    CHECK(status_of(after_product(finish(), unused_bytes), string(19, 0)));
}

TEST_CASE("foreign files are named") {
    CHECK(status_of("\"length\",\"width\"\n1,2\n").problem == problem::not_onnx);
    CHECK(status_of("").problem == problem::truncated);
    CHECK(status_of(whole("\x1c\0\0\0TFL3\x14\0")).problem == problem::tflite_file);
    CHECK(status_of("PK\3\4archive/data.pkl").problem == problem::checkpoint_file);
    CHECK(status_of("\x89HDF\r\n").problem == problem::checkpoint_file);
    CHECK(status_of("<!DOCTYPE html>").problem == problem::not_onnx);
    CHECK(status_of(whole(torch_sine_onnx_data), whole(torch_sine_onnx)).problem == problem::not_onnx);
    const string pointer = "version https://git-lfs.github.com/spec/v1\n";
    CHECK(status_of(pointer).problem == problem::git_lfs_pointer);
    CHECK(status_of(whole(torch_sine_onnx), pointer).problem == problem::git_lfs_pointer);
}

TEST_CASE("a file that is cut anywhere is truncated") {
    const string file = whole(torchscript_iris_onnx);
    for (std::size_t size = 0; size < file.size(); ++size)
        if (status_of(file.substr(0, size)).problem != problem::truncated) FAIL("cut at " << size);
    CHECK(status_of(file).problem == problem::different_network);
}

TEST_CASE("the side file must be there, and be the right one") {
    const string file = whole(torch_sine_onnx);
    const string side = whole(torch_sine_onnx_data);
    CHECK(status_of(file).problem == problem::side_file_missing);
    CHECK(string{status_of(file).name} == "torch_sine.onnx.data");
    CHECK(status_of(file, side.substr(1)).problem == problem::wrong_side_file);
    CHECK(status_of(file, side + "more").problem == problem::wrong_side_file);

    const string two =
        tensor("w", {2, 2}, 1, in_side_file("a", "0")) + tensor("b", {2}, 1, in_side_file("b", "0"));
    CHECK(status_of(after_product(finish(), two), string(16, 0)).problem == problem::several_side_files);
    const string negative = tensor("w", {2, 2}, 1, in_side_file("a", "-4"));
    CHECK(status_of(after_product(finish(), negative), string(16, 0)).problem == problem::malformed);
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

TEST_CASE("a model past a limit is refused") {
    CHECK(status_of(after_product(finish()) + field(6, string(10 << 20, ' '))).problem == problem::too_large);
    CHECK(status_of(model(input("x", {1, 16'385}) + output("x"))).problem == problem::too_large);
    CHECK(status_of(model(input("x", std::vector<int>(9, 1)) + output("x"))).problem == problem::too_large);

    const auto square = [](int inputs, int units) {
        const string w = tensor("w", {inputs, units}, 1,
                                field(9, string(static_cast<std::size_t>(inputs * units) * 4, 0)));
        return status_of(model(input("x", {1, inputs}) + w + node("MatMul", {"x", "w"}, "y") + output("y")))
            .problem;
    };
    CHECK(square(1023, 1024) == problem::different_network);
    CHECK(square(1024, 1024) == problem::too_large);

    const auto repeated = [](const string& op, int times) {
        string graph = input("0", {1, 2});
        for (int i = 0; i < times; ++i) graph += node(op, {std::to_string(i)}, std::to_string(i + 1));
        return status_of(model(graph + output(std::to_string(times)))).problem;
    };
    CHECK(repeated("Tanh", 64) == problem::different_network);
    CHECK(repeated("Tanh", 65) == problem::too_large);
    CHECK(repeated("Identity", 1023) == problem::different_network);
    CHECK(repeated("Identity", 1024) == problem::too_large);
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

TEST_CASE("damaged files are refused or give a sound model") {
    std::mt19937 random{5};
    int accepted = 0;
    for (const string& original :
         {whole(sklearn_two_classes_onnx), whole(identities_opset_23_onnx), whole(fixed_batch_opset_9_onnx),
          whole(shared_signals_onnx), whole(gemm_forms_onnx)}) {
        REQUIRE(any_file::import(original, ""));
        for (int trial = 0; trial < 500; ++trial) {
            string file = original;
            const std::size_t at = random() % file.size();
            file[at] = static_cast<char>(trial % 2 == 0 ? random() : random() % 4);
            accepted += any_file::import(file, "") ? 1 : 0;
        }
    }
    CHECK(accepted > 250); // A changed weight is still a weight.
    CHECK(accepted < 2'250);
}
