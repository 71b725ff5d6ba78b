/// Helium, the SIMD unit of the Cortex-M55, takes subnormal numbers for zero, and compilers use it unasked.
/// These rows are wide enough to tempt them, and all their values are subnormal.

#include "expect.hpp"

#include <foregone/math.hpp>
#include <foregone/model.hpp>

namespace fg = foregone;

namespace {

constexpr std::size_t width = 20;
using row = fg::vector<float, width>;

constexpr row tiny = [] {
    fg::random_source source{fg::seed{4}};
    row drawn;
    for (float& cell : drawn) cell = source.uniform(-1.F, 1.F) * 1e-39F;
    return drawn;
}();

/// Compares bits, because a comparison of floats could be flushed too.
template <auto Function>
bool agrees() {
    using bits = fg::vector<std::uint32_t, sizeof(Function(tiny)) / sizeof(float)>;
    constexpr auto seen = __builtin_bit_cast(bits, Function(tiny));
    row unknown = tiny;
    asm volatile("" ::"r"(&unknown) : "memory");
    auto result = Function(unknown);
    asm volatile("" ::"r"(&result) : "memory");
    return __builtin_bit_cast(bits, result) == seen;
}

template <class... Layers>
constexpr auto model = fg::network<fg::input<width>, Layers...>::random(fg::seed{5});

template <class... Layers>
constexpr auto through(const row& x) {
    return model<Layers...>(x);
}

constexpr row added(const row& x) { return x + tiny - 3 * x; }

} // namespace

int main() {
    expect(agrees<through<fg::dense<width, fg::relu>>>(), "relu");
    expect(agrees<through<fg::dense<8, fg::relu>, fg::dense<4, fg::relu6>>>(), "short rows");
    expect(agrees<through<fg::dense<width, fg::leaky_relu>, fg::dense<1>>>(), "leaky_relu, and one unit");
    expect(agrees<through<fg::standardise, fg::rescale<fg::relu6>>>(), "scaling");
    expect(agrees<through<fg::rescale<fg::elu>, fg::rescale<fg::tanh>>>(), "elu and tanh");
    expect(agrees<through<fg::rescale<fg::softmax>, fg::rescale<fg::log_softmax>>>(), "softmax");
    expect(agrees<added>(), "vectors");
    return failures;
}
