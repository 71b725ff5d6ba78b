/// MLPerf Tiny's keyword spotter behind its MFCCs, on four recorded clips.

#include "../firmware/expect.hpp"

#include <foregone/foregone.hpp>

#include <kws_tflite.hpp>
#include <no_1000ms_wav.hpp>
#include <noise_1000ms_wav.hpp>
#include <silence_1000ms_wav.hpp>
#include <yes_1000ms_wav.hpp>

#include <cstddef>
#include <cstdint>

namespace fg = foregone;

namespace {

/// These files have a header of 44 bytes, and then a second of 16-bit samples.
template <const auto& File>
constexpr auto clip = [] {
    fg::vector<std::int16_t, 16000> samples{};
    for (std::size_t n = 0; n < 16000; ++n)
        samples.cells[n] = static_cast<std::int16_t>(static_cast<std::uint8_t>(File[44 + 2 * n]) |
                                                     static_cast<std::uint8_t>(File[45 + 2 * n]) << 8);
    return samples;
}();

enum keyword : std::size_t { go = 1, yes = 9, silence, unknown };

constexpr auto spotter =
    fg::with_front<fg::input<16000>, fg::mfcc<16000, fg::mfcc_options{.divide_by_peak = true}>>(
        fg::import_tflite<kws_tflite>());

constexpr auto predicted = fg::predict<spotter, clip<yes_1000ms_wav>>();
static_assert(fg::argmax(predicted) == yes);

[[gnu::noinline]] fg::vector<float, 12> hear(const fg::vector<std::int16_t, 16000>& samples) {
    const auto* volatile unknown_to_compiler = &samples;
    return spotter(*unknown_to_compiler);
}

} // namespace

int main() {
    expect(hear(clip<yes_1000ms_wav>) == predicted, "the chip has the compiler's bits");
    expect(fg::argmax(hear(clip<no_1000ms_wav>)) == go, "this model takes no for go");
    expect(fg::argmax(hear(clip<silence_1000ms_wav>)) == silence, "silence");
    expect(fg::argmax(hear(clip<noise_1000ms_wav>)) == unknown, "noise is unknown");

    // A copy of the clip in float would take 64,000 bytes.
    const std::uint32_t stack = board::stack_bytes([] { hear(clip<yes_1000ms_wav>); });
    board::print(stack, " bytes of stack");
    expect(stack < spotter.scratch_bytes + 1000, "the stack is within the model's budget");
    return failures;
}
