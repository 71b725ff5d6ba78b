#pragma once

#include <foregone/prove/int8/error_graph.hpp>
#include <foregone/prove/propagate/bounded_model.hpp>

#include <cstddef>
#include <type_traits>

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

/// Stands for a `layerwise_difference` where there is none.
struct unpaired {
    static constexpr steps cost = 0, output_cost = 0;
    struct state {};

    constexpr explicit unpaired(const auto& /*model*/) {}
};

/// With one or two inputs, splitting alone closes the gap sooner.
template <class Floats, class Integers>
struct pairing : std::type_identity<unpaired> {};
template <float_network Floats, quantized_model Integers>
    requires(
        Floats::inputs > 2 &&
        has_error_graph<typename bounded_model<Floats>::relaxed, typename bounded_model<Integers>::relaxed>)
struct pairing<Floats, Integers>
    : std::type_identity<layerwise_difference<typename bounded_model<Floats>::relaxed,
                                              typename bounded_model<Integers>::relaxed>> {};

/// The linear bounds of the two models are subtracted, so what they have in common cancels. An int8 model and
/// a float one with the same layers are also compared layer by layer.
template <class First, class Second>
struct bounded_model<difference<First, Second>> {
    using scalar = typename bounded_model<First>::scalar;
    static constexpr bool is_float_first = float_network<First>;
    using paired =
        typename std::conditional_t<is_float_first, pairing<First, Second>, pairing<Second, First>>::type;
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
                                              2 * steps{outputs} * substitution_cost + paired::cost;

    struct state {
        typename bounded_model<First>::state first;
        typename bounded_model<Second>::state second;
        typename paired::state errors;
        subdomain<inputs> domain;
        interval differences[outputs];
        std::size_t tightened;

        [[nodiscard]] constexpr const interval* ranges() const { return differences; }
    };

    const difference<First, Second>* model;
    bounded_model<First> first;
    bounded_model<Second> second;
    paired layers;

    /// Of the two, the one that belongs to the float model.
    static constexpr const auto& floats_of(const auto& one, const auto& other) {
        if constexpr (is_float_first)
            return one;
        else
            return other; // NOLINT(bugprone-return-const-ref-from-parameter)
    }

    [[nodiscard]] constexpr auto both(const state& at) const {
        using floats = typename std::remove_cvref_t<decltype(floats_of(first, second))>::relaxed;
        using integers = typename std::remove_cvref_t<decltype(floats_of(second, first))>::relaxed;
        return error_pass<floats, integers>{floats_of(second, first).graph,
                                            floats_of(at.first, at.second).graph,
                                            floats_of(at.second, at.first).graph};
    }

    constexpr explicit bounded_model(const difference<First, Second>& source)
        : model(&source), first(source.first), second(source.second), layers(floats_of(first, second)) {}

    static constexpr std::size_t categories(std::size_t input) {
        return bounded_model<First>::categories(input);
    }

    constexpr void begin(state& at, const box<inputs>& region) const {
        first.begin(at.first, region);
        second.begin(at.second, region);
        at.domain.region = region;
        at.domain.overflow = false;
        at.tightened = 0;
        if constexpr (paired::cost > 0) paired::begin(at.errors);
    }

    constexpr bool propagate(state& at, steps& budget) const {
        if (!first.propagate(at.first, budget) || !second.propagate(at.second, budget)) return false;
        at.domain.overflow = at.first.domain.overflow || at.second.domain.overflow;
        for (std::size_t i = 0; i < inputs; ++i)
            at.domain.branching_scores[i] =
                at.first.domain.branching_scores[i] + at.second.domain.branching_scores[i];
        if constexpr (paired::cost > 0)
            if (is_paired(at) && !layers.propagate(at.errors, both(at), budget)) return false;
        for (; at.tightened < outputs && !at.domain.overflow; ++at.tightened) {
            if (budget <= 0) return false;
            budget -= 2 * substitution_cost + paired::output_cost;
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
            size += times(absolute(bound.slopes.cells[i] += other.slopes.cells[i]),
                          at.domain.region[i].magnitude());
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
    /// At a point an int8 model is run, and its layers have no ranges.
    [[nodiscard]] constexpr bool is_paired(const state& at) const {
        return !at.domain.overflow && !proving::is_point(floats_of(second, first), at.domain.region);
    }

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
        if constexpr (paired::cost > 0)
            if (is_paired(at)) {
                const interval exact = scaled(layers.range(at.errors, both(at), u), is_float_first ? -1 : 1);
                if (exact.magnitude() <= ceiling<scalar>)
                    at.differences[u] = overlap(at.differences[u], after_one_rounding<scalar>(exact));
            }
        at.domain.overflow = at.differences[u].magnitude() > ceiling<scalar>;
    }
};

} // namespace proving
} // namespace foregone
