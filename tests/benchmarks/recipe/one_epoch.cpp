// one_epoch <file>: reads it, trains 20-32-4 for one epoch, and prints the CPU time of each.
#include <foregone/host.hpp>

#include <cstdio>
#include <ctime>

namespace fg = foregone;

using net = fg::network<fg::input<20>, fg::dense<32, fg::relu>, fg::dense<4, fg::softmax>>;

double seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

int main(int, char** files) { // NOLINT(bugprone-exception-escape): that prints the error
    const auto data = fg::host::read_csv<net>(files[1], "state");
    const double read = seconds();
    const auto model = fg::host::train<net>(data, fg::epochs{1});
    const double trained = seconds();
    std::printf("%zu rows: read in %.2f s, trained in %.2f s, accuracy %.3f\n", data.size(), read,
                trained - read, fg::accuracy(model, data));
}
