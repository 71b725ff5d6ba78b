// From a sensor's log to an interrupt handler. The compiler reads the log, which is synthetic, cuts it into
// windows and trains on them. The chip gets one sample in each interrupt.
#include <foregone/foregone.hpp>

#include <board.hpp>
#include <gestures_csv.hpp>

#include <cstddef>

namespace fg = foregone;

constexpr auto takes = fg::read_csv<gestures_csv, "activity", fg::recordings{"take"}, fg::ignoring{"ms"}>();
constexpr auto clips = fg::windows<takes, 64, fg::hop{16}>();
constexpr auto parts = fg::split<clips>();

using motion_net = fg::network<fg::input<64, 3>, fg::features<fg::mean, fg::standard_deviation, fg::bands<6>>,
                               fg::dense<8, fg::relu>, fg::dense<4, fg::softmax>>;
constexpr auto model = fg::train<motion_net, parts.train>();

static_assert(fg::accuracy<model, parts.test>() >= 0.95);

/// Stand-ins for the sensor's registers, and for what the handler leaves to the main loop.
volatile float sensor[3];
volatile std::size_t gesture;
volatile float certainty;

fg::stream live{model, fg::hop{16}};

void on_sensor_interrupt() {
    if (const auto answer = live.push({sensor[0], sensor[1], sensor[2]})) {
        const std::size_t best = fg::argmax(*answer);
        gesture = best;
        certainty = (*answer)[best];
    }
}

/// One window of each held-out take, and what the compiler makes of them.
constexpr auto motions = [] {
    fg::matrix<float, 4, motion_net::inputs> some{};
    for (std::size_t r = 0; r < parts.test.size(); ++r) {
        const auto window = parts.test.rows[r];
        some.rows[window.label] = fg::cast<float>(window.inputs);
    }
    return some;
}();
constexpr auto foreseen = model(motions);

int main() {
    for (std::size_t i = 0; i < motions.row_count; ++i) {
        for (std::size_t n = 0; n < 64; ++n) {
            for (std::size_t c = 0; c < 3; ++c) sensor[c] = motions(i, 3 * n + c);
            board::raise_sensor_interrupt();
        }
        if (gesture != i || certainty != foreseen(i, i)) return 1;
        board::print(model.classes[gesture].data(), ", ", static_cast<int>(certainty * 100),
                     "% certain, bit for bit as the compiler saw it");
    }
    const auto one_hop = [] {
        for (int n = 0; n < 16; ++n) on_sensor_interrupt();
    };
    board::print("16 samples and an answer: ", board::instructions(one_hop), " instructions, ",
                 board::stack_bytes(one_hop), " bytes of stack");
}
