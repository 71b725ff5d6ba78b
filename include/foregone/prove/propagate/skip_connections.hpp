#pragma once

/// What back-substitution needs for a graph that is not a chain.
///
/// A join turns the coefficients of one signal into those of two, so a bound can speak of several signals at
/// once. It is then a list, with the latest signal first. Where two branches reach the same signal their
/// coefficients are added, and what they have in common cancels. The list's shape is a type, and its
/// coefficients live in the frames of the calls, so a chain pays nothing for it.

#include <foregone/prove/interval.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

struct empty_expression {};

/// coefficients·(signal `Signal`) + rest, where the rest speaks only of earlier signals.
template <std::size_t Signal, class Coefficients, class Rest = empty_expression>
struct linear_expression {
    static constexpr std::size_t signal = Signal;

    Coefficients& coefficients;
    Rest rest;
};

constexpr void accumulate(auto& sum, const auto& part) {
    for (std::size_t i = part.first; i < part.last; ++i) sum.add(i, part.cells[i]);
}

/// expression + added·(signal `Signal`). It may change the coefficients of either.
template <std::size_t Signal, class Added, class Expression>
constexpr auto plus(const Expression& expression, Added& added) {
    if constexpr (!requires { requires Expression::signal >= Signal; }) {
        return linear_expression<Signal, Added, Expression>{added, expression};
    } else if constexpr (Expression::signal > Signal) {
        return plus<Expression::signal>(plus<Signal>(expression.rest, added), expression.coefficients);
    } else if constexpr (Added::is_sparse) {
        accumulate(expression.coefficients, added);
        return expression;
    } else {
        accumulate(added, expression.coefficients);
        return plus<Signal>(expression.rest, added);
    }
}

/// The ranges of a join's two inputs as one row, as its form counts them.
template <std::size_t FirstWidth>
struct joined_ranges {
    const interval* first;
    const interval* second;

    constexpr const interval& operator[](std::size_t i) const {
        return i < FirstWidth ? first[i] : second[i - FirstWidth];
    }
};

/// Their coefficients, likewise.
template <class First, class Second>
struct joined_coefficients {
    First first;
    Second second;

    constexpr void set_zero() {
        first.set_zero();
        second.set_zero();
    }
    constexpr void add(std::size_t i, double amount) {
        constexpr std::size_t first_width = std::extent_v<decltype(First::cells)>;
        if (i < first_width)
            first.add(i, amount);
        else
            second.add(i - first_width, amount);
    }
};

template <std::size_t FirstSignal, std::size_t SecondSignal, class First, class Second>
constexpr auto plus(const auto& expression, joined_coefficients<First, Second>& added) {
    return plus<SecondSignal>(plus<FirstSignal>(expression, added.first), added.second);
}

} // namespace foregone::proving
