#pragma once

/// The part of a weights file that says which model it is for. It follows from a model's type alone. So it is
/// a constant, and a loader need not parse the one in a file, only compare it.

#include <foregone/io/weights/kinds.hpp>
#include <foregone/io/weights/parameters.hpp>
#include <foregone/io/weights/words.hpp>
#include <foregone/model/front.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// Clang learns the length of an array in a class template only when asked for it, hence the `sizeof`.
template <class Part>
inline constexpr bool has_name = requires { sizeof Part::name; };

// Without a name, weights could be loaded into a different function of the same shape.
FOREGONE_MISTAKE(needs_name, "a weights file identifies layers and activations by name; give this one a "
                             "`static constexpr char name[]`");
FOREGONE_MISTAKE(weights_file_too_large,
                 "this weights file is too large for the compiler; save or load it at run "
                 "time, with round brackets");

template <std::size_t Bytes>
struct file_bytes;
template <std::size_t Bytes>
struct most_bytes;

namespace weights_format {

/// A layer's record begins with its inputs, its outputs, and the rows and columns of its parameters.
inline constexpr std::size_t shape_words = 4;

/// An int8 layer is identified by the float layer that it was made from.
template <class Node>
using origin_of = float_layer_of<typename Node::layer>;

/// After their count. Those of a recurrent layer are its cell's.
template <class Part>
constexpr void put_settings(auto& put) {
    if constexpr (requires { sizeof Part::settings; }) {
        put(std::uint32_t{sizeof Part::settings / sizeof Part::settings[0]});
        for (const double setting : Part::settings) put_numbers(&setting, 1, put);
    } else if constexpr (requires { sizeof Part::cell::settings; }) {
        put_settings<typename Part::cell>(put);
    } else {
        put(0);
    }
}

/// A layer's or an activation's name, closed and padded by zeros; then its settings.
template <class Part>
constexpr void put_identity(auto& put) {
    if constexpr (has_name<Part>) {
        packer text;
        for (std::size_t i = 0; Part::name[i] != 0; ++i) text.add(Part::name[i], put);
        text.add('\0', put);
        text.finish(put);
    }
    put_settings<Part>(put);
}

/// Their count, the input of each, and their names, each closed by a zero.
constexpr void put_categories(const auto& list, auto& put) {
    put(static_cast<std::uint32_t>(list.size()));
    for (std::size_t k = 0; k < list.size(); ++k) put(std::uint32_t{list.inputs[k]});
    packer text;
    for (std::size_t at = 0; at < list.starts[list.size()]; ++at) text.add(list.letters[at], put);
    text.finish(put);
}

template <class Layer>
constexpr void put_record(auto put) {
    using parameters = parameters_of<Layer>;
    put(std::uint32_t{Layer::inputs});
    put(std::uint32_t{Layer::outputs});
    put(std::uint32_t{parameters::row_count});
    put(std::uint32_t{parameters::column_count});
    put_identity<Layer>(put);
    put_identity<typename Layer::activation>(put);
    if constexpr (has_form<Layer, forms::indicators>) put_categories(Layer::categories, put);
}

template <class Layer>
inline constexpr std::size_t record_words = [] {
    std::size_t count = 0;
    put_record<Layer>([&](std::uint32_t) { ++count; });
    return count;
}();

template <class Shape>
constexpr void put_shape(auto& put) {
    put(std::uint32_t{Shape::rank});
    for (const std::size_t size : Shape::sizes) put(static_cast<std::uint32_t>(size));
}

/// The signals that a layer reads, after their count, and the shape that it gives.
template <class Layer, class Shape, std::size_t... From>
constexpr void put_connections(node<Layer, Shape, From...>, auto& put) {
    put(std::uint32_t{sizeof...(From)});
    (put(std::uint32_t{From}), ...);
    put_shape<Shape>(put);
}

/// The layers that an int8 model has before its core. Their records come first, as in a float model's file.
template <class Kind>
constexpr auto graph_before_core() {
    if constexpr (Kind::in_int8 && has_front<typename Kind::model>)
        return typename front_of<typename Kind::model>::graph{};
    else
        return graph<shape<1>>{};
}

template <class Kind, class Graph = typename Kind::graph, class Front = decltype(graph_before_core<Kind>())>
struct layout;

template <class Kind, class Input, class... Nodes, class FrontInput, class... Fixed>
struct layout<Kind, graph<Input, Nodes...>, graph<FrontInput, Fixed...>> {
    static constexpr std::size_t depth = sizeof...(Fixed) + sizeof...(Nodes);

    template <class Part>
    using if_unnamed = unless<has_name<Part>, needs_name<Part>>;
    using mistake = first_mistake_of<if_unnamed<origin_of<Fixed>>..., if_unnamed<origin_of<Nodes>>...,
                                     if_unnamed<typename origin_of<Nodes>::activation>...>;

    static constexpr bool is_wired = Kind::in_int8 || !graph<Input, Nodes...>::wires.is_chain() ||
                                     ((Input::rank > 1) || ... || (Nodes::output_shape::rank > 1));

    static constexpr void put_architecture(auto put) {
        put(Kind::scalar);
        put(std::uint32_t{depth});
        (put_record<origin_of<Fixed>>(put), ...);
        (put_record<origin_of<Nodes>>(put), ...);
        if (!is_wired) return;
        put_shape<Input>(put);
        (put_connections(Nodes{}, put), ...);
        Kind::put_ends(put);
    }

    static constexpr std::size_t record_sizes[depth] = {record_words<origin_of<Fixed>>...,
                                                        record_words<origin_of<Nodes>>...};
    static constexpr std::size_t header_words = [] {
        std::size_t count = scalar_at;
        put_architecture([&](std::uint32_t) { ++count; });
        return count;
    }();
    static constexpr std::size_t end_of_parameters = header_words + parameter_words<typename Kind::model>;

    /// The header from `scalar_at` on.
    std::uint32_t architecture[header_words - scalar_at]{};

    constexpr layout() {
        std::size_t at = 0;
        put_architecture([&](std::uint32_t next) { architecture[at++] = next; });
    }

    [[nodiscard]] constexpr std::uint32_t word(std::size_t at) const { return architecture[at - scalar_at]; }

    static constexpr std::size_t layer_of(std::size_t parameter) {
        std::size_t layer = 0, end = 0;
        ((layer += (end += parameters_in<typename Nodes::layer>) <= parameter), ...);
        return layer;
    }
};

template <class Kind>
inline constexpr layout<Kind> layout_of_kind{};

template <storable_model Model>
inline constexpr const layout<kind_of<Model>>& layout_of = layout_of_kind<kind_of<Model>>;

/// The `error` for a model that no file can describe.
template <storable_model Model>
inline constexpr auto unnamed_part = error<typename layout<kind_of<Model>>::mistake>;

} // namespace weights_format

} // namespace foregone
