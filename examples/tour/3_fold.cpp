// Step 3: a Hana fold over layers.
//
// Inference is "for each layer, x = layer(x)". No `for` loop can say that, because each layer has a type of
// its own, and so has each x. A fold can: it is a loop whose variable may change its type at every turn.
//
// In the library: graph/executor.hpp, which step 5 builds on this.
#include <foregone/model.hpp>
#include <foregone/model/evaluate.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/fold_left.hpp>

#include <cstddef>
#include <cstdio>
#include <type_traits>

namespace fg = foregone;
namespace hana = boost::hana;

template <std::size_t Inputs, std::size_t Units>
struct dense {
    int weights[Units][Inputs];
    fg::vector<int, Units> bias;

    constexpr fg::vector<int, Units> operator()(const fg::vector<int, Inputs>& x) const {
        fg::vector<int, Units> z = bias;
        for (std::size_t u = 0; u < Units; ++u)
            for (std::size_t i = 0; i < Inputs; ++i) z[u] += weights[u][i] * x[i];
        return z;
    }
};

// Anything that can be called will do as a layer.
constexpr auto relu = [](auto z) {
    for (int& cell : z) cell = cell < 0 ? 0 : cell;
    return z;
};

// a XOR b = relu(a + b) − 2·relu(a + b − 1)
constexpr auto layers =
    hana::make_basic_tuple(dense<2, 2>{{{1, 1}, {1, 1}}, {0, -1}}, relu, dense<2, 1>{{{1, -2}}, {0}});

// The lambda is a template, which is instantiated anew for each layer.
constexpr auto infer(const auto& network, const auto& inputs) {
    return hana::fold_left(network, inputs, [](const auto& x, const auto& layer) { return layer(x); });
}

constexpr int exclusive_or(int a, int b) { return infer(layers, fg::vector{a, b})[0]; }

static_assert(exclusive_or(0, 0) == 0 && exclusive_or(0, 1) == 1);
static_assert(exclusive_or(1, 0) == 1 && exclusive_or(1, 1) == 0);
static_assert(std::is_same_v<decltype(infer(layers, fg::vector{0, 0})), fg::vector<int, 1>>);

// A model's `layers` are such a tuple, so the same fold runs a real one.
constexpr fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>> gate{
    fg::units_by_inputs({{1, 1}, {1, 1}}, {0, -1}), fg::units_by_inputs({{1, -2}}, {0})};
constexpr auto through = [](const auto& x, const auto& layer) { return fg::evaluate(layer, x).a; };

static_assert(hana::fold_left(gate.layers, fg::vector{1.F, 0.F}, through) == fg::vector{1.F});
static_assert(gate({1, 0}) == fg::vector{1.F});

int main() {
    for (int a = 0; a < 2; ++a)
        for (int b = 0; b < 2; ++b) std::printf("%d xor %d = %d\n", a, b, exclusive_or(a, b));
}
