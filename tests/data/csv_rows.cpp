// Classes, and lines that are cut short.

#include "csv_reading.hpp"

#include <catch.hpp>
#include <foregone/data/csv.hpp>

#include <sstream>
#include <string>

namespace fg = foregone;
using enum fg::csv_problem;
using namespace std::string_literals;
using namespace csv_reading;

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

TEST_CASE("a class that goes on for many rows ends where its letters change") {
    CHECK(read<1>("kind,x\na,1\na,2\na,3\nab,4\nab,5\na,6\n", "kind") ==
          "1 > 0 a|2 > 0 a|3 > 0 a|4 > 1 ab|5 > 1 ab|6 > 0 a|");
    CHECK(read<1>("x,kind\r\n1,7\r\n2,7\r\n3,7\r\n4,75\r\n5,7", "kind") ==
          "1 > 7 7|2 > 7 7|3 > 7 7|4 > 75 75|5 > 7 7|");
    CHECK(read<1>("kind x\na 1\na 2\na \n", "kind") == fault(ragged_row, 4, 2));
    CHECK(read<1>("x,kind\n1,a\n2,a\r3,a\r\n4,a\n5,a\n6,a\n,a\n", "kind") == fault(empty_cell, 8, 1));
    CHECK(read<1>("x,kind\n1,\"a\"\n2,\"a\"\n3,a\"\n", "kind") == "1 > 0 a|2 > 0 a|3 > 1 a\"|");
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
