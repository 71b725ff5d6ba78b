#pragma once

/// Importing by an ordinary function, into an int8 model whose type is known.

#include <foregone/io/import/int8/parameters.hpp>
#include <foregone/io/import/int8/pruning.hpp>
#include <foregone/io/import/int8/types.hpp>
#include <foregone/io/import/matching.hpp>
#include <foregone/kernels/local.hpp>

#include <cstddef>
#include <utility>

namespace foregone::importer {

template <class Model>
concept imported_int8 =
    quantized_model<Model> && requires { typename Model::network::template layer_type<0>::operation; };

/// Reads the layers in their order, and prunes the file's as the model's were.
template <class Byte>
struct int8_filler {
    const file_pair<Byte>& files;
    const layer_list& whole;
    bool rounds_freely;
    layer_list list = whole;
    channel_list<width_limit> channel_lists[2]{}; ///< of the last two layers that mix channels
    int latest = 0;

    template <std::size_t Index, class Layer, class Shape, std::size_t... From>
    constexpr plan_fault read(node<Layer, Shape, From...>, Layer& layer) {
        const int last = planned_index(list, Index),
                  first = last - (list.layers[last].takes_in_previous ? 1 : 0);
        const planned_layer& own = list.layers[first];
        const kept_channels inputs = kept_of(own.from[0]);
        const bool suits = !own.has_weights() || prune(first, int{Shape::channels}, Layer::kind);

        const std::size_t from[] = {From...};
        if (Layer::overwrites_second_input != (first < last) || from[0] != int8_signal(list, own.from[0]) ||
            from[sizeof...(From) - 1] !=
                int8_signal(list, first < last ? addend_of(list, last) : own.from[1]) ||
            !computes<typename Layer::float_layer::original>(list, own))
            return {own.where, plan_problem::different_network};
        if (!suits) return {own.where, plan_problem::other_weights};

        int8_reader<Byte> reader{files, list, own, rounds_freely, inputs, kept_of(first + 1)};
        if constexpr (Layer::overwrites_second_input) {
            reader.read(layer.sums);
            int8_reader<Byte>{files, list, list.layers[last], false}.read(layer.add,
                                                                          list.layers[last].from[0] != last);
        } else {
            reader.read(static_cast<typename Layer::operation&>(layer));
        }
        return reader.found;
    }

    [[nodiscard]] constexpr kept_channels kept_of(int signal) const {
        return maker_of(whole, signal) >= 0 ? channel_lists[latest].view() : kept_channels{};
    }

    /// False if the file's weights need more channels than these, or a more general rescaling.
    constexpr bool prune(int index, int channels, tflite::rescaling kind) {
        const survey<Byte, width_limit> look{files, whole, index, rounds_freely};
        auto storage = kernels::make_local([&] { return run_whole(look); });
        const typename decltype(look)::state& seen = storage;
        if (look.summing > 0) {
            (channel_lists[latest ^= 1] = seen.channels).keep(channels);
            if (channels < seen.channels.count) narrow(list, index, look.summing, channels);
        }
        return look.rescaling_of(seen) >= kind && (look.summing == 0 || seen.channels.living <= channels);
    }
};

/// It fills a copy, so that a bad weight in the last layer does not leave the first overwritten.
template <imported_int8 Model, class Byte>
constexpr plan_fault fill_parameters(Model& model, const plan& wanted, const layer_list& list,
                                     const file_pair<Byte>& files) {
    using network = typename Model::network;
    if (!wanted.in_int8 || int8_signal(list, list.depth) != network::depth ||
        wanted.input_ports.count != model.input_codings.end() - model.input_codings.begin() ||
        wanted.output_ports.count != model.output_codings.end() - model.output_codings.begin())
        return {list.layers[0].where, plan_problem::different_network};

    kernels::local<network> storage;
    network& core = storage;
    auto filler_storage =
        kernels::make_local([&] { return int8_filler<Byte>{files, list, wanted.rounds_freely}; });
    int8_filler<Byte>& filler = filler_storage;
    plan_fault found{};
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        static_cast<void>(
            ((found = filler.template read<Index>(typename network::graph::template node_type<Index>{},
                                                  core.template layer<Index>()))
                 .any() ||
             ...));
    }(std::make_index_sequence<network::depth>{});
    if (found.any()) return found;
    model.core = core;
    set_codings(model, wanted, list);
    return {};
}

} // namespace foregone::importer
