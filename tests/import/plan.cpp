// The back end alone, on a plan that is filled by hand. No header of a file format is included.

#include <catch.hpp>
#include <foregone/io/import/compile_time.hpp>
#include <foregone/io/import/run_time.hpp>

#include <array>
#include <bit>
#include <limits>
#include <type_traits>

namespace fg = foregone;
namespace importer = fg::importer;
using importer::encoding;
using importer::operation;

namespace {

/// The bytes of some numbers, on a little-endian host.
template <class T, std::size_t Count>
constexpr auto bytes_of(std::array<T, Count> numbers) {
    return std::bit_cast<std::array<unsigned char, sizeof numbers>>(numbers);
}

// W = [1 2; 3 4] lies backwards, with a gap behind each number. The bias is in the side file, as doubles.
constexpr auto main_file = bytes_of(std::array<float, 8>{4, 0, 3, 0, 2, 0, 1, 0});
constexpr auto side_file = bytes_of(std::array<double, 2>{-20, 0.5});

/// y = [relu(2·(x·W + b)) + x, x]
template <class Byte>
struct by_hand {
    using problem_type = importer::plan_problem;

    importer::file_pair<Byte> files;

    struct state {
        importer::plan model;

        [[nodiscard]] static constexpr importer::plan_fault found() { return {}; }
    };

    [[nodiscard]] static constexpr state start() {
        constexpr importer::tensor weights{encoding::float32, 0, 24, 2, {{2, -16}, {2, -8}}};
        constexpr importer::tensor bias{encoding::float64, 1, 0, 1, {{2, 8}}};
        state read{};
        importer::plan& model = read.model;
        model.inputs = 2;
        int h = model.append({.kind = operation::product, .operand = weights, .where = {0, 7, {}, {}}});
        h = model.append({.kind = operation::shift, .from = {h}, .operand = bias, .factor = 1});
        model.append({.kind = operation::divide, .from = {h}, .operand = importer::immediate(0)}); // Unused.
        h = model.append(
            {.kind = operation::multiply, .from = {h}, .operand = importer::immediate(2), .factor = 1});
        h = model.append({.kind = operation::activate,
                          .from = {h},
                          .activation = {importer::planned_activation::clip, 0, importer::open_end}});
        h = model.append({.kind = operation::add, .from = {h, 0}});
        model.output = model.append({.kind = operation::concatenate, .from = {h, 0}});
        model.labels.assign(fg::class_list{"a", "b", "c", "d"});
        return read;
    }
    static constexpr void advance(state& /*read*/, fg::steps /*budget*/) {}
    [[nodiscard]] static constexpr bool done(const state& /*read*/) { return true; }
};

constexpr auto model = importer::imported<by_hand, true, main_file, side_file>();

using written =
    fg::network<fg::input<2>, fg::concatenate<fg::residual<fg::dense<2, fg::relu>>, fg::sequence<>>>;

} // namespace

TEST_CASE("the type, the weights and the labels come from the plan") {
    STATIC_REQUIRE(std::is_same_v<decltype(model)::graph, written::graph>);
    STATIC_REQUIRE(fg::without_names(model)({1, 10}) == fg::vector{23.0F, 95.0F, 1.0F, 10.0F});
    STATIC_REQUIRE(fg::without_names(model)({1, 1}) == fg::vector{1.0F, 14.0F, 1.0F, 1.0F});
    STATIC_REQUIRE(model.class_name(model({1, 10})) == "b");
}

TEST_CASE("round brackets give the same bits, or the place of a bad number") {
    written filled;
    REQUIRE(importer::import_into(filled,
                                  by_hand<unsigned char>{{fg::view_of(main_file), fg::view_of(side_file)}}));
    CHECK(filled.written_layer<0>() == model.written_layer<0>());

    const auto spoilt =
        bytes_of(std::array<float, 8>{4, 0, std::numeric_limits<float>::infinity(), 0, 9, 0, 9, 0});
    const auto status =
        importer::import_into(filled, by_hand<unsigned char>{{fg::view_of(spoilt), fg::view_of(side_file)}});
    CHECK(status.problem == importer::plan_problem::not_finite);
    CHECK(status.node == 7);
    CHECK(status.byte == 8);
    CHECK(filled.written_layer<0>() == model.written_layer<0>());
}

TEST_CASE("strides describe any layout of a tensor") {
    // Two filters of three channels at five positions, stored filter by filter, and read position by
    // position.
    constexpr importer::tensor kernel{encoding::float32, 0, 100, 3, {{5, 4}, {3, 20}, {2, 60}}};
    STATIC_REQUIRE(kernel.position((4 * 3 + 1) * 2 + 1) == 100 + 4 * (1 * 15 + 1 * 5 + 4));
    constexpr importer::tensor for_each_channel{encoding::float32, 0, 0, 2, {{2, 4}, {3, 0}}};
    STATIC_REQUIRE(for_each_channel.position(2) == 0);
    STATIC_REQUIRE(for_each_channel.position(3) == 4);
    STATIC_REQUIRE(for_each_channel.position(6) == 0);
}
