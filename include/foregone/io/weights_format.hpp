#pragma once

/// The layout of a weights file, which docs/weights-file.md specifies: 32-bit little-endian words that hold a
/// frame, the architecture, each layer's `parameters` row by row, the model's names, and a CRC.
///
/// The architecture follows from a model's type alone. So it is a constant, and a loader need not parse the
/// one in a file, only compare it.

#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone {

/// Clang learns the length of an array in a class template only when asked for it, hence the `sizeof`.
template <class Part>
inline constexpr bool has_name = requires { sizeof Part::name; };

/// Without a name, weights could be loaded into a different function of the same shape.
template <class Part>
struct needs_name {
    static_assert(has_name<Part>, "foregone: a weights file identifies layers and activations by name; give "
                                  "this one a `static constexpr char name[]`");
};

template <class... Facts>
struct weights_file_too_large {
    static_assert(never<Facts...>, "foregone: this weights file is too large for the compiler; save or load "
                                   "it at run time, with round brackets");
};

template <std::size_t Bytes>
struct file_bytes;
template <std::size_t Bytes>
struct most_bytes;

namespace weights_format {

inline constexpr std::uint32_t magic = 0x57474689; ///< "\x89FGW": no text begins like that.
inline constexpr std::uint32_t version_without_names = 1, version_with_names = 2;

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
    using parameters = decltype(Layer::parameters);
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

template <class T, class... Layers>
struct layout {
    using all_named = decltype((
        (refuse(error<needs_name<Layers>>), refuse(error<needs_name<typename Layers::activation>>)), ...));

    static constexpr std::size_t record_sizes[sizeof...(Layers)] = {record_words<Layers>...};
    static constexpr std::size_t header_words = (layers_at + ... + record_words<Layers>);
    static constexpr std::size_t end_of_parameters =
        header_words + sizeof(T) / 4 * (parameters_in<Layers> + ...);

    /// The header from `scalar_at` on.
    std::uint32_t architecture[header_words - scalar_at]{sizeof(T), sizeof...(Layers)};

    constexpr layout() {
        std::size_t at = layers_at - scalar_at;
        (put_record<Layers>([&](std::uint32_t next) { architecture[at++] = next; }), ...);
    }

    [[nodiscard]] constexpr std::uint32_t word(std::size_t at) const { return architecture[at - scalar_at]; }

    static constexpr std::size_t layer_of(std::size_t parameter) {
        std::size_t layer = 0, end = 0;
        ((layer += (end += parameters_in<Layers>) <= parameter), ...);
        return layer;
    }
};

template <class T, std::size_t Width, class... Layers>
layout<T, Layers...> lay_out(const layer_stack<T, Width, Layers...>&);

template <float_network Model>
inline constexpr decltype(lay_out(typename Model::stack{})) layout_of{};

/// Calls `visit(cells, count, position)` for each row of parameters whose position, the number of parameters
/// before it, is in [first, last). A pointer lets all layers share one copy of the visitor's code.
constexpr void visit_rows(auto& model, std::size_t first, std::size_t last, const auto& visit) {
    std::size_t position = 0;
    const auto visit_layer = [&](auto& each) {
        for (auto& row : each.parameters.rows) {
            if (position >= first && position < last) visit(+row.cells, row.size(), position);
            position += row.size();
        }
    };
    boost::hana::unpack(model.layers, [&](auto&... each) { (visit_layer(each), ...); });
}

} // namespace weights_format

} // namespace foregone
