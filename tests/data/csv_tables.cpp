// Categories, missing values and several files, at run time.

#include "csv_reading.hpp"

#include <catch.hpp>
#include <foregone/data/csv.hpp>
#include <foregone/math/random.hpp>

#include <cmath>
#include <functional>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

namespace fg = foregone;
using enum fg::csv_problem;
using namespace std::string_literals;
using namespace csv_reading;

namespace {

/// A file whose input x holds these cells, which spaces separate.
std::string column(const std::string& cells) {
    std::istringstream words(cells);
    std::string text = "x,w,kind\n";
    for (std::string each; words >> each;) text += each + ",0,a\n";
    return text;
}

/// The values of x, or the fault.
std::string inputs(const std::string& cells, const auto&... options) {
    std::string rows = read(column(cells), std::string_view("kind"), options...);
    for (std::size_t at = 0; (at = rows.find("0 > 0 a|")) != std::string::npos;) rows.erase(at, 8);
    return rows;
}

} // namespace

TEST_CASE("true, false and hexadecimal numbers are numbers") {
    CHECK(inputs("true FALSE True 0x1F -0X10 0xff 2") == "1 0 1 31 -16 255 2 ");
    CHECK(by_name("x,y,kind\n1,2,0x0A\n3,4,0x2\n") == "1 2 > 10 10|3 4 > 2 2|");
    CHECK(by_name("x,y,kind\n1,2,TRUE\n3,4,false\n") == "1 2 > 1 TRUE|3 4 > 0 false|");
    CHECK(by_position("true,false,1\nfalse,true,0\n") == "1 0 > 1 1|0 1 > 0 0|");
    for (const char* cell : {"0x", "0xg", "0x1.8", "00x1", "0x10000000000000000", "tru"})
        CHECK(inputs("1 "s + cell) == fault(not_a_number, 3, 1));
}

TEST_CASE("a column of text becomes categories") {
    CHECK(inputs("M L m H L") == "2 1 2 0 1 ");
    CHECK(inputs("10th Masters 10th") == "0 1 0 ");
    CHECK(by_name("x,y,kind\nb,z,p\na,b,p\nb,b,p\n") == "1 1 > 0 p|0 0 > 0 p|1 0 > 0 p|");
    CHECK(read<2, 2>("x,y\nb,1\na,2\nb,3\n") == "1 1 > 1 1|0 2 > 0 2|1 3 > 1 3|");

    const fg::categories gears{0, "R", "1", "2"};
    CHECK(inputs("2 r 1", gears) == "2 0 1 ");
    CHECK(inputs("2 3 1", gears) == fault(unknown_category, 3, 1));
    CHECK(inputs("1", fg::categories{2, "R", "1", "2"}) == fault(no_such_input, 0, 0));

    fg::example<double, 2, 1> rows[3];
    const auto result =
        fg::read_csv("x,y,kind\n1,on,p\n2,\"a \"\"b\"\"\",p\n3,on,p\n", rows, std::string_view("kind"));
    CHECK(result.categories.size(0) == 0);
    CHECK(result.categories.name(1, 0) == "a \"b\"");
    CHECK(result.categories.find(1, "ON") == 1);
    CHECK(result.categories.find(1, "off") == -1);
    CHECK(result.data.categorical.has(1));
}

TEST_CASE("damaged numbers and identifiers are no categories") {
    CHECK(inputs("1 2 O.5 3") == fault(not_a_number, 4, 1));
    CHECK(inputs("O.5 1 2 3") == fault(not_a_number, 2, 1));
    CHECK(inputs("NA NA 2 3") == fault(not_a_number, 2, 1));
    CHECK(inputs("NA NA NA") == fault(not_a_number, 2, 1));
    CHECK(inputs("5V 5V $3 €3 <0.1 10:00 10:00 5V") == fault(not_a_number, 2, 1));
    CHECK(inputs("a b a 3") == fault(number_among_categories, 5, 1));
    CHECK(inputs("on off on on.") == fault(similar_categories, 5, 1));
    CHECK(read("w,kind,x\n0,a,open\n0,a,open\n0,a,op", std::string_view("kind")) == fault(cut_line, 4, 3));

    const auto names = [](int rows, int different) {
        std::string cells;
        for (int r = 0; r < rows; ++r) cells += " L" + std::to_string(r / (rows / different));
        return inputs(cells);
    };
    CHECK(names(3, 3) == fault(identifier_column, 2, 1));
    CHECK(names(1000, 1000) == fault(identifier_column, 2, 1));
    CHECK(names(900, 300) == fault(too_many_categories, 2, 1));
    CHECK(names(512, 256).starts_with("0 0 1 1 "));
}

TEST_CASE("rows with a declared marker are dropped or filled, and counted") {
    const std::string text = "x,y,kind\n1,-200,a\n#N/A,4,b\n3,8,\n5,-200.0,b\n6,\"\",a\n9,2,a\n";
    const fg::drop_missing drop{-200, "#n/a", ""};
    const fg::fill_missing fill{-200, "#n/a", ""};
    const std::string_view kind = "kind";
    CHECK(read(text, kind, drop) == "9 2 > 0 a|");
    CHECK(read(text, kind, fill) == "1 3 > 0 a|5.25 4 > 1 b|5 3 > 1 b|6 3 > 0 a|9 2 > 0 a|");
    CHECK(read(text, kind, fg::drop_missing{}, fg::fill_missing{"-2e2"}.in("y")) ==
          "1 2 > 0 a|5 2 > 1 b|9 2 > 0 a|");

    fg::example<double, 2, 1> rows[5];
    const auto counts = fg::read_csv(text, rows, kind, fill).data.missing;
    CHECK(counts.filled_cells == 4);
    CHECK(counts.dropped_rows == 1);
    CHECK((rows[1].filled.has(0) && !rows[1].filled.has(1)));

    CHECK(inputs("? b a ? b", fg::fill_missing{}) == "1 1 0 1 1 ");
    CHECK(inputs("none a a", fg::fill_missing{}) == "1 0 0 ");
    CHECK(inputs("? ?", fg::fill_missing{}) == fault(nothing_left, 0, 1));
    CHECK(inputs("1 2", fg::drop_missing{0.0}) == fault(nothing_left, 0, 0));
    CHECK(inputs("1 oops 2", fg::fill_missing{}) == fault(not_a_number, 3, 1));
}

TEST_CASE("a marker that was not declared is an error, and an unusual column is none") {
    fg::random_source random{fg::seed{7}};
    const auto uniform = [&] { return random.uniform(0x1p-24, 1.0); };
    const auto normal = [&] {
        return std::sqrt(-2 * std::log(uniform())) * std::cos(2 * std::numbers::pi * uniform());
    };
    const auto cells = [&](const std::function<double()>& draw, double marker = 0, int marked = 0) {
        std::string all;
        for (int r = 0; r < 300; ++r) all += " " + std::to_string(r * 7 % 300 < marked ? marker : draw());
        return all;
    };
    const auto is_refused = [](const std::string& rows) {
        return rows.find("far apart") != std::string::npos;
    };

    for (const double marker : {-200.0, -999.0, 9999.0, 65535.0, -1.0})
        for (const int marked : {1, 12, 90}) {
            CAPTURE(marker, marked);
            const std::string humidity = cells([&] { return 50 + 8 * normal(); }, marker, marked);
            CHECK(inputs(humidity) == fault(undeclared_marker, 2, 1));
            CHECK(!is_refused(inputs(humidity, fg::not_missing{marker})));
            CHECK(!is_refused(inputs(humidity, fg::drop_missing{marker})));
        }
    CHECK(is_refused(inputs(cells([&] { return 20 + normal(); }, 850, 5))));
    CHECK(is_refused(inputs(cells([&] { return 1 + random.below(5); }, 99, 5))));
    CHECK(is_refused(inputs(cells([&] { return uniform() < 0.9 ? 0 : 30 * uniform(); }, 9999, 1))));
    CHECK(is_refused(inputs(cells(normal, 9999, 4) + " 65535 -9999", fg::not_missing{65535.0})));
    CHECK(is_refused(inputs(cells(normal, 9999, 4) + " 71234")));
    CHECK(!is_refused(inputs(cells(normal, 9999, 4), fg::not_missing{})));

    const std::function<double()> unusual[] = {
        [&] { return uniform() < 0.97 ? 0 : std::exp(3 * normal()); },
        [&] { return std::round(1 / uniform() / uniform()); },
        [&] { return std::min(9999.0, std::round(30 / uniform())); },
        [&] { return normal() / normal(); }, // NOLINT(misc-redundant-expression): two draws
        [&] { return uniform() < 0.05 ? 65535 : 0; },
        [&] { return uniform() < 0.5 ? -1 : 1; },
        [&] { return (uniform() < 0.05 ? 1000 : 0) + normal(); },
        [&] { return uniform() < 0.3 ? 0 : 230 + normal(); },
        [&] { return random.below(5) - 1.0; },
    };
    for (const auto& draw : unusual)
        for (int trial = 0; trial < 5; ++trial) CHECK(!is_refused(inputs(cells(draw))));

    fg::example<double, 1, 1> rows[12];
    const auto result = fg::read_csv("y,x\n1,1\n2,2\n3,3\n4,4\n5,5\n-999,6\n7,7\n8,8\n9,9\n", rows, "y");
    CHECK((result.line == 7 && result.column == 1 && result.name == "y"s && result.value == -999));
    CHECK(fg::read_csv("y,x\n1,1\n2,2\n1,3\n2,4\n1,5\n999,6\n2,7\n1,8\n2,9\n", rows, "y",
                       fg::class_list{1, 2, 999}));
}

TEST_CASE("several files are one data set") {
    const auto both = [](const std::string& second, const auto&... options) {
        return read(std::vector{"x,y,kind\n1.5,u,dog\n2,u,dog\n"s, second}, options...);
    };
    const std::string_view kind = "kind";
    CHECK(both("Title\nKIND;y;x\ncat;t;0,25\n", kind) == "1.5 1 > 1 dog|2 1 > 1 dog|0.25 0 > 0 cat|");
    CHECK(both("x,kind\n1,cat\n", kind) == fault(missing_column, 1, 0, 2));
    CHECK(both("x,z,y,kind\n1,2,u,cat\n", kind) == fault(other_columns, 1, 2, 2));
    CHECK(both("x,y,kind\n1,u,cat\nx,u,cat\n", kind) == fault(not_a_number, 3, 1, 2));
    CHECK(both("x,y,kind\nx,u,cat\n", kind) == fault(not_a_number, 2, 1, 2));
    CHECK(both("x,y,kind\n1,2,cat\n", kind) == fault(number_among_categories, 2, 2, 2));
    CHECK(both("x,y,kind\n", kind) == fault(no_rows, 2, 0, 2));
    CHECK(both("kind,y,x\n1,u,2\n", fg::nth{-1}) == fault(other_columns, 1, 3, 2));

    const std::vector<std::string> takes{"x,y\n1,2\n", "y,x\n4,3\n", "x,y\n5,6\n"};
    const std::vector<std::string> classes{"walk", "idle", "walk"};
    CHECK(read(takes, fg::file_classes{classes}) == "1 2 > 1 walk|3 4 > 0 idle|5 6 > 1 walk|");
    CHECK(read(std::vector{takes[0]}, fg::file_classes{classes}) == fault(files_do_not_pair, 0, 0));
    CHECK(read(std::vector<std::string>{}, kind) == fault(no_rows, 0, 0));
}
