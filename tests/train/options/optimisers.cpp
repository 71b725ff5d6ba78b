#include <foregone/train.hpp>

#include "../synthetic.hpp"

#include <catch.hpp>

#include <cmath>

namespace {

/// With its one input at 0, only the bias b matters: the loss is (b − 3)², and the gradient 2·(b − 3).
constexpr fg::basic_network<double, fg::input<1>, fg::dense<1>> start{fg::inputs_by_units({{1}}, {1})};
constexpr fg::dataset<double, 1, 1, 1> three{{{{0}, {3}}}};

double bias_after_20_steps(auto... options) {
    return fg::train(start, three, fg::epochs{20}, options...).model.template layer<0>().bias()[0];
}

} // namespace

TEST_CASE("gradient descent with momentum and weight decay follows the textbook") {
    double b = 1, velocity = 0;
    for (int t = 0; t < 20; ++t) {
        velocity = 0.8 * velocity + 2 * (b - 3);
        b = b * (1 - 0.05 * 0.5) - 0.05 * velocity;
    }
    CHECK(std::abs(bias_after_20_steps(fg::sgd{0.05, 0.8}, fg::weight_decay{0.5}) - b) < 1e-12);
}

TEST_CASE("Adam follows the paper") {
    double b = 1, m = 0, v = 0;
    for (int t = 1; t <= 20; ++t) {
        const double g = 2 * (b - 3);
        m = 0.9 * m + 0.1 * g;
        v = 0.999 * v + 0.001 * g * g;
        b -= 0.1 * (m / (1 - std::pow(0.9, t))) / (std::sqrt(v / (1 - std::pow(0.999, t))) + 0.01);
    }
    CHECK(std::abs(bias_after_20_steps(fg::adam{.rate = 0.1, .epsilon = 0.01}) - b) < 1e-12);
}

TEST_CASE("schedules scale the rate") {
    double falling = 1, stepped = 1;
    for (int t = 0; t < 20; ++t) {
        falling -= 0.05 * (1 - 0.9 * t / 20) * 2 * (falling - 3);
        stepped -= 0.05 * std::pow(0.5, std::floor(t / 3.0)) * 2 * (stepped - 3);
    }
    CHECK(std::abs(bias_after_20_steps(fg::sgd{0.05}, fg::linear_decay{0.1}) - falling) < 1e-6);
    CHECK(std::abs(bias_after_20_steps(fg::sgd{0.05}, fg::step_decay{0.5, 3}) - stepped) < 1e-12);
}
