/// Convolutions, pools, joins and copies on the target against their definitions, bit for bit. The compiler
/// draws the sizes, strides, dilations and paddings.

#include "expect.hpp"

#include <foregone/layers/add.hpp>
#include <foregone/layers/clamp.hpp>
#include <foregone/layers/concatenate.hpp>
#include <foregone/layers/convolution.hpp>
#include <foregone/layers/multiply.hpp>
#include <foregone/layers/pooling.hpp>
#include <foregone/layers/prelu.hpp>
#include <foregone/layers/slice.hpp>
#include <foregone/math/random.hpp>

#include <board.hpp>

#include <cstdint>
#include <span>

namespace fg = foregone;

namespace {

fg::random_source source{fg::seed{3}};

/// Zeros of both signs and subnormals too.
[[gnu::noinline]] void fill(std::span<float> cells) {
    constexpr float sizes[] = {1, 1, 1, 0, 1e-39F};
    for (float& cell : cells) cell = source.uniform(-2.F, 2.F) * sizes[source.below(5)];
}

[[gnu::noinline]] void compare(const char* name, std::span<const float> actual,
                               std::span<const float> expected) {
    bool equal = true;
    for (std::size_t u = 0; u < actual.size(); ++u)
        equal = equal && __builtin_bit_cast(std::uint32_t, actual[u]) ==
                             __builtin_bit_cast(std::uint32_t, expected[u]);
    expect(equal, name);
}

/// A pool's padding is less than its size, and a convolution's may hold whole windows.
constexpr fg::window_axis drawn_axis(std::uint32_t seed, bool pools) {
    fg::random_source random{fg::seed{seed}};
    const std::size_t size = 1 + random.below(4), most = pools ? size : size + 2;
    return {size, 1 + random.below(2), pools ? 1 : 1 + random.below(2), random.below(most),
            random.below(most)};
}

template <std::uint32_t Seed, std::size_t Channels, bool Pools = false>
using drawn_window = fg::sliding_window<fg::shape<7 + Seed % 2, 7 + Seed % 3, Channels>,
                                        drawn_axis(Seed, Pools), drawn_axis(Seed + 100, Pools)>;

/// A row with one cell more, which a kernel must leave alone.
template <std::size_t Width>
using guarded = fg::matrix<float, 1, Width + 1>;

/// Only with one group does padding count as terms.
template <std::uint32_t Seed, std::size_t Channels, std::size_t Filters, std::size_t Groups = 1>
void check_convolution() {
    using layer = fg::convolution_layer<float, drawn_window<Seed, Channels>, Filters, Groups, fg::linear>;
    static layer filters;
    static guarded<layer::inputs> x;
    static guarded<layer::outputs> actual, expected;
    for (auto& row : filters.parameters.rows) fill(row.cells);
    fill(x[0].cells);
    filters.forward(x.rows, actual.rows, 1);
    for (std::size_t u = 0; u < layer::outputs; ++u) {
        float& sum = expected[0][u] = filters.bias(u % Filters);
        for (std::size_t term = 0; term < layer::terms; ++term)
            if (const std::size_t i = layer::source(u, term); i < layer::inputs || Groups == 1)
                FOREGONE_UNFLUSHED(sum += FOREGONE_UNFUSED((i < layer::inputs ? x[0][i] : 0) *
                                                           filters.weight(term, u % Filters)));
    }
    compare(layer::name, actual[0].cells, expected[0].cells);
}

/// `forward_part` takes one output at a time, as the constant evaluator does.
template <class Layer, std::size_t... Inputs>
void check_against_parts(bool with_nan = false) {
    static Layer layer;
    static guarded<Layer::outputs> actual, expected;
    if constexpr (fg::has_parameters<Layer>)
        for (auto& row : layer.parameters.rows) fill(row.cells);
    [&](auto... x) {
        (fill(x[0].cells), ...);
        if (with_nan) ((x[0][source.below(Layer::inputs)] = __builtin_nanf("")), ...);
        layer.forward(x.rows..., actual.rows, 1);
        layer.forward_part(x[0]..., expected[0], 0, Layer::outputs);
    }(fg::matrix<float, 1, Inputs>{}...);
    compare(Layer::name, actual[0].cells, expected[0].cells);
}

template <std::uint32_t Seed, std::size_t Channels>
void check_pools() {
    using window = drawn_window<Seed, Channels, true>;
    constexpr std::size_t inputs = window::input_shape::size;
    for (int turn = 0; turn < 8; ++turn) check_against_parts<fg::max_pool_layer<float, window>, inputs>(true);
    check_against_parts<fg::average_pool_layer<float, window, Seed % 2 == 0, fg::linear>, inputs>();
}

template <class A, class B>
void check_joins() {
    check_against_parts<fg::add_layer<float, A, B, fg::linear, -1>, A::size, B::size>();
    check_against_parts<fg::multiply_layer<float, B, A>, B::size, A::size>();
}

template <class A, class B>
void check_channels() {
    check_against_parts<fg::concatenate_layer<float, A, B>, A::size, B::size>();
    check_against_parts<fg::prelu_layer<float, A>, A::size>(true);
    check_against_parts<fg::clamp_layer<float, A>, A::size>(true);
    check_against_parts<typename fg::slice<1, A::channels>::template layer<float, A>, A::size>();
    check_against_parts<fg::permute<1, 0>::layer<float, A>, A::size>();
}

} // namespace

int main() {
    check_convolution<1, 1, 6>();
    check_convolution<2, 3, 19>();
    check_convolution<3, 11, 4>();
    check_convolution<4, 2, 2, 2>();
    check_convolution<5, 13, 13, 13>();
    check_convolution<6, 39, 39, 39>();
    check_convolution<7, 3, 6, 3>();
    check_convolution<8, 10, 42, 2>();
    check_pools<9, 1>();
    check_pools<10, 7>();
    check_pools<11, 21>();
    check_joins<fg::shape<5, 7>, fg::shape<5, 7>>();
    check_joins<fg::shape<3, 19>, fg::shape<19>>();
    check_joins<fg::shape<3, 4>, fg::shape<3, 1>>();
    check_channels<fg::shape<3, 19>, fg::shape<3, 2>>();
    return failures;
}
