#include <foregone/train.hpp>

#include "../synthetic.hpp"

#include <catch.hpp>

#include <cmath>

namespace {

template <class Activation, class T = double, std::size_t Units = 1>
using unit = fg::basic_network<T, fg::input<3>, fg::dense<Units, Activation>>;

constexpr unit<fg::relu> all_ones{fg::inputs_by_units({{1}, {1}, {1}}, {1})};

double ramp(const fg::vector<double, 3>& x) { return std::fmax(0, 2 * x[0] - x[1] + 0.5 * x[2] + 0.3); }

} // namespace

TEST_CASE("a ReLU unit is found on every kind of input") {
    for (const auto& [low, high] : {std::pair{-2.0, 2.0}, {0.0, 1.0}, {20.0, 30.0}})
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            auto truth = unit<fg::relu>::random(fg::seed{seed + 1000});
            const double middle = (low + high) / 2;
            auto& parameters = truth.layer<0>().parameters;
            parameters(3, 0) = -middle * (parameters(0, 0) + parameters(1, 0) + parameters(2, 0));
            const synthetic<3> data{40, low, high, truth, fg::seed{seed}};
            CHECK(fg::largest_error(fg::train(all_ones, data, fg::ope_prop{}).model, data) < 1e-9);
        }
}

TEST_CASE("a start with no active row still fits") {
    const synthetic<3> data{40, -1, 1, ramp};
    constexpr unit<fg::relu> dead{fg::inputs_by_units({{0.1}, {0.1}, {0.1}}, {-50})};
    CHECK(fg::largest_error(fg::train(dead, data, fg::ope_prop{}).model, data) < 1e-9);
}

TEMPLATE_TEST_CASE("constant, zero and duplicated columns fit, with tame weights", "", float, double) {
    for (int kind = 0; kind < 4; ++kind) {
        synthetic<3> data{40, -1, 1, ramp};
        for (auto& row : data.rows) {
            row.inputs[1] = kind == 0   ? 0
                            : kind == 1 ? 0.7
                            : kind == 2 ? row.inputs[0]
                                        : row.inputs[0] / 3 + 0.1;
            row.targets[0] = ramp(row.inputs);
        }
        const auto model = fg::train(unit<fg::relu, TestType>::random(), data, fg::ope_prop{}).model;
        CHECK(fg::largest_error(model, data) < 1e-5);
        for (const auto& row : model.template layer<0>().parameters.rows) CHECK(std::abs(row[0]) < 5);
    }
}

TEMPLATE_TEST_CASE("every element-wise activation is fitted, unit by unit", "", fg::linear, fg::relu,
                   fg::leaky_relu, fg::relu6, fg::elu, fg::sigmoid, fg::tanh) {
    using net = unit<TestType, double, 2>;
    constexpr net truth{fg::units_by_inputs({{2, -1, 0.5}, {-0.5, 1.5, 1}}, {0.3, 1})};
    constexpr net saturated{fg::units_by_inputs({{1, 1, 1}, {1, 1, 1}}, {-900, 900})};
    synthetic<3, 2> data{60, -2, 2, truth};
    CHECK(fg::largest_error(fg::train(net::random(), data, fg::ope_prop{}, fg::epochs{100}).model, data) <
          1e-8);
    CHECK(fg::largest_error(fg::train(saturated, data, fg::ope_prop{}, fg::epochs{100}).model, data) < 1e-8);

    SECTION("and the loss never rises, on noisy targets too") {
        fg::random_source random{fg::seed{4}};
        for (auto& row : data.rows) row.targets[0] += random.uniform(-0.4, 0.4);
        const net start = net::random(fg::seed{6});
        double before = fg::rmse(start, data);
        for (std::size_t passes = 1; passes < 8; ++passes) {
            const double after =
                fg::rmse(fg::train(start, data, fg::ope_prop{}, fg::epochs{passes}).model, data);
            CHECK(after <= before);
            before = after;
        }
        CHECK(before < 0.2);
    }
}

TEST_CASE("ridge regression has its closed form, and spares the bias") {
    // For x = −1, 0, 1 the slope is Σxy / (Σx² + ridge), and the bias is the mean of y.
    static constexpr fg::dataset<double, 3, 1, 1> line{{{{-1}, {7}}, {{0}, {10}}, {{1}, {13}}}};
    static constexpr auto start = fg::basic_network<double, fg::input<1>, fg::dense<1>>::random();
    constexpr auto fitted = fg::train<start, line, fg::ope_prop{4}>().layer<0>().parameters;
    CHECK(std::abs(fitted(0, 0) - 6.0 / (2 + 4)) < 1e-14);
    CHECK(std::abs(fitted(1, 0) - 10) < 1e-14);
}

TEST_CASE("earlier layers are held, and compile time gives the same bits") {
    using net = fg::network<fg::input<2>, fg::dense<6, fg::tanh>, fg::dense<1, fg::relu>>;
    static constexpr net start = net::random(fg::seed{2});
    static constexpr net seen = fg::train<start, xor_table, fg::ope_prop{}>();
    STATIC_REQUIRE(seen.layer<0>() == start.layer<0>());
    STATIC_REQUIRE(fg::largest_error<seen, xor_table>() < 1e-4);
    CHECK(fg::train(start, xor_table, fg::ope_prop{}).model == seen);
}
