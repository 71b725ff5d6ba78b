#pragma once

#include <foregone/prove/box.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>

#include <cstddef>

namespace foregone::proving {

/// slopes·x + offset: a lower bound of some quantity, as a function of the model's inputs x.
template <std::size_t Inputs>
struct plane {
    row<Inputs> slopes{};
    double offset = 0;

    /// At most the plane's least value in `region`.
    [[nodiscard]] constexpr double floor(const box<Inputs>& region) const {
        double sum = offset;
        double size = 0;
        for (std::size_t i = 0; i < Inputs; ++i) {
            const double term =
                FOREGONE_UNFUSED(slopes.cells[i] * (slopes.cells[i] < 0 ? region.high : region.low).cells[i]);
            sum += term;
            size += term < 0 ? -term : term;
        }
        return sum - own_slack(size + absolute(offset));
    }

    /// Where that is: the likeliest place for the quantity to be low.
    template <class T>
    [[nodiscard]] constexpr vector<T, Inputs> lowest_corner(const box<Inputs>& region) const {
        vector<T, Inputs> corner;
        for (std::size_t i = 0; i < Inputs; ++i)
            corner.cells[i] = static_cast<T>((slopes.cells[i] < 0 ? region.high : region.low).cells[i]);
        return corner;
    }

    /// Cuts off the sides of `region` where the plane is above zero. False if that is everywhere.
    template <class T>
    [[nodiscard]] constexpr bool trim(box<Inputs>& region) const {
        const double lowest = floor(region);
        if (lowest > 0) return false;
        const double climb = own_slack(-lowest) - lowest;
        for (std::size_t i = 0; i < Inputs; ++i) {
            const double slope = slopes.cells[i];
            double& low = region.low.cells[i];
            double& high = region.high.cells[i];
            if (absolute(slope) * (high - low) <= climb) continue;
            if (slope > 0)
                high = smaller(high, nearest<T>(low + climb / slope));
            else
                low = larger(low, nearest<T>(high + climb / slope));
        }
        return true;
    }

    /// Adds to `shares` how the plane's rise across `region` divides among the inputs, `weight` in all.
    constexpr void share_out(const box<Inputs>& region, double weight, row<Inputs>& shares) const {
        double rises[Inputs];
        double total = tiny;
        for (std::size_t i = 0; i < Inputs; ++i)
            total += rises[i] = times(absolute(slopes.cells[i]), region.high.cells[i] - region.low.cells[i]);
        for (std::size_t i = 0; i < Inputs; ++i) shares.cells[i] += times(weight, rises[i] / total);
    }
};

} // namespace foregone::proving
