/// One inference of SHAPE on a chip: instructions, with the weights in flash and in RAM, beside a plain
/// loop if it is dense; then its stack and its multiply-accumulates. The counts are means over random inputs.

#include "convolution_shapes.hpp"
#include "shapes.hpp"
#include "textbook.hpp"

#include <board.hpp>

#include <new>

namespace fg = foregone;

using net = shapes::SHAPE;
using outputs = fg::vector<float, net::outputs>;

constexpr net model = net::random<fg::seed{1}>();
net in_ram;
fg::vector<float, net::inputs> x;
outputs y;

[[gnu::noinline]] void from_flash(const void*) { new (&y) outputs(model(x)); }
[[gnu::noinline]] void from_ram(const void*) { new (&y) outputs(in_ram(x)); }
[[gnu::noinline]] void plain_loop(const void*) { textbook::infer(model, x.cells, y.cells); }

int main() {
    constexpr int trials = 16;
    in_ram = model;
    fg::random_source random{fg::seed{2}};
    long long totals[3] = {};
    for (int trial = 0; trial < trials; ++trial) {
        for (float& cell : x) cell = random.uniform(-1.F, 1.F);
        totals[0] += board::count_instructions(from_flash, nullptr);
        totals[1] += board::count_instructions(from_ram, nullptr);
        const outputs ours = y;
        totals[2] += board::count_instructions(plain_loop, nullptr);
        for (std::size_t u = 0; u < net::outputs; ++u)
            if (!(std::abs(ours[u] - y[u]) < 1e-4F)) return 1;
    }
    board::print(totals[0] / trials, " ", totals[1] / trials, " ", totals[2] / trials, " ",
                 board::count_stack_bytes(from_flash, nullptr), " ", net::multiply_accumulates);
}
