#pragma once

/// The type of an imported int8 model. Its layers have the geometry and the connections of the float network
/// that the same planned layers spell, less the sums that an addition takes in.

#include <foregone/io/import/int8/parameters.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/types.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/tflite/layer.hpp>

#include <cstddef>
#include <utility>

namespace foregone::importer {

/// The number of a planned signal in the int8 network.
constexpr std::size_t int8_signal(const layer_list& list, int signal) {
    int number = signal;
    for (int layer = 0; layer < signal; ++layer) number -= list.layers[layer].takes_in_previous ? 1 : 0;
    return static_cast<std::size_t>(number);
}

/// The last planned layer of one in the int8 network.
constexpr int planned_index(const layer_list& list, std::size_t index) {
    int layer = list.depth - 1;
    while (layer > 0 && int8_signal(list, layer + 1) > index + 1) --layer;
    return layer;
}

/// The signal that an addition adds to the sums before it.
constexpr int addend_of(const layer_list& list, int index) {
    return list.layers[index].from[list.layers[index].from[0] == index];
}

template <class Float>
auto weights_for() {
    if constexpr (windowed_layer<Float>)
        return kernels::int8::convolution_weights<typename Float::geometry>{};
    else
        return kernels::int8::dense_weights<Float::inputs, Float::outputs>{};
}

template <const layer_list& List, int Index, class Float>
auto operation_for() {
    constexpr planned_layer layer = List.layers[Index];
    constexpr operation::kinds main = List.main_of(layer).kind;
    // clang-format off
    if constexpr (layer.has_weights()) return tflite::weighted_sums<decltype(weights_for<Float>())>{};
    else if constexpr (layer.activation.is_joint()) return tflite::softmax<Float, layer.activation.kind == planned_activation::log_softmax>{};
    else if constexpr (layer.kind == planned_layer::identity) return tflite::table<Float>{};
    else if constexpr (is_squared_difference(List, layer) && layer.is_join()) return tflite::join<Float, tflite::squared_difference>{};
    else if constexpr (is_squared_difference(List, layer)) return tflite::with_constants<Float, tflite::squared_difference>{};
    else if constexpr (main == operation::shift) return tflite::with_constants<Float, tflite::addition>{};
    else if constexpr (main == operation::multiply) return tflite::with_constants<Float, tflite::product>{};
    else if constexpr (main == operation::prelu) return tflite::with_constants<Float, tflite::parametric_rectifier>{};
    else if constexpr (main == operation::add || main == operation::subtract) return tflite::join<Float, tflite::addition>{};
    else if constexpr (main == operation::times) return tflite::join<Float, tflite::product>{};
    else if constexpr (main == operation::max_pool) return tflite::maximum<Float>{};
    else if constexpr (layer.kind != planned_layer::average_pool) return tflite::copy<Float>{};
    else if constexpr (is_mean(List, layer)) return tflite::mean<Float>{};
    else return tflite::average<Float>{};
    // clang-format on
}

template <const layer_list& List, class Graph, int Index, class Float, class Shape, std::size_t... From>
auto int8_node_for(node<Float, Shape, From...>) {
    if constexpr (List.layers[Index].takes_in_previous) {
        using sums = typename Graph::template layer_type<Index - 1>;
        return node<tflite::layer<sums, tflite::sums_and_addition<decltype(weights_for<sums>())>,
                                  List.layers[Index - 1].rescaling>,
                    Shape, int8_signal(List, List.layers[Index - 1].from[0]),
                    int8_signal(List, addend_of(List, Index))>{};
    } else {
        return node<
            tflite::layer<Float, decltype(operation_for<List, Index, Float>()), List.layers[Index].rescaling>,
            Shape, int8_signal(List, From)...>{};
    }
}

template <const layer_list& List, class Graph, std::size_t... Index>
graph<typename Graph::input_shape,
      decltype(int8_node_for<List, Graph, planned_index(List, Index)>(
          typename Graph::template node_type<std::size_t{planned_index(List, Index)}>{}))...>
    int8_graph_for(std::index_sequence<Index...>);

template <class T, class Input, class... Entries>
typename decltype(detail::flattened<T, Input, Entries...>())::flat
graph_of(basic_network<T, Input, Entries...>*);

template <const layer_list& List, std::size_t InputTensors, std::size_t OutputTensors>
struct int8_model_of {
    using in_float = decltype(graph_of(static_cast<typename network_for<float, List>::type*>(nullptr)));
    using in_int8 =
        decltype(int8_graph_for<List, in_float>(std::make_index_sequence<int8_signal(List, List.depth)>{}));
    using type = int8_model<float, int8_network<in_int8>, InputTensors, OutputTensors>;
};

/// An input that nothing reads has no coding in its file, and gets any.
constexpr void set_codings(auto& model, const plan& wanted, const layer_list& list) {
    const auto set = [](auto& codings, const ports& all, affine_coding otherwise) {
        for (int p = 0; auto& each : codings) {
            const ports::port& port = all.at[p++];
            each = {port.coding.scale != 0 ? port.coding : otherwise, static_cast<std::uint32_t>(port.end)};
        }
    };
    set(model.input_codings, wanted.input_ports, {1, 0});
    set(model.output_codings, wanted.output_ports, list.layers[list.depth - 1].output_coding);
}

} // namespace foregone::importer
