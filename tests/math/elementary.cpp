#include "ulp.hpp"

#include <catch.hpp>

#include <array>
#include <vector>

namespace math = foregone::math;
namespace kernels = foregone::kernels;

namespace {

template <class T>
bool same(T left, T right) {
    return std::bit_cast<kernels::pattern_of<T>>(left) == std::bit_cast<kernels::pattern_of<T>>(right) ||
           (std::isnan(left) && std::isnan(right));
}

/// Where a function changes its method or leaves its range, with both signs.
template <class T>
constexpr auto edges = [] {
    using limits = std::numeric_limits<T>;
    constexpr double plain[] = {0,
                                0x1p-60,
                                0x1p-24,
                                0x1p-53,
                                0.34657359,
                                0.625,
                                0.70710678,
                                1,
                                1.41421356,
                                2,
                                4,
                                18,
                                38,
                                87.3365448,
                                88.7228317,
                                103.972077,
                                104,
                                708.396418,
                                709.782712893384,
                                745.1332191019411,
                                746,
                                1e6,
                                14.5,
                                39};
    std::array<T, 2 * (std::size(plain) + 4)> all{limits::denorm_min(), limits::min(), limits::max(),
                                                  limits::infinity()};
    for (std::size_t i = 0; i < std::size(plain); ++i) all[4 + i] = static_cast<T>(plain[i]);
    for (std::size_t i = 0; i < all.size() / 2; ++i) all[all.size() / 2 + i] = -all[i];
    return all;
}();

/// The edges, their neighbours, NaN and random numbers.
template <class T>
std::vector<T> arguments() {
    std::vector<T> all{std::numeric_limits<T>::quiet_NaN()};
    for (const T edge : edges<T>)
        for (int step = -20; step <= 20; ++step)
            all.push_back(std::bit_cast<T>(std::bit_cast<kernels::pattern_of<T>>(edge) +
                                           static_cast<kernels::pattern_of<T>>(step)));
    std::mt19937_64 random{7};
    while (all.size() < 100'000) all.push_back(ulp::draw<T>(random));
    return all;
}

template <class T>
constexpr std::array<T, 8> all_of(T x) {
    return {x,
            math::exp(x),
            math::expm1(x),
            math::tanh(x),
            math::log(x),
            math::log1p(x),
            math::sqrt(x),
            math::normal_cdf(x)};
}

} // namespace

TEMPLATE_TEST_CASE("elementary functions are within their ulps, and sqrt is correctly rounded", "", float,
                   double) {
    const auto all = arguments<TestType>();
    ulp::for_each_function([&](std::string_view name, auto ours, auto theirs) {
        for (const TestType x : all) {
            const bool good = name.ends_with("sqrt")
                                  ? same(ours(x), theirs(x))
                                  : ulp::error(ours(x), theirs(static_cast<ulp::wider<TestType>>(x))) <=
                                        (name == "normal_cdf" ? 3 : 2);
            if (!good) FAIL(name << " of " << std::hexfloat << x << " is " << ours(x));
        }
        SUCCEED();
    });
}

TEMPLATE_TEST_CASE("lanes give the bits of scalars", "", float, double) {
    constexpr std::size_t count = 16 / sizeof(TestType);
    const auto all = arguments<TestType>();
    std::size_t differences = 0;
    for (std::size_t first = 0; first + count <= all.size(); first += count) {
        kernels::lanes<TestType, count> x{};
        for (std::size_t lane = 0; lane < count; ++lane) x[lane] = all[first + lane];
        const auto together = all_of(x);
        for (std::size_t lane = 0; lane < count; ++lane)
            for (std::size_t f = 0; const TestType alone : all_of(all[first + lane]))
                differences += !same<TestType>(together[f++][lane], alone);
    }
    CHECK(differences == 0);
}

TEMPLATE_TEST_CASE("the compiler gives the bits of run time, over the whole range", "", float, double) {
    static constexpr auto seen = [] {
        using pattern = kernels::pattern_of<TestType>;
        std::array<std::array<TestType, 8>, 400> rows{};
        std::size_t row = 0;
        for (const TestType edge : edges<TestType>) rows[row++] = all_of(edge);
        rows[row++] = all_of(std::numeric_limits<TestType>::quiet_NaN());
        for (int step = -100; step < 100; ++step) rows[row++] = all_of(TestType(step) / 23);
        for (pattern bits = 1; row < rows.size(); bits = bits * 0x9E3779B1 + 12345)
            if (const auto x = std::bit_cast<TestType>(bits); math::is_finite(x)) rows[row++] = all_of(x);
        return rows;
    }();
    for (const auto& row : seen) {
        const volatile TestType x = row[0];
        CAPTURE(row[0]);
        CHECK(std::ranges::equal(all_of<TestType>(x), row, same<TestType>));
    }
}

TEMPLATE_TEST_CASE("sin and cos hold where the argument all but cancels, also in the compiler", "", float,
                   double) {
    // The last is the closest that a number of this type comes to a multiple of π/2.
    constexpr auto closest = TestType(sizeof(TestType) == 4 ? 16367173 * 0x1p72 : 6381956970095103 * 0x1p797);
    static constexpr auto seen = [&] {
        constexpr TestType pi = math::pi<TestType>;
        std::array<std::array<TestType, 3>, 8> rows{};
        for (std::size_t row = 0; const TestType x : {-TestType{0}, pi / 4, pi / 2, -pi, 1000 * pi,
                                                      TestType{355}, math::largest<TestType>, closest})
            rows[row++] = {x, math::sin(x), math::cos(x)};
        return rows;
    }();
    for (const auto& [given, sine, cosine] : seen) {
        const volatile TestType x = given;
        CAPTURE(given);
        CHECK((same<TestType>(math::sin(x), sine) && same<TestType>(math::cos(x), cosine)));
        CHECK(ulp::error(sine, std::sin(static_cast<ulp::wider<TestType>>(x))) <= 1);
        CHECK(ulp::error(cosine, std::cos(static_cast<ulp::wider<TestType>>(x))) <= 1);
    }
    CHECK(std::signbit(seen[0][1]));
}

TEMPLATE_TEST_CASE("exact values, signs and finiteness", "", float, double) {
    constexpr TestType zero = 0;
    constexpr TestType infinity = math::infinity<TestType>;
    STATIC_REQUIRE(math::exp(zero) == 1);
    STATIC_REQUIRE(math::exp(-infinity) == 0);
    STATIC_REQUIRE(math::expm1(-infinity) == -1);
    STATIC_REQUIRE(math::tanh(infinity) == 1);
    STATIC_REQUIRE(math::log(zero + 1) == 0);
    CHECK(same(math::magnitude(-zero), zero));
    CHECK(math::magnitude(zero - 3) == 3);
    CHECK(math::is_finite(-math::largest<TestType>));
    CHECK_FALSE(math::is_finite(-infinity));
    CHECK_FALSE(math::is_finite(math::log(zero - 1)));
}
