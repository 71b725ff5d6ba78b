#pragma once

/// The int8 model against the float one: its error and its size.

#include <foregone/conformance/round_trip.hpp>
#include <foregone/conformance/status.hpp>
#include <foregone/quantize/error.hpp>
#include <foregone/quantize/planning/filters.hpp>
#include <foregone/quantize/quantize.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// What int8 may take beyond the float parameters. A layer that has none still needs a bias, a multiplier and
/// up to two weights for each filter, and some forms as many limits or codes of zero. Any layer may need
/// alignment, the codes of its padding, and a table for a curved activation.
template <class Layer>
constexpr std::size_t int8_overhead() {
    using activation = typename Layer::activation;
    constexpr std::size_t per_filter = 4 + 2 + 2 + (weighted_sum_layer<Layer> ? 0 : 8);
    std::size_t padding = 16;
    if constexpr (padded_layer<Layer>) padding += Layer::input_shape::channels;
    constexpr bool has_table = elementwise_activation<activation> && !std::is_same_v<activation, linear> &&
                               !std::is_same_v<activation, relu>;
    const std::size_t filters =
        has_parameters<Layer> ? parameters_of<Layer>::column_count : filters_of<Layer>::count;
    return per_filter * filters + padding + (has_table ? sizeof(int8_table) : 0);
}

template <class Input, class... Nodes>
constexpr std::size_t int8_overhead(graph<Input, Nodes...> /*layers*/) {
    return (int8_overhead<typename Nodes::layer>() + ...);
}

template <float_network Model, class Quantized>
conformance_status check_int8(const Model& model, const Quantized& quantized, const auto& data) {
    if constexpr (quantized_model<Quantized>) { // Otherwise `quantize` has reported why.
        constexpr double share_allowed = 1 / double{20};
        const double share = quantization_error(model, quantized, data).share_of_range;
        if (!(share <= share_allowed)) return {conformance_problem::int8_error, share, share_allowed};

        constexpr std::size_t bytes = Quantized::network::weight_bytes;
        constexpr std::size_t bytes_allowed = Model::weight_bytes + int8_overhead(typename Model::graph{});
        if (bytes > bytes_allowed) return {conformance_problem::int8_size, bytes, bytes_allowed};
        return check_round_trip(quantized);
    }
    return {};
}

} // namespace foregone::detail
