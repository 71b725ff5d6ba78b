// XOR learnt by backpropagation, from a published worked example. The compiler does all of the training, and
// checks every number. Running the program only prints them, and draws the loss.
#include <foregone/foregone.hpp>

#include "plot.hpp"

#include <cmath>
#include <cstdio>

namespace fg = foregone;

using net = fg::basic_network<double, fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>>;
using column = fg::matrix<double, 4, 1>;

constexpr fg::matrix<double, 4, 2> x{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
constexpr column y{{0}, {1}, {1}, {0}};
constexpr auto table = fg::make_dataset(x, y);

// J = Σ (ŷ − y)², and every step takes all four rows at a rate of 0.01.
constexpr fg::sum_of_squares sum;
constexpr fg::sgd descent{0.01};

template <const net& Start, std::size_t Steps>
constexpr net after = fg::train<Start, table, descent, sum, fg::epochs{Steps}>();

constexpr double loss(const net& model) { return fg::loss(model, table, sum); }

/// H = relu(X·W + c) and ŷ = H·w + b, in the source's letters. W has a row for each input.
struct weights {
    fg::matrix<double, 2, 2> hidden; ///< W
    fg::vector<double, 2> c, w;
    double b;

    constexpr explicit weights(const net& model)
        : hidden(model.written_layer<0>().inputs_by_units()), c(model.written_layer<0>().bias()),
          w(model.written_layer<1>().units_by_inputs()[0]), b(model.written_layer<1>().bias()[0]) {}
};

constexpr auto first_layer = fg::inputs_by_units({{0.1, 0.2}, {0.3, 0.4}}, {0.1, 0.2});
constexpr net start{first_layer, fg::units_by_inputs({{0.5, -0.6}}, {-0.3})};
static_assert(fg::check_near<start(x), column{{-0.37}, {-0.46}, {-0.44}, {-0.53}}, 1e-12>());
static_assert(fg::check_near<loss(start), 4.623, 1e-12>());

constexpr weights one_step{after<start, 1>};
static_assert(fg::check_near<one_step.hidden, fg::matrix{{0.1197, 0.17636}, {0.3199, 0.37612}}, 1e-12>());
static_assert(fg::check_near<one_step.c, fg::vector{0.138, 0.1544}, 1e-12>());
static_assert(fg::check_near<one_step.w, fg::vector{0.52348, -0.561}, 1e-12>());
static_assert(fg::check_near<one_step.b, -0.224, 1e-12>());

// The source cuts its weights to two decimals instead of rounding them (0.0998 is printed as 0.09), so they
// hold within 0.01.
constexpr net trained = after<start, 1000>;
constexpr weights learnt{trained};
static_assert(fg::check_near<learnt.hidden, fg::matrix{{0.81, 1.06}, {0.81, 1.06}}, 0.01>());
static_assert(fg::check_near<learnt.c, fg::vector{0.09, -1.06}, 0.01>());
static_assert(fg::check_near<learnt.w, fg::vector{1.21, -1.86}, 0.01>());
static_assert(fg::check_near<learnt.b, -0.11, 0.01>());
static_assert(fg::check_near<loss(trained), 0.0001, 0.00001>());

// The same from an independent computation, to more digits.
static_assert(fg::check_near<learnt.hidden,
                             fg::matrix{{0.8147613048, 1.0626513802}, {0.8147649859, 1.0626550444}}, 1e-9>());
static_assert(fg::check_near<learnt.c, fg::vector{0.0998303091, -1.0625923911}, 1e-9>());
static_assert(fg::check_near<learnt.w, fg::vector{1.2130681601, -1.8643500182}, 1e-9>());
static_assert(fg::check_near<learnt.b, -0.1139016400, 1e-9>());
static_assert(fg::check_near<loss(trained), 1.002987937e-4, 1e-13>());

// The source calls this run stuck in a local minimum. It is not: it goes on to an exact solution, though not
// the usual one. What is left after 5000 steps is rounding.
constexpr net longer = after<trained, 1000>;
constexpr net longest = after<longer, 3000>;
static_assert(fg::check_near<loss(longer), 4.551e-11, 1e-14>());
static_assert(fg::check_near<loss(longest), 8e-29, 1e-29>());

// This run is stuck: every output stays near 0.5. The option fg::restarts is for starts like it.
constexpr net bad_start{first_layer, fg::units_by_inputs({{0.5, 0.6}}, {0.3})};
constexpr net stuck = after<bad_start, 1000>;
static_assert(fg::check_near<loss(stuck), 1.00000045, 1e-8>());
static_assert(fg::check_near<stuck(x), column{{0.5}, {0.5}, {0.5}, {0.5}}, 0.01>());

constexpr net exact{fg::inputs_by_units({{1, 1}, {1, 1}}, {0, -1}), fg::units_by_inputs({{1, -2}}, {0})};
static_assert(loss(exact) == 0);

template <const net& Start>
std::vector<plot::point> loss_curve() {
    static constexpr auto losses = fg::loss_history<Start, table, descent, sum, fg::epochs{1000}>();
    std::vector<plot::point> curve;
    for (const double value : losses) curve.push_back({static_cast<double>(curve.size()), std::log10(value)});
    return curve;
}

void print(const char* name, const net& model) {
    const column outputs = model(x);
    std::printf("%-24s %7.4f %7.4f %7.4f %7.4f  %.8g\n", name, outputs(0, 0), outputs(1, 0), outputs(2, 0),
                outputs(3, 0), loss(model));
}

int main() {
    std::printf("%-24s %7s %7s %7s %7s  %s\n", "outputs for", "0,0", "0,1", "1,0", "1,1", "loss J");
    print("start", start);
    print("after 1 step", after<start, 1>);
    print("after 1000 steps", trained);
    print("after 2000 steps", longer);
    print("after 5000 steps", longest);
    print("bad start, 1000 steps", stuck);
    print("the usual exact solution", exact);

    std::printf("\nafter 1000 steps\n  W = [[%.10f, %.10f], [%.10f, %.10f]]\n", learnt.hidden(0, 0),
                learnt.hidden(0, 1), learnt.hidden(1, 0), learnt.hidden(1, 1));
    std::printf("  c = (%.10f, %.10f)\n  w = (%.10f, %.10f)\n  b = %.10f\n", learnt.c[0], learnt.c[1],
                learnt.w[0], learnt.w[1], learnt.b);
    std::printf(
        "The source cuts these to two decimals, and calls both runs stuck. Only the bad start is.\n\n");

    plot::figure picture{"XOR by gradient descent, from two starts",
                         {"step", 0, 1000, 200},
                         {"log₁₀ of the loss J", -4.5, 1, 1}};
    picture.line(loss_curve<start>(), plot::blue);
    picture.line(loss_curve<bad_start>(), plot::orange);
    picture.label({520, 0.25}, "w = (0.5, 0.6), b = 0.3: stuck at 1", plot::orange);
    picture.label({240, -2.6}, "w = (0.5, −0.6), b = −0.3: solves it", plot::blue);
    return picture.save("xor_loss.svg") ? 0 : 1;
}
