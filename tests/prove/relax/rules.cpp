/// The error terms of the proofs, against the code that they describe. Each may use half of its allowance, so
/// a change to an activation fails here well before it could break a proof.

#include "../../math/ulp.hpp"
#include "../trials.hpp"

#include <catch.hpp>

#include <cmath>

namespace fg = foregone;

namespace {

using exact = long double;

/// Of either sign: a third near 1, a third up to where `exp` underflows, and a third of any size.
template <class T>
T draw(fg::random_source& random) {
    const double most = sizeof(T) == 4 ? 37 : 75;
    const double least = sizeof(T) == 4 ? -45 : -323;
    const double sizes[] = {random.uniform(0.0, 3.0), random.uniform(0.0, sizeof(T) == 4 ? 110.0 : 760.0),
                            trials::scale(random, least, most)};
    return static_cast<T>(sizes[random.below(3)] * (random.below(2) == 0 ? 1 : -1) *
                          (1 + random.uniform(0.0, 1e-7)));
}

template <class T, class Activation>
void check_rule(exact (*truth)(exact), exact (*derivative)(exact)) {
    using rule = fg::activation_rule<Activation, T>;
    using relaxation = fg::proving::activation_relaxation<T, 1, Activation>;
    fg::random_source random{{1}};
    int faults = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const T z = draw<T>(random);
        const auto wide = static_cast<double>(z);
        const auto shipped = static_cast<double>(Activation::value(z));
        const exact real = truth(static_cast<exact>(z));
        const double size = std::fabs(static_cast<double>(real));
        const double allowed = rule::ulps == 0 ? 0 : relaxation::error(size) - size * fg::proving::own_error;
        const double value = rule::value(wide);
        const double slope = rule::slope(wide, value, fg::proving::piece_at<rule>(wide));
        faults += std::fabs(static_cast<exact>(shipped) - real) > static_cast<exact>(allowed / 2);
        faults += !rule::limits.contains(shipped);
        faults += std::fabs(static_cast<exact>(value) - real) >
                  static_cast<exact>(0x1p-44 * (size + fg::proving::absolute_share<rule>)+1e-300);
        faults +=
            z != 0 && std::fabs(static_cast<exact>(slope) - derivative(static_cast<exact>(z))) > 0x1p-44L;
        faults += std::fabs(slope) > rule::steepest;
    }
    CHECK(faults == 0);
}

/// Between two knots, neither the value nor the slope may turn back.
template <class Activation>
void check_knots() {
    using rule = fg::activation_rule<Activation, double>;
    fg::interval rises[fg::proving::knot_count<rule> + 1][2]{};
    constexpr double step = 0x1p-10;
    for (int k = -20'000; k < 20'000; ++k) {
        const double z = k * step, here = rule::value(z), next = rule::value(z + step);
        const std::size_t piece = fg::proving::piece_at<rule>(z);
        if (piece != fg::proving::piece_at<rule>(z + step)) continue;
        fg::proving::take_in(rises[piece][0], 0, next - here);
        fg::proving::take_in(rises[piece][1], 0,
                             rule::slope(z + step, next, piece) - rule::slope(z, here, piece));
    }
    for (const auto& piece : rises)
        for (const fg::interval rise : piece) CHECK(std::fmin(-rise.low, rise.high) < 1e-14);
}

exact cubic(exact z, exact times) {
    return std::sqrt(8 / std::acos(-1.0L)) * (z + times * 0.044715L * z * z * z);
}
exact ramp(exact z) { return std::fmin(std::fmax(z + 3, 0.0L), 6.0L) / 6; }
exact logistic(exact z) { return z < 0 ? std::exp(z) / (1 + std::exp(z)) : 1 / (1 + std::exp(-z)); }

struct softsign {
    template <class T>
    static constexpr T value(T z) {
        return z / (1 + (z < 0 ? -z : z));
    }
    template <class T>
    static constexpr T slope(T, T a) {
        return (1 - (a < 0 ? -a : a)) * (1 - (a < 0 ? -a : a));
    }
};

/// A convolution with two taps.
struct taps : fg::dense_layer<float, 3, 2, softsign> {
    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < 2; ++u)
                z[r].cells[u] = x[r].cells[u] * parameters(0, 0) + x[r].cells[u + 1] * parameters(1, 0);
    }
};

struct convolution {
    template <class, std::size_t>
    using layer = taps;
};

} // namespace

template <class T>
struct foregone::activation_rule<softsign, T> {
    static constexpr interval limits{-1, 1};
    static constexpr double knots[] = {0};
    static constexpr double steepest = 1;
    static constexpr bool straight = false;
    static constexpr double ulps = 4;

    static constexpr double value(double z) { return softsign::value(z); }
    static constexpr double slope(double z, double a, std::size_t) { return softsign::slope(z, a); }
};

template <>
struct foregone::layer_rule<taps> {
    static constexpr float weight(const taps& given, std::size_t input, std::size_t unit) {
        return input - unit < 2 ? given.parameters(input - unit, 0) : 0;
    }
    static constexpr float bias(const taps&, std::size_t) { return 0; }
};

TEMPLATE_TEST_CASE("each activation keeps well within its rule", "", float, double) {
    check_rule<TestType, fg::relu>([](exact z) { return std::fmax(z, 0.0L); },
                                   [](exact z) { return z > 0 ? 1.0L : 0; });
    check_rule<TestType, fg::clip<-0.5, 6.0>>([](exact z) { return std::fmin(std::fmax(z, -0.5L), 6.0L); },
                                              [](exact z) { return z >= -0.5L && z < 6 ? 1.0L : 0; });
    check_rule<TestType, fg::basic_leaky_relu<0.375>>([](exact z) { return z < 0 ? 0.375L * z : z; },
                                                      [](exact z) { return z < 0 ? 0.375L : 1; });
    check_rule<TestType, fg::basic_elu<1.625>>([](exact z) { return z < 0 ? 1.625L * std::expm1(z) : z; },
                                               [](exact z) { return z < 0 ? 1.625L * std::exp(z) : 1; });
    check_rule<TestType, fg::sigmoid>(logistic, [](exact z) { return logistic(z) * logistic(-z); });
    check_rule<TestType, fg::tanh>([](exact z) { return std::tanh(z); },
                                   [](exact z) { return 4 * logistic(2 * z) * logistic(-2 * z); });
}

TEMPLATE_TEST_CASE("each gated activation keeps well within its rule", "", float, double) {
    check_rule<TestType, fg::gelu>([](exact z) { return z * ulp::normal_cdf(z); },
                                   [](exact z) {
                                       return ulp::normal_cdf(z) +
                                              z * std::exp(-z * z / 2) / std::sqrt(2 * std::acos(-1.0L));
                                   });
    check_rule<TestType, fg::gelu_tanh>(
        [](exact z) { return z * logistic(cubic(z, 1)); },
        [](exact z) { return logistic(cubic(z, 1)) * (1 + cubic(z, 3) * logistic(-cubic(z, 1))); });
    check_rule<TestType, fg::silu>([](exact z) { return z * logistic(z); },
                                   [](exact z) { return logistic(z) * (1 + z * logistic(-z)); });
    check_rule<TestType, fg::softplus>(
        [](exact z) { return std::fmax(z, 0.0L) + std::log1p(std::exp(-std::fabs(z))); }, logistic);
    check_rule<TestType, fg::hard_sigmoid>(ramp, [](exact z) { return z >= -3 && z < 3 ? 1 / 6.0L : 0; });
    check_rule<TestType, fg::hard_swish>([](exact z) { return z * ramp(z); },
                                         [](exact z) { return ramp(z) + (z >= -3 && z < 3 ? z / 6 : 0); });
}

TEMPLATE_TEST_CASE("knots stand where a function or its slope turns", "", fg::gelu, fg::gelu_tanh, fg::silu,
                   fg::softplus, fg::hard_swish) {
    check_knots<TestType>();
}

TEMPLATE_TEST_CASE("softmax and log_softmax keep well within their error terms", "", float, double) {
    constexpr std::size_t width = 6;
    using logs = fg::proving::log_softmax_relaxation<TestType, width>;
    using shares = fg::proving::exponential_relaxation<TestType, width>;
    fg::random_source random{{2}};
    int faults = 0;
    for (int trial = 0; trial < 10'000; ++trial) {
        fg::vector<TestType, width> z{};
        const TestType shift = trial % 2 == 0 ? 0 : draw<TestType>(random);
        const double spread = trials::scale(random, -7, 3);
        for (TestType& score : z) score = shift + static_cast<TestType>(random.uniform(-spread, spread));
        const auto top = static_cast<exact>(z[fg::argmax(z)]);
        exact sum = 0;
        for (const TestType score : z) sum += std::exp(static_cast<exact>(score) - top);

        auto probabilities = z;
        auto logarithms = z;
        fg::softmax::apply<width>(z, probabilities);
        fg::log_softmax::apply<width>(z, logarithms);
        for (std::size_t u = 0; u < width; ++u) {
            const exact real = static_cast<exact>(z[u]) - top - std::log(sum);
            const auto half = static_cast<exact>(logs::error(static_cast<double>(-real)) / 2);
            const auto p = static_cast<exact>(probabilities[u]);
            const auto size = static_cast<double>(p);
            const auto rest = static_cast<exact>((shares::error(size) - size * fg::proving::own_error) / 2);
            faults += std::fabs(static_cast<exact>(logarithms[u]) - real) > half || logarithms[u] > 0;
            faults += p < std::exp(real - half) - rest || p > std::exp(real + half) + rest || p < 0 || p > 1;
        }
    }
    CHECK(faults == 0);
}

TEST_CASE("a user's own layer and activation are bounded through their rules") {
    CHECK(trials::failures<fg::network<fg::input<3>, convolution, fg::dense<2, softsign>>>(300, 1) == 0);
}
