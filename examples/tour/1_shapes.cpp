// Step 1: shapes as types.
//
// A size that is a template argument takes no memory, and the compiler checks it. It can also be computed
// with, so that a network's description names each width once.
//
// In the library: math/vector.hpp, math/matrix.hpp and model/stack.hpp.
#include <foregone/model.hpp>

#include <cstddef>
#include <cstdio>
#include <type_traits>

template <std::size_t Size>
struct vector {
    int cells[Size];

    friend constexpr bool operator==(const vector&, const vector&) = default;
};

template <std::size_t Rows, std::size_t Columns>
struct matrix {
    int cells[Rows][Columns];
};

// `Inputs` is deduced twice, and the two must agree. That is the whole shape check.
template <std::size_t Inputs, std::size_t Units>
constexpr vector<Units> operator*(const vector<Inputs>& x, const matrix<Inputs, Units>& weights) {
    vector<Units> z{};
    for (std::size_t i = 0; i < Inputs; ++i)
        for (std::size_t u = 0; u < Units; ++u) z.cells[u] += x.cells[i] * weights.cells[i][u];
    return z;
}

constexpr matrix<2, 3> weights{{{1, 2, 3}, {4, 5, 6}}};
static_assert(vector<2>{{10, 1}} * weights == vector<3>{{14, 25, 36}});
static_assert(sizeof weights == 6 * sizeof(int));

// A `requires` expression asks whether code would compile, so that a mistake can be tested too.
template <class Left, class Right>
concept multipliable = requires(Left left, Right right) { left* right; };

static_assert(multipliable<vector<2>, matrix<2, 3>>);
static_assert(!multipliable<vector<3>, matrix<2, 3>>);

// Now let the compiler work the shapes out. A `stack` remembers its last width, and adding `dense<Units>`
// gives a stack with one more matrix. Only the result's type matters, so the operator needs no body.
template <std::size_t Units>
struct dense {};

template <std::size_t Width, class... Matrices>
struct stack {
    template <std::size_t Units>
    stack<Units, Matrices..., matrix<Width, Units>> operator+(dense<Units>) const;
};

// A fold expression inside `decltype` is a loop over types.
template <std::size_t Inputs, class... Layers>
using network = decltype((stack<Inputs>{} + ... + Layers{}));

static_assert(std::is_same_v<network<4, dense<8>, dense<3>>, stack<3, matrix<4, 8>, matrix<8, 3>>>);

// The library does just that. Each of its matrices has one more row, for the bias.
namespace fg = foregone;
using net = fg::network<fg::input<4>, fg::dense<8>, fg::dense<3>>;

static_assert(std::is_same_v<decltype(net{}.written_layer<1>().parameters), fg::matrix<float, 8 + 1, 3>>);
static_assert(sizeof(net) == (5 * 8 + 9 * 3) * sizeof(float));

int main() {
    std::printf("a 4-8-3 network is %zu numbers in %zu bytes\n", net::parameter_count, sizeof(net));
}
