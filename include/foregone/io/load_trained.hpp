#pragma once

/// Loading what was made of a network, from the network's type alone.

#include <foregone/io/load.hpp>
#include <foregone/layers/one_hot.hpp>
#include <foregone/quantize/integer_only.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

namespace weights_format {

template <const auto& File>
constexpr std::uint32_t kind_in() {
    return byte_count(File) < 4 * layers_at ? 0 : word_at(File, scalar_at);
}

inline constexpr categories one_category{0, ""};

/// The categories in the record of a file's first layer, if it has any. The file need not have been verified.
template <class Bytes>
constexpr category_table categories_in(const Bytes& bytes, std::size_t size) {
    using sample = one_hot_layer<float, 1, fitted_categories<one_category>()>;
    constexpr std::size_t list_words = 3, count_at = layers_at + record_words<sample> - list_words;
    category_table found;
    bool same = size / 4 > count_at;
    put_record<sample>([&, at = std::size_t{layers_at}](std::uint32_t word) mutable {
        same = same && (at < layers_at + shape_words || at >= count_at || word_at(bytes, at) == word);
        ++at;
    });
    const std::size_t count = same ? word_at(bytes, count_at) % (most_classes + 1) : 0;
    for (std::size_t first = 4 * (count_at + 1 + count), at = 0;
         found.count < count && first + at < size && at < most_class_letters; ++at) {
        found.letters[at] = static_cast<char>(bytes[first + at]);
        if (found.letters[at] != 0) continue;
        found.inputs[found.count] = static_cast<std::uint16_t>(word_at(bytes, count_at + 1 + found.count));
        found.starts[++found.count] = static_cast<std::uint16_t>(at + 1);
    }
    return found;
}

template <const auto& File>
inline constexpr category_table categories_of_file = categories_in(File, byte_count(File));

/// What training made of `Net` on data with the categories in the file.
template <class Net, const auto& File>
using trained_as_in = trained<with_categories<Net, fitted_categories<categories_of_file<File>>()>>;

} // namespace weights_format

/// The model in a file, with its names: what `train<Net>` made, or `quantize` or `integer_only` of that.
template <class Net, const auto& File>
[[nodiscard]] constexpr auto load_trained() {
    namespace format = weights_format;
    if constexpr (any_refused<Net, decltype(File)> || !float_network<Net>)
        return load<Net, File>();
    else if constexpr (format::kind_in<File>() == format::int8_kind<typename Net::scalar>)
        return load<int8_model_for<format::trained_as_in<Net, File>>, File>();
    else if constexpr (format::kind_in<File>() == format::integer_kind)
        return load<integer_model_for<int8_model_for<format::trained_as_in<Net, File>>>, File>();
    else
        return load<format::trained_as_in<Net, File>, File>();
}

} // namespace foregone
