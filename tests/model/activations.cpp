#include <foregone/model.hpp>

#include <catch.hpp>

#include <algorithm>
#include <cmath>

namespace fg = foregone;

namespace {

/// Compares value and slope with a formula in `long double` and its central difference. Rows of 37 leave a
/// part of a SIMD register over at every width.
template <class Activation, class T>
void check_against(const auto& formula, int ulps = 4) {
    constexpr std::size_t width = 37;
    const long double tolerance = ulps * static_cast<long double>(std::numeric_limits<T>::epsilon());
    fg::vector<T, width> z[2];
    fg::vector<T, width> a[2];
    fg::vector<T, width> delta[2];
    for (std::size_t i = 0; i < 2 * width; ++i) {
        z[i / width][i % width] = static_cast<T>(i) * T(0.27) - 10;
        delta[i / width][i % width] = 2;
    }
    fg::activate<Activation, width>(z, a, 2);
    fg::pull_back<Activation, width>(z, a, delta, 2);
    for (std::size_t i = 0; i < 2 * width; ++i) {
        const auto at = [&](const auto& rows) {
            return static_cast<long double>(rows[i / width][i % width]);
        };
        CAPTURE(Activation::name, at(z));
        CHECK(std::abs(at(a) - formula(at(z))) <= tolerance * std::abs(formula(at(z))));
        CHECK(std::abs(at(delta) - (formula(at(z) + 1e-6L) - formula(at(z) - 1e-6L)) / 1e-6L) < 1e-6L);
        CHECK(a[i / width][i % width] == Activation::value(z[i / width][i % width]));
    }
}

template <class Activation, class T>
constexpr fg::vector<T, 3> applied(const fg::vector<T, 3>& scores) {
    fg::vector<T, 3> rows[] = {scores};
    fg::activate<Activation, 3>(rows, rows, 1);
    return rows[0];
}

} // namespace

TEST_CASE("the compiler reaches every cell of a ReLU that is wider than its folds") {
    constexpr std::size_t wrong = [] {
        constexpr std::size_t width = 1100;
        fg::vector<float, width> a[2];
        fg::vector<float, width> delta[2];
        for (std::size_t i = 0; i < 2 * width; ++i) {
            a[i / width][i % width] = i % 3 == 0 ? 5 : -5;
            delta[i / width][i % width] = 2;
        }
        fg::activate<fg::relu, width>(a, a, 2);
        fg::pull_back<fg::relu, width>(a, a, delta, 2);
        std::size_t count = 0;
        for (std::size_t i = 0; i < 2 * width; ++i)
            if (const float kept = i % 3 == 0 ? 1 : 0;
                a[i / width][i % width] != 5 * kept || delta[i / width][i % width] != 2 * kept)
                ++count;
        return count;
    }();
    CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("element-wise activations follow their formulas", "", float, double) {
    check_against<fg::linear, TestType>([](long double z) { return z; });
    check_against<fg::relu, TestType>([](long double z) { return std::max(z, 0.L); });
    check_against<fg::leaky_relu, TestType>([](long double z) { return std::max(z, z / 100); });
    check_against<fg::relu6, TestType>([](long double z) { return std::clamp(z, 0.L, 6.L); });
    check_against<fg::basic_elu<0.5>, TestType>([](long double z) { return z > 0 ? z : std::expm1(z) / 2; });
    check_against<fg::sigmoid, TestType>([](long double z) { return 1 / (1 + std::exp(-z)); });
    check_against<fg::tanh, TestType>([](long double z) { return std::tanh(z); });
}

namespace {

long double gelu(long double z) { return z * std::erfc(-z / std::sqrt(2.L)) / 2; }
long double silu(long double z) { return z / (1 + std::exp(-z)); }
long double softplus(long double z) { return std::log1p(std::exp(z)); }
long double hard_sigmoid(long double z) { return std::clamp(z + 3, 0.L, 6.L) / 6; }

/// ½·(1 + tanh y) is eʸ / (2 cosh y), in which nothing cancels.
long double gelu_tanh(long double z) {
    const long double y = std::sqrt(2 / std::acos(-1.L)) * (z + 0.044715L * z * z * z);
    return z * std::exp(y) / (2 * std::cosh(y));
}

} // namespace

TEMPLATE_TEST_CASE("gated activations follow their formulas, far into the negative tail", "", float, double) {
    check_against<fg::gelu, TestType>(gelu);
    check_against<fg::gelu_tanh, TestType>(gelu_tanh, 200); // its exponent reaches −87, and is rounded
    check_against<fg::silu, TestType>(silu);
    check_against<fg::softplus, TestType>(softplus);
    check_against<fg::hard_sigmoid, TestType>(hard_sigmoid);
    check_against<fg::basic_hard_sigmoid<-2.0, 0.25>, TestType>(
        [](long double z) { return std::clamp(0.25L - 2 * z, 0.L, 1.L); });
    check_against<fg::hard_swish, TestType>([](long double z) { return z * hard_sigmoid(z); });
}

TEMPLATE_TEST_CASE("gated activations and their slopes do not overflow", "", float, double) {
    constexpr auto ends_are = []<class Activation>(Activation, TestType top, TestType slope) {
        constexpr TestType most = std::numeric_limits<TestType>::max();
        return Activation::value(-most) == 0 && Activation::slope(-most, TestType{0}) == 0 &&
               Activation::value(most) == top && Activation::slope(most, top) == slope;
    };
    constexpr auto ends_like_relu = [=](auto... activations) {
        return (ends_are(activations, std::numeric_limits<TestType>::max(), 1) && ...);
    };
    STATIC_REQUIRE(ends_like_relu(fg::gelu{}, fg::gelu_tanh{}, fg::silu{}, fg::softplus{}, fg::hard_swish{}));
    STATIC_REQUIRE(ends_are(fg::basic_hard_sigmoid<8.0, 0.5>{}, 1, 0));
}

TEMPLATE_TEST_CASE("softmax follows its formula", "", float, double) {
    const fg::vector<TestType, 3> z{0.5, -2, 3};
    const double sum = std::exp(0.5) + std::exp(-2.0) + std::exp(3.0);
    const double tolerance = 4 * static_cast<double>(std::numeric_limits<TestType>::epsilon());
    for (std::size_t u = 0; u < 3; ++u) {
        const double share = std::exp(static_cast<double>(z[u])) / sum;
        CHECK(std::abs(static_cast<double>(applied<fg::softmax>(z)[u]) / share - 1) < tolerance);
        CHECK(std::abs(static_cast<double>(applied<fg::log_softmax>(z)[u]) - std::log(share)) <
              4 * tolerance);
    }
}

TEMPLATE_TEST_CASE("huge scores give finite outputs", "", float, double) {
    using row = fg::vector<TestType, 3>;
    constexpr row huge{1e6, -1e6, 1e6};
    STATIC_REQUIRE(applied<fg::sigmoid>(huge) == row{1, 0, 1});
    STATIC_REQUIRE(applied<fg::tanh>(huge) == row{1, -1, 1});
    STATIC_REQUIRE(applied<fg::elu>(huge) == row{1e6, -1, 1e6});
    STATIC_REQUIRE(applied<fg::softmax>(huge) == row{0.5, 0, 0.5});
    STATIC_REQUIRE(applied<fg::log_softmax>(row{1e6, -1e6, 0}) == row{0, -2e6, -1e6});
    CHECK(applied<fg::sigmoid>(huge) == row{1, 0, 1});
    CHECK(applied<fg::softmax>(huge) == row{0.5, 0, 0.5});
    CHECK(applied<fg::log_softmax>(row{1e6, -1e6, 0}) == row{0, -2e6, -1e6});
}
