// Dead channels go, and no code changes. data/README.md says which the two files have.

#include "recorded.hpp"

#include <foregone/io.hpp>

#include <catch.hpp>
#include <tflite_test_files.hpp>

#include <type_traits>

namespace fg = foregone;

namespace {

constexpr auto pruned = fg::import_tflite<dead_channels_int8_tflite>();
constexpr auto whole = fg::import_tflite<dead_channels_int8_tflite, fg::any_weights{}>();

/// Of the network with these channels in its first two layers, its fourth, and its hidden dense one.
constexpr std::size_t products(std::size_t first, std::size_t fourth, std::size_t hidden) {
    return 16 * (2 * first + 9 * first + first * 12 + fourth * 9 * 12) + 4 * fourth * hidden + hidden * 3;
}

} // namespace

TEST_CASE("constant and unread channels are removed, but not a constant that meets other padding") {
    STATIC_REQUIRE(whole.multiply_accumulates == products(16, 12, 12));
    STATIC_REQUIRE(pruned.multiply_accumulates == products(8, 8, 8));
    CHECK(gives_recorded_codes(whole, dead_channels_int8_expected_csv));
    CHECK(gives_recorded_codes(pruned, dead_channels_int8_expected_csv));

    static constexpr auto row = first_row(pruned, dead_channels_int8_expected_csv);
    STATIC_REQUIRE(pruned.core(row.x) == row.y);
}

TEST_CASE("a run-time import prunes in the same way, and refuses a file that needs more") {
    std::remove_const_t<decltype(pruned)> model{};
    REQUIRE(fg::import_tflite(model, dead_channels_int8_tflite));
    CHECK((model == pruned));
    CHECK(fg::import_tflite(model, fewer_dead_channels_int8_tflite).problem ==
          fg::tflite_problem::other_weights);
    CHECK((model == pruned));
}

TEST_CASE("a model takes any file that needs no more than it has") {
    auto general = whole;
    REQUIRE(fg::import_tflite(general, fewer_dead_channels_int8_tflite));
    CHECK(gives_recorded_codes(general, fewer_dead_channels_int8_expected_csv));

    auto roomier = fg::import_tflite<fewer_dead_channels_int8_tflite>();
    STATIC_REQUIRE(decltype(roomier)::multiply_accumulates == products(12, 8, 8));
    CHECK(gives_recorded_codes(roomier, fewer_dead_channels_int8_expected_csv));
    REQUIRE(fg::import_tflite(roomier, dead_channels_int8_tflite));
    CHECK(gives_recorded_codes(roomier, dead_channels_int8_expected_csv));
}
