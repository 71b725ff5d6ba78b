#pragma once

/// The synthetic signal that the recorded values were computed from, and how to compare with them.

#include <foregone/math/vector.hpp>

#include <cmath>
#include <cstddef>

/// Sample i is (7i² + 13i) mod 601 + 40·(i mod 50) − 1200: noise on a sawtooth.
template <class T, std::size_t Count>
constexpr foregone::vector<T, Count> synthetic_samples() {
    foregone::vector<T, Count> x{};
    for (std::size_t i = 0; i < Count; ++i)
        x.cells[i] = static_cast<T>(static_cast<int>((i * i * 7 + 13 * i) % 601 + 40 * (i % 50)) - 1200);
    return x;
}

/// The largest difference, as a share of the expected value where that is above `unit`. NaN is infinitely
/// far.
template <class T, std::size_t Count>
double distance(const foregone::vector<T, Count>& found, const double (&expected)[Count], double unit = 1) {
    double most = 0;
    for (std::size_t i = 0; i < Count; ++i) {
        const double share =
            std::abs(static_cast<double>(found[i]) - expected[i]) / std::fmax(unit, std::abs(expected[i]));
        most = std::isnan(share) ? HUGE_VAL : std::fmax(most, share);
    }
    return most;
}
