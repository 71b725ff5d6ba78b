/// Integer-only inference on a core. The image is checked to hold no floating point; here, the stack stays
/// within the stated budget, and an interrupt in the middle of a call may use the same model.

// Arduino's macros come first in a sketch.
#define abs(x) ((x) > 0 ? (x) : -(x))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include "../synthetic.hpp"
#include "frames.hpp"

#include <foregone/quantize.hpp>

#include <board.hpp>

namespace fg = foregone;

namespace {

using net = fg::network<fg::input<3>, fg::dense<400, fg::relu>, fg::dense<1>, fg::dense<200, fg::relu>,
                        fg::dense<2, fg::softmax>>;
constexpr auto model = synthetic::model<net>();
constexpr auto data = synthetic::rows<4, 3>();
constexpr auto quantized = fg::quantize<model, data>();
constexpr auto sensor = fg::integer_only<quantized, fg::scales{.inputs = 2000, .outputs = 10000}>();

volatile std::int16_t reading = 700;
fg::vector<std::int32_t, 2> in_main, in_handler;

/// Raises the interrupt from within the model's loop over units.
struct interrupting : fg::int8_identity<std::int8_t> {
    code operator()(std::int32_t level) const {
        board::raise_sensor_interrupt();
        return int8_identity::operator()(level);
    }
};

bool survives_interrupts() {
    const auto& first = sensor.core.layer<0>();
    static fg::int8_layer<decltype(first.weights), interrupting> twin;
    static_assert(sizeof twin == sizeof first);
    __builtin_memcpy(static_cast<void*>(&twin), &first, sizeof first);
    const std::int8_t codes[] = {90, -3, 17};
    fg::vector<std::int8_t, 400> calm, disturbed;
    first.forward(codes, calm.cells);
    twin.forward(codes, disturbed.cells);
    return calm == disturbed;
}

} // namespace

void on_sensor_interrupt() { in_handler = sensor({-reading, 900, reading}); }

int main() {
    const auto stack = board::stack_bytes([] { in_main = sensor({reading, -1200, 0}); });
    board::print(stack, " bytes of stack, for ", static_cast<long long>(sensor.scratch_bytes), " of scratch");
    static_assert(sizeof sensor - sensor.weight_bytes < 8);

    constexpr auto expected = sensor({700, -1200, 0});
    constexpr auto expected_in_handler = sensor({-700, 900, 700});
    constexpr std::size_t expected_class = sensor.classify({700, -1200, 0});
    static_assert(expected != expected_in_handler);
    const bool right = survives_interrupts() && in_main == expected && in_handler == expected_in_handler &&
                       sensor.classify({reading, -1200, 0}) == expected_class;
    return right && stack >= sensor.scratch_bytes && stack <= sensor.scratch_bytes + frames ? 0 : 1;
}
