#include "scratch.hpp"

#include <foregone/host/csv.hpp>
#include <foregone/model.hpp>

#include <catch.hpp>

#include <filesystem>
#include <string>

namespace fg = foregone;
using fg::host::write_file;

namespace {

using net = fg::network<fg::input<2>, fg::dense<2>>;

std::string problem_in(const char* text) {
    write_file("x,y,kind\n1,2,a\n", "good.csv");
    write_file(text, "log.csv");
    return error_of([] { return fg::host::read_csv<net>({"good.csv", "log.csv"}, "kind"); });
}

std::string place_of(const auto& data, std::size_t row) {
    const fg::training_status status{fg::training_problem::input_out_of_range, row, 1};
    const std::string line = error_of([&] { fg::host::detail::fail_on(data, status); });
    return line.substr(0, line.find(": an input"));
}

} // namespace

TEST_CASE("a problem in a file is one line with its place") {
    const scratch_folder folder{"problems"};
    CHECK(problem_in("x,y,kind\n1,2,a\n\n3,4x,b\n")
              .starts_with("log.csv:4:2: error: column \"y\": write a plain number"));
    CHECK(problem_in("x,y,sort\n1,2,a\n")
              .starts_with("log.csv:1: error: column \"kind\": there is no such column"));
    CHECK(problem_in("").starts_with("log.csv"));

    std::string marked = "x,y,kind\n";
    for (int row = 0; row < 100; ++row)
        marked += std::to_string(row % 9) + (row % 30 == 7  ? ",-200,a\n"
                                             : row % 2 == 0 ? ",3,b\n"
                                                            : ",4,a\n");
    CHECK(problem_in(marked.c_str())
              .starts_with("log.csv:9:2: error: column \"y\": -200: this value stands far apart"));

    write_file("# Kiln 4\ntime,x,y,kind\n1,2,3,a\n", "wide.csv");
    CHECK(error_of([] {
              return fg::host::read_csv<net>("wide.csv", "kind");
          }).starts_with("wide.csv:2: error: the network takes 2 inputs, and the file has 3: time, x, y;"));
    CHECK(has(error_of([] { return fg::host::split(fg::host::read_csv<net>("good.csv", "kind")); }),
              "good.csv: error: splitting its 1 rows"));
}

TEST_CASE("text inputs that the network lacks are an error that spells its layer") {
    const scratch_folder folder{"categories"};
    write_file("x,y,kind\nlow,\"5\"\" nail\",a\nhigh,screw,b\nlow,screw,a\n", "log.csv");
    const std::string line = error_of([] { return fg::host::read_csv<net>("log.csv", "kind"); });
    CHECK(line.starts_with("log.csv:2:1: error: column \"x\": this input is text"));
    CHECK(line.ends_with(
        R"(fg::one_hot<fg::categories{0, "high", "low"}, fg::categories{1, "5\042 nail", "screw"}>)"));
}

TEST_CASE("a folder has a file for each class, and rows remember their lines through a split") {
    const scratch_folder folder{"classes"};
    std::filesystem::create_directory("takes");
    CHECK(error_of([] { return fg::host::file_names("takes"); }) == "takes: error: the folder has no files");
    write_file("x,y\n1,10\n2,\n3,30\n4,40\n\n5,\n", "takes/walk.csv");
    write_file("y,x\n20,6\n20,7\n20,8\n20,9\n50,10\n", "takes/idle 1.5.csv");
    write_file("not data", "takes/.hidden");

    // The parts outlive the data that they were split from.
    const auto [train, test] =
        fg::host::split(fg::host::read_csv<net>("takes", fg::host::classes_from_file_names{},
                                                fg::inputs_from{"x", "y"}, fg::fill_missing{}),
                        fg::by_time{0.2, 1});
    REQUIRE((train.size() == 6 && test.size() == 2));
    CHECK((test.classes[0] == "idle 1.5" && test.classes[1] == "walk"));
    CHECK(test.rows[0].inputs == fg::vector{10.0, 50.0});
    CHECK(test.rows[1].inputs == fg::vector{5.0, 20.0}); // the mean of 20, 20, 20, 10 and 30
    CHECK((train.missing.filled_cells == 1 && test.missing.filled_cells == 1));
    CHECK(place_of(test, 1) == "takes/idle 1.5.csv:6:2: error: column \"x\"");
    CHECK(place_of(test, 2) == "takes/walk.csv:7:1: error: column \"x\"");

    const auto walking = fg::host::normal_rows(train, "walk");
    REQUIRE(walking.size() == 3);
    CHECK(walking.rows[2].targets == fg::vector{3.0, 30.0});
    CHECK(place_of(walking, 3) == "takes/walk.csv:4:1: error: column \"x\"");
    CHECK(place_of(fg::data_view{walking.rows, 3}, 3) == "row 3: error: column 1");
}

TEST_CASE("the options say how many targets there are, and arguments can be the files") {
    const scratch_folder folder{"targets"};
    write_file("a,b,c,d\n1,2,3,4\n", "1.csv");
    write_file("a,b,c,d\n,0,0,0\n5,6,7,8\n", "2.csv");
    const char* const arguments[] = {"recipe", "1.csv", "2.csv", nullptr};
    const auto data =
        fg::host::read_csv<net>(arguments + 1, fg::targets_from{"d", fg::nth{1}}, fg::drop_missing{});
    REQUIRE((data.size() == 2 && data.missing.dropped_rows == 1));
    CHECK(data.rows[1].targets == fg::vector{8.0, 5.0});
    CHECK(fg::host::detail::target_name(data, 1) == "a");
    CHECK(place_of(data, 2) == "2.csv:3:2: error: column \"b\"");
    CHECK(fg::host::split(data, fg::by_group{0.5}).test.size() == 1);
    CHECK(has(error_of([&] { return fg::host::file_names(arguments + 3); }), "DEPENDS"));
}

TEST_CASE("a sample has a row from each stretch, and keeps step with no pattern") {
    CHECK(fg::host::detail::sample_of(3, 500) == std::vector<std::size_t>{0, 1, 2});
    std::size_t odd = 0, stretch = 0;
    for (const std::size_t row : fg::host::detail::sample_of(1000, 100)) {
        REQUIRE(row / 10 == stretch++);
        odd += row % 2;
    }
    CHECK((stretch == 100 && odd > 30 && odd < 70));
}

TEST_CASE("or each class has a folder of files") {
    const scratch_folder folder{"folders"};
    for (const char* name : {"walk", "idle"}) std::filesystem::create_directory(name);
    write_file("x,y\n1,10\n", "walk/monday.csv");
    write_file("x,y\n2,20\n", "walk/tuesday.csv");
    write_file("x,y\n3,30\n", "idle/monday.csv");

    const auto data = fg::host::read_csv<net>({"walk", "idle/"}, fg::host::classes_from_folder_names{});
    REQUIRE((data.size() == 3 && data.classes.size() == 2));
    CHECK((data.classes[data.rows[1].label] == "walk" && data.classes[data.rows[2].label] == "idle"));
}
