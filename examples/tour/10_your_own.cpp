// Step 10: an activation, a layer and an optimiser of your own.
//
// The library knows them by their concepts alone. Together they learn to tell a rising signal from a falling
// one, and the model is then saved, quantised and proved.
#include <foregone/conformance.hpp>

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

    // Its form says the same in words that quantising and proving understand: each output is a weighted sum
    // of `Taps` inputs, and all outputs share one filter.
    using form = fg::forms::weighted_sums;
    static constexpr std::size_t terms = Taps, filters = 1;
    static constexpr std::size_t source(std::size_t output, std::size_t term) { return output + term; }
    [[nodiscard]] constexpr T weight(std::size_t term, std::size_t /*filter*/) const {
        return parameters(0, term);
    }
    [[nodiscard]] constexpr T bias(std::size_t /*filter*/) const { return parameters(0, Taps); }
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

// Nor does quantising, which makes a table of any element-wise activation. The weights stay shared.
constexpr auto quantized = fg::quantize<model, signals>();
static_assert(fg::quantization_error<model, quantized, signals>().largest < 0.01);
static_assert(sizeof quantized.written_layer<1>().weights == 3);

// The prover trusts the layer's form, and a rule for the activation.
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
    // Training can succeed with a wrong gradient, and a proof with a wrong form. The suite finds both.
    const auto checked = fg::conformance<fg::input<12>, convolution<5, softsign>>::all();
    std::printf("the conformance suite says: %s\n", checked.message());

    const auto again = fg::train<net>(signals, sign_descent{0.1}, fg::epochs{40});
    const bool same = again && again.model == model;
    std::printf("3 4 6 7 rises with probability %.3f, and training at run time gives %s\n",
                static_cast<double>(model({3, 4, 6, 7})[0]), same ? "the same bits" : "other bits");
    return checked && same ? 0 : 1;
}
