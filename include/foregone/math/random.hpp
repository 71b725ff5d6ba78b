#pragma once

#include <foregone/kernels/unflushed.hpp>
#include <foregone/kernels/unfused.hpp>

#include <concepts>
#include <cstdint>

namespace foregone {

/// Chooses a reproducible stream of random numbers.
struct seed {
    std::uint64_t value = 1;
};

/// The SplitMix64 generator. The standard library's engines are not `constexpr`, and its distributions
/// differ between implementations.
struct random_source {
    std::uint64_t state;

    constexpr explicit random_source(seed start) : state(start.value) {}

    constexpr std::uint64_t bits() {
        std::uint64_t mixed = state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// A whole number in [0, limit), for a limit up to 2³².
    constexpr std::uint32_t below(std::uint64_t limit) {
        return static_cast<std::uint32_t>((bits() >> 32) * limit >> 32);
    }

    /// One of 2²⁴ evenly spaced numbers from `low` towards `high`.
    template <std::floating_point T>
    constexpr T uniform(T low, T high) {
        const T fraction = static_cast<T>(static_cast<std::uint32_t>(bits() >> 40)) * T(0x1p-24);
        return FOREGONE_UNFLUSHED(low + FOREGONE_UNFUSED((high - low) * fraction));
    }
};

} // namespace foregone
