#pragma once

/// For each kind of activation: which values of z its levels stand for, and what its codes then mean.

#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/conversion/sampling.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/layers.hpp>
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

/// What a unit's weights demand of its grid, and what the plan for its activation grants.
struct unit_plan {
    double finest_step = 0; ///< on a finer grid, some input would overflow
    grid levels;
};

/// The values of z that any unit of a layer took.
template <std::size_t Units>
constexpr extent extent_of(const observed<Units>& seen) {
    extent all{seen.low[0], seen.high[0]};
    for (std::size_t u = 1; u < Units; ++u)
        all = {smaller(all.low, seen.low[u]), larger(all.high, seen.high[u])};
    return all;
}

/// `type` is the integer activation, and `lay_out` fills in it, the units' grids and the outputs' codings.
/// Only the last layer has a `Code` of 16 bits. An activation without a plan has no `type`.
template <class T, class Activation, class Code>
struct activation_plan {};

/// Each unit has a grid of its own. It reaches past the range that was seen, because the next row of data may
/// do so too; that also leaves room for a ReLU unit that never quite fired.
template <class T, class Activation, class Code>
    requires std::same_as<Activation, linear> || std::same_as<Activation, relu>
struct activation_plan<T, Activation, Code> {
    using type = int8_identity<Code>;

    template <std::size_t Units>
    static constexpr void lay_out(const observed<Units>& seen, unit_plan (&units)[Units], type& /*made*/,
                                  coding<double> (&outputs)[Units]) {
        for (std::size_t u = 0; u < Units; ++u) {
            const double margin = (seen.high[u] - seen.low[u]) / 8;
            const double low = Activation::value(seen.low[u] - margin);
            const double high = Activation::value(seen.high[u] + margin);
            const double step = larger((high - low) / code_span<Code>, units[u].finest_step);
            outputs[u] = {low, step};
            units[u].levels = {outputs[u].decode(Code{0}), step};
        }
    }
};

/// The units share one table, so they share one grid. It leaves out the ends of the range where the function
/// is flat.
template <class T, elementwise_activation Activation, class Code>
    requires(!std::same_as<Activation, linear> && !std::same_as<Activation, relu>)
struct activation_plan<T, Activation, Code> {
    using type = int8_table;

    template <std::size_t Units>
    static constexpr void lay_out(const observed<Units>& seen, unit_plan (&units)[Units], type& made,
                                  coding<double> (&outputs)[Units]) {
        const extent domain = extent_of(seen);
        const extent steep = steep_part<T, Activation>(domain);
        double step = steep.width() / (type::size - 1);
        for (const unit_plan& unit : units) step = larger(step, unit.finest_step);
        const grid shared{steep.middle() + step / 2, step};

        const curve<T, Activation, type::size> sampled{domain, steep.middle(), step};
        const coding<double> codes{sampled.range.low, sampled.range.width() / code_span<std::int8_t>};
        for (std::int32_t k = 0; k < type::size; ++k) {
            const std::int32_t steps =
                codes.step > 0 ? nearest((sampled.values[k] - codes.low) / codes.step) : 0;
            made.codes[k] = static_cast<std::int8_t>(steps + lowest_code<std::int8_t>);
        }
        for (std::size_t u = 0; u < Units; ++u) {
            units[u].levels = shared;
            outputs[u] = codes;
        }
    }
};

/// Scores share the finest grid on which none of them can overflow or saturate, and whose step is a tick
/// divided by a power of two. Gives that power.
template <std::size_t Units>
constexpr std::uint8_t lay_out_scores(const observed<Units>& seen, unit_plan (&units)[Units]) {
    const extent range = extent_of(seen);
    double finest = range.width() / (1 << 29);
    for (const unit_plan& unit : units) finest = larger(finest, unit.finest_step);
    std::uint8_t bits = 1;
    double step = exponent_step / 2;
    for (; bits < 24 && step / 2 >= finest; step /= 2) ++bits;
    // Scores that are millions apart all get a coarser step, which only softens ties.
    for (unit_plan& unit : units) unit.levels = {range.middle(), larger(step, finest)};
    return bits;
}

template <class T, class Code>
struct activation_plan<T, softmax, Code> {
    using type = int8_softmax<Code>;

    template <std::size_t Units>
    static constexpr void lay_out(const observed<Units>& seen, unit_plan (&units)[Units], type& made,
                                  coding<double> (&outputs)[Units]) {
        made.input_shift = lay_out_scores(seen, units);
        for (coding<double>& output : outputs) output = {0, double{1} / code_span<Code>};
    }
};

template <class T, class Code>
struct activation_plan<T, log_softmax, Code> {
    using type = int8_log_softmax<Code>;

    template <std::size_t Units>
    static constexpr void lay_out(const observed<Units>& seen, unit_plan (&units)[Units], type& made,
                                  coding<double> (&outputs)[Units]) {
        made.input_shift = lay_out_scores(seen, units);
        const double deepest = extent_of(seen).width() + math::log(static_cast<double>(Units));
        double step = exponent_step;
        for (; made.output_shift < 24 && step * code_span<Code> < deepest; step *= 2) ++made.output_shift;
        // A step that `T` holds exactly lets the highest code decode to exactly zero.
        step = static_cast<double>(static_cast<T>(step));
        for (coding<double>& output : outputs) output = {-step * code_span<Code>, step};
    }
};

} // namespace foregone::detail
