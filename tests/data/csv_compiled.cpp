#include "same_rows.hpp"

#include <catch.hpp>
#include <foregone/data.hpp>
#include <iris_csv.hpp>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace fg = foregone;

namespace {

constexpr auto iris = fg::read_csv<iris_csv, "species">();
static_assert(iris.size() == 150 && iris.classes.size() == 3 && iris.classes.named);
static_assert(iris.rows[149].inputs == fg::vector{5.9, 3.0, 5.1, 1.8} && iris.rows[149].targets[0] == 2);
static_assert(iris.classes[1] == "versicolor" && iris.classes.find("Virginica") == 2 &&
              iris.classes.find("x") == 3);
static_assert(sizeof iris.classes <= sizeof "setosa versicolor virginica" + 8);
static_assert(iris.class_name(fg::vector{0.1F, 0.2F, 0.7F}) == "virginica");

// A second file that lacks two classes.
constexpr char later_csv[] = "Species;a;b;c;d\r\nvirginica;6,5;3;5,5;2\r\n";
static_assert(fg::read_csv<later_csv, "species">().rows[0].label == 0);
static_assert(fg::read_csv<later_csv, "species", iris.classes>().rows[0].label == 2);
static_assert(fg::read_csv<later_csv, fg::class_list{"other", "virginica"}, fg::nth{1}>().rows[0].label == 1);

constexpr char log_csv[] = "time,a,b,state\n10:00,1.25e-300,2,10\n10:01,3,4,-1\n";
constexpr auto states = fg::read_csv<log_csv, "state", fg::ignoring{"time"}>();
static_assert(!states.classes.named && states.classes[0] == "-1" && states.rows[0].inputs[0] == 1.25e-300);
static_assert(states.rows[0].label == 1 && states.rows[0].targets[0] == 10);
static_assert(states.class_name(fg::vector{0.5}) == "-1" && states.class_name(fg::vector{0.51}) == "10");

constexpr auto pairs = fg::read_csv<log_csv, fg::targets_from{"state", fg::nth{3}}, fg::inputs_from{"a"}>();
static_assert(pairs.rows[1].targets == fg::vector{-1.0, 4.0} && pairs.classes.size() == 0);
static_assert(fg::read_csv<log_csv, fg::inputs_from{"b", "a"}>().rows[1].targets == fg::vector{4.0, 3.0});

// Row n is "n,class", and the classes come in reverse order: several slices, with a new class in the last.
constexpr int long_rows = 3000;
constexpr auto long_text = [] {
    fg::fixed_string<4 + 7 * long_rows + 1> text;
    std::size_t at = 0;
    for (const char letter : {'x', ',', 'y', '\n'}) text.letters[at++] = letter;
    for (int n = 0; n < long_rows; ++n)
        for (const int letter : {'0' + n / 1000, '0' + n / 100 % 10, '0' + n / 10 % 10, '0' + n % 10, +',',
                                 'z' - n / 299, +'\n'})
            text.letters[at++] = static_cast<char>(letter);
    return text;
}();
constexpr auto long_data = fg::read_csv<long_text, "y">();

} // namespace

TEST_CASE("the compiler and the run-time reader agree, however many slices a file takes") {
    std::vector<fg::example<double, 4, 1>> rows(fg::most_rows_in(iris_csv));
    const auto read = fg::read_csv(iris_csv, rows, "species");
    REQUIRE(read);
    CHECK(same_rows(read.data, iris));
    CHECK(read.data.class_name(fg::vector{0.0, 1.0, 0.0}) == "versicolor");

    REQUIRE(long_data.size() == long_rows);
    for (std::size_t n = 0; n < long_rows; ++n) {
        REQUIRE(long_data.rows[n].inputs[0] == static_cast<double>(n));
        REQUIRE(long_data.rows[n].label == 10 - n / 299);
    }
}

TEST_CASE("the names of the inputs tell every order of the columns from every other") {
    std::string names = "abcdef";
    std::set<std::uint32_t> fingerprints;
    do {
        std::string text = "target";
        for (const char name : names) text += {',', name};
        fg::example<double, 6, 1> rows[1];
        fingerprints.insert(
            fg::read_csv(text + "\n0,1,2,3,4,5,6", rows, "target").data.input_names.fingerprint);
    } while (std::ranges::next_permutation(names).found);
    CHECK(fingerprints.size() == 720);
    CHECK(fingerprints.count(0) == 0);
}

TEST_CASE("a fingerprint, which weights files hold, is still that of the format") {
    // By hand: from 0, for each name's FNV-1a hash h, m = (f ^ h)·16777619 and then f = (m ^ m >> 15) | 1.
    STATIC_REQUIRE(states.input_names.fingerprint == 0x4c060635);
}
