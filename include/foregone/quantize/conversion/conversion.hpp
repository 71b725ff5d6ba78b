#pragma once

/// The last job of quantising: from what calibration saw to the int8 model.
///
/// 1. Spread the codes of each input over its range.
/// 2. Convert the layers in running order. Each reads the codings of its inputs, and adds those of its
///    outputs.
/// 3. Gather the layers that the plan keeps, with the first and the last signal's codings.

#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/conversion/coded_units.hpp>
#include <foregone/quantize/conversion/recurrent.hpp>
#include <foregone/quantize/conversion/weighted_sums.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <utility>

namespace foregone::detail {

// Only declared: the int8 graph has the layers that are kept, wired to the signals that hold their codes.

template <class Graph, std::size_t Index, class Layer, class Shape, std::size_t... From>
node<typename layer_conversion<Graph, Index>::type, Shape, int8_plan_of<Graph>.int8_signals[From]...>
    int8_node(node<Layer, Shape, From...>);

template <class Graph, std::size_t Index>
using int8_node_of = decltype(int8_node<Graph, Index>(typename Graph::template node_type<Index>{}));

template <class Graph, std::size_t... Kept>
graph<typename Graph::input_shape, int8_node_of<Graph, int8_plan_of<Graph>.kept.member(Kept)>...>
    int8_graph(std::index_sequence<Kept...>);

template <float_network Model, class = std::make_index_sequence<Model::depth>>
struct conversion;

template <float_network Model, std::size_t... Index>
struct conversion<Model, std::index_sequence<Index...>> {
    using scalar = typename Model::scalar;
    using float_graph = typename Model::graph;

    static constexpr auto& plan = int8_plan_of<float_graph>;
    static constexpr signal_codings first = codings_of<float_graph, 0>,
                                    last = codings_of<float_graph, Model::depth>;

    using network =
        int8_network<decltype(int8_graph<float_graph>(std::make_index_sequence<plan.kept.size()>{}))>;
    using result_type = foregone::named_like<int8_model<scalar, network, first.period, last.period>, Model>;

    static constexpr steps work = (layer_conversion<float_graph, Index>::total_cost + ...);
    static constexpr std::size_t stored_weights =
        (layer_conversion<float_graph, Index>::stored_weights + ...);

    const Model& model;
    const observations<Model>& seen;

    struct state {
        decltype(result_type::input_codings) input_codings{};
        coded_unit units[last.first + last.period]{};
        boost::hana::basic_tuple<layer_conversion<float_graph, Index>...> layers{};
        std::size_t layer = 0;
        std::size_t piece = 0;
        bool proved = true;
    };

    [[nodiscard]] constexpr state start() const {
        state now;
        for (std::size_t i = 0; i < first.period; ++i) {
            value_range range = plan.holds_zero[0] ? seen.inputs.range(i).with(0) : seen.inputs.range(i);
            (hold_offset<Index>(range, i), ...);
            now.input_codings.cells[i] = input_coding<scalar>::spanning(range.low, range.high);
            now.units[i] =
                coded_unit::of(now.input_codings.cells[i].meaning(), seen.inputs.mean(i, seen.rows));
        }
        return now;
    }

    [[nodiscard]] static constexpr bool done(const state& now) { return now.layer == Model::depth; }

    constexpr void advance(state& now, steps budget) const { (advance_layer<Index>(now, budget), ...); }

    /// Fills in the finished model where it lies, since it may be too large for the stack.
    constexpr void write(const state& now, result_type& quantized) const {
        quantized.input_codings = now.input_codings;
        (write_layer<Index>(now, quantized.core), ...);
        for (std::size_t u = 0; u < last.period; ++u)
            quantized.output_codings.cells[u] = {static_cast<scalar>(now.units[last.first + u].low),
                                                 static_cast<scalar>(now.units[last.first + u].step)};
        learn_names(quantized, names_of(model), classes_of(model));
    }

private:
    /// Behind scaling that is left out, the code of zero is the input's code of the offset.
    template <std::size_t Layer>
    constexpr void hold_offset([[maybe_unused]] value_range& range,
                               [[maybe_unused]] std::size_t input) const {
        using scaling = typename Model::template layer_type<Layer>;
        if constexpr (plan.roles[Layer] == int8_role::relabels && plan.holds_zero[Layer + 1] &&
                      has_form<scaling, forms::scaling>)
            for (std::size_t u = input; u < scaling::filters; u += first.period)
                range = range.with(static_cast<double>(model.template layer<Layer>().offset(u)));
    }

    template <std::size_t Layer>
    constexpr void advance_layer(state& now, steps& budget) const {
        auto& part = boost::hana::at_c<Layer>(now.layers);
        while (now.layer == Layer && budget > 0) {
            part.convert(now.piece, model.template layer<Layer>(), boost::hana::at_c<Layer>(seen.layers),
                         seen.rows, now.units);
            budget -= part.cost(now.piece);
            if (++now.piece == part.pieces) {
                now.proved = now.proved && part.proved;
                now.piece = 0;
                ++now.layer;
            }
        }
    }

    template <std::size_t Layer>
    static constexpr void write_layer(const state& now, network& core) {
        if constexpr (plan.roles[Layer] <= int8_role::recurs)
            core.template layer<plan.kept.size(Layer)>() = boost::hana::at_c<Layer>(now.layers).made;
    }
};

} // namespace foregone::detail
