// NIST's Statistical Reference Datasets for linear regression, solved by the compiler.
#include <foregone/train.hpp>

#include <catch.hpp>
#include <nist_sets.hpp>

#include <cmath>
#include <cstdio>
#include <iterator>

namespace fg = foregone;

namespace {

/// A set's rows are y and then x. Where it certifies more weights than it has x, they are those of x, x², ….
template <class Set>
constexpr auto as_data() {
    constexpr std::size_t inputs = std::size(Set::certified) - 1;
    fg::dataset<double, std::size(Set::rows), inputs, 1> data{};
    for (std::size_t r = 0; r < data.size(); ++r) {
        const auto& given = Set::rows[r];
        auto& x = data.rows[r].inputs;
        auto& y = data.rows[r].targets;
        y[0] = given[0];
        for (std::size_t i = 0; i < inputs; ++i)
            x[i] = i + 1 < std::size(given) ? given[i + 1] : x[i - 1] * x[0];
    }
    return data;
}

template <class Set>
constexpr auto data = as_data<Set>();

template <std::size_t Inputs>
constexpr fg::basic_network<double, fg::input<Inputs>, fg::dense<1>> zero{};

template <class Set>
double correct_digits() {
    constexpr std::size_t inputs = data<Set>.inputs;
    constexpr auto found =
        fg::train<zero<inputs>, data<Set>, fg::ope_prop{}>().template layer<0>().parameters;
    double worst = 1e-16;
    for (std::size_t i = 0; i <= inputs; ++i)
        worst = std::fmax(worst, std::abs(found((i + inputs) % (inputs + 1), 0) / Set::certified[i] - 1));
    std::printf("%-9s %4.1f digits\n", Set::name, -std::log10(worst));
    return -std::log10(worst);
}

} // namespace

TEST_CASE("the worst coefficient has its digits") {
    CHECK(correct_digits<nist::norris>() >= 12);
    CHECK(correct_digits<nist::longley>() >= 12);
    CHECK(correct_digits<nist::pontius>() >= 11);
    CHECK(correct_digits<nist::wampler1>() >= 8);
    CHECK(correct_digits<nist::wampler2>() >= 11);
    CHECK(correct_digits<nist::wampler3>() >= 8);
    CHECK(correct_digits<nist::wampler4>() >= 7);
    CHECK(correct_digits<nist::wampler5>() >= 5);
    CHECK(correct_digits<nist::filip>() >= 7);
}
