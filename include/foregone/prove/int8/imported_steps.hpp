#pragma once

/// The steps that the operations of an imported int8 model (quantize/tflite/) are made of.

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/relax/product.hpp>
#include <foregone/quantize/tflite/cell_rules.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::proving {

/// A fixed-point factor as a real one.
struct real_factor {
    tflite::factor fixed;

    static constexpr tflite::factor one{1 << 30, 1};

    [[nodiscard]] constexpr double value() const {
        return times(static_cast<double>(fixed.multiplier) / (1LL << 31), power());
    }

    /// It rounds to a whole number, and again if it then shifts right.
    [[nodiscard]] constexpr double error() const {
        return fixed == one ? 0 : fixed.shift >= 0 ? 0.5 : 0.5 + power() / 2;
    }

    /// Whether numbers of this size stay within 32 bits.
    [[nodiscard]] constexpr bool takes(double reach) const {
        return fixed.shift >= -31 && fixed.shift <= 31 && fixed.multiplier != INT32_MIN &&
               reach * larger<double>(1, power()) < INT32_MAX;
    }

private:
    [[nodiscard]] constexpr double power() const {
        return static_cast<double>(std::uint64_t{1} << ((31 + fixed.shift) & 63)) * 0x1p-31;
    }
};

/// code = codes(factor·(sum + bias))
struct rescaled_sum {
    tflite::factor factor;
    std::int32_t bias;
    tflite::code_range codes;
};

/// The last step of most operations, as a `Mapping`. A `Rule` has the `rescaled_sum` `of` each unit, and the
/// `reach` of its sum.
template <class Layer, class Rule, std::size_t Period = 1>
struct rescaling {
    static constexpr std::size_t width = Layer::outputs, period = Period;
    const Layer* layer;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t u) const {
        const auto [factor, bias, codes] = Rule::of(*layer, u);
        return codes.low <= codes.high && real_factor{factor}.takes(Rule::reach(*layer, u) + absolute(bias));
    }
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const auto [factor, bias, codes] = Rule::of(*layer, u % period);
        const double slope = real_factor{factor}.value(), start = times(slope, bias);
        return {{slope, start + codes.zero_point},
                between(codes.low, codes.high),
                real_factor{factor}.error() + own_slack(absolute(start))};
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval sums) const {
        const auto [factor, bias, codes] = Rule::of(*layer, u % period);
        const auto [low, high] = integers_in(sums);
        return between(codes(factor(low + bias)), codes(factor(high + bias)));
    }
};

/// The layout of a step that reads one cell of a signal twice, or that cell of each of two.
template <std::size_t Width, bool IsJoin>
struct cell_by_cell {
    static constexpr std::size_t inputs = Width, outputs = Width;

    static constexpr std::size_t source(std::size_t u, std::size_t term) {
        return IsJoin ? term * Width + u : u;
    }
};

/// Two codes, each less its zero point and rescaled, and then added or subtracted: how an addition and a
/// squared difference start.
struct operand_sum {
    tflite::operand operands[2];
    double signs[2];
    double headroom;

    constexpr explicit operand_sum(const tflite::addition& rule)
        : operands{rule.a, rule.b},
          signs{static_cast<double>(rule.signs[0]), static_cast<double>(rule.signs[1])},
          headroom(1 << tflite::addition::headroom) {}
    constexpr explicit operand_sum(const tflite::squared_difference& rule)
        : operands{rule.a, rule.b}, signs{1, -1}, headroom(1 << tflite::squared_difference::headroom) {}

    [[nodiscard]] constexpr double slope(std::size_t k) const {
        return times(signs[k] * headroom, real_factor{operands[k].times}.value());
    }

    /// Each factor is off by 1 at most.
    [[nodiscard]] constexpr double error() const { return absolute(signs[0]) + absolute(signs[1]); }

    /// Infinite if an operand may overflow.
    [[nodiscard]] constexpr double reach() const {
        for (const tflite::operand& each : operands)
            if (!real_factor{each.times}.takes(code_span<std::int8_t> * headroom)) return infinity;
        return times(code_span<std::int8_t>, absolute(slope(0)) + absolute(slope(1))) + error() + 1;
    }
};

/// `Rule::operands` gives the `operand_sum` of a layer.
template <class Layout, class Rule>
struct operand_sum_relaxation : planar_relaxation<Layout, 2> {
    using base = planar_relaxation<Layout, 2>;
    using typename base::constraints;
    static constexpr steps unit_cost = 200, relax_cost = unit_cost * steps{Layout::outputs};
    static constexpr steps substitution_cost = 40 * Layout::outputs;

    operand_sum sum;
    double slopes[2]{sum.slope(0), sum.slope(1)};
    double norm = sum.reach();

    constexpr explicit operand_sum_relaxation(const auto& layer) : sum(Rule::operands(layer)) {}

    constexpr bool relax(std::size_t u, const auto& x, interval* z, constraints& known) const {
        bound(u, x,
              -times(slopes[0], sum.operands[0].zero_point) - times(slopes[1], sum.operands[1].zero_point),
              sum.error(), z, known);
        return true;
    }

    constexpr void relax_change(std::size_t u, change kind, const auto& /*x*/, const constraints& /*values*/,
                                const auto& dx, interval* dz, constraints& known) const {
        bound(u, dx, 0, added_by(kind, sum.error()), dz, known);
    }

private:
    constexpr void bound(std::size_t u, const auto& x, double offset, double error, interval* z,
                         constraints& known) const {
        const std::size_t first = base::source(u, 0), second = base::source(u, 1);
        const interval a = scaled(x[first], slopes[0]), b = scaled(x[second], slopes[1]);
        const double gap =
            error + times(base::longest_sum_ratio, own_slack(a.magnitude() + b.magnitude() + norm));
        z[u] = widened({a.low + b.low + offset, a.high + b.high + offset}, gap);
        known.units[u] = bounding_planes::parallel(slopes[0], first, slopes[1], second, offset, gap);
        known.units[u].is_unstable = true; // What it goes into may be.
    }
};

/// Each value times itself.
template <std::size_t Width>
struct square_factors : cell_by_cell<Width, false> {
    using scalar = std::int32_t;

    static constexpr product_term term(const square_factors& /*layer*/, std::size_t u) { return {{u, u}}; }
};

template <std::size_t Width>
struct square_relaxation : product_relaxation<square_factors<Width>, square_factors<Width>> {
    static constexpr square_factors<Width> cells{};

    constexpr explicit square_relaxation(const auto& /*layer*/)
        : square_relaxation::product_relaxation(cells) {}
};

} // namespace foregone::proving
