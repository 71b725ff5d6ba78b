// table PREFIX: trains on PREFIX.train.csv with no options, from five seeds, and scores on PREFIX.test.csv.
// Prints the medians of the score, the epochs and the CPU seconds. `run` defines the network.
#include <foregone/train.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

namespace fg = foregone;

namespace {

template <class Output, std::size_t Inputs, std::size_t Outputs, std::size_t... Hidden>
using perceptron = fg::network<fg::input<Inputs>, fg::dense<Hidden, fg::relu>..., fg::dense<Outputs, Output>>;

using net = perceptron<NETWORK>;
using row = fg::example<double, net::inputs, net::outputs>;
constexpr bool classifies = fg::ends_in_softmax<net>;

/// After a header, each line has the inputs, and then the targets or the number of a class.
std::vector<row> read(const std::string& path) {
    std::ifstream file{path};
    std::string header;
    std::getline(file, header);
    const auto next = [&] {
        double value = 0;
        file >> value;
        file.ignore();
        return value;
    };
    std::vector<row> rows;
    while (file.peek() != EOF) {
        row& each = rows.emplace_back();
        for (double& x : each.inputs) x = next();
        if (classifies)
            each.targets[static_cast<std::size_t>(next())] = 1;
        else
            for (double& y : each.targets) y = next();
    }
    return rows;
}

using by_seed = std::array<double, 5>;

double median(by_seed values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const std::string prefix = arguments[1];
    const std::vector<row> seen = read(prefix + ".train.csv"), unseen = read(prefix + ".test.csv");
    const fg::data_view train{seen.data(), seen.size()}, test{unseen.data(), unseen.size()};

    by_seed scores{}, epochs{}, seconds{};
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const fg::on_epoch note{[&](fg::progress now) { epochs[i] = static_cast<double>(now.epoch); }};
        const std::clock_t start = std::clock();
        const auto result = fg::train<net>(train, fg::seed{i + 1}, note);
        seconds[i] = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        if (!result) {
            std::fprintf(stderr, "%s: %s\n", prefix.c_str(), result.message());
            return 1;
        }
        scores[i] =
            classifies ? fg::balanced_accuracy(result.model, test) : fg::r_squared(result.model, test);
    }
    std::printf("%.3f %.0f %.2f\n", median(scores), median(epochs), median(seconds));
}
