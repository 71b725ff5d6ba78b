#pragma once

/// The layers of an int8 model, as docs/int8-arithmetic.md defines them. Their sums and maxima take the
/// relaxations of float layers. This adds what follows a sum: from sums to levels, and from levels
/// to codes.

#include <foregone/prove/int8/saturating_line.hpp>
#include <foregone/prove/int8/table.hpp>
#include <foregone/prove/int8/terms.hpp>
#include <foregone/prove/propagate/lowering.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/int8/softmax.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::proving {

template <class Activation, std::size_t Channels, std::size_t Width>
struct grouping<int8_at_each_position<Activation, Channels>, Width> : grouping<Activation, Channels> {};

template <class Layer>
using int8_grouping = grouping<decltype(Layer::activation), Layer::outputs>;

/// From sums to levels, or before a softmax to scores.
template <class Layer>
struct requantisation {
    static constexpr std::size_t width = Layer::outputs, period = Layer::filters;
    const Layer* layer;

    /// A score's distance from the top is rounded to half a step of the exponent. The table of powers is
    /// rounded to 2⁻¹⁵ of an entry, for which this allows four times as much.
    static constexpr double score_error = detail::exponent_step / 2 + 0x1p-13;

    [[nodiscard]] constexpr bool cannot_overflow(std::size_t filter) const {
        std::int64_t magnitudes = 0;
        for (std::size_t k = 0; k < Layer::terms; ++k) {
            const int weight = layer->weight(k, filter);
            magnitudes += weight < 0 ? -weight : weight;
        }
        return layer->cannot_overflow(filter, magnitudes);
    }
    [[nodiscard]] constexpr double unit() const {
        if constexpr (Layer::joint)
            return detail::exponent_step /
                   static_cast<double>(std::int64_t{1} << layer->activation.input_shift);
        else
            return double{1} / (1 << Layer::shift);
    }
    /// The shift rounds down, which is to the nearest after taking a half off.
    [[nodiscard]] constexpr saturating_line line_of(std::size_t u) const {
        const line exact{times(layer->multipliers[u % period], unit()),
                         times(layer->biases[u % period], unit())};
        if constexpr (Layer::joint) {
            return {exact, anything, score_error};
        } else {
            constexpr double half = 1 << (decltype(layer->activation)::level_bits - 1);
            return {{exact.slope, exact.offset - 0.5}, {-half, half - 1}, 0.5};
        }
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval sums) const {
        const auto [low, high] = integers_in(sums);
        const interval levels = between(layer->level(u % period, low), layer->level(u % period, high));
        return Layer::joint
                   ? widened(scaled(levels, unit()), score_error + own_slack(levels.magnitude() * unit()))
                   : levels;
    }
};

/// From the real softmax or log-softmax of the scores to codes. Each power is cut to a whole number, which
/// takes less than 1 from a sum of at least 2¹⁵. Softmax then loses 2¹⁵ of the 2²⁴ or 2¹⁶ parts of a code to
/// its reciprocal, and half a code to rounding. The logarithm is within a step of the exponent, and is
/// rounded to half a code.
template <class Layer>
struct probability_encoding {
    using code = typename Layer::code;
    static constexpr std::size_t width = Layer::outputs, period = 1;
    static constexpr double cut_off = double{int8_grouping<Layer>::channels + 1} * 0x1p-15;
    const Layer* layer;

    static constexpr bool cannot_overflow(std::size_t /*unit*/) { return true; }

    [[nodiscard]] constexpr saturating_line line_of(std::size_t /*unit*/) const {
        if constexpr (requires { layer->activation.output_shift; }) {
            const double steps_in_code = 1U << layer->activation.output_shift;
            return {{1 / (detail::exponent_step * steps_in_code), all_codes<code>.high},
                    all_codes<code>,
                    0.5 + (1 + cut_off / detail::exponent_step) / steps_in_code};
        } else {
            constexpr double reciprocal = sizeof(code) == 1 ? 0x1p-9 : 0.5;
            return {{code_span<code>, all_codes<code>.low},
                    all_codes<code>,
                    0.5 + reciprocal + cut_off * code_span<code>};
        }
    }
    [[nodiscard]] constexpr interval results(std::size_t u, interval p) const {
        return line_of(u).whole_range(p);
    }
};

/// The `Table` of an activation.
template <class Layer>
struct activation_table {
    static constexpr std::size_t width = Layer::outputs, period = 1, entry_cost = 0;
    static constexpr int half = int8_table::size / 2;
    const Layer* layer;

    [[nodiscard]] constexpr const std::int8_t* entries(std::size_t /*unit*/) const {
        return layer->activation.codes + half;
    }
};

/// Another int8 layer may have the same `form`, and round differently.
template <class Layer>
inline constexpr bool made_by_quantize = false;
template <class Layer, class Arithmetic>
inline constexpr bool made_by_quantize<quantized_layer<Layer, Arithmetic>> = true;

struct int8_arithmetic {
    /// Codes pass through a maximum.
    template <class Layer>
    static constexpr auto activation_relaxations() {
        return std::conditional_t<made_by_quantize<Layer>, relaxations<>, unknown_part<Layer>>{};
    }

    template <class Layer>
        requires(made_by_quantize<Layer> && !maximum_layer<Layer>)
    static constexpr auto activation_relaxations() {
        using applied = typename int8_grouping<Layer>::applied;
        using levels = saturating_line_relaxation<requantisation<Layer>>;
        using logarithms =
            across<log_softmax_relaxation<double, int8_grouping<Layer>::channels>, Layer::outputs>;
        using codes = saturating_line_relaxation<probability_encoding<Layer>>;
        if constexpr (std::is_same_v<applied, int8_identity<typename Layer::code>>)
            return relaxations<levels>{};
        else if constexpr (std::is_same_v<applied, int8_table>)
            return relaxations<levels, table_relaxation<activation_table<Layer>>>{};
        else if constexpr (std::is_same_v<applied, int8_softmax<typename Layer::code>>)
            return relaxations<levels, logarithms, exponential_relaxation<double, Layer::outputs>, codes>{};
        else if constexpr (std::is_same_v<applied, int8_log_softmax<typename Layer::code>>)
            return relaxations<levels, logarithms, codes>{};
        else
            return unknown_part<applied>{};
    }
};

} // namespace foregone::proving
