#pragma once

/// From planned layers to the entries of a network, as a user would list them.

#include <foregone/io/import/functions.hpp>
#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/model.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::importer {

/// An activation of the type that a planned layer names.
template <const layer_list& List, std::size_t Index>
constexpr auto activation_for() {
    constexpr planned_activation wanted = List.layers[Index].activation;
    // clang-format off
    if constexpr (wanted == planned_activation{planned_activation::clip, 0, open_end}) return relu{};
    else if constexpr (wanted.kind == planned_activation::clip) return clip<wanted.first, wanted.second>{};
    else if constexpr (wanted.kind == planned_activation::leaky_relu) return basic_leaky_relu<wanted.first>{};
    else if constexpr (wanted.kind == planned_activation::elu) return basic_elu<wanted.first>{};
    else if constexpr (wanted.kind == planned_activation::sigmoid) return sigmoid{};
    else if constexpr (wanted.kind == planned_activation::tanh) return tanh{};
    else if constexpr (wanted.kind == planned_activation::gelu) return gelu{};
    else if constexpr (wanted.kind == planned_activation::gelu_tanh) return gelu_tanh{};
    else if constexpr (wanted.kind == planned_activation::silu) return silu{};
    else if constexpr (wanted.kind == planned_activation::softplus) return softplus{};
    else if constexpr (wanted.kind == planned_activation::hard_sigmoid) return basic_hard_sigmoid<wanted.first, wanted.second>{};
    else if constexpr (wanted.kind == planned_activation::hard_swish) return hard_swish{};
    else if constexpr (wanted.kind == planned_activation::square) return square{};
    else if constexpr (wanted.kind == planned_activation::square_root) return square_root{};
    else if constexpr (wanted.kind == planned_activation::inverse_square_root) return inverse_square_root{};
    else if constexpr (wanted.kind == planned_activation::exponential) return exponential{};
    else if constexpr (wanted.kind == planned_activation::reciprocal) return reciprocal{};
    else if constexpr (wanted.kind == planned_activation::logarithm) return logarithm{};
    else if constexpr (wanted.kind == planned_activation::softmax) return softmax{};
    else if constexpr (wanted.kind == planned_activation::log_softmax) return log_softmax{};
    else return linear{};
    // clang-format on
}

template <template <std::size_t...> class List, integers Sizes, int... Axis>
List<std::size_t{Sizes.at[Axis]}...> spell(std::integer_sequence<int, Axis...>);

/// `shape<Sizes...>` or `input<Sizes...>`.
template <template <std::size_t...> class List, integers Sizes>
using sizes_as = decltype(spell<List, Sizes>(std::make_integer_sequence<int, Sizes.count>{}));

template <const layer_list& List, std::size_t Index, int... Axis>
constexpr auto copy_for(std::integer_sequence<int, Axis...>) {
    constexpr tensor cells = List.main_of(List.layers[Index]).operand;
    return strided_copy<sizes_as<shape, cells.shape()>, cells.offset, cells.axes[Axis].stride...>{};
}

template <const layer_list& List, std::size_t Index, class Activation>
constexpr auto window_entry_for() {
    constexpr planned_layer layer = List.layers[Index];
    constexpr window_axis down = List.main_of(layer).down, across = List.main_of(layer).across;
    constexpr bool image = layer.shapes[0].count == 3;
    constexpr kernel size = image ? kernel{down.size, across.size} : kernel{across.size};
    using steps = std::conditional_t<image, stride<down.stride, across.stride>, stride<across.stride>>;
    using pads = std::conditional_t<image, padding<down.before, down.after, across.before, across.after>,
                                    padding<across.before, across.after>>;
    constexpr std::size_t filters{layer.output.last()};
    using split = groups<std::size_t{List.groups_of(layer)}>;
    if constexpr (layer.kind == planned_layer::max_pool)
        return max_pool<size, steps, pads>{};
    else if constexpr (layer.kind == planned_layer::average_pool && List.main_of(layer).factor == 1)
        return average_pool<size, steps, pads, count_padding>{};
    else if constexpr (layer.kind == planned_layer::average_pool)
        return average_pool<size, steps, pads>{};
    else if constexpr (image)
        return conv2d<filters, size, Activation, steps, pads, dilation<down.dilation, across.dilation>,
                      split>{};
    else
        return conv1d<filters, size, Activation, steps, pads, dilation<across.dilation>, split>{};
}

template <const layer_list& List, std::size_t Index>
constexpr auto recurrent_entry_for() {
    constexpr planned_layer layer = List.layers[Index];
    constexpr const planned_recurrence& own = List.recurrence_of(layer);
    using lstm_kind = std::conditional_t<own.cell_limit == 0, lstm_cell, clipped_lstm_cell<own.cell_limit>>;
    using steps =
        std::conditional_t<layer.output.at[0] == layer.shapes[0].at[0], all_steps, all_steps_and_cell>;
    return recurrent<std::conditional_t<own.is_lstm(), lstm_kind, gru_cell>, std::size_t{own.units},
                     std::conditional_t<layer.output.count == 1, last_step, steps>>{};
}

/// The entry alone. Those that take no activation as an argument leave it out.
template <const layer_list& List, std::size_t Index, class Activation>
constexpr auto bare_entry_for() {
    constexpr planned_layer layer = List.layers[Index];
    // clang-format off
    if constexpr (layer.kind == planned_layer::dense) return dense<std::size_t{layer.output.last()}, Activation>{};
    else if constexpr (layer.kind == planned_layer::standardise) return standardise{};
    else if constexpr (layer.kind == planned_layer::rescale) return rescale<activation_on<Activation, sizes_as<shape, layer.output>>>{};
    else if constexpr (layer.kind == planned_layer::identity) return Activation{};
    else if constexpr (layer.kind == planned_layer::layer_norm) return basic_layer_norm<List.main_of(layer).factor>{};
    else if constexpr (layer.kind == planned_layer::prelu) return prelu{};
    else if constexpr (layer.kind == planned_layer::clamp) return clamp{};
    else if constexpr (layer.is_recurrent()) return recurrent_entry_for<List, Index>();
    else if constexpr (layer.kind == planned_layer::add) return addition{};
    else if constexpr (layer.kind == planned_layer::subtract) return subtraction{};
    else if constexpr (layer.kind == planned_layer::multiply) return multiplication{};
    else if constexpr (layer.kind == planned_layer::concatenate) return concatenation{};
    else if constexpr (Index == 0 && List.takes_channels_first) return channels_last{};
    else if constexpr (layer.kind == planned_layer::copy) return copy_for<List, Index>(std::make_integer_sequence<int, layer.output.count>{});
    else return window_entry_for<List, Index, Activation>();
    // clang-format on
}

/// The entry, with what it reads where that does not go without saying, and then its activation. An
/// activation on its own always says what it reads, which keeps it from fusing with the layer before.
template <const layer_list& List, std::size_t Index>
constexpr auto entry_for() {
    constexpr planned_layer layer = List.layers[Index];
    using function = decltype(activation_for<List, Index>());
    using bare = decltype(bare_entry_for<List, Index, function>());
    using first = sizes_as<shape, layer.shapes[0]>;
    constexpr bool as_made =
        layer.kind == planned_layer::dense ||
        (layer.shapes[0] == List.shape_of(layer.from[0]) && layer.shapes[1] == List.shape_of(layer.from[1]));
    constexpr std::size_t a = Index + 1 - std::size_t{layer.from[0]},
                          b = Index + 1 - std::size_t{layer.from[1]};

    using join =
        reading<std::conditional_t<as_made, bare, reshaping<bare, first, sizes_as<shape, layer.shapes[1]>>>,
                a, b>;
    using unary = std::conditional_t<as_made, bare, reshaping<bare, first>>;
    using wired = std::conditional_t<
        layer.is_join(), join,
        std::conditional_t<a == 1 && layer.kind != planned_layer::identity, unary, reading<unary, a>>>;
    constexpr bool complete = std::is_same_v<function, linear> || layer.has_weights() ||
                              layer.kind == planned_layer::rescale || layer.kind == planned_layer::identity;
    return std::conditional_t<complete, wired, sequence<wired, function>>{};
}

template <class T, const layer_list& List, std::size_t... Index>
std::type_identity<basic_network<T, sizes_as<input, List.shape_of(0)>, decltype(entry_for<List, Index>())...>>
    network_of_layers(std::index_sequence<Index...>);

/// A class, since GCC 16 cannot pass a reference on through an alias.
template <class T, const layer_list& List>
struct network_for
    : decltype(network_of_layers<T, List>(std::make_index_sequence<std::size_t{List.depth}>{})) {};

} // namespace foregone::importer
