/// The benchmark mnistfc of VNN-COMP 2021: three classifiers of 784 pixels, and 30 boxes around test images.

#include <foregone/host/prove.hpp>
#include <foregone/io/onnx.hpp>

#include <cstdio>
#include <ctime>
#include <exception>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

namespace fg = foregone;

namespace {

template <class... Hidden>
using classifier = fg::network<fg::input<784>, Hidden..., fg::dense<10>>;
using hidden = fg::dense<256, fg::relu>;

/// Every input in the box gets the label, and no other output ties with it.
struct instance {
    fg::box<784> region{};
    std::size_t label = 0;

    /// From lines such as "(assert (<= X_7 0.03))" and "(and (>= Y_0 Y_8))".
    explicit instance(const std::string& path) {
        std::ifstream file(path);
        if (!file) throw std::runtime_error("cannot read " + path);
        for (std::string line; std::getline(file, line);)
            if (line.starts_with("(assert (<= X_") || line.starts_with("(assert (>= X_")) {
                std::istringstream numbers(line.substr(line.find('_') + 1));
                std::size_t pixel = 0;
                numbers >> pixel;
                numbers >> (line.find('<') != std::string::npos ? region.high : region.low)[pixel % 784];
            } else if (line.find("(and (>= Y_") != std::string::npos) {
                label = std::stoul(line.substr(line.rfind('_') + 1));
            }
    }

    [[nodiscard]] auto property() const {
        return [&]<std::size_t... K>(std::index_sequence<K...>) {
            const auto beats = [&](std::size_t other) {
                fg::linear_sum<10> lead;
                lead.weights[label] = 1;
                lead.weights[other] = -1;
                return lead > 0;
            };
            return (beats((label + 1 + K) % 10) && ...);
        }(std::make_index_sequence<9>{});
    }

    [[nodiscard]] bool is_counterexample(const auto& model, const fg::vector<float, 784>& x) const {
        for (std::size_t i = 0; i < 784; ++i)
            if (!region[i].contains(static_cast<double>(x[i]))) return false;
        const auto y = model(x);
        int as_high = 0;
        for (const float each : y) as_high += each >= y[label];
        return as_high > 1;
    }
};

struct tally {
    int cases = 0, decided = 0, wrong = 0;
};

template <class Net>
void decide(const std::string& network, const std::string& property, const std::string& expected,
            double seconds, tally& all) {
    const auto model = std::make_unique<Net>();
    std::ifstream file(network, std::ios::binary);
    if (!fg::import_onnx(*model, std::string(std::istreambuf_iterator<char>(file), {})))
        throw std::runtime_error("cannot import " + network);
    const instance asked(property);
    const std::clock_t start = std::clock();
    const auto result = fg::host::prove(*model, asked.region, asked.property(), fg::host::threads{1},
                                        fg::host::time_limit{seconds});
    const bool is_wrong = result.refuted() ? expected == "holds" ||
                                                 !asked.is_counterexample(*model, result.counterexample.input)
                                           : result.proved() && expected == "violated";
    ++all.cases;
    all.decided += result.verdict != fg::verdict::unknown;
    all.wrong += is_wrong;
    std::printf("%-8s %8zu boxes %7.2f CPU s%s\n",
                result.proved()    ? "proved"
                : result.refuted() ? "refuted"
                                   : "unknown",
                result.boxes, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
                is_wrong ? "  WRONG" : "");
}

} // namespace

int main(int count, char** arguments) try {
    if (count < 2)
        throw std::runtime_error(
            "usage: mnistfc FOLDER [seconds for each case, 60 by default] [verdicts.csv]");
    const std::string folder = std::string(arguments[1]) + "/";
    const double seconds = count > 2 ? std::stod(arguments[2]) : 60;
    std::ifstream verdicts(folder + (count > 3 ? arguments[3] : "verdicts.csv"));
    std::string network;
    std::string property;
    std::string expected;
    if (!std::getline(verdicts, network)) throw std::runtime_error("no verdicts in " + folder);
    tally all;
    while (std::getline(verdicts, network, ',') && std::getline(verdicts, property, ',') &&
           std::getline(verdicts, expected)) {
        std::printf("%s %-20s %-8s ", network.c_str(), property.c_str(), expected.c_str());
        const auto run = network.ends_with("x2.onnx") ? decide<classifier<hidden, hidden>>
                         : network.ends_with("x4.onnx")
                             ? decide<classifier<hidden, hidden, hidden, hidden>>
                             : decide<classifier<hidden, hidden, hidden, hidden, hidden, hidden>>;
        run(folder + network, folder + property, expected, seconds, all);
        std::fflush(stdout);
    }
    std::printf("%d of %d decided, %d wrong\n", all.decided, all.cases, all.wrong);
    return all.wrong;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
}
