#pragma once

/// Functions that files apply to each cell, and that nobody lists as a layer's activation. An imported
/// network carries them as activations all the same. model/activations.hpp explains the members.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/elementary.hpp>

#include <concepts>

namespace foregone::importer {

struct square {
    static constexpr char name[] = "square";

    template <std::floating_point T>
    static constexpr T value(T z) {
        return FOREGONE_UNFUSED(z * z);
    }
    template <std::floating_point T>
    static constexpr T slope(T z, T) {
        return 2 * z;
    }
};

/// The slope at 0 counts as 0.
struct square_root {
    static constexpr char name[] = "square_root";

    template <std::floating_point T>
    static constexpr T value(T z) {
        return math::sqrt(z);
    }
    template <std::floating_point T>
    static constexpr T slope(T, T a) {
        return a > 0 ? 1 / (2 * a) : 0;
    }
};

struct inverse_square_root {
    static constexpr char name[] = "inverse_square_root";

    template <std::floating_point T>
    static constexpr T value(T z) {
        return z == 0 ? math::infinity<T> : FOREGONE_UNFUSED(1 / math::sqrt(z));
    }
    template <std::floating_point T>
    static constexpr T slope(T, T a) {
        return a * a * a / -2;
    }
};

struct reciprocal {
    static constexpr char name[] = "reciprocal";

    template <std::floating_point T>
    static constexpr T value(T z) {
        return z == 0 ? math::infinity<T> : FOREGONE_UNFUSED(1 / z);
    }
    template <std::floating_point T>
    static constexpr T slope(T, T a) {
        return -a * a;
    }
};

struct exponential {
    static constexpr char name[] = "exponential";

    template <std::floating_point T>
    static constexpr T value(T z) {
        return math::exp(z);
    }
    template <std::floating_point T>
    static constexpr T slope(T, T a) {
        return a;
    }
};

struct logarithm {
    static constexpr char name[] = "logarithm";

    template <std::floating_point T>
    static constexpr T value(T z) {
        return math::log(z);
    }
    template <std::floating_point T>
    static constexpr T slope(T z, T) {
        return z == 0 ? math::infinity<T> : 1 / z;
    }
};

} // namespace foregone::importer
