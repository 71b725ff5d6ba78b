/// What only an optimised build can get wrong: batches of any size, a user's scalar-only code beside the SIMD
/// kernels, and inputs that are not finite.

#include "expect.hpp"

#include <foregone/model.hpp>

#include <array>
#include <limits>

namespace fg = foregone;

namespace {

struct softsign {
    template <class T>
    static constexpr T value(T z) {
        if (z < 0) return z / (1 - z);
        return z / (1 + z);
    }
    template <class T>
    static constexpr T slope(T, T) {
        return 1;
    }
};

/// It inherits `takes_lanes`, and does not.
struct half_relu : fg::relu {
    static constexpr float value(float z) { return z < 0 ? 0 : z / 2; }
};

template <class T, std::size_t Width>
struct mirror_layer {
    using scalar = T;
    using activation = fg::linear;
    static constexpr std::size_t inputs = Width, outputs = Width, multiply_accumulates = 0;
    fg::matrix<T, 1, 1> parameters{};

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t c = 0; c < Width; ++c) z[r][c] = T{x[r][Width - 1 - c]};
    }
    constexpr void backward(const auto&, const auto& dz, auto& dx, std::size_t rows) const {
        forward(dz, dx, rows);
    }
};

struct mirror {
    template <class T, std::size_t Inputs>
    using layer = mirror_layer<T, Inputs>;
};

/// A batch of each size gives what single calls give, and writes no further row. The compiler saw the first.
template <class Net>
void check_batches(const char* name) {
    using T = typename Net::scalar;
    constexpr std::size_t most = 70;
    static constexpr Net model = Net::random();
    static constexpr auto first = [] {
        std::array<T, Net::inputs> row{};
        for (T count = 0; T & cell : row) cell = ++count / 8;
        return row;
    }();
    constexpr auto seen = model(first);

    static std::array<T, Net::inputs> x[most];
    static fg::vector<T, Net::outputs> y[most] = {};
    fg::random_source source{fg::seed{4}};
    bool equal = true;
    for (std::size_t rows = 0; rows < most; ++rows) {
        for (auto& row : x)
            for (T& cell : row) cell = source.uniform<T>(-2, 2);
        x[0] = first;
        y[rows] = {};
        model.infer(x, y, rows);
        for (std::size_t r = 0; r < rows; ++r) equal = equal && y[r] == model(x[r]);
        equal = equal && y[rows] == fg::vector<T, Net::outputs>{} && (rows == 0 || y[0] == seen);
    }
    expect(equal, name);
}

template <class Activation>
[[gnu::noinline]] float through(float x) {
    static constexpr fg::network<fg::input<1>, fg::dense<2, Activation>> model{
        fg::inputs_by_units({{1, -1}}, {0, 0})};
    return model({x})[0];
}

template <class... Activations>
void check_not_a_number() {
    const float results[] = {through<Activations>(std::numeric_limits<float>::quiet_NaN())...};
    for (const float result : results) expect(result != result, "NaN stays NaN");
}

} // namespace

int main() {
    check_batches<fg::network<fg::input<1>, fg::dense<18, fg::relu>, fg::dense<1>>>("one column");
    check_batches<fg::network<fg::input<19>, fg::dense<21, fg::softmax>>>("whole squares and parts");
    check_batches<fg::network<fg::input<70>, fg::standardise, fg::dense<21, fg::tanh>, fg::dense<5>,
                              fg::dense<3, fg::softmax>>>("tiles");
    check_batches<fg::basic_network<double, fg::input<2>, fg::dense<3, fg::sigmoid>>>("double");
    check_batches<fg::network<fg::input<4>, fg::dense<3>, fg::dense<37>, fg::dense<1>, fg::dense<4>>>(
        "partial sums");
    check_batches<fg::network<fg::input<2>, fg::dense<5, softsign>, mirror, fg::dense<3, half_relu>>>(
        "a user's own");

    check_not_a_number<fg::linear, fg::relu, fg::leaky_relu, fg::relu6, fg::elu, fg::sigmoid, fg::tanh,
                       fg::softmax, fg::log_softmax>();
    constexpr float infinity = fg::math::infinity<float>;
    expect(through<fg::relu>(infinity) == infinity && through<fg::relu>(-infinity) == 0, "relu of infinity");
    expect(through<fg::sigmoid>(infinity) == 1 && through<fg::sigmoid>(-infinity) == 0,
           "sigmoid of infinity");
    expect(through<fg::tanh>(-infinity) == -1 && through<fg::elu>(-infinity) == -1,
           "tanh and elu of infinity");
    expect(through<fg::softmax>(infinity) == 1 && through<fg::softmax>(-infinity) == 0,
           "softmax of infinity");
    return failures;
}
