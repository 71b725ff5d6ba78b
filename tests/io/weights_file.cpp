#include "version1.hpp"

#include <catch.hpp>
#include <foregone/io/load.hpp>
#include <foregone/io/save.hpp>
#include <version1_fgw.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <string>
#include <vector>

using fg::load_problem;

namespace {

const std::string version1(version1_fgw, sizeof version1_fgw - 1);

static_assert(fg::load<version1_net, version1_fgw>() == version1_model);
static_assert(fg::saved_size<version1_net> == sizeof version1_fgw - 1);

// Large enough for several slices of saving and of checking.
using wide = fg::basic_network<double, fg::input<90>, fg::dense<100, fg::relu6>>;
constexpr wide wide_model = wide::random();
constexpr auto wide_file = fg::save<wide_model>();
static_assert(fg::load<decltype(wide_model), wide_file>() == wide_model);

constexpr fg::refused earlier_error;
static_assert(fg::any_refused<decltype(fg::save<earlier_error>())>);
static_assert(fg::any_refused<decltype(fg::load<wide, earlier_error>())>);

template <class Model>
fg::load_status refusal_of(const std::string& file) {
    const Model before = Model::random();
    Model model = before;
    const std::vector<char> exact(file.begin(), file.end());
    const fg::load_status status = fg::load(model, exact);
    REQUIRE(model == before);
    return status;
}

} // namespace

TEST_CASE("version 1 is read and written byte for byte") {
    version1_net model;
    REQUIRE(fg::load(model, version1_fgw));
    CHECK(model == version1_model);
    const auto file = fg::save(model);
    CHECK(std::string(file.data(), file.data() + file.size()) == version1);
}

TEST_CASE("slices change no byte") {
    CHECK(fg::save(wide_model) == wide_file);
    CHECK(fg::run_whole(fg::weights_format::saving<wide>{wide_model}, 1).file == wide_file);
    CHECK(fg::run_whole(fg::weights_format::decoding<wide, wide_file>{}, 100).model == wide_model);
}

TEST_CASE("any finite bits survive the round trip") {
    using net = fg::network<fg::input<40>, fg::dense<30>>;
    fg::random_source random{fg::seed{7}};
    net saved;
    net loaded;
    for (auto& row : saved.layer<0>().parameters.rows)
        for (float& weight : row) do
                weight = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
            while (!std::isfinite(weight));
    REQUIRE(fg::load(loaded, fg::save(saved)));
    for (std::size_t r = 0; r <= 40; ++r)
        for (std::size_t c = 0; c < 30; ++c)
            REQUIRE(std::bit_cast<std::uint32_t>(loaded.layer<0>().parameters(r, c)) ==
                    std::bit_cast<std::uint32_t>(saved.layer<0>().parameters(r, c)));
}

TEST_CASE("weights that are not finite are not saved") {
    for (const float bad : {NAN, -INFINITY}) {
        version1_net model = version1_model;
        model.layer<2>().parameters(0, 0) = bad;
        const auto file = fg::save(model);
        CHECK((!file && file.size() == 0));
        CHECK(file.status == fg::save_status{fg::save_problem::not_finite, 2});
    }
}

TEST_CASE("every truncation and every flipped bit is refused") {
    for (std::size_t size = 0; size < version1.size(); ++size)
        REQUIRE(refusal_of<version1_net>(version1.substr(0, size)).problem == load_problem::truncated);
    for (std::size_t at = 0; at < 8 * version1.size(); ++at) {
        std::string damaged = version1;
        damaged[at / 8] = static_cast<char>(damaged[at / 8] ^ 1 << at % 8);
        const fg::load_status status = refusal_of<version1_net>(damaged);
        REQUIRE(!status);
        if (at / 8 < 4) REQUIRE(status.problem == load_problem::not_a_weights_file);
        if (at / 32 == 1) // the bit of 2 makes version 3 of version 1
            REQUIRE(status.problem == (at == 33 ? load_problem::corrupted : load_problem::unknown_version));
        if (at / 8 >= 12) REQUIRE(status.problem == load_problem::corrupted);
    }
    CHECK(refusal_of<version1_net>(version1 + version1).problem == load_problem::trailing_bytes);
    CHECK(refusal_of<version1_net>(version1 + "\n").problem == load_problem::trailing_bytes);
}

TEST_CASE("a sound frame around too few parameters is refused") {
    for (std::size_t words = 5; words < version1.size() / 4 - 1; ++words) {
        std::string cut = version1.substr(0, 4 * words);
        cut[8] = static_cast<char>(4 * words + 4);
        cut[9] = static_cast<char>((4 * words + 4) >> 8);
        fg::crc32 crc;
        for (std::size_t i = 0; i < words; ++i) crc.add(fg::weights_format::word_at(cut, i));
        for (int i = 0; i < 4; ++i) cut += static_cast<char>(crc.value() >> 8 * i);
        REQUIRE(!refusal_of<version1_net>(cut));
    }
}

TEST_CASE("another architecture is refused, and the layer named") {
    using in = fg::input<2>;
    using hidden = fg::dense<3, fg::leaky_relu>;
    using out = fg::dense<1, fg::sigmoid>;
    const auto is = [](fg::load_status status, load_problem problem, std::size_t layer = 0) {
        return status.problem == problem && status.layer == layer;
    };
    CHECK(is(refusal_of<fg::basic_network<double, in, fg::standardise, hidden, out>>(version1),
             load_problem::other_scalar));
    CHECK(is(refusal_of<fg::network<in, hidden, out>>(version1), load_problem::other_depth));
    CHECK(is(refusal_of<fg::network<in, fg::standardise, hidden, fg::dense<2, fg::sigmoid>>>(version1),
             load_problem::other_layer_size, 2));
    CHECK(is(refusal_of<fg::network<in, fg::rescale<>, hidden, out>>(version1),
             load_problem::other_layer_kind));
    CHECK(is(
        refusal_of<fg::network<in, fg::standardise, fg::dense<3, fg::basic_leaky_relu<0.02>>, out>>(version1),
        load_problem::other_layer_kind, 1));
}
