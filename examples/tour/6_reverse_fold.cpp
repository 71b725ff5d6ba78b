// Step 6: the reverse fold of backpropagation.
//
// This fold makes a function, not a number. It starts from the loss, and wraps one layer after another around
// it, last layer first. Each wrapper runs its layer, calls the rest, and applies the chain rule to what comes
// back. Its inputs wait on the call stack meanwhile, so no trace is needed.
//
// In the library: train/backpropagation.hpp.
#include <foregone/model.hpp>
#include <foregone/train/gradient.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/reverse_fold.hpp>

#include <cstdio>

namespace fg = foregone;
namespace hana = boost::hana;

// Layers of one number. `backward` is given ∂loss/∂output, and gives ∂loss/∂input.
struct scale {
    double weight;
    double gradient = 0;

    [[nodiscard]] constexpr double forward(double x) const { return weight * x; }
    constexpr double backward(double x, double slope) {
        gradient = slope * x;
        return slope * weight;
    }
};

struct relu {
    static constexpr double forward(double x) { return x < 0 ? 0 : x; }
    static constexpr double backward(double x, double slope) { return x > 0 ? slope : 0; }
};

// `rest` takes a layer's output and gives ∂loss/∂output. The result does the same for the layer's input.
constexpr auto wrap = [](auto rest, auto* layer) {
    return [=](double x) { return layer->backward(x, rest(layer->forward(x))); };
};

// y = last·relu(first·x), with a loss of (y − target)².
struct network {
    scale first;
    relu bend;
    scale last;

    constexpr void backpropagate(double x, double target) {
        const auto loss_slope = [=](double y) { return 2 * (y - target); };
        hana::reverse_fold(hana::make_basic_tuple(&first, &bend, &last), loss_slope, wrap)(x);
    }
};

constexpr network small = [] {
    network start{{2}, {}, {3}};
    start.backpropagate(5, 26);
    return start;
}();

// By hand: y = 30, so ∂loss/∂y = 8. Then ∂loss/∂last = 8·(2·5), and ∂loss/∂first = 8·3·5.
static_assert(small.last.gradient == 80 && small.first.gradient == 120);

// The library's chain does the same for batches of rows. Its gradient has the type of the model.
constexpr fg::basic_network<double, fg::input<1>, fg::dense<1, fg::relu>, fg::dense<1>> model{
    fg::units_by_inputs({{2}}, {0}), fg::units_by_inputs({{3}}, {0})};
constexpr auto found = fg::backpropagate(model, fg::matrix{{5.0}}, fg::matrix{{26.0}});

static_assert(found.loss == 16);
static_assert(found.gradient.written_layer<0>().parameters(0, 0) == small.first.gradient);
static_assert(found.gradient.written_layer<1>().parameters(0, 0) == small.last.gradient);

int main() { std::printf("the gradient is %g and %g\n", small.first.gradient, small.last.gradient); }
