#pragma once

/// The layout of a weights file, which docs/weights-file.md specifies: 32-bit little-endian words that hold a
/// frame, the architecture, each layer's `parameters` row by row, the model's names, and a CRC.
///
/// The architecture follows from a model's type alone. So it is a constant, and a loader need not parse the
/// one in a file, only compare it.

#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/for_each.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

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

inline constexpr std::uint32_t magic = 0x57474689; ///< "\x89FGW": no text begins like that.

/// Each version adds to the one before: names, and then shapes and connections.
inline constexpr std::uint32_t plain_chain = 1, named_chain = 2, wired = 3;

/// Positions in the header, in words.
enum field : std::size_t { magic_at, version_at, size_at, scalar_at, depth_at, layers_at };

/// A layer's record begins with its inputs, its outputs, and the rows and columns of its parameters.
inline constexpr std::size_t shape_words = 4;

/// How many of `count` like pieces of work a budget pays for: at least one.
constexpr std::size_t affordable(steps budget, steps each, std::size_t count) {
    if (budget == unlimited) return count; // Keeps 64-bit division out of firmware.
    return budget / each < static_cast<steps>(count) ? static_cast<std::size_t>(budget / each) + 1 : count;
}

/// Word `index` of anything whose elements are bytes.
constexpr std::uint32_t word_at(auto&& bytes, std::size_t index) {
    using octet = unsigned char;
    return std::uint32_t{octet(bytes[4 * index])} | std::uint32_t{octet(bytes[4 * index + 1])} << 8 |
           std::uint32_t{octet(bytes[4 * index + 2])} << 16 |
           std::uint32_t{octet(bytes[4 * index + 3])} << 24;
}

template <std::size_t Size>
constexpr void set_word(unsigned char (&bytes)[Size], std::size_t index, std::uint32_t value) {
    for (std::size_t i = 0; i < 4; ++i) bytes[4 * index + i] = static_cast<unsigned char>(value >> 8 * i);
}

/// The IEEE 754 bits of a `float` or a `double`.
template <class T>
using bits_of = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
constexpr void put_number(T number, auto& put) {
    const auto bits = __builtin_bit_cast(bits_of<T>, number);
    put(static_cast<std::uint32_t>(bits));
    if constexpr (sizeof(T) == 8) put(static_cast<std::uint32_t>(bits >> 32));
}

template <class T>
constexpr T number_at(auto&& bytes, std::size_t index) {
    bits_of<T> bits = word_at(bytes, index);
    if constexpr (sizeof(T) == 8) bits |= std::uint64_t{word_at(bytes, index + 1)} << 32;
    return __builtin_bit_cast(T, bits);
}

/// Packs letters four to a word.
struct text_packer {
    std::uint32_t word = 0;
    unsigned count = 0;

    constexpr void add(char letter, auto& put) {
        word |= std::uint32_t{static_cast<unsigned char>(letter)} << 8 * (count % 4);
        if (++count % 4 == 0) put(std::exchange(word, 0));
    }
    constexpr void finish(auto& put) {
        while (count % 4 != 0) add(0, put);
    }
};

/// A layer's or an activation's name, closed and padded by zeros; then its settings, after their count.
template <class Part>
constexpr void put_identity(auto& put) {
    if constexpr (has_name<Part>) {
        text_packer text;
        for (std::size_t i = 0; Part::name[i] != 0; ++i) text.add(Part::name[i], put);
        text.add(0, put);
        text.finish(put);
    }
    if constexpr (requires { sizeof Part::settings; }) {
        put(std::uint32_t{std::extent_v<decltype(Part::settings)>});
        for (const auto setting : Part::settings) put_number(static_cast<double>(setting), put);
    } else {
        put(0);
    }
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

template <class T, class Graph>
struct layout;

template <class T, class Input, class... Nodes>
struct layout<T, graph<Input, Nodes...>> {
    template <class Part>
    using if_unnamed = unless<has_name<Part>, needs_name<Part>>;
    using mistake = first_mistake_of<if_unnamed<typename Nodes::layer>...,
                                     if_unnamed<typename Nodes::layer::activation>...>;

    static constexpr bool is_wired = !graph<Input, Nodes...>::wires.is_chain() ||
                                     ((Input::rank > 1) || ... || (Nodes::output_shape::rank > 1));

    static constexpr void put_architecture(auto put) {
        put(std::uint32_t{sizeof(T)});
        put(std::uint32_t{sizeof...(Nodes)});
        (put_record<typename Nodes::layer>(put), ...);
        if (!is_wired) return;
        put_shape<Input>(put);
        (put_connections(Nodes{}, put), ...);
    }

    static constexpr std::size_t record_sizes[sizeof...(Nodes)] = {record_words<typename Nodes::layer>...};
    static constexpr std::size_t header_words = [] {
        std::size_t count = scalar_at;
        put_architecture([&](std::uint32_t) { ++count; });
        return count;
    }();
    static constexpr std::size_t end_of_parameters =
        header_words + sizeof(T) / 4 * (parameters_in<typename Nodes::layer> + ...);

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

template <float_network Model>
inline constexpr layout<typename Model::scalar, typename Model::graph> layout_of{};

/// The `error` for a model that no file can describe.
template <float_network Model>
inline constexpr auto unnamed_part = error<typename decltype(layout_of<network_of<Model>>)::mistake>;

/// Calls `visit(cells, count, position)` for each row of parameters whose position, the number of parameters
/// before it, is in [first, last). A pointer lets all layers share one copy of the visitor's code.
constexpr void visit_rows(auto& model, std::size_t first, std::size_t last, const auto& visit) {
    std::size_t position = 0;
    boost::hana::for_each(model.layers, [&]<class Layer>(Layer& each) {
        if constexpr (has_parameters<Layer>)
            for (auto& row : each.parameters.rows) {
                if (position >= first && position < last) visit(+row.cells, row.size(), position);
                position += row.size();
            }
    });
}

} // namespace weights_format

} // namespace foregone
