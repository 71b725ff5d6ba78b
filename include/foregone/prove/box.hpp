#pragma once

#include <foregone/math/vector.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/local_row.hpp>
#include <foregone/prove/rounding.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

template <std::size_t Inputs, class Condition>
struct polytope;

/// A range for each input, ends included: `box<2>{{lows…}, {highs…}}`.
template <std::size_t Inputs>
struct box {
    vector<double, Inputs> low;
    vector<double, Inputs> high;

    [[nodiscard]] constexpr interval operator[](std::size_t i) const { return {low.cells[i], high.cells[i]}; }

    /// The part of it that meets linear inequalities between inputs, joined by `&&`.
    template <class Condition>
    [[nodiscard]] constexpr polytope<Inputs, Condition> where(const Condition& condition) const {
        return {*this, condition};
    }

    friend constexpr bool operator==(const box&, const box&) = default;
};

/// The box that reaches so far to either side of a centre: one radius for each input, or one for all.
template <class T, std::size_t Inputs, std::size_t Radii>
[[nodiscard]] constexpr box<Inputs> around(const vector<T, Inputs>& centre, const double (&radii)[Radii]) {
    if constexpr (Radii != 1 && Radii != Inputs)
        refuse(error<wrong_number_of_values<expected_count<Inputs>, given_count<Radii>>>);
    box<Inputs> region{};
    for (std::size_t i = 0; i < Inputs; ++i) {
        region.low[i] = static_cast<double>(centre[i]) - radii[i % Radii];
        region.high[i] = static_cast<double>(centre[i]) + radii[i % Radii];
    }
    return region;
}

template <class T, std::size_t Inputs>
[[nodiscard]] constexpr box<Inputs> around(const vector<T, Inputs>& centre,
                                           const std::convertible_to<double> auto& radius) {
    return around(centre, {static_cast<double>(radius)});
}

/// The same for a centre that is written out: `around({5.1, 3.5}, {0.1, 0.2})` or `around({5.1, 3.5}, 0.1)`.
template <std::size_t Inputs, std::size_t Radii>
[[nodiscard]] constexpr box<Inputs> around(const double (&centre)[Inputs], const double (&radii)[Radii]) {
    vector<double, Inputs> point{};
    for (std::size_t i = 0; i < Inputs; ++i) point[i] = centre[i];
    return around(point, radii);
}

template <std::size_t Inputs>
[[nodiscard]] constexpr box<Inputs> around(const double (&centre)[Inputs],
                                           const std::convertible_to<double> auto& radius) {
    return around(centre, {static_cast<double>(radius)});
}

namespace proving {

/// Rounding is monotonic, so a `T` on one side of `value` is on the same side of this, or equal to it.
template <class T>
constexpr double nearest(double value) {
    return static_cast<double>(static_cast<T>(value));
}

/// Widens a box to hold another.
template <std::size_t Inputs>
constexpr void take_in(box<Inputs>& region, const box<Inputs>& other) {
    for (std::size_t i = 0; i < Inputs; ++i) {
        region.low.cells[i] = smaller(region.low.cells[i], other.low.cells[i]);
        region.high.cells[i] = larger(region.high.cells[i], other.high.cells[i]);
    }
}

template <std::size_t Inputs>
constexpr bool is_ordered(const box<Inputs>& region) {
    for (std::size_t i = 0; i < Inputs; ++i)
        if (__builtin_isnan(region.low[i]) || __builtin_isnan(region.high[i]) ||
            region.low[i] > region.high[i])
            return false;
    return true;
}

template <class T, std::size_t Inputs>
constexpr bool fits(const box<Inputs>& region) {
    constexpr double limit = std::is_integral_v<T> ? 0x1p31 : ceiling<T>;
    for (std::size_t i = 0; i < Inputs; ++i)
        if (!is_below(limit, region.low[i]) || !is_below(limit, region.high[i]) || region.high[i] > limit - 1)
            return false;
    return true;
}

/// What the numbers in a box become in `T`. A decimal can land on the midpoint of two `float`s as a `double`,
/// and go either way as a `float` literal; the nudge takes in both. Readings are the integers in the box, and
/// there may be none.
template <class T, std::size_t Inputs>
constexpr void convert(box<Inputs>& region) {
    if constexpr (std::is_integral_v<T>) {
        for (double& end : region.low) end = nearest<T>(end) + (nearest<T>(end) < end ? 1 : 0);
        for (double& end : region.high) end = nearest<T>(end) - (nearest<T>(end) > end ? 1 : 0);
    } else {
        constexpr double nudge = sizeof(T) < sizeof(double) ? 0x1p-52 : 0;
        for (double& end : region.low) end = nearest<T>(end - absolute(end) * nudge);
        for (double& end : region.high) end = nearest<T>(end + absolute(end) * nudge);
    }
}

template <class T, std::size_t Inputs>
constexpr box<Inputs> converted(box<Inputs> region) {
    convert<T>(region);
    return region;
}

template <class T, std::size_t Inputs>
constexpr local_row<T, Inputs> centre_of(const box<Inputs>& region) {
    local_row<T, Inputs> centre;
    for (std::size_t i = 0; i < Inputs; ++i) centre.cells[i] = static_cast<T>(region[i].middle());
    return centre;
}

} // namespace proving
} // namespace foregone
