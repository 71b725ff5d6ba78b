// S. Matzka's maintenance data, which is not part of this repository. scikit-learn's default MLP finds 35% of
// its failures, and 89% with balanced weights, at a balanced accuracy of 0.90. Run with -s to see the
// figures.
#include <catch.hpp>
#include <foregone/data.hpp>
#include <foregone/train.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

namespace fg = foregone;

namespace {

template <class Output>
using net =
    fg::network<fg::input<6>, fg::one_hot<fg::categories{0, "H", "L", "M"}>, fg::dense<16, fg::relu>, Output>;

enum figure { found, balanced_accuracy, mean_probability, calibration_error };

std::array<double, 4> figures_of(const auto& model, const auto& test) {
    std::array<double, 4> figures{fg::recall(model, test, 1), fg::balanced_accuracy(model, test)};
    std::array<double, 10> excess{};
    const auto rows = static_cast<double>(test.size());
    for (std::size_t r = 0; r < test.size(); ++r) {
        const auto p = static_cast<double>(model(test.rows[r].inputs)[model.outputs - 1]);
        figures[mean_probability] += p / rows;
        excess[std::min(static_cast<std::size_t>(10 * p), std::size_t{9})] += p - test.rows[r].targets[0];
    }
    for (const double each : excess) figures[calibration_error] += std::abs(each) / rows;
    return figures;
}

template <class Net>
std::array<double, 4> medians(auto... options) {
    std::ifstream file{FOREGONE_SHARED_DIR "/logs/ai4i2020.csv", std::ios::binary};
    const std::string text{std::istreambuf_iterator<char>{file}, {}};
    std::vector<fg::example<double, 6, 1>> rows(10'000), dealt(10'000);
    const auto read =
        fg::read_csv(text, rows, "Machine failure",
                     fg::inputs_from{fg::nth{3}, fg::nth{4}, fg::nth{5}, fg::nth{6}, fg::nth{7}, fg::nth{8}});
    REQUIRE(read);
    const auto parts = fg::split(read.data, dealt, fg::every_nth{5});

    std::array<std::array<double, 4>, 5> by_seed{};
    for (std::size_t i = 0; i < by_seed.size(); ++i)
        by_seed[i] = figures_of(fg::train<Net>(parts.train, fg::seed{i + 1}, options...).model, parts.test);
    std::array<double, 4> middle{};
    for (std::size_t f = 0; f < middle.size(); ++f) {
        std::ranges::sort(by_seed, {}, [f](const auto& each) { return each[f]; });
        middle[f] = by_seed[2][f];
    }
    return middle;
}

} // namespace

TEMPLATE_TEST_CASE("most failures are found with no options, and the probabilities are calibrated", "",
                   (fg::dense<2, fg::softmax>), (fg::dense<1, fg::sigmoid>)) {
    const auto figures = medians<net<TestType>>();
    CAPTURE(figures);
    CHECK(figures[balanced_accuracy] >= 0.8);
    CHECK(figures[mean_probability] == Approx(0.0425).epsilon(0.15));
    CHECK(figures[calibration_error] < 0.015);
}

TEMPLATE_TEST_CASE("class weights find nearly all", "", (fg::dense<2, fg::softmax>),
                   (fg::dense<1, fg::sigmoid>)) {
    const auto figures = medians<net<TestType>>(fg::class_weights{});
    CAPTURE(figures);
    CHECK(figures[found] >= 0.89);
    CHECK(figures[balanced_accuracy] >= 0.9);
}
