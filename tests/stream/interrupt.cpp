/// Samples go from an interrupt handler through a queue into a stream and into steps, and give the compiler's
/// bits.

#include <board.hpp>
#include <foregone/quantize.hpp>
#include <foregone/stream.hpp>

namespace fg = foregone;

namespace {

using net = fg::network<fg::input<6, 2>, fg::conv1d<4, 2, fg::relu, fg::causal_padding, fg::dilation<2>>,
                        fg::lstm<5, fg::all_steps>, fg::gru<3>, fg::dense<2>>;

constexpr auto windows = [] {
    fg::dataset<double, 4, 12, 1> data{};
    fg::random_source random{fg::seed{1}};
    for (auto& row : data.rows)
        for (double& sample : row.inputs) sample = static_cast<double>(random.below(17)) - 8;
    return data;
}();

constexpr net model = net::random();
constexpr auto quantized = fg::quantize<model, windows>();
constexpr auto expected = model(windows.rows[1].inputs);
constexpr auto expected_in_int8 = quantized(windows.rows[1].inputs);

constinit fg::sample_queue<std::int16_t, 2, 3> queue;
constinit fg::stream live{model, fg::hop{2}};
std::size_t sampled = 0;

fg::vector<std::int16_t, 2> sample(std::size_t time) {
    const auto& window = windows.rows[time / 6].inputs;
    return {static_cast<std::int16_t>(window[time % 6 * 2]),
            static_cast<std::int16_t>(window[time % 6 * 2 + 1])};
}

} // namespace

extern "C" void on_sensor_interrupt() { queue.push(sample(sampled++)); }

int main() {
    fg::vector<float, 2> last{};
    int answers = 0;
    while (sampled < 12) {
        for (int burst = 0; burst < 3; ++burst) board::raise_sensor_interrupt();
        for (; const auto answer = live.push_from(queue); ++answers) last = *answer;
    }
    if (answers != 4 || last != expected) return 1;

    net::state memory;
    decltype(quantized)::state codes;
    fg::vector<float, 2> last_in_int8{};
    for (std::size_t time = 6; time < 12; ++time) {
        last = model.step(memory, sample(time));
        last_in_int8 = quantized.step(codes, sample(time));
    }
    return last == expected && last_in_int8 == expected_in_int8 ? 0 : 2;
}
