#pragma once

#include <foregone/math/floating.hpp>

#include <cstddef>

namespace foregone::detail {

struct value_range {
    double low = 0;
    double high = 0;

    [[nodiscard]] constexpr double width() const { return high - low; }
    [[nodiscard]] constexpr double middle() const { return (low + high) / 2; }
    [[nodiscard]] constexpr value_range with(double value) const {
        return {value < low ? value : low, value > high ? value : high};
    }
};

/// What has been seen of a signal of `Width` units. Those that share a coding are taken together.
template <std::size_t Width, std::size_t Period = Width>
struct signal_statistics {
    double low[Period]{};   ///< of z, before the activation
    double high[Period]{};  ///< of z
    double total[Period]{}; ///< of a, after the activation

    [[nodiscard]] constexpr value_range range(std::size_t coding) const {
        return {low[coding], high[coding]};
    }

    [[nodiscard]] constexpr double mean(std::size_t coding, std::size_t rows) const {
        constexpr std::size_t repeats = Width / Period;
        return total[coding] / (static_cast<double>(rows) * repeats);
    }

    /// False if a value is NaN, or so large that the width of a range, with its margins, could overflow
    /// `Scalar`.
    template <class Scalar>
    [[nodiscard]] constexpr bool widen(const auto& z, bool first) {
        constexpr auto limit = static_cast<double>(math::largest<Scalar> / 4);
        for (std::size_t start = 0; start < Width; start += Period, first = false)
            for (std::size_t u = 0; u < Period; ++u)
                if (const auto value = static_cast<double>(z[Width == Period ? u : start + u]);
                    first || !(value >= low[u] && value <= high[u])) {
                    if (!math::is_finite(value) || value < -limit || value > limit) return false;
                    if (first || value < low[u]) low[u] = value;
                    if (first || value > high[u]) high[u] = value;
                }
        return true;
    }

    constexpr void add(const auto& a) {
        for (std::size_t start = 0; start < Width; start += Period)
            for (std::size_t u = 0; u < Period; ++u)
                total[u] += static_cast<double>(a[Width == Period ? u : start + u]);
    }
};

} // namespace foregone::detail
