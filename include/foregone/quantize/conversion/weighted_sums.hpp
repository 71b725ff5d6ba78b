#pragma once

/// Turning one layer whose z is a weighted sum into an `int8_layer`.
///
/// The multiplier is a small whole number, yet it adds no error: it is chosen first, and the weights are then
/// rounded to the scale that it implies.

#include <foregone/kernels/int8_weights.hpp>
#include <foregone/layers/dense.hpp>
#include <foregone/layers/scaling.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/conversion/grids.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/slicing.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone {

/// The customisation point for a layer type of your own whose z is a weighted sum of its inputs:
///
///     template <>
///     struct fg::affine_form<my_layer> {
///         /// The unit's weight for each input, then its bias.
///         static constexpr fg::vector<double, my_layer::inputs + 1> unit(const my_layer&, std::size_t u);
///     };
template <class Layer>
struct affine_form {};

template <class T, std::size_t Inputs, std::size_t Units, class Activation>
struct affine_form<dense_layer<T, Inputs, Units, Activation>> {
    static constexpr vector<double, Inputs + 1> unit(const auto& layer, std::size_t u) {
        vector<double, Inputs + 1> terms;
        const auto& rows = layer.parameters.rows;
        for (std::size_t i = 0; i <= Inputs; ++i) terms.cells[i] = static_cast<double>(rows[i].cells[u]);
        return terms;
    }
};

/// A unit that reads only the input of its own number gives just that weight and its bias.
template <class T, std::size_t Width, scaling_order Order, class Activation>
struct affine_form<scaling_layer<T, Width, Order, Activation>> {
    static constexpr vector<double, 2> unit(const auto& layer, std::size_t u) {
        const auto scale = static_cast<double>(layer.scale()[u]);
        const auto offset = static_cast<double>(layer.offset()[u]);
        return {scale, Order == scaling_order::offset_first ? FOREGONE_UNFUSED(-offset * scale) : offset};
    }
};

namespace detail {

/// What one layer tells the next about its outputs.
template <std::size_t Width>
struct coded_signal {
    coding<double> codings[Width]{};
    double means[Width]{};
    double mean_codes[Width]{};
};

template <class Layer>
using unit_of = decltype(affine_form<Layer>::unit(std::declval<const Layer&>(), 0));

template <class Layer>
concept affine_layer = std::same_as<unit_of<Layer>, vector<double, Layer::inputs + 1>> ||
                       (Layer::inputs == Layer::outputs && std::same_as<unit_of<Layer>, vector<double, 2>>);

/// The work on one layer, in pieces: measure each unit, lay out the grids, then write each unit.
template <class Layer, class Code>
struct affine_conversion {
    static constexpr std::size_t units = Layer::outputs;
    static constexpr std::size_t terms = unit_of<Layer>::extent - 1;
    static constexpr bool diagonal = terms < Layer::inputs;
    static constexpr std::size_t pieces = 2 * units + 1;

    using plan = activation_plan<typename Layer::scalar, typename Layer::activation, Code>;
    using weights = std::conditional_t<diagonal, kernels::int8::filter_weights<Layer>,
                                       kernels::int8::dense_weights<Layer::inputs, units>>;
    using type = quantized_layer<Layer, int8_layer<weights, typename plan::type>>;

    type made{};
    coded_signal<units> outputs{};
    unit_plan plans[units]{};
    double heaviest[units]{}; ///< each unit's largest change of z for one step of one input
    bool proved = true;       ///< that no unit can overflow

    [[nodiscard]] static constexpr steps cost(std::size_t piece) {
        constexpr bool table = std::is_same_v<typename plan::type, int8_table>;
        return piece == units ? (table ? slice_budget : 0) + 40 * steps{units} : 100 + 12 * steps{terms};
    }

    static constexpr std::size_t stored_weights = terms * units;
    static constexpr steps total_cost = 2 * steps{units} * cost(0) + cost(units);

    constexpr void convert(std::size_t piece, const Layer& layer, const observed<units>& seen,
                           const coded_signal<Layer::inputs>& inputs) {
        if (piece == units) return plan::lay_out(seen, plans, made.activation, outputs.codings);
        const std::size_t u = piece < units ? piece : piece - units - 1;

        const vector<double, terms + 1> unit = affine_form<Layer>::unit(layer, u);
        if (piece < units)
            measure(u, unit.cells, inputs.codings);
        else
            write(u, unit.cells, inputs);
    }

private:
    static constexpr double levels_per_step = 1 << type::shift;
    static constexpr double heaviest_code = kernels::int8::largest_weight;

    /// sum·multiplier may reach this far, and the bias so far that it outweighs any sum.
    static constexpr double sum_limit = 0x1p30 - 0x1p26;
    static constexpr double bias_limit = 0x1p30;

    /// Rounding adds at most half a step to each weight's magnitude, and at most 1 to the multiplier.
    constexpr void measure(std::size_t u, const double (&weight)[terms + 1],
                           const coding<double> (&inputs)[Layer::inputs]) {
        double most = 0;
        double total = 0;
        for (std::size_t i = 0; i < terms; ++i) {
            const double effect = math::magnitude(weight[i] * inputs[diagonal ? u : i].step);
            total += effect;
            if (effect > most) most = effect;
        }
        heaviest[u] = most;
        const double for_sum = (total + most / (2 * heaviest_code / terms)) / (sum_limit / 128 - terms);
        const double for_multiplier = most / (heaviest_code * (UINT16_MAX - 1));
        plans[u].finest_step = larger(for_sum, for_multiplier) * levels_per_step;
    }

    /// The bias makes z right at the inputs' means, so that the weights' rounding errors do not add up to a
    /// constant shift.
    constexpr void write(std::size_t u, const double (&weight)[terms + 1],
                         const coded_signal<Layer::inputs>& inputs) {
        const grid levels = plans[u].levels;
        if (levels.step == 0) return made.weights.set(u, {}); // No input moves the unit.
        const double grain = levels.step / levels_per_step;
        const double ideal = heaviest[u] / (heaviest_code * grain);
        // The nearest multiplier, unless the heaviest weight would then round to 128.
        const auto multiplier = static_cast<std::uint16_t>(
            larger(nearest(ideal), static_cast<std::int32_t>(ideal / 1.0039_double) + 1));
        const double weight_step = grain * multiplier;

        int codes[terms];
        int magnitudes = 0;
        double z = weight[terms] - levels.centre;
        double sum = 0;
        for (std::size_t i = 0; i < terms; ++i) {
            // Moved above zero, where the conversion rounds down.
            codes[i] =
                static_cast<int>(weight[i] * inputs.codings[diagonal ? u : i].step / weight_step + 128.5) -
                128;
            magnitudes += codes[i] < 0 ? -codes[i] : codes[i];
            z += FOREGONE_UNFUSED(weight[i] * inputs.means[diagonal ? u : i]);
            sum += FOREGONE_UNFUSED(codes[i] * inputs.mean_codes[diagonal ? u : i]);
        }
        const double bias = z / grain - FOREGONE_UNFUSED(sum * multiplier) + (1 << type::shift) / 2.0;
        made.weights.set(u, codes);
        made.multipliers[u] = multiplier;
        made.biases[u] = nearest(clamped(bias, -bias_limit, bias_limit));
        proved = proved && made.cannot_overflow(u, magnitudes);
    }
};

/// A scaling layer without an activation needs no arithmetic. The codes pass through, and mean something
/// else.
template <class Layer>
struct relabelling {
    static constexpr std::size_t pieces = Layer::outputs;

    coded_signal<Layer::outputs> outputs{};
    bool proved = true;

    [[nodiscard]] static constexpr steps cost(std::size_t /*piece*/) { return 40; }

    static constexpr std::size_t stored_weights = 0;
    static constexpr steps total_cost = steps{pieces} * cost(0);

    constexpr void convert(std::size_t u, const Layer& layer, const observed<Layer::outputs>& /*seen*/,
                           const coded_signal<Layer::inputs>& inputs) {
        const auto scale = static_cast<double>(layer.scale()[u]);
        const auto offset = static_cast<double>(layer.offset()[u]);
        const auto moved = [&](double x) {
            return Layer::order == scaling_order::offset_first ? FOREGONE_UNFUSED((x - offset) * scale)
                                                               : FOREGONE_UNFUSED(x * scale) + offset;
        };
        outputs.codings[u] = {moved(inputs.codings[u].low), inputs.codings[u].step * scale};
        outputs.means[u] = moved(inputs.means[u]);
        outputs.mean_codes[u] = inputs.mean_codes[u];
    }
};

template <class Layer>
inline constexpr bool only_relabels = false;
template <class T, std::size_t Width, scaling_order Order>
inline constexpr bool only_relabels<scaling_layer<T, Width, Order, linear>> = true;

} // namespace detail

} // namespace foregone
