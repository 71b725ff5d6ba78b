/// The periods and roles here were worked out by hand.

#include "../../convolution.hpp"

#include <foregone/quantize/planning/plan.hpp>

#include <catch.hpp>

#include <vector>

namespace fg = foregone;
using fg::dense, fg::input, fg::max_pool;

namespace {

template <class... Entries>
constexpr auto& plan = fg::detail::int8_plan_of<typename fg::basic_network<float, Entries...>::graph>;

using sizes = std::vector<std::size_t>;

template <class... Entries>
sizes periods() {
    return {std::begin(plan<Entries...>.periods), std::end(plan<Entries...>.periods)};
}

/// The larger of each two neighbouring channels.
template <class T>
struct maxout_layer : fg::max_pool<2>::layer<T, fg::shape<12>> {
    using self = maxout_layer;
    using input_shape = fg::shape<3, 4>;
    using output_shape = fg::shape<3, 2>;
};

struct maxout {
    template <class T, std::size_t>
    using layer = maxout_layer<T>;
};

} // namespace

TEST_CASE("dense layers keep a coding for each unit") {
    CHECK(periods<input<4>, dense<6>, fg::rescale<>, dense<2>>() == sizes{4, 6, 6, 2});
}

TEST_CASE("shared filters keep one for each channel") {
    CHECK(periods<input<8, 3>, convolution<3, fg::relu, 4>, max_pool<2>, dense<2>>() == sizes{3, 4, 4, 2});
    CHECK(periods<input<8>, convolution<3>>() == sizes{1, 1});
}

TEST_CASE("a signal gets what all its readers allow, also through a maximum") {
    CHECK(periods<input<8>, fg::concatenate<dense<2>, max_pool<2>>>() == sizes{1, 2, 1, 6});
    CHECK(periods<input<8, 3>, max_pool<2>, max_pool<2>>() == sizes{3, 3, 3});
    CHECK(periods<input<6, 4>, max_pool<2>, maxout>() == sizes{1, 1, 1});
}

TEST_CASE("scaling is left out only where its readers ask nothing") {
    CHECK_FALSE(plan<input<8>, fg::standardise, dense<2>>.kept.has[0]);
    CHECK_FALSE(plan<input<8>, fg::standardise, fg::residual<dense<8>>>.kept.has[0]);
    CHECK(plan<input<8>, fg::standardise, convolution<3>>.kept.has[0]);
    CHECK(plan<input<1, 8>, fg::standardise, max_pool<1>>.kept.has[0]);
    CHECK(plan<input<8>, fg::standardise>.kept.has[0]);
}
