// OPE Prop for one ReLU unit: the published formulas, one sweep of them, and all of them solved at once. The
// method is from opeprop.kyrylshyshko.me, which licenses its formulas under CC BY-SA 4.0. The expected values
// were computed in exact fractions.
#include <foregone/foregone.hpp>

#include <cstdio>

namespace fg = foregone;

// y = relu(2·x0 − x1 + 1)
constexpr fg::matrix<double, 7, 2> x{{1, 2}, {2, 1}, {3, 4}, {-1, -2}, {0, 1}, {4, 0}, {-2, 1}};
constexpr fg::matrix<double, 1, 7> y{{1, 4, 3, 1, 0, 9, 0}};
constexpr auto data = fg::make_dataset(x, fg::transpose(y));

using unit = fg::ope::unit<double, 2>;
constexpr unit start{{1, 1}, 1};

// A row counts twice where the unit is active, and once where it is exactly on the kink.
constexpr auto z = fg::ope::row_weights(start, x);
static_assert(z == fg::vector<double, 7>{2, 2, 2, 0, 2, 2, 1});

constexpr unit each_alone{{fg::ope::weight(0, start, x, y[0]), fg::ope::weight(1, start, x, y[0])},
                          fg::ope::bias(start, x, y[0])};
static_assert(fg::check_near<each_alone.weights, fg::vector{15.0 / 16, -11.0 / 45}, 1e-15>());
static_assert(fg::check_near<each_alone.bias, -1.0 / 11, 1e-15>());

constexpr unit swept = fg::ope::sweep(start, x, y[0]);
static_assert(fg::check_near<swept.weights, fg::vector{15.0 / 16, -33.0 / 184}, 1e-15>());
static_assert(fg::check_near<swept.bias, 1305.0 / 736, 1e-15>());

using net = fg::basic_network<double, fg::input<2>, fg::dense<1, fg::relu>>;

constexpr net as_network(const unit& one) {
    return net{fg::units_by_inputs({{one.weights[0], one.weights[1]}}, {one.bias})};
}
constexpr unit as_unit(const auto& layer) { return {layer.units_by_inputs()[0], layer.bias()[0]}; }

constexpr net start_network = as_network(start);
constexpr net solved_network = fg::train<start_network, data, fg::ope_prop{}>();
constexpr unit solved = as_unit(solved_network.written_layer<0>());
static_assert(fg::check_near<solved.weights, fg::vector{2.0, -1.0}, 1e-14>());
static_assert(fg::check_near<solved.bias, 1.0, 1e-14>());
static_assert(fg::check_near<fg::loss<solved_network, data>(), 0.0, 1e-28>());

// A linear output unit over XOR's exact hidden layer, which stays as it is.
constexpr auto xor_table =
    fg::make_dataset(fg::matrix{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, fg::matrix{{0}, {1}, {1}, {0}});
constexpr fg::basic_network<double, fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>> xor_start{
    fg::inputs_by_units({{1, 1}, {1, 1}}, {0, -1}), fg::units_by_inputs({{1, 1}}, {1})};
constexpr auto xor_solved = fg::train<xor_start, xor_table, fg::ope_prop{}>();
constexpr unit xor_output = as_unit(xor_solved.written_layer<1>());
static_assert(fg::check_near<xor_output.weights, fg::vector{1.0, -2.0}, 1e-14>());
static_assert(fg::check_near<xor_output.bias, 0.0, 1e-14>());
static_assert(xor_solved.written_layer<0>() == xor_start.written_layer<0>());

void print(const char* name, const unit& one, double loss) {
    std::printf("%-24s %10.6f %10.6f %10.6f %12.4g\n", name, one.weights[0], one.weights[1], one.bias, loss);
}

int main() {
    std::printf("row weights z at the start:");
    for (const double weight : z) std::printf(" %.0f", weight);
    std::printf("\n\n%-24s %10s %10s %10s %12s\n", "", "w0", "w1", "b", "mean sq. err");
    print("start", start, fg::loss(start_network, data));
    print("each formula, from start", each_alone, fg::loss(as_network(each_alone), data));
    print("one sweep", swept, fg::loss(as_network(swept), data));
    print("all at once", solved, fg::loss(solved_network, data));
    print("XOR's output unit", xor_output, fg::loss(xor_solved, xor_table));
}
