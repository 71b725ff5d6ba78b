// An imported model is an ordinary one.

#include "../host/scratch.hpp"
#include "../quantize/synthetic.hpp"
#include "agreement.hpp"

#include <foregone/foregone.hpp>
#include <foregone/host.hpp>

#include <keras_digits_tflite.hpp>
#include <tflite_test_files.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace {

constexpr auto& model = imported<keras_digits_tflite>;
using net = std::remove_cvref_t<decltype(model)>;

} // namespace

TEST_CASE("an int8 model can be scored, made integer-only and reported on") {
    const auto digits = fg::host::read_csv<net>(DIGITS_CSV, "digit");
    constexpr double right_in_tflite_micro = 1787;
    CHECK(fg::accuracy(model, digits) == right_in_tflite_micro / 1797);

    const auto in_integers = fg::integer_only(model);
    REQUIRE(in_integers);
    for (std::size_t r = 0; r < 50; ++r) {
        const auto& pixels = digits.rows[r].inputs;
        REQUIRE(in_integers.classify(fg::cast<std::int32_t>(pixels)) == fg::argmax(model(pixels)));
    }

    const scratch_folder folder{"tflite"};
    fg::host::write_report(model, digits, "report.html");
    const std::string page = fg::host::read_file("report.html");
    for (const char* name : {"convolution", "max_pool", "softmax", "Scored on"})
        CHECK(page.find(name) != page.npos);
}

TEST_CASE("it is saved and loaded by the compiler, and refused for other layers") {
    static constexpr auto file = fg::save<model>();
    STATIC_REQUIRE(fg::load<net, file>() == model);
    auto other = imported<keras_dense_int8_tflite>;
    CHECK(!fg::load(other, file));
    CHECK((other == imported<keras_dense_int8_tflite>));
}

TEST_CASE("its costs are those of its layers") {
    // 3 × 3 × 1 to 8 channels; 3 × 3 on each; 8 to 16; and a dense layer
    STATIC_REQUIRE(model.multiply_accumulates == 64 * (9 * 8 + 9 * 8 + 8 * 16) + 256 * 10);
    STATIC_REQUIRE(model.weight_bytes == sizeof model);
    STATIC_REQUIRE(sizeof(net::workspace) == std::size_t{64} * (8 + 16));
}

TEST_CASE("a float model can be fine-tuned, quantised and saved") {
    constexpr auto& start = imported<keras_layer_norm_float_tflite>;
    const auto rows = synthetic::rows<40, start.inputs>();
    fg::dataset<double, 40, start.inputs, start.outputs> data{};
    for (std::size_t r = 0; r < 40; ++r) data.rows[r].inputs = rows.rows[r].inputs;
    const auto tuned = fg::train(start, data, fg::sgd{0.01}, fg::epochs{5});
    REQUIRE(tuned);
    CHECK(fg::loss(tuned.model, data) < fg::loss(start, data));

    const auto small = fg::quantize(start, data);
    REQUIRE(small);
    CHECK(fg::quantization_error(start, small, data).share_of_range < 0.05);

    std::remove_cvref_t<decltype(start)> loaded;
    CHECK(fg::load(loaded, fg::save(start)));
    CHECK((loaded == start));
}
