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

/// The planes of the two models are subtracted, so what they have in common cancels.
template <class First, class Second>
struct enclosure<difference<First, Second>> {
    using scalar = typename enclosure<First>::scalar;
    static constexpr std::size_t inputs = enclosure<First>::inputs;
    static constexpr std::size_t outputs = enclosure<First>::outputs;
    static constexpr std::size_t weight_count =
        enclosure<First>::weight_count + enclosure<Second>::weight_count;
    static constexpr std::size_t value_count = enclosure<First>::value_count + enclosure<Second>::value_count;
    static constexpr steps dearest_stage =
        larger(enclosure<First>::dearest_stage, enclosure<Second>::dearest_stage);
    static constexpr steps pull_cost = enclosure<First>::pull_cost + enclosure<Second>::pull_cost;
    static constexpr steps run_cost = enclosure<First>::run_cost + enclosure<Second>::run_cost;
    static constexpr steps settle_cost =
        enclosure<First>::settle_cost + enclosure<Second>::settle_cost + 2 * steps{outputs} * pull_cost;

    struct state {
        typename enclosure<First>::state first;
        typename enclosure<Second>::state second;
        survey<inputs> site;
        interval differences[outputs];
        std::size_t tightened;

        [[nodiscard]] constexpr const interval* ranges() const { return differences; }
    };

    const difference<First, Second>* model;
    enclosure<First> first;
    enclosure<Second> second;

    constexpr explicit enclosure(const difference<First, Second>& source)
        : model(&source), first(source.first), second(source.second) {}

    constexpr void begin(state& at, const box<inputs>& region) const {
        first.begin(at.first, region);
        second.begin(at.second, region);
        at.site = {region};
        at.tightened = 0;
    }

    constexpr bool settle(state& at, steps& budget) const {
        if (!first.settle(at.first, budget) || !second.settle(at.second, budget)) return false;
        at.site.overflow = at.first.site.overflow || at.second.site.overflow;
        for (std::size_t i = 0; i < inputs; ++i)
            at.site.blame[i] = at.first.site.blame[i] + at.second.site.blame[i];
        for (; at.tightened < outputs && !at.site.overflow; ++at.tightened) {
            if (budget <= 0) return false;
            budget -= 2 * pull_cost;
            tighten(at, at.tightened);
        }
        return true;
    }

    [[nodiscard]] constexpr vector<scalar, outputs> run(const vector<scalar, inputs>& x) const {
        return (*model)(x);
    }

    [[nodiscard]] constexpr plane<inputs> below(const state& at, row<outputs> weights) const {
        plane<inputs> bound = first.below(at.first, weights);
        double slack = 0;
        for (std::size_t u = 0; u < outputs; ++u) {
            slack +=
                times(absolute(weights[u]), times(ulp<scalar> + own_error, plain_range(at, u).magnitude()));
            weights[u] = -weights[u];
        }
        const plane<inputs> other = second.below(at.second, weights);
        double size = absolute(bound.offset) + absolute(other.offset);
        for (std::size_t i = 0; i < inputs; ++i)
            size += times(absolute(bound.slopes[i] += other.slopes[i]), at.site.region[i].magnitude());
        bound.offset += other.offset - slack - own_slack(size);
        return bound;
    }

    [[nodiscard]] constexpr plane<inputs> lead(const state& at, std::size_t winner, std::size_t loser) const {
        return below(at, contest<outputs>(winner, loser));
    }

    [[nodiscard]] constexpr bool is_point(std::size_t input, interval range) const {
        return first.is_point(input, range) && second.is_point(input, range);
    }

    /// A model that leaves a gap between the parts steps there, which makes it the better place.
    [[nodiscard]] constexpr cut split(std::size_t input, interval range) const {
        const cut where = first.split(input, range);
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
        const double low = below(at, weights).floor(at.site.region);
        weights[u] = -1;
        at.differences[u] = overlap(plain_range(at, u), {low, -below(at, weights).floor(at.site.region)});
        at.site.overflow = at.differences[u].magnitude() > ceiling<scalar>;
    }
};

} // namespace proving
} // namespace foregone
