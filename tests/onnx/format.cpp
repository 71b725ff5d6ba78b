// How a file may be stored, and how it may be damaged.

#include "../import/any_file.hpp"
#include "spoiling.hpp"

#include <catch.hpp>

#include <onnx_test_files.hpp>

#include <algorithm>
#include <cstddef>
#include <random>
#include <string>
#include <vector>

using namespace spoiling;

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

TEST_CASE("a model past a limit is refused") {
    CHECK(status_of(after_product(finish()) + field(6, string(10 << 20, ' '))).problem == problem::too_large);
    CHECK(status_of(model(input("x", {1, 1'048'577}) + output("x"))).problem == problem::too_large);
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
    CHECK(repeated("Tanh", 128) == problem::different_network);
    CHECK(repeated("Tanh", 129) == problem::too_large);
    CHECK(repeated("Identity", 2047) == problem::different_network);
    CHECK(repeated("Identity", 2048) == problem::too_large);
}

TEST_CASE("damaged files are refused or give a sound model") {
    std::mt19937 random{5};
    int accepted = 0;
    for (const string& original :
         {whole(sklearn_two_classes_onnx), whole(identities_opset_23_onnx), whole(fixed_batch_opset_9_onnx),
          whole(shared_signals_onnx), whole(gemm_forms_onnx)}) {
        REQUIRE(any_file::import(reader_of(original)));
        for (int trial = 0; trial < 500; ++trial) {
            string file = original;
            const std::size_t at = random() % file.size();
            file[at] = static_cast<char>(trial % 2 == 0 ? random() : random() % 4);
            accepted += any_file::import(reader_of(file)) ? 1 : 0;
        }
    }
    CHECK(accepted > 250); // A changed weight is still a weight.
    CHECK(accepted < 2'250);
}
