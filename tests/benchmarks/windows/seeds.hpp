#pragma once

#include <foregone/host.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace fg = foregone;

/// The held-out accuracy of default training, from each of nine seeds.
template <class Net>
void report_seeds(const char* title, const auto& parts) {
    std::vector<double> scores;
    for (std::uint32_t seed = 1; seed <= 9; ++seed)
        scores.push_back(fg::accuracy(fg::train<Net>(parts.train, fg::seed{seed}).model, parts.test));
    std::ranges::sort(scores);
    std::printf("%s: %zu windows against %zu, median %.3f, from %.3f to %.3f\n", title, parts.train.size(),
                parts.test.size(), scores[4], scores[0], scores[8]);
}
