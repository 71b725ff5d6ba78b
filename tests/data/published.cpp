// L. Candanedo's occupancy data and S. Matzka's maintenance data, as published. They are not part of this
// repository.

#include <catch.hpp>
#include <foregone/data.hpp>
#include <foregone/train.hpp>

#include <cstddef>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace fg = foregone;

namespace {

std::string contents(const std::string& name) {
    std::ifstream file{FOREGONE_SHARED_DIR "/logs/" + name, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

} // namespace

TEST_CASE("the occupancy data reads by names, and scores as well as scikit-learn's default") {
    std::vector<fg::example<double, 5, 1>> training_rows(8143), test_rows(2665);
    const auto training =
        fg::read_csv(contents("occupancy_train.txt"), training_rows, "Occupancy", fg::ignoring{"date"});
    const auto test =
        fg::read_csv(contents("occupancy_test.txt"), test_rows, "Occupancy", fg::ignoring{"date"});
    REQUIRE((training && test));

    using net = fg::network<fg::input<5>, fg::dense<16, fg::relu>, fg::dense<1, fg::sigmoid>>;
    CHECK(fg::accuracy(fg::train<net>(training.data).model, test.data) >= 0.946);
}

TEST_CASE("in the maintenance data, the type is a category and the product an identifier") {
    const std::string text = contents("ai4i2020.csv");
    std::vector<fg::example<double, 2, 1>> rows(10'000);
    const auto read = [&](const auto& column) {
        return fg::read_csv(text, rows, "Machine failure", fg::inputs_from{column, "Torque [Nm]"});
    };
    CHECK(read(std::string_view("Product ID")).problem == fg::csv_problem::identifier_column);

    const auto types = read(std::string_view("Type"));
    std::size_t counts[3]{};
    for (const auto& row : rows) ++counts[static_cast<std::size_t>(row.inputs[0])];
    CHECK(types.categories.name(0, 1) == "L");
    CHECK((counts[0] == 1003 && counts[1] == 6000 && counts[2] == 2997));
}
