#include "version1.hpp"

#include <catch.hpp>
#include <foregone/data.hpp>
#include <foregone/io.hpp>
#include <version1_fgw.hpp>
#include <version2_fgw.hpp>

#include <string>

using fg::load_problem;

namespace {

constexpr char log_csv[] = "volts,amps,state\n3.3,0.1,OK\n3.3,2.1,overload\n";
constexpr auto data = fg::read_csv<log_csv, "state">();
constexpr auto loaded = fg::load<version1_net, version2_fgw>();

const std::string version2(version2_fgw, sizeof version2_fgw - 1);

std::string text_of(const auto& file) { return {file.data(), file.data() + file.size()}; }

load_problem problem_for(fg::model_names names) {
    fg::named<version1_net> model;
    model.names = names;
    const load_problem problem = fg::load(model, version2).problem;
    REQUIRE((model == version1_model) == (problem == load_problem::none));
    return problem;
}

} // namespace

TEST_CASE("version 2 is read and written byte for byte") {
    STATIC_REQUIRE(loaded == version1_model);
    STATIC_REQUIRE((loaded.classes[0] == "OK" && loaded.classes[1] == "overload" && loaded.classes.named));
    STATIC_REQUIRE(loaded.names.inputs == data.input_names);
    STATIC_REQUIRE(fg::saved_size<decltype(loaded)> == sizeof version2_fgw - 1);
    CHECK(text_of(fg::save<loaded>()) == version2);

    fg::named<version1_net, fg::class_table> learner;
    REQUIRE(fg::load(learner, version2));
    CHECK(learner.classes[1] == "overload");
    CHECK(text_of(fg::save(learner)) == version2);
}

TEST_CASE("a file with other names is refused") {
    CHECK(problem_for(loaded.names) == load_problem::none);
    CHECK(problem_for({fg::read_csv<log_csv, "state", fg::inputs_from{"amps", "volts"}>().input_names}) ==
          load_problem::other_input_columns);
    CHECK(problem_for({{}, fingerprint_of(fg::class_list{"overload", "OK"})}) == load_problem::other_classes);
    CHECK(problem_for({{}, fingerprint_of(fg::class_list{"fault", "good"})}) == load_problem::other_classes);
    CHECK(problem_for({{}, data.target_names}) == load_problem::other_target_columns);
}

TEST_CASE("where either side has no names, the file opens") {
    auto with_names = loaded;
    with_names = version1_net{};
    REQUIRE(fg::load(with_names, version1_fgw));
    CHECK(with_names == version1_model);

    version1_net bare;
    REQUIRE(fg::load(bare, version2));
    CHECK(bare == version1_model);
}

TEST_CASE("names that are damaged behind a sound CRC give no classes") {
    fg::random_source random{fg::seed{1}};
    const std::size_t words = version2.size() / 4, count_at = (sizeof version1_fgw - 1) / 4 + 1;
    for (int trial = 0; trial < 300; ++trial) {
        std::string file = version2;
        const std::size_t at = 4 * count_at + random.below(4 * (words - 1 - count_at));
        file[at] = static_cast<char>(trial % 3 == 0 ? 0 : random.bits());
        fg::crc32 crc;
        for (std::size_t i = 0; i + 1 < words; ++i) crc.add(fg::weights_format::word_at(file, i));
        for (std::size_t i = 0; i < 4; ++i) file[4 * words - 4 + i] = static_cast<char>(crc.value() >> 8 * i);

        fg::named<version1_net, fg::class_table> learner;
        REQUIRE(fg::load(learner, file));
        REQUIRE((learner.classes.size() == 0 || learner.classes.find("overload") == 1));
    }
}
