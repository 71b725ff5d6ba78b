#pragma once

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/math/vector.hpp>

#include <cstddef>

namespace foregone {

/// The numbers from `low` to `high`, both included.
struct interval {
    double low;
    double high;

    [[nodiscard]] constexpr double width() const { return high - low; }
    [[nodiscard]] constexpr double middle() const { return (low + high) / 2; }
    [[nodiscard]] constexpr bool contains(double value) const { return low <= value && value <= high; }

    [[nodiscard]] constexpr double nearest_to(double value) const {
        return value < low ? low : value > high ? high : value;
    }

    /// The largest absolute value.
    [[nodiscard]] constexpr double magnitude() const { return -low > high ? -low : high; }

    friend constexpr bool operator==(const interval&, const interval&) = default;
};

namespace proving {

inline constexpr double infinity = math::infinity<double>;
inline constexpr interval anything{-infinity, infinity};

/// What `hull` starts from.
inline constexpr interval nothing{infinity, -infinity};

template <std::size_t Size>
using row = vector<double, Size>;

using detail::larger;
using detail::smaller;

/// `math::magnitude` in half as many steps of the evaluator.
constexpr double absolute(double a) { return a < 0 ? -a : a; }

/// A product that the optimiser cannot fuse, so that a search takes the same path at run time.
constexpr double times(double a, double b) { return FOREGONE_UNFUSED(a * b); }

constexpr interval between(double a, double b) { return a < b ? interval{a, b} : interval{b, a}; }
constexpr interval widened(interval a, double by) { return {a.low - by, a.high + by}; }
constexpr interval scaled(interval a, double by) { return between(times(a.low, by), times(a.high, by)); }

constexpr interval hull(interval a, interval b) {
    return {b.low < a.low ? b.low : a.low, b.high > a.high ? b.high : a.high};
}
constexpr interval product_of(interval a, interval b) { return hull(scaled(a, b.low), scaled(a, b.high)); }
constexpr interval overlap(interval a, interval b) {
    return {b.low > a.low ? b.low : a.low, b.high < a.high ? b.high : a.high};
}

} // namespace proving
} // namespace foregone
