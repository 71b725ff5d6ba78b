#include "../quantize/synthetic.hpp"
#include "version3.hpp"

#include <catch.hpp>
#include <foregone/data.hpp>
#include <foregone/io.hpp>
#include <version3_fgw.hpp>

#include <algorithm>
#include <string>

using fg::dense, fg::input, fg::load_problem, fg::network, fg::relu;

namespace {

template <class Other>
load_problem problem_of_loading(const auto& file) {
    Other other;
    return fg::load(other, file).problem;
}

/// Whole, and in the smallest slices.
template <class Model>
void check_round_trip(const Model& model) {
    const auto file = fg::save(model);
    REQUIRE(file.size() == fg::saved_size<Model>);
    CHECK(fg::run_whole(fg::weights_format::saving<Model>{model}, 1).file == file);

    Model loaded;
    REQUIRE_FALSE(loaded == model);
    REQUIRE(fg::load(loaded, file));
    CHECK(loaded == model);
}

template <class Net>
void check_every_kind() {
    const Net model = synthetic::model<Net>();
    const auto quantized = fg::quantize(model, synthetic::rows<40, Net::inputs>());
    const auto in_integers = fg::integer_only(quantized, {.inputs = 100, .outputs = 1000});
    REQUIRE((quantized && in_integers));
    check_round_trip(model);
    check_round_trip<fg::int8_model_for<Net>>(quantized);
    check_round_trip(quantized.core);
    check_round_trip<fg::integer_model_for<fg::int8_model_for<Net>>>(in_integers);
}

struct memory {
    static constexpr std::size_t slot_size = 1024, block_size = 8;
    unsigned char slots[2][slot_size]{};

    [[nodiscard]] const unsigned char* read(std::size_t slot) const { return slots[slot]; }
    static bool erase(std::size_t /*slot*/) { return true; }
    bool write(std::size_t slot, std::size_t offset, const unsigned char* block) {
        std::copy_n(block, block_size, slots[slot] + offset);
        return true;
    }
};

constexpr char log_csv[] = "volts,amps,state\n3.3,0.1,OK\n3.2,2.1,overload\n";
constexpr auto data = fg::read_csv<log_csv, "state">();
using classifier = network<input<2>, dense<5, relu>, dense<2, fg::softmax>>;
constexpr fg::with_names<classifier, fg::model_names{data.input_names, fingerprint_of(data.classes)},
                         data.classes>
    named{classifier::random()};
constexpr auto quantized = fg::quantize<named, data>();
constexpr auto quantized_file = fg::save<quantized>();

} // namespace

TEST_CASE("version 3 is read and written byte for byte") {
    constexpr auto loaded = fg::load<version3_net, version3_fgw>();
    STATIC_REQUIRE(loaded.written_layer<0>().parameters(1, 2) == 1.5F);
    STATIC_REQUIRE(loaded.written_layer<0>().parameters(4, 3) == 4.75F);
    const auto file = fg::save(loaded);
    CHECK(std::string(file.data(), file.data() + file.size()) ==
          std::string(version3_fgw, sizeof version3_fgw - 1));
}

TEST_CASE("every kind of model comes back as it was") {
    check_every_kind<network<input<7>, dense<9, fg::tanh>, dense<3, fg::softmax>>>();
    check_every_kind<fg::basic_network<double, input<5>, dense<6, relu>, dense<3, fg::log_softmax>>>();
    check_every_kind<
        network<input<4, 3>, fg::max_pool<2>, dense<6>, fg::residual<dense<6>>, relu, dense<1>>>();
}

TEST_CASE("a model without parameters has a file too") {
    network<input<4>, fg::max_pool<2>> pool;
    CHECK(fg::load(pool, fg::save(pool)));
    CHECK(problem_of_loading<network<input<3>, fg::max_pool<2, fg::stride<1>>>>(fg::save(pool)) ==
          load_problem::other_layer_size);
}

TEST_CASE("the same layers with other connections are another model") {
    using both_skipped = network<input<4>, fg::residual<dense<4>, dense<4>>>;
    using second_skipped = network<input<4>, dense<4>, fg::residual<dense<4>>>;
    CHECK(problem_of_loading<second_skipped>(fg::save(both_skipped{})) == load_problem::other_connections);
    CHECK(problem_of_loading<network<input<2, 2>, dense<4>>>(fg::save(network<input<4>, dense<4>>{})) ==
          load_problem::other_connections);
}

TEST_CASE("one kind of model does not load as another") {
    using int8 = fg::int8_model_for<classifier>;
    CHECK(problem_of_loading<int8>(quantized_file) == load_problem::none);
    CHECK(problem_of_loading<classifier>(quantized_file) == load_problem::other_scalar);
    CHECK(problem_of_loading<int8::network>(quantized_file) == load_problem::other_scalar);
    CHECK(problem_of_loading<fg::integer_model_for<int8>>(quantized_file) == load_problem::other_scalar);
    CHECK(problem_of_loading<int8>(fg::save(named)) == load_problem::other_scalar);
}

TEST_CASE("the compiler saves and loads an int8 model with its names") {
    constexpr auto loaded = fg::load<fg::int8_model_for<classifier>, quantized_file>();
    STATIC_REQUIRE(loaded == quantized);
    STATIC_REQUIRE(loaded.classes[1] == "overload");
    STATIC_REQUIRE(fg::load<decltype(quantized), quantized_file>() == quantized);
}

TEST_CASE("slots hold an int8 model") {
    memory storage;
    REQUIRE(fg::save_to_slots(quantized, storage));
    fg::int8_model_for<classifier> live;
    REQUIRE(fg::load_from_slots(live, storage));
    CHECK(live == quantized);
}
