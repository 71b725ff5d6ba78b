#pragma once

#include <foregone/prove/box.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// slopes·x + offset: a lower bound of some quantity, as a function of the model's inputs x.
template <std::size_t Inputs>
struct linear_bound {
    row<Inputs> slopes{};
    double offset = 0;
    std::size_t first = 0, last = Inputs; ///< The slopes outside of these are zero.
    steps sparse_work = 0;                ///< What finding it took, of the work that types cannot foretell.

    /// At most its least value in `region`.
    [[nodiscard]] constexpr double minimum(const box<Inputs>& region) const {
        double sum = offset;
        double size = 0;
        for (std::size_t i = first; i < last; ++i) {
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

    /// Cuts off the sides of `region` where the bound is above zero. False if that is everywhere.
    template <class T>
    [[nodiscard]] constexpr bool shrink(box<Inputs>& region) const {
        const double lowest = minimum(region);
        if (lowest > 0) return false;
        const double climb = own_slack(-lowest) - lowest;
        for (std::size_t i = first; i < last; ++i) {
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

    /// Divides `weight` among the inputs' branching scores, by how much the bound rises along each.
    constexpr void add_scores(const box<Inputs>& region, double weight, row<Inputs>& scores) const {
        double rises[Inputs];
        double total = tiny;
        for (std::size_t i = first; i < last; ++i)
            total += rises[i] =
                FOREGONE_UNFUSED(absolute(slopes.cells[i]) * (region.high.cells[i] - region.low.cells[i]));
        for (std::size_t i = first; i < last; ++i)
            scores.cells[i] += FOREGONE_UNFUSED(weight * (rises[i] / total));
    }
};

} // namespace foregone::proving
