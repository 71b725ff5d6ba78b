#pragma once

#include <foregone/prove/propagate/bounded_model.hpp>

#include <cstddef>

namespace foregone {

/// The model whose outputs are `first`'s less `second`'s, such as an int8 model's error against its original.
template <class First, class Second>
struct difference {
    First first;
    Second second;

    template <class Row>
    [[nodiscard]] constexpr auto operator()(const Row& x) const {
        auto y = first(x);
        const auto subtracted = second(x);
        for (std::size_t u = 0; u < y.size(); ++u) y.cells[u] -= subtracted.cells[u];
        return y;
    }
};

template <class First, class Second>
difference(First, Second) -> difference<First, Second>;

namespace proving {

/// The linear bounds of the two models are subtracted, so what they have in common cancels.
template <class First, class Second>
struct bounded_model<difference<First, Second>> {
    using scalar = typename bounded_model<First>::scalar;
    static constexpr std::size_t inputs = bounded_model<First>::inputs;
    static constexpr std::size_t outputs = bounded_model<First>::outputs;
    static constexpr std::size_t weight_count =
        bounded_model<First>::weight_count + bounded_model<Second>::weight_count;
    static constexpr std::size_t value_count =
        bounded_model<First>::value_count + bounded_model<Second>::value_count;
    static constexpr steps longest_piece =
        larger(bounded_model<First>::longest_piece, bounded_model<Second>::longest_piece);
    static constexpr steps substitution_cost =
        bounded_model<First>::substitution_cost + bounded_model<Second>::substitution_cost;
    static constexpr steps run_cost = bounded_model<First>::run_cost + bounded_model<Second>::run_cost;
    static constexpr steps propagation_cost = bounded_model<First>::propagation_cost +
                                              bounded_model<Second>::propagation_cost +
                                              2 * steps{outputs} * substitution_cost;

    struct state {
        typename bounded_model<First>::state first;
        typename bounded_model<Second>::state second;
        subdomain<inputs> domain;
        interval differences[outputs];
        std::size_t tightened;

        [[nodiscard]] constexpr const interval* ranges() const { return differences; }
    };

    const difference<First, Second>* model;
    bounded_model<First> first;
    bounded_model<Second> second;

    constexpr explicit bounded_model(const difference<First, Second>& source)
        : model(&source), first(source.first), second(source.second) {}

    static constexpr std::size_t categories(std::size_t input) {
        return bounded_model<First>::categories(input);
    }

    constexpr void begin(state& at, const box<inputs>& region) const {
        first.begin(at.first, region);
        second.begin(at.second, region);
        at.domain = {region};
        at.tightened = 0;
    }

    constexpr bool propagate(state& at, steps& budget) const {
        if (!first.propagate(at.first, budget) || !second.propagate(at.second, budget)) return false;
        at.domain.overflow = at.first.domain.overflow || at.second.domain.overflow;
        for (std::size_t i = 0; i < inputs; ++i)
            at.domain.branching_scores[i] =
                at.first.domain.branching_scores[i] + at.second.domain.branching_scores[i];
        for (; at.tightened < outputs && !at.domain.overflow; ++at.tightened) {
            if (budget <= 0) return false;
            budget -= 2 * substitution_cost;
            tighten(at, at.tightened);
        }
        return true;
    }

    [[nodiscard]] constexpr vector<scalar, outputs> run(const vector<scalar, inputs>& x) const {
        return (*model)(x);
    }

    [[nodiscard]] constexpr linear_bound<inputs> lower_bound(const state& at, row<outputs> weights) const {
        linear_bound<inputs> bound = first.lower_bound(at.first, weights);
        double slack = 0;
        for (std::size_t u = 0; u < outputs; ++u) {
            slack +=
                times(absolute(weights[u]), times(ulp<scalar> + own_error, plain_range(at, u).magnitude()));
            weights[u] = -weights[u];
        }
        const linear_bound<inputs> other = second.lower_bound(at.second, weights);
        double size = absolute(bound.offset) + absolute(other.offset);
        for (std::size_t i = 0; i < inputs; ++i)
            size += times(absolute(bound.slopes[i] += other.slopes[i]), at.domain.region[i].magnitude());
        bound.offset += other.offset - slack - own_slack(size);
        return bound;
    }

    [[nodiscard]] constexpr linear_bound<inputs> margin_bound(const state& at, std::size_t winner,
                                                              std::size_t loser) const {
        return lower_bound(at, margin_of<outputs>(winner, loser));
    }

    [[nodiscard]] constexpr bool is_point(std::size_t input, interval range) const {
        return first.is_point(input, range) && second.is_point(input, range);
    }

    /// A model that leaves a gap between the parts steps there, which makes it the better place.
    [[nodiscard]] constexpr split_point split(std::size_t input, interval range) const {
        const split_point where = first.split(input, range);
        if (where.below < where.above || second.is_point(input, range)) return where;
        return second.split(input, range);
    }

private:
    /// The difference of the ranges. Rounding is monotonic, so it is worked out as the model would.
    static constexpr interval plain_range(const state& at, std::size_t u) {
        const auto less = [](double a, double b) {
            return static_cast<double>(static_cast<scalar>(a) - static_cast<scalar>(b));
        };
        const interval from = at.first.ranges()[u];
        const interval taken = at.second.ranges()[u];
        return {less(from.low, taken.high), less(from.high, taken.low)};
    }

    constexpr void tighten(state& at, std::size_t u) const {
        row<outputs> weights{};
        weights[u] = 1;
        const double low = lower_bound(at, weights).minimum(at.domain.region);
        weights[u] = -1;
        at.differences[u] =
            overlap(plain_range(at, u), {low, -lower_bound(at, weights).minimum(at.domain.region)});
        at.domain.overflow = at.differences[u].magnitude() > ceiling<scalar>;
    }
};

} // namespace proving
} // namespace foregone
