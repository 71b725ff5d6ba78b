#pragma once

/// Letting the rows of some classes count for more than others.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/losses.hpp>

#include <cstddef>

namespace foregone {

/// `class_weights{}` makes every class count the same, however few rows it has. `class_weights{1, 20}` gives
/// the weight of a row of each class, in the order of the model's `classes`. Only their ratios matter.
template <std::size_t Classes = 0>
struct class_weights {
    static constexpr std::size_t given = Classes;

    double of[Classes > 0 ? Classes : 1]{1};

    [[nodiscard]] constexpr bool valid() const {
        bool in_range = true;
        for (const double weight : of) in_range = in_range && weight >= 0x1p-20 && weight <= 0x1p20;
        return in_range;
    }

    /// For class number `label`, which has this `share` of the rows.
    [[nodiscard]] constexpr double weight(std::size_t label, double share) const {
        if constexpr (Classes > 0)
            return of[label];
        else
            return share > 0 ? 1 / share : 1;
    }
};
template <class... Weights>
class_weights(Weights...) -> class_weights<sizeof...(Weights)>;

/// A classifier's `Loss`, times the weight of the row's class.
template <logit_loss Loss, class T, std::size_t Outputs>
struct weighted_loss {
    template <class Activation>
    static constexpr bool suits = Loss::template suits<Activation>;

    vector<T, classes_for(Outputs)> weights{};

    constexpr weighted_loss(Loss /*unweighted*/ = {}) {
        for (T& each : weights.cells) each = 1;
    }

    template <class Activation>
    constexpr T row(const auto& z, const auto& a, const vector<T, Outputs>& y, auto& dz, T weight) const {
        T factor = 0;
        if constexpr (Outputs == 1)
            factor = dot(weights, vector<T, 2>{1 - y.cells[0], y.cells[0]});
        else
            factor = dot(weights, y);
        return FOREGONE_UNFUSED(factor * Loss::template row<Activation>(z, a, y, dz, weight * factor));
    }
};

} // namespace foregone
