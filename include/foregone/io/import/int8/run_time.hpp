#pragma once

/// Importing by an ordinary function, into an int8 model whose type is known.

#include <foregone/io/import/int8/parameters.hpp>
#include <foregone/io/import/int8/types.hpp>
#include <foregone/io/import/matching.hpp>
#include <foregone/kernels/local.hpp>

#include <cstddef>
#include <utility>

namespace foregone::importer {

template <class Model>
concept imported_int8 =
    quantized_model<Model> && requires { typename Model::network::template layer_type<0>::operation; };

template <std::size_t Index, class Layer, class Shape, std::size_t... From, class Byte>
constexpr plan_fault read_int8_layer(node<Layer, Shape, From...>, Layer& layer, const plan& wanted,
                                     const layer_list& list, const file_pair<Byte>& files) {
    const int last = planned_index(list, Index), first = last - (list.layers[last].takes_in_previous ? 1 : 0);
    const planned_layer& own = list.layers[first];
    const std::size_t from[] = {From...};
    if (Layer::overwrites_second_input != (first < last) || from[0] != int8_signal(list, own.from[0]) ||
        from[sizeof...(From) - 1] != int8_signal(list, first < last ? addend_of(list, last) : own.from[1]) ||
        !computes<typename Layer::float_layer::original>(list, own))
        return {own.where, plan_problem::different_network};

    int8_reader<Byte> reader{files, list, own, wanted.rounds_freely};
    if constexpr (Layer::overwrites_second_input) {
        reader.read(layer.sums);
        int8_reader<Byte>{files, list, list.layers[last], false}.read(layer.add,
                                                                      list.layers[last].from[0] != last);
    } else {
        reader.read(static_cast<typename Layer::operation&>(layer));
    }
    return reader.found;
}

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
    const plan_fault found = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return first_of({read_int8_layer<Index>(typename network::graph::template node_type<Index>{},
                                                core.template layer<Index>(), wanted, list, files)...});
    }(std::make_index_sequence<network::depth>{});
    if (found.any()) return found;
    model.core = core;
    set_codings(model, wanted, list);
    return {};
}

} // namespace foregone::importer
