#pragma once

/// The last job of quantisation: convert the layers in order, each told what the codes before it mean.

#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration/calibration.hpp>
#include <foregone/quantize/conversion/weighted_sums.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/int8/network.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::detail {

/// Which layers of a float model become integer layers.
template <float_network Model, class = std::make_index_sequence<Model::depth>>
struct computing_layers;

template <float_network Model, std::size_t... L>
struct computing_layers<Model, std::index_sequence<L...>> {
    /// If all layers only relabel, the last one computes anyway, since a network needs one.
    static constexpr bool computes[sizeof...(L)] = {
        (!only_relabels<typename Model::template layer_type<L>> ||
         (L + 1 == Model::depth && (only_relabels<typename Model::template layer_type<L>> && ...)))...};
    static constexpr std::size_t count = (std::size_t{computes[L]} + ...);

    static constexpr std::size_t index_of(std::size_t nth) {
        std::size_t index = 0;
        while (!computes[index] || nth-- > 0) ++index;
        return index;
    }

    /// The outputs of the last one feed no other layer, so they keep 16 bits.
    template <std::size_t Index, class Layer = typename Model::template layer_type<Index>>
    static auto work_on() {
        using code = std::conditional_t<Index == index_of(count - 1), std::int16_t, std::int8_t>;
        if constexpr (computes[Index])
            return std::type_identity<affine_conversion<Layer, code>>{};
        else
            return std::type_identity<relabelling<Layer>>{};
    }

    using work = boost::hana::basic_tuple<typename decltype(work_on<L>())::type...>;

    static constexpr std::size_t stored_weights = (decltype(work_on<L>())::type::stored_weights + ...);
    static constexpr steps total_cost = (decltype(work_on<L>())::type::total_cost + ...);

    /// Only declared: the network of what the work on each layer that computes makes.
    template <std::size_t... Nth>
    static int8_network<graph<typename Model::graph::input_shape,
                              node<typename decltype(work_on<index_of(Nth)>())::type::type,
                                   typename Model::graph::template signal_shape<index_of(Nth) + 1>, Nth>...>>
        network_from(std::index_sequence<Nth...>);
};

template <float_network Model>
struct conversion {
    using scalar = typename Model::scalar;
    using computing = computing_layers<Model>;

    using network = decltype(computing::network_from(std::make_index_sequence<computing::count>{}));
    using result_type = foregone::named_like<int8_model<scalar, network>, Model>;

    static constexpr steps work = computing::total_cost;

    const Model& model;
    const observations<Model>& seen;

    struct state {
        row_codings<input_coding<scalar>, Model::inputs> input_codings{};
        coded_signal<Model::inputs> inputs{};
        typename computing::work layers{};
        std::size_t layer = 0;
        std::size_t piece = 0;
        bool proved = true;
    };

    [[nodiscard]] constexpr state start() const {
        state now;
        for (std::size_t i = 0; i < Model::inputs; ++i) {
            now.input_codings[i] = input_coding<scalar>::spanning(seen.inputs.low[i], seen.inputs.high[i]);
            now.inputs.codings[i] = now.input_codings[i].meaning();
        }
        set_means(now.inputs, seen.inputs);
        return now;
    }

    [[nodiscard]] static constexpr bool done(const state& now) { return now.layer == Model::depth; }

    constexpr void advance(state& now, steps budget) const { advance_from<0>(now, now.inputs, budget); }

    /// Fills in the finished model where it lies, since it may be too large for the stack.
    constexpr void write(const state& now, result_type& quantized) const {
        quantized.input_codings = now.input_codings;
        [&]<std::size_t... Nth>(std::index_sequence<Nth...>) {
            using boost::hana::at_c;
            ((at_c<Nth>(quantized.core.layers) = at_c<computing::index_of(Nth)>(now.layers).made), ...);
        }(std::make_index_sequence<computing::count>{});
        const auto& last = boost::hana::at_c<Model::depth - 1>(now.layers).outputs.codings;
        for (std::size_t u = 0; u < Model::outputs; ++u)
            quantized.output_codings[u] = {static_cast<scalar>(last[u].low),
                                           static_cast<scalar>(last[u].step)};
        learn_names(quantized, names_of(model), classes_of(model));
    }

private:
    template <std::size_t Width>
    constexpr void set_means(coded_signal<Width>& signal, const observed<Width>& units) const {
        for (std::size_t u = 0; u < Width; ++u) {
            const auto [low, step] = signal.codings[u];
            signal.means[u] = units.total[u] / static_cast<double>(seen.rows);
            signal.mean_codes[u] = step == 0 ? 0 : (signal.means[u] - low) / step + lowest_code<std::int8_t>;
        }
    }

    template <std::size_t Index>
    constexpr void advance_from(state& now, const auto& inputs, steps budget) const {
        auto& part = boost::hana::at_c<Index>(now.layers);
        const auto& units = boost::hana::at_c<Index>(seen.layers);
        for (; now.layer == Index && budget > 0; budget -= part.cost(now.piece++)) {
            if (now.piece == part.pieces) {
                if constexpr (computing::computes[Index]) set_means(part.outputs, units);
                now.proved = now.proved && part.proved;
                now.piece = 0;
                ++now.layer;
                break;
            }
            part.convert(now.piece, model.template layer<Index>(), units, inputs);
        }
        if constexpr (Index + 1 < Model::depth) advance_from<Index + 1>(now, part.outputs, budget);
    }
};

} // namespace foregone::detail
