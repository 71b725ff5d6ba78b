// Numbers, decimal marks, and what stands around a cell.

#include "csv_reading.hpp"

#include <catch.hpp>
#include <foregone/data/csv.hpp>
#include <foregone/math/random.hpp>

#include <bit>
#include <cstdlib>
#include <string>

namespace fg = foregone;
using enum fg::csv_problem;
using namespace std::string_literals;
using namespace csv_reading;

TEST_CASE("a mark that may separate thousands is not guessed at") {
    CHECK(by_name("x;y;kind\n7;1.234;a\n") == fault(ambiguous_number, 2, 2));
    CHECK(by_name("x\ty\tkind\n7\t12,345\ta\n") == fault(ambiguous_number, 2, 2));
    CHECK(by_name("x,y,kind\n7,\"1,234\",a\n") == fault(ambiguous_number, 2, 2));
    CHECK(by_name("x;y;kind\n1.234;0,5;a\n") == fault(other_decimal_mark, 2, 2));
    CHECK(by_name("x;y;kind\n1,234;0,500;a\n") == "1.234 0.5 > 0 a|");
    CHECK(by_name("x,y,kind\n7,1.234,a\n") == "7 1.234 > 0 a|");
    CHECK(read("x;y;kind\n7;1.234;a\n", "kind", fg::decimal_mark{'.'}) == "7 1.234 > 0 a|");
    CHECK(read("x;y;kind\n7;1.234;a\n", "kind", fg::decimal_mark{','}) == fault(other_decimal_mark, 2, 2));
}

TEST_CASE("numbers equal strtod's up to 19 digits, and are within 1 ulp beyond") {
    // The first copy takes the path for plain inputs, if it can, and the second never does.
    const auto ulps_off = [](const std::string& number) {
        fg::example<double, 2, 1> rows[1];
        REQUIRE(fg::read_csv("a,b,c\n.5," + number + "," + number + "\n" + std::string(16, ' '), rows, "c"));
        REQUIRE(std::bit_cast<std::int64_t>(rows[0].inputs[1]) ==
                std::bit_cast<std::int64_t>(rows[0].targets[0]));
        return std::abs(std::bit_cast<std::int64_t>(rows[0].inputs[1]) -
                        std::bit_cast<std::int64_t>(std::strtod(number.c_str(), nullptr)));
    };
    for (const char* hard :
         {"-0", "-0.0", "0e999", "1e23", "9007199254740993", "9007199254740995", "4.9e-324",
          "2.4703282292062327e-324", "2.4703282292062328e-324", "2.2250738585072011e-308",
          "1.7976931348623158e308", "1e-400", "9999999999999999999e-343", "1e308",
          "9007199254740993.0000000000001", "0.000000000000000000000000000001234"})
        CHECK(ulps_off(hard) == 0);

    fg::random_source random{fg::seed{11}};
    for (int trial = 0; trial < 10'000; ++trial) {
        const std::uint32_t digits = 1 + random.below(25);
        const std::uint32_t point = random.below(digits + 2);
        std::string number = random.below(2) == 0 ? "-" : "";
        for (std::uint32_t d = 0; d < digits; ++d)
            number += (d == point ? "." : "") + std::to_string(random.below(10));
        if (trial % 3 == 1) number += "e" + std::to_string(static_cast<int>(random.below(61)) - 30);
        if (trial % 3 == 2) number += "e" + std::to_string(static_cast<int>(random.below(630)) - 350);
        CAPTURE(number);
        REQUIRE(ulps_off(number) <= (digits > 19 ? 1 : 0));
    }
}

TEST_CASE("what cannot be seen around a cell is no part of it") {
    const std::string unseen = GENERATE("\x1a", "\x1a\x1a", "\u00a0", " \u00a0 \t", "\u202f", "\u200b",
                                        "\u200e", "\u3000", "\ufeff", "\f");
    const auto padded = [&](const std::string& cell) { return unseen + cell + unseen; };
    const std::string text = "x,y," + padded("kind") + "\n" + padded("1.5") + ",-2,dog\n30,0.25," +
                             padded("cat") + "\n7,8,\"" + padded("dog") + "\"\n9,10,cat" + unseen;
    CHECK(by_name(text) == clean + "7 8 > 1 dog|9 10 > 0 cat|"s);
    CHECK(by_name(text + "\r\n" + unseen) == by_name(text));
}
