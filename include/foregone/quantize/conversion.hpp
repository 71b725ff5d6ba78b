#pragma once

/// The second job of quantisation: convert the layers in order, each told what the codes before it mean.

#include <foregone/model/network.hpp>
#include <foregone/quantize/affine.hpp>
#include <foregone/quantize/calibration.hpp>
#include <foregone/quantize/model.hpp>
#include <foregone/quantize/network.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/transform.hpp>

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

    /// The work on each layer that computes.
    template <std::size_t... Nth>
    static constexpr auto select(const work& all, std::index_sequence<Nth...> /*each*/) {
        return boost::hana::make_basic_tuple(&boost::hana::at_c<index_of(Nth)>(all)...);
    }
};

template <class... Layers>
int8_network<Layers...> network_from(boost::hana::basic_tuple<Layers...>);

template <float_network Model>
struct conversion {
    using scalar = typename Model::scalar;
    using computing = computing_layers<Model>;

    const Model& model;
    const observations<Model>& seen;

    struct state {
        vector<input_coding<scalar>, Model::inputs> input_codings{};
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

    /// The finished model: a transform from the work on each layer to what it made.
    [[nodiscard]] constexpr auto result(const state& now) const {
        const auto works = computing::select(now.layers, std::make_index_sequence<computing::count>{});
        const auto made = [](const auto* work) { return work->made; };
        using network = decltype(network_from(boost::hana::transform(works, made)));
        int8_model<scalar, network> quantized{now.input_codings, {}, {boost::hana::transform(works, made)}};
        const auto& last = boost::hana::at_c<Model::depth - 1>(now.layers).outputs.codings;
        for (std::size_t u = 0; u < Model::outputs; ++u)
            quantized.output_codings[u] = {static_cast<scalar>(last[u].low),
                                           static_cast<scalar>(last[u].step)};
        return with_names_of(model, quantized);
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
        auto& work = boost::hana::at_c<Index>(now.layers);
        const auto& units = boost::hana::at_c<Index>(seen.layers);
        for (; now.layer == Index && budget > 0; budget -= work.cost(now.piece++)) {
            if (now.piece == work.pieces) {
                if constexpr (computing::computes[Index]) set_means(work.outputs, units);
                now.proved = now.proved && work.proved;
                now.piece = 0;
                ++now.layer;
                break;
            }
            work.convert(now.piece, model.template layer<Index>(), units, inputs);
        }
        if constexpr (Index + 1 < Model::depth) advance_from<Index + 1>(now, work.outputs, budget);
    }
};

} // namespace foregone::detail
