/// The prover with its rounding term taken out. The checks that propagate/soundness.cpp passes must fail
/// here, or they would be no evidence.

#include <foregone/prove/rounding.hpp>

template <>
inline constexpr double foregone::proving::ulp<float> = 0;

#include "../graphs.hpp"
#include "../trials.hpp"

#include <catch.hpp>

TEST_CASE("without the rounding term, outputs escape") {
    CHECK(trials::failures<trials::relu_net>(200, 1) > 50);
    CHECK(trials::failures<foregone::network<foregone::input<4>, convolution<3>>>(200, 1) > 50);
}

TEMPLATE_TEST_CASE("without the rounding term, outputs escape each form", "", graphs::lone_product,
                   graphs::lone_prelu, graphs::lone_norm, graphs::lone_gates, graphs::lone_gru) {
    CHECK(trials::failures<TestType>(200, 1) > 20);
}

TEST_CASE("without the rounding term, a false property is proved") {
    CHECK(foregone::prove(trials::cancelling, trials::up_to_a_tenth, trials::true_of_real_numbers).proved());
    CHECK(trials::cancelling({0.1F})[0] > 0.10001F);
}
