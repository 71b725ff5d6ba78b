#pragma once

/// The inequalities that cut a `polytope` out of its box, as a search uses them.

#include <foregone/prove/propagate/bounded_model.hpp>
#include <foregone/prove/search/formula.hpp>

#include <cstddef>

namespace foregone::proving {

/// Those of a plain box.
struct no_conditions {
    static constexpr std::size_t count = 0;
    static constexpr steps cost = 0;
    static constexpr bool is_valid = true;

    static constexpr bool narrow(const auto& /*model*/, auto& /*region*/) { return true; }
    static constexpr void raise(auto& /*bound*/, const auto& /*region*/) {}
    static constexpr bool admits(const auto& /*x*/) { return true; }
    static constexpr bool move_inside(const auto& /*model*/, auto& /*x*/, const auto& /*region*/) {
        return true;
    }
};

template <std::size_t Inputs, std::size_t Count>
struct conditions {
    static constexpr std::size_t count = Count;
    static constexpr steps cost =
        steps{Count} * (300 + 60 * steps{Inputs}); ///< the usual one, of any function

    formula<0, Inputs, Count> all;
    linear_bound<Inputs, row<Inputs>> outside[Count]; ///< Each is above zero only where its inequality fails.
    bool is_valid;

    constexpr explicit conditions(const auto& condition) {
        condition.write(all, false);
        is_valid = all.is_valid;
        for (std::size_t k = 0; k < Count && is_valid; ++k) {
            outside[k].offset = -all.atoms[k].constant;
            for (std::size_t i = 0; i < Inputs; ++i)
                outside[k].slopes.cells[i] = -all.atoms[k].weights.cells[i];
        }
    }

    /// Cuts off sides of `region` that are outside. False if nothing is left.
    template <class Model>
    constexpr bool narrow(const Model& model, box<Inputs>& region) const {
        for (int turn = 0; turn < 2; ++turn)
            for (const auto& each : outside)
                if (!each.template shrink<typename Model::scalar>(region)) return false;
        return keep_whole_categories(model, region);
    }

    /// Makes a higher bound, which holds only inside.
    constexpr void raise(linear_bound<Inputs>& bound, const box<Inputs>& region) const {
        for (const auto& each : outside) bound.add(each, bound.best_multiplier(each, region), region);
    }

    /// Whether a point is inside beyond doubt.
    [[nodiscard]] constexpr bool admits(const auto& x) const { return first_failure(x).index == Count; }

    /// The relaxation method of Agmon and Motzkin: step across an inequality that fails, half as far again as
    /// it takes. Distances are measured in widths of `region`. False if that finds no point inside.
    constexpr bool move_inside(const auto& model, auto& x, const box<Inputs>& region,
                               int most_moves = 4) const {
        for (int move = 0;; ++move) {
            const failure failed = first_failure(x);
            const std::size_t k = failed.index;
            if (k == Count || move == most_moves) return k == Count;
            const auto rise_along = [&](std::size_t i) {
                const double weight = all.atoms[k].weights.cells[i];
                const bool is_blocked =
                    static_cast<double>(x.cells[i]) == (weight < 0 ? region.low : region.high).cells[i];
                return is_blocked ? 0 : times(weight, region[i].width());
            };
            double length = tiny;
            for (std::size_t i = 0; i < Inputs; ++i) length += absolute(rise_along(i));
            const double share =
                times(1.5, smaller(failed.shortfall, length) / length) + times(0x1p-20, move + 1);
            for (std::size_t i = 0; i < Inputs; ++i)
                if (const double rise = rise_along(i); rise != 0)
                    x.cells[i] = input_near(model, i, region[i],
                                            static_cast<double>(x.cells[i]) +
                                                times(rise < 0 ? -share : share, region[i].width()));
        }
    }

private:
    struct failure {
        std::size_t index;
        double shortfall;
    };

    [[nodiscard]] constexpr failure first_failure(const auto& x) const {
        for (std::size_t k = 0; k < Count; ++k)
            if (const double least = all.atoms[k].over(points{x}).low; !all.atoms[k].accepts(least))
                return {k, -least};
        return {Count, 0};
    }
};

} // namespace foregone::proving
