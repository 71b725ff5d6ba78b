// Microseconds for one inference of the file in <model.hpp>: the least of many. It checks the codes too.

#include <foregone/io/tflite.hpp>

#include "../../tflite/recorded.hpp"

#include <expected.hpp>
#include <model.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>

constexpr auto net = foregone::import_tflite<model>();

int main() {
    auto row = first_row(net, expected);
    decltype(row.y) codes;
    auto least = std::chrono::steady_clock::duration::max();
    for (int turn = 0; turn < 1000; ++turn) {
        const auto start = std::chrono::steady_clock::now();
        asm volatile("" : "+m"(row.x));
        net.core(row.x, codes);
        asm volatile("" : "+m"(codes));
        least = std::min(least, std::chrono::steady_clock::now() - start);
    }
    std::printf("%.1f\n", std::chrono::duration<double, std::micro>(least).count());
    return codes == row.y ? 0 : 1;
}
