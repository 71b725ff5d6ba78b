/// How close `largest_difference` comes to the largest that a search finds, over the ranges of a model's
/// data.

#include <foregone/host.hpp>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace fg = foregone;

namespace {

/// A million random points, and then ever shorter random steps from the best of each thousand.
template <std::size_t Inputs>
double search(const auto& error, const fg::box<Inputs>& region) {
    fg::random_source random{{1}};
    double largest = 0;
    for (int start = 0; start < 1000; ++start) {
        fg::vector<float, Inputs> best{};
        double most = -1;
        for (int step = 0; step < 2000; ++step) {
            auto x = best;
            for (std::size_t i = 0; i < Inputs; ++i) {
                const double reach = region[i].width() * std::exp2((1000 - step) / 100.0);
                x[i] = static_cast<float>(step < 1000 ? random.uniform(region.low[i], region.high[i])
                                                      : region[i].nearest_to(static_cast<double>(x[i]) +
                                                                             random.uniform(-reach, reach)));
            }
            for (const double each : fg::cast<double>(error(x)))
                if (std::fabs(each) > most) most = std::fabs(each), best = x;
        }
        largest = std::fmax(largest, most);
    }
    return largest;
}

template <class Net>
void compare(const char* name, const auto& data) {
    const auto trained = fg::train<Net>(data);
    const auto& model = trained.model;
    const auto small = fg::quantize(model, data);
    if (!trained || !small) throw std::runtime_error("cannot make the models");
    const auto region = fg::box_of(data);
    const double found = search(fg::difference{small, model}, region);
    std::printf("%s: found %.4g\n", name, found);
    for (std::size_t boxes = 1; boxes <= 100'000; boxes *= 10) {
        const std::clock_t start = std::clock();
        const double bound = fg::largest_difference(small, model, region, fg::budget{boxes});
        std::printf("%8zu boxes: %.4g, %.2f times that, in %.3f CPU s\n", boxes, bound, bound / found,
                    static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
}

} // namespace

int main(int count, char** arguments) try {
    if (count < 2) throw std::runtime_error("usage: difference IRIS.csv");
    using flowers = fg::network<fg::input<4>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>;
    compare<flowers>("Iris, 4-8-3", fg::host::read_csv<flowers>(arguments[1], "species"));

    // Synthetic: Friedman's first regression problem.
    std::vector<fg::example<double, 5, 1>> rows(1000);
    fg::random_source random{{1}};
    for (auto& row : rows) {
        auto& x = row.inputs;
        for (double& each : x) each = random.uniform(0.0, 1.0);
        row.targets[0] = 10 * std::sin(std::numbers::pi * x[0] * x[1]) + 20 * (x[2] - 0.5) * (x[2] - 0.5) +
                         10 * x[3] + 5 * x[4];
    }
    const fg::data_view friedman{rows.data(), rows.size()};
    compare<fg::network<fg::input<5>, fg::dense<16, fg::relu>, fg::dense<16, fg::relu>, fg::dense<1>>>(
        "Friedman, 5-16-16-1, ReLU", friedman);
    compare<fg::network<fg::input<5>, fg::dense<16, fg::tanh>, fg::dense<1>>>("Friedman, 5-16-1, tanh",
                                                                              friedman);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
}
