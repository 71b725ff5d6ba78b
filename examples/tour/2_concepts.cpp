// Step 2: concepts.
//
// A concept names what a type must be able to do. Nothing inherits and nothing is virtual, so any type can
// join in, and every call is resolved while compiling.
//
// In the library: model/activation.hpp, model/layer.hpp and train/options/optimisers.hpp.
#include <foregone/model.hpp>

#include <concepts>
#include <cstdio>

template <class A>
concept activation = requires(float z, float a) {
    { A::value(z) } -> std::same_as<float>;
    { A::slope(z, a) } -> std::same_as<float>;
};

struct square {
    static constexpr float value(float z) { return z * z; }
    static constexpr float slope(float z, float /*a*/) { return 2 * z; }
};

struct ramp {
    static constexpr bool rectifier = true;

    static constexpr float value(float z) { return z < 0 ? 0 : z; }
    static constexpr float slope(float z, float /*a*/) { return z > 0 ? 1 : 0; }
};

// Without a slope there is nothing to train by.
struct threshold {
    static constexpr float value(float z) { return z > 0 ? 1 : 0; }
};

static_assert(activation<square> && activation<ramp>);
static_assert(!activation<threshold> && !activation<int>);

// A concept can refine another. The inner `requires` tests a value, and is false if there is no such member,
// so a property can be optional.
template <class A>
concept rectifying = activation<A> && requires { requires A::rectifier; };

// Of two overloads that fit, the one with the more refined concept wins.
template <activation A>
constexpr const char* first_weights(A) {
    return "Glorot's";
}
template <rectifying A>
constexpr const char* first_weights(A) {
    return "He's";
}

static_assert(*first_weights(square{}) == 'G' && *first_weights(ramp{}) == 'H');

// The library asks for the same two functions. So its types fit this concept, and these types fit its
// networks, though neither has heard of the other.
namespace fg = foregone;

static_assert(activation<fg::tanh> && rectifying<fg::relu> && !rectifying<fg::tanh>);
static_assert(fg::activation<square> && !fg::activation<threshold>);

constexpr fg::network<fg::input<2>, fg::dense<1, square>> squared_sum{fg::units_by_inputs({{1, 1}}, {0})};
static_assert(squared_sum({3, 4})[0] == 49);

int main() {
    std::printf("relu starts from %s weights, and tanh from %s\n", first_weights(fg::relu{}),
                first_weights(fg::tanh{}));
}
