/// The instructions of one step of SHAPE on a Cortex-M, as the mean over random samples.

#include "shapes.hpp"

#include <board.hpp>

namespace fg = foregone;

using net = shapes::SHAPE;

constexpr net model = net::random<fg::seed{1}>();
constinit net::state memory;
fg::vector<float, net::graph::input_shape::channels> x;
fg::vector<float, net::outputs> y;

[[gnu::noinline]] void step(const void*) { y = model.step(memory, x); }

int main() {
    constexpr int trials = 64;
    fg::random_source random{fg::seed{2}};
    long long total = 0;
    for (int trial = 0; trial < trials; ++trial) {
        for (float& cell : x) cell = random.uniform(-1.F, 1.F);
        total += board::count_instructions(step, nullptr);
    }
    board::print(total / trials);
}
