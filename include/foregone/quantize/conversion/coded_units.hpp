#pragma once

/// What each layer tells its readers about its outputs, and the two kinds of layer that do nothing else.
///
/// The work on a layer comes in `pieces`, between which a slice may end.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/layers.hpp>
#include <foregone/quantize/planning/plan.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::detail {

/// One coding, and the mean of the units that have it. All signals' are in one list.
struct coded_unit {
    double low = 0, step = 0;
    double mean = 0, mean_code = 0;

    static constexpr coded_unit of(coding<double> codes, double mean) {
        return {codes.low, codes.step, mean,
                codes.step == 0 ? 0 : (mean - codes.low) / codes.step + lowest_code<std::int8_t>};
    }

    /// The code of a value, not rounded, but held within the codes that there are.
    [[nodiscard]] constexpr double code_of(double value) const {
        const double high = low + FOREGONE_UNFUSED(step * code_span<std::int8_t>);
        const double inside = clamped(value, smaller(low, high), larger(low, high));
        return (step == 0 ? 0 : clamped<double>((inside - low) / step, 0, code_span<std::int8_t>)) +
               lowest_code<std::int8_t>;
    }

    [[nodiscard]] constexpr std::int8_t zero_code() const {
        return static_cast<std::int8_t>(nearest(code_of(0)));
    }
};

/// Where a signal's codings are in that list.
struct signal_codings {
    std::size_t first, period;

    [[nodiscard]] constexpr std::size_t of(std::size_t unit) const { return first + unit % period; }
};

template <class Graph, std::size_t Signal>
inline constexpr signal_codings codings_of{int8_plan_of<Graph>.first_coding(Signal),
                                           int8_plan_of<Graph>.periods[Signal]};

/// The work on layer `Index`, in the role that the plan gives it.
template <class Graph, std::size_t Index, int8_role = int8_plan_of<Graph>.roles[Index]>
struct layer_conversion;

/// A layer whose outputs have the codes of its inputs takes one piece for each coding.
template <class Graph, std::size_t Index>
struct passing_codes {
    using layer_type = typename Graph::template layer_type<Index>;
    static constexpr signal_codings from = codings_of<Graph, Graph::wires.layers[Index].from[0]>;
    static constexpr signal_codings to = codings_of<Graph, Index + 1>;

    static constexpr std::size_t pieces = to.period, stored_weights = 0;
    static constexpr steps piece_cost = 40, total_cost = steps{pieces} * piece_cost;
    static constexpr bool proved = true;

    [[nodiscard]] static constexpr steps cost(std::size_t /*piece*/) { return piece_cost; }
};

template <class Graph, std::size_t Index>
struct layer_conversion<Graph, Index, int8_role::maximum> : passing_codes<Graph, Index> {
    using base = passing_codes<Graph, Index>;
    using type = quantized_layer<typename base::layer_type, int8_maximum<typename base::layer_type>>;

    static constexpr void convert(std::size_t u, const auto& /*layer*/, const auto& seen, std::size_t rows,
                                  auto& units) {
        const coded_unit& x = units[base::from.of(u)];
        units[base::to.of(u)] = coded_unit::of({x.low, x.step}, seen.mean(u, rows));
    }
};

template <class Graph, std::size_t Index>
struct layer_conversion<Graph, Index, int8_role::relabels> : passing_codes<Graph, Index> {
    using base = passing_codes<Graph, Index>;

    static constexpr void convert(std::size_t u, [[maybe_unused]] const auto& layer, const auto& /*seen*/,
                                  std::size_t /*rows*/, auto& units) {
        coded_unit x = units[base::from.of(u)];
        if constexpr (has_form<typename base::layer_type, forms::scaling>) {
            const auto scale = static_cast<double>(layer.scale(u)),
                       offset = static_cast<double>(layer.offset(u));
            const auto moved = [&](double value) {
                return base::layer_type::offset_first ? FOREGONE_UNFUSED((value - offset) * scale)
                                                      : FOREGONE_UNFUSED(value * scale) + offset;
            };
            x = {moved(x.low), x.step * scale, moved(x.mean), x.mean_code};
        }
        units[base::to.of(u)] = x;
    }
};

} // namespace foregone::detail
