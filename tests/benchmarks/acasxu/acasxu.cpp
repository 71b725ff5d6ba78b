#include "cases.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <numeric>

int main(int count, char** arguments) try {
    if (count < 2) throw std::runtime_error("usage: acasxu FOLDER [seconds for each case, 60 by default]");
    const double limit = count > 2 ? std::stod(arguments[2]) : 60;

    std::vector<double> times;
    int decided = 0;
    int wrong = 0;
    std::puts("network  property  verdict     boxes  CPU seconds");
    for (const acasxu::instance& each : acasxu::instances(arguments[1])) {
        const std::clock_t start = std::clock();
        const auto result = acasxu::decide(each, foregone::budget{SIZE_MAX}, limit);
        times.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        const bool is_decided = result.verdict != foregone::verdict::unknown;
        const bool is_wrong = is_decided && !acasxu::is_right(each, result);
        decided += is_decided;
        wrong += is_wrong;
        std::printf("%-7s  %8d  %-8s %8zu  %11.3f%s\n", each.network.c_str(), each.property,
                    result.proved()    ? "proved"
                    : result.refuted() ? "refuted"
                                       : "unknown",
                    result.boxes, times.back(), is_wrong ? "  WRONG" : "");
    }
    std::ranges::sort(times);
    std::printf("%d of %zu decided, %d wrong, median %.3f s, longest %.1f s, %.1f s together\n", decided,
                times.size(), wrong, (times.at(times.size() / 2) + times.at((times.size() - 1) / 2)) / 2,
                times.back(), std::reduce(times.begin(), times.end()));
    return wrong;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
}
