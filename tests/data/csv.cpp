#include "csv_reading.hpp"

#include <catch.hpp>
#include <foregone/data/csv.hpp>
#include <foregone/math/random.hpp>

#include <bit>
#include <cstdlib>
#include <sstream>
#include <string>

namespace fg = foregone;
using enum fg::csv_problem;
using namespace std::string_literals;
using namespace csv_reading;

TEST_CASE("files as people save them read like the clean one") {
    const std::string text =
        GENERATE("x,y,kind\n1.5,-2,dog\n30,0.25,cat\n", "x;y;kind\n1,5;-2;dog\n30;0,25;cat\n",
                 "x;y;kind\n1.5;-2;dog\n30;0.25;cat\n", "x\ty\tkind\n1,5\t-2\tdog\n30\t0,25\tcat\n",
                 "x,y,kind\n\"1,5\",-2,dog\n30,\"0,25\",cat\n",
                 "\"x\",\"y\",\"kind\"\n\"1.5\",\"-2\",\"dog\"\n\" 30 \", \"0.25\" ,\"cat\"",
                 "\xef\xbb\xbf"
                 "x,y,kind\r\n1.5,-2,dog\r\n30,0.25,cat",
                 "x,y,kind\r1.5,-2,dog\r30,0.25,cat\r",
                 "\n,,\nx,y,kind\n\n1.5,-2,dog\n , ,\n  \n\"\",\"\"\n30,0.25,cat\n,,\n\n",
                 "Pets, measured\n\n# by hand; 2 rows\nx,y,kind\n1.5,-2,dog\n# lunch\n30,0.25,cat\n",
                 "\"Good\" pets;;\n;;\nx;y;kind\n1,5;-2;dog\n30;0,25;cat\n",
                 "sep=;\nx;y;kind\n1.5;-2;dog\n30;.25;cat\n", "# x,y,kind\n1.5,-2,dog\n30,0.25,cat\n",
                 "# x, y, kind\nx,y,kind\n1.5,-2,dog\n30,0.25,cat\n",
                 " x , y , KIND \n 1.5 , -2 , dog \n30,\t0.25,\tcat\n",
                 "x,\ty,\tkind\n1.5,\t-2,\tdog\n30,\t0.25,\tcat\n",
                 "Länge; cm,\"幅 \"\"b\"\",\nmm\",Kind\n+15E-1,-2.,dog\n3e+1,+.25,cat\n",
                 "T, \xb0 C;y, mm;kind\n1,5;-2;dog\n30;0,25;cat\n", "x,y,kind,\n1.5,-2,dog,\n30,0.25,cat\n",
                 "x,y,kind\n1.5,-2,dog,\n30,0.25,cat,\n", ",x,,y,kind\n,1.5,,-2,dog\n,30,,0.25,cat\n");
    CAPTURE(text);
    CHECK(by_name(text) == clean);
    CHECK(by_position(text) == clean);
}

TEST_CASE("columns are chosen by name or position") {
    const std::string log =
        "time,y,note,x,kind\n2027-01-02 10:00,-2,\"a, b\",1.5,dog\n02.01.2027,0.25,,30,cat\n";
    CHECK(read(log, "kind", fg::inputs_from{"X", fg::nth{2}}) == clean);
    CHECK(read(log, fg::ignoring{"time", "note"}, fg::nth{5}) == "-2 1.5 > 1 dog|0.25 30 > 0 cat|");
    CHECK(read<1, 2>("a,b,c\n1,2,3\n", fg::targets_from{"c", "a"}) == "2 > 3 1|");
    CHECK(read<2, 2>("a,b\n1,2\n") == "1 2 > 1 2|");
    CHECK(read("t,T,y\n1,2,3.5\n", "T") == "1 3.5 > 2 2|");
    CHECK(read("400,410,kind\n1.5,-2,dog\n30,0.25,cat\n", "kind") == clean);
    CHECK(read("id,x,y,kind\n#1,1.5,-2,dog\n#2,30,0.25,cat\n", "kind", fg::ignoring{"id"}) == clean);
    CHECK(read("x|y|kind\n1.5|-2|dog\n30|0.25|cat\n", "kind", fg::csv_separator{'|'}) == clean);
    CHECK(by_name("Device,A7\nRange,0,100,5\nx,y,kind\n1.5,-2,dog\n30,0.25,cat\n") == clean);
    CHECK(by_position("1.5,-2,dog\n30,0.25,cat\n") == clean);
    CHECK(by_position("Pets\n1,5;-2;dog\n30;0,25;cat\n") == clean);
    CHECK(read("0,1,2\n4,5,6\n", fg::nth{3}, fg::csv_header{true}) == "4 5 > 6 6|");
    CHECK(read("0,1,2\n4,5,6\n", fg::nth{3}, fg::csv_header{false}) == "0 1 > 2 2|4 5 > 6 6|");
}

TEST_CASE("classes are sorted, or numbered by a given list") {
    const auto targets = [](const std::string& cells, const auto&... options) {
        std::istringstream words(cells);
        std::string text = "x,kind\n";
        for (std::string each; words >> each;) text += "0," + each + "\n";
        return read<1>(text, "kind", options...);
    };
    CHECK(targets("b Ärger C a B") == "0 > 1 b|0 > 3 Ärger|0 > 2 C|0 > 0 a|0 > 1 b|");
    CHECK(targets(R"("a""b" c)") == "0 > 0 a\"b|0 > 1 c|");
    CHECK(targets("10 -1 +2 2.0 1e1") == "0 > 10 10|0 > -1 -1|0 > 2 2|0 > 2 2|0 > 10 10|");
    CHECK(targets("1 2 2.5") == "0 > 1|0 > 2|0 > 2.5|");
    CHECK(targets("Cat", fg::class_list{"dog", "cat"}) == "0 > 1 cat|");
    CHECK(targets("a A 3", fg::class_list{"A", "3", "a"}) == "0 > 2 a|0 > 0 A|0 > 1 3|");
    CHECK(targets("7 -3", fg::class_list{-3, 5, 7}) == "0 > 7 7|0 > -3 -3|");
    CHECK(targets("cat owl ant", fg::class_list{"dog", "cat"}) == fault(unknown_class, 3, 2));
    CHECK(targets("7 7.5", fg::class_list{7, 8}) == fault(unknown_class, 3, 2));
    CHECK(targets("n/a 1 2") == fault(not_a_number, 2, 2));
    CHECK(targets("1 n/a 2") == fault(not_a_number, 3, 2));
    CHECK(targets("misc. cat cat.") == fault(similar_classes, 4, 2));
    CHECK(targets("a b 2") == fault(number_among_names, 4, 2));
    CHECK(targets("a caf\xe9") == fault(not_utf8, 3, 2));
    CHECK(targets(std::string(fg::most_class_letters, 'a')) == fault(too_many_classes, 2, 2));

    std::string numbers, names;
    for (std::size_t n = fg::most_classes; n > 0; --n) {
        numbers += std::to_string(n) + " ";
        names += "c" + std::to_string(n) + " ";
    }
    CHECK(targets(numbers).starts_with("0 > 256 256|0 > 255 255|"));
    CHECK(targets(numbers + "0").starts_with("0 > 256|0 > 255|"));
    CHECK(targets(names).ends_with("0 > 0 c1|"));
    CHECK(targets(names + "d") == fault(too_many_classes, 258, 2));
}

TEST_CASE("a bad file gives the cause, the line and the column") {
    const auto row = [](const std::string& line) { return by_name("x,y,kind\r\n1.5,2,\"a\nb\"\n\n" + line); };
    CHECK(row("1,,b\n") == fault(empty_cell, 5, 2));
    CHECK(row("1,2,") == fault(empty_cell, 5, 3));
    for (const char* cell :
         {"x", "1x", "-", ".", "1e", "1e+", "0x10", "1 2", "--1", "5 kg", "#N/A", "1.5.2027"})
        CHECK(row(cell + ",2,b\n"s) == fault(not_a_number, 5, 1));
    for (const char* cell : {"NaN", "-inf", "Infinity", "1e309", "1.8e308", "1e99999999999"})
        CHECK(row("1,"s + cell + ",b\n") == fault(not_finite, 5, 2));
    CHECK(row("1,2\n3,4,b\n") == fault(ragged_row, 5, 3));
    CHECK(row("1,2,b,4\n") == fault(ragged_row, 5, 4));
    CHECK(row("1,2,b,\n") == fault(ragged_row, 5, 4));
    CHECK(row("1,2,\"b\n3,4,c\n") == fault(bad_quote, 5, 3));
    CHECK(row("1,\"2\"3,b\n") == fault(bad_quote, 5, 2));
    for (const char* cell : {"\"1,234.5\"", "1.234.567", "1 234", "-12\u00a0345.6", "1\u202f234", "1'234"})
        CHECK(row(cell + ",2,b\n"s) == fault(grouped_digits, 5, 1));
    CHECK(row("\"1,234\",2,b\n") == fault(other_decimal_mark, 5, 1));
    CHECK(row("x,y,kind\n") == fault(not_a_number, 5, 1));
    CHECK(row("1,2," + std::string(70'000, 'b')) == fault(row_too_long, 5, 3));

    CHECK(by_name("") == fault(no_rows, 1, 0));
    CHECK(by_name("x,y,kind\n,,\n") == fault(no_rows, 3, 0));
    CHECK(by_name("Title\nx,y,sort\n1,2,a\n") == fault(missing_column, 2, 0));
    CHECK(by_name("x,kind,kind\n1,2,a\n") == fault(repeated_column, 1, 3));
    CHECK(by_name("x,x,kind\n1,2,a\n") == fault(repeated_column, 1, 2));
    CHECK(by_name(",x,y,kind\n0,1,2,a\n") == fault(unnamed_column, 2, 1));
    CHECK(by_name("3,4,b\nx,y,kind\n1,2,a\n") == fault(row_above_header, 1, 1));
    CHECK(by_name("x,y,z,kind\n1,2,3,a\n") == fault(wrong_width, 1, 0));
    CHECK(by_name("\xff\xfe"
                  "x\0,\0y\0"s) == fault(not_utf8, 1, 1));
    CHECK(by_name("x\0,\0y\0"s) == fault(not_utf8, 1, 1));
    CHECK(read("x,y,esp\xe8"
               "ce\n1,2,a\n",
               "espèce") == fault(not_utf8, 1, 3));
    CHECK(read("x,y,kind\n1,2,a\n", fg::nth{4}) == fault(missing_column, 1, 4));
    CHECK(read("x,y,kind\n1,2,a\n", fg::nth{0}) == fault(missing_column, 1, 0));
    CHECK(read("x,y,kind\n1,2,a\n", "kind", fg::ignoring{fg::nth{3}}) == fault(column_chosen_twice, 1, 3));
    CHECK(read("t,x,y,kind\na,1,2,a\n#b,1,2,a\n", "kind", fg::ignoring{"t"}) ==
          fault(comment_among_rows, 3, 1));

    fg::example<double, 1, 1> two[2];
    CHECK(fg::read_csv("x,y\n1,2\n3,4\n\n", two, "y"));
    CHECK(fg::read_csv("x,y\n1,2\n3,4\n5,6\n", two, "y").problem == too_many_rows);
    const auto misspelt = fg::read_csv("x,y\n1,2\n", two, "y", fg::inputs_from{"z"});
    CHECK(misspelt.name == "z"s);
}

TEST_CASE("a damaged first row never passes for a header or a title") {
    CHECK(by_position("1.5,oops,dog\n30,0.25,cat\n") == fault(not_a_number, 1, 2));
    CHECK(by_position("#N/A,2,3\n30,0.25,1\n") == fault(not_a_number, 1, 1));
    CHECK(by_position("x,y,kind\n\"1,2,dog\n30,0.25,cat\n") == fault(bad_quote, 2, 1));
    CHECK(read<1>("-2,1\n30,0.25,cat\n", fg::nth{-1}) == fault(ragged_row, 2, 3));
    CHECK(by_position("0,1,2\n4,5,6\n") == fault(ambiguous_header, 1, 1));
}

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

TEST_CASE("a name that only looks like another makes no new class") {
    for (const char* twin :
         {"café\u00a0noir", "Café  noir", "café n\u200boir", "café noir\x04", "\"café noir\n\"",
          "cafe\u0301 noir", "café ｎｏｉｒ", "\x1b[32mcafé noir\x1b[0m"})
        CHECK(by_name("x,y,kind\n1,2,café noir\n3,4,"s + twin + "\n") == fault(similar_classes, 3, 3));
    CHECK(by_name("x,y,kind\n1,2,e\u0300\n3,4,e\u0301\n") == "1 2 > 0 e\u0300|3 4 > 1 e\u0301|");
    CHECK(by_name("x,y,kind\n1,2,è\n3,4,é\n") == "1 2 > 0 è|3 4 > 1 é|");
    CHECK(by_name("x,y,kind\n1,2,a\u00a0b\n3,4,voilà\n5,6,a c\n7,8,ac\n") ==
          "1 2 > 2 a\u00a0b|3 4 > 3 voilà|5 6 > 0 a c|7 8 > 1 ac|");
}

TEST_CASE("a line that is visibly cut short is not read") {
    const auto log = [](const std::string& row, int rows = 8) {
        std::string text = "x,y,kind\r\n";
        for (int r = 0; r < rows; ++r) text += row + "\r\n";
        return text;
    };
    const auto last_row = [](const std::string& text, const auto&... options) {
        const std::string rows = read(text, options...);
        return rows.substr(rows.rfind('|', rows.size() - 2) + 1);
    };

    // The other rows end in a separator, or in a longer number.
    for (const std::string row : {"1,2,1013.25,", "1,2,1013.25", "1,2,1013", "1,2,-1.25e-03", "1,2,1013 "}) {
        for (std::size_t size = sizeof "1,2,"; size < row.size(); ++size) {
            CAPTURE(row, size);
            const std::string result = by_name(log(row) + row.substr(0, size));
            if (result != fault(not_a_number, 10, 3)) CHECK(result == fault(cut_line, 10, 3));
        }
        CHECK(by_name(log(row) + row) == by_name(log(row, 9)));
    }
    CHECK(by_name(log("1,2,30,", 1) + "1,2,3") == fault(cut_line, 3, 3));
    CHECK(by_name(log("1,2,30,") + "1,2,3\r\n1,2,30,\r\n") == fault(cut_line, 10, 3));
    CHECK(by_name(log("1,2,running", 1) + "1,2,Run") == fault(cut_line, 3, 3));

    // A line end shows that a number is whole. So does one other row as short, and a few rows are no habit.
    CHECK(last_row(log("1,2,10.25") + "1,2,10\r", "kind") == "1 2 > 10|");
    CHECK(last_row(log("1,2,10.25") + "1,2,10\x1a", "kind") == "1 2 > 10|");
    CHECK(last_row(log("1,2,10.25") + "1,2,11\r\n1,2,10", "kind") == "1 2 > 10|");
    CHECK(last_row(log("1,2,10.25", 7) + "1,2,10", "kind") == "1 2 > 10|");
    CHECK(last_row(log("1,2,10.25") + "1,2,9.75", "kind") == "1 2 > 9.75|");
    CHECK(last_row(log("1,2,running") + "1,2,run\r\n1,2,run", "kind") == "1 2 > 0 run|");
    CHECK(last_row(log("1,2,running") + "1,2,run", "kind", fg::class_list{"run", "running"}) ==
          "1 2 > 0 run|");
    CHECK(read<1>(log("1,2,10.25,") + "1,2,1", "y", fg::ignoring{"kind"}).ends_with("|1 > 2 2|"));
}
