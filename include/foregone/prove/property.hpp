#pragma once

/// Saying what should hold: `output<0>.within(0, 1) && (output<1> <= 2 * output<2> || predicts(3))`.

#include <foregone/prove/search/formula.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// A statement about one run of a model. It names `width` outputs and `input_width` inputs at least, and
/// `write`s itself into a formula of so many `atoms` and `clauses`.
template <class P>
concept output_property = requires {
    P::width;
    P::template atoms<1>;
};

/// What an operator gives where it has no meaning, as in `0 <= output<0> <= 1`. `prove` then says what to
/// write, where the compiler would list every overload.
struct ill_formed_property {};

/// A weighted sum of the first `Width` outputs and the first `Inputs` inputs, and a constant.
template <std::size_t Width, std::size_t Inputs = 0>
struct linear_sum;

/// A sum that is at least zero, or above it if `strict`.
template <std::size_t Width, std::size_t Inputs = 0>
struct inequality {
    static constexpr std::size_t width = Width, input_width = Inputs;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = 1;
    template <std::size_t Outputs, bool Negated>
    static constexpr std::size_t clauses = 1;

    linear_sum<Width, Inputs> sum;
    bool strict;

    template <std::size_t Outputs, std::size_t Named, std::size_t Atoms>
    constexpr std::size_t write(proving::formula<Outputs, Named, Atoms>& into, bool negated) const {
        auto& written = into.next();
        for (std::size_t t = 0; t < Width + Inputs; ++t)
            written.weights[t + 1 > Width ? t - Width + Outputs : t] = sum.weights[t];
        return into.add(sum.constant, strict, negated);
    }
};

template <bool NeedsBoth, class Left, class Right>
struct junction {
    static constexpr std::size_t width = proving::larger(Left::width, Right::width);
    static constexpr std::size_t input_width = proving::larger(Left::input_width, Right::input_width);
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = Left::template atoms<Outputs> + Right::template atoms<Outputs>;

    /// The count stops where a product of two still fits.
    template <std::size_t Outputs, bool Negated,
              std::size_t OnLeft = Left::template clauses<Outputs, Negated>,
              std::size_t OnRight = Right::template clauses<Outputs, Negated>>
    static constexpr std::size_t clauses =
        proving::smaller<std::size_t>(NeedsBoth != Negated ? OnLeft + OnRight : OnLeft * OnRight, 0xffff);

    Left left;
    Right right;

    constexpr std::size_t write(auto& into, bool negated) const {
        const std::size_t first = left.write(into, negated);
        return into.join(NeedsBoth != negated, first, right.write(into, negated));
    }
};

template <output_property Inner>
struct negation {
    static constexpr std::size_t width = Inner::width, input_width = Inner::input_width;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = Inner::template atoms<Outputs>;
    template <std::size_t Outputs, bool Negated>
    static constexpr std::size_t clauses = Inner::template clauses<Outputs, !Negated>;

    Inner inner;

    constexpr std::size_t write(auto& into, bool negated) const { return inner.write(into, !negated); }
};

/// That `predicted_class` gives a certain class: the first largest output, or 1 if a lone output is above ½.
struct prediction {
    static constexpr std::size_t width = 1, input_width = 0;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = Outputs > 1 ? Outputs - 1 : 1;
    template <std::size_t Outputs, bool Negated>
    static constexpr std::size_t clauses = Negated ? 1 : atoms<Outputs>;

    std::size_t label;
    bool from_centre;

    template <std::size_t Outputs, std::size_t Named, std::size_t Atoms>
    constexpr std::size_t write(proving::formula<Outputs, Named, Atoms>& into, bool negated) const {
        const std::size_t winner = from_centre ? into.central_class : label;
        if (winner > atoms<Outputs>) {
            into.is_valid = false;
            return 0;
        }
        if constexpr (Outputs == 1) {
            into.next().weights[0] = 1;
            return into.add(-0.5, true, negated != (winner == 0));
        } else {
            std::size_t all = 0;
            for (std::size_t k = 0; k + 1 < Outputs; ++k) {
                auto& beats = into.next();
                beats.weights[winner] = 1;
                beats.weights[k < winner ? k : k + 1] = -1;
                const std::size_t added = into.add(0, k < winner, negated);
                all = k == 0 ? added : into.join(!negated, all, added);
            }
            return all;
        }
    }
};

[[nodiscard]] constexpr prediction predicts(std::size_t label) { return {label, false}; }

/// Every input in the box gets the class that its centre gets.
inline constexpr prediction same_class{0, true};

/// When `input` alone is raised, direction·`Output` never drops by more than `tolerance`.
template <std::size_t Output>
struct monotonicity {
    static constexpr std::size_t width = Output + 1, input_width = 0;

    std::size_t input;
    double direction;
    double tolerance;
};

template <std::size_t Width, std::size_t Inputs>
struct linear_sum {
    double weights[Width + Inputs]{};
    double constant = 0;

    [[nodiscard]] constexpr junction<true, inequality<Width, Inputs>, inequality<Width, Inputs>>
    within(double low, double high) const {
        return {*this >= low, *this <= high};
    }

    friend constexpr linear_sum operator*(double factor, linear_sum sum) {
        for (double& weight : sum.weights) weight = proving::times(factor, weight);
        sum.constant = proving::times(factor, sum.constant);
        return sum;
    }
    friend constexpr linear_sum operator+(linear_sum sum, double term) {
        sum.constant += term;
        return sum;
    }
    friend constexpr ill_formed_property operator==(const linear_sum&, double) { return {}; }
    friend constexpr linear_sum operator*(const linear_sum& sum, double factor) { return factor * sum; }
    friend constexpr linear_sum operator+(double term, const linear_sum& sum) { return sum + term; }
    friend constexpr linear_sum operator-(const linear_sum& sum) { return -1 * sum; }
    friend constexpr linear_sum operator-(const linear_sum& sum, double term) { return sum + -term; }
    friend constexpr linear_sum operator-(double term, const linear_sum& sum) { return -sum + term; }
};

template <std::size_t A, std::size_t I, std::size_t B, std::size_t J>
constexpr auto operator+(const linear_sum<A, I>& left, const linear_sum<B, J>& right) {
    constexpr std::size_t width = proving::larger(A, B);
    linear_sum<width, proving::larger(I, J)> sum{{}, left.constant + right.constant};
    for (std::size_t t = 0; t < A + I; ++t) sum.weights[t + 1 > A ? t - A + width : t] = left.weights[t];
    for (std::size_t t = 0; t < B + J; ++t) sum.weights[t + 1 > B ? t - B + width : t] += right.weights[t];
    return sum;
}

template <std::size_t A, std::size_t I, std::size_t B, std::size_t J>
constexpr auto operator-(const linear_sum<A, I>& left, const linear_sum<B, J>& right) {
    return left + -right;
}

template <std::size_t A, std::size_t I, std::size_t B, std::size_t J>
constexpr ill_formed_property operator*(const linear_sum<A, I>&, const linear_sum<B, J>&) {
    return {};
}

template <std::size_t Index>
struct one_output : linear_sum<Index + 1> {
    constexpr one_output() { this->weights[Index] = 1; }

    [[nodiscard]] static constexpr monotonicity<Index> rises_with_input(std::integral auto input,
                                                                        double tolerance) {
        return {static_cast<std::size_t>(input), 1, tolerance};
    }
    [[nodiscard]] static constexpr monotonicity<Index> falls_with_input(std::integral auto input,
                                                                        double tolerance) {
        return {static_cast<std::size_t>(input), -1, tolerance};
    }

    static constexpr ill_formed_property rises_with_input(auto /*input*/, double /*tolerance*/ = 0) {
        return {};
    }
    static constexpr ill_formed_property falls_with_input(auto /*input*/, double /*tolerance*/ = 0) {
        return {};
    }
};

template <std::size_t Index>
inline constexpr one_output<Index> output{};

/// An input, for the conditions of a region or for a property.
template <std::size_t Index>
inline constexpr linear_sum<0, Index + 1> input_value = [] {
    linear_sum<0, Index + 1> sum;
    sum.weights[Index] = 1;
    return sum;
}();

namespace proving {

template <class Question>
inline constexpr bool is_monotonicity = false;
template <std::size_t Output>
inline constexpr bool is_monotonicity<monotonicity<Output>> = true;

template <class Question>
concept a_property = output_property<Question> || is_monotonicity<Question>;

template <class T>
concept a_statement = a_property<T> || std::same_as<T, ill_formed_property>;

template <std::size_t Width, std::size_t Inputs>
constexpr inequality<Width, Inputs> positive(const linear_sum<Width, Inputs>& sum, bool strict) {
    return {sum, strict};
}

template <class T>
concept an_operand = a_statement<T> || requires(const T& sum) { proving::positive(sum, true); };

/// What has a meaning is two sums, or a sum and a number.
template <class Left, class Right>
concept comparable = an_operand<Left> || an_operand<Right>;

constexpr auto above(const auto& high, const auto& low, bool strict) {
    if constexpr (requires { proving::positive(high - low, strict); })
        return proving::positive(high - low, strict);
    else
        return ill_formed_property{};
}

template <bool NeedsBoth, class Left, class Right>
constexpr auto joined(const Left& left, const Right& right) {
    if constexpr (output_property<Left> && output_property<Right>)
        return junction<NeedsBoth, Left, Right>{left, right};
    else
        return ill_formed_property{};
}

} // namespace proving

// clang-format off
template <class L, proving::comparable<L> R>
constexpr auto operator>=(const L& left, const R& right) { return proving::above(left, right, false); }
template <class L, proving::comparable<L> R>
constexpr auto operator>(const L& left, const R& right) { return proving::above(left, right, true); }
template <class L, proving::comparable<L> R>
constexpr auto operator<=(const L& left, const R& right) { return proving::above(right, left, false); }
template <class L, proving::comparable<L> R>
constexpr auto operator<(const L& left, const R& right) { return proving::above(right, left, true); }

template <proving::a_statement L, proving::a_statement R>
constexpr auto operator&&(const L& left, const R& right) { return proving::joined<true>(left, right); }
template <proving::a_statement L, proving::a_statement R>
constexpr auto operator||(const L& left, const R& right) { return proving::joined<false>(left, right); }
template <output_property P>
constexpr negation<P> operator!(const P& inner) { return {inner}; }
// clang-format on

} // namespace foregone
