#pragma once

/// Saying what should hold: `output<0>.within(0, 1) && (output<1> <= 2 * output<2> || predicts(3))`.

#include <foregone/prove/search/formula.hpp>

#include <concepts>
#include <cstddef>

namespace foregone {

/// A statement about one row of outputs. It names `width` outputs at least, and `write`s itself into a
/// formula.
template <class P>
concept output_property = requires {
    P::width;
    P::template atoms<1>;
};

/// weights·outputs + constant, over the first `Width` outputs.
template <std::size_t Width>
struct output_sum;

/// A sum that is at least zero, or above it if `strict`.
template <std::size_t Width>
struct inequality {
    static constexpr std::size_t width = Width;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = 1;

    output_sum<Width> sum;
    bool strict;

    template <std::size_t Outputs, std::size_t Atoms>
    constexpr std::size_t write(proving::formula<Outputs, Atoms>& into, bool negated) const {
        proving::atom<Outputs> written{{}, sum.constant, strict};
        for (std::size_t u = 0; u < Width; ++u) written.weights[u] = sum.weights[u];
        return into.add(written, negated);
    }
};

template <bool NeedsBoth, class Left, class Right>
struct junction {
    static constexpr std::size_t width = Left::width > Right::width ? Left::width : Right::width;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = Left::template atoms<Outputs> + Right::template atoms<Outputs>;

    Left left;
    Right right;

    constexpr std::size_t write(auto& into, bool negated) const {
        const std::size_t first = left.write(into, negated);
        return into.join(NeedsBoth != negated, first, right.write(into, negated));
    }
};

template <output_property Inner>
struct negation {
    static constexpr std::size_t width = Inner::width;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = Inner::template atoms<Outputs>;

    Inner inner;

    constexpr std::size_t write(auto& into, bool negated) const { return inner.write(into, !negated); }
};

/// That `predicted_class` gives a certain class: the first largest output, or 1 if a lone output is above ½.
struct prediction {
    static constexpr std::size_t width = 1;
    template <std::size_t Outputs>
    static constexpr std::size_t atoms = Outputs > 1 ? Outputs - 1 : 1;

    std::size_t label;
    bool from_centre;

    template <std::size_t Outputs, std::size_t Atoms>
    constexpr std::size_t write(proving::formula<Outputs, Atoms>& into, bool negated) const {
        const std::size_t winner = from_centre ? into.central_class : label;
        if (winner > atoms<Outputs>) {
            into.is_valid = false;
            return 0;
        }
        if constexpr (Outputs == 1) {
            return into.add({{1}, -0.5, true}, negated != (winner == 0));
        } else {
            std::size_t all = 0;
            for (std::size_t k = 0; k + 1 < Outputs; ++k) {
                proving::atom<Outputs> beats{{}, 0, k < winner};
                beats.weights[winner] = 1;
                beats.weights[k < winner ? k : k + 1] = -1;
                const std::size_t added = into.add(beats, negated);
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
    static constexpr std::size_t width = Output + 1;

    std::size_t input;
    double direction;
    double tolerance;
};

template <std::size_t Width>
struct output_sum {
    double weights[Width]{};
    double constant = 0;

    [[nodiscard]] constexpr junction<true, inequality<Width>, inequality<Width>> within(double low,
                                                                                        double high) const {
        return {*this >= low, *this <= high};
    }

    friend constexpr output_sum operator*(double factor, output_sum sum) {
        for (double& weight : sum.weights) weight = proving::times(factor, weight);
        sum.constant = proving::times(factor, sum.constant);
        return sum;
    }
    friend constexpr output_sum operator+(output_sum sum, double term) {
        sum.constant += term;
        return sum;
    }
    friend constexpr output_sum operator*(const output_sum& sum, double factor) { return factor * sum; }
    friend constexpr output_sum operator+(double term, const output_sum& sum) { return sum + term; }
    friend constexpr output_sum operator-(const output_sum& sum) { return -1 * sum; }
    friend constexpr output_sum operator-(const output_sum& sum, double term) { return sum + -term; }
    friend constexpr output_sum operator-(double term, const output_sum& sum) { return -sum + term; }
};

template <std::size_t Left, std::size_t Right>
constexpr output_sum<(Left > Right ? Left : Right)> operator+(const output_sum<Left>& left,
                                                              const output_sum<Right>& right) {
    output_sum<(Left > Right ? Left : Right)> sum{{}, left.constant + right.constant};
    for (std::size_t u = 0; u < Left; ++u) sum.weights[u] = left.weights[u];
    for (std::size_t u = 0; u < Right; ++u) sum.weights[u] += right.weights[u];
    return sum;
}

template <std::size_t Left, std::size_t Right>
constexpr output_sum<(Left > Right ? Left : Right)> operator-(const output_sum<Left>& left,
                                                              const output_sum<Right>& right) {
    return left + -right;
}

template <std::size_t Index>
struct one_output : output_sum<Index + 1> {
    constexpr one_output() { this->weights[Index] = 1; }

    [[nodiscard]] static constexpr monotonicity<Index> rises_with_input(std::integral auto input,
                                                                        double tolerance) {
        return {static_cast<std::size_t>(input), 1, tolerance};
    }
    [[nodiscard]] static constexpr monotonicity<Index> falls_with_input(std::integral auto input,
                                                                        double tolerance) {
        return {static_cast<std::size_t>(input), -1, tolerance};
    }
};

template <std::size_t Index>
inline constexpr one_output<Index> output{};

namespace proving {

template <std::size_t Width>
constexpr inequality<Width> positive(const output_sum<Width>& sum, bool strict) {
    return {sum, strict};
}

/// Two sums of outputs, or a sum and a number.
template <class Left, class Right>
concept comparable =
    requires(const Left& left, const Right& right) { proving::positive(left - right, true); };

} // namespace proving

// clang-format off
template <class L, class R> requires proving::comparable<L, R>
constexpr auto operator>=(const L& left, const R& right) { return proving::positive(left - right, false); }
template <class L, class R> requires proving::comparable<L, R>
constexpr auto operator>(const L& left, const R& right) { return proving::positive(left - right, true); }
template <class L, class R> requires proving::comparable<L, R>
constexpr auto operator<=(const L& left, const R& right) { return proving::positive(right - left, false); }
template <class L, class R> requires proving::comparable<L, R>
constexpr auto operator<(const L& left, const R& right) { return proving::positive(right - left, true); }

template <output_property L, output_property R>
constexpr junction<true, L, R> operator&&(const L& left, const R& right) { return {left, right}; }
template <output_property L, output_property R>
constexpr junction<false, L, R> operator||(const L& left, const R& right) { return {left, right}; }
template <output_property P>
constexpr negation<P> operator!(const P& inner) { return {inner}; }
// clang-format on

} // namespace foregone
