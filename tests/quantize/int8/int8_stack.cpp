/// The stack of a call stays within `scratch_bytes`, the result and the allowance for frames. Each model has
/// several callers, which keeps the optimiser from inlining a step only because it is used once.

#include "../../firmware/expect.hpp"
#include "../synthetic.hpp"
#include "frames.hpp"

#include <foregone/quantize.hpp>

#include <board.hpp>

namespace fg = foregone;

/// Not in an unnamed namespace, where the optimiser would know every caller.
template <std::size_t Inputs, class... Layers>
struct calls {
    using net = fg::network<fg::input<Inputs>, Layers...>;
    static constexpr auto model = synthetic::model<net>();
    static constexpr auto data = synthetic::rows<4, Inputs>();
    static constexpr auto quantized = fg::quantize<model, data>();
    static constexpr auto sensor = fg::integer_only<quantized, fg::scales{.inputs = 100, .outputs = 1000}>();

    static inline float values[Inputs];
    static inline int readings[Inputs];
    static inline std::int8_t codes[Inputs];
    static inline decltype(quantized(values)) reals;
    static inline decltype(sensor(readings)) integers;
    static inline decltype(sensor.core(codes)) output_codes;
    static inline std::size_t label;

    static void check(const char* call, std::size_t arrays, const auto& work) {
        const std::size_t stack = board::stack_bytes(work);
        board::print(Inputs, " inputs, ", call, ": ", stack, " bytes, of which arrays ", arrays);
        expect(stack <= arrays + frames, "the frames keep within their allowance");
    }

    static void check() {
        check("floats", quantized.scratch_bytes + sizeof reals, [] { reals = quantized(values); });
        check("readings", sensor.scratch_bytes + sizeof integers, [] { integers = sensor(readings); });
        check("classify", sensor.scratch_bytes, [] { label = sensor.classify(readings); });
        check("core", sensor.core.scratch_bytes, [] { sensor.core(codes, output_codes); });
    }
};

int main() {
    using fg::dense, fg::relu;
    calls<4, dense<8, relu>, dense<3, fg::softmax>>::check();
    calls<13, dense<18, relu>, dense<9, fg::tanh>, dense<3, fg::softmax>>::check();
    calls<15, dense<27, relu>, dense<19, relu>, dense<7, fg::log_softmax>>::check();
    calls<8, dense<7, relu>, dense<7, relu>, dense<7, relu>, dense<11, relu>, dense<3, fg::sigmoid>>::check();
    calls<6, dense<5, fg::tanh>, dense<3, relu>, dense<4, fg::softmax>>::check();
    calls<38, dense<14, relu>, dense<1>, dense<22, relu>, dense<2>>::check();
    calls<16, fg::residual<dense<16, relu>>, fg::concatenate<fg::max_pool<2>, dense<4>>, dense<3>>::check();
    return failures;
}
