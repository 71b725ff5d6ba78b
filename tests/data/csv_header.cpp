// Which lines of a file are titles, names, units and rows, and what separates their cells.

#include "csv_reading.hpp"

#include <catch.hpp>
#include <foregone/data/csv.hpp>
#include <foregone/math/random.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>

namespace fg = foregone;
using enum fg::csv_problem;
using namespace std::string_literals;
using namespace csv_reading;

namespace {

constexpr const char* pets = "1.5,-2,dog\n30,0.25,cat\n";

/// Both ways of choosing the target must give the clean file's rows, under the clean file's names.
void check_reads_clean(const std::string& text) {
    CAPTURE(text);
    CHECK(by_name(text) == clean);
    CHECK(by_position(text) == clean);
    fg::example<double, 2, 1> rows[2];
    const fg::column_names names = fg::read_csv("x,y,kind\n"s + pets, rows, "kind").data.input_names;
    CHECK(fg::read_csv(text, rows, "kind").data.input_names.agree_with(names));
    CHECK(fg::read_csv(text, rows, fg::nth{-1}).data.input_names.agree_with(names));
}

} // namespace

TEST_CASE("a row of units under the names is passed") {
    for (const char* units : {"V,degC,", "mV,mV,-", "-,-,", "[-],[-],[-]", "[m/s^2],[rad/s],[class]",
                              "(°C),(%RH),label", "µA,N/A,N/A", "kPa,,", ",counts,", "furlongs,Seconds,",
                              R"("kWh","m3","")", "# ms,g,", "\nhPa,lux,\n"})
        check_reads_clean("x,y,kind\n"s + units + "\n" + pets);
    check_reads_clean("Kiln 4\n\nx;y;kind\nV;A;\n1,5;-2;dog\n30;0,25;cat\n");
    check_reads_clean("  x     y  kind\n---  ----  ----\n1.5    -2  dog\n 30  0.25  cat\n");
    check_reads_clean("# x,y,kind\n# V,A,\n"s + pets);
    check_reads_clean("x y kind\n[V] [A]\n1.5 -2 dog\n30 0.25 cat\n");
    CHECK(by_position("s,V,kind\n"s + pets) == clean);
    CHECK(by_name("x,y,kind\nV,A,\n1,n/a,dog\n") == fault(not_a_number, 3, 2));
    CHECK(by_name("x,y,kind\n"s + pets + "V,A,cat\n") == fault(not_a_number, 4, 1));
    CHECK(by_name("x,y,z,kind\nV,A,W,\n1,2,3,a\n") == fault(wrong_width, 1, 0));
}

TEST_CASE("leading rows without a number are neither titles nor units") {
    struct bad_row {
        const char* text;
        fg::csv_problem problem;
    };
    for (const char* title : {"", "Pets, measured, today\n\n", "Device,A7,\n"})
        for (const auto& [row, problem] : {bad_row{",,fault\n", empty_cell},
                                           {",,A\n", empty_cell},
                                           {"-,-,dog\n", not_a_number},
                                           {"nan,ovf,fault\n", not_finite},
                                           {"N/A,N/A,dog\n", not_a_number},
                                           {"ERR,ERR,\n", not_a_number},
                                           {"#N/A,#N/A,dog\n", not_a_number},
                                           {"(null),(null),\n", not_a_number},
                                           {"sensor not ready\n", not_a_number}})
            for (const std::string& rows : {row + ""s, row + ""s + row}) {
                const std::string text = title + "x,y,kind\n"s + rows + pets;
                CAPTURE(text);
                CHECK(by_name(text) == fault(problem, fg::most_rows_in(title) + 1, 1));
                CHECK(by_position(text).find('|') == std::string::npos);
                if (*title != 'P') CHECK(by_position(text) == by_name(text));
            }
    CHECK(by_position("x,y,kind\nlow,high,dog\n"s + pets) == fault(second_header, 2, 1));
    CHECK(by_position("Pets, measured, today\n\nx,y,kind\n"s + pets) == clean);
    CHECK(by_position("Inputs,,Output\nx,y,kind\n"s + pets) == clean);

    CHECK(by_position("nan,ovf,fault\n"s + pets) == fault(ambiguous_header, 1, 1));
    CHECK(by_position("#N/A,#N/A,fault\n"s + pets) == fault(ambiguous_header, 1, 1));
    CHECK(by_position(",,fault\n"s + pets).find('|') == std::string::npos);
    CHECK(by_position("1 2 3\n4,5,6\n").find('|') == std::string::npos);
    CHECK(read("x,ovf,kind\n"s + pets, fg::nth{3}, fg::csv_header{true}) == clean);
    CHECK(by_position("Na,Mg,kind\n"s + pets) == clean);
}

TEST_CASE("a header of numbers does not become a row") {
    const std::string fractions = "0.5,0.25,on\n0.7,0.35,off\n";
    for (const std::string& text :
         {"0,1,label\n" + fractions, "1,2,state\n" + fractions, "0,1,0\n0.5,0.25,1\n"s,
          "400,410,420\n0.5,0.25,1\n"s, "\"3\",\"7\",\"state\"\n5,7,on\n"s})
        CHECK(by_position(text) == fault(ambiguous_header, 1, 1));
    CHECK(read<1>("0,1\n0.5,0.25\n", fg::nth{2}) == fault(ambiguous_header, 1, 1));
    CHECK(read<3>("state,0,1,2\non,5,7,4\n", fg::nth{1}) == fault(ambiguous_header, 1, 1));
    CHECK(read<4>("400,410,420,430,440\n5,7,4,9,1\n", fg::nth{5}) == fault(ambiguous_header, 1, 1));
    CHECK(read<1>("time,3,7\n10:00,5,9\n", fg::nth{3}, fg::ignoring{fg::nth{1}}) ==
          fault(ambiguous_header, 1, 1));
    CHECK(read<1>(",0,1\n0,5,9\n", fg::nth{3}, fg::ignoring{fg::nth{1}}) == fault(ambiguous_header, 1, 1));

    // Here the sign is a class that only the first line has.
    std::string rows;
    for (int r = 0; r < 4; ++r) rows += fractions;
    CHECK(by_position("0,1,state\n5,7,on\n") == fault(ambiguous_header, 1, 3));
    CHECK(by_position("450,620,Class\n5,7,on\n") == fault(ambiguous_header, 1, 3));
    CHECK(by_position("450,620,state\n" + rows) == fault(ambiguous_header, 1, 3));
    CHECK(by_position("450,620,ON\n" + rows).starts_with("450 620 > 1 on|"));
    CHECK(
        read("450,620,state\n" + rows, fg::nth{3}, fg::csv_header{false}).starts_with("450 620 > 2 state|"));
    CHECK(read("0,1,label\n" + fractions, fg::nth{3}, fg::csv_header{true}) ==
          "0.5 0.25 > 1 on|0.7 0.35 > 0 off|");

    CHECK(by_position("0,1,1\n1,1,0\n") == "0 1 > 1 1|1 1 > 0 0|");
    CHECK(by_position("0,1,a\n1,0,a\n") == "0 1 > 0 a|1 0 > 0 a|");
    CHECK(by_position("1,2,3\n4,5,6\n") == "1 2 > 3 3|4 5 > 6 6|");
    CHECK(by_position("0,0,0\n0.1,0.2,0.3\n") == "0 0 > 0|0.1 0.2 > 0.3|");
}

TEST_CASE("columns may be separated by spaces") {
    for (const char* text : {"x y kind\n1.5 -2 dog\n30 0.25 cat\n",
                             "     x      y  kind \r\n   1.5     -2   dog\r\n    30   0.25   cat  \r\n",
                             "\"x\" \"y\" \"kind\"\n1.5 -2 \"dog\"\n30 0.25 \"cat\"",
                             "Pets by kind\nKiln 4\n\nx y kind\n1.5 -2 dog\n30 0.25 cat\n",
                             "x y kind\n# by kind\n1.5 -2 dog\n#lunch break\n# 1 2 owl\n \n30 0.25 cat\n",
                             "# all of a kind\n# x y kind\n1.5 -2 dog\n30 0.25 cat\n"})
        check_reads_clean(text);
    CHECK(by_position("1.5 -2 dog\n30\t0.25 \t cat\n") == clean);
    CHECK(by_name("x y kind\n1.5\t-2\tdog\n30\t0.25\tcat\n") == clean);
    CHECK(by_name("x y kind\n1,5 -2 dog\n30 0,25 cat\n") == clean);
    CHECK(read("1,5 -2 dog\n30 0,25 cat\n", fg::nth{3}, fg::csv_separator{' '}) == clean);
    CHECK(by_name("x y kind\n1.234 2 \"big dog\"\n") == "1.234 2 > 0 big dog|");
    CHECK(by_name("x y kind\n1 2 dog\n3 4 big cat\n") == fault(ragged_row, 3, 4));
    CHECK(by_name("x y kind\n1 2 dog\n3 4\n") == fault(ragged_row, 3, 3));
    CHECK(by_name("x y kind\nnan nan dog\n3 4 cat\n") == fault(not_finite, 2, 1));
    CHECK(by_name("x y kind\n1 \"2\"3 dog\n") == fault(bad_quote, 2, 2));
    CHECK(by_name("x y kind\n1 2 dog\n#3 4 cat\n") == fault(not_a_number, 3, 1));
    CHECK(by_name("x,y,pet kind\n1,2,big dog\n") == fault(missing_column, 1, 0));
}

TEST_CASE("R's row names are no column") {
    for (const char* text : {"\"x\",\"y\",\"kind\"\n\"140\",1.5,-2,\"dog\"\n\"7\",30,0.25,\"cat\"\n",
                             "\"x\" \"y\" \"kind\"\n\"Old Rex\" 1.5 -2 \"dog\"\n\"Tom\" 30 0.25 \"cat\"\n",
                             "\"\";\"x\";\"y\";\"kind\"\n\"1\";1,5;-2;\"dog\"\n\"2\";30;0,25;\"cat\"\n",
                             "x\ty\tkind\n1\t1.5\t-2\tdog\n2\t30\t0.25\tcat\n",
                             "     x     y kind\n1  1.5 -2.00  dog\n2 30.0  0.25  cat\n"})
        check_reads_clean(text);
    const std::string named = "\"x\",\"y\",\"kind\"\n\"1\",1.5,-2,\"dog\"\n";
    CHECK(read<1>(named, fg::nth{3}, fg::inputs_from{fg::nth{1}}) == "1.5 > 0 dog|");
    CHECK(by_name(named + "\"2\",30,NA,\"cat\"\n") == fault(not_a_number, 3, 3));
    CHECK(by_name(named + "30,0.25,\"7\"\n") == fault(ragged_row, 3, 4));

    // A header that has lost its last name must not shift.
    CHECK(read<1>("x,y\n1.5,2,3\n2.5,4,6\n", "y") == fault(ragged_row, 2, 3));
    CHECK(read<1>("x,y\n1,2,3\n4,5,6\n", "y") == fault(ragged_row, 2, 3));
    CHECK(read<1>("id,y\n1,2,3\n2,5,6\n", "y") == fault(ragged_row, 2, 3));
    CHECK(read<1>("\"x\",\"y\"\n\"1\",\"2\",\"3\"\n", "y") == fault(ragged_row, 2, 3));
    CHECK(read<1>("x,y\n1,2,3\n2,5,6\n2,8,9\n", "y") == fault(unnamed_column, 4, 1));
}

TEST_CASE("however a table is dressed, all its rows are read, or none if one is damaged") {
    fg::random_source random{fg::seed{3}};
    const auto any = [&](std::initializer_list<const char*> choices) {
        return std::string(choices.begin()[random.below(static_cast<std::uint32_t>(choices.size()))]);
    };
    for (int trial = 0; trial < 500; ++trial) {
        const std::string gap = any({",", ";", "\t", " ", ", ", "   "});
        const std::string end = any({"\n", "\r\n", "\r", "\r\r\n", " \n"});
        const auto line = [&](const std::string& x, const std::string& y, const std::string& kind) {
            return std::string(x).append(gap).append(y).append(gap).append(kind).append(end);
        };
        std::string text =
            any({"", "\ufeff"}) + any({"", "Kiln 4\n", "# by hand\n", "Pets\n\n"}) + line("x", "y", "kind");
        if (random.below(2) == 0) text += line("V", any({"mA", "[g]", "-"}), "-");
        const std::uint32_t damaged = random.below(6);
        std::string expected;
        for (std::uint32_t r = 0; r < 3; ++r) {
            const std::string x = std::to_string(random.below(50)) + any({"", ".5"});
            const std::string y = std::to_string(random.below(2000));
            const std::string missing = any({"nan", "ERR", "timeout", "?"});
            text += r == damaged ? line(missing, any({"nan", "low", "7"}), "cat") : line(x, y, "cat");
            expected.append(x).append(" ").append(y).append(" > 0 cat|");
        }
        CAPTURE(text);
        for (const std::string& rows : {by_name(text), by_position(text)})
            REQUIRE((damaged < 3 ? rows.find('|') == std::string::npos : rows == expected));
    }
}

// The compiler finds the same tables.
constexpr char spaced_csv[] = "Kiln 4\nx y kind\nV A -\n1.5 -2 dog\n30 0.25 cat\u00a0\n\x1a";
constexpr char from_r_csv[] = "\"x\",\"y\",\"kind\"\n\"1\",1.5,-2,\"dog\"\n\"2\",30,0.25,\"cat\"\n";
constexpr bool is_clean(const auto& data) {
    return data.size() == 2 && data.rows[0].inputs == fg::vector{1.5, -2.0} && data.classes[0] == "cat";
}
static_assert(is_clean(fg::read_csv<spaced_csv, "kind">()) &&
              is_clean(fg::read_csv<spaced_csv, fg::nth{3}>()));
static_assert(is_clean(fg::read_csv<from_r_csv, "kind">()) &&
              is_clean(fg::read_csv<from_r_csv, fg::nth{3}>()));
