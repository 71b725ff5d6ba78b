#include <catch.hpp>
#include <foregone/model.hpp>

#include <type_traits>
#include <utility>

namespace fg = foregone;
using fg::dense, fg::input, fg::network, fg::relu, fg::residual;

namespace {

template <class One, class Other>
constexpr bool same_graph = std::is_same_v<typename One::graph, typename Other::graph>;

template <class Net>
using output_shape = typename Net::graph::template signal_shape<Net::depth>;

template <std::size_t>
using block = residual<dense<4, relu>>;

template <std::size_t... I>
network<input<4>, block<I>..., dense<1>> tower(std::index_sequence<I...>);

} // namespace

TEST_CASE("an activation on its own belongs to the layer before it") {
    STATIC_REQUIRE(same_graph<network<input<2>, dense<3>, relu, dense<2>, fg::softmax>,
                              network<input<2>, dense<3, relu>, dense<2, fg::softmax>>>);
    STATIC_REQUIRE(network<input<2>, residual<dense<2>>, relu>::depth == 2);
    STATIC_REQUIRE(network<input<2>, dense<2, relu>, fg::tanh>::depth == 2);
}

TEST_CASE("but not where a skip reads that layer too") {
    using net = network<input<1>, dense<1>, residual<relu>>;
    constexpr net model{fg::inputs_by_units({{1}}, {0})};
    STATIC_REQUIRE((model({-3})[0] == -3 && model({3})[0] == 6));
}

TEST_CASE("shapes flow through the layers") {
    using image = input<6, 4, 3>;
    STATIC_REQUIRE(
        std::is_same_v<output_shape<network<image, fg::standardise, fg::max_pool<2>>>, fg::shape<3, 2, 3>>);
    STATIC_REQUIRE(
        std::is_same_v<output_shape<network<image, fg::concatenate<relu, fg::tanh, fg::sequence<>>>>,
                       fg::shape<6, 4, 9>>);
    STATIC_REQUIRE(std::is_same_v<output_shape<network<image, dense<5>>>, fg::shape<5>>);
}

TEST_CASE("layers are counted as they were written") {
    using net = network<input<8>, fg::standardise, dense<8>, relu, residual<dense<5, relu>, dense<8>>,
                        fg::max_pool<2>, dense<1>, fg::rescale<>>;
    net model;
    CHECK(&model.written_layer<0>() == &model.layer<1>());
    CHECK(model.written_layer<1>().outputs == 5);
    CHECK(model.written_layer<3>().outputs == 4);
    CHECK(&model.written_layer<4>() == &model.layer<6>());
    STATIC_REQUIRE(sizeof model == net::weight_bytes);
}

TEST_CASE("a hundred layers need no more scratch than a few") {
    using net = decltype(tower(std::make_index_sequence<50>{}));
    STATIC_REQUIRE(net::depth == 101);
    STATIC_REQUIRE(net::scratch_bytes == sizeof(float) * 3 * 4);
    CHECK(net{}({1, 2, 3, 4})[0] == 0);
}

namespace {

/// It inherits all that a dense layer says of itself, and computes something else.
template <class T, std::size_t Inputs>
struct negated_layer : fg::dense_layer<T, Inputs, 2, fg::linear> {
    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        fg::dense_layer<T, Inputs, 2, fg::linear>::forward(x, z, rows);
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < 2; ++u) z[r].cells[u] = -z[r].cells[u];
    }
};

struct negated {
    template <class T, std::size_t Inputs>
    using layer = negated_layer<T, Inputs>;
};

constexpr auto negating = [] {
    network<input<1>, negated, relu> model;
    model.written_layer<0>().parameters[1] = {-3, 4};
    return model;
}();
constexpr fg::vector zero{0.F};

} // namespace

TEST_CASE("a derived layer is not taken for its base") {
    STATIC_REQUIRE(negating(zero) == fg::vector{3.F, 0.F});
    STATIC_REQUIRE(fg::predict<negating, zero>() == fg::vector{3.F, 0.F});
    STATIC_REQUIRE_FALSE(fg::weighted_sum_layer<negated_layer<float, 1>>);
}
