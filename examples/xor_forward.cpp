// Forward propagation with every layer's values saved, on a published XOR network whose weights were set by
// hand, and the four exercises that go with it.
#include <foregone/foregone.hpp>

#include "plot.hpp"

#include <cstdio>

namespace fg = foregone;

template <class... Layers>
using sigmoid_net = fg::basic_network<double, fg::input<2>, Layers...>;
template <std::size_t Units>
using layer = fg::dense<Units, fg::sigmoid>;

// z = W·a + b, so W has a row for each unit. The hidden units are OR and AND, and the output is "OR but not
// AND".
constexpr auto gates = fg::units_by_inputs({{20, 20}, {20, 20}}, {-10, -30});
constexpr auto combine = fg::units_by_inputs({{20, -20}}, {-10});
constexpr sigmoid_net<layer<2>, layer<1>> model{gates, combine};

constexpr fg::matrix<double, 4, 2> x{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
constexpr fg::matrix<double, 4, 1> y{{0}, {1}, {1}, {0}};
constexpr auto table = fg::make_dataset(x, y);

constexpr fg::vector<double, 2> hidden(std::size_t row) {
    return fg::trace(model, x[row]).written_layer<0>().a;
}
constexpr double output(std::size_t row) { return fg::trace(model, x[row]).output()[0]; }

// As published, to two decimals.
static_assert(fg::check_near<hidden(0), fg::vector{0.00, 0.00}, 0.005>());
static_assert(fg::check_near<hidden(1), fg::vector{1.00, 0.00}, 0.005>());
static_assert(fg::check_near<hidden(2), fg::vector{1.00, 0.00}, 0.005>());
static_assert(fg::check_near<hidden(3), fg::vector{1.00, 1.00}, 0.005>());

// From an independent computation, each to its last digit.
static_assert(fg::check_near<hidden(0)[0], 4.539786870e-5, 1e-14>());
static_assert(fg::check_near<hidden(0)[1], 9.357622969e-14, 1e-23>());
static_assert(fg::check_near<hidden(1)[0], 0.9999546021, 1e-10>());
static_assert(fg::check_near<hidden(1)[1], 4.539786870e-5, 1e-14>());
static_assert(fg::check_near<hidden(3)[0], 0.9999999999999065, 2e-16>());
static_assert(fg::check_near<hidden(3)[1], 0.9999546021, 1e-10>());
static_assert(fg::check_near<output(0), 4.543910488e-5, 1e-14>());
static_assert(fg::check_near<output(1), 0.9999545196, 1e-10>());
static_assert(fg::check_near<output(2), 0.9999545196, 1e-10>());
static_assert(fg::check_near<output(3), 4.543910488e-5, 1e-14>());
constexpr double mean_log_loss = fg::loss<model, table, fg::log_loss{}>();
static_assert(fg::check_near<mean_log_loss, 4.546077502e-5, 1e-14>());

// (a) The single and the batch pass agree on every row, to the bit.
constexpr auto batch = model(x);
static_assert(batch[0] == model(x[0]) && batch[1] == model(x[1]) && batch[2] == model(x[2]) &&
              batch[3] == model(x[3]));

// (b) The four inputs give three hidden points, and the line where the output unit's z is 0 separates them.
constexpr double side(std::size_t row) { return fg::trace(model, x[row]).written_layer<1>().z[0]; }
static_assert(hidden(1) == hidden(2) && hidden(0) != hidden(3));
static_assert(side(0) < 0 && side(1) > 0 && side(3) < 0);

// (c) The outputs of an untrained network for 200 random inputs, in 20 bins. They gather around one value,
// which is near 0.5 but not on it: the hidden units are all about 0.5, and the output weights do not add up
// to 0.
constexpr std::size_t bins = 20;
constexpr auto histogram = [] {
    const auto untrained = sigmoid_net<layer<8>, layer<1>>::random();
    fg::random_source random{fg::seed{2}};
    fg::vector<int, bins> counts{};
    for (int i = 0; i < 200; ++i)
        ++counts[static_cast<std::size_t>(
            untrained({random.uniform(-3.0, 3.0), random.uniform(-3.0, 3.0)})[0] * bins)];
    return counts;
}();
constexpr int in_middle_half = [] {
    int count = 0;
    for (std::size_t bin = bins / 4; bin < bins * 3 / 4; ++bin) count += histogram[bin];
    return count;
}();
static_assert(in_middle_half == 200);

// (d) A third layer needs no other change. This one inverts, which gives XNOR.
constexpr sigmoid_net<layer<2>, layer<1>, layer<1>> deeper{gates, combine,
                                                           fg::units_by_inputs({{-20}}, {10})};
static_assert(fg::check_near<deeper(x), fg::matrix<double, 4, 1>{{1}, {0}, {0}, {1}}, 1e-4>());

bool plot_hidden_points() {
    plot::figure picture{"The hidden layer makes XOR separable",
                         {"hidden unit 1 (OR)", -0.2, 1.5, 0.5},
                         {"hidden unit 2 (AND)", -0.2, 1.2, 0.5}};
    const auto w = model.written_layer<1>().units_by_inputs()[0];
    const auto boundary = [&](double h) {
        return plot::point{h, -(w[0] * h + model.written_layer<1>().bias()[0]) / w[1]};
    };
    picture.area({boundary(-1), boundary(2), {2, -2}}, plot::orange, 0.1);
    picture.line({boundary(-1), boundary(2)}, plot::grey);
    picture.label({1.05, 0.45}, "output above 0.5", plot::orange);
    for (const auto& [row, text] : {std::pair{0U, "0,0"}, {1U, "0,1 and 1,0"}, {3U, "1,1"}}) {
        const plot::point at{hidden(row)[0], hidden(row)[1]};
        picture.dot(at, output(row) > 0.5 ? plot::orange : plot::blue);
        picture.label(at, text);
    }
    return picture.save("xor_hidden.svg");
}

bool plot_histogram() {
    const double tallest = histogram[fg::argmax(histogram)];
    plot::figure picture{"An untrained 2-8-1 network on 200 random inputs",
                         {"output", 0, 1, 0.1},
                         {"inputs", 0, tallest * 1.1, 20}};
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const double left = (static_cast<double>(bin) + 0.03) / bins, right = left + 0.94 / bins,
                     top = histogram[bin];
        picture.area({{left, 0}, {left, top}, {right, top}, {right, 0}}, plot::blue, 0.8);
    }
    return picture.save("untrained_outputs.svg");
}

int main() {
    std::printf("input  %-11s  %-25s  %-9s  %-12s  %s\n", "hidden z", "hidden a", "output z", "output a",
                "with layer 3");
    for (std::size_t row = 0; row < 4; ++row) {
        const auto saved = fg::trace(model, x[row]);
        const auto& [z, a] = saved.written_layer<0>();
        std::printf("%.0f,%.0f    %5.1f %5.1f  %-12.6g %-12.6g  %9.5f  %-12.6g  %.6g\n", x(row, 0), x(row, 1),
                    z[0], z[1], a[0], a[1], side(row), output(row), deeper(x[row])[0]);
    }
    std::printf("\nmean log loss %.9e\n", mean_log_loss);
    std::printf("%d of an untrained network's 200 outputs lie between 0.25 and 0.75\n\n", in_middle_half);
    return plot_hidden_points() && plot_histogram() ? 0 : 1;
}
