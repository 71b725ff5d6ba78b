#include <foregone/model.hpp>
#include <foregone/train/gradient.hpp>

#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

namespace {

/// The loss of a network whose logits are its inputs.
template <class Activation, class Loss>
constexpr double loss_of(const fg::matrix<float, 2, 2>& z, const fg::matrix<float, 2, 2>& y, Loss loss) {
    constexpr fg::network<fg::input<2>, fg::dense<2, Activation>> identity{
        fg::inputs_by_units({{1, 0}, {0, 1}}, {0, 0})};
    return static_cast<double>(fg::backpropagate(identity, z, y, loss).loss);
}

constexpr fg::matrix<float, 2, 2> z{{0.5F, 3}, {-1, 1}}, y{{1, 0}, {0, 1}};

bool close(double actual, double expected) {
    return std::abs(actual - expected) <= 1e-6 * std::abs(expected);
}

} // namespace

TEST_CASE("losses follow their definitions") {
    STATIC_REQUIRE(loss_of<fg::linear>(z, y, fg::sum_of_squares{}) == 0.25 + 9 + 1);
    STATIC_REQUIRE(loss_of<fg::linear>(z, y, fg::mean_squared_error{}) == (0.25 + 9 + 1) / 4);
    STATIC_REQUIRE(loss_of<fg::linear>(z, y, fg::huber{2}) == (0.125 + 4 + 0.5) / 4);

    const auto sigmoid = [](double logit) { return 1 / (1 + std::exp(-logit)); };
    CHECK(close(loss_of<fg::sigmoid>(z, y, fg::log_loss{}),
                -std::log(sigmoid(0.5) * (1 - sigmoid(3)) * (1 - sigmoid(-1)) * sigmoid(1)) / 4));
    const double entropy = -std::log(sigmoid(0.5 - 3) * sigmoid(2)) / 2;
    CHECK(close(loss_of<fg::softmax>(z, y, fg::cross_entropy{}), entropy));
    CHECK(close(loss_of<fg::log_softmax>(z, y, fg::cross_entropy{}), entropy));
}

TEST_CASE("logits of a million give finite, exact losses") {
    constexpr fg::matrix<float, 2, 2> wrong{{-1e6F, 1e6F}, {1e6F, -1e6F}},
        right{{1e6F, -1e6F}, {-1e6F, 1e6F}};
    STATIC_REQUIRE(loss_of<fg::sigmoid>(wrong, y, fg::log_loss{}) == 1e6);
    STATIC_REQUIRE(loss_of<fg::sigmoid>(right, y, fg::log_loss{}) == 0);
    STATIC_REQUIRE(loss_of<fg::softmax>(wrong, y, fg::cross_entropy{}) == 2e6);
    STATIC_REQUIRE(loss_of<fg::softmax>(right, y, fg::cross_entropy{}) == 0);
}

TEST_CASE("the loss follows from the output activation") {
    STATIC_REQUIRE(std::is_same_v<fg::natural_loss<fg::sigmoid>, fg::log_loss>);
    STATIC_REQUIRE(std::is_same_v<fg::natural_loss<fg::softmax>, fg::cross_entropy>);
    STATIC_REQUIRE(std::is_same_v<fg::natural_loss<fg::relu>, fg::mean_squared_error>);
}
