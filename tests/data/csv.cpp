// Whole files, the options, and the place of each problem.

#include "csv_reading.hpp"

#include <catch.hpp>
#include <foregone/data/csv.hpp>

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

TEST_CASE("a bad file gives the cause, the line and the column") {
    const auto row = [](const std::string& line) { return by_name("x,y,kind\r\n1.5,2,\"a\nb\"\n\n" + line); };
    CHECK(row("1,,b\n") == fault(empty_cell, 5, 2));
    CHECK(row("1,2,") == fault(empty_cell, 5, 3));
    for (const char* cell :
         {"x", "1x", "-", ".", "1e", "1e+", "0x1g", "1 2", "--1", "5 kg", "#N/A", "1.5.2027"})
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
