#include <catch.hpp>
#include <foregone/model.hpp>
#include <foregone/model/evaluate.hpp>
#include <foregone/model/trace.hpp>

#include <cstddef>

namespace fg = foregone;

namespace {

/// z is the sum of all the rows so far.
template <class T, std::size_t Width>
struct running_sum_layer {
    using scalar = T;
    using activation = fg::relu;
    static constexpr std::size_t inputs = Width, outputs = Width, multiply_accumulates = 0;

    struct state {
        T sums[Width]{};
    };

    static constexpr void step(state& memory, const auto& x, auto& z) {
        for (std::size_t u = 0; u < Width; ++u) z[u] = memory.sums[u] += x[u];
    }
    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) {
            state fresh;
            step(fresh, x[r], z[r]);
        }
    }
};

struct running_sum {
    template <class T, std::size_t Width>
    using layer = running_sum_layer<T, Width>;
};

// With h = relu(2x − 1) and g = 3h, the outputs are g + h and x.
using net = fg::network<
    fg::input<1>,
    fg::concatenate<fg::sequence<fg::dense<1, fg::relu>, fg::residual<fg::dense<1>>>, fg::sequence<>>>;
constexpr net model{fg::inputs_by_units({{2}}, {-1}), fg::inputs_by_units({{3}}, {0})};

} // namespace

TEST_CASE("every way of calling a graph gives what it does on paper") {
    STATIC_REQUIRE(model({2}) == fg::vector{12.F, 2.F});
    CHECK(model({-2}) == fg::vector{0.F, -2.F});

    net::workspace room;
    CHECK(model({2.F}, room) == fg::vector{12.F, 2.F});
    STATIC_REQUIRE(sizeof room == net::scratch_bytes);

    fg::matrix<float, 70, 1> x;
    for (std::size_t r = 0; r < 70; ++r) x(r, 0) = static_cast<float>(r + 1);
    const auto y = model(x);
    for (std::size_t r = 0; r < 70; ++r) REQUIRE(y[r] == fg::vector{8 * x(r, 0) - 4, x(r, 0)});

    const auto traced = fg::trace(model, {0});
    CHECK((traced.written_layer<0>().z[0] == -1 && traced.written_layer<0>().a[0] == 0));
    CHECK(fg::trace(model, {2}).written_layer<1>().a[0] == 9);
    CHECK(fg::through_layers<0, 3>(model, fg::vector{2.F})[0] == 12);
}

TEST_CASE("an observer can change a signal, and stop the pass") {
    const float x = 2;
    float y[2]{};
    const auto silence_first = [](auto index, auto when, const auto& rows, std::size_t) {
        if (index == 0 && std::is_same_v<decltype(when), fg::after_activation>) rows[0][0] = 1;
        return true;
    };
    CHECK(fg::forward_pass<1, 0, net::depth>(model, &x, +y, 1, silence_first));
    CHECK(y[0] == 4);

    std::size_t calls = 0;
    CHECK(!fg::forward_pass<1, 0, net::depth>(model, &x, +y, 1, [&](auto&&...) { return ++calls < 3; }));
    CHECK(calls == 3);
}

TEST_CASE("skips may cross") {
    using crossed = fg::network<fg::input<1>, fg::dense<1>, fg::dense<1>, fg::reading<fg::addition, 1, 3>,
                                fg::reading<fg::addition, 1, 3>>;
    constexpr crossed twice{fg::inputs_by_units({{10}}, {0}), fg::inputs_by_units({{10}}, {0})};
    STATIC_REQUIRE(twice({1})[0] == 111);
}

TEST_CASE("state lives beside a constant model") {
    constexpr fg::network<fg::input<1>, fg::dense<1>, running_sum, running_sum> sums{
        fg::inputs_by_units({{2}}, {0})};
    decltype(sums)::state memory, other;
    CHECK(sums.step(memory, {1})[0] == 2);
    CHECK(sums.step(memory, {1})[0] == 6);
    CHECK(sums.step(other, {-1})[0] == 0);
    CHECK(sums.step(memory, {-5})[0] == 6); // the first sum is −6, which its ReLU holds at 0
    CHECK(sums({1})[0] == 2);
}
