#pragma once

/// For each kind of activation: which values of z its levels stand for, and what its codes then mean.

#include <foregone/kernels/float_format.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/quantize/conversion/sampling.hpp>
#include <foregone/quantize/int8/activations.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/softmax.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone::detail {

/// One unit's levels: level L stands for z = centre + L·step.
struct grid {
    double centre = 0;
    double step = 0;
};

/// What the weights demand of a grid, and what the plan for the activation grants. Units that share a coding
/// share this.
struct unit_plan {
    double finest_step = 0; ///< on a finer grid, some input would overflow
    grid levels;
    coding<double> codes;
    bool holds_zero = false; ///< a reader needs a code for it
};

/// The values of z that any unit of a layer took.
template <std::size_t Width, std::size_t Units>
constexpr value_range range_of_all(const signal_statistics<Width, Units>& seen) {
    value_range all{seen.low[0], seen.high[0]};
    for (std::size_t u = 1; u < Units; ++u)
        all = {smaller(all.low, seen.low[u]), larger(all.high, seen.high[u])};
    return all;
}

/// `type` is the integer activation, and `lay_out` fills in it, and the units' grids and codings.
/// Only the last layer has a `Code` of 16 bits. An activation without a plan has no `type`.
template <class Layer, class Code, class Activation = typename Layer::activation>
struct activation_plan {};

/// Each unit has a grid of its own. It reaches an eighth past the range that was seen, because the next row
/// of data may do so too; that also leaves room for a ReLU unit that never quite fired.
template <class Layer, class Code, class Activation>
    requires std::same_as<Activation, linear> || std::same_as<Activation, relu>
struct activation_plan<Layer, Code, Activation> {
    using type = int8_identity<Code>;

    template <std::size_t Units>
    static constexpr void lay_out(const auto& seen, unit_plan (&units)[Units], type& /*made*/) {
        for (std::size_t u = 0; u < Units; ++u) {
            const double margin = (seen.high[u] - seen.low[u]) / 8;
            value_range range{Activation::value(seen.low[u] - margin),
                              Activation::value(seen.high[u] + margin)};
            if (units[u].holds_zero) range = range.with(0);
            const double step = larger(range.width() / code_span<Code>, units[u].finest_step);
            units[u].codes = {range.low, step};
            units[u].levels = {units[u].codes.decode(Code{0}), step};
        }
    }
};

/// The units share one table, so they share one grid. It leaves out the ends of the range where the function
/// is flat.
template <class Layer, class Code, elementwise_activation Activation>
    requires(!std::same_as<Activation, linear> && !std::same_as<Activation, relu>)
struct activation_plan<Layer, Code, Activation> {
    using type = int8_table;

    template <std::size_t Units>
    static constexpr void lay_out(const auto& seen, unit_plan (&units)[Units], type& made) {
        const value_range domain = range_of_all(seen);
        const value_range steep = steep_part<typename Layer::scalar, Activation>(domain);
        double step = steep.width() / (type::size - 1);
        for (const unit_plan& unit : units) step = larger(step, unit.finest_step);
        const grid shared{steep.middle() + step / 2, step};

        const sampled_function<typename Layer::scalar, Activation, type::size> sampled{domain, steep.middle(),
                                                                                       step};
        const value_range range = units[0].holds_zero ? sampled.range.with(0) : sampled.range;
        const coding<double> codes{range.low, range.width() / code_span<std::int8_t>};
        for (std::int32_t k = 0; k < type::size; ++k) {
            const std::int32_t steps =
                codes.step > 0 ? nearest((sampled.values[k] - codes.low) / codes.step) : 0;
            made.codes[k] = static_cast<std::int8_t>(steps + lowest_code<std::int8_t>);
        }
        for (std::size_t u = 0; u < Units; ++u) {
            units[u].levels = shared;
            units[u].codes = codes;
        }
    }
};

/// Shifts stop at the precision of a float.
inline constexpr int longest_shift = kernels::float_format<float>::point + 1;

/// Scores share the finest grid on which none of them can overflow or saturate, and whose step is the
/// `exponent_step` divided by a power of two. Gives that power. Their range takes at most 29 bits, which
/// leaves the sums room on both sides.
template <std::size_t Units>
constexpr std::uint8_t lay_out_scores(const auto& seen, unit_plan (&units)[Units]) {
    const value_range range = range_of_all(seen);
    double finest = range.width() / (1 << 29);
    for (const unit_plan& unit : units) finest = larger(finest, unit.finest_step);
    std::uint8_t bits = 1;
    double step = exponent_step / 2;
    for (; bits < longest_shift && step / 2 >= finest; step /= 2) ++bits;
    // Scores that are millions apart all get a coarser step, which only softens ties.
    for (unit_plan& unit : units) unit.levels = {range.middle(), larger(step, finest)};
    return bits;
}

template <class Layer, class Code>
struct activation_plan<Layer, Code, softmax> {
    using type = int8_softmax<Code>;

    template <std::size_t Units>
    static constexpr void lay_out(const auto& seen, unit_plan (&units)[Units], type& made) {
        made.input_shift = lay_out_scores(seen, units);
        for (unit_plan& unit : units) unit.codes = {0, double{1} / code_span<Code>};
    }
};

template <class Layer, class Code>
struct activation_plan<Layer, Code, log_softmax> {
    using type = int8_log_softmax<Code>;

    template <std::size_t Units>
    static constexpr void lay_out(const auto& seen, unit_plan (&units)[Units], type& made) {
        made.input_shift = lay_out_scores(seen, units);
        const double deepest = range_of_all(seen).width() + math::log(static_cast<double>(Layer::outputs));
        double step = exponent_step;
        for (; made.output_shift < longest_shift && step * code_span<Code> < deepest; step *= 2)
            ++made.output_shift;
        // A step that the scalar holds exactly lets the highest code decode to exactly zero.
        step = static_cast<double>(static_cast<typename Layer::scalar>(step));
        for (unit_plan& unit : units) unit.codes = {-step * code_span<Code>, step};
    }
};

template <class Layer, class Code, class Activation, std::size_t Channels>
    requires requires { typename activation_plan<Layer, Code, Activation>::type; }
struct activation_plan<Layer, Code, at_each_position<Activation, Channels>>
    : activation_plan<Layer, Code, Activation> {
    using type = int8_at_each_position<typename activation_plan<Layer, Code, Activation>::type, Channels>;
};

} // namespace foregone::detail
