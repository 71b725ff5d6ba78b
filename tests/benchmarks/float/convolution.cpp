/// Microseconds per example of the convolutional SHAPE on the host: one inference, and training by Adam on
/// shuffled batches of 32 synthetic rows.

#include "convolution_shapes.hpp"
#include "stopwatch.hpp"

#include <foregone/train.hpp>

#include <cstdio>

namespace fg = foregone;

namespace {

using net = shapes::SHAPE;
constexpr int rows = 128, epochs = 4;

fg::dataset<float, rows, net::inputs, net::outputs> data;
net model;
fg::vector<float, net::outputs> y;

[[gnu::noinline]] void infer(const fg::vector<float, net::inputs>& x) {
    y = model(x);
    asm volatile("" ::"r"(&y) : "memory");
}

} // namespace

int main() {
    model.initialise(fg::seed{1});
    fg::random_source random{fg::seed{2}};
    for (auto& row : data.rows) {
        for (float& cell : row.inputs) cell = random.uniform(-1.F, 1.F);
        row.targets = model(row.inputs);
    }
    bool trained = true;
    const auto [inference, training] = stopwatch::race(
        rows * epochs * 1000,
        [] {
            for (int r = 0; r < rows * epochs; ++r) infer(data.rows[r % rows].inputs);
        },
        [&] {
            trained = trained && fg::train<net>(data, fg::adam{0.001}, fg::epochs{epochs}, fg::batch{32});
        });
    std::printf("%9.2f %9.2f\n", inference, training);
    return trained ? 0 : 1;
}
