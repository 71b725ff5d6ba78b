/// Every kind of layer on a core, against the compiler's bits.

#include "../firmware/expect.hpp"
#include "samples.hpp"

#include <foregone/signal.hpp>

#include <cstdint>

namespace fg = foregone;

namespace {

template <class Input, class... Entries>
bool has_the_compilers_bits() {
    using net = fg::network<Input, Entries...>;
    static constexpr auto samples = synthetic_samples<std::int16_t, net::inputs>();
    static constexpr auto expected = net{}(samples);
    const auto* volatile unknown = &samples;
    return net{}(*unknown) == expected;
}

} // namespace

int main() {
    using statistics = fg::features<fg::mean, fg::standard_deviation, fg::rms, fg::minimum, fg::maximum,
                                    fg::zero_crossings, fg::bands<4>>;
    expect(
        has_the_compilers_bits<fg::input<50, 2>, fg::high_pass<100, 1, 3>, fg::notch<100, 25>, statistics>(),
        "filters and features");
    expect(has_the_compilers_bits<fg::input<400>, fg::mfcc<8000, fg::mfcc_options{.divide_by_peak = true}>>(),
           "mfcc");

    static constexpr float angles[] = {0.5F, 2, -100, 1e30F};
    static constexpr float sines[] = {fg::math::sin(angles[0]), fg::math::sin(angles[1]),
                                      fg::math::sin(angles[2]), fg::math::sin(angles[3])};
    for (std::size_t i = 0; i < 4; ++i)
        expect(fg::math::sin(fg::kernels::opaque(angles[i])) == sines[i], "sin");
    return failures;
}
