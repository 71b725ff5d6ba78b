#pragma once

/// Deciding for one class by a threshold on its output, instead of by the largest output.

#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/support/real.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone {

/// The share of other rows that may raise an alarm.
struct false_alarms {
    double rate = 0.01_double;
};

/// How strongly outputs speak for a class. A single output speaks for the second, and against the first.
template <class T, std::size_t Outputs>
constexpr T class_score(const vector<T, Outputs>& outputs, std::size_t class_number) {
    if constexpr (Outputs == 1)
        return class_number == 1 ? outputs.cells[0] : -outputs.cells[0];
    else
        return outputs.cells[class_number];
}

/// What `threshold` gives: `alarm(model(x))` is true if the class's score is above `level`, or is NaN.
template <class T>
struct alarm_threshold {
    std::size_t class_number = SIZE_MAX; ///< one that the model does not have always raises the alarm
    T level{};

    template <std::size_t Outputs>
    [[nodiscard]] constexpr bool operator()(const vector<T, Outputs>& outputs) const {
        if (class_number >= classes_for(Outputs)) return true;
        const T score = class_score(outputs, class_number);
        if constexpr (std::floating_point<T>)
            if (math::is_nan(score)) return true;
        return score > level;
    }

    friend constexpr bool operator==(const alarm_threshold&, const alarm_threshold&) = default;
};

/// The threshold, and whether it could be chosen. After a problem it always raises the alarm.
template <class T>
struct [[nodiscard]] threshold_result : alarm_threshold<T>, training_status {};

} // namespace foregone
