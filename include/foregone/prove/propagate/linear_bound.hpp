#pragma once

#include <foregone/prove/box.hpp>
#include <foregone/prove/interval.hpp>
#include <foregone/prove/local_row.hpp>
#include <foregone/prove/rounding.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>

namespace foregone::proving {

/// slopes·x + offset: a lower bound of some quantity, as a function of the model's inputs x.
template <std::size_t Inputs, class Row = local_row<double, Inputs>>
struct linear_bound {
    Row slopes{};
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
    [[nodiscard]] constexpr local_row<T, Inputs> lowest_corner(const box<Inputs>& region) const {
        local_row<T, Inputs> corner;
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

    /// Adds `other` times a `multiplier` that is not negative.
    constexpr void add(const auto& other, double multiplier, const box<Inputs>& region) {
        if (multiplier == 0) return;
        double size = absolute(offset) + times(multiplier, absolute(other.offset));
        for (std::size_t i = 0; i < Inputs; ++i) {
            const double term = times(multiplier, other.slopes.cells[i]);
            size += times(absolute(slopes.cells[i]) + absolute(term), region[i].magnitude());
            slopes.cells[i] += term;
        }
        offset += times(multiplier, other.offset) - own_slack(size);
        first = 0;
        last = Inputs;
    }

    /// A multiplier for `add` that makes the minimum about as high as it can be. The minimum is concave in
    /// the multiplier, and each lowest corner gives a tangent to it. So this tries where a rising and a
    /// falling tangent meet, a few times (Kelley's cutting planes).
    [[nodiscard]] constexpr double best_multiplier(const auto& other, const box<Inputs>& region) const {
        struct tangent {
            double start, rise;
        };
        const auto lowest_for = [&](double own_share, double multiplier) {
            tangent found{0, other.offset};
            for (std::size_t i = 0; i < Inputs; ++i) {
                const double own = slopes.cells[i], added = other.slopes.cells[i];
                const double ends[] = {region.low.cells[i], region.high.cells[i]};
                const double x = ends[FOREGONE_UNFUSED(own_share * own) < -(multiplier * added)];
                found = {found.start + FOREGONE_UNFUSED(own * x), found.rise + FOREGONE_UNFUSED(added * x)};
            }
            return found;
        };
        tangent rising = lowest_for(1, 0);
        if (rising.rise <= 0) return 0;
        tangent falling = lowest_for(tiny, 1);
        double multiplier = 0;
        for (int turn = 0; turn < 6 && falling.rise <= 0; ++turn) {
            const double gap = falling.start - rising.start, closing = rising.rise - falling.rise;
            if (gap <= 0 || gap > 0x1p40 * closing || gap / closing == multiplier) break;
            const tangent next = lowest_for(1, multiplier = gap / closing);
            (next.rise > 0 ? rising : falling) = next;
        }
        return multiplier;
    }

    /// Divides `weight` among the inputs' branching scores, by how much the bound rises along each.
    constexpr void add_scores(const box<Inputs>& region, double weight, row<Inputs>& scores) const {
        local_row<double, Inputs> rises;
        double total = tiny;
        for (std::size_t i = first; i < last; ++i)
            total += rises.cells[i] =
                FOREGONE_UNFUSED(absolute(slopes.cells[i]) * (region.high.cells[i] - region.low.cells[i]));
        for (std::size_t i = first; i < last; ++i)
            scores.cells[i] += FOREGONE_UNFUSED(weight * (rises.cells[i] / total));
    }
};

} // namespace foregone::proving
