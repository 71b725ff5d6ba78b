// Step 9: an activation, a layer and an optimiser of your own.
//
// The library knows them by their concepts alone. Together they learn to tell a rising signal from a falling
// one, and the model is then saved, quantised and proved.
#include <foregone/foregone.hpp>

#include <cstddef>
#include <cstdio>
#include <type_traits>

namespace fg = foregone;

// An activation: z / (1 + |z|). Only a weights file needs the name.
struct softsign {
    static constexpr char name[] = "softsign";

    template <class T>
    static constexpr T value(T z) {
        return z / (1 + fg::math::magnitude(z));
    }
    template <class T>
    static constexpr T slope(T /*z*/, T a) {
        const T rest = 1 - fg::math::magnitude(a);
        return rest * rest;
    }
};

// A layer: one window of weights that slides along the inputs. Each product that feeds a sum is
// FOREGONE_UNFUSED, so that an optimised build rounds as the compiler does.
template <class T, std::size_t Inputs, std::size_t Taps, class Activation>
struct convolution_layer {
    using scalar = T;
    using activation = Activation;
    static constexpr char name[] = "convolution";
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t outputs = Inputs - Taps + 1;
    static constexpr std::size_t multiply_accumulates = Taps * outputs;

    fg::matrix<T, 1, Taps + 1> parameters{}; // the window, then the bias

    constexpr void initialise(fg::random_source& random) {
        for (T& each : parameters[0]) each = random.uniform(T(-0.5), T(0.5));
    }

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) {
                T sum = parameters(0, Taps);
                for (std::size_t k = 0; k < Taps; ++k)
                    sum += FOREGONE_UNFUSED(parameters(0, k) * x[r][u + k]);
                z[r][u] = sum;
            }
    }

    constexpr void add_gradient(const auto& x, const auto& dz, auto& gradient, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) {
                for (std::size_t k = 0; k < Taps; ++k)
                    gradient(0, k) += FOREGONE_UNFUSED(dz[r][u] * x[r][u + k]);
                gradient(0, Taps) += dz[r][u];
            }
    }

    constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t i = 0; i < Inputs; ++i) {
                T sum = 0;
                for (std::size_t u = i < Taps ? 0 : i - Taps + 1; u <= i && u < outputs; ++u)
                    sum += FOREGONE_UNFUSED(dz[r][u] * parameters(0, i - u));
                dx[r][i] = sum;
            }
    }

    // What a dense layer would need, to do the same.
    [[nodiscard]] constexpr T weight(std::size_t input, std::size_t unit) const {
        return input >= unit && input - unit < Taps ? parameters(0, input - unit) : 0;
    }
    [[nodiscard]] constexpr T bias() const { return parameters(0, Taps); }
};

// Its description. The network fills in the scalar and the width, as in step 1.
template <std::size_t Taps, class Activation = fg::linear>
struct convolution {
    template <class T, std::size_t Inputs>
    using layer = convolution_layer<T, Inputs, Taps, Activation>;
};

// An optimiser: every parameter takes a step of the same size, against the running mean of its gradient.
struct sign_descent {
    double rate;

    static constexpr auto init(const auto& parameters) { return std::remove_cvref_t<decltype(parameters)>{}; }

    template <class Matrix, class T>
    static constexpr void update(Matrix& parameters, const Matrix& gradient, Matrix& mean, T step) {
        for (std::size_t r = 0; r < Matrix::row_count; ++r)
            for (std::size_t c = 0; c < Matrix::column_count; ++c) {
                const T slope = mean(r, c) = (mean(r, c) + gradient(r, c)) / 2;
                parameters(r, c) -= slope > 0 ? step : slope < 0 ? -step : 0;
            }
    }
};

static_assert(fg::activation<softsign>);
static_assert(fg::trainable_layer<convolution_layer<float, 4, 2, softsign>>);
static_assert(fg::optimiser<sign_descent>);

// Training can succeed with a wrong gradient, so check it against the slope between two nearby losses.
constexpr double gradient_error() {
    auto pair = fg::basic_network<double, fg::input<4>, convolution<2, softsign>, convolution<3>>::random();
    const fg::matrix x{{1.0, -2.0, 0.5, 3.0}};
    const fg::matrix y{{1.0}};
    const auto here = fg::backpropagate(pair, x, y);
    pair.layer<0>().parameters(0, 1) += 1e-7;
    const double slope = (fg::backpropagate(pair, x, y).loss - here.loss) / 1e-7;
    return here.gradient.layer<0>().parameters(0, 1) / slope - 1;
}
static_assert(fg::check_near<gradient_error(), 0, 1e-4>());

// Synthetic signals of four samples. The target is 1 for those that rise.
constexpr fg::dataset<double, 6, 4, 1> signals{{{{0, 1, 2, 3}, {1}},
                                                {{5, 6, 8, 9}, {1}},
                                                {{2, 4, 5, 7}, {1}},
                                                {{3, 2, 1, 0}, {0}},
                                                {{9, 8, 6, 5}, {0}},
                                                {{7, 5, 4, 2}, {0}}}};

using net = fg::network<fg::input<4>, convolution<2, softsign>, convolution<3, fg::sigmoid>>;

constexpr auto model = fg::train<net, signals, sign_descent{0.1}, fg::epochs{40}>();
static_assert(model({3, 4, 6, 7})[0] > 0.9F && model({6, 5, 3, 2})[0] < 0.1F);

// Saving needs nothing more.
constexpr auto file = fg::save<model>();
static_assert(fg::load<fg::trained<net>, file>() == model);

// Quantising makes a table of any element-wise activation by itself. Of a layer it asks each unit's terms.
template <class T, std::size_t Inputs, std::size_t Taps, class Activation>
struct foregone::affine_form<convolution_layer<T, Inputs, Taps, Activation>> {
    static constexpr vector<double, Inputs + 1> unit(const auto& layer, std::size_t u) {
        vector<T, Inputs + 1> terms{};
        for (std::size_t i = 0; i < Inputs; ++i) terms[i] = layer.weight(i, u);
        terms[Inputs] = layer.bias();
        return cast<double>(terms);
    }
};

constexpr auto quantized = fg::quantize<model, signals>();
static_assert(fg::quantization_error<model, quantized, signals>().largest < 0.01);

// The prover trusts a rule for each. This one promises that `forward` adds up these products and no others.
template <class T, std::size_t Inputs, std::size_t Taps, class Activation>
struct foregone::layer_rule<convolution_layer<T, Inputs, Taps, Activation>> {
    static constexpr T weight(const auto& layer, std::size_t i, std::size_t u) { return layer.weight(i, u); }
    static constexpr T bias(const auto& layer, std::size_t /*unit*/) { return layer.bias(); }
};

template <class T>
struct foregone::activation_rule<softsign, T> {
    static constexpr double knots[] = {0};   // between knots, the value and the slope are monotonic
    static constexpr interval limits{-1, 1}; // neither the function nor the code in T leaves them
    static constexpr double steepest = 1;    // the largest size of the slope
    static constexpr bool straight = false;  // whether every piece is a line
    static constexpr double ulps = 4;        // at least the error of the code in T: a sum and a quotient

    static constexpr double value(double z) { return softsign::value(z); }
    static constexpr double slope(double z, double a, std::size_t /*piece*/) { return softsign::slope(z, a); }
};

// However each sample is disturbed, by up to a half, this signal is seen to rise.
static_assert(fg::prove<model, fg::around({2, 4, 5, 7}, 0.5), (fg::output<0> > 0.5)>());

int main() {
    const auto again = fg::train<net>(signals, sign_descent{0.1}, fg::epochs{40});
    const bool same = again && again.model == model;
    std::printf("3 4 6 7 rises with probability %.3f, and training at run time gives %s\n",
                static_cast<double>(model({3, 4, 6, 7})[0]), same ? "the same bits" : "other bits");
    return same ? 0 : 1;
}
