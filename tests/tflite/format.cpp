// Files that are damaged, or do not fit.

#include "any_file.hpp"

#include <catch.hpp>

#include <tflite_test_files.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fg = foregone;

namespace {

template <std::size_t Size>
std::vector<char> bytes_of(const char (&embedded)[Size]) {
    return {embedded, embedded + Size - 1};
}

/// The bytes end where their allocation does, so that a sanitizer sees any read beyond them.
bool imports(const std::vector<char>& file) { return any_file::import_tflite({file.data(), file.size()}); }

fg::tflite_status status_of(std::string_view file) {
    decltype(fg::import_tflite<keras_dense_int8_tflite>()) model{};
    return fg::import_tflite(model, file);
}

} // namespace

TEST_CASE("a file that is cut short is refused") {
    const std::vector<char> file = bytes_of(keras_dense_int8_tflite);
    REQUIRE(imports(file));
    // A FlatBuffer ends with what was written first. Its last bytes may be padding, or fields that nobody
    // reads.
    for (auto end = file.begin(); end < file.end() - 16; ++end) REQUIRE(!imports({file.begin(), end}));
}

TEST_CASE("a change to any one byte gives a model or a problem") {
    std::vector<char> file = bytes_of(keras_dense_int8_tflite);
    std::size_t refused = 0, step = 0;
    for (char& byte : file) {
        const char before = byte;
        byte = static_cast<char>(before + 1 + static_cast<int>(step++ * 89 % 255));
        refused += imports(file) ? 0 : 1;
        byte = before;
    }
    CHECK((refused > file.size() / 10 && refused < file.size()));
}

TEST_CASE("a status names every missing operator, and where the first is") {
    const fg::tflite_status status = status_of({keras_selu_int8_tflite, sizeof keras_selu_int8_tflite});
    CHECK(status.problem == fg::tflite_problem::unsupported_operator);
    CHECK(std::string{status.op} == "GREATER, SELECT_V2");
    CHECK(status.node == 2);
}

TEST_CASE("a file with other layers is refused") {
    CHECK(status_of({keras_mish_int8_tflite, sizeof keras_mish_int8_tflite}).problem ==
          fg::tflite_problem::different_network);
    CHECK(status_of({keras_dense_float_tflite, sizeof keras_dense_float_tflite}).problem ==
          fg::tflite_problem::different_network);
}

TEST_CASE("so is a file past the limit, unread") {
    CHECK(status_of(std::string((10 << 20) + 1, 'x')).problem == fg::tflite_problem::too_large);
}
