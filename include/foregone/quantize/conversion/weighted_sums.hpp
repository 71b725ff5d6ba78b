#pragma once

/// Turning a layer whose z is a weighted sum into an `int8_layer`.
///
/// 1. Measure each filter: how fine may the grid of its levels be, if no input is to overflow 32 bits?
/// 2. Lay out the grids, as the activation needs them. That gives the outputs their codings.
/// 3. Write each filter. Its multiplier is a small whole number, yet adds no error: it is chosen first, and
///    the weights are rounded to the scale that it implies. Its bias makes z right at the inputs' means, so
///    that the weights' rounding errors do not add up to a constant shift.
/// 4. Prove from the final numbers that the filter cannot overflow.

#include <foregone/kernels/int8/weights.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/quantize/conversion/coded_units.hpp>
#include <foregone/quantize/conversion/grids.hpp>
#include <foregone/quantize/conversion/terms.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/planning/filters.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::detail {

template <class Graph, std::size_t Index>
struct layer_conversion<Graph, Index, int8_role::sums> {
    using layer_type = typename Graph::template layer_type<Index>;
    using filters = filters_of<layer_type>;
    using weights = int8_weights_for<layer_type>;

    /// The outputs of the last integer layer feed no other, so they keep 16 bits.
    static constexpr bool is_last =
        int8_plan_of<Graph>.int8_signals[Index + 1] == int8_plan_of<Graph>.kept.size();
    using plan = activation_plan<layer_type, std::conditional_t<is_last, std::int16_t, std::int8_t>>;
    using type = quantized_layer<layer_type, int8_layer<weights, typename plan::type>>;

    static constexpr std::size_t terms = filters::terms, count = filters::count;
    static constexpr signal_codings to = codings_of<Graph, Index + 1>;

    /// Whether the terms simply read one coding after another, which spares the evaluator a call for each
    /// weight.
    static constexpr signal_codings a = codings_of<Graph, Graph::wires.layers[Index].from[0]>;
    static constexpr bool direct = filters::fully_connected && a.period == terms;
    static constexpr std::size_t first = direct ? a.first : 0;

    static constexpr std::size_t pieces = 2 * count + 1, stored_weights = terms * count;
    static constexpr steps filter_cost = 100 + (direct ? 12 : 45) * steps{terms};
    static constexpr steps grids_cost =
        (std::is_same_v<typename plan::type, int8_table> ? slice_budget : 0) + 40 * steps{to.period};
    static constexpr steps total_cost = 2 * steps{count} * filter_cost + grids_cost;

    type made{};
    unit_plan plans[to.period]{};
    double heaviest[count]{}; ///< each filter's largest change of z for one step of one input
    bool proved = true;

    [[nodiscard]] static constexpr steps cost(std::size_t piece) {
        return piece == count ? grids_cost : filter_cost;
    }

    constexpr void convert(std::size_t piece, const layer_type& layer, const auto& seen, std::size_t rows,
                           auto& units) {
        if (piece < count) {
            with_terms(piece, layer, units,
                       [&](const auto& weight, const auto& read) { measure(piece, weight, read); });
        } else if (piece == count) {
            for (unit_plan& each : plans) each.holds_zero = int8_plan_of<Graph>.holds_zero[Index + 1];
            if constexpr (padded_layer<layer_type>)
                for (std::size_t c = 0; c < sizeof made.weights.pad_codes; ++c)
                    made.weights.pad_codes[c] = units[a.of(c)].zero_code();
            plan::lay_out(seen, plans, made.activation);
            for (std::size_t u = 0; u < to.period; ++u)
                units[to.first + u] = coded_unit::of(plans[u].codes, seen.mean(u, rows));
        } else {
            const std::size_t f = piece - count - 1;
            with_terms(f, layer, units,
                       [&](const auto& weight, const auto& read) { write(f, weight, read); });
        }
    }

private:
    static constexpr wire reads = Graph::wires.layers[Index];
    static constexpr signal_codings b = codings_of<Graph, reads.from[reads.arity - 1]>;

    static constexpr int code_reach = -lowest_code<std::int8_t>;
    static constexpr double heaviest_code = kernels::int8::largest_weight;
    static constexpr double levels_per_step = 1 << type::shift;

    /// Half of 32 bits' range is for the bias. The other is for sum·multiplier, less the widest calibrated
    /// range, so that the largest bias outweighs any sum.
    static constexpr double bias_limit = 0x1p30, sum_limit = bias_limit - 0x1p26;

    /// A multiplier that is too small by 127.5/127 would round the heaviest weight to 128. The ratio is cut
    /// to four places, to be safe from rounding.
    static constexpr double most_shortfall =
        static_cast<int>(10'000 * (heaviest_code + 0.5) / heaviest_code) / double{10'000};

    /// Where the coding that a term reads is. The plan has made that the same for all outputs of the filter,
    /// so the first one stands for them. Padding has the codings of the signal that it pads.
    static constexpr std::size_t coding_of(std::size_t filter, std::size_t term) {
        const std::size_t input =
            filters::fully_connected ? term : kernels::int8::source_of<layer_type>(filter, term);
        return input < layer_type::inputs ? a.of(input) : b.of(input - layer_type::inputs);
    }

    /// Calls `work` with a filter's weights, and a list in which term k means what coding `first + k` does.
    /// For a `direct` layer that is the list of all codings.
    constexpr void with_terms(std::size_t f, const layer_type& layer, const auto& units, const auto& work) {
        if constexpr (direct) {
            work(filters::read(layer, f).cells, units);
        } else {
            const auto input = [&](std::size_t k) -> const coded_unit& { return units[coding_of(f, k)]; };
            coded_unit meanings[terms];
            for (std::size_t k = 0; k < terms; ++k)
                if constexpr (has_form<type, forms::weighted_sums>)
                    meanings[k] = input(k);
                else
                    meanings[k] = term_meaning(made.weights, layer, f, k, input);
            work(filters::read(layer, f).cells, meanings);
        }
    }

    /// Step 1. Rounding adds at most half a step to each weight's magnitude, and at most 1 to the multiplier.
    constexpr void measure(std::size_t f, const double (&weight)[terms + 1], const auto& units) {
        double most = 0;
        double total = 0;
        for (std::size_t k = 0; k < terms; ++k) {
            const double effect = math::magnitude(weight[k] * units[first + k].step);
            total += effect;
            if (effect > most) most = effect;
        }
        heaviest[f] = most;
        const double for_sum =
            (total + most / (2 * heaviest_code / terms)) / (sum_limit / type::reach - terms);
        const double for_multiplier = most / (heaviest_code * (UINT16_MAX - 1));
        double& finest = plans[f % to.period].finest_step;
        finest = larger(finest, larger(for_sum, for_multiplier) * levels_per_step);
    }

    /// Steps 3 and 4.
    constexpr void write(std::size_t f, const double (&weight)[terms + 1], const auto& units) {
        const grid levels = plans[f % to.period].levels;
        if (levels.step == 0) return made.weights.set(f, {});     // No input moves the filter.
        const double scaled_step = levels.step / levels_per_step; // of z, before the shift
        const double ideal = heaviest[f] / (heaviest_code * scaled_step);
        const auto multiplier = static_cast<std::uint16_t>(
            larger(nearest(ideal), static_cast<std::int32_t>(ideal / most_shortfall) + 1));
        const double weight_step = scaled_step * multiplier;

        int codes[terms];
        int magnitudes = 0;
        double z = weight[terms] - levels.centre;
        double sum = 0;
        for (std::size_t k = 0; k < terms; ++k) {
            const std::size_t i = first + k;
            // Moved above zero, where the conversion rounds down.
            codes[k] =
                static_cast<int>(weight[k] * units[i].step / weight_step + (code_reach + 0.5)) - code_reach;
            magnitudes += codes[k] < 0 ? -codes[k] : codes[k];
            z += FOREGONE_UNFUSED(weight[k] * units[i].mean);
            sum += FOREGONE_UNFUSED(codes[k] * units[i].mean_code);
        }
        const double bias = z / scaled_step - FOREGONE_UNFUSED(sum * multiplier) + levels_per_step / 2;
        made.weights.set(f, codes);
        made.multipliers[f] = multiplier;
        made.biases[f] = nearest(clamped(bias, -bias_limit, bias_limit));
        proved = proved && made.cannot_overflow(f, magnitudes);
    }
};

} // namespace foregone::detail
